//! The text of each shape with holes for its cells, and the loop that fills them.

use std::io;
use std::ops::Range;

use super::tape::{CHUNK, Tape};

/// The printer copies this many bytes at once, where the source has that many left.
const BLOCK: usize = 64;

/// The deepest indent of a row that is copied without its template.
const SPACES: [u8; 16] = [b' '; 16];

/// Fixed text, and then a stretch of the row's own.
#[derive(Clone, Copy)]
struct Step {
    /// Where its fixed text ends in [`Templates::text`]. It starts where the last step's ended.
    text_end: usize,
    /// Neighbouring cells, with the commas between them.
    cells: (u32, u32),
    filling: Filling,
}

/// What goes into a hole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Cells,
    /// One cell without the quotes around it.
    Unquoted,
    /// The lines of the next of [`Templates::lists`].
    Rows,
}

/// A place in [`Templates`].
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    step: usize,
    text: usize,
}

#[derive(Clone, Copy)]
struct Template {
    start: Mark,
    end: Mark,
    /// How many cells a row has, used or not.
    cells: u32,
    /// Its indent, if the rest is only all the cells in order and a newline.
    plain_indent: Option<u8>,
}

/// A template for each shape on a tape, in the same order.
pub(super) struct Templates {
    /// The fixed text of them all. Appending to it extends the template being built.
    pub(super) text: String,
    steps: Vec<Step>,
    templates: Vec<Template>,
    most_cells: u32,
    /// For each hole that takes rows, the number of their tape and their templates.
    pub(super) lists: Vec<(usize, Templates)>,
    /// Where the template being built starts.
    start: Mark,
}

