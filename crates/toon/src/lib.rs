//! An encoder for [TOON](https://github.com/toon-format/spec) 4.4, a compact notation for JSON
//! data that writes a list of like objects as a table.
//!
//! ```
//! #[derive(serde::Serialize)]
//! struct Note {
//!     id: u32,
//!     text: &'static str,
//! }
//!
//! let notes = [Note { id: 1, text: "migrate" }, Note { id: 2, text: "then, verify" }];
//! let text = agent_help_toon::to_string(&notes)?;
//! assert_eq!(text, "[2]{id,text}:\n  1,migrate\n  2,\"then, verify\"");
//! # Ok::<(), agent_help_toon::Error>(())
//! ```
//!
//! Rust values map to JSON's data model as they do in `serde_json`. A key that repeats keeps its
//! first place and its last value.

// TOON cannot write a list's first line before it has seen the last row, but the layout depends
// only on the shape of the data (keys, nesting, lengths), and most rows share a few shapes. So:
//
// 1. `ser` or `json` fills a `tape`, which keeps each row's cells apart from its shape.
// 2. `columns` reads each distinct `shape`, as `select` leaves it, and decides the list's form:
//    a `table`, or whatever else `saving` expects to cost least.
// 3. `render` lays each distinct shape out once, as a `template` with holes for the cells.
// 4. `printer` fills the templates. A row that fits its table exactly is one hole.
//
// `list` takes the `rows` of one tape through steps 2 to 4, and `body` does so for a whole value.
// `documents` and `block` make a body of a `file` of JSON or of text. A `spill` keeps the rows of
// a long JSON list between the passes over them.
//
// `#[inline(never)]` here keeps a helper from being copied into each caller, for binary size.

mod block;
mod body;
mod bytes;
mod columns;
mod documents;
mod error;
mod escape;
mod file;
mod intern;
mod json;
mod list;
mod names;
mod number;
#[doc(hidden)]
pub mod payload;
mod printer;
mod render;
mod rows;
mod saving;
mod select;
mod ser;
mod shape;
mod spill;
mod table;
mod tape;
mod template;
mod text;
mod wrapped;

use std::io;

use serde::Serialize;

use body::Data;
pub use error::Error;
use tape::Tape;

/// Which TOON the body of a reply is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// agent-help's: lengths are written `[#N]`, rows with optional fields or short lists are shaped
    /// so that they stay a table, and what would cost more than JSON goes on one line.
    #[default]
    Ahf,
    /// TOON 4.4, unshaped, for the official decoders.
    Standard,
}

/// Encodes `value` as standard TOON, with no newline at the end.
///
/// # Errors
///
/// Fails if `value`'s `Serialize` fails, if it nests more than 128 levels deep, or if a map key
/// is a list or an object.
pub fn to_string<T: Serialize + ?Sized>(value: &T) -> Result<String, Error> {
    text_of(&*record(value)?)
}

/// Writes `value` as standard TOON, with no newline at the end.
///
/// Nothing is written until all of `value` has encoded. Writes are large, so `writer` needs no
/// buffer.
///
/// # Errors
///
/// Fails as [`to_string`] does, or if `writer` fails.
pub fn to_writer<W: io::Write, T: Serialize + ?Sized>(mut writer: W, value: &T) -> Result<(), Error> {
    Data::held(&*record(value)?).write_document(&mut writer)
}

fn text_of(tape: &Tape) -> Result<String, Error> {
    let cells = tape.lists.iter().fold(tape.text.len(), |sum, list| sum + list.text.len());
    let mut bytes = Vec::with_capacity(cells + cells / 8 + 64);
    Data::held(tape).write_document(&mut bytes)?;
    String::from_utf8(bytes).map_err(serde::ser::Error::custom)
}

fn record<T: Serialize + ?Sized>(value: &T) -> Result<Box<Tape>, Error> {
    let mut tape = Tape::new(false);
    value.serialize(&mut *tape)?;
    Ok(tape)
}
