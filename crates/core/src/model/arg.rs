use std::ops::{Deref, DerefMut};

use super::{Choice, Effect, Type};
use crate::text::{self, Prose};

/// A flag or a positional argument.
///
/// ```
/// use agent_help_core::{Arg, Type};
///
/// let limit = Arg::option("--limit", Type::Int).short('n').default_value("20").about("max rows");
/// let query = Arg::positional("query", Type::Str).required(true).about("search text");
/// let yes = Arg::switch("--yes").about("do not ask");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Arg(Box<ArgData>);

/// Boxed, so that each step of the builder moves a pointer.
#[derive(Clone, Debug, Default)]
pub struct ArgData {
    /// `--long`, or `-s` where there is no long name, or a positional's bare name.
    pub(crate) name: String,
    pub(crate) short: Option<char>,
    pub(crate) aliases: Vec<String>,
    pub(crate) hidden_aliases: Vec<String>,
    pub(crate) positional: bool,
    pub(crate) about: String,
    pub(crate) long_about: String,
    pub(crate) heading: String,
    pub(crate) ty: Type,
    pub(crate) choices: Vec<Choice>,
    pub(crate) hide_choices: bool,
    pub(crate) value_names: Vec<String>,

    /// How many values one occurrence takes. The most is `usize::MAX` where there is no bound.
    pub(crate) min: usize,
    pub(crate) max: usize,
    pub(crate) require_equals: bool,
    pub(crate) delimiter: Option<char>,
    pub(crate) terminator: Option<String>,
    pub(crate) hyphen_values: bool,
    pub(crate) negative_numbers: bool,
    pub(crate) after_escape: bool,
    pub(crate) trailing: bool,

    pub(crate) required: bool,
    pub(crate) repeat: bool,
    pub(crate) global: bool,
    pub(crate) hidden: bool,
    pub(crate) builtin: bool,
    pub(crate) exclusive: bool,
    pub(crate) defaults: Vec<String>,
    pub(crate) env: Option<String>,
    pub(crate) hide_env: bool,
    /// `None` leaves the decision to the argument's name.
    pub(crate) secret: Option<bool>,
    /// Whether its words are another program's command line. `None` is unknown.
    pub(crate) child_command: Option<bool>,
    pub(crate) conflicts: Vec<String>,
    pub(crate) needs: Vec<String>,
    pub(crate) overridden_by: Vec<String>,
    pub(crate) key: bool,
    pub(crate) effect: Option<Effect>,
}

#[doc(hidden)]
impl Deref for Arg {
    type Target = ArgData;

    fn deref(&self) -> &ArgData {
        &self.0
    }
}

#[doc(hidden)]
impl DerefMut for Arg {
    fn deref_mut(&mut self) -> &mut ArgData {
        &mut self.0
    }
}

impl Arg {
    /// A flag that takes no value. Give the name with its dashes: `--yes` or `-y`.
    pub fn switch(name: impl Into<String>) -> Self {
        Self::new(name.into(), Type::Bool, 0)
    }

    /// A flag that takes one value. Give the name with its dashes.
    pub fn option(name: impl Into<String>, ty: Type) -> Self {
        Self::new(name.into(), ty, 1)
    }

    /// An argument known by its place. Its name is shown in lower case.
    pub fn positional(name: impl AsRef<str>, ty: Type) -> Self {
        let mut arg = Self::new(positional_name(name.as_ref()), ty, 1);
        arg.positional = true;
        arg
    }

    #[inline(never)]
    fn new(name: String, ty: Type, values: usize) -> Self {
        Self(Box::new(ArgData { name, ty, min: values, max: values, ..ArgData::default() }))
    }

    /// Adds a one-letter spelling.
    #[must_use]
    pub fn short(mut self, letter: char) -> Self {
        self.short = Some(letter);
        self
    }

