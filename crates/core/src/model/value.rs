/// The type of a value, as an agent is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// Free text; also a value whose type the parser does not reveal.
    #[default]
    Str,
    /// A whole number.
    Int,
    /// A number that may have a fraction.
    Num,
    /// `true` or `false`.
    Bool,
    /// A file system path.
    Path,
    /// A URL.
    Url,
    /// An opaque identifier.
    Id,
    /// A Unix timestamp.
    Timestamp,
    /// An ISO 8601 date.
    Date,
    /// A duration, such as `30s`.
    Duration,
    /// A `key:value` pair.
    KeyValue,
}

impl Type {
    const ALL: [Self; 11] = [
        Self::Str,
        Self::Int,
        Self::Num,
        Self::Bool,
        Self::Path,
        Self::Url,
        Self::Id,
        Self::Timestamp,
        Self::Date,
        Self::Duration,
        Self::KeyValue,
    ];

    /// The type's name in records.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Str => "str",
            Self::Int => "int",
            Self::Num => "num",
            Self::Bool => "bool",
            Self::Path => "path",
            Self::Url => "url",
            Self::Id => "id",
            Self::Timestamp => "ts",
            Self::Date => "date",
            Self::Duration => "dur",
            Self::KeyValue => "kv",
        }
    }

    /// The type that records call `word`.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ty| ty.word() == word)
    }

    /// Whether `value` could be of this type. Only numbers can be ruled out.
    #[inline(never)]
    pub(crate) fn admits(self, value: &str) -> bool {
        let digits = value.strip_prefix(['-', '+']).unwrap_or(value);
        let has_digit = digits.bytes().any(|b| b.is_ascii_digit());
        match self {
            Self::Int => has_digit && digits.bytes().all(|b| b.is_ascii_digit()),
            Self::Num => {
                has_digit && digits.bytes().all(|b| matches!(b, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-'))
            }
            _ => true,
        }
    }
}

/// One of the values that an enum accepts.
#[derive(Clone, Debug)]
pub struct Choice {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) hidden: bool,
}

impl Choice {
    /// A visible value with no description.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), about: String::new(), hidden: false }
    }

    /// Says what the value means.
    #[must_use]
    pub fn about(mut self, text: impl Into<String>) -> Self {
        self.about = text.into();
        self
    }

    /// Keeps the value out of help, hints and the catalog.
    #[must_use]
    pub fn hidden(mut self, yes: bool) -> Self {
        self.hidden = yes;
        self
    }
}

impl From<&str> for Choice {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<String> for Choice {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}
