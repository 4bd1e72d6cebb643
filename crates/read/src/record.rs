//! One record: a prefix, fields, and perhaps a purpose.

use std::borrow::Cow;

use super::quote::{self, is_space};
use super::{Field, Parameter, Value};

/// A line such as `flag --limit:int opt default=20 :: max rows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<'a> {
    line: usize,
    prefix: &'a str,
    text: &'a str,
    head: &'a str,
    purpose: Option<&'a str>,
}

impl<'a> Record<'a> {
    pub(super) fn new(line: usize, prefix: &'a str, text: &'a str) -> Self {
        let text = text.trim_start_matches(is_space);
        let (head, purpose) = match purpose_mark(text) {
            Some(at) => (text[..at].trim_end_matches(is_space), Some(text[at + 2..].trim_start_matches(is_space))),
            None => (text, None),
        };
        Self { line, prefix, text, head, purpose }
    }

    /// The number of its line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The first word, which says what kind of record it is.
    pub fn prefix(&self) -> &'a str {
        self.prefix
    }

    /// Everything after the prefix. This is the way to read `ex` and `hint`, which are free text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// The text between the prefix and ` :: `, such as the signature of a `cmd`.
    pub fn head(&self) -> &'a str {
        self.head
    }

    /// The text after ` :: `. It is `_` where the author gave none.
    pub fn purpose(&self) -> Option<&'a str> {
        self.purpose
    }

    /// The words and pairs before the purpose, in order.
    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        quote::split(self.head, is_space).filter(|raw| !raw.is_empty()).map(Field)
    }

    /// The fields that are not pairs.
    pub fn words(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.fields().filter(|field| field.key().is_none()).map(|field| field.value())
    }

    /// The value of the first pair called `key`.
    pub fn get(&self, key: &str) -> Option<Value<'a>> {
        self.fields().find(|field| field.key() == Some(key)).map(|field| field.value())
    }

    /// The shell command of a `next` or an `ex` record.
    pub fn command(&self) -> Option<Cow<'a, str>> {
        match self.prefix {
            "ex" => Some(Cow::Borrowed(self.text)),
            "next" => self.words().last().map(|word| word.text()),
            _ => None,
        }
    }

    /// What an `arg` or a `flag` record declares.
    pub fn parameter(&self) -> Option<Parameter<'a>> {
        matches!(self.prefix, "arg" | "flag").then(|| Parameter::new(self)).flatten()
    }
}

/// The offset of the first `::` that is a word of its own.
fn purpose_mark(text: &str) -> Option<usize> {
    let mut at = 0;
    for word in quote::split(text, is_space) {
        if word == "::" {
            return Some(at);
        }
        at += word.len() + 1;
    }
    None
}
