//! The text of each shape with holes for its cells, and the loop that fills them.

use std::io;

use super::tape::{CHUNK, INDENT, Tape};

/// Fixed text, and then a stretch of the row's own.
#[derive(Clone, Copy)]
struct Step {
    /// Where its fixed text ends in [`Templates::text`]. It starts where the last step's ended.
    text_end: usize,
    /// Neighbouring cells, with the commas between them. Empty in a template's last step.
    cells: (u32, u32),
    /// Whether to leave out the quotes around the cell.
    unquote: bool,
}

#[derive(Clone, Copy)]
struct Template {
    first_step: usize,
    text_start: usize,
    /// Whether filling it would give the row's text back unchanged.
    is_verbatim: bool,
}

/// A template for each shape on a tape, in the same order.
#[derive(Default)]
pub(super) struct Templates {
    /// The fixed text of them all. Appending to it extends the template being built.
    pub(super) text: String,
    steps: Vec<Step>,
    templates: Vec<Template>,
    /// Where the template being built starts, in steps and in text.
    start: (usize, usize),
}

impl Templates {
    pub(super) fn len(&self) -> usize {
        self.templates.len()
    }

    /// Appends a hole for the row's cell number `cell`.
    pub(super) fn hole(&mut self, cell: u32, unquote: bool) {
        // The row's text has the commas already, so neighbours are copied as one.
        if let Some(last) = self.steps[self.start.0..].last_mut()
            && (last.cells.1 == cell && !last.unquote && !unquote)
            && self.text.as_bytes()[last.text_end..] == *b","
        {
            self.text.pop();
            last.cells.1 += 1;
        } else {
            self.push_step((cell, cell + 1), unquote);
        }
    }

    /// Ends the template of a shape that has `cells` cells.
    pub(super) fn finish(&mut self, cells: u32) {
        let (first_step, text_start) = self.start;
        let is_verbatim = matches!(self.steps[first_step..], [only]
            if only.cells == (0, cells) && only.text_end == text_start + INDENT.len())
            && self.text.as_bytes()[text_start..] == *b"  \n";
        self.push_step((0, 0), false);
        self.templates.push(Template {
            first_step,
            text_start,
            is_verbatim,
        });
        self.start = (self.steps.len(), self.text.len());
    }

    fn push_step(&mut self, cells: (u32, u32), unquote: bool) {
        self.steps.push(Step {
            text_end: self.text.len(),
            cells,
            unquote,
        });
    }
}

/// Fills templates into a buffer, and passes that on in large pieces.
pub(super) struct Printer<'a> {
    out: &'a mut dyn io::Write,
    buffer: Vec<u8>,
    /// Where each cell of the current row starts, and then where the next row does.
    starts: Vec<usize>,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut dyn io::Write, header: &str) -> Self {
        let mut buffer = Vec::with_capacity(1024);
        buffer.extend_from_slice(header.as_bytes());
        Self {
            out,
            buffer,
            starts: Vec::new(),
        }
    }

    pub(super) fn print(&mut self, tape: &Tape, templates: &Templates) -> io::Result<()> {
        let mut text = tape.text.as_bytes();
        for run in &tape.runs {
            let template = templates.templates[run.shape as usize];
            let mut rows;
            (rows, text) = text.split_at(run.bytes as usize);
            if template.is_verbatim {
                self.make_room()?;
                self.buffer.extend_from_slice(rows);
                continue;
            }
            while !rows.is_empty() {
                let length = self.find_cells(rows);
                self.fill(templates, template, rows)?;
                rows = &rows[length..];
            }
        }
        Ok(())
    }

    /// Writes what is left, with `ending` in place of the last newline or comma.
    pub(super) fn finish(mut self, ending: &str) -> io::Result<()> {
        if self.buffer.pop().is_some() {
            self.buffer.extend_from_slice(ending.as_bytes());
        }
        self.out.write_all(&self.buffer)
    }

    /// Holds the last byte back, since [`Self::finish`] may have to change it.
    #[inline]
    fn make_room(&mut self) -> io::Result<()> {
        if let [ready @ .., last] = &self.buffer[..]
            && ready.len() >= CHUNK
        {
            self.out.write_all(ready)?;
            self.buffer[0] = *last;
            self.buffer.truncate(1);
        }
        Ok(())
    }

    /// Notes where the cells of the first of `rows` start, and returns that row's length.
    fn find_cells(&mut self, rows: &[u8]) -> usize {
        self.starts.clear();
        let mut at = INDENT.len();
        self.starts.push(at);
        while let Some(&byte) = rows.get(at) {
            at += 1;
            match byte {
                b',' => self.starts.push(at),
                b'"' => at = string_end(rows, at),
                b'\n' => break,
                _ => {}
            }
        }
        self.starts.push(at);
        at
    }

    fn fill(&mut self, templates: &Templates, template: Template, row: &[u8]) -> io::Result<()> {
        let mut text_start = template.text_start;
        for step in &templates.steps[template.first_step..] {
            self.make_room()?;
            self.buffer
                .extend_from_slice(&templates.text.as_bytes()[text_start..step.text_end]);
            text_start = step.text_end;
            let (first, end @ 1..) = step.cells else {
                break;
            };
            let quote = usize::from(step.unquote);
            let cells = self.starts[first as usize] + quote..self.starts[end as usize] - 1 - quote;
            self.buffer.extend_from_slice(&row[cells]);
        }
        Ok(())
    }
}

/// The offset after the quote that closes the string in which `at` lies.
fn string_end(text: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'"' => break,
            b'\\' => at += 1,
            _ => {}
        }
    }
    at
}
