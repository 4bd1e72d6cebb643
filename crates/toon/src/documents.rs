//! A file of JSON or JSON Lines as the body of a reply, in bounded memory.

use std::io::Write;

use super::Error;
use super::body::Data;
use super::file::Input;
use super::json::{Position, Reader};
use super::payload::{Head, Layout, Unsent};
use super::spill::{Scratch, Spill};
use super::tape::{Place, Take, Tape};

/// A file up to this size is held. In a larger one, long lists are read as needed.
const MAX_HELD_BYTES: u64 = 4 << 20;

/// Writes the head and the body: one document as itself, several as a list.
pub(super) fn send(
    input: &Input<'_>,
    scratch: Scratch,
    layout: &Layout<'_>,
    head: Head<'_>,
    out: &mut dyn Write,
) -> Result<(), Unsent> {
    // The input shows that a file may be this large. Past a limit on file size, a write ends the process.
    let mut lists = LongLists { input, spill: Spill::new(scratch, input.length), lists: Vec::new() };
    let tape = record(input, &mut lists)?;
    let reread = |place: Place, take: Take<'_>| lists.reread(place.number, take);
    Data { tape: &tape, reread: &reread, is_lossy: Some(&input.is_lossy) }.send(layout, head, out)
}

/// Checks all of `input`, and records what does not go to `lists`.
fn record(input: &Input<'_>, lists: &mut LongLists<'_>) -> Result<Box<Tape>, Error> {
    let (is_large, mut batch) = (input.length > MAX_HELD_BYTES, Tape::new(true));
    let (mut reader, mut tape) = (Reader::open(input, Position::default())?, Tape::new(false));
    let mut leave = |reader: &mut Reader<'_>, tape: &mut Tape| lists.leave(reader, tape, &mut batch);
    reader.value(&mut tape, if is_large { Some(&mut leave) } else { None })?;
    if reader.peek_token()?.is_none() {
        return Ok(tape);
    }
    // The first document was a row after all, even if it is a list.
    (reader, tape) = (Reader::open(input, Position::default())?, Tape::new(true));
    match is_large {
        true => tape.place = Some(Place { number: lists.add(&mut reader, None, &mut batch)?, ..Place::default() }),
        false => while read_row(&mut reader, true, &mut tape)? {},
    }
    Ok(tape)
}

/// The lists that are not held. Each is parsed once if the spill takes it, and otherwise for each pass.
struct LongLists<'a> {
    input: &'a Input<'a>,
    spill: Spill,
    lists: Vec<LongList>,
}

struct LongList {
    /// Whether its rows are the documents of the file, and not the elements of a JSON list.
    are_documents: bool,
    /// Where its first row is, and the first that is not in the spill.
    start: Option<Position>,
    unspilled: Option<Position>,
    spilled: (u64, u64),
}

impl LongLists<'_> {
    /// Checks the list at hand, records only its place, and returns true, unless it ends in this piece of the file.
    fn leave(&mut self, reader: &mut Reader<'_>, tape: &mut Tape, batch: &mut Tape) -> Result<bool, Error> {
        let (opener, room, commas) = (reader.position(), reader.room, reader.commas);
        reader.pass();
        let has_objects = reader.peek_token()? == Some(b'{');
        let number = self.add(reader, Some(opener), batch)?;
        reader.room = room;
        if reader.is_in_piece_of(opener) {
            self.lists.pop();
            reader.go_back(opener);
            return Ok(false);
        }
        reader.spend_on_place()?;
        tape.leave_at(Place { number, cells: reader.commas - commas, has_objects })?;
        Ok(true)
    }

    /// Reads the rows after the bracket at `opener`, or else the documents. Returns the number of their list.
    fn add(&mut self, reader: &mut Reader<'_>, opener: Option<Position>, batch: &mut Tape) -> Result<usize, Error> {
        let (spill, are_documents) = (&mut self.spill, opener.is_none());
        let mut is_more = are_documents || !reader.eat(b']')?;
        let (start, first) = (is_more.then(|| reader.position()), spill.length);
        let mut unspilled = start;
        while is_more {
            is_more = read_row(reader, are_documents, batch)?;
            if batch.is_full() || !is_more {
                let is_short = !is_more && opener.is_some_and(|opener| reader.is_in_piece_of(opener));
                if !is_short && spill.push(batch) {
                    unspilled = is_more.then(|| reader.position());
                }
                batch.clear();
            }
        }
        self.lists.push(LongList { are_documents, start, unspilled, spilled: (first, spill.length) });
        Ok(self.lists.len() - 1)
    }

    /// Passes the rows of list `number` to `take` in batches.
    fn reread(&self, number: usize, take: Take<'_>) -> Result<(), Error> {
        let (list, mut batch) = (&self.lists[number], Tape::new(true));
        let wants_more = self.spill.read(list.spilled, &mut batch, take)?;
        let rest = if self.spill.is_intact() { list.unspilled } else { list.start };
        let Some(rest) = rest.filter(|_| wants_more) else { return Ok(()) };
        let mut reader = Reader::open(self.input, rest)?;
        while read_row(&mut reader, list.are_documents, &mut batch)? {
            if !batch.offer(take)? {
                return Ok(());
            }
        }
        take(&batch).map(drop)
    }
}

/// Records a document or the element of a list, and returns whether another follows.
#[inline(never)]
fn read_row(reader: &mut Reader<'_>, is_document: bool, tape: &mut Tape) -> Result<bool, Error> {
    reader.start_row();
    if is_document {
        reader.document(tape)?;
        return Ok(reader.peek_token()?.is_some());
    }
    reader.value(tape, None)?;
    reader.separator(b']')
}
