//! Keeps batches of rows in a scratch file, from which they come back many times faster than from JSON.

use std::fs::File;
use std::io::{self, Write};

use super::Error;
use super::bytes::append;
use super::file::read_at;
use super::tape::{Run, Take, Tape};

/// The bytes before a batch, which give the lengths of its index, its text and its widths.
const HEAD: usize = 3 * size_of::<u32>();

/// Makes an empty file that nothing else uses.
pub type Scratch = fn() -> io::Result<File>;

/// Batches end to end. It only saves time, so a failure to write is no error.
pub(super) struct Spill {
    /// Taken for the first batch, so that no file is made unless a list is long.
    scratch: Option<Scratch>,
    file: Option<File>,
    pub(super) length: u64,
    /// How much more may be written.
    room: u64,
    index: Vec<u8>,
}

impl Spill {
    pub(super) fn new(scratch: Option<Scratch>, room: u64) -> Self {
        Self { scratch, file: None, length: 0, room, index: Vec::new() }
    }

    /// Adds `batch`, and returns whether it could. After one refusal, it refuses them all.
    pub(super) fn push(&mut self, batch: &Tape) -> bool {
        if let Some(scratch) = self.scratch.take() {
            self.file = scratch().ok();
        }
        let Some(mut file) = self.file.as_ref() else { return false };
        pack_index(batch, &mut self.index);
        let parts = [&self.index, &batch.text, &batch.widths];
        let size: u64 = parts.iter().map(|part| part.len() as u64).sum();
        if size > self.room {
            self.room = 0;
            return false;
        }
        if parts.iter().any(|part| file.write_all(part).is_err()) {
            // The disk may be full, and the reply may need the space.
            self.file = None;
            return false;
        }
        (self.length, self.room) = (self.length + size, self.room - size);
        true
    }

    /// Whether what was added is still there.
    pub(super) fn is_intact(&self) -> bool {
        self.file.is_some()
    }

    /// Passes the batches between two lengths to `take`, and returns whether it wants more.
    pub(super) fn read(&self, (mut offset, end): (u64, u64), batch: &mut Tape, take: Take<'_>) -> Result<bool, Error> {
        let (mut head, mut index) = (Vec::new(), Vec::new());
        while let Some(file) = self.file.as_ref().filter(|_| offset < end) {
            let mut fill = |bytes: &mut Vec<u8>, length: usize| {
                bytes.resize(length, 0);
                offset += length as u64;
                read_at(file, bytes, offset - length as u64)
            };
            fill(&mut head, HEAD)?;
            let mut head = &head[..];
            for part in [&mut index, &mut batch.text, &mut batch.widths] {
                fill(part, take_number(&mut head) as usize)?;
            }
            unpack_index(&index, batch);
            if !take(batch)? {
                return Ok(false);
            }
        }
        batch.clear();
        Ok(true)
    }
}

/// Writes the head of `batch`, and its index: all that it holds but its cells.
///
/// The limit on the size of a row keeps every length far below 4 GiB.
fn pack_index(batch: &Tape, out: &mut Vec<u8>) {
    out.clear();
    for number in [0, batch.text.len(), batch.widths.len(), batch.has_record_like_start.into(), batch.shapes.len()] {
        push_number(out, number as u32);
    }
    for shape in (0..batch.shapes.len()).map(|id| batch.shapes.get(id)) {
        push_number(out, shape.len() as u32);
        append(out, shape);
    }
    for run in &batch.runs {
        push_number(out, run.shape);
        push_number(out, run.rows);
    }
    let length = (out.len() - HEAD) as u32;
    out[..size_of::<u32>()].copy_from_slice(&length.to_ne_bytes());
}

fn unpack_index(mut index: &[u8], batch: &mut Tape) {
    batch.clear_shapes();
    batch.has_record_like_start = take_number(&mut index) == 1;
    for _ in 0..take_number(&mut index) {
        let length = take_number(&mut index) as usize;
        batch.shapes.push_unlisted(&index[..length]);
        index = &index[length..];
    }
    while !index.is_empty() {
        let run = Run { shape: take_number(&mut index), rows: take_number(&mut index) };
        batch.rows += run.rows as usize;
        batch.runs.push(run);
    }
}

#[inline(never)]
fn push_number(out: &mut Vec<u8>, number: u32) {
    out.extend_from_slice(&number.to_ne_bytes());
}

fn take_number(bytes: &mut &[u8]) -> u32 {
    let (number, rest) = bytes.split_first_chunk().unwrap_or((&[0; 4], &[]));
    *bytes = rest;
    u32::from_ne_bytes(*number)
}
