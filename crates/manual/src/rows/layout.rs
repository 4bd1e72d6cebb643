//! Which lines of a help text are rows, and which are prose.

use super::term::{is_flag, is_placeholder};

/// The columns that a tab takes.
const TAB: usize = 8;

/// The last words of the headings under which every line belongs to a row.
const TABLES: [&str; 5] = ["options", "flags", "arguments", "args", "switches"];

/// Words that make a heading say nothing of its own about the rows under it.
const FILLERS: [&str; 4] = ["available", "optional", "positional", "and"];

pub(super) enum Piece<'a> {
    /// The prose before the first row.
    Introduction(String),
    Prose(String),
    Row(Row<'a>),
}

pub(super) struct Row<'a> {
    pub(super) term: &'a str,
    /// Whether a description follows on the term's own line.
    pub(super) has_gap: bool,
    pub(super) description: String,
    pub(super) heading: &'a str,
    indent: usize,
    /// Where the description starts, once it has.
    column: Option<usize>,
}

/// What the lines since the last blank one have been.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    Fresh,
    Table,
    Prose,
    /// Usage or a list of commands.
    Skipped,
}

struct Reader<'a> {
    pieces: Vec<Piece<'a>>,
    /// Prose that is not yet a piece.
    prose: String,
    heading: &'a str,
    /// Where in `prose` the heading stands, until a line shows whether rows or prose follow it.
    heading_at: Option<usize>,
    block: Block,
    is_after_blank: bool,
}

pub(super) fn pieces(help: &str) -> Vec<Piece<'_>> {
    let (pieces, prose) = (Vec::new(), String::new());
    let mut reader = Reader { pieces, prose, heading: "", heading_at: None, block: Block::Fresh, is_after_blank: true };
    for line in help.lines() {
        reader.line(line.trim_end());
    }
    reader.end_prose();
    reader.pieces
}

impl<'a> Reader<'a> {
    fn line(&mut self, line: &'a str) {
        let text = line.trim_start();
        if text.is_empty() {
            // A heading still rules the lines after a blank one that follows it at once.
            if self.heading_at.is_none() {
                self.block = Block::Fresh;
            }
            self.prose.push_str(if self.prose.is_empty() || self.is_after_blank { "" } else { "\n" });
            self.is_after_blank = true;
            return;
        }
        let indent = width(&line[..line.len() - text.len()]);
        let (term, description) = split(text);
        let is_flag_row = is_flag(text) && !description.is_empty();
        if !self.continue_row(text, indent, is_flag_row) {
            let title = text.split_once(':').filter(|_| !starts_term(text));
            match (title, self.block) {
                (Some((title, _)), _) if title.eq_ignore_ascii_case("usage") => self.skip(),
                (Some((title, "")), _) if ends_with_word(title, &["commands", "subcommands"]) => self.skip(),
                (Some((title, "")), _) => self.start_section(title, line),
                (_, Block::Skipped) if !is_flag_row => self.heading_at = None,
                (_, Block::Prose) if !is_flag_row => self.add_prose(line),
                (_, Block::Fresh | Block::Table) if !starts_term(text) && !self.is_in_table(indent) => {
                    self.add_prose(line);
                }
                _ => self.start_row(line, indent, term, description),
            }
        }
        self.is_after_blank = false;
    }

    /// Adds `text` to the description of the row above, if it is indented under that.
    fn continue_row(&mut self, text: &str, indent: usize, is_flag_row: bool) -> bool {
        let Some(Piece::Row(row)) = self.pieces.last_mut().filter(|_| self.prose.is_empty()) else { return false };
        // A flag with no short spelling is indented deeper than the row above it, yet starts a row.
        let is_under = match row.column {
            _ if is_flag_row => false,
            Some(column) if starts_term(text) => indent >= column,
            _ => indent > row.indent && !starts_term(text),
        };
        if !is_under || self.block == Block::Skipped {
            return false;
        }
        if row.column.is_some() {
            row.description.push_str(if self.is_after_blank { "\n\n" } else { "\n" });
        }
        row.description.push_str(text);
        row.column = Some(row.column.map_or(indent, |column| column.min(indent)));
        self.block = Block::Table;
        true
    }

    /// Whether a line can only be meant as a row, although it does not start like one.
    fn is_in_table(&self, indent: usize) -> bool {
        self.block == Block::Table && indent > 0
    }

    fn skip(&mut self) {
        (self.block, self.heading, self.heading_at) = (Block::Skipped, "", Some(self.prose.len()));
    }

    fn start_section(&mut self, title: &'a str, line: &str) {
        let says_nothing = title.split_whitespace().all(|word| is_one_of(word, &TABLES) || is_one_of(word, &FILLERS));
        let at = self.prose.len();
        self.add_prose(line);
        self.block = if ends_with_word(title, &TABLES) { Block::Table } else { Block::Fresh };
        (self.heading, self.heading_at) = (if says_nothing { "" } else { title }, Some(at));
    }

    fn add_prose(&mut self, line: &str) {
        self.prose.push_str(line);
        self.prose.push('\n');
        self.block = Block::Prose;
        if self.heading_at.take().is_some() {
            self.heading = "";
        }
    }

    fn start_row(&mut self, line: &str, indent: usize, term: &'a str, description: &str) {
        if let Some(at) = self.heading_at.take() {
            self.prose.truncate(at);
        }
        self.end_prose();
        let has_gap = !description.is_empty();
        let column = has_gap.then(|| width(&line[..line.len() - description.len()]));
        let (description, heading) = (description.to_owned(), self.heading);
        self.pieces.push(Piece::Row(Row { term, has_gap, description, heading, indent, column }));
        self.block = Block::Table;
    }

    fn end_prose(&mut self) {
        let prose = self.prose.trim().to_owned();
        self.prose.clear();
        if !prose.is_empty() {
            self.pieces.push(if self.pieces.is_empty() { Piece::Introduction(prose) } else { Piece::Prose(prose) });
        }
    }
}

/// Whether `text` starts like a flag or a positional, and not like the tag `[default: 4]`.
fn starts_term(text: &str) -> bool {
    let bracketed = text.strip_prefix('[').map(|rest| rest.split(']').next().unwrap_or_default());
    is_flag(text) || text.starts_with('<') || bracketed.is_some_and(|inner| !super::tags::is_tag(inner))
}

/// A row's term and its description. Some tables give a term's parts columns of their own.
fn split(text: &str) -> (&str, &str) {
    let mut end = gap(text).unwrap_or(text.len());
    loop {
        let rest = text[end..].trim_start();
        let cell = &rest[..gap(rest).unwrap_or(rest.len())];
        let is_term = cell.split_whitespace().all(|word| is_flag(word) || is_placeholder(word));
        // A last cell such as `TLS` is a description.
        if rest.is_empty() || !is_term || cell.len() == rest.len() && !is_flag(cell) {
            return (&text[..end], rest);
        }
        end = text.len() - rest.len() + cell.len();
    }
}

/// Where the first two spaces, or the first tab, start.
fn gap(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    (0..bytes.len()).find(|&at| matches!(bytes[at..], [b'\t', ..] | [b' ', b' ' | b'\t', ..]))
}

fn width(text: &str) -> usize {
    text.chars().fold(0, |column, c| if c == '\t' { (column / TAB + 1) * TAB } else { column + 1 })
}

fn ends_with_word(title: &str, words: &[&str]) -> bool {
    title.split_whitespace().last().is_some_and(|last| is_one_of(last, words))
}

fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known))
}
