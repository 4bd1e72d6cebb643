//! Why a value could not be encoded.

use std::{fmt, io};

/// A value that TOON cannot hold, a `Serialize` that failed, or a writer that did.
pub struct Error(
    // Boxed, so that the `Result` of every cell fits in a register.
    Box<Cause>,
);

enum Cause {
    Value(String),
    Io(io::Error),
}

impl Error {
    /// The kind of the writer's error, if it was the writer that failed.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        match &*self.0 {
            Cause::Io(error) => Some(error.kind()),
            Cause::Value(_) => None,
        }
    }

    /// The writer's error, or else this one.
    pub(super) fn into_io(self) -> Result<io::Error, Self> {
        match *self.0 {
            Cause::Io(error) => Ok(error),
            Cause::Value(_) => Err(self),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn new(message: &str) -> Self {
        Self(Box::new(Cause::Value(message.to_owned())))
    }

    #[cold]
    pub(super) fn io(error: io::Error) -> Self {
        Self(Box::new(Cause::Io(error)))
    }

    pub(super) fn rows_changed() -> Self {
        Self::new("the rows changed between the two passes over them")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Cause::Value(message) => f.write_str(message),
            Cause::Io(error) => error.fmt(f),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "toon::Error({self})")
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message.to_string())
    }
}
