//! Why a command could not run.

use serde::Serialize;

/// The end of a run that has no verdict to give.
#[derive(Debug, Serialize)]
pub(crate) struct Trouble {
    /// One word for a script to match on.
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) hint: &'static str,
}

impl Trouble {
    pub(crate) fn new(code: &'static str, message: impl Into<String>, hint: &'static str) -> Self {
        Self { code, message: message.into(), hint }
    }

    /// Names the file or the command that the message is about.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}
