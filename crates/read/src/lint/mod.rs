//! Checks a help page or a reply against AHF v0.1 and this library's extensions.

mod body;
mod finding;
mod header;
mod page;
mod records;
mod reply;
mod validator;

pub use finding::{Finding, Rule};
use finding::{Report, excerpt};

use super::{Line, Record, lines};
use crate::is_unsafe;

/// Every mistake in one help page or one reply, in the order of their lines.
///
/// With `strict`, whatever the validator that is published with AHF v0.1 rejects is a finding too.
/// Time and memory are linear in `text`.
///
/// ```
/// use agent_help_read::{Rule, lint};
///
/// let findings = lint("ah2 mem show\nuse mem show <id>\narg id:uuid req :: the note\n", false);
/// assert_eq!((findings[0].line, findings[0].rule), (3, Rule::UnknownType));
/// ```
pub fn lint(text: &str, strict: bool) -> Vec<Finding> {
    let mut report = Report::default();
    // A colour code hides the prefix or the value next to it, so other findings would mislead.
    if lines(text).filter(|line| has_control(line, &mut report)).count() > 0 {
        return report.finish();
    }
    let mut rest = lines(text);
    let first = rest.next();
    let is_header = |record: &Record<'_>| matches!(record.prefix(), "ah1" | "ah2" | "ok" | "err");
    let Some(header) = first.and_then(|line| line.record()).filter(is_header) else {
        report_missing_header(first, &mut report);
        return report.finish();
    };
    match header.prefix() {
        "ah1" | "ah2" => page::check(header, rest, &mut report),
        _ => reply::check(header, rest, &mut report),
    }
    if strict {
        validator::check(text, &header, &mut report);
    }
    report.finish()
}

fn has_control(line: &Line<'_>, report: &mut Report) -> bool {
    let Some(control) = line.text().chars().find(|&c| is_unsafe(c) && c != '\t') else { return false };
    let (name, mend) = match control {
        '\u{1b}' => ("a colour or terminal code", "print plain text for agents"),
        '\r' => ("a carriage return", "end lines with LF or CRLF"),
        _ => ("a control character", r"remove it, or write it inside quotes as \uXXXX"),
    };
    let message = format!("the line holds {name} (U+{:04X})", u32::from(control));
    report.add(line.number(), Rule::ControlCharacter, message, mend);
    true
}

fn report_missing_header(first: Option<Line<'_>>, report: &mut Report) {
    let (line, message) = match first {
        Some(line) => (line.number(), format!("the text starts with {}", excerpt(line.text()))),
        None => (1, "the text is empty".to_owned()),
    };
    report.add(line, Rule::MissingHeader, message, "start with an ah1, ah2, ok or err record");
}

/// Reports a record that has no place in `document`.
fn report_stray(record: &Record<'_>, document: &str, report: &mut Report) {
    let (line, prefix) = (record.line(), excerpt(record.prefix()));
    let (rule, mend) = match record.prefix() {
        "ah1" | "ah2" | "ok" | "err" => (Rule::MisplacedRecord, "print one page or one reply at a time"),
        "cmd" | "use" | "arg" | "flag" | "ex" | "more?" | "warn" | "hint" | "next" => {
            (Rule::MisplacedRecord, "remove it")
        }
        _ => return report_unknown(line, record.prefix(), report),
    };
    report.add(line, rule, format!("{prefix} does not belong in {document}"), mend);
}

fn report_unknown(line: usize, start: &str, report: &mut Report) {
    let mend = "start each line with a record's prefix, unindented; prose goes after ` :: `";
    report.add(line, Rule::UnknownPrefix, format!("{} is not a record", excerpt(start)), mend);
}
