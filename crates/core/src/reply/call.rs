//! Another command that a `next` record suggests.

use std::ffi::OsString;

/// Another command of this program, built from words so that it runs as written.
///
/// The program's name and `--agent-out` are added, and so are the flags that this run gave to
/// the commands above it, such as `--store notes.json`. A confirming flag never is.
///
/// ```
/// use agent_help_core::Call;
///
/// // mem node list --type fact --agent-out
/// let list = Call::new("node list").option("--type", "fact");
/// // mem show --agent-out -- -odd-id
/// let show = Call::new("show").arg("-odd-id");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Call {
    pub(super) path: String,
    pub(super) args: Vec<OsString>,
    pub(super) flags: Vec<(String, Option<OsString>)>,
    pub(super) rest: Vec<OsString>,
    pub(super) dropped: Vec<String>,
}

impl Call {
    /// The command at `path`: `"node list"`, or `""` for the program itself.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), args: Vec::new(), flags: Vec::new(), rest: Vec::new(), dropped: Vec::new() }
    }

    /// Adds a positional argument.
    pub fn arg(mut self, value: impl Into<OsString>) -> Self {
        self.args.push(value.into());
        self
    }

    /// Adds a flag that takes no value.
    pub fn switch(mut self, flag: impl Into<String>) -> Self {
        self.flags.push((flag.into(), None));
        self
    }

    /// Adds a flag and its value.
    pub fn option(mut self, flag: impl Into<String>, value: impl Into<OsString>) -> Self {
        self.flags.push((flag.into(), Some(value.into())));
        self
    }

    /// Adds words after `--`, for a command that passes them on.
    pub fn rest(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.rest.extend(words.into_iter().map(Into::into));
        self
    }

    /// Does not repeat this flag from the current run, such as a `--dry-run`.
    pub fn without(mut self, flag: impl Into<String>) -> Self {
        self.dropped.push(flag.into());
        self
    }
}
