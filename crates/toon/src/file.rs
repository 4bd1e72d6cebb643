//! Reads a file as text, a piece at a time.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::File;
use std::io;

use super::Error;

/// How many bytes are read at once.
const PIECE: usize = 64 * 1024;

/// A file as long as it was when it was opened here. A process that is still writing to it cannot
/// make one pass differ from the next.
pub(super) struct Input<'a> {
    file: &'a File,
    pub(super) length: u64,
    /// Whether bytes that are not UTF-8 have been read as U+FFFD.
    pub(super) is_lossy: Cell<bool>,
}

impl<'a> Input<'a> {
    #[inline(never)]
    pub(super) fn new(file: &'a File) -> Result<Self, Error> {
        Ok(Self { file, length: file.metadata().map_err(unreadable)?.len(), is_lossy: Cell::new(false) })
    }

    /// The text from `offset` on.
    pub(super) fn pieces(&self, offset: u64) -> Pieces<'_> {
        Pieces { input: self, offset, bytes: vec![0; self.length.min(PIECE as u64) as usize] }
    }
}

pub(super) struct Pieces<'a> {
    input: &'a Input<'a>,
    /// Where the next piece starts.
    pub(super) offset: u64,
    bytes: Vec<u8>,
}

impl Pieces<'_> {
    pub(super) fn is_done(&self) -> bool {
        self.offset == self.input.length
    }

    /// The next piece, which is empty once the file is done.
    pub(super) fn next(&mut self) -> Result<Cow<'_, str>, Error> {
        let left = self.input.length - self.offset;
        let mut bytes = &mut self.bytes[..left.min(PIECE as u64) as usize];
        read_at(self.input.file, bytes, self.offset)?;
        if left > PIECE as u64 {
            // The last character may be cut, so it is left for the next piece.
            let tail = bytes.iter().rev().take(4).position(|byte| byte & 0xc0 != 0x80).map_or(0, |at| at + 1);
            bytes = &mut bytes[..PIECE - tail];
        }
        self.offset += bytes.len() as u64;
        // The strict check is several times faster than the repair.
        Ok(std::str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
            self.input.is_lossy.set(true);
            String::from_utf8_lossy(bytes)
        }))
    }
}

/// Leaves the file's position alone, since a process that writes to the file may share it.
#[cfg(unix)]
#[inline(never)]
pub(super) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> Result<(), Error> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset).map_err(unreadable)
}

#[cfg(not(unix))]
pub(super) fn read_at(mut file: &File, bytes: &mut [u8], offset: u64) -> Result<(), Error> {
    io::Seek::seek(&mut file, io::SeekFrom::Start(offset)).map_err(unreadable)?;
    io::Read::read_exact(&mut file, bytes).map_err(unreadable)
}

/// Not [`Error::io`], which says that the writer failed.
#[cold]
fn unreadable(error: io::Error) -> Error {
    serde::ser::Error::custom(error)
}
