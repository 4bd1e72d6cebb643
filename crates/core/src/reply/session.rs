//! What is known of a run under `--agent-out`.

use std::ops::Range;

use crate::scan::{AGENT_FIELDS, AGENT_ROWS, Item, Line, Request};
use crate::text::{self, Records};
use crate::tree::Tree;

pub(crate) struct Session {
    pub(crate) tree: Box<Tree>,
    pub(crate) line: Line,
    /// The columns that `--agent-fields` asks for; empty for all.
    pub(crate) fields: Vec<String>,
    /// The rows that `--agent-rows` asks for, counted from 0.
    pub(crate) rows: Option<Range<usize>>,
    /// Whether the invocation is known to change nothing, so that it can be run again.
    pub(crate) is_read: bool,
    /// Whether this process is a bridge's child, whose handler prints as it does for a person.
    pub(crate) is_child: bool,
}

impl Session {
    /// Reads the values of our flags.
    ///
    /// # Errors
    ///
    /// The `err` records, if one of the flags is misused.
    pub(crate) fn new(tree: Box<Tree>, line: Line) -> Result<Box<Self>, String> {
        let mut session =
            Box::new(Self { tree, line, fields: Vec::new(), rows: None, is_read: false, is_child: false });
        let Err((code, flag, hint)) = session.read_flags() else { return Ok(session) };
        let mut out = Records::default();
        out.start("err ").put(code).pair("flag", flag).start("hint ").put(hint);
        Err(out.finish())
    }

    fn read_flags(&mut self) -> Result<(), (&'static str, &str, &'static str)> {
        let line = &self.line;
        let name = |item| crate::scan::flag_name(line.word(item));
        let splitter = line.splitter.and_then(|at| line.items.get(at));
        if let Some(item) = line.contested.first().or(splitter) {
            let is_waiting = |flag: &Item| flag.words.start + 1 == item.words.start && flag.attached.is_none();
            let flag = line.items.iter().rfind(|flag| is_waiting(flag)).and_then(Item::place);
            if flag.is_some_and(|place| self.tree.path(&line.steps).arg(place).min > 0) {
                let mends = if self.tree.syntax.equals {
                    "the flag before it needs a value; give that first, or attach this word with = if it is the value"
                } else {
                    "the flag before it needs a value; give that first"
                };
                return Err(("misplaced_flag", name(item), mends));
            }
        }
        if let Some(item) = line.contested.first() {
            let mends = "the program would take it for data here; if it is meant for us, put it right after the \
                command's name; if it is data, put -- before the arguments, or attach it to its flag with =";
            return Err(("misplaced_flag", name(item), mends));
        }
        if let Some(item) = splitter {
            return Err(("misplaced_flag", name(item), "it splits a run of values; move it, and end the run with --"));
        }
        for item in &line.items {
            let value = line.values(item).next().unwrap_or_default();
            if item.request() == Some(Request::Fields) {
                let count = self.fields.len();
                for field in text::parts(value, b',').flat_map(|part| text::parts(part, b'|')).map(text::trim) {
                    if !field.is_empty() {
                        text::add(&mut self.fields, field);
                    }
                }
                if self.fields.len() == count {
                    return Err(("missing_value", AGENT_FIELDS, "--agent-fields a,b"));
                }
            } else if item.request() == Some(Request::Rows) {
                let code = if value.is_empty() { "missing_value" } else { "invalid_value" };
                let hint = "--agent-rows 20 for the first rows, --agent-rows 21-40 or 21- for later ones";
                self.rows = Some(rows(value).ok_or((code, AGENT_ROWS, hint))?);
            }
        }
        Ok(())
    }
}

/// Reads `20`, `21-40` or `21-`.
fn rows(value: &str) -> Option<Range<usize>> {
    let (first, last) = match text::split(value, b'-') {
        (count, None) => return Some(0..count.parse().ok()?),
        (first, Some("")) => (first, usize::MAX),
        (first, Some(last)) => (first, last.parse().ok()?),
    };
    let start = first.parse::<usize>().ok()?.checked_sub(1)?;
    (start < last).then_some(start..last)
}
