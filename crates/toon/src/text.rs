//! When strings and keys need quotes.

use super::shape::{Kind, as_key};
use crate::escape::{self, append};

/// Punctuation that means something in TOON.
const SYNTAX: u8 = 1;
/// Has to be escaped.
const ESCAPE: u8 = 2;
/// Starts a character that may have to be: a C1 control, U+2028 or U+2029.
const SUSPECT: u8 = 4;
const PIPE: u8 = 8;
/// Matters only at the start: of a number, a list item, a comment or a byte-order mark.
const LEAD: u8 = 16;

const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
    while byte < classes.len() {
        classes[byte] = match byte as u8 {
            b',' | b':' | b'[' | b']' | b'{' | b'}' => SYNTAX,
            0..0x20 | 0x7f | b'"' | b'\\' => ESCAPE,
            0xc2 | 0xe2 => SUSPECT,
            b'|' => PIPE,
            b'0'..=b'9' | b'+' | b'-' | b'.' | b'#' | b' ' | 0xef => LEAD,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Appends `text` as a value, and tells how it could be joined into an `a|b` cell.
#[inline]
pub(super) fn push_string(out: &mut String, text: &str) -> Kind {
    let class = |byte: u8| CLASSES[usize::from(byte)];
    let classes = text.bytes().fold(0, |all, byte| all | class(byte)) & !LEAD;
    match text.as_bytes() {
        &[first, .., last] if classes | class(first) == 0 && last != b' ' && !is_keyword(text) => {
            out.push_str(text);
            Kind::Bare
        }
        _ => push_unusual(out, text, classes),
    }
}

#[inline(never)]
fn push_unusual(out: &mut String, text: &str, classes: u8) -> Kind {
    let kind = classify(text, classes);
    if kind == Kind::Bare {
        append(out, text);
    } else if classes & (ESCAPE | SUSPECT) == 0 {
        append(out, "\"");
        append(out, text);
        append(out, "\"");
    } else {
        escape::push_quoted(out, text);
    }
    match text.as_bytes() {
        [] | [b'"', ..] => Kind::Unjoinable,
        _ if classes & PIPE != 0 => Kind::Unjoinable,
        _ => kind,
    }
}

fn classify(text: &str, classes: u8) -> Kind {
    if classes & (SYNTAX | ESCAPE) != 0 {
        return Kind::Quoted;
    }
    match text.as_bytes() {
        _ if is_keyword(text) || is_numeric(text.as_bytes()) => Kind::LookAlike,

        // A decoder would drop a byte-order mark at the start of the document.
        [] | [b' ' | b'-' | b'#', ..] | [.., b' '] | [0xef, 0xbb, 0xbf, ..] => Kind::Quoted,
        _ if classes & SUSPECT != 0 && text.chars().any(escape::is_unsafe) => Kind::Quoted,
        _ => Kind::Bare,
    }
}

fn is_keyword(text: &str) -> bool {
    matches!(text, "true" | "false" | "null")
}

/// TOON's numeric-like pattern, and also `.5` and `5.`, which lenient readers take for numbers.
fn is_numeric(text: &[u8]) -> bool {
    let (whole, rest) = split_digits(skip_sign(text));
    let (fraction, rest) = rest.strip_prefix(b".").map_or((0, rest), split_digits);
    whole + fraction > 0
        && match rest {
            [b'e' | b'E', exponent @ ..] => matches!(split_digits(skip_sign(exponent)), (1.., [])),
            _ => rest.is_empty(),
        }
}

fn skip_sign(text: &[u8]) -> &[u8] {
    match text {
        [b'+' | b'-', rest @ ..] => rest,
        _ => text,
    }
}

/// The number of leading digits, and what follows them.
#[inline(never)]
fn split_digits(text: &[u8]) -> (usize, &[u8]) {
    let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (count, &text[count..])
}

/// Appends `key`, in quotes unless it is an identifier.
#[inline(never)]
pub(super) fn push_key(out: &mut String, key: &[u8]) {
    let start = out.len();
    // Byte by byte, an identifier needs no check that it is UTF-8.
    let words = key.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.'));
    words.for_each(|&byte| out.push(char::from(byte & 0x7f)));
    if out.len() - start < key.len() || matches!(key, [] | [b'0'..=b'9' | b'.', ..]) {
        truncate(out, start);
        escape::push_quoted(out, as_key(key));
    }
}

/// `String::truncate` as a call. Inlined, each use carries its own panic.
#[inline(never)]
pub(super) fn truncate(out: &mut String, length: usize) {
    out.truncate(length);
}

/// Adds `key` to the dotted name of a column, in quotes if it could be read as two names.
pub(super) fn push_path(path: &mut String, key: &[u8]) {
    let key = as_key(key);
    if !path.is_empty() {
        append(path, ".");
    }
    if key.is_empty() || key.bytes().any(|byte| matches!(byte, b'.' | b'|' | b'"')) {
        escape::push_quoted(path, key);
    } else {
        append(path, key);
    }
}
