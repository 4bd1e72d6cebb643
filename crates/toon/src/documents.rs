//! A file of JSON or JSON Lines as the body of a reply, in bounded memory.

use std::io::Write;

use super::Error;
use super::body::Data;
use super::file::Input;
use super::json::Reader;
use super::payload::{Head, Layout, Unsent};
use super::tape::{Place, Take, Tape};

/// A file up to this size is read once and held. In a larger one, long lists are read as needed.
const MAX_HELD_BYTES: u64 = 4 << 20;

/// Writes the head and the body: one document as itself, several as a list.
pub(super) fn send(input: &Input<'_>, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
    let is_large = input.length > MAX_HELD_BYTES;
    let (mut reader, mut tape) = (Reader::open(input.pieces(0), 0)?, Tape::new(false));
    reader.value(&mut tape, is_large)?;
    let is_several = reader.peek_token()?.is_some();
    if is_several {
        // The first document was a row after all, even if it is a list.
        tape = Tape::new(true);
        match is_large {
            true => tape.place = Some(Place::default()),
            false => read_rows(input, Place::default(), true, &mut tape, None)?,
        }
    }
    let reread = |place, take: Take<'_>| read_rows(input, place, is_several, &mut Tape::new(true), Some(take));
    Data { tape: &tape, reread: &reread, is_lossy: Some(&input.is_lossy) }.send(layout, head, out)
}

/// Records the documents from `place` on, or the elements of the list there. Passes them to `take`
/// in batches, or without it leaves them all on `tape`.
fn read_rows(
    input: &Input<'_>,
    place: Place,
    are_documents: bool,
    tape: &mut Tape,
    mut take: Option<Take<'_>>,
) -> Result<(), Error> {
    let mut reader = Reader::open(input.pieces(place.offset), place.skip)?;
    let mut is_more = are_documents || reader.enter(b']')?;
    while is_more {
        reader.start_row();
        is_more = if are_documents {
            reader.document(tape)?;
            reader.peek_token()?.is_some()
        } else {
            reader.value(tape, false)?;
            reader.separator(b']')?
        };
        if !take.as_mut().map_or(Ok(true), |take| tape.offer(*take))? {
            return Ok(());
        }
    }
    take.map_or(Ok(()), |take| take(tape).map(drop))
}
