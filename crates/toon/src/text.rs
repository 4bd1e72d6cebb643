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

/// Whether a reader that skips indents would take a line that starts with `text` for a record.
#[inline]
pub(super) fn is_record_like(text: &[u8]) -> bool {
    // Every prefix is short, so a longer run of letters settles it for most text.
    let letters = text.iter().take(5).take_while(|byte| byte.is_ascii_lowercase()).count();
    let may_be = match text.get(letters) {
        _ if letters == 0 => text.first().is_some_and(|byte| !byte.is_ascii()),
        None | Some(b' ' | b'?' | b'1' | b'2' | 0x80..) => letters < 5,
        Some(_) => false,
    };
    may_be && starts_with_prefix(as_key(text))
}

/// Whether the first word of `text` is the prefix of a record.
#[inline(never)]
pub(super) fn starts_with_prefix(text: &str) -> bool {
    let word = text.trim_start().split(char::is_whitespace).next().unwrap_or_default();
    matches!(
        word,
        "ok" | "err"
            | "warn"
            | "hint"
            | "next"
            | "note"
            | "use"
            | "ah1"
            | "ah2"
            | "cmd"
            | "arg"
            | "flag"
            | "ex"
            | "more?"
    )
}

/// Whether the scalars in `cells`, each followed by a comma, include no string.
pub(super) fn has_no_strings(cells: &str) -> bool {
    cells.split_terminator(',').all(|cell| is_keyword(cell) || is_numeric(cell.as_bytes()))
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

/// `Vec::push` and `to_owned` as one call.
#[inline(never)]
pub(super) fn push_name(names: &mut Vec<String>, name: &str) {
    names.push(name.to_owned());
}
