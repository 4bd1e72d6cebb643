//! What the linter reports.

use std::fmt;

use crate::is_unsafe;
use crate::quote::{self, Flaw};

/// How many characters of the input a message repeats.
const LONGEST_EXCERPT: usize = 40;
/// A finding is far larger than the shortest wrong line, so their number is bounded.
const MOST_FINDINGS: usize = 1_000;

/// A kind of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// The text is empty, or does not start with `ah1`, `ah2`, `ok` or `err`.
    MissingHeader,
    /// A colour code or another control character.
    ControlCharacter,
    /// A quote that is not closed, or an escape that does not exist.
    BadQuote,
    /// A line that starts with no known prefix.
    UnknownPrefix,
    /// A record on the wrong kind of page, or out of order.
    MisplacedRecord,
    /// A record that lacks a part, or has one that it should not.
    MalformedRecord,
    /// An `ah1`, `cmd`, `arg` or `flag` record without ` :: purpose`.
    MissingPurpose,
    /// A type that the format does not have.
    UnknownType,
    /// An index without `more?`.
    MissingMore,
    /// A detail page without `use`.
    MissingUse,
    /// A partial result without a command that continues it.
    MissingNext,
    /// `--agent-help` shown before the command that it asks about.
    LeadingFlag,
    /// `count=` or `shown=` disagrees with the list below it.
    CountMismatch,
    /// A table or a list is not as long as its header says.
    TableLength,
    /// A row has more or fewer cells than its table has columns.
    TableWidth,
    /// A line of the body is not TOON.
    MalformedBody,
    /// Something that the validator of AHF v0.1 rejects. Only strict linting reports it.
    Extension,
    /// There are more than 1,000 findings, and the rest are left out.
    TooManyFindings,
}

impl Rule {
    /// The name that reports use, such as `missing-use`.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissingHeader => "missing-header",
            Self::ControlCharacter => "control-character",
            Self::BadQuote => "bad-quote",
            Self::UnknownPrefix => "unknown-prefix",
            Self::MisplacedRecord => "misplaced-record",
            Self::MalformedRecord => "malformed-record",
            Self::MissingPurpose => "missing-purpose",
            Self::UnknownType => "unknown-type",
            Self::MissingMore => "missing-more",
            Self::MissingUse => "missing-use",
            Self::MissingNext => "missing-next",
            Self::LeadingFlag => "leading-flag",
            Self::CountMismatch => "count-mismatch",
            Self::TableLength => "table-length",
            Self::TableWidth => "table-width",
            Self::MalformedBody => "malformed-body",
            Self::Extension => "extension",
            Self::TooManyFindings => "too-many-findings",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One mistake. It displays as `3: unknown-type: message; mend`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Where it is, counted from 1.
    pub line: usize,
    /// Its kind.
    pub rule: Rule,
    /// What is wrong. Control characters from the input are escaped.
    pub message: String,
    /// How to put it right.
    pub mend: &'static str,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}; {}", self.line, self.rule, self.message, self.mend)
    }
}

/// The findings so far.
#[derive(Default)]
pub(super) struct Report {
    findings: Vec<Finding>,
}

impl Report {
    pub(super) fn add(&mut self, line: usize, rule: Rule, message: impl Into<String>, mend: &'static str) {
        let (rule, message, mend) = match self.findings.len() {
            ..MOST_FINDINGS => (rule, message.into(), mend),
            MOST_FINDINGS => (Rule::TooManyFindings, "the rest are left out".into(), "mend these and lint again"),
            _ => return,
        };
        self.findings.push(Finding { line, rule, message, mend });
    }

    /// The line of each finding so far.
    pub(super) fn lines(&self) -> impl Iterator<Item = usize> {
        self.findings.iter().map(|finding| finding.line)
    }

    /// Returns whether the quotes are sound. If not, little else about the line can be known.
    pub(super) fn check_quotes(&mut self, line: usize, text: &str) -> bool {
        let (message, mend) = match quote::flaw(text) {
            None => return true,
            Some(Flaw::Unclosed) => ("a quote is not closed", r#"close it, or quote the value and write \" inside"#),
            Some(Flaw::UnknownEscape) => ("a backslash starts no escape", r"write a backslash inside quotes as \\"),
        };
        self.add(line, Rule::BadQuote, message, mend);
        false
    }

    pub(super) fn finish(mut self) -> Vec<Finding> {
        // A missing record or row is noticed late, and belongs to its header's line.
        self.findings.sort_by_key(|finding| finding.line);
        self.findings
    }
}

/// The start of `text` in backticks, safe to print.
pub(super) fn excerpt(text: &str) -> String {
    let end = text.char_indices().nth(LONGEST_EXCERPT).map_or(text.len(), |(at, _)| at);
    let mut shown = String::from("`");
    for c in text[..end].chars() {
        // A no-break space would look like the space that is missing.
        let is_unseen = is_unsafe(c) || c.is_whitespace() && c != ' ';
        if is_unseen { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown + if end < text.len() { "...`" } else { "`" }
}
