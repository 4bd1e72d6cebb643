//! A list whose elements are the rows of a tape. It is laid out once for each shape, not for each row.
//!
//! A list that is too long to hold is read in batches, usually twice: once to settle its form and
//! size, and once to write it.

use std::ops::Range;

use super::bytes::append;
use super::columns::{Columns, Extent, Form, Style};
use super::names::Names;
use super::printer::Printer;
use super::render::{self, Joined, Renderer};
use super::select::Selection;
use super::shape::{Kind, Node, Tree, differ_only_in_nulls};
use super::table::Table;
use super::tape::{Reread, Tape};
use super::template::Templates;
use super::{Dialect, Error};

/// Every row.
pub(super) const ALL: Range<usize> = 0..usize::MAX;

/// Takes a batch of rows and those of them that are shown, and returns whether it wants more.
type TakeWindow<'a> = &'a mut dyn FnMut(&Tape, &Range<usize>) -> Result<bool, Error>;

/// Takes a shape as the selection leaves it, and how many shown rows have it. Returns whether it wants more.
type Visit<'a> = &'a mut dyn FnMut(&Tree<'_>, &Node, usize) -> bool;

/// The size of a list that is not held, if the form of its first batch suits all of it.
struct Guess {
    form: Form,
    style: Style,
    /// `None` once a row has not fitted.
    bytes: Option<usize>,
}

pub(super) struct List<'a> {
    pub(super) tape: &'a Tape,
    reread: Reread<'a>,
    selection: &'a Selection,
    /// Its path and a dot, unless its rows are kept whole.
    pub(super) prefix: Option<Vec<u8>>,
    /// The rows to show.
    pub(super) range: Range<usize>,
    /// The depth of its elements' lines.
    pub(super) depth: usize,

    /// What [`Self::survey`] finds.
    pub(super) rows: usize,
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
    /// Those of a list that is held.
    templates: Option<Templates>,
}

