//! Which records a help page has.
//!
//! A page is a run of sections, each under an `ah1` or an `ah2` header. AHF v0.1 has one section.
//! `--agent-help=all` puts detail sections after the index, and the answer to a question puts them before it.

use super::{Report, Rule, excerpt, records, report_stray, report_unknown};
use crate::{Line, Record};

pub(super) fn check<'a>(header: Record<'a>, rest: impl Iterator<Item = Line<'a>>, report: &mut Report) {
    let mut page = Page { index: None, section: header, has_use: false, has_more: false, report };
    page.start_section(header);
    for line in rest {
        match line.record() {
            Some(record) => page.add(record),
            None => report_unknown(line.number(), line.text(), page.report),
        }
    }
    page.end_section();
    if let (Some(line), false) = (page.index, page.has_more) {
        let mend = "end it with `more? PROGRAM <cmd> --agent-help`";
        report.add(line, Rule::MissingMore, "the index has no `more?` record", mend);
    }
}

struct Page<'a, 'r> {
    /// The line of the `ah1` header, once there has been one.
    index: Option<usize>,
    /// The latest header.
    section: Record<'a>,
    /// Whether the section has a `use` record.
    has_use: bool,
    /// Whether a `more?` has followed the `ah1` header.
    has_more: bool,
    report: &'r mut Report,
}

impl<'a> Page<'a, '_> {
    fn add(&mut self, record: Record<'a>) {
        let (prefix, has_index) = (record.prefix(), self.index.is_some());
        match prefix {
            "ah1" if !has_index => return self.add_section(record),
            "ah2" => return self.add_section(record),
            "cmd" if has_index => {}
            "use" | "arg" | "flag" | "ex" | "note" | "more?" => {}
            _ => return report_stray(&record, if has_index { "an index" } else { "a detail page" }, self.report),
        }
        self.has_use |= prefix == "use";
        self.has_more |= prefix == "more?" && has_index;
        records::check(&record, self.report);
    }

    fn add_section(&mut self, header: Record<'a>) {
        self.end_section();
        self.start_section(header);
    }

    fn start_section(&mut self, header: Record<'a>) {
        (self.section, self.has_use) = (header, false);
        if header.prefix() == "ah1" {
            self.index = Some(header.line());
        }
        records::check(&header, self.report);
    }

    fn end_section(&mut self) {
        if self.section.prefix() == "ah2" && !self.has_use {
            let message = format!("the page of {} has no `use` record", excerpt(self.section.head()));
            let mend = "add `use` and the pattern of an invocation";
            self.report.add(self.section.line(), Rule::MissingUse, message, mend);
        }
    }
}
