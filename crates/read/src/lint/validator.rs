//! What the validator that is published with AHF v0.1 rejects.
//!
//! That validator reads one line at a time, as it was saved, and knows neither quotes nor nesting.
//! This pass reads the same way, so that a text without other mistakes gets the same verdict from both.

use std::collections::HashSet;
use std::fmt::Display;

use super::records::TYPES;
use super::{Report, Rule, excerpt};
use crate::{AGENT_HELP, AGENT_OUT, BYTE_ORDER_MARK, Record, quote};

const PREFIXES: [&str; 13] =
    ["ah1", "ah2", "ok", "err", "warn", "cmd", "use", "arg", "flag", "ex", "hint", "next", "more?"];

const DO_WITHOUT: &str = "do without it, or lint without --strict";
const PLAIN_NAME: &str = "use only ASCII letters, digits, `_` and `-` in it";

/// What is rejected, and how to put it right.
type Fault = (String, &'static str);

/// A line that has a finding already gets no second one.
pub(super) fn check(text: &str, header: &Record<'_>, report: &mut Report) {
    let first_line = header.line();
    let reported: HashSet<usize> = report.lines().collect();
    if text.starts_with(BYTE_ORDER_MARK) {
        reject(report, 1, "a byte-order mark", "save the file without one");
    }
    let mut seen = Seen { is_result: header.prefix() == "ok", ..Seen::default() };
    for (line, number) in text.trim_start_matches(BYTE_ORDER_MARK).lines().zip(1..) {
        // Only spaces can follow a carriage return here, and to the validator they are a blank line.
        let line = line.split('\r').next().unwrap_or(line);
        let Some(word) = line.split_whitespace().next() else { continue };
        let fault = if PREFIXES.contains(&word) { seen.record(word, line) } else { seen.body(line) };
        if let Some((what, mend)) = fault.filter(|_| !reported.contains(&number)) {
            reject(report, number, what, mend);
        }
    }
    if !seen.is_result || reported.contains(&first_line) {
        return;
    }
    if !seen.has_table && !seen.has_other_body {
        reject(report, first_line, "`ok` without a body", "add a table, or a line such as `status done`");
    }
    if seen.is_partial && !seen.has_next {
        let mend = "add `next \"COMMAND --agent-out\"` for the rest";
        reject(report, first_line, "`more=1` or `truncated=1` without a `next`", mend);
    }
}

fn reject(report: &mut Report, line: usize, what: impl Display, mend: &'static str) {
    report.add(line, Rule::Extension, format!("the validator of AHF v0.1 rejects {what}"), mend);
}

/// What the lines so far have held.
#[derive(Default)]
struct Seen {
    is_result: bool,
    is_partial: bool,
    has_next: bool,
    has_table: bool,
    has_other_body: bool,
}

impl Seen {
    /// A line whose first word is not a prefix.
    fn body(&mut self, line: &str) -> Option<Fault> {
        if line.starts_with("  ") || is_table_header(line) {
            self.has_table = true;
            return None;
        }
        self.has_other_body = true;
        let key = line.split(char::is_whitespace).next().unwrap_or_default();
        if self.is_result && is_plain_key(key) && key != line {
            return None;
        }
        if key == "note" {
            return Some(("a `note` record".to_owned(), DO_WITHOUT));
        }
        let what = format!("the line {}", excerpt(line));
        Some((what, "write `key value`, or `name[#N]{a,b}:` with ASCII names and rows indented by two spaces"))
    }

    /// A line whose first word is a prefix, indented or not.
    fn record(&mut self, prefix: &str, line: &str) -> Option<Fault> {
        self.is_partial |= prefix == "more?" || prefix == "ok" && says_partial(line);
        self.has_next |= prefix == "next";
        let (what, mend) = match prefix {
            "warn" if !self.is_result => ("`warn` without `ok`", DO_WITHOUT),
            "warn" if self.has_table => ("`warn` after the body", "put it right after `ok`"),
            "more?" if !line.contains(AGENT_HELP) => ("`more?` without --agent-help", "point to --agent-help"),
            "next" if self.is_result && self.is_partial && !line.contains(AGENT_OUT) => {
                ("a `next` without --agent-out in a partial result", "add --agent-out to the command")
            }
            "ex" if has_word_after_help_flag(line) => ("a word after --agent-help", "end the example at that flag"),
            "arg" | "flag" if line.starts_with(prefix) => return parameter_fault(line),
            "arg" | "flag" => ("an indented record", "remove the indent"),
            _ => return None,
        };
        if line.starts_with([' ', '\t']) {
            return Some((format!("a row that starts with the word `{prefix}`"), "quote the row's first cell"));
        }
        Some((what.to_owned(), mend))
    }
}

/// The key of a `key value` line, which v0.1 lets a result give instead of TOON.
pub(super) fn is_plain_key(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_lowercase())
        && key.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-'))
}

