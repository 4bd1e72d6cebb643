//! The `name:type` and the presence of an argument or a flag.

use std::borrow::Cow;

use super::{Record, Value, quote};

/// What an `arg` or a `flag` record declares. Its keys, such as `default`, are the [`Record`]'s.
///
/// ```
/// let page = "flag --type:enum(fact|task) req :: kind of note";
/// let flag = agent_help_read::records(page).find_map(|record| record.parameter()).unwrap();
/// assert_eq!((&*flag.name(), flag.type_name(), flag.is_required()), ("--type", "enum", true));
/// assert_eq!(flag.choices().count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter<'a> {
    name: Value<'a>,
    pub(super) written_type: Option<&'a str>,
    is_required: bool,
    is_repeatable: bool,
}

impl<'a> Parameter<'a> {
    pub(super) fn new(record: &Record<'a>) -> Option<Self> {
        let (name, written_type) = split_type(record.fields().next()?.raw());
        let says = |word| record.fields().skip(1).any(|field| field.raw() == word);
        Some(Self { name: Value::new(name), written_type, is_required: says("req"), is_repeatable: says("repeat") })
    }

    /// A flag's name has its dashes.
    pub fn name(&self) -> Cow<'a, str> {
        self.name.text()
    }

    /// `str`, `int`, `enum` and so on. A flag that gives no type is a switch, so `bool`.
    pub fn type_name(&self) -> &'a str {
        if self.enum_values().is_some() { "enum" } else { self.written_type.unwrap_or("bool") }
    }

    /// The values of an enum; none for any other type.
    pub fn choices(&self) -> impl Iterator<Item = Value<'a>> + use<'a> {
        self.enum_values().into_iter().flat_map(|values| Value::new(values).items())
    }

    /// Whether it says `req`.
    pub fn is_required(&self) -> bool {
        self.is_required
    }

    /// Whether it says `repeat`.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    fn enum_values(&self) -> Option<&'a str> {
        self.written_type?.strip_prefix("enum(")?.strip_suffix(')')
    }
}

/// Names and enum values may both hold colons: `host:port:str`, `--at:enum(a:1|b:2)`.
fn split_type(word: &str) -> (&str, Option<&str>) {
    let colons = || quote::bare(word).filter(|&(_, c)| c == ':').map(|(at, _)| at);
    match colons().find(|&at| word[at..].starts_with(":enum(")).or_else(|| colons().last()) {
        Some(at) => (&word[..at], Some(&word[at + 1..])),
        None => (word, None),
    }
}
