//! The first column of a row: `-j, --jobs <N>` or `[FILE]...`.

use agent_help_core::{Arg, Type};

const ELLIPSIS: &str = "...";

#[derive(Default)]
pub(super) struct Term<'a> {
    /// Empty for a positional.
    flags: Vec<&'a str>,
    /// The name of each value, without its brackets.
    values: Vec<&'a str>,
    /// How many of the values may be left out.
    optional: usize,
    /// An optional value follows `=`, as in `--color[=WHEN]`.
    is_attached: bool,
    repeats: bool,
}

/// Whether `text` starts with a flag, and not with a dash that is punctuation.
pub(super) fn is_flag(text: &str) -> bool {
    let name = text.strip_prefix("--").or(text.strip_prefix('-'));
    name.and_then(|name| name.chars().next()).is_some_and(|first| first != '-' && !first.is_whitespace())
}

/// Whether `word` can only be a value's name, and not a word of a sentence.
pub(super) fn is_placeholder(word: &str) -> bool {
    word.starts_with(['<', '[', '{']) || !word.contains(char::is_lowercase)
}

/// `has_gap` says that the description is known to start after `text`. An error ends a sentence about the row.
pub(super) fn read(text: &str, has_gap: bool) -> Result<Term<'_>, String> {
    let (mut term, mut rest) = (Term::default(), text);
    if !is_flag(text) && !text.starts_with(['<', '[']) {
        return Err("starts with no flag or argument; write `--flag`, `<REQUIRED>` or `[OPTIONAL]`".to_owned());
    }
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(ELLIPSIS) {
            (term.repeats, rest) = (true, after);
        } else if is_flag(rest) && (!term.flags.is_empty() || term.values.is_empty()) {
            rest = term.take_flag(rest)?;
        } else {
            let (word, after) = rest.split_at(word_end(rest).ok_or("has a bracket that is not closed; close it")?);
            // Only one bare word is a value, as in `--jobs n`. More of them are a sentence.
            if !(is_placeholder(word) || has_gap && term.values.is_empty()) {
                return Err("runs into its description; put two spaces between them".to_owned());
            }
            term.take_value(word)?;
            rest = after;
        }
        rest = rest.trim_start_matches([' ', '\t', ',', '|', '/']);
    }
    match (term.flags.len(), term.values.len()) {
        (0, 0 | 2..) => Err("must name one argument; give each a row of its own".to_owned()),
        _ => Ok(term),
    }
}

/// Where the value at the start of `text` ends. A space or a comma inside brackets does not end it.
fn word_end(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, c) in text.char_indices() {
        match c {
            '<' | '[' | '{' => depth += 1,
            '>' | ']' | '}' => depth = depth.checked_sub(1)?,
            ' ' | '\t' if depth == 0 => return Some(text[..at].trim_end_matches(',').len().max(1)),
            _ => {}
        }
    }
    (depth == 0).then_some(text.len())
}

/// What stands between `open` and `close`, if they enclose all of `word`.
fn inside(word: &str, open: char, close: char) -> Option<&str> {
    let inner = word.strip_prefix(open)?.strip_suffix(close)?;
    // In `<KEY>=<VALUE>` the first bracket closes before the last one opens.
    (inner.find(close).is_none_or(|end| inner[..end].contains(open))).then_some(inner)
}