/// Exactly `name[#N]{a,b}:`, the only header that the validator knows.
fn is_table_header(line: &str) -> bool {
    let Some((name, rest)) = line.split_once("[#") else { return false };
    let Some((length, rest)) = rest.split_once("]{") else { return false };
    let Some(columns) = rest.strip_suffix("}:") else { return false };
    let is_name = is_made_of(name, "_") && !name.starts_with(|c: char| c.is_ascii_digit());
    is_name && length.parse::<usize>().is_ok() && is_made_of(columns, "_,")
}

/// The validator takes `arg name:type req|opt :: ...` and `flag --name:type req|opt|repeat [default=x] :: ...`.
fn parameter_fault(line: &str) -> Option<Fault> {
    let mut words = line.split_whitespace();
    let mut next = || words.next().unwrap_or_default();
    let (prefix, declaration, presence) = (next(), next(), next());
    let is_flag = prefix == "flag";
    if let Some((what, mend)) = declaration_fault(declaration, is_flag) {
        return Some((what.to_owned(), mend));
    }
    // The validator's type runs to the next space, so it takes in a tab that comes before one.
    let after_type = line.split_once(declaration).map_or("", |(_, rest)| rest);
    if !after_type.starts_with(' ') && after_type.chars().nth(1).is_some_and(char::is_whitespace) {
        return Some(("a tab and a space after the type".to_owned(), "put one space there"));
    }
    match presence {
        "req" | "opt" => {}
        "repeat" if is_flag => {}
        "repeat" => return Some(("`repeat` on `arg`".to_owned(), DO_WITHOUT)),
        _ => return Some((format!("{} after the type", excerpt(presence)), "put `req` or `opt` right after it")),
    }
    let mut word = next();
    if let Some(default) = word.strip_prefix("default=").filter(|_| is_flag) {
        word = next();
        // A value that holds a space ends the word inside its quotes.
        if default.is_empty() || word != "::" && quote::flaw(default).is_some() {
            return Some(("a default that is empty or holds a space".to_owned(), "state it in the purpose instead"));
        }
    }
    (word != "::").then(|| (format!("{} on `{prefix}`", excerpt(word)), DO_WITHOUT))
}

/// What is rejected in `name:type`, and its mend.
fn declaration_fault(declaration: &str, is_flag: bool) -> Option<(&'static str, &'static str)> {
    let (name, written_type) = declaration.split_once(':').unwrap_or((declaration, ""));
    let Some(name) = name.strip_prefix(if is_flag { "--" } else { "" }) else {
        return Some(("a flag with one dash", "give it a long name, or lint without --strict"));
    };
    if !is_made_of(name, "_-") {
        return Some(("this name", PLAIN_NAME));
    }
    let Some(values) = written_type.strip_prefix("enum(") else {
        return match written_type {
            "" => Some(("a switch without `:bool`", "add the type")),
            _ => (!TYPES.contains(&written_type)).then_some(("a colon in a name", PLAIN_NAME)),
        };
    };
    // A value that holds a space ends the word before the bracket closes.
    let values = values.strip_suffix(')').unwrap_or_default();
    if !values.split('|').all(|value| is_made_of(value, "_.:-")) {
        return Some(("an enum value with such characters", "use only ASCII letters, digits and `_.:-`, or str"));
    }
    (!values.contains('|')).then_some(("an enum of one value", "give two values or more, or use str"))
}

/// Whether `text` is one or more ASCII letters, digits and `marks`.
fn is_made_of(text: &str, marks: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
}

/// Even a shell operator counts, and so does a word after `--`.
fn has_word_after_help_flag(line: &str) -> bool {
    line.split_whitespace().skip_while(|&word| word != AGENT_HELP).nth(1).is_some()
}

/// The mark counts anywhere on the line, even inside quotes or at the end of a key such as `has-more`.
fn says_partial(line: &str) -> bool {
    let is_word_character = |c: char| c.is_alphanumeric() || c == '_';
    let mut marks = line.match_indices("more=1").chain(line.match_indices("truncated=1"));
    marks.any(|(at, mark)| {
        !line[..at].ends_with(is_word_character) && !line[at + mark.len()..].starts_with(is_word_character)
    })
}
