//! Which records a result or an error has, and in what order.

use super::body::Body;
use super::validator::is_plain_key;
use super::{Report, Rule, records, report_stray};
use crate::{AGENT_OUT, Line, Record};

const PREFIXES_OF_PAGES: [&str; 7] = ["ah1", "ah2", "cmd", "use", "arg", "flag", "ex"];
const FLAGS_THAT_ASK_FOR_RECORDS: [&str; 3] = [AGENT_OUT, "--agent-fields", "--agent-rows"];

pub(super) fn check<'a>(header: Record<'a>, rest: impl Iterator<Item = Line<'a>>, report: &mut Report) {
    records::check(&header, report);
    let mut reply = Reply { header, part: Part::Head, body: Body::default(), is_continued: false, report };
    for line in rest {
        match line.record() {
            Some(record) => reply.add(&record),
            None => reply.add_body(line),
        }
    }
    let Reply { body, is_continued, .. } = reply;
    let rows = body.finish(report);
    if header.prefix() == "ok" {
        check_count(&header, rows, report);
        check_continuation(&header, is_continued, report);
    }
}

/// The parts of a reply, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Head,
    Body,
    Tail,
}

struct Reply<'a, 'r> {
    header: Record<'a>,
    part: Part,
    body: Body,
    is_continued: bool,
    report: &'r mut Report,
}

impl Reply<'_, '_> {
    fn is_error(&self) -> bool {
        self.header.prefix() == "err"
    }

    fn add(&mut self, record: &Record<'_>) {
        let line = record.line();
        match (record.prefix(), self.is_error()) {
            ("warn", _) => self.add_warning(line),
            ("next" | "hint", _) | ("use", true) => self.part = Part::Tail,
            ("note", true) => {}
            (_, false) if is_plain_value(record) => return self.enter_body(line),
            (_, is_error) => return report_stray(record, if is_error { "an error" } else { "a result" }, self.report),
        }
        self.is_continued |= continues(record);
        records::check(record, self.report);
    }

    fn add_warning(&mut self, line: usize) {
        if self.part > Part::Head {
            let mend = "put it right after the first record";
            self.report.add(line, Rule::MisplacedRecord, "`warn` comes too late", mend);
        }
    }

    fn add_body(&mut self, line: Line<'_>) {
        self.enter_body(line.number());
        self.body.add(line, self.report);
    }

    fn enter_body(&mut self, line: usize) {
        if self.part == Part::Tail {
            let mend = "put `hint`, `use` and `next` after the body";
            self.report.add(line, Rule::MisplacedRecord, "the body comes too late", mend);
        }
        self.part = Part::Body;
    }
}

/// v0.1 lets a result give `key value` lines instead of TOON.
fn is_plain_value(record: &Record<'_>) -> bool {
    let key = record.prefix();
    is_plain_key(key) && !record.text().is_empty() && !matches!(key, "ok" | "err") && !PREFIXES_OF_PAGES.contains(&key)
}

/// Where no exact command can be printed, a `hint` says what to change in the caller's own.
fn continues(record: &Record<'_>) -> bool {
    match record.prefix() {
        "hint" => true,
        "next" => FLAGS_THAT_ASK_FOR_RECORDS.iter().any(|flag| record.text().contains(flag)),
        _ => false,
    }
}

/// The key that marks the result as partial, if one does.
fn partial_mark(header: &Record<'_>) -> Option<&'static str> {
    ["more", "truncated"].into_iter().find(|key| header.get(key).is_some_and(|value| value.raw() == "1"))
}

fn check_continuation(header: &Record<'_>, is_continued: bool, report: &mut Report) {
    if let Some(key) = partial_mark(header).filter(|_| !is_continued) {
        let message = format!("the result says {key}=1, but no `next` or `hint` continues it");
        report.add(header.line(), Rule::MissingNext, message, "add `next \"COMMAND --agent-out\"` for the rest");
    }
}

fn check_count(header: &Record<'_>, rows: Option<usize>, report: &mut Report) {
    let number = |key| Some((key, header.get(key)?.raw().parse::<usize>().ok()?));
    let stated = number("shown").or_else(|| number("count").filter(|_| partial_mark(header).is_none()));
    if let Some(((key, stated), rows)) = stated.zip(rows).filter(|&((_, stated), rows)| stated != rows) {
        let message = format!("the result says {key}={stated}, but its list has a length of {rows}");
        report.add(
            header.line(),
            Rule::CountMismatch,
            message,
            "give the total as count= and this page's rows as shown=",
        );
    }
}
