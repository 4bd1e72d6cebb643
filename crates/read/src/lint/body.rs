//! The structure of a TOON body, in either dialect: indents, lengths and widths. Also blocks of text.
//!
//! Open lists and objects are on a stack of their own, so no nesting can overflow the real one.

use super::header::{Header, Opening, opening, width};
use super::{Report, Rule, excerpt};
use crate::{Line, quote};

#[derive(Default)]
pub(super) struct Body {
    /// The block at index `n` holds the lines at depth `n + 1`.
    open: Vec<Block>,
    /// The spaces in one level, which the first indented line settles.
    indent: Option<usize>,
    /// How many fields the top level has, and the length of the last if it is a list of results.
    top: (usize, Option<usize>),
    /// Whether the last field was `text: |`. The lines under it are not TOON.
    is_in_text: bool,
}

struct Block {
    kind: Kind,
    line: usize,
    /// The length that the header gives.
    length: Option<usize>,
    seen: usize,
}

#[derive(Clone, Copy)]
enum Kind {
    Fields,
    Items,
    Rows {
        width: usize,
        delimiter: char,
        is_keyed: bool,
    },
    /// Under a line that could not be read. Its lines would only repeat that finding.
    Unknown,
}

impl Body {
    pub(super) fn add(&mut self, line: Line<'_>, report: &mut Report) {
        if self.is_in_text && line.text().starts_with([' ', '|']) {
            return;
        }
        self.is_in_text = line.text() == "text: |";
        let (number, text) = (line.number(), line.text().trim_start_matches(' '));
        let depth = self.depth(line.text().len() - text.len()).filter(|_| !text.starts_with('\t'));
        let Some(depth) = depth else {
            let mend = "indent each level by two spaces, under a line that ends in a colon";
            return report.add(number, Rule::MalformedBody, "the indent fits nothing above it", mend);
        };
        self.close_to(depth, report);
        let kind = self.open.last_mut().map_or(Kind::Fields, |block| {
            block.seen += 1;
            block.kind
        });
        match kind {
            Kind::Unknown => {}
            _ if !report.check_quotes(number, text) => self.push(Kind::Unknown, number, None),
            Kind::Fields => self.field(number, text, report),
            Kind::Items => self.item(number, text, report),
            Kind::Rows { width, delimiter, is_keyed } => check_row(number, text, (width, delimiter), is_keyed, report),
        }
    }

    /// Returns the length of the body's list, if it is one list and nothing else.
    pub(super) fn finish(mut self, report: &mut Report) -> Option<usize> {
        self.close_to(0, report);
        self.top.1.filter(|_| self.top.0 == 1)
    }

    fn depth(&mut self, spaces: usize) -> Option<usize> {
        if spaces == 0 {
            return Some(0);
        }
        let indent = *self.indent.get_or_insert(spaces);
        let (depth, deepest) = (spaces / indent, self.open.len());
        match self.open.last() {
            Some(Block { kind: Kind::Unknown, .. }) if depth >= deepest => Some(deepest),
            _ => (depth * indent == spaces && depth <= deepest).then_some(depth),
        }
    }

    fn push(&mut self, kind: Kind, line: usize, length: Option<usize>) {
        self.open.push(Block { kind, line, length, seen: 0 });
    }

    fn close_to(&mut self, depth: usize, report: &mut Report) {
        for block in self.open.drain(depth..) {
            block.length.inspect(|&length| check_length(block.line, length, block.seen, report));
        }
    }

    fn field(&mut self, line: usize, text: &str, report: &mut Report) {
        let opening = opening(text);
        if self.open.is_empty() {
            self.top = (self.top.0 + 1, opening.as_ref().and_then(result_rows));
        }
        match opening {
            Some(Opening::Scalar) => {}
            Some(Opening::Object) => self.push(Kind::Fields, line, None),
            Some(Opening::List(header)) => self.list(line, &header, report),
            None if text == "[]" && self.open.is_empty() => {}
            None => {
                let mend = "write `key: value`, `key:` or `key[#N]{a,b}:`";
                report.add(line, Rule::MalformedBody, format!("{} is not a TOON field", excerpt(text)), mend);
                self.push(Kind::Unknown, line, None);
            }
        }
    }

