//! A list of any length in constant memory: one pass settles the columns, another writes the rows.

use std::io;

use serde::Serialize;

use super::columns::{Columns, Form, Joined, Shaping};
use super::list::List;
use super::shape::Tree;
use super::tape::{CHUNK, Tape};
use super::template::{Printer, Templates};
use super::{Error, Layout, Summary, render, text};

/// How many bytes of shapes to remember. Rows that never repeat would otherwise fill memory.
const MAX_SHAPES: usize = 256 * 1024;

/// What a pass over every row of a list has settled.
pub(crate) struct Survey {
    pub(crate) summary: Summary,
    form: Form,
}

impl Survey {
    fn new(columns: Columns, rows: usize, layout: &Layout<'_>) -> Self {
        let summary = Summary { rows: Some(rows), shown: rows, ..columns.check(layout.fields) };
        let mut joined = Joined::default();
        let form = columns.into_form(Shaping::most(layout.dialect), summary.kept_fields(layout), &mut joined);
        Self { summary: Summary { lists: joined.names, ..summary }, form }
    }
}

/// The first pass: checks that every row encodes, and settles the columns.
pub(crate) fn survey<I: Iterator<Item: Serialize>>(rows: I, layout: &Layout<'_>) -> Result<Survey, Error> {
    let (mut tape, mut columns) = (Tape::new(true), Columns::new());
    record_in_batches(rows, &mut tape, &mut |tape| {
        if tape.shapes.size() > MAX_SHAPES {
            columns.gather(tape, layout.fields);
            tape.forget_shapes();
        }
        Ok(())
    })?;
    columns.gather(&tape, layout.fields);
    Ok(Survey::new(columns, tape.rows, layout))
}

/// The second pass: writes the body. Fails if the rows no longer fit what `survey` found.
pub(crate) fn stream<I: Iterator<Item: Serialize>>(
    rows: I,
    survey: &Survey,
    layout: &Layout<'_>,
    out: &mut dyn io::Write,
) -> Result<(), Error> {
    let mut stream = Stream::new(survey, layout, out);
    let mut tape = Tape::new(true);
    let outcome = record_in_batches(rows, &mut tape, &mut |tape| stream.write(tape));
    stream.finish(outcome, tape.rows)
}

/// Hands `tape` to `take` whenever it has a chunk of text, and at the end.
fn record_in_batches<I: Iterator<Item: Serialize>>(
    rows: I,
    tape: &mut Tape,
    take: &mut dyn FnMut(&mut Tape) -> Result<(), Error>,
) -> Result<(), Error> {
    for row in rows {
        row.serialize(&mut *tape)?;
        tape.check_complete()?;
        if tape.text.len() >= CHUNK {
            take(tape)?;
            tape.forget_text();
        }
    }
    take(tape)
}

struct Stream<'a> {
    survey: &'a Survey,
    list: List<'a>,
    templates: Templates,
    printer: Printer<'a>,
}

impl<'a> Stream<'a> {
    fn new(survey: &'a Survey, layout: &'a Layout<'a>, out: &'a mut dyn io::Write) -> Self {
        let mut header = String::new();
        if let Some(rows @ 1..) = survey.summary.rows {
            text::push_key(&mut header, layout.kind.as_bytes());
            render::push_header(&mut header, layout.dialect, rows, &survey.form);
        }
        let list = List::top(layout.dialect, survey.summary.kept_fields(layout));
        Self { survey, list, templates: Templates::new(), printer: Printer::new(out, &header) }
    }

    fn write(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let Survey { summary, form } = self.survey;
        let fits = self.list.render(tape, &mut Tree::new(), form, &mut Joined::default(), &mut self.templates);
        if !fits || Some(tape.rows) > summary.rows {
            return Err(Error::rows_changed());
        }
        self.printer.print(tape, &self.templates).map_err(Error::io)?;
        if tape.shapes.size() > MAX_SHAPES {
            tape.forget_shapes();
            self.templates = Templates::new();
        }
        Ok(())
    }

    /// Ends the last line even after bad rows, so that a record can follow to report them.
    fn finish(self, outcome: Result<(), Error>, rows: usize) -> Result<(), Error> {
        if outcome.as_ref().is_err_and(|error| error.io_kind().is_some()) {
            return outcome;
        }
        self.printer.finish("\n").map_err(Error::io)?;
        if outcome.is_ok() && Some(rows) != self.survey.summary.rows {
            return Err(Error::rows_changed());
        }
        outcome
    }
}
