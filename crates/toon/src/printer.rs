//! The loop that fills templates with the cells of a tape.

use std::io::Write;
use std::ops::Range;

use super::bytes::{append, append_start};
use super::list::List;
use super::rows::ALL;
use super::tape::{CHUNK, Tape};
use super::template::{Filling, SPACES, Step, Templates};
use super::{Error, text};

/// The printer copies this many bytes at once, where the source has that many left.
const BLOCK: usize = 64;

/// Fills templates into a buffer, and passes that on in large pieces.
pub(super) struct Printer<'a> {
    /// Without a writer, the printer only measures.
    out: Option<&'a mut dyn Write>,
    buffer: Vec<u8>,
    /// How many bytes are no longer in the buffer.
    passed: usize,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: Option<&'a mut dyn Write>) -> Self {
        Self { out, buffer: Vec::with_capacity(1024), passed: 0 }
    }

    /// How many bytes have been printed.
    pub(super) fn len(&self) -> usize {
        self.passed + self.buffer.len()
    }

    /// All that has been printed, if it was short enough to stay in the buffer.
    pub(super) fn whole(&self) -> Option<&[u8]> {
        (self.passed == 0).then_some(&self.buffer)
    }

    /// Counts `bytes` as printed, and returns true, if the printer only measures.
    pub(super) fn skip(&mut self, bytes: usize) -> bool {
        self.passed += if self.out.is_none() { bytes } else { 0 };
        self.out.is_none()
    }

    pub(super) fn push(&mut self, text: &(impl AsRef<[u8]> + ?Sized)) {
        append(&mut self.buffer, text);
    }

    /// Puts `ending` in place of the last newline or comma.
    pub(super) fn end_with(&mut self, ending: &str) {
        if self.buffer.pop().is_some() {
            self.push(ending);
        }
    }

    /// Writes what is left.
    pub(super) fn flush(&mut self) -> Result<(), Error> {
        self.pass_on(self.buffer.len())
    }

    /// Prints the rows of `tape` that are in `window`. `lists` are those that the templates name.
    pub(super) fn print(
        &mut self,
        tape: &Tape,
        templates: &Templates,
        window: &Range<usize>,
        lists: &[List<'_>],
    ) -> Result<(), Error> {
        let is_long_and_whole = tape.text.len() > CHUNK && window.start == 0 && window.end >= tape.rows;
        if let Some(length) = (self.out.is_none() && is_long_and_whole).then(|| measure_all(tape, templates)).flatten()
        {
            self.passed += length;
            return Ok(());
        }
        let (text, mut cursor) = (tape.text.as_slice(), tape.cursor());
        // Where each cell of the current row starts, and then where the next row does.
        let mut starts = Vec::new();
        let mut first_row = 0;
        for run in &tape.runs {
            let template = &templates.templates[run.shape as usize];
            let (cells, end_row) = (template.cells as usize, first_row + run.rows as usize);
            for row in first_row..end_row.min(window.end) {
                let start = cursor.offset;
                match template.plain {
                    _ if row < window.start => _ = cursor.pass(cells),
                    Some((indent, filling)) => {
                        self.plain_row(indent.into(), text, start..cursor.pass(cells) - ",".len(), filling);
                    }
                    None => {
                        if starts.len() <= cells {
                            starts = vec![0; cells + 1];
                        }
                        starts[0] = start;
                        starts[1..=cells].fill_with(|| cursor.pass(1));
                        let (text_start, steps) = templates.steps_of(run.shape as usize);
                        let fixed = text_start..template.end.text;
                        match self.only_counts() && templates.lists.is_empty() {
                            true => self.passed += fixed.end - fixed.start + measure(steps, text, &starts),
                            false => self.fill(templates, (fixed, steps), text, &starts, lists)?,
                        }
                    }
                }
                self.make_room()?;
            }
            first_row = end_row;
        }
        Ok(())
    }

    /// Once the buffer cannot be the whole, measuring needs no copies.
    fn only_counts(&self) -> bool {
        self.out.is_none() && self.passed > 0
    }

    #[inline(always)]
    fn plain_row(&mut self, indent: usize, source: &[u8], piece: Range<usize>, filling: Filling) {
        if self.only_counts() {
            self.passed += indent + filled_length(&source[piece], filling) + "\n".len();
            return;
        }
        append_start::<{ SPACES.len() }>(&mut self.buffer, &SPACES, indent);
        self.cells(source, piece, filling);
        self.buffer.push(b'\n');
    }

    fn fill(
        &mut self,
        templates: &Templates,
        (fixed, steps): (Range<usize>, &[Step]),
        cells: &[u8],
        starts: &[usize],
        lists: &[List<'_>],
    ) -> Result<(), Error> {
        let (text, mut text_start) = (templates.text.as_slice(), fixed.start);
        let mut numbers = templates.lists.iter();
        for step in steps {
            self.copy(text, text_start..step.text_end);
            text_start = step.text_end;
            let (start, end) = (starts[step.cells.0 as usize], starts[step.cells.1 as usize]);
            let quote = usize::from(step.filling == Filling::Unquoted);
            if step.filling != Filling::Rows {
                self.cells(cells, start + quote..end - ",".len() - quote, step.filling);
            } else if let Some(&number) = numbers.next() {
                lists[number].print(self)?;
            }
            self.make_room()?;
        }
        self.copy(text, text_start..fixed.end);
        Ok(())
    }

    #[inline(always)]
    fn cells(&mut self, source: &[u8], piece: Range<usize>, filling: Filling) {
        if filling == Filling::Leading && text::is_record_like(&source[piece.clone()]) {
            return self.quote_first_cell(&source[piece]);
        }
        self.copy(source, piece);
    }

    /// A cell without quotes holds no comma, and nothing that needs an escape.
    #[cold]
    fn quote_first_cell(&mut self, cells: &[u8]) {
        let end = cells.iter().position(|&byte| byte == b',').unwrap_or(cells.len());
        self.push("\"");
        self.push(&cells[..end]);
        self.push("\"");
        self.push(&cells[end..]);
    }

    #[inline(always)]
    fn copy(&mut self, source: &[u8], piece: Range<usize>) {
        // `Range::len` would bring an assertion, and the code that prints it.
        append_start::<BLOCK>(&mut self.buffer, &source[piece.start..], piece.end - piece.start);
    }

    /// Holds the last byte back, since [`Self::end_with`] may have to change it.
    fn make_room(&mut self) -> Result<(), Error> {
        if self.buffer.len() > CHUNK { self.pass_on(self.buffer.len() - 1) } else { Ok(()) }
    }

    #[cold]
    fn pass_on(&mut self, length: usize) -> Result<(), Error> {
        if let Some(out) = &mut self.out {
            out.write_all(&self.buffer[..length]).map_err(Error::io)?;
        }
        self.passed += length;
        self.buffer.drain(..length);
        Ok(())
    }
}

/// How many bytes all the rows take, if that can be told without reading them: each template
/// prints every cell, and no cell needs quotes for starting a line.
fn measure_all(tape: &Tape, templates: &Templates) -> Option<usize> {
    let (mut added, mut dropped) = (tape.text.len(), 0);
    for (shape, (template, rows)) in templates.templates.iter().zip(tape.counts(&ALL)).enumerate() {
        let ((text_start, steps), mut filled) = (templates.steps_of(shape), 0);
        for step in steps {
            // A hole takes its cells without the last comma.
            dropped += rows
                * match step.filling {
                    Filling::Cells => ",".len(),
                    Filling::Leading if step.cells.0 == 0 && !tape.has_record_like_start => ",".len(),
                    Filling::Unquoted => "\"\",".len(),
                    Filling::Leading | Filling::Rows => return None,
                };
            filled += step.cells.1 - step.cells.0;
        }
        (filled == template.cells).then_some(())?;
        added += rows * (template.end.text - text_start);
    }
    Some(added - dropped)
}

/// How many bytes [`Printer::fill`] would put in the holes, if none takes rows.
fn measure(steps: &[Step], cells: &[u8], starts: &[usize]) -> usize {
    let mut length = 0;
    for step in steps {
        let (start, end) = (starts[step.cells.0 as usize], starts[step.cells.1 as usize]);
        length += filled_length(&cells[start..end - ",".len()], step.filling);
    }
    length
}

/// How many bytes `cells` take in a hole.
#[inline(always)]
fn filled_length(cells: &[u8], filling: Filling) -> usize {
    match filling {
        Filling::Leading if text::is_record_like(cells) => cells.len() + 2,
        Filling::Unquoted => cells.len() - 2,
        _ => cells.len(),
    }
}
