//! A value that has been encoded in full, so that only the writer can still fail.

use std::io;

use super::columns::{Columns, Joined};
use super::list::List;
use super::render::Renderer;
use super::shape::Tree;
use super::tape::Tape;
use super::template::{Printer, Templates};
use super::{Dialect, Error, Layout, Summary, text};
use crate::escape::append;

/// An encoded value, ready to write.
#[expect(missing_debug_implementations, reason = "only the bridge holds one")]
pub struct Body {
    pub(crate) summary: Summary,
    header: String,
    tape: Box<Tape>,
    templates: Templates,
    /// What follows the last line.
    ending: &'static str,
}

impl Body {
    /// A standard TOON document.
    pub(super) fn document(tape: Box<Tape>) -> Result<Self, Error> {
        Self::new(tape, None, &Layout { kind: "", dialect: Dialect::Standard, fields: &[], rows: None })
    }

    /// The body of a reply.
    pub(super) fn reply(tape: Box<Tape>, layout: &Layout<'_>) -> Result<Self, Error> {
        Self::new(tape, Some(layout.kind), layout)
    }

    /// Writes the body. A reply's is whole lines, and none at all for an empty list.
    pub(crate) fn write_to(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut printer = Printer::new(out, &self.header);
        printer.print(&self.tape, &self.templates)?;
        printer.finish(self.ending)
    }

    pub(super) fn to_text(&self) -> Result<String, Error> {
        let lists: usize = self.tape.lists.iter().map(|list| list.text.len()).sum();
        let estimate = self.header.len() + self.tape.text.len() + lists + self.templates.text.len();
        let mut bytes = Vec::with_capacity(estimate);
        self.write_to(&mut bytes).map_err(Error::io)?;
        String::from_utf8(bytes).map_err(serde::ser::Error::custom)
    }

    #[inline(never)]
    fn new(tape: Box<Tape>, key: Option<&str>, layout: &Layout<'_>) -> Result<Self, Error> {
        tape.check_complete()?;
        let summary = match layout.fields {
            [] => Summary::default(),
            fields => Columns::of(&tape, fields).check(fields),
        };
        let mut body = Self {
            summary,
            header: String::with_capacity(128),
            tape,
            templates: Templates::new(),
            ending: if key.is_some() { "\n" } else { "" },
        };
        let fields = body.summary.kept_fields(layout);
        let mut joined = Joined::default();
        if body.tape.is_list {
            body.render_list(key, &List::top(layout.dialect, fields), &mut joined);
        } else {
            body.render_single(key, layout.dialect, fields, &mut joined);
        }
        std::mem::swap(&mut body.summary.lists, &mut joined.names);
        Ok(body)
    }

    fn render_list(&mut self, key: Option<&str>, list: &List<'_>, joined: &mut Joined) {
        (self.summary.rows, self.summary.shown) = (Some(self.tape.rows), self.tape.rows);
        if self.tape.rows == 0 {
            // A reply's record says `count=0`.
            return append(&mut self.header, if key.is_some() { "" } else { "[]\n" });
        }
        key.inspect(|key| text::push_key(&mut self.header, key.as_bytes()));
        list.lay_out(&self.tape, &mut self.header, joined, &mut self.templates);
    }

    fn render_single(&mut self, key: Option<&str>, dialect: Dialect, fields: &[String], joined: &mut Joined) {
        let mut tree = Tree::new();
        let root = tree.parse(self.tape.shapes.get(0), fields);
        let mut renderer = Renderer::new(&self.tape, &tree, &mut self.templates, joined, dialect);
        match key {
            Some(key) => renderer.reply(key, root),
            None => renderer.document(root),
        }
        self.templates.finish(tree.cells());
    }
}
