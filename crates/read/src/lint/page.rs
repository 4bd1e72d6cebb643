//! Which records a help page has.

use super::{Report, Rule, excerpt, records, report_stray, report_unknown};
use crate::{Line, Record};

pub(super) fn check<'a>(header: Record<'a>, rest: impl Iterator<Item = Line<'a>>, report: &mut Report) {
    records::check(&header, report);
    let mut page = Page { header, section: header, uses: 0, has_more: false, report };
    for line in rest {
        match line.record() {
            Some(record) => page.add(record),
            None => report_unknown(line.number(), line.text(), page.report),
        }
    }
    page.end_section();
    if header.prefix() == "ah1" && !page.has_more {
        let mend = "end it with `more? PROGRAM <cmd> --agent-help`";
        report.add(header.line(), Rule::MissingMore, "the index has no `more?` record", mend);
    }
}

struct Page<'a, 'r> {
    header: Record<'a>,
    /// The latest header. `--agent-help=all` puts the detail pages inside the index.
    section: Record<'a>,
    /// How many `use` records the section has.
    uses: usize,
    has_more: bool,
    report: &'r mut Report,
}

impl<'a> Page<'a, '_> {
    fn add(&mut self, record: Record<'a>) {
        let (line, prefix) = (record.line(), record.prefix());
        let is_index = self.header.prefix() == "ah1";
        match (prefix, self.section.prefix()) {
            ("ah2", _) if is_index => {
                self.report.extension(line, "a detail page inside an index");
                self.end_section();
                (self.section, self.uses) = (record, 0);
            }
            ("cmd" | "more?", _) if is_index => {}
            ("more?", _) => self.report.extension(line, "`more?` on a detail page"),
            ("use" | "arg" | "flag" | "ex", "ah1") => {
                self.report.extension(line, format_args!("`{prefix}` on an index"));
            }
            ("use", _) if self.uses > 0 => self.report.extension(line, "a second `use`"),
            ("use" | "arg" | "flag" | "ex", _) => {}
            ("note", _) => self.report.extension(line, "`note`"),
            _ => return report_stray(&record, if is_index { "an index" } else { "a detail page" }, self.report),
        }
        self.uses += usize::from(prefix == "use");
        self.has_more |= prefix == "more?";
        records::check(&record, self.report);
    }

    fn end_section(&mut self) {
        if self.section.prefix() == "ah2" && self.uses == 0 {
            let message = format!("the page of {} has no `use` record", excerpt(self.section.head()));
            let mend = "add `use` and the pattern of an invocation";
            self.report.add(self.section.line(), Rule::MissingUse, message, mend);
        }
    }
}
