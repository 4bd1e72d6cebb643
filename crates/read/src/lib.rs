//! Reads what `--agent-help` and `--agent-out` print, whichever program printed it.
//!
//! Reading never fails: it borrows from the text, skips blank lines, and passes on prefixes and
//! keys that it does not know. [`lint`] says whether the text is right.
//!
//! ```
//! use agent_help_read as read;
//!
//! let reply = r#"ok notes count=8 shown=1 more=1
//! notes[#1]{id,text}:
//!   n_1,postgres 15 required
//! next "mem node list --cursor n_2 --agent-out"
//! "#;
//! let records: Vec<_> = read::records(reply).collect();
//! assert_eq!(records[0].prefix(), "ok");
//! assert_eq!(records[0].get("count").unwrap().text(), "8");
//! assert_eq!(records[1].command().unwrap(), "mem node list --cursor n_2 --agent-out");
//! assert_eq!(read::lint(reply, true), []);
//! ```

mod field;
mod lint;
mod parameter;
mod quote;
mod record;

pub use field::{Field, Value};
pub use lint::{Finding, Rule, lint};
pub use parameter::Parameter;
pub use record::Record;

/// A line that is not blank, without its line ending and trailing spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Its place in the text, counted from 1, blank lines included.
    pub fn number(&self) -> usize {
        self.number
    }

    /// All of it, with its indent.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The record on this line, or `None` if the line belongs to a TOON body.
    pub fn record(&self) -> Option<Record<'a>> {
        let (prefix, rest) = self.text.split_once(quote::is_space).unwrap_or((self.text, ""));
        // A body's lines are indented, or start with a key, which is quoted or ends at `:` or `[`.
        // In a block of text, `|` may stand for the indent.
        let is_body = prefix.is_empty() || prefix.starts_with('|') || prefix.contains(['"', ':', '[']);
        (!is_body).then(|| Record::new(self.number, prefix, rest))
    }
}

/// The lines of `text`. A byte-order mark and CRLF line endings make no difference.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).split('\n').zip(1..);
    let lines = lines.map(|(text, number)| Line { number, text: text.trim_end_matches([' ', '\t', '\r']) });
    lines.filter(|line| !line.text.is_empty())
}

/// The records of `text`, without its body.
pub fn records(text: &str) -> impl Iterator<Item = Record<'_>> {
    lines(text).filter_map(|line| line.record())
}

const AGENT_HELP: &str = "--agent-help";
const AGENT_OUT: &str = "--agent-out";
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Whether `c` could end a line or drive a terminal: C0, DEL, C1, U+2028 and U+2029.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}
