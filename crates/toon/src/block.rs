//! Any text as a `text: |` block. Each line follows a margin of one character, so none can be a record.
//!
//! The margin is a space, which costs no token before a word. Some readers skip indents, so before a
//! line whose first word is a record's prefix, it is `|`.

use std::io::Write;
use std::ops::Range;

use super::Error;
use super::bytes::{append, as_text, count_until};
use super::escape;
use super::file::Input;
use super::payload::{Head, Layout, Summary, Unsent};
use super::rows::ALL;
use super::text::{push_name, starts_with_prefix};

const HEADER: &str = "text: |\n";

/// How much of a line may wait for its first word, in bytes.
const LOOK_AHEAD: usize = 256;

/// Writes the head and the block. Reads `input` twice: once to measure it.
pub(super) fn send(input: &Input<'_>, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
    let range = layout.rows.clone().unwrap_or(ALL);
    let (lines, bytes) = Block::new(&range).copy(input, None)?;
    let shown = range.end.min(lines).saturating_sub(range.start);
    let mut summary =
        Summary { lines: Some(lines), shown, bytes, is_lossy: input.is_lossy.get(), ..Summary::default() };
    // Text has no columns.
    layout.fields.iter().for_each(|name| push_name(&mut summary.unknown_fields, name.as_bytes()));
    head(&summary, out).map_err(Unsent::Write)?;
    Block::new(&range).copy(input, Some(out))?;
    Ok(())
}

/// Where the text is within a terminal's escape sequence, as ECMA-48 defines them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Text,
    /// After a carriage return, which is dropped if it ends the line.
    Return,
    Escape,
    /// After ESC and a byte such as `(`.
    Intermediate,
    /// After `ESC [`, as in a colour.
    Control,
    /// After `ESC ]` or the like, as in a link or a title.
    Command,
}

struct Block<'a> {
    range: &'a Range<usize>,
    state: State,
    /// How many lines have ended, and whether the next has begun.
    lines: usize,
    is_begun: bool,
    /// The start of the current line, until its margin is written.
    waiting: Vec<u8>,
    has_margin: bool,
    out: Vec<u8>,
}

impl<'a> Block<'a> {
    fn new(range: &'a Range<usize>) -> Self {
        let (waiting, out) = (Vec::new(), Vec::new());
        Self { range, state: State::Text, lines: 0, is_begun: false, waiting, has_margin: false, out }
    }

    /// Returns how many lines were read, and the size of the block.
    fn copy(mut self, input: &Input<'_>, mut out: Option<&mut dyn Write>) -> Result<(usize, usize), Error> {
        let (mut pieces, mut bytes) = (input.pieces(0), 0);
        loop {
            let is_first = pieces.offset == 0;
            // Only the pass that measures needs the lines after the range.
            let is_more = (out.is_none() || self.lines < self.range.end) && !pieces.is_done();
            let text = if is_more { pieces.next()? } else { "".into() };
            self.add(text.strip_prefix('\u{feff}').filter(|_| is_first).unwrap_or(&text));
            if !is_more && self.is_begun {
                self.end_line();
            }
            bytes += self.out.len();
            if let Some(out) = &mut out {
                out.write_all(&self.out).map_err(Error::io)?;
            }
            self.out.clear();
            if !is_more {
                return Ok((self.lines, bytes));
            }
        }
    }

    fn add(&mut self, mut text: &str) {
        loop {
            if self.state == State::Text {
                let (plain, rest) = text.split_at(count_until(text.as_bytes(), escape::may_be_unsafe));
                if !plain.is_empty() {
                    self.push(plain.as_bytes());
                }
                text = rest;
            }
            let mut chars = text.chars();
            let Some(c) = chars.next() else { return };
            self.state = self.step(c);
            text = chars.as_str();
        }
    }

    /// Takes one character. A sequence that is never closed ends with its line.
    fn step(&mut self, c: char) -> State {
        match (self.state, c) {
            (_, '\n') => self.end_line(),
            (State::Return, '\r') => return State::Return,
            (State::Return, _) => {
                self.push(br"\r");
                self.state = State::Text;
                return self.step(c);
            }
            (_, '\u{1b}') => return State::Escape,
            (State::Escape, '[') | (State::Control, ' '..='?') => return State::Control,
            (State::Escape, ']' | 'P' | 'X' | '^' | '_') => return State::Command,
            (State::Escape | State::Intermediate, ' '..='/') => return State::Intermediate,
            (State::Escape | State::Intermediate | State::Control, '0'..='~') => {}
            (State::Command, '\u{7}' | '\u{9c}') => {}
            (State::Command, _) => return State::Command,
            (_, '\r') => return State::Return,
            _ if escape::is_unsafe(c) && c != '\t' => {
                let mut escaped = Vec::new();
                escape::push_escape(&mut escaped, c);
                self.push(&escaped);
            }
            _ => self.push(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        State::Text
    }

    fn push(&mut self, text: &[u8]) {
        self.is_begun = true;
        if !self.range.contains(&self.lines) {
            return;
        }
        if self.has_margin {
            return append(&mut self.out, text);
        }
        append(&mut self.waiting, text);
        if text == b"\n" || self.waiting.len() > LOOK_AHEAD {
            self.write_margin();
        }
    }

    fn write_margin(&mut self) {
        if self.lines == self.range.start {
            append(&mut self.out, HEADER);
        }
        // After a very long indent, the first word may be yet to come.
        let line = as_text(&self.waiting);
        let is_unseen = !line.ends_with('\n') && line.trim_start().len() <= "more?".len();
        append(&mut self.out, if is_unseen || starts_with_prefix(line) { "|" } else { " " });
        append(&mut self.out, &self.waiting);
        self.waiting.clear();
        self.has_margin = true;
    }

    fn end_line(&mut self) {
        self.push(b"\n");
        self.lines += 1;
        (self.is_begun, self.has_margin) = (false, false);
    }
}
