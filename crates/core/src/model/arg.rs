use super::{Alias, Choice, Effect, Type};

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
pub struct Arg {
    /// `--long`, or `-s` where there is no long name, or a positional's bare name.
    pub(crate) name: String,
    pub(crate) short: Option<char>,
    pub(crate) aliases: Vec<Alias>,
    pub(crate) positional: bool,
    pub(crate) about: String,
    pub(crate) long_about: String,
    pub(crate) ty: Type,
    pub(crate) choices: Vec<Choice>,
    pub(crate) value_names: Vec<String>,
    pub(crate) form: Form,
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
    pub(crate) conflicts: Vec<String>,
    pub(crate) needs: Vec<String>,
    pub(crate) key: bool,
    pub(crate) effect: Option<Effect>,
}

/// How the values of one occurrence are written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Form {
    pub(crate) min: usize,
    /// `usize::MAX` where there is no bound.
    pub(crate) max: usize,
    pub(crate) require_equals: bool,
    pub(crate) delimiter: Option<char>,
    pub(crate) terminator: Option<String>,
    pub(crate) hyphen_values: bool,
    pub(crate) negative_numbers: bool,
    pub(crate) after_escape: bool,
    pub(crate) trailing: bool,
}

impl Arg {
    /// A flag that takes no value. Give the name with its dashes: `--yes` or `-y`.
    pub fn switch(name: impl Into<String>) -> Self {
        Self { name: name.into(), ty: Type::Bool, ..Self::default() }
    }

    /// A flag that takes one value. Give the name with its dashes.
    pub fn option(name: impl Into<String>, ty: Type) -> Self {
        Self { ty, ..Self::switch(name) }.values(1, Some(1))
    }

    /// An argument known by its place. Its name is shown in lower case.
    pub fn positional(name: impl AsRef<str>, ty: Type) -> Self {
        Self { positional: true, ..Self::option(positional_name(name.as_ref()), ty) }
    }

    /// Adds a one-letter spelling.
    #[must_use]
    pub fn short(mut self, letter: char) -> Self {
        self.short = Some(letter);
        self
    }

    /// Adds another spelling, with its dashes.
    #[must_use]
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.aliases.push(Alias { name: name.into(), hidden: false });
        self
    }

    /// Adds a spelling that is accepted but never shown.
    #[must_use]
    pub fn hidden_alias(mut self, name: impl Into<String>) -> Self {
        self.aliases.push(Alias { name: name.into(), hidden: true });
        self
    }

    /// Describes the argument. Pages show the first sentence.
    #[must_use]
    pub fn about(mut self, text: impl Into<String>) -> Self {
        self.about = text.into();
        self
    }

    /// The long description, for `--agent-help=all`.
    #[must_use]
    pub fn long_about(mut self, text: impl Into<String>) -> Self {
        self.long_about = text.into();
        self
    }

    /// Limits the value to a list.
    #[must_use]
    pub fn choices(mut self, choices: impl IntoIterator<Item: Into<Choice>>) -> Self {
        self.choices = choices.into_iter().map(Into::into).collect();
        self
    }

    /// Names the value, as in `REVSET`. Call it once for each value of a flag that takes several.
    #[must_use]
    pub fn value_name(mut self, name: impl Into<String>) -> Self {
        self.value_names.push(name.into());
        self
    }

    /// How many values one occurrence takes; a `max` of `None` has no bound.
    #[must_use]
    pub fn values(mut self, min: usize, max: Option<usize>) -> Self {
        self.form.min = min;
        self.form.max = max.unwrap_or(usize::MAX);
        self
    }

    /// The value must be attached: `--color=always`.
    #[must_use]
    pub fn require_equals(mut self, yes: bool) -> Self {
        self.form.require_equals = yes;
        self
    }

    /// One word holds several values, split at `delimiter`.
    #[must_use]
    pub fn delimiter(mut self, delimiter: char) -> Self {
        self.form.delimiter = Some(delimiter);
        self
    }

    /// The word that ends a run of values, like `;` after `find -exec`.
    #[must_use]
    pub fn terminator(mut self, word: impl Into<String>) -> Self {
        self.form.terminator = Some(word.into());
        self
    }

    /// A value may start with a dash.
    #[must_use]
    pub fn hyphen_values(mut self, yes: bool) -> Self {
        self.form.hyphen_values = yes;
        self
    }

    /// A value may be a negative number.
    #[must_use]
    pub fn negative_numbers(mut self, yes: bool) -> Self {
        self.form.negative_numbers = yes;
        self
    }

    /// The positional is accepted only after `--`.
    #[must_use]
    pub fn after_escape(mut self, yes: bool) -> Self {
        self.form.after_escape = yes;
        self
    }

    /// Once the positional starts, it takes every word left, flags included.
    #[must_use]
    pub fn trailing(mut self, yes: bool) -> Self {
        self.form.trailing = yes;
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
    pub fn default_value(mut self, value: impl Into<String>) -> Self {
        self.defaults.push(value.into());
        self
    }

    /// The environment variable that stands in for the argument. Its value is never shown.
    #[must_use]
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
    pub fn conflicts_with(mut self, other: impl Into<String>) -> Self {
        self.conflicts.push(other.into());
        self
    }

    /// The argument is accepted only with `other`.
    #[must_use]
    pub fn needs(mut self, other: impl Into<String>) -> Self {
        self.needs.push(other.into());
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
        self.form.max > 0
    }

    /// Whether it can hold more than one word, in one occurrence or in several.
    pub(crate) fn is_many(&self) -> bool {
        self.repeat || self.form.max > 1
    }

    /// Whether every later word is this positional's once it has started.
    pub(crate) fn swallows_flags(&self) -> bool {
        self.positional && (self.form.trailing || self.form.hyphen_values && self.is_many())
    }

    /// Whether a page calls it `repeat`: the flag may be given again, or the positional runs on.
    pub(crate) fn is_repeatable(&self) -> bool {
        self.repeat || self.positional && self.form.max > self.form.min.max(1)
    }

    pub(crate) fn is_enum(&self) -> bool {
        self.choices.iter().any(|choice| !choice.hidden)
    }

    pub(crate) fn visible_env(&self) -> Option<&str> {
        self.env.as_deref().filter(|_| !self.hide_env)
    }

    pub(crate) fn visible_choices(&self) -> Vec<&str> {
        let visible = self.choices.iter().filter(|choice| !choice.hidden);
        visible.map(|choice| choice.name.as_str()).collect()
    }

    pub(crate) fn explained_choices(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(|choice| !choice.hidden && !choice.about.is_empty())
    }

    /// Whether `word` is one of this flag's spellings.
    pub(crate) fn is_spelled(&self, word: &str) -> bool {
        let is_short = |letter| word.strip_prefix('-').and_then(|w| w.strip_prefix(letter)) == Some("");
        !self.positional
            && (self.name == word
                || self.short.is_some_and(is_short)
                || self.aliases.iter().any(|alias| alias.name == word))
    }

    /// Whether an author or a parser's message could mean this argument by `name`.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        if self.positional {
            !name.starts_with('-') && self.name == positional_name(name)
        } else {
            self.is_spelled(name)
        }
    }
}

/// A value name such as `<SOURCE DIR>` as one plain word: `source_dir`.
pub(crate) fn positional_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '-').map(|word| word.trim_matches('-'));
    let mut plain = String::with_capacity(name.len());
    for word in words.filter(|word| !word.is_empty()) {
        plain.push_str(if plain.is_empty() { "" } else { "_" });
        plain.push_str(word);
    }
    plain.make_ascii_lowercase();
    if plain.is_empty() { "value".to_owned() } else { plain }
}
