//! Keeps batches of rows in a scratch file, from which they come back many times faster than from JSON.

use std::fs::File;
use std::io::{self, Write};

use super::Error;
use super::bytes::append;
use super::file::read_at;
use super::tape::{Run, Take, Tape};

/// A batch is copied on its way in and out, so one with a huge row is refused, to bound the memory.
const MAX_BATCH: usize = 8 << 20;

/// The bytes of a length or a count.
const NUMBER: usize = size_of::<u32>();

/// Makes an empty file that nothing else uses.
pub type Scratch = fn() -> io::Result<File>;

/// Batches end to end, each after its size. It only saves time, so a failure to write is no error.
pub(super) struct Spill {
    /// Taken for the first batch, so that no file is made unless a list is long.
    scratch: Option<Scratch>,
    file: Option<File>,
    pub(super) length: u64,
    /// How much more may be written.
    room: u64,
    packed: Vec<u8>,
}

impl Spill {
    pub(super) fn new(scratch: Scratch, room: u64) -> Self {
        Self { scratch: Some(scratch), file: None, length: 0, room, packed: Vec::new() }
    }

    /// Adds `batch`, and returns whether it could. After one refusal, it refuses them all.
    pub(super) fn push(&mut self, batch: &Tape) -> bool {
        if let Some(scratch) = self.scratch.take() {
            self.file = scratch().ok();
        }
        // The room stays at zero unless the batch is added.
        let room = std::mem::take(&mut self.room);
        let Some(mut file) = self.file.as_ref().filter(|_| room > 0 && batch.size() <= MAX_BATCH) else { return false };
        pack(batch, &mut self.packed);
        let size = self.packed.len() as u64;
        if size > room {
            return false;
        }
        if file.write_all(&self.packed).is_err() {
            // The disk may be full, and the reply may need the space.
            self.file = None;
            return false;
        }
        (self.length, self.room) = (self.length + size, room - size);
        true
    }

    /// Whether what was added is still there.
    pub(super) fn is_intact(&self) -> bool {
        self.file.is_some()
    }

    /// Passes the batches between two lengths to `take`, and returns whether it wants more.
    pub(super) fn read(&self, (mut offset, end): (u64, u64), batch: &mut Tape, take: Take<'_>) -> Result<bool, Error> {
        let (mut size, mut packed) = ([0; NUMBER], Vec::new());
        while let Some(file) = self.file.as_ref().filter(|_| offset < end) {
            read_at(file, &mut size, offset)?;
            packed.resize(u32::from_ne_bytes(size) as usize, 0);
            read_at(file, &mut packed, offset)?;
            offset += packed.len() as u64;
            unpack(&packed[NUMBER..], batch);
            if !take(batch)? {
                return Ok(false);
            }
        }
        batch.clear();
        Ok(true)
    }
}

fn pack(batch: &Tape, out: &mut Vec<u8>) {
    out.clear();
    // The size goes here.
    push_number(out, 0);
    push_bytes(out, &batch.text);
    push_bytes(out, &batch.widths);
    push_number(out, batch.has_record_like_start.into());
    push_number(out, batch.shapes.len() as u32);
    (0..batch.shapes.len()).for_each(|id| push_bytes(out, batch.shapes.get(id)));
    for run in &batch.runs {
        push_number(out, run.shape);
        push_number(out, run.rows);
    }
    let size = out.len() as u32;
    out[..NUMBER].copy_from_slice(&size.to_ne_bytes());
}

fn unpack(mut packed: &[u8], batch: &mut Tape) {
    batch.clear();
    append(&mut batch.text, take_bytes(&mut packed));
    append(&mut batch.widths, take_bytes(&mut packed));
    batch.has_record_like_start = take_number(&mut packed) == 1;
    for _ in 0..take_number(&mut packed) {
        batch.shapes.push_unlisted(take_bytes(&mut packed));
    }
    while !packed.is_empty() {
        let run = Run { shape: take_number(&mut packed), rows: take_number(&mut packed) };
        batch.rows += run.rows as usize;
        batch.runs.push(run);
    }
}

#[inline(never)]
fn push_number(out: &mut Vec<u8>, number: u32) {
    out.extend_from_slice(&number.to_ne_bytes());
}

fn take_number(packed: &mut &[u8]) -> u32 {
    let (number, rest) = packed.split_first_chunk().unwrap_or((&[0; NUMBER], &[]));
    *packed = rest;
    u32::from_ne_bytes(*number)
}

fn push_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    push_number(out, bytes.len() as u32);
    append(out, bytes);
}

#[inline(never)]
fn take_bytes<'a>(packed: &mut &'a [u8]) -> &'a [u8] {
    let length = take_number(packed);
    let (bytes, rest) = packed.split_at(length as usize);
    *packed = rest;
    bytes
}
