//! When strings and keys need quotes.

use super::bytes::{append, append_byte, append_start, as_text, count_until, has_any};
use super::escape;
use super::shape::Kind;

/// Punctuation that means something in TOON.
const SYNTAX: u8 = 1;
/// Has to be escaped.
const ESCAPE: u8 = 2;
/// Starts a character that may have to be: a C1 control, U+2028 or U+2029.
const SUSPECT: u8 = 4;
const PIPE: u8 = 8;
/// Matters only at the start: of a number, a list item, a comment or a byte-order mark.
const LEAD: u8 = 16;
/// Starts or ends `true`, `false` or `null`.
const KEYWORD_START: u8 = 32;
const KEYWORD_END: u8 = KEYWORD_START << 1;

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
            b't' | b'f' | b'n' => KEYWORD_START,
            b'e' | b'l' => KEYWORD_END,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// The words that start a record.
const PREFIXES: [&str; 14] =
    ["ok", "err", "warn", "hint", "next", "note", "use", "ah1", "ah2", "cmd", "arg", "flag", "ex", "more?"];

/// For each first letter of a prefix, the set of its second letters. Both are counted modulo 32.
const SECOND_LETTERS: [u32; 32] = {
    let (mut sets, mut at) = ([0; 32], 0);
    while at < PREFIXES.len() {
        let prefix = PREFIXES[at].as_bytes();
        sets[prefix[0] as usize % 32] |= 1 << (prefix[1] % 32);
        at += 1;
    }
    sets
};

/// Whether `byte` matters in the middle of a string, or is not ASCII and so may.
#[inline(always)]
pub(super) fn is_special(byte: u8) -> bool {
    // Setting this bit turns `[`, the backslash and `]` into `{`, `|` and `}`.
    let is_bracket_or_bar = (byte | 0x20).wrapping_sub(b'{') <= 2;
    !(b' '..=b'~').contains(&byte) | (byte == b'"') | (byte == b',') | (byte == b':') | is_bracket_or_bar
}

/// Whether a string without a [special](is_special) byte plainly needs no quotes for how it starts or ends.
#[inline(always)]
pub(super) fn has_plain_ends(text: &[u8]) -> bool {
    let &[first, .., last] = text else { return false };
    // Few strings start as a keyword does and end as one does. Testing both at once spares a jump that is hard to predict.
    let (start, end) = (CLASSES[usize::from(first)], CLASSES[usize::from(last)]);
    let may_be_keyword = start & KEYWORD_START & end >> 1 != 0;
    start & LEAD == 0 && last != b' ' && !(may_be_keyword && is_keyword(text))
}

/// Whether `text` plainly needs no quotes.
#[inline(always)]
pub(super) fn is_plain(text: &[u8]) -> bool {
    let is_classed = || classes(text) & (SYNTAX | ESCAPE | SUSPECT | PIPE) != 0;
    !has_any(text, is_special).unwrap_or_else(is_classed) && has_plain_ends(text)
}

/// Appends `text` as a value, and tells how it could be joined into an `a|b` cell.
#[inline(never)]
pub(super) fn push_string(out: &mut Vec<u8>, text: &[u8]) -> Kind {
    let classes = classes(text);
    let kind = classify(text, classes);
    if kind == Kind::Bare {
        append(out, text);
    } else if classes & (ESCAPE | SUSPECT) == 0 {
        append_byte(out, b'"');
        append(out, text);
        append_byte(out, b'"');
    } else {
        escape::push_quoted(out, text);
    }
    match text {
        [] | [b'"', ..] => Kind::Unjoinable,
        _ if classes & PIPE != 0 => Kind::Unjoinable,
        _ => kind,
    }
}

#[inline(always)]
fn classes(text: &[u8]) -> u8 {
    text.iter().fold(0, |all, &byte| all | CLASSES[usize::from(byte)])
}