    /// Adds another spelling, with its dashes.
    #[must_use]
    #[inline(never)]
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.aliases.push(name.into());
        self
    }

    /// Adds a spelling that is accepted but never shown.
    #[must_use]
    #[inline(never)]
    pub fn hidden_alias(mut self, name: impl Into<String>) -> Self {
        self.hidden_aliases.push(name.into());
        self
    }

    /// Describes the argument. No page drops the first paragraph.
    #[must_use]
    #[inline(never)]
    pub fn about(mut self, text: impl Into<String>) -> Self {
        self.about = text.into();
        self
    }

    /// The long description, which may start with the short one.
    #[must_use]
    #[inline(never)]
    pub fn long_about(mut self, text: impl Into<String>) -> Self {
        self.long_about = text.into();
        self
    }

    /// The heading that the help puts it under, such as `Deprecated`.
    #[must_use]
    #[inline(never)]
    pub fn heading(mut self, text: impl Into<String>) -> Self {
        self.heading = text.into();
        self
    }

    /// Sets the type of the value.
    #[must_use]
    pub fn value_type(mut self, ty: Type) -> Self {
        self.ty = ty;
        self
    }

    /// Limits the value to a list.
    #[must_use]
    pub fn choices(mut self, choices: impl IntoIterator<Item: Into<Choice>>) -> Self {
        self.choices = choices.into_iter().map(Into::into).collect();
        self
    }

    /// Keeps the list of values off the pages. An error about the value still gives it.
    #[must_use]
    pub fn hide_choices(mut self, yes: bool) -> Self {
        self.hide_choices = yes;
        self
    }

    /// Names the value, as in `REVSET`. Call it once for each value of a flag that takes several.
    #[must_use]
    #[inline(never)]
    pub fn value_name(mut self, name: impl Into<String>) -> Self {
        self.value_names.push(name.into());
        self
    }

    /// How many values one occurrence takes; a `max` of `None` has no bound.
    #[must_use]
    pub fn values(mut self, min: usize, max: Option<usize>) -> Self {
        self.min = min;
        self.max = max.unwrap_or(usize::MAX);
        self
    }

    /// The value must be attached: `--color=always`.
    #[must_use]
    pub fn require_equals(mut self, yes: bool) -> Self {
        self.require_equals = yes;
        self
    }

    /// One word holds several values, split at `delimiter`.
    #[must_use]
    pub fn delimiter(mut self, delimiter: char) -> Self {
        self.delimiter = Some(delimiter);
        self
    }

    /// The word that ends a run of values, like `;` after `find -exec`.
    #[must_use]
    #[inline(never)]
    pub fn terminator(mut self, word: impl Into<String>) -> Self {
        self.terminator = Some(word.into());
        self
    }

    /// A value may start with a dash.
    #[must_use]
    pub fn hyphen_values(mut self, yes: bool) -> Self {
        self.hyphen_values = yes;
        self
    }

    /// A value may be a negative number.
    #[must_use]
    pub fn negative_numbers(mut self, yes: bool) -> Self {
        self.negative_numbers = yes;
        self
    }

    /// The positional is accepted only after `--`.
    #[must_use]
    pub fn after_escape(mut self, yes: bool) -> Self {
        self.after_escape = yes;
        self
    }

    /// Once the positional starts, it takes every word left, flags included.
    #[must_use]
    pub fn trailing(mut self, yes: bool) -> Self {
        self.trailing = yes;
        self
    }

    /// Says whether the words of a trailing positional are another program's command line.
    #[must_use]
    pub fn child_command(mut self, yes: bool) -> Self {
        self.child_command = Some(yes);
        self
    }

    /// The argument must be given.
    #[must_use]
    pub fn required(mut self, yes: bool) -> Self {
        self.required = yes;
        self
    }

    /// The argument may be given many times. A switch that repeats is a counter.
    #[must_use]
    pub fn repeat(mut self, yes: bool) -> Self {
        self.repeat = yes;
        self
    }

    /// The flag is also accepted by every command under the one that declares it.
    #[must_use]
    pub fn global(mut self, yes: bool) -> Self {
        self.global = yes;
        self
    }

    /// Keeps the argument out of help, hints and the catalog.
    #[must_use]
    pub fn hidden(mut self, yes: bool) -> Self {
        self.hidden = yes;
        self
    }

    /// Marks the parser's own help or version flag, which is recognised but not described.
    #[must_use]
    pub fn builtin(mut self, yes: bool) -> Self {
        self.builtin = yes;
        self
    }

    /// The argument must be the only one.
    #[must_use]
    pub fn exclusive(mut self, yes: bool) -> Self {
        self.exclusive = yes;
        self
    }

    /// The value used when none is given. Call it once for each of several.
    #[must_use]
    #[inline(never)]
    pub fn default_value(mut self, value: impl Into<String>) -> Self {
        self.defaults.push(value.into());
        self
    }

    /// The environment variable that stands in for the argument. Its value is never shown.
    #[must_use]
    #[inline(never)]
    pub fn env(mut self, name: impl Into<String>) -> Self {
        self.env = Some(name.into());
        self
    }

    /// Keeps the name of the environment variable out of sight too.
    #[must_use]
    pub fn hide_env(mut self, yes: bool) -> Self {
        self.hide_env = yes;
        self
    }

    /// Says whether the value is a secret, whatever the argument's name suggests.
    #[must_use]
    pub fn secret(mut self, yes: bool) -> Self {
        self.secret = Some(yes);
        self
    }

    /// The argument cannot be given with `other`.
    #[must_use]
    #[inline(never)]
    pub fn conflicts_with(mut self, other: impl Into<String>) -> Self {
        self.conflicts.push(other.into());
        self
    }

    /// The argument is accepted only with `other`.
    #[must_use]
    #[inline(never)]
    pub fn needs(mut self, other: impl Into<String>) -> Self {
        self.needs.push(other.into());
        self
    }

    /// The flag does not count when `other` is given too, as `--yes` with `--no`.
    #[must_use]
    #[inline(never)]
    pub fn overridden_by(mut self, other: impl Into<String>) -> Self {
        self.overridden_by.push(other.into());
        self
    }

    /// The name by which groups, conflicts and annotations refer to the argument.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_visible(&self) -> bool {
        !self.hidden && !self.builtin
    }

    pub(crate) fn takes_value(&self) -> bool {
        self.max > 0
    }

    /// Whether it can hold more than one word, in one occurrence or in several.
    pub(crate) fn is_many(&self) -> bool {
        self.repeat || self.max > 1
    }

    /// Whether every later word is this positional's once it has started.
    pub(crate) fn swallows_flags(&self) -> bool {
        self.positional && (self.trailing || self.hyphen_values && self.is_many())
    }

    /// Whether a page calls it `repeat`: the flag may be given again, or the positional runs on.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.repeat || self.positional && self.max > self.min.max(1)
    }

    /// Whether pages list its values.
    pub(crate) fn is_enum(&self) -> bool {
        self.visible_choices().next().is_some()
    }

    /// The choices that an error may name, even if pages leave the list out.
    pub(crate) fn public_choices(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(|choice| !choice.hidden)
    }

    pub(crate) fn visible_choices(&self) -> impl Iterator<Item = &Choice> {
        self.public_choices().filter(|_| !self.hide_choices)
    }

    pub(crate) fn visible_env(&self) -> Option<&str> {
        self.env.as_deref().filter(|_| !self.hide_env)
    }

    /// Whether its variable is set in this process.
    #[cfg(feature = "out")]
    #[inline(never)]
    pub(crate) fn is_in_env(&self) -> bool {
        self.env.as_ref().is_some_and(|name| std::env::var_os(name).is_some())
    }

    pub(crate) fn prose(&self) -> Prose<'_> {
        Prose::of(&self.about, &self.long_about)
    }

    /// Whether `word` is one of this flag's spellings.
    #[inline(never)]
    pub(crate) fn is_spelled(&self, word: &str) -> bool {
        let is_short = |letter: char| word.strip_prefix('-') == Some(&*letter.encode_utf8(&mut [0; 4]));
        !self.positional
            && (self.name == word
                || self.short.is_some_and(is_short)
                || text::lists(&self.aliases, word)
                || text::lists(&self.hidden_aliases, word))
    }

    /// Whether an author or a parser's message could mean this argument by `name`.
    #[inline(never)]
    pub(crate) fn is_called(&self, name: &str) -> bool {
        if self.positional {
            !name.starts_with('-') && self.name == positional_name(name)
        } else {
            self.is_spelled(name)
        }
    }
}

/// A value name such as `<SOURCE DIR>` as one plain word: `source_dir`.
#[inline(never)]
pub(crate) fn positional_name(name: &str) -> String {
    // Most names are such a word already, in one case or the other.
    if !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return name.to_ascii_lowercase();
    }
    let mut plain = String::new();
    // What parts two words is written only once the second one starts.
    let mut gap = "";
    for c in name.chars() {
        if c.is_alphanumeric() {
            text::append(&mut plain, gap);
            text::append(&mut plain, c.to_ascii_lowercase().encode_utf8(&mut [0; 4]));
            gap = "";
        } else if !plain.is_empty() {
            gap = if c == '-' && gap != "_" { "-" } else { "_" };
        }
    }
    if plain.is_empty() { text::concat(&["value"]) } else { plain }
}
