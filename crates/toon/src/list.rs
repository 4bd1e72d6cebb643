//! A list whose elements are the rows of a tape. It is laid out once for each shape, not for each row.
//!
//! A list that is too long to hold is read in batches, usually twice: once to settle its form and
//! size, and once to write it.

use std::ops::Range;

use super::bytes::append;
use super::columns::{Columns, Extent, Form, Style};
use super::names::Names;
use super::printer::Printer;
use super::render::{self, Joined};
use super::rows::{ALL, Rows};
use super::shape::{Kind, Tree, differ_only_in_nulls};
use super::table::Table;
use super::tape::Tape;
use super::template::Templates;
use super::{Dialect, Error};

/// How many shapes a [`Guess`] is made from. A held list gets one if it has several times as many.
const SAMPLE: usize = 512;

/// The form that the first rows of a list would take. If it suits them all, the survey lays them out and
/// measures them too, which spares a pass.
struct Guess {
    form: Form,
    style: Style,
    /// `None` once a row has not fitted.
    bytes: Option<usize>,
}

impl Guess {
    fn new(rows: &Rows<'_>, tape: &Tape, window: &Range<usize>, dialect: Dialect, is_wrapped: bool) -> Self {
        let (mut columns, mut sampled) = (Columns::default(), 0);
        rows.visit_shapes(tape, window, None, &mut |tree, &row, count| {
            columns.add(tree, row, count, dialect);
            sampled += usize::from(count > 0);
            sampled < SAMPLE
        });
        let style = Style::new(dialect, if is_wrapped { Extent::UNBOUNDED } else { columns.extent });
        Self { form: columns.take_form(style).0, style, bytes: Some(0) }
    }
}

pub(super) struct List<'a> {
    pub(super) rows: Rows<'a>,

    /// What [`Self::survey`] finds.
    pub(super) length: usize,
    pub(super) columns: Columns,
    names: Names,
    guess: Option<Guess>,
    /// Whether every row is an object of scalars with the same keys. Such rows need no columns gathered.
    is_uniform: bool,

    /// What [`Self::settle`] decides.
    style: Style,
    pub(super) form: Form,
    pub(super) saving: i64,
    /// What replaces the comma or newline after the last row.
    ending: &'static str,
    /// Those of all the rows, if they are held and fit the form.
    templates: Templates,
    has_templates: bool,
}

impl<'a> List<'a> {
    pub(super) fn new(rows: Rows<'a>, dialect: Dialect) -> Self {
        Self {
            rows,
            length: 0,
            columns: Columns::default(),
            names: Names::default(),
            guess: None,
            is_uniform: false,
            style: Style::new(dialect, Extent::default()),
            form: Form::Inline,
            saving: 0,
            ending: "\n",
            templates: Templates::default(),
            has_templates: false,
        }
    }

    /// How many rows are in its range.
    pub(super) fn shown(&self) -> usize {
        self.rows.range.end.min(self.length).saturating_sub(self.rows.range.start)
    }

    /// Reads every row, to check it and to gather the columns of those that are shown.
    ///
    /// With `is_wrapped`, the list is inside an object.
    #[inline(never)]
    pub(super) fn survey(&mut self, is_wrapped: bool) -> Result<(), Error> {
        if self.survey_uniform() {
            return Ok(());
        }
        let Self { rows, columns, names, guess, templates, .. } = self;
        let (dialect, is_held) = (self.style.dialect, rows.are_held());
        // One late column rules a standard table out, and nothing else asks for the later rows.
        let may_stop = dialect == Dialect::Standard && is_held && rows.prefix.is_none();
        let is_worth_a_guess = !is_held || !may_stop && rows.tape.shapes.len() > 4 * SAMPLE;
        self.length = rows.read(&mut |tape, window| {
            let is_guessing = is_worth_a_guess && !window.is_empty();
            if is_guessing {
                guess.get_or_insert_with(|| Guess::new(rows, tape, window, dialect, is_wrapped));
                templates.clear();
                templates.reserve(&tape.shapes);
            }
            rows.visit_shapes(tape, window, (!is_held).then_some(&mut *names), &mut |tree, &row, count| {
                columns.add(tree, row, count, dialect);
                if let Some(Guess { form, style, bytes: bytes @ Some(_) }) = guess.as_mut().filter(|_| is_guessing) {
                    *bytes = bytes.filter(|_| rows.add_template(tree, row, count, (form, *style), templates));
                }
                !(may_stop && columns.has_late_column())
            });
            if let Some(Guess { bytes: Some(bytes), .. }) = guess.as_mut().filter(|_| is_guessing) {
                let mut printer = Printer::new(None);
                printer.print(tape, templates, window, &[])?;
                *bytes += printer.len();
            }
            Ok(true)
        })?;
        Ok(())
    }

