use std::ffi::OsString;
use std::fmt;

/// Checks the words that a parser has not taken, and returns them as exactly `N` positionals.
///
/// pico-args ignores an unknown flag unless someone looks at what `finish` returns, and its
/// `free_from_str` takes one for a positional. This does neither. Words after `--` are positionals.
///
/// ```
/// let args = pico_args::Arguments::from_vec(vec!["--typ".into(), "fact".into()]);
/// let error = agent_help_manual::operands::<0>(args.finish()).unwrap_err();
/// assert_eq!(error.to_string(), "unknown flag '--typ'");
/// ```
///
/// # Errors
///
/// For a flag, and for too many or too few words.
pub fn operands<const N: usize>(mut words: Vec<OsString>) -> Result<[OsString; N], Leftover> {
    let escape = words.iter().position(|word| word == "--");
    let is_flag = |word: &&OsString| word.len() > 1 && word.as_encoded_bytes().starts_with(b"-");
    if let Some(flag) = words[..escape.unwrap_or(words.len())].iter().find(is_flag) {
        let flag = flag.to_string_lossy();
        return Err(Leftover::Flag(flag.split('=').next().unwrap_or_default().to_owned()));
    }
    escape.map(|at| words.remove(at));
    words.try_into().map_err(|words: Vec<OsString>| Leftover::Count { expected: N, found: words.len() })
}

/// Why [`operands`] refused. It repeats no value, since one could be a secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leftover {
    /// A flag that the parser did not take.
    Flag(String),
    /// The wrong number of positionals.
    Count {
        /// How many the command takes.
        expected: usize,
        /// How many were given.
        found: usize,
    },
}

impl fmt::Display for Leftover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => write!(f, "unknown flag '{flag}'"),
            Self::Count { expected, found } => write!(f, "expected {expected} positional argument(s), found {found}"),
        }
    }
}

impl std::error::Error for Leftover {}
