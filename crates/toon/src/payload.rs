//! The data of a reply, behind one type, so that the code that sends it exists once.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::ops::Range;

use serde::Serialize;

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
    /// The length of the list of rows, before [`Layout::rows`] is applied.
    pub rows: Option<usize>,
    /// Whether that list is inside an object.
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
}

impl Summary {
    /// The keys that the body keeps; empty keeps all.
    pub(crate) fn kept_fields<'a>(&self, layout: &Layout<'a>) -> &'a [String] {
        if self.unknown_fields.is_empty() { layout.fields } else { &[] }
    }
}

/// A file of JSON or JSON Lines. Anything else fails with [`Unsent::Encode`] before the head.
#[derive(Debug)]
pub struct Json<'a>(pub &'a File);

impl Payload for Json<'_> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        toon::json_body(&read(self.0)?, layout).map_err(Unsent::Encode)?.write(layout, head, out)
    }
}

/// A file of any bytes, as a block of text.
#[derive(Debug)]
pub struct Text<'a>(pub &'a File);

impl Payload for Text<'_> {
    fn write(&self, _: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        let (mut body, mut shown) = (String::new(), 0);
        for line in read(self.0)?.lines() {
            body.push_str(if shown == 0 { "text: |\n " } else { " " });
            crate::escape::push_safe(&mut body, line);
            body.push('\n');
            shown += 1;
        }
        let summary = Summary { lines: Some(shown), shown, bytes: body.len(), ..Summary::default() };
        head(&summary, out).and_then(|()| out.write_all(body.as_bytes())).map_err(Unsent::Write)
    }
}

fn read(mut file: &File) -> Result<String, Unsent> {
    let mut bytes = Vec::new();
    file.rewind()
        .and_then(|()| file.read_to_end(&mut bytes))
        .map_err(|error| Unsent::Encode(toon::Error::io(error)))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes the records that come before the body, which depend on what is in it.
pub type Head<'a> = &'a mut dyn FnMut(&Summary, &mut dyn Write) -> std::io::Result<()>;

#[derive(Debug)]
pub enum Unsent {
    Encode(toon::Error),
    Write(std::io::Error),
}

pub trait Payload {
    /// Checks all of the data, then calls `head`, then writes the body.
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent>;
}

#[derive(Debug)]
pub struct Value<T>(pub T);

impl<T: Serialize> Payload for Value<T> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        toon::body(&self.0, layout).map_err(Unsent::Encode)?.write(layout, head, out)
    }
}

impl Payload for toon::Body {
    fn write(&self, _: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        head(&self.summary, out).and_then(|()| self.write_to(out)).map_err(Unsent::Write)
    }
}

#[derive(Debug)]
pub struct Stream<F>(pub F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Payload for Stream<F> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        let survey = toon::survey(self.0().into_iter(), layout).map_err(Unsent::Encode)?;
        head(&survey.summary, out).map_err(Unsent::Write)?;
        toon::stream(self.0().into_iter(), &survey, layout, out).map_err(|error| match error.io_kind() {
            Some(kind) => Unsent::Write(kind.into()),
            None => Unsent::Encode(error),
        })
    }
}
