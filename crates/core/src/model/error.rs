use std::fmt;

/// What is wrong with a program's description: one sentence for each thing to change.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) code: &'static str,
    pub(crate) problems: Vec<String>,
}

impl Error {
    /// The parser's metadata could not be read.
    pub fn undescribable(reason: impl Into<String>) -> Self {
        Self { code: "undescribable", problems: vec![reason.into()] }
    }

    /// Fails if there are any `problems`.
    pub(crate) fn check(problems: Vec<String>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self { code: "bad_annotation", problems }) }
    }

    /// Each thing to change.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.join("\n"))
    }
}

/// The same as `Display`, because most people meet this through `unwrap` in a test.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}
