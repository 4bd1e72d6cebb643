//! A value that has been encoded in full, so that only the writer can still fail.

use std::io;

use super::columns::{Columns, Form, Joined, Shaping};
use super::render::{self, Renderer};
use super::shape::Tree;
use super::tape::Tape;
use super::template::{Printer, Templates};
use super::{Dialect, Error, Layout, Summary, text};
use crate::escape::append;

/// What a pass over every row of a list has settled.
pub(crate) struct Survey {
    pub(crate) summary: Summary,
    form: Form,
}

impl Survey {
    pub(super) fn new(columns: Columns, rows: usize, layout: &Layout<'_>) -> Self {
        let valid_fields = columns.check(layout.fields);
        let shaping = match layout.dialect {
            Dialect::Ahf => Shaping::NullsAndLists,
            Dialect::Standard => Shaping::None,
        };
        let fields = if valid_fields.is_some() { &[] } else { layout.fields };
        let mut joined = Joined::default();
        let form = columns.into_form(shaping, fields, &mut joined);
        Self { summary: Summary { rows: Some(rows), lists: joined.names, valid_fields }, form }
    }

    /// Appends the list's first line, under `key` unless it is a whole document.
    pub(super) fn push_header(&self, out: &mut String, key: Option<&str>, dialect: Dialect) {
        match (self.summary.rows, key) {
            (Some(rows @ 1..), _) => {
                key.inspect(|key| text::push_key(out, key));
                render::push_header(out, dialect, rows, &self.form);
            }
            (_, None) => append(out, "[]\n"),
            // The record above says `count=0`.
            (_, Some(_)) => {}
        }
    }

    /// Makes a template for each shape on `tape` that has none yet.
    pub(super) fn render(&self, tape: &Tape, layout: &Layout<'_>, out: &mut Templates) -> Result<(), Error> {
        let mut tree = Tree::new();
        for shape in out.len()..tape.shapes.len() {
            let row = tree.parse(tape.shapes.get(shape), kept_fields(layout, &self.summary));
            Renderer::new(&tree, out, layout.dialect).element(row, &self.form, 1)?;
            out.finish(tree.cells());
        }
        Ok(())
    }
}

/// Adds the rows on `tape` to `columns`.
#[inline(never)]
pub(super) fn gather(tape: &Tape, fields: &[String], columns: &mut Columns) {
    let mut tree = Tree::new();
    for (shape, &count) in tape.counts.iter().enumerate() {
        if columns.is_overgrown(fields) {
            break;
        }
        let row = tree.parse(tape.shapes.get(shape), &[]);
        columns.add(&tree, row, count);
    }
}

fn kept_fields<'a>(layout: &Layout<'a>, summary: &Summary) -> &'a [String] {
    if summary.valid_fields.is_some() { &[] } else { layout.fields }
}

/// An encoded value, ready to write.
pub(crate) struct Body {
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
        Self::new(tape, None, &Layout { kind: "", dialect: Dialect::Standard, fields: &[] })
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
        let estimate = self.header.len() + self.tape.text.len() + self.templates.text.len();
        let mut bytes = Vec::with_capacity(estimate);
        self.write_to(&mut bytes).map_err(Error::io)?;
        String::from_utf8(bytes).map_err(serde::ser::Error::custom)
    }

    #[inline(never)]
    fn new(tape: Box<Tape>, key: Option<&str>, layout: &Layout<'_>) -> Result<Self, Error> {
        let mut body = Self {
            summary: Summary::default(),
            header: String::new(),
            tape,
            templates: Templates::new(),
            ending: if key.is_some() { "\n" } else { "" },
        };
        body.tape.check_complete()?;
        if body.tape.is_list {
            body.render_list(key, layout)?;
        } else {
            body.render_single(key, layout)?;
        }
        Ok(body)
    }

    fn columns(&self, fields: &[String]) -> Columns {
        let mut columns = Columns::new();
        gather(&self.tape, fields, &mut columns);
        columns
    }

    fn render_list(&mut self, key: Option<&str>, layout: &Layout<'_>) -> Result<(), Error> {
        let mut survey = Survey::new(self.columns(layout.fields), self.tape.rows, layout);
        survey.push_header(&mut self.header, key, layout.dialect);
        survey.render(&self.tape, layout, &mut self.templates)?;
        std::mem::swap(&mut self.summary, &mut survey.summary);
        Ok(())
    }

    fn render_single(&mut self, key: Option<&str>, layout: &Layout<'_>) -> Result<(), Error> {
        if !layout.fields.is_empty() {
            self.summary.valid_fields = self.columns(layout.fields).check(layout.fields);
        }
        let mut tree = Tree::new();
        let root = tree.parse(self.tape.shapes.get(0), kept_fields(layout, &self.summary));
        let mut renderer = Renderer::new(&tree, &mut self.templates, layout.dialect);
        match key {
            Some(key) => renderer.reply(key, root)?,
            None => renderer.document(root)?,
        }
        std::mem::swap(&mut self.summary.lists, &mut renderer.joined.names);
        self.templates.finish(tree.cells());
        Ok(())
    }
}
