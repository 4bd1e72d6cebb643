//! What a handler answers under `--agent-out`.

mod failure;
mod session;
#[cfg(test)]
mod tests;
mod write;

use std::fmt::{self, Display};

use agent_help_toon::payload::{self, Payload};
use serde::Serialize;

pub use failure::Failure;
pub(crate) use session::Session;
#[cfg(feature = "bridge")]
pub(crate) use write::print_to;
pub(crate) use write::{print, write};

use crate::echo::{Call, Echo, More};
use crate::text::Records;

/// A result: an `ok` record, any warnings, a TOON body, and commands to run next.
///
/// ```
/// use agent_help_core::{Call, More, Reply};
///
/// #[derive(serde::Serialize)]
/// struct Note {
///     id: &'static str,
///     text: &'static str,
/// }
///
/// let notes = [Note { id: "n_1", text: "postgres 15 required" }];
/// let reply = Reply::list("notes", &notes)
///     .total(8)
///     .more(More::cursor("--cursor", "n_2"))
///     .next("inspect", Call::new("show").arg("n_1"));
/// ```
#[must_use = "a reply does nothing until it is sent"]
pub struct Reply<'a> {
    pub(crate) envelope: Envelope,
    pub(crate) payload: Option<Box<dyn Payload + 'a>>,
    total: Option<usize>,
    more: Option<More>,
    truncated: Option<More>,
    /// The rows are what a program printed, so nothing is known of further ones.
    pub(crate) is_bridged: bool,
}

/// The records around a body, which results and errors share.
#[derive(Clone, Debug, Default)]
pub(crate) struct Envelope {
    pub(crate) is_error: bool,
    pub(crate) head: Fields,
    pub(crate) exit_code: u8,
    pub(crate) warnings: Vec<Fields>,
    pub(crate) hints: Vec<String>,
    calls: Vec<(String, Call)>,
    /// Set with the first call, so that a program that suggests none links none of the code.
    push_call: Option<PushCall>,
}

type PushCall = fn(&Call, &mut Records, Option<&Echo<'_>>, &str);

impl Envelope {
    fn suggest(&mut self, label: String, call: Call) {
        self.calls.push((label, call));
        self.push_call = Some(Call::push);
    }
}

/// A word and its `key=value` pairs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    pub(crate) word: String,
    pub(crate) pairs: Vec<(String, String)>,
}

impl Fields {
    fn push(&mut self, key: &str, value: &dyn Display) {
        self.pairs.push((key.to_owned(), value.to_string()));
    }
}

impl<'a> Reply<'a> {
    /// A list of rows, which becomes a table. `kind` names what the rows are.
    pub fn list(kind: impl Into<String>, rows: impl Serialize + 'a) -> Self {
        Self::item(kind, rows)
    }

    /// One object or value.
    pub fn item(kind: impl Into<String>, item: impl Serialize + 'a) -> Self {
        Self::done(kind).with(payload::Value(item))
    }

    /// A list too large to hold, written in constant memory.
    ///
    /// `rows` is called twice or more and must yield the same rows each time: the first pass checks them,
    /// so that a row that cannot be encoded gives an `err` and not half a table.
    pub fn stream<I>(kind: impl Into<String>, rows: impl Fn() -> I + 'a) -> Self
    where
        I: IntoIterator<Item: Serialize>,
    {
        Self::done(kind).with(payload::Stream(rows))
    }

    /// A success with no body. Add what an agent needs with [`field`](Self::field).
    pub fn done(kind: impl Into<String>) -> Self {
        let head = Fields { word: kind.into(), pairs: Vec::new() };
        Self::from_envelope(Envelope { head, ..Envelope::default() })
    }

    /// Adds `key=value` to the `ok` record.
    pub fn field(mut self, key: &str, value: impl Display) -> Self {
        self.envelope.head.push(key, &value);
        self
    }

    /// How many rows there are on all pages together.
    pub fn total(mut self, rows: usize) -> Self {
        self.total = Some(rows);
        self
    }

    /// Says that another page follows, and how to get it. `None` says that this is the last.
    pub fn more(mut self, continuation: impl Into<Option<More>>) -> Self {
        self.more = continuation.into();
        self
    }

    /// Says that the handler cut the result short, and how to get the rest.
    pub fn truncated(mut self, continuation: impl Into<Option<More>>) -> Self {
        self.truncated = continuation.into();
        self
    }

    /// Adds a `warn` record: `.warn("partial", &[("source", &"archive")])`.
    pub fn warn(mut self, code: impl Into<String>, fields: &[(&str, &dyn Display)]) -> Self {
        let mut warning = Fields { word: code.into(), pairs: Vec::new() };
        fields.iter().for_each(|(key, value)| warning.push(key, value));
        self.envelope.warnings.push(warning);
        self
    }

    /// Suggests a command to run next. `label` is one word that says why.
    pub fn next(mut self, label: impl Into<String>, call: Call) -> Self {
        self.envelope.suggest(label.into(), call);
        self
    }

    /// The exit code of a success that is not plain, such as a linter's findings. The default is 0.
    pub fn exit_code(mut self, code: u8) -> Self {
        self.envelope.exit_code = code;
        self
    }

    pub(crate) fn with(mut self, payload: impl Payload + 'a) -> Self {
        self.payload = Some(Box::new(payload));
        self
    }

    fn from_envelope(envelope: Envelope) -> Self {
        Self { envelope, payload: None, total: None, more: None, truncated: None, is_bridged: false }
    }
}

impl From<Failure> for Reply<'_> {
    fn from(failure: Failure) -> Self {
        Self::from_envelope(*failure.0)
    }
}

impl<'a, E: Into<Failure>> From<Result<Reply<'a>, E>> for Reply<'a> {
    fn from(result: Result<Reply<'a>, E>) -> Self {
        result.unwrap_or_else(|error| error.into().into())
    }
}

impl fmt::Debug for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reply").field("envelope", &self.envelope).finish_non_exhaustive()
    }
}