fn classify(text: &[u8], classes: u8) -> Kind {
    if classes & (SYNTAX | ESCAPE) != 0 {
        return Kind::Quoted;
    }
    match text {
        _ if is_keyword(text) || is_numeric(text) => Kind::LookAlike,

        // A decoder would drop a byte-order mark at the start of the document.
        [] | [b' ' | b'-' | b'#', ..] | [.., b' '] | [0xef, 0xbb, 0xbf, ..] => Kind::Quoted,
        _ if classes & SUSPECT != 0 && as_text(text).chars().any(escape::is_unsafe) => Kind::Quoted,
        _ => Kind::Bare,
    }
}

#[inline(never)]
fn is_keyword(text: &[u8]) -> bool {
    text == b"true" || text == b"false" || text == b"null"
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

/// Appends the first `length` bytes of `source` as a key, in quotes unless they are an identifier.
#[inline(never)]
pub(super) fn push_key_at(out: &mut Vec<u8>, (source, length): (&[u8], usize)) {
    let word = count_until(source, |byte| {
        !((byte | 0x20).is_ascii_lowercase() | byte.is_ascii_digit() | (byte == b'_') | (byte == b'.'))
    });
    // Digits and the dot come before the letters and the underscore.
    if length > 0 && word >= length && source[0] >= b'A' {
        return append_start::<32>(out, source, length);
    }
    escape::push_quoted(out, &source[..length]);
}

pub(super) fn push_key(out: &mut Vec<u8>, key: &[u8]) {
    push_key_at(out, (key, key.len()));
}

/// Whether a reader that skips indents would take a line that starts with `text` for a record.
#[inline(always)]
pub(super) fn is_record_like(text: &[u8]) -> bool {
    let &[first, second, ..] = text else { return false };
    let may_be_prefix = SECOND_LETTERS[usize::from(first % 32)] & 1 << (second % 32) != 0;
    // Some white space is not ASCII.
    (may_be_prefix || !first.is_ascii()) && has_first_word_of_record(text)
}

#[inline(never)]
fn has_first_word_of_record(text: &[u8]) -> bool {
    // Every prefix is short, so a longer run of letters settles it for most text.
    let letters = text.iter().take(5).take_while(|byte| byte.is_ascii_lowercase()).count();
    let may_be = match text.get(letters) {
        _ if letters == 0 => text.first().is_some_and(|byte| !byte.is_ascii()),
        None | Some(b' ' | b'?' | b'1' | b'2' | 0x80..) => letters < 5,
        Some(_) => false,
    };
    may_be && starts_with_prefix(as_text(text))
}

/// Whether the first word of `text` is the prefix of a record.
#[inline(never)]
pub(super) fn starts_with_prefix(text: &str) -> bool {
    let word = text.trim_start().split(char::is_whitespace).next().unwrap_or_default();
    is_prefix(word.as_bytes())
}

/// Whether `word` is the prefix of a record.
#[inline(never)]
pub(super) fn is_prefix(word: &[u8]) -> bool {
    PREFIXES.iter().any(|prefix| prefix.as_bytes() == word)
}

/// Whether the scalars in `cells`, each followed by a comma, include no string.
pub(super) fn has_no_strings(cells: &[u8]) -> bool {
    let Some(cells) = cells.strip_suffix(b",") else { return true };
    cells.split(|&byte| byte == b',').all(|cell| is_keyword(cell) || is_numeric(cell))
}

/// Adds `key` to the dotted name of a column, in quotes if it could be read as two names.
pub(super) fn push_path(path: &mut Vec<u8>, key: &[u8]) {
    if !path.is_empty() {
        append(path, ".");
    }
    if key.is_empty() || key.iter().any(|byte| matches!(byte, b'.' | b'|' | b'"')) {
        escape::push_quoted(path, key);
    } else {
        append(path, key);
    }
}

/// `Vec::push` and `to_owned` as one call.
#[inline(never)]
pub(super) fn push_name(names: &mut Vec<String>, name: &[u8]) {
    names.push(as_text(name).to_owned());
}