    /// The commonest list is settled by its first row. Returns whether this is one.
    fn survey_uniform(&mut self) -> bool {
        let Tape { shapes, rows: length, .. } = self.rows.tape;
        if shapes.len() == 0 || self.rows.prefix.is_some() || self.rows.range != ALL {
            return false;
        }
        if !(1..shapes.len()).all(|shape| differ_only_in_nulls(shapes.get(0), shapes.get(shape))) {
            return false;
        }
        let mut tree = Tree::new();
        let row = tree.parse(shapes, 0);
        // A repeated key leaves a cell that is not written.
        self.is_uniform =
            row.kind == Kind::Object && row.len() > 0 && row.len() == tree.cells() as usize && row.is_flat();
        if self.is_uniform {
            let table = Table::of_flat_rows(&tree, row, *length);
            (self.length, self.columns.extent) = (*length, Extent::of(&tree, row, *length));
            (self.saving, self.form) = (table.saving(), Form::Table(table));
        }
        self.is_uniform
    }

    /// The names in the rows, whatever is selected or shown.
    pub(super) fn names(&mut self) -> Vec<String> {
        let (mut tree, shapes) = (Tree::new(), &self.rows.tape.shapes);
        for shape in 0..shapes.len() {
            if self.names.is_full() {
                break;
            }
            let row = tree.parse(shapes, shape);
            self.names.add(&tree, row);
        }
        self.names.list()
    }

    /// Decides the form.
    #[inline(never)]
    pub(super) fn settle(&mut self, style: Style) {
        self.style = style;
        if !self.is_uniform {
            (self.form, self.saving) = self.columns.take_form(style);
        }
    }

    /// Appends to `header` what follows the list's key.
    pub(super) fn lay_out(&mut self, header: &mut Vec<u8>, joined: &mut Joined) {
        match self.shown() {
            0 => append(header, ": []\n"),
            shown => render::push_header(header, self.style.dialect, shown, &self.form),
        }
        joined.add(&self.form);
        self.keep_templates();
    }

    /// Makes the list part of a value on one line, which has opened its bracket.
    pub(super) fn lay_out_in_brackets(&mut self) {
        (self.form, self.ending) = (Form::Inline, "]");
        self.keep_templates();
    }

    /// The size of the rows, if the guess has proved right.
    #[inline(never)]
    fn guessed_bytes(&self) -> Option<usize> {
        self.guess.as_ref().filter(|guess| guess.style == self.style && guess.form.is_like(&self.form))?.bytes
    }

    fn keep_templates(&mut self) {
        if self.rows.are_held() && self.guessed_bytes().is_some() {
            self.has_templates = true;
            return;
        }
        let Self { rows, templates, .. } = self;
        self.has_templates = match &self.form {
            Form::Table(table) if self.is_uniform => {
                for _ in 0..rows.tape.shapes.len() {
                    templates.add_plain(rows.depth, table.cells.len() as u32, render::leading(self.style.dialect));
                }
                true
            }
            form => rows.are_held() && rows.render(rows.tape, &rows.range, (form, self.style), templates),
        };
    }

    /// Prints the rows. Fails if they are no longer what the survey found.
    pub(super) fn print(&self, printer: &mut Printer<'_>) -> Result<(), Error> {
        if self.shown() == 0 {
            printer.push(if self.ending == "]" { "]" } else { "" });
            return Ok(());
        }
        if self.guessed_bytes().is_some_and(|bytes| printer.skip(bytes)) {
            return Ok(());
        }
        match self.has_templates {
            true => printer.print(self.rows.tape, &self.templates, &self.rows.range, &[])?,
            false => self.print_batches(printer)?,
        }
        printer.end_with(self.ending);
        Ok(())
    }

    fn print_batches(&self, printer: &mut Printer<'_>) -> Result<(), Error> {
        let (mut left, is_cut, mut templates) = (self.shown(), self.rows.range.end < self.length, Templates::default());
        self.rows.read(&mut |tape, window| {
            left = left.checked_sub(window.end - window.start).ok_or_else(Error::rows_changed)?;
            if !window.is_empty() {
                if !self.rows.render(tape, window, (&self.form, self.style), &mut templates) {
                    return Err(Error::rows_changed());
                }
                printer.print(tape, &templates, window, &[])?;
            }
            Ok(left > 0 || !is_cut)
        })?;
        if left == 0 { Ok(()) } else { Err(Error::rows_changed()) }
    }
}