impl Templates {
    #[inline(never)]
    pub(super) fn new() -> Self {
        Self {
            text: String::with_capacity(512),
            steps: Vec::new(),
            templates: Vec::new(),
            most_cells: 0,
            lists: Vec::new(),
            start: Mark::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.templates.len()
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { step: self.steps.len(), text: self.text.len() }
    }

    #[inline(never)]
    pub(super) fn indent(&mut self, depth: usize) {
        (0..depth).for_each(|_| self.text.push_str("  "));
    }

    /// Appends a hole for the row's cell number `cell`.
    #[inline(never)]
    pub(super) fn hole(&mut self, cell: u32, filling: Filling) {
        // The tape has the commas already, so neighbours are copied as one.
        if let Some(last) = self.steps[self.start.step..].last_mut()
            && (last.cells.1 == cell && last.filling == Filling::Cells && filling == Filling::Cells)
            && self.text.as_bytes()[last.text_end..] == *b","
        {
            self.text.truncate(last.text_end);
            last.cells.1 += 1;
        } else {
            self.steps.push(Step { text_end: self.text.len(), cells: (cell, cell + 1), filling });
        }
    }

    /// Appends the whole lines since `start` again, for the value `shift` cells further on.
    pub(super) fn repeat(&mut self, start: Mark, shift: u32) {
        let end = self.mark();
        self.text.extend_from_within(start.text..);
        for at in start.step..end.step {
            let mut step = self.steps[at];
            step.text_end += end.text - start.text;
            step.cells = (step.cells.0 + shift, step.cells.1 + shift);
            self.steps.push(step);
        }
    }

    /// Ends the template of a shape that has `cells` cells.
    #[inline(never)]
    pub(super) fn finish(&mut self, cells: u32) {
        let (start, end) = (self.start, self.mark());
        let plain_indent = match self.steps[start.step..] {
            [only] if only.cells == (0, cells) => plain_indent(&self.text.as_bytes()[start.text..]),
            _ => None,
        };
        self.templates.push(Template { start, end, cells, plain_indent });
        self.most_cells = self.most_cells.max(cells);
        self.start = end;
    }
}

/// The number of spaces in `text`, if it is a blank line of no more than [`SPACES`].
fn plain_indent(text: &[u8]) -> Option<u8> {
    let indent = text.strip_suffix(b"\n")?;
    SPACES.starts_with(indent).then_some(indent.len() as u8)
}

/// Fills templates into a buffer, and passes that on in large pieces.
pub(super) struct Printer<'a> {
    out: &'a mut dyn io::Write,
    buffer: Vec<u8>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut dyn io::Write, header: &str) -> Self {
        let mut buffer = Vec::with_capacity(1024);
        append(&mut buffer, header.as_bytes(), 0..header.len());
        Self { out, buffer }
    }

    pub(super) fn print(&mut self, tape: &Tape, templates: &Templates) -> io::Result<()> {
        let (text, mut cell_ends, mut row_start) = (tape.text.as_bytes(), tape.cell_ends(), 0);
        // Where each cell of the current row starts, and then where the next row does.
        let mut starts = vec![0; templates.most_cells as usize + 1];
        for run in &tape.runs {
            let template = &templates.templates[run.shape as usize];
            let cells = template.cells as usize;
            for _ in 0..run.rows {
                starts[0] = row_start;
                starts[1..=cells].fill_with(&mut cell_ends);
                row_start = starts[cells];
                if let Some(indent) = template.plain_indent {
                    self.plain_row(indent, text, starts[0]..row_start);
                } else {
                    self.fill(templates, template, tape, &starts)?;
                }
                self.make_room()?;
            }
        }
        Ok(())
    }

    /// Writes what is left, with `ending` in place of the last newline or comma.
    pub(super) fn finish(mut self, ending: &str) -> io::Result<()> {
        if self.buffer.pop().is_some() {
            append(&mut self.buffer, ending.as_bytes(), 0..ending.len());
        }
        self.out.write_all(&self.buffer)
    }

    fn plain_row(&mut self, indent: u8, cells: &[u8], row: Range<usize>) {
        self.push_start(&SPACES, indent.into());
        self.copy(cells, row.start..row.end - ",".len());
        self.buffer.push(b'\n');
    }

    fn fill(&mut self, templates: &Templates, template: &Template, tape: &Tape, starts: &[usize]) -> io::Result<()> {
        let (text, mut text_start) = (templates.text.as_bytes(), template.start.text);
        let (cells, mut lists) = (tape.text.as_bytes(), templates.lists.iter());
        for step in &templates.steps[template.start.step..template.end.step] {
            self.copy(text, text_start..step.text_end);
            text_start = step.text_end;
            let (start, end) = (starts[step.cells.0 as usize], starts[step.cells.1 as usize]);
            let quote = usize::from(step.filling == Filling::Unquoted);
            self.copy(cells, start + quote..end - ",".len() - quote);
            if step.filling == Filling::Rows
                && let Some((number, templates)) = lists.next()
            {
                self.print(&tape.lists[*number], templates)?;
            }
            self.make_room()?;
        }
        append(&mut self.buffer, text, text_start..template.end.text);
        Ok(())
    }

    /// Most pieces are short, and copying a fixed length and cutting back beats calling `memcpy`.
    #[inline(always)]
    fn copy(&mut self, source: &[u8], piece: Range<usize>) {
        // `Range::len` would bring an assertion, and the code that prints it.
        let length = piece.end - piece.start;
        match source.get(piece.start..).and_then(<[u8]>::first_chunk::<BLOCK>) {
            Some(block) if length <= BLOCK => self.push_start(block, length),
            _ => append(&mut self.buffer, source, piece),
        }
    }

    #[inline(always)]
    fn push_start<const N: usize>(&mut self, block: &[u8; N], length: usize) {
        let end = self.buffer.len() + length;
        self.buffer.extend_from_slice(block);
        self.buffer.truncate(end);
    }

    fn make_room(&mut self) -> io::Result<()> {
        if self.buffer.len() > CHUNK { self.write_chunk() } else { Ok(()) }
    }

    /// Holds the last byte back, since [`Self::finish`] may have to change it.
    #[cold]
    fn write_chunk(&mut self) -> io::Result<()> {
        let last = self.buffer.len() - 1;
        self.out.write_all(&self.buffer[..last])?;
        self.buffer.swap(0, last);
        self.buffer.truncate(1);
        Ok(())
    }
}

#[inline(never)]
fn append(buffer: &mut Vec<u8>, source: &[u8], piece: Range<usize>) {
    buffer.extend_from_slice(&source[piece]);
}
