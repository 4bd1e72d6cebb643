//! Records, escaping and paragraphs: the only code that puts text on a page.
//!
//! The helpers here are out of line on purpose. Each inlined `push_str` or search would carry its
//! own copy of the standard library's code, and those copies are most of a host's extra bytes.

mod escape;
mod prose;
mod records;
mod stdout;

#[cfg(feature = "json")]
pub(crate) use escape::push_quoted;
pub(crate) use prose::Prose;
pub(crate) use records::Records;
pub(crate) use stdout::print;
#[cfg(feature = "out")]
pub(crate) use stdout::{Stdout, report_unwritten};

/// Appends `text`.
#[inline(never)]
pub(crate) fn append(out: &mut String, text: &str) {
    out.push_str(text);
}

/// Appends one ASCII character. Inlined, since the call would take longer than the work.
#[inline]
pub(crate) fn append_ascii(out: &mut String, byte: u8) {
    out.push(char::from(byte & 0x7f));
}

/// The parts as one string.
#[inline(never)]
pub(crate) fn concat(parts: &[&str]) -> String {
    let mut text = String::with_capacity(parts.iter().map(|part| part.len()).sum());
    for part in parts {
        append(&mut text, part);
    }
    text
}

/// Adds a copy of `text` to a list.
#[inline(never)]
pub(crate) fn add(list: &mut Vec<String>, text: &str) {
    list.push(text.to_owned());
}

/// Whether `list` has `text`.
#[inline(never)]
pub(crate) fn lists(list: &[String], text: &str) -> bool {
    list.iter().any(|listed| listed == text)
}

/// The text before the first `separator`, and the text after it if there is one.
#[inline(never)]
pub(crate) fn split(text: &str, separator: u8) -> (&str, Option<&str>) {
    match text.bytes().position(|byte| byte == separator) {
        Some(at) => (text.get(..at).unwrap_or_default(), text.get(at + 1..)),
        None => (text, None),
    }
}

/// The parts of `text` between each `separator`.
pub(crate) fn parts(text: &str, separator: u8) -> Parts<'_> {
    Parts { rest: Some(text), separator }
}

/// See [`parts`].
pub(crate) struct Parts<'a> {
    rest: Option<&'a str>,
    separator: u8,
}

impl<'a> Iterator for Parts<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let (part, rest) = split(self.rest?, self.separator);
        self.rest = rest;
        Some(part)
    }
}

/// Whether `word` is one of `words`, which spaces part. Lists of words are kept as one string
/// because the loader relocates every entry of a table at the start of every run.
#[inline(never)]
pub(crate) fn is_one_of(word: &str, words: &str) -> bool {
    parts(words, b' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Where `needle` first stands in `text`. For short needles only: the search is a plain one.
#[inline(never)]
pub(crate) fn find(text: &str, needle: &str) -> Option<usize> {
    let (text, needle) = (text.as_bytes(), needle.as_bytes());
    let first = *needle.first()?;
    (0..=text.len().checked_sub(needle.len())?).find(|&at| text[at] == first && text[at..].starts_with(needle))
}

/// Whether `text` has any of these ASCII characters.
#[inline(never)]
pub(crate) fn has_any(text: &str, characters: &str) -> bool {
    text.bytes().any(|byte| characters.as_bytes().contains(&byte))
}

/// `text` without the ASCII white space at its ends.
#[inline(never)]
pub(crate) fn trim(text: &str) -> &str {
    text.trim_ascii()
}

/// A letter as a flag: `-v`.
#[inline(never)]
pub(crate) fn dashed(letter: char) -> String {
    concat(&["-", letter.encode_utf8(&mut [0; 4])])
}
