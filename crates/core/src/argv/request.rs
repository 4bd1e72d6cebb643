//! Our own flags.

use std::ffi::OsString;

use crate::options::{Options, Surface};

pub(crate) const AGENT_HELP: &str = "--agent-help";
pub(crate) const AGENT_OUT: &str = "--agent-out";
pub(crate) const AGENT_FIELDS: &str = "--agent-fields";

/// How much an OpenCLI document says beyond OpenCLI's own fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "json"), expect(unreachable_pub, reason = "exported only with OpenCLI"))]
pub enum Metadata {
    /// Nothing.
    None,
    /// What a caller needs: types, defaults, environment names, repeats, groups, effects.
    #[default]
    Useful,
    /// That, how the parser reads each argument, and the flags that this library adds.
    All,
}

/// What one of jelp's flags asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jelp {
    pub(crate) metadata: Metadata,
    pub(crate) pretty: bool,
    pub(crate) whole_tree: bool,
}

const JELP_FLAGS: [(&str, Jelp); 6] = [
    ("--jelp", Jelp { metadata: Metadata::Useful, pretty: false, whole_tree: false }),
    ("--jelp-pretty", Jelp { metadata: Metadata::Useful, pretty: true, whole_tree: false }),
    ("--jelp-no-meta", Jelp { metadata: Metadata::None, pretty: false, whole_tree: false }),
    ("--jelp-all", Jelp { metadata: Metadata::All, pretty: false, whole_tree: false }),
    ("--jelp-all-commands", Jelp { metadata: Metadata::Useful, pretty: false, whole_tree: true }),
    ("--jelp-all-no-meta", Jelp { metadata: Metadata::None, pretty: false, whole_tree: true }),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Help,
    HelpAll,
    Out,
    Fields,
    Catalog,
    Jelp(Jelp),
    HelpDump,
}

impl Request {
    pub(crate) fn of(word: &str, options: &Options) -> Option<Self> {
        match word {
            AGENT_HELP => Some(Self::Help),
            "--agent-help=all" => Some(Self::HelpAll),
            AGENT_OUT => Some(Self::Out),
            _ if word.split('=').next() == Some(AGENT_FIELDS) => Some(Self::Fields),
            "--agent-catalog" if options.offers(Surface::Catalog) => Some(Self::Catalog),
            "--help-dump-opencli" if options.offers(Surface::HelpDumpOpenCli) => Some(Self::HelpDump),
            _ if options.offers(Surface::Jelp) => {
                JELP_FLAGS.iter().find(|(flag, _)| *flag == word).map(|&(_, jelp)| Self::Jelp(jelp))
            }
            _ => None,
        }
    }

    /// Whether it is answered without running the program.
    pub(crate) fn describes(self) -> bool {
        !matches!(self, Self::Out | Self::Fields)
    }
}

/// Each of our flags that this program answers, and what it does.
#[cfg(feature = "json")]
pub(crate) fn offered_flags(options: &Options) -> impl Iterator<Item = (&'static str, &'static str)> {
    let ours = [
        (AGENT_HELP, "Print dense help for an agent"),
        (AGENT_OUT, "Print the result or the error as records"),
        (AGENT_FIELDS, "Keep only these columns of the result"),
        ("--agent-catalog", "Print the command catalog as JSON"),
        ("--help-dump-opencli", "Print OpenCLI JSON with a root command"),
    ];
    let jelp = JELP_FLAGS.map(|(flag, _)| (flag, "Print OpenCLI JSON"));
    ours.into_iter().chain(jelp).filter(|(flag, _)| Request::of(flag, options).is_some())
}

/// The only work that an ordinary run does: could any word be ours?
#[inline]
pub(crate) fn may_hold_request(argv: &[OsString], options: &Options) -> bool {
    let is_ours = |word: &OsString| {
        let bytes = word.as_encoded_bytes();
        let alike = bytes.starts_with(b"--agent-") || bytes.starts_with(b"--jelp") || bytes.starts_with(b"--help-");
        alike && Request::of(&word.to_string_lossy(), options).is_some()
    };
    argv.iter().any(is_ours) || asks_for_commands(argv, options)
}

/// Whether the line ends with `commands --json`.
#[inline]
pub(crate) fn asks_for_commands(argv: &[OsString], options: &Options) -> bool {
    matches!(argv, [.., commands, json] if commands == "commands" && json == "--json")
        && options.offers(Surface::CommandsJson)
}
