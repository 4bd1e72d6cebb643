//! The words and `key=value` pairs of a record.

use std::borrow::Cow;

use super::quote;

/// One word or `key=value` pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a>(pub(super) &'a str);

impl<'a> Field<'a> {
    /// All of it, as it was written.
    pub fn raw(&self) -> &'a str {
        self.0
    }

    /// The key, if it is a pair.
    pub fn key(&self) -> Option<&'a str> {
        self.pair().map(|(key, _)| key)
    }

    /// The value of a pair, or the whole of a word.
    pub fn value(&self) -> Value<'a> {
        Value(self.pair().map_or(self.0, |(_, value)| value))
    }

    fn pair(&self) -> Option<(&'a str, &'a str)> {
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
        self.0.split_once('=').filter(|(key, _)| !key.is_empty() && key.chars().all(is_plain))
    }
}

/// A word, or what follows the `=` of a pair.
///
/// ```
/// use agent_help_read::Value;
///
/// let items: Vec<_> = Value::new(r#""a|b"|c"#).items().map(|item| item.text()).collect();
/// assert_eq!(items, ["a|b", "c"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    /// A value from the text that stands for it in a record.
    pub fn new(raw: &'a str) -> Self {
        Self(raw)
    }

    /// As it was written, with its quotes.
    pub fn raw(&self) -> &'a str {
        self.0
    }

    /// What it stands for, without quotes and escapes.
    pub fn text(&self) -> Cow<'a, str> {
        quote::unquote(self.0)
    }

    /// The elements of `a|b`. Any other value is its own only element.
    pub fn items(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        quote::split(self.0, |c| c == '|').map(Value)
    }

    /// Whether it is `_`. A real underscore is written `"_"`.
    pub fn is_unknown(&self) -> bool {
        self.0 == "_"
    }
}