    fn item(&mut self, line: usize, text: &str, report: &mut Report) {
        let Some(rest) = text.strip_prefix("- ").or((text == "-").then_some("")) else {
            let mend = "start each item with `- `, or name the columns in the header";
            return report.add(line, Rule::MalformedBody, format!("{} is not a list item", excerpt(text)), mend);
        };
        match opening(rest) {
            _ if is_one_line_value(rest) => {}
            Some(Opening::List(header)) if rest.starts_with('[') => self.list(line, &header, report),
            // An object's first field shares the dash's line, and is one level deeper than it.
            Some(_) => {
                self.push(Kind::Fields, line, None);
                self.field(line, rest, report);
            }
            None => {}
        }
    }

    fn list(&mut self, line: usize, header: &Header<'_>, report: &mut Report) {
        let &Header { length, delimiter, is_keyed, .. } = header;
        match (header.columns, header.inline) {
            (Some(columns), _) => {
                self.push(Kind::Rows { width: width(columns, delimiter), delimiter, is_keyed }, line, Some(length));
            }
            (None, "") => self.push(Kind::Items, line, Some(length)),
            (None, values) => check_length(line, length, count_values(values, delimiter), report),
        }
    }
}

/// The length of a list of results. Keyed and `{key,value}` tables are one object each.
fn result_rows(opening: &Opening<'_>) -> Option<usize> {
    match opening {
        Opening::List(header) if !header.is_keyed && header.columns != Some("key,value") => Some(header.length),
        _ => None,
    }
}

/// Whether `text` is one list or object in brackets, such as `{a:1}`. A header goes on after its `]`.
fn is_one_line_value(text: &str) -> bool {
    let mut depth = 0_usize;
    let end = quote::bare(text).find(|&(_, c)| {
        depth = nested(depth, c);
        depth == 0
    });
    text.starts_with(['{', '[']) && end.is_some_and(|(at, _)| at + 1 == text.len())
}

/// How many values `text` holds. A list or an object in brackets is one.
fn count_values(text: &str, delimiter: char) -> usize {
    let (mut depth, mut count, mut start) = (0, 1, 0);
    for (at, c) in quote::bare(text) {
        // A bracket in the middle of a word is part of that word.
        if depth > 0 || at == start {
            depth = nested(depth, c);
        }
        if depth == 0 && c == delimiter {
            (count, start) = (count + 1, at + 1);
        }
    }
    if depth == 0 { count } else { width(text, delimiter) }
}

/// How many brackets are open after `c`.
fn nested(depth: usize, c: char) -> usize {
    match c {
        '[' | '{' => depth + 1,
        ']' | '}' => depth.saturating_sub(1),
        _ => depth,
    }
}

fn check_length(line: usize, length: usize, seen: usize, report: &mut Report) {
    if length != seen {
        let message = format!("the header gives a length of {length}, but the length is {seen}");
        report.add(line, Rule::TableLength, message, "correct the number in brackets, or print every row");
    }
}

fn check_row(line: usize, text: &str, (columns, delimiter): (usize, char), is_keyed: bool, report: &mut Report) {
    let cells = if is_keyed { quote::split_once(text, |c| c == ':').map(|(_, cells)| cells) } else { Some(text) };
    match cells.map(|cells| count_values(cells, delimiter)) {
        None => report.add(line, Rule::MalformedBody, "the row has no key", "start it with `key: `"),
        Some(cells) if cells != columns => {
            let message = format!("the row has a width of {cells}, but the header's is {columns}");
            report.add(
                line,
                Rule::TableWidth,
                message,
                "give every column a cell, and quote a cell that holds a comma",
            );
        }
        Some(_) => {}
    }
}
