//! The text of each shape, with holes for its cells.

use super::bytes::{append, append_byte, append_start};
use super::intern::Interner;
use super::shape::Node;

/// The deepest indent of a row that is copied without its template.
pub(super) const SPACES: [u8; 16] = [b' '; 16];

/// Fixed text, and then a stretch of the row's own. Packed, since unlike rows have several each.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Step {
    /// Where its fixed text ends in [`Templates::text`]. It starts where the last step's ended.
    pub(super) text_end: usize,
    /// Neighbouring cells, with the commas between them.
    pub(super) cells: (u32, u32),
    pub(super) filling: Filling,
}

/// What goes into a hole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Cells,
    /// Cells that start a line. The first is put in quotes if it would read as a record.
    Leading,
    /// One cell without the quotes around it.
    Unquoted,
    /// The lines of the next of [`Templates::lists`].
    Rows,
}

/// A place in [`Templates`].
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub(super) step: usize,
    pub(super) text: usize,
}

/// It starts where the one before it ends. Packed, as a [`Step`] is.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Template {
    pub(super) end: Mark,
    /// How many cells a row has, used or not.
    pub(super) cells: u32,
    /// Its indent and filling, if the rest is only all the cells in order and a newline.
    pub(super) plain: Option<(u8, Filling)>,
}

/// A template for each shape on a tape, in the same order.
#[derive(Default)]
pub(super) struct Templates {
    /// The fixed text of them all. Appending to it extends the template being built.
    pub(super) text: Vec<u8>,
    pub(super) steps: Vec<Step>,
    pub(super) templates: Vec<Template>,
    /// For each hole that takes rows, the number of their list.
    pub(super) lists: Vec<usize>,
    /// Where the template being built starts.
    start: Mark,
    /// The values of the row being built, in the order of the columns. It is here to be allocated once.
    pub(super) slots: Vec<Node>,
}

impl Templates {
    /// Makes room for about what `shapes` need. Growing in small steps would leave holes in the heap.
    #[inline(never)]
    pub(super) fn reserve(&mut self, shapes: &Interner) {
        self.text.reserve(2 * shapes.size());
        self.steps.reserve(4 * shapes.len());
        self.templates.reserve(shapes.len());
    }

    /// Forgets every template.
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.steps.clear();
        self.templates.clear();
        self.lists.clear();
        self.start = Mark::default();
    }

    /// Where the fixed text of template `shape` starts, and its steps.
    pub(super) fn steps_of(&self, shape: usize) -> (usize, &[Step]) {
        let start = self.templates.get(shape.wrapping_sub(1)).map_or(Mark::default(), |before| before.end);
        (start.text, &self.steps[start.step..self.templates[shape].end.step])
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { step: self.steps.len(), text: self.text.len() }
    }

    #[inline(never)]
    pub(super) fn indent(&mut self, depth: usize) {
        let mut left = 2 * depth;
        while left > SPACES.len() {
            append(&mut self.text, &SPACES);
            left -= SPACES.len();
        }
        append_start::<{ SPACES.len() }>(&mut self.text, &SPACES, left);
    }

    /// Appends a hole for the row's cell number `cell`.
    #[inline(never)]
    pub(super) fn hole(&mut self, cell: u32, filling: Filling) {
        // The tape has the commas already, so neighbours are copied as one.
        let continues = |last: &Step| {
            let are_whole = matches!(last.filling, Filling::Cells | Filling::Leading) && filling == Filling::Cells;
            are_whole && last.cells.1 == cell && self.text[last.text_end..] == *b","
        };
        match self.steps[self.start.step..].last_mut() {
            Some(last) if continues(last) => {
                last.cells.1 += 1;
                self.text.pop();
            }
            _ => self.steps.push(Step { text_end: self.text.len(), cells: (cell, cell + 1), filling }),
        }
    }

    /// Adds the template of a row that is only its `cells` cells, in order.
    pub(super) fn add_plain(&mut self, depth: usize, cells: u32, filling: Filling) {
        self.indent(depth);
        self.steps.push(Step { text_end: self.text.len(), cells: (0, cells), filling });
        append_byte(&mut self.text, b'\n');
        self.finish(cells);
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
        let plain = match self.steps[start.step..] {
            [only] if { only.cells } == (0, cells) => plain_indent(&self.text[start.text..]).zip(Some(only.filling)),
            _ => None,
        };
        self.templates.push(Template { end, cells, plain });
        self.start = end;
    }
}

/// The number of spaces in `text`, if it is a blank line of no more than [`SPACES`].
fn plain_indent(text: &[u8]) -> Option<u8> {
    let indent = text.strip_suffix(b"\n")?;
    SPACES.starts_with(indent).then_some(indent.len() as u8)
}
