use std::error::Error;
use std::fmt::Display;

use super::{Envelope, Fields};
use crate::echo::Call;

/// A handler's error: an `err` record, hints, and commands that may help.
///
/// Any error converts into one, with its causes, so `?` works in a function that returns
/// `Result<Reply, Failure>`. Any value of the caller's that may not be repeated is masked in it.
///
/// ```
/// use agent_help_core::{Call, Failure};
///
/// let failure = Failure::new("not_found")
///     .field("id", "n_9")
///     .hint("ids look like n_1")
///     .next("list", Call::new("node list"))
///     .exit_code(3);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a failure does nothing until it is sent"]
pub struct Failure(pub(super) Box<Envelope>);

impl Failure {
    /// An error with exit code 1. `code` is one word that an agent can match on.
    pub fn new(code: impl Into<String>) -> Self {
        let head = Fields { word: code.into(), pairs: Vec::new() };
        Self(Box::new(Envelope { is_error: true, head, exit_code: 1, ..Envelope::default() }))
    }

    /// `err failed`, with the messages of `error` and of its causes.
    ///
    /// `From` does the same for every error but a `Box<dyn Error + Send + Sync>`: pass `&*error`.
    pub fn from_error(error: &dyn Error) -> Self {
        let mut message = error.to_string();
        let mut cause = error.source();
        while let Some(error) = cause {
            // Many errors already end with their cause.
            let text = error.to_string();
            if !message.ends_with(&text) {
                message.extend([": ", &text]);
            }
            cause = error.source();
        }
        Self::new("failed").field("msg", message)
    }

    /// Adds `key=value` to the `err` record.
    pub fn field(mut self, key: &str, value: impl Display) -> Self {
        self.0.head.push(key, &value);
        self
    }

    /// Says how to put it right.
    pub fn hint(mut self, text: impl Into<String>) -> Self {
        self.0.hints.push(text.into());
        self
    }

    /// Suggests a command to run next. `label` is one word that says why.
    pub fn next(mut self, label: impl Into<String>, call: Call) -> Self {
        self.0.suggest(label.into(), call);
        self
    }

    /// Says that the same command may work if it is run again.
    pub fn retryable(self) -> Self {
        self.field("retryable", 1)
    }

    /// The exit code. An error never exits with 0, so that becomes 1.
    pub fn exit_code(mut self, code: u8) -> Self {
        self.0.exit_code = code.max(1);
        self
    }
}

impl<E: Into<Box<dyn Error>>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::from_error(&*error.into())
    }
}