impl<'a> Term<'a> {
    /// Takes the flag at the start of `text`, and returns what follows it and any `=`.
    fn take_flag(&mut self, text: &'a str) -> Result<&'a str, String> {
        let dashes = if text.starts_with("--") { 2 } else { 1 };
        // A letter may be punctuation, as in `-?` and `-.`.
        let start = if dashes == 1 { 1 + text[1..].chars().next().map_or(0, char::len_utf8) } else { dashes };
        let tail = text[start..].split(ELLIPSIS).next().unwrap_or_default();
        let length = tail.find(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).unwrap_or(tail.len());
        let (flag, rest) = text.split_at(start + length);
        if flag == "--" || flag.ends_with('-') && rest.starts_with('[') {
            return Err("abbreviates several flags; give each a row of its own".to_owned());
        }
        if self.flags.contains(&flag) {
            return Err(["repeats `", flag, "`; describe it once"].concat());
        }
        self.flags.push(flag);
        // `-A NUM, --after NUM` names one value twice.
        (self.values, self.optional) = (Vec::new(), 0);
        Ok(rest.strip_prefix('=').unwrap_or(rest))
    }

    fn take_value(&mut self, word: &'a str) -> Result<(), String> {
        let mut name = self.without_ellipsis(word);
        if let Some(inner) = inside(name, '[', ']') {
            self.optional += 1;
            self.is_attached |= inner.starts_with('=');
            name = self.without_ellipsis(inner.trim_start_matches('='));
        } else if self.optional > 0 {
            return Err("has a required value after an optional one; put it first".to_owned());
        }
        name = self.without_ellipsis(inside(name, '<', '>').unwrap_or(name));
        if name.is_empty() || is_flag(name) || name.chars().all(|c| c.is_ascii_punctuation()) {
            return Err(["has `", word, "` for a value; write its name, as in `<FILE>`"].concat());
        }
        self.values.push(name);
        Ok(())
    }

    fn without_ellipsis(&mut self, word: &'a str) -> &'a str {
        self.repeats |= word.ends_with(ELLIPSIS);
        word.strip_suffix(ELLIPSIS).map_or(word, str::trim_end)
    }

    /// Each spelling of a flag, or the name of a positional.
    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> {
        if self.flags.is_empty() { &self.values } else { &self.flags }.iter().copied()
    }

    pub(super) fn takes_value(&self) -> bool {
        !self.values.is_empty()
    }

    pub(super) fn to_arg(&self) -> Arg {
        let mut arg = match self.flags.iter().find(|flag| letter(flag).is_none()).or(self.flags.first()) {
            Some(name) => self.flag(name),
            None => Arg::positional(self.values.concat(), Type::Str).required(self.optional == 0),
        };
        match self.choices() {
            Some(choices) => arg = arg.choices(choices),
            None => arg = self.values.iter().copied().fold(arg, Arg::value_name),
        }
        arg.repeat(self.repeats)
    }

    fn flag(&self, name: &str) -> Arg {
        let count = self.values.len();
        let mut arg = match (count, name) {
            // Pages leave these two out, and `verify` does not try them, since a parser exits on them.
            (0, "--help" | "--version") => Arg::switch(name).builtin(true).global(name == "--help"),
            (0, _) => Arg::switch(name),
            _ => Arg::option(name, Type::Str).values(count - self.optional, Some(count)),
        };
        let mut has_short = false;
        for &other in self.flags.iter().filter(|&&other| other != name) {
            arg = match letter(other) {
                Some(letter) if !std::mem::replace(&mut has_short, true) => arg.short(letter),
                _ => arg.alias(other),
            };
        }
        arg.require_equals(self.is_attached)
    }

    /// The words of `<a|b>` or `{a,b}`. Those of `<FILE|URL>` are kinds of value, not values.
    fn choices(&self) -> Option<Vec<&'a str>> {
        let &[name] = self.values.as_slice() else { return None };
        let words: Vec<_> = match inside(name, '{', '}') {
            Some(list) => list.split([',', '|']).map(str::trim).collect(),
            None => name.split('|').map(str::trim).collect(),
        };
        let is_literal = |word: &&str| {
            !word.is_empty() && word.chars().all(|c| c.is_lowercase() || c.is_ascii_digit() || "-_".contains(c))
        };
        (words.len() > 1 && words.iter().all(is_literal)).then_some(words)
    }
}

/// The letter of a short flag.
fn letter(flag: &str) -> Option<char> {
    let mut letters = flag.chars().skip(1);
    letters.next().filter(|_| letters.next().is_none())
}
