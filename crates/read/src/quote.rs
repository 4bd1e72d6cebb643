//! Double-quoted spans, which may start anywhere in a word: `enum("a b"|c)`.

use std::borrow::Cow;
use std::str::Chars;

pub(super) fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t')
}

/// The characters outside quotes, with their offsets. A quote that is not closed runs to the end.
pub(super) fn bare(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    text.char_indices().filter(move |&(_, c)| {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' if is_quoted => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            _ => return !is_quoted,
        }
        false
    })
}

/// The text before and after the first separator outside quotes.
pub(super) fn split_once(text: &str, is_separator: impl Fn(char) -> bool) -> Option<(&str, &str)> {
    bare(text).find(|&(_, c)| is_separator(c)).map(|(at, c)| (&text[..at], &text[at + c.len_utf8()..]))
}

/// The pieces between separators outside quotes.
pub(super) fn split(text: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((piece, after)) = split_once(text, &is_separator) else { return Some(text) };
        rest = Some(after);
        Some(piece)
    })
}

/// What is wrong with the quotes in some text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Unclosed,
    UnknownEscape,
}

pub(super) fn flaw(text: &str) -> Option<Flaw> {
    decode(text, |_| {})
}

/// `text` without its quotes and escapes. A backslash that starts no escape stands for itself.
pub(super) fn unquote(text: &str) -> Cow<'_, str> {
    if !text.contains('"') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    decode(text, |c| plain.push(c));
    Cow::Owned(plain)
}

fn decode(text: &str, mut emit: impl FnMut(char)) -> Option<Flaw> {
    let (mut chars, mut is_quoted, mut flaw) = (text.chars(), false, None);
    while let Some(c) = chars.next() {
        match c {
            '"' => is_quoted = !is_quoted,
            '\\' if is_quoted => {
                let mut after = chars.clone();
                let escaped = escape(&mut after);
                match escaped {
                    Some(_) => chars = after,
                    None => flaw = Some(Flaw::UnknownEscape),
                }
                emit(escaped.unwrap_or(c));
            }
            _ => emit(c),
        }
    }
    if is_quoted { Some(Flaw::Unclosed) } else { flaw }
}

/// Reads what follows a backslash.
fn escape(chars: &mut Chars<'_>) -> Option<char> {
    match chars.next()? {
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'u' => char::from_u32((0..4).try_fold(0, |code, _| Some(code * 16 + chars.next()?.to_digit(16)?))?),
        c @ ('"' | '\\') => Some(c),
        _ => None,
    }
}