impl<'a> List<'a> {
    pub(super) fn new(tape: &'a Tape, reread: Reread<'a>, selection: &'a Selection, dialect: Dialect) -> Self {
        Self {
            tape,
            reread,
            selection,
            prefix: None,
            range: ALL,
            depth: 1,
            rows: 0,
            columns: Columns::default(),
            names: Names::default(),
            guess: None,
            is_uniform: false,
            style: Style::new(dialect, Extent::default()),
            form: Form::Inline,
            saving: 0,
            ending: "\n",
            templates: None,
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.tape.place.is_none()
    }

    /// How many rows are in its range.
    pub(super) fn shown(&self) -> usize {
        self.range.end.min(self.rows).saturating_sub(self.range.start)
    }

    /// Reads every row, to check it and to gather the columns of those that are shown.
    ///
    /// With `is_wrapped`, the list is inside an object.
    pub(super) fn survey(&mut self, is_wrapped: bool) -> Result<(), Error> {
        if self.survey_uniform() {
            return Ok(());
        }
        let (mut columns, mut names, mut guess) = (Columns::default(), Names::default(), None::<Guess>);
        let (dialect, is_held) = (self.style.dialect, self.is_held());
        // One late column rules a standard table out, and nothing else asks for the later rows.
        let may_stop = dialect == Dialect::Standard && is_held && self.prefix.is_none();
        self.rows = self.read(&mut |tape, window| {
            if !is_held && !window.is_empty() && guess.is_none() {
                guess = Some(self.guess(tape, window, is_wrapped));
            }
            let mut guess = guess.as_mut().filter(|guess| guess.bytes.is_some());
            let mut templates = Templates::default();
            self.visit_shapes(tape, window, (!is_held).then_some(&mut names), &mut |tree, &row, count| {
                columns.add(tree, row, count, dialect);
                let misses = |guess: &mut &mut Guess| {
                    !self.add_template(tree, row, count, (&guess.form, guess.style), &mut templates)
                };
                if let Some(missed) = guess.take_if(misses) {
                    missed.bytes = None;
                }
                !(may_stop && columns.has_late_column())
            });
            if let Some(bytes) = guess.and_then(|guess| guess.bytes.as_mut()).filter(|_| !window.is_empty()) {
                let mut printer = Printer::new(None);
                printer.print(tape, &templates, window, &[])?;
                *bytes += printer.len();
            }
            Ok(true)
        })?;
        (self.columns, self.names, self.guess) = (columns, names, guess);
        Ok(())
    }

    /// The commonest list is settled by its first row. Returns whether this is one.
    fn survey_uniform(&mut self) -> bool {
        let shapes = &self.tape.shapes;
        if shapes.len() == 0 || self.prefix.is_some() || self.range != ALL {
            return false;
        }
        if !(1..shapes.len()).all(|shape| differ_only_in_nulls(shapes.get(0), shapes.get(shape))) {
            return false;
        }
        let mut tree = Tree::new();
        let row = tree.parse(&self.tape.shapes, 0);
        // A repeated key leaves a cell that is not written.
        self.is_uniform =
            row.kind == Kind::Object && row.len() > 0 && row.len() == tree.cells() as usize && row.is_flat();
        if self.is_uniform {
            let table = Table::of_flat_rows(&tree, row, self.tape.rows);
            (self.rows, self.columns.extent) = (self.tape.rows, Extent::of(&tree, row, self.tape.rows));
            (self.saving, self.form) = (table.saving(), Form::Table(table));
        }
        self.is_uniform
    }

    /// Passes each batch to `take`, and returns how many rows they had.
    fn read(&self, take: TakeWindow<'_>) -> Result<usize, Error> {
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

    /// Passes each shape on `tape` to `visit`, and returns whether that wanted them all.
    #[inline(never)]
    fn visit_shapes(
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

    fn guess(&self, tape: &Tape, window: &Range<usize>, is_wrapped: bool) -> Guess {
        let mut columns = Columns::default();
        self.visit_shapes(tape, window, None, &mut |tree, &row, count| {
            columns.add(tree, row, count, self.style.dialect);
            true
        });
        let style = Style::new(self.style.dialect, if is_wrapped { Extent::UNBOUNDED } else { columns.extent });
        Guess { form: columns.into_form(style).0, style, bytes: Some(0) }
    }

    /// The names in the rows, whatever is selected or shown.
    pub(super) fn names(&mut self) -> Vec<String> {
        let mut tree = Tree::new();
        for shape in 0..self.tape.shapes.len() {
            if self.names.is_full() {
                break;
            }
            let row = tree.parse(&self.tape.shapes, shape);
            self.names.add(&tree, row);
        }
        self.names.list()
    }

    /// Decides the form.
    pub(super) fn settle(&mut self, style: Style) {
        self.style = style;
        if !self.is_uniform {
            (self.form, self.saving) = std::mem::take(&mut self.columns).into_form(style);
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

    fn keep_templates(&mut self) {
        self.templates = match &self.form {
            Form::Table(table) if self.is_uniform => {
                let mut templates = Templates::default();
                for _ in 0..self.tape.shapes.len() {
                    templates.add_plain(self.depth, table.cells.len() as u32, render::leading(self.style.dialect));
                }
                Some(templates)
            }
            _ if self.is_held() => self.render(self.tape, &self.range),
            _ => None,
        };
    }

    /// A template for each shape on `tape`, unless a row in `window` does not fit the form.
    #[inline(never)]
    fn render(&self, tape: &Tape, window: &Range<usize>) -> Option<Templates> {
        let mut templates = Templates::default();
        templates.text.reserve(512);
        let mut add = |tree: &Tree<'_>, &row: &Node, count| {
            self.add_template(tree, row, count, (&self.form, self.style), &mut templates)
        };
        self.visit_shapes(tape, window, None, &mut add).then_some(templates)
    }

    /// Adds the template of `count` rows shaped like `row`, and returns whether they fit `form`.
    #[inline(never)]
    fn add_template(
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

    /// Prints the rows. Fails if they are no longer what the survey found.
    pub(super) fn print(&self, printer: &mut Printer<'_>) -> Result<(), Error> {
        if self.shown() == 0 {
            printer.push(if self.ending == "]" { "]" } else { "" });
            return Ok(());
        }
        let guess = self.guess.as_ref().filter(|guess| guess.style == self.style && guess.form.is_like(&self.form));
        if guess.and_then(|guess| guess.bytes).is_some_and(|bytes| printer.skip(bytes)) {
            return Ok(());
        }
        match &self.templates {
            Some(templates) => printer.print(self.tape, templates, &self.range, &[])?,
            None => self.print_batches(printer)?,
        }
        printer.end_with(self.ending);
        Ok(())
    }

    fn print_batches(&self, printer: &mut Printer<'_>) -> Result<(), Error> {
        let (mut left, is_cut) = (self.shown(), self.range.end < self.rows);
        self.read(&mut |tape, window| {
            left = left.checked_sub(window.end - window.start).ok_or_else(Error::rows_changed)?;
            if !window.is_empty() {
                let templates = self.render(tape, window).ok_or_else(Error::rows_changed)?;
                printer.print(tape, &templates, window, &[])?;
            }
            Ok(left > 0 || !is_cut)
        })?;
        if left == 0 { Ok(()) } else { Err(Error::rows_changed()) }
    }
}
