//! The data of a reply, behind one type, so that the code that sends it exists once.

use std::io::Write;

use serde::Serialize;

use crate::{self as toon, Layout, Summary};

/// Writes the records that come before the body, which depend on what is in it.
pub type Head<'a> = &'a mut dyn FnMut(&Summary, &mut dyn Write) -> std::io::Result<()>;

pub enum Unsent {
    Encode(toon::Error),
    Write(std::io::Error),
}

pub trait Payload {
    /// Checks all of the data, then calls `head`, then writes the body.
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent>;
}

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
