//! Keeps what may not be repeated out of messages that quote it by accident.

use super::plain::{is_ordinary, is_plain, is_telling, suggests_secret};
use crate::model::{Arg, holds_password};
use crate::scan::{Line, Role};
use crate::text::{self, add, append, has_any};
use crate::tree::{Path, Place};

/// Anything shorter is masked only as a whole word, or a secret `e` would garble every message.
const SHORT: usize = 4;

/// What parts a name from a secret, or one secret from the next.
const SEPARATORS: &[u8] = b" \t\r\n=:@?&/,;#\"'\\";

/// The values of one run that are not plain, and the parts of those that look like credentials,
/// since a message may quote just one.
#[derive(Default)]
pub(crate) struct Secrets(Vec<String>);

impl Secrets {
    /// With `doubts_all`, any word of the line may be a secret argument's.
    pub(super) fn of(path: &Path<'_>, line: &Line, doubts_all: bool) -> Self {
        let mut secrets = Self::default();
        for (_, arg) in path.places() {
            arg.env.iter().filter_map(std::env::var_os).for_each(|it| secrets.add_value(arg, &it.to_string_lossy()));
            let is_withheld = arg.shown_defaults().is_empty() && arg.choices.is_empty();
            arg.defaults.iter().filter(|_| is_withheld).for_each(|value| secrets.add(value, true));
        }
        let has_secret_flag = path.places().any(|(_, arg)| arg.is_secret() && !arg.positional);
        let mut follows_secret = false;
        for item in line.items.iter().filter(|item| item.request().is_none()) {
            let word = line.word(item);
            for value in line.values(item).chain(matches!(item.role, Role::Stray | Role::External).then_some(word)) {
                match item.place().map(|place| (place, path.arg(place))) {
                    _ if doubts_all || follows_secret && !word.starts_with("--") => secrets.add(value, true),
                    // A parser may hand the value to any flag of that name on the path, and one that is
                    // not described in full may pass over an optional positional.
                    Some((place, given)) => {
                        let may_pass = given.positional && !given.required && path.tree.syntax.has_unlisted_flags;
                        let is_alike = |&(at, arg): &(Place, &Arg)| match arg.positional {
                            true => at == place || may_pass && at.depth == place.depth && at.index > place.index,
                            false => arg.name == given.name,
                        };
                        path.places().filter(is_alike).for_each(|(_, arg)| secrets.add_value(arg, value));
                    }
                    None if item.role == Role::UnknownFlag || !is_ordinary(value) => secrets.add_unless_short(value),
                    None => {}
                }
            }
            // The word after a flag that the model lacks may be its value.
            let is_open = item.role == Role::UnknownFlag && item.attached.is_none();
            follows_secret = is_open && (has_secret_flag || is_telling(word));
        }
        secrets
    }

    #[inline(never)]
    fn add_value(&mut self, arg: &Arg, value: &str) {
        self.add(if is_plain(arg, value) { "" } else { value }, suggests_secret(arg));
    }

    /// For a value of unknown meaning.
    pub(super) fn add_unless_short(&mut self, value: &str) {
        self.add(if value.len() < SHORT { "" } else { value }, false);
    }

    #[inline(never)]
    fn add(&mut self, value: &str, is_secret: bool) {
        self.0.extend((!value.is_empty()).then(|| value.to_owned()));
        // What stands before the first separator is a name or a scheme.
        let parts = value.as_bytes().split(|byte| SEPARATORS.contains(byte)).skip(usize::from(!is_secret));
        if is_secret || has_any(value, "=:\"\\\n") {
            parts.filter(|part| part.len() >= SHORT).for_each(|part| add(&mut self.0, &String::from_utf8_lossy(part)));
        }
    }

    /// `text` with each withheld value masked, and each address that holds a password.
    #[inline(never)]
    pub(crate) fn mask(&self, text: &str) -> String {
        let (mut is_masked, mut masked) = (vec![false; text.len()], String::new());
        let is_in_word = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
        // A message may quote an address that came from a file, and not from the command line.
        let addresses =
            text::parts(text, b' ').filter(|word| text::find(word, "://").is_some() && holds_password(word));
        for secret in self.0.iter().map(String::as_str).chain(addresses).filter(|secret| secret.len() <= text.len()) {
            for (start, end) in text.match_indices(secret).map(|(start, _)| (start, start + secret.len())) {
                if secret.len() >= SHORT || !is_in_word(start.wrapping_sub(1)) && !is_in_word(end) {
                    is_masked[start..end].fill(true);
                }
            }
        }
        for (at, c) in text.char_indices().filter(|&(at, _)| at == 0 || !is_masked[at] || !is_masked[at - 1]) {
            append(&mut masked, if is_masked[at] { "***" } else { &text[at..at + c.len_utf8()] });
        }
        masked
    }

    /// Whether a word of a command holds what may not be repeated.
    #[inline(never)]
    pub(super) fn withholds(&self, word: &str) -> bool {
        // A short value may well be part of a word by coincidence.
        let holds = |value: &String| word == value || value.len() >= 2 * SHORT && text::find(word, value).is_some();
        self.0.iter().any(holds) || has_any(word, "=:") && holds_password(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_secret_is_masked_as_a_word_and_a_long_one_anywhere() {
        let mut secrets = Secrets::default();
        for value in ["e", "hunter2", "hunter2-and-more", "db://me:s3cret@host"] {
            secrets.add(value, false);
        }
        let text = "see 'e', xhunter2x, hunter2-and-more, bad login s3cret at https://a:b@c";
        assert_eq!(secrets.mask(text), "see '***', x***x, ***, bad login *** at ***");
    }
}
