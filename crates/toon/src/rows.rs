//! The rows of a list that are to be shown, a batch and a shape at a time.

use std::ops::Range;

use super::Error;
use super::bytes::append;
use super::columns::{Form, Style};
use super::names::Names;
use super::render::Renderer;
use super::select::Selection;
use super::shape::{Node, Tree};
use super::tape::{Reread, Tape};
use super::template::Templates;

/// Every row.
pub(super) const ALL: Range<usize> = 0..usize::MAX;

/// Takes a batch of rows and those of them that are shown, and returns whether it wants more.
type TakeWindow<'a> = &'a mut dyn FnMut(&Tape, &Range<usize>) -> Result<bool, Error>;

/// Takes a shape as the selection leaves it, and how many shown rows have it. Returns whether it wants more.
type Visit<'a> = &'a mut dyn FnMut(&Tree<'_>, &Node, usize) -> bool;

pub(super) struct Rows<'a> {
    pub(super) tape: &'a Tape,
    pub(super) reread: Reread<'a>,
    pub(super) selection: &'a Selection,
    /// The path of their list and a dot, unless they are kept whole.
    pub(super) prefix: Option<Vec<u8>>,
    /// Those to show.
    pub(super) range: Range<usize>,
    /// The depth of their lines.
    pub(super) depth: usize,
}

impl Rows<'_> {
    pub(super) fn are_held(&self) -> bool {
        self.tape.place.is_none()
    }

    /// Has the selection apply to each row, as the value at the path `prefix`.
    #[inline(never)]
    pub(super) fn narrow(&mut self, prefix: &[u8]) {
        append(self.prefix.insert(Vec::new()), prefix);
    }

    /// Passes each batch to `take`, and returns how many rows they had.
    #[inline(never)]
    pub(super) fn read(&self, take: TakeWindow<'_>) -> Result<usize, Error> {
        let mut passed = 0;
        let mut take_batch = |tape: &Tape| {
            let within = |row: usize| row.saturating_sub(passed).min(tape.rows);
            let window = within(self.range.start)..within(self.range.end);
            passed += tape.rows;
            take(tape, &window)
        };
        match self.tape.place {
            Some(place) => (self.reread)(place, &mut take_batch)?,
            None => _ = take_batch(self.tape)?,
        }
        Ok(passed)
    }

    /// Passes each shape of a batch to `visit`, and returns whether that wanted them all.
    #[inline(never)]
    pub(super) fn visit_shapes(
        &self,
        tape: &Tape,
        window: &Range<usize>,
        mut names: Option<&mut Names>,
        visit: Visit<'_>,
    ) -> bool {
        let (mut tree, mut path) = (Tree::new(), self.prefix.clone());
        tape.counts(window).iter().enumerate().all(|(shape, &count)| {
            let mut row = tree.parse(&tape.shapes, shape);
            if let Some(names) = &mut names {
                names.add(&tree, row);
            }
            // A field is known if any row has it, shown or not.
            if let Some(path) = &mut path {
                row = self.selection.apply(&mut tree, row, path, &mut |_, _| {});
            }
            visit(&tree, &row, count)
        })
    }

    /// Adds a template for each shape of a batch, and returns whether every row in `window` fits `form`.
    #[inline(never)]
    pub(super) fn render(
        &self,
        tape: &Tape,
        window: &Range<usize>,
        form: (&Form, Style),
        templates: &mut Templates,
    ) -> bool {
        templates.clear();
        templates.reserve(&tape.shapes);
        self.visit_shapes(tape, window, None, &mut |tree, &row, count| {
            self.add_template(tree, row, count, form, templates)
        })
    }

    /// Adds the template of `count` rows shaped like `row`, and returns whether they fit `form`.
    #[inline(never)]
    pub(super) fn add_template(
        &self,
        tree: &Tree<'_>,
        row: Node,
        count: usize,
        (form, style): (&Form, Style),
        templates: &mut Templates,
    ) -> bool {
        let mut renderer = Renderer::new(tree, &mut [], templates, style.inside_list());
        if count > 0 {
            renderer.element(row, form, self.depth);
        }
        let fits = !renderer.is_misfit;
        templates.finish(tree.cells());
        fits
    }
}
