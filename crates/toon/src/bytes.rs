//! Searches and copies text a block at a time.
//!
//! The encoder keeps text as bytes. All of it comes from a `str` and is cut only at ASCII, so it stays
//! UTF-8 without a check at each cut.

use std::hint::black_box;

/// How many bytes are tested at once, which is one vector register.
const LANES: usize = 16;

/// A bit for each byte that passes `test`. The loop becomes a few vector instructions if `test` has no
/// branch, so tests join their parts with `|` and not `||`.
#[inline(always)]
fn matches(block: &[u8; LANES], test: impl Fn(u8) -> bool) -> u16 {
    let mut bits = 0;
    for (at, &byte) in block.iter().enumerate() {
        bits |= u16::from(test(byte)) << at;
    }
    bits
}

/// How many bytes come before the first that passes `test`.
#[inline(always)]
pub(super) fn count_until(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    let mut rest = text;
    while let Some((block, later)) = rest.split_first_chunk() {
        match matches(block, &test) {
            0 => rest = later,
            found => return text.len() - rest.len() + found.trailing_zeros() as usize,
        }
    }
    text.len() - rest.len() + rest.iter().take_while(|&&byte| !test(byte)).count()
}

/// Whether any byte passes `test`, unless there is less than a block. The last block overlaps the one before it.
#[inline(always)]
pub(super) fn has_any(text: &[u8], test: impl Fn(u8) -> bool) -> Option<bool> {
    let (mut block, mut rest) = (text.last_chunk()?, text);
    // If the compiler sees that only zero matters, it regroups the test into several times the instructions.
    while black_box(matches(block, &test)) == 0 {
        let Some(next) = rest.split_first_chunk() else { return Some(false) };
        (block, rest) = next;
    }
    Some(true)
}

/// Appends `text` by a call. Inlined, each use would carry its own copy of the code that grows a vector.
#[inline(always)]
pub(super) fn append(out: &mut Vec<u8>, text: &(impl AsRef<[u8]> + ?Sized)) {
    #[inline(never)]
    fn extend(out: &mut Vec<u8>, text: &[u8]) {
        out.extend_from_slice(text);
    }
    extend(out, text.as_ref());
}

/// Appends one byte by a call, for the same reason.
#[inline(never)]
pub(super) fn append_byte(out: &mut Vec<u8>, byte: u8) {
    out.push(byte);
}

/// Appends the first `length` bytes of `source`. Most pieces are short, and copying `BLOCK` bytes and
/// cutting back beats calling `memcpy`.
#[inline(always)]
pub(super) fn append_start<const BLOCK: usize>(out: &mut Vec<u8>, source: &[u8], length: usize) {
    match source.first_chunk::<BLOCK>() {
        Some(block) if length <= BLOCK && out.capacity() - out.len() >= BLOCK => {
            out.extend_from_slice(block);
            out.truncate(out.len() - (BLOCK - length));
        }
        _ => append(out, &source[..length]),
    }
}

/// The text that `bytes` were made from.
#[inline(never)]
pub(super) fn as_text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or_default()
}
