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
// 2. `columns` reads each distinct `shape` and decides whether the list is a table.
// 3. `render` lays each distinct shape out once, as a `template` with holes for the cells.
// 4. `body` or `streaming` fills the templates. A row that fits its table exactly is one hole.
//
// `list` takes the rows of one tape through steps 2 and 3.
//
// `#[inline(never)]` here keeps a helper from being copied into each caller, for binary size.

mod body;
mod columns;
mod error;
mod escape;
mod intern;
mod json;
mod list;
mod number;
#[doc(hidden)]
pub mod payload;
mod render;
mod ser;
mod shape;
mod streaming;
mod tape;
mod template;
mod text;

use std::io;

use serde::Serialize;

#[doc(hidden)]
pub use body::Body;
pub use error::Error;
use payload::{Layout, Summary};
pub(crate) use streaming::{stream, survey};
use tape::Tape;

/// Which TOON the body of a reply is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// agent-help's: lengths are written `[#N]`, and rows with optional fields or short lists are
    /// shaped so that they stay a table.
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
    Body::document(record(value)?)?.to_text()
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
    let body = Body::document(record(value)?)?;
    body.write_to(&mut writer).map_err(Error::io)
}

/// Encodes `value` as the body of a reply.
pub(crate) fn body<T: Serialize + ?Sized>(value: &T, layout: &Layout<'_>) -> Result<Body, Error> {
    Body::reply(record(value)?, layout)
}

/// Encodes one JSON document, or several as a list, as the body of a reply.
#[doc(hidden)]
pub fn json_body(text: &str, layout: &Layout<'_>) -> Result<Body, Error> {
    Body::reply(json::record_documents(text)?, layout)
}

fn record<T: Serialize + ?Sized>(value: &T) -> Result<Box<Tape>, Error> {
    let mut tape = Tape::new(false);
    value.serialize(&mut *tape)?;
    Ok(tape)
}
#[cfg(test)]
mod tests;
