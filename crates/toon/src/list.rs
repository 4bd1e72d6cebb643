//! Lays out a list whose elements are the rows of a tape: once for each shape, not for each row.

use super::columns::{Columns, Form, Joined, Shaping};
use super::render::{self, Renderer};
use super::shape::{self, Tree};
use super::tape::Tape;
use super::template::{Filling, Templates};
use super::{Dialect, text};
use crate::escape::append;

/// How one list is written.
pub(super) struct List<'a> {
    pub(super) dialect: Dialect,
    pub(super) shaping: Shaping,
    /// The keys to keep; empty keeps all.
    pub(super) fields: &'a [String],
    /// The depth of its elements' lines.
    pub(super) depth: usize,
}

impl<'a> List<'a> {
    /// A list that is a whole document or body.
    pub(super) fn top(dialect: Dialect, fields: &'a [String]) -> Self {
        Self { dialect, shaping: Shaping::most(dialect), fields, depth: 1 }
    }

    /// Appends to `header` what follows the list's key, and to `out` a template for each shape.
    #[inline(never)]
    pub(super) fn lay_out(&self, tape: &Tape, header: &mut String, joined: &mut Joined, out: &mut Templates) {
        let mut tree = Tree::new();
        if tape.shapes.len() == 1 && shape::is_plain_row(tape.shapes.get(0)) && self.fields.is_empty() {
            return self.lay_out_plain(tape, &mut tree, header, out);
        }
        let form = Columns::of(tape, self.fields).into_form(self.shaping, self.fields, joined);
        render::push_header(header, self.dialect, tape.rows, &form);
        self.render(tape, &mut tree, &form, joined, out);
    }

    /// Makes a template for each shape on `tape` that has none yet. Returns whether all fit `form`.
    pub(super) fn render<'t>(
        &self,
        tape: &'t Tape,
        tree: &mut Tree<'t>,
        form: &Form,
        joined: &mut Joined,
        out: &mut Templates,
    ) -> bool {
        let mut is_misfit = false;
        for shape in out.len()..tape.shapes.len() {
            let row = tree.parse(tape.shapes.get(shape), self.fields);
            let mut renderer = Renderer::new(tape, tree, out, joined, self.dialect);
            renderer.element(row, form, self.depth);
            is_misfit |= renderer.is_misfit;
            out.finish(tree.cells());
        }
        !is_misfit
    }

    /// Rows of one flat shape are their own columns, and gathering those would be most of the cost
    /// of a short list.
    fn lay_out_plain<'t>(&self, tape: &'t Tape, tree: &mut Tree<'t>, header: &mut String, out: &mut Templates) {
        let row = tree.parse(tape.shapes.get(0), &[]);
        render::push_length(header, self.dialect, tape.rows);
        out.indent(self.depth);
        for (at, child) in tree.children(row).enumerate() {
            append(header, if at == 0 { "]{" } else { "," });
            text::push_key(header, tree.key_bytes(child));
            out.hole(child.cell, Filling::Cells);
            append(&mut out.text, if at + 1 < row.len() { "," } else { "\n" });
        }
        append(header, "}:\n");
        out.finish(tree.cells());
    }
}
