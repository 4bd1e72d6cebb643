//! A value that has been encoded in full, so that only the writer can still fail.

use std::io;

use super::columns::{Columns, Form, Shaping};
use super::render::{self, Renderer};
use super::shape::{Node, Tree};
use super::tape::Tape;
use super::template::{Printer, Templates};
use super::{Dialect, Error, Layout, Summary, text};

/// What a pass over every row of a list has settled.
pub(crate) struct Survey {
    pub(crate) summary: Summary,
    form: Form,
}

impl Survey {
    pub(super) fn new(mut columns: Columns, rows: usize, layout: &Layout<'_>) -> Self {
        let valid_fields = columns.select(layout.fields).filter(|_| rows > 0);
        let shaping = match layout.dialect {
            Dialect::Ahf => Shaping::NullsAndLists,
            Dialect::Standard => Shaping::None,
        };
        let mut form = columns.into_form(shaping, "");
        let lists = match &mut form {
            Form::Table(table) => std::mem::take(&mut table.lists),
            _ => Vec::new(),
        };
        Self {
            summary: Summary {
                rows: Some(rows),
                lists,
                valid_fields,
            },
            form,
        }
    }

    /// The list's first line, under `key` unless it is a whole document.
    pub(super) fn header(&self, key: Option<&str>, dialect: Dialect) -> String {
        let mut header = String::new();
        match (self.summary.rows, key) {
            (Some(rows @ 1..), _) => {
                key.inspect(|key| text::push_key(&mut header, key));
                render::push_header(&mut header, dialect, rows, &self.form);
            }
            (_, None) => header.push_str("[]\n"),
            // The record above says `count=0`.
            (_, Some(_)) => {}
        }
        header
    }

    /// Makes a template for each shape on `tape` that has none yet.
    pub(super) fn render(
        &self,
        tape: &Tape,
        layout: &Layout<'_>,
        out: &mut Templates,
    ) -> Result<(), Error> {
        let mut tree = Tree::default();
        for shape in out.len()..tape.shapes.len() {
            let row = tree.parse(tape.shapes.get(shape), kept_fields(layout, &self.summary));
            Renderer::new(&tree, out, layout.dialect).element(row, &self.form, 1)?;
            out.finish(tree.cells());
        }
        Ok(())
    }
}

/// Adds every row on `tape` to `columns`.
pub(super) fn gather(tape: &Tape, columns: &mut Columns) {
    let mut tree = Tree::default();
    for (shape, &count) in tape.counts.iter().enumerate() {
        let row = tree.parse(tape.shapes.get(shape), &[]);
        columns.add(&tree, row, count);
    }
}

fn kept_fields<'a>(layout: &Layout<'a>, summary: &Summary) -> &'a [String] {
    if summary.valid_fields.is_some() {
        &[]
    } else {
        layout.fields
    }
}

/// An encoded value, ready to write.
pub(crate) struct Body {
    pub(crate) summary: Summary,
    header: String,
    tape: Tape,
    templates: Templates,
    /// What follows the last line.
    ending: &'static str,
}

impl Body {
    /// A standard TOON document.
    pub(super) fn document(tape: Tape) -> Result<Self, Error> {
        let layout = Layout {
            kind: "",
            dialect: Dialect::Standard,
            fields: &[],
        };
        let mut body = Self::new(tape, "")?;
        if body.tape.is_list {
            body.render_list(None, &layout)?;
        } else {
            body.render_single(&layout, &|renderer, root| renderer.document(root))?;
        }
        Ok(body)
    }

    /// The body of a reply.
    pub(super) fn reply(tape: Tape, layout: &Layout<'_>) -> Result<Self, Error> {
        let mut body = Self::new(tape, "\n")?;
        if body.tape.is_list {
            body.render_list(Some(layout.kind), layout)?;
        } else {
            if !layout.fields.is_empty() {
                body.summary.valid_fields = body.columns().select(layout.fields);
            }
            body.render_single(layout, &|renderer, root| renderer.reply(layout.kind, root))?;
        }
        Ok(body)
    }

    /// Writes the body. A reply's is whole lines, and none at all for an empty list.
    pub(crate) fn write_to(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut printer = Printer::new(out, &self.header);
        printer.print(&self.tape, &self.templates)?;
        printer.finish(self.ending)
    }

    pub(super) fn to_text(&self) -> Result<String, Error> {
        let known = self.header.len() + self.tape.text.len() + self.templates.text.len();
        let mut bytes = Vec::with_capacity(known);
        self.write_to(&mut bytes).map_err(Error::io)?;
        String::from_utf8(bytes).map_err(serde::ser::Error::custom)
    }

    fn new(tape: Tape, ending: &'static str) -> Result<Self, Error> {
        tape.check_complete()?;
        Ok(Self {
            summary: Summary::default(),
            header: String::new(),
            tape,
            templates: Templates::default(),
            ending,
        })
    }

    fn columns(&self) -> Columns {
        let mut columns = Columns::new();
        gather(&self.tape, &mut columns);
        columns
    }

    fn render_list(&mut self, key: Option<&str>, layout: &Layout<'_>) -> Result<(), Error> {
        let survey = Survey::new(self.columns(), self.tape.rows, layout);
        survey.render(&self.tape, layout, &mut self.templates)?;
        self.header = survey.header(key, layout.dialect);
        self.summary = survey.summary;
        Ok(())
    }

    fn render_single(
        &mut self,
        layout: &Layout<'_>,
        render: &dyn Fn(&mut Renderer<'_>, Node) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut tree = Tree::default();
        let root = tree.parse(self.tape.shapes.get(0), kept_fields(layout, &self.summary));
        let mut renderer = Renderer::new(&tree, &mut self.templates, layout.dialect);
        render(&mut renderer, root)?;
        self.summary.lists = renderer.lists;
        self.templates.finish(tree.cells());
        Ok(())
    }
}
