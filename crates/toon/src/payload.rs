//! The data of a reply, behind one type, so that the code that sends it exists once.

use std::fs::File;
use std::io::Write;
use std::ops::Range;

use serde::Serialize;

use crate::body::Data;
use crate::file::Input;
pub use crate::spill::Scratch;
use crate::tape::{Place, Take, Tape};
use crate::{self as toon, Dialect};

/// How to write the body of a reply.
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    /// The key that the value goes under.
    pub kind: &'a str,
    pub dialect: Dialect,
    /// The names that `--agent-fields` gave; empty keeps all.
    pub fields: &'a [String],
    /// The rows to show, counted from 0. The end may be `usize::MAX`.
    pub rows: Option<Range<usize>>,
}

/// What the records above a body say about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The length of the list or map of rows, before [`Layout::rows`] is applied.
    pub rows: Option<usize>,
    /// Whether that list is inside an object. Such a list is counted only if [`Layout::rows`] is set
    /// or the body is over 7,000 bytes.
    pub is_wrapped: bool,
    /// How many rows, or lines of text, the body has.
    pub shown: usize,
    /// How many lines a [`Text`] has, before [`Layout::rows`] is applied.
    pub lines: Option<usize>,
    /// The columns written as `a|b`.
    pub lists: Vec<String>,
    /// The names in [`Layout::fields`] that match nothing. If there is one, no field is dropped.
    pub unknown_fields: Vec<String>,
    /// Names that [`Layout::fields`] accepts, if a field is unknown or the body is over 7,000 bytes.
    pub columns: Vec<String>,
    /// The exact size of the body.
    pub bytes: usize,
    /// Whether a file held bytes that are not UTF-8. Each run of them is written as U+FFFD.
    pub is_lossy: bool,
}

/// A file of JSON or JSON Lines. Anything else fails with [`Unsent::Encode`] before the head.
///
/// The rows of a long list are kept in a scratch file no larger than the input, so that they are parsed
/// only once. If that cannot be made or written, they are parsed again.
#[derive(Debug)]
pub struct Json<'a>(pub &'a File, pub Scratch);

impl Payload for Json<'_> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        toon::documents::send(&Input::new(self.0)?, self.1, layout, head, out)
    }
}

/// A file of any bytes, as a block of text.
#[derive(Debug)]
pub struct Text<'a>(pub &'a File);

impl Payload for Text<'_> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        toon::block::send(&Input::new(self.0)?, layout, head, out)
    }
}

/// Writes the records that come before the body, which depend on what is in it.
pub type Head<'a> = &'a mut dyn FnMut(&Summary, &mut dyn Write) -> std::io::Result<()>;

/// Why a body was not written, or not all of it.
#[derive(Debug)]
pub enum Unsent {
    /// The data cannot be encoded.
    Encode(toon::Error),
    /// The writer failed.
    Write(std::io::Error),
}

impl From<toon::Error> for Unsent {
    fn from(error: toon::Error) -> Self {
        error.into_io().map_or_else(Self::Encode, Self::Write)
    }
}

/// The data of a reply.
pub trait Payload {
    /// Checks all of the data, then calls `head`, then writes the body.
    ///
    /// # Errors
    ///
    /// Fails if the data cannot be encoded, or if `head` or `out` fails.
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent>;
}

/// Any value. It is serialized once, and held.
#[derive(Debug)]
pub struct Value<T>(pub T);

impl<T: Serialize> Payload for Value<T> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        Data::held(&*toon::record(&self.0)?).send(layout, head, out)
    }
}

/// A list of any length in constant memory. The function is called once for each pass: twice, or
/// more often if a field is unknown or a late row changes the columns.
#[derive(Debug)]
pub struct Stream<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Payload for Stream<F> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        let reread = |_: Place, take: Take<'_>| {
            let mut batch = Tape::new(true);
            for row in self.0() {
                row.serialize(&mut *batch)?;
                if !batch.offer(take)? {
                    return Ok(());
                }
            }
            take(&batch).map(drop)
        };
        let mut tape = Tape::new(true);
        tape.place = Some(Place::default());
        Data { tape: &tape, reread: &reread, is_lossy: None }.send(layout, head, out)
    }
}
