//! The backslash escapes that records and TOON share.

use super::bytes::{append, append_byte, as_text, count_until};

/// Whether `c` could end a line or drive a terminal: C0, DEL, C1, U+2028 and U+2029.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// Whether `byte` is an [unsafe](is_unsafe) character, or starts as one does.
#[inline(always)]
pub(crate) fn may_be_unsafe(byte: u8) -> bool {
    (byte < b' ') | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2)
}

/// Appends `text` in double quotes, escaping quotes, backslashes and every unsafe character.
#[inline(never)]
pub(crate) fn push_quoted(out: &mut Vec<u8>, mut text: &[u8]) {
    append_byte(out, b'"');
    loop {
        let plain = count_until(text, |byte| may_be_unsafe(byte) | (byte == b'"') | (byte == b'\\'));
        append(out, &text[..plain]);
        let Some(first) = text.get(plain) else { break };
        // The first byte of a longer character starts with a one for each of its bytes.
        let (suspect, rest) = text[plain..].split_at(first.leading_ones().max(1) as usize);
        match as_text(suspect).chars().next() {
            Some(c) if c.is_ascii() || is_unsafe(c) => push_escape(out, c),
            _ => append(out, suspect),
        }
        text = rest;
    }
    append_byte(out, b'"');
}

/// Appends the backslash form of `c`.
pub(crate) fn push_escape(out: &mut Vec<u8>, c: char) {
    let short = match c {
        '\n' => r"\n",
        '\r' => r"\r",
        '\t' => r"\t",
        '"' => r#"\""#,
        '\\' => r"\\",
        _ => r"\u",
    };
    append(out, short);
    if short == r"\u" {
        for shift in [12, 8, 4, 0] {
            let digit = (c as usize >> shift) & 0xf;
            append_byte(out, b"0123456789abcdef"[digit]);
        }
    }
}
