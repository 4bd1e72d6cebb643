//! Keeps what may not be repeated out of messages that quote it by accident.

use super::plain::{is_ordinary, is_plain, is_telling, suggests_secret};
use crate::model::{Arg, holds_credential, holds_password};
use crate::scan::{Line, Role};
use crate::text::{self, add, append, has_any};
use crate::tree::{Path, Place};

const MASK: &str = "***";

/// Anything shorter is masked only as a whole word, or a secret `e` would garble every message.
const SHORT: usize = 4;

/// What parts a name from a secret, or one secret from the next.
const SEPARATORS: &[u8] = b" \t\r\n=:@?&/,;#\"'";

/// The values of one run that must not be printed.
#[derive(Default)]
pub(crate) struct Secrets {
    /// Every value that is not plain.
    withheld: Vec<String>,
    /// The parts of those that look like credentials, since a message may quote just one.
    parts: Vec<String>,
    /// The values of arguments that are secret by their names, which no command may hold either.
    named: Vec<String>,
}

impl Secrets {
    pub(super) fn of(path: &Path<'_>, line: &Line) -> Self {
        let mut secrets = Self::default();
        for (_, arg) in path.places() {
            if let Some(value) = arg.env.as_ref().and_then(std::env::var_os) {
                secrets.add_value(arg, &value.to_string_lossy());
            }
            for value in arg.defaults.iter().filter(|_| arg.shown_defaults().is_empty() && arg.choices.is_empty()) {
                secrets.add(value, true);
            }
        }
        let may_be_secret = |flag| is_telling(flag) || path.places().any(|(_, arg)| arg.is_secret() && !arg.positional);
        let mut unknown_flag = None;
        for item in &line.items {
            let word = line.word(item);
            match (item.role, item.place()) {
                (Role::UnknownFlag, _) => line.values(item).for_each(|value| secrets.add_unless_short(value)),
                // The word after a flag that the model lacks may be its value.
                (Role::Stray | Role::Arg(_), _)
                    if unknown_flag.is_some_and(may_be_secret) && !word.starts_with("--") =>
                {
                    secrets.add(word, true);
                }
                (_, Some(place)) => {
                    // A parser may hand the value to any flag of that name on the path, and one that is
                    // not described in full may pass over an optional positional.
                    let given = path.arg(place);
                    let may_pass = given.positional && !given.required && path.tree.syntax.has_unlisted_flags;
                    let is_alike = |at: Place, arg: &Arg| {
                        if arg.positional {
                            at == place || may_pass && at.depth == place.depth && at.index > place.index
                        } else {
                            arg.name == given.name
                        }
                    };
                    for (_, arg) in path.places().filter(|&(at, arg)| is_alike(at, arg)) {
                        line.values(item).for_each(|value| secrets.add_value(arg, value));
                    }
                }
                (Role::Stray | Role::External, _) => {
                    for word in line.values(item).chain([word]).filter(|word| !is_ordinary(word)) {
                        secrets.add(word, false);
                    }
                }
                _ => {}
            }
            unknown_flag = (item.role == Role::UnknownFlag && item.attached.is_none()).then_some(word);
        }
        secrets
    }

    /// For a line in which any word may be a secret argument's.
    pub(super) fn add_every_value(&mut self, line: &Line) {
        for item in line.items.iter().filter(|item| item.request().is_none()) {
            let stray = (item.role == Role::Stray).then_some(line.word(item));
            line.values(item).chain(stray).for_each(|value| self.add(value, true));
        }
    }

    #[inline(never)]
    fn add_value(&mut self, arg: &Arg, value: &str) {
        if !is_plain(arg, value) {
            self.add(value, suggests_secret(arg));
        }
        if arg.is_secret() {
            add(&mut self.named, value);
        }
    }

    /// For a value of unknown meaning. A short one is more likely to be a word of the message.
    #[inline(never)]
    pub(crate) fn add_unless_short(&mut self, value: &str) {
        if value.len() >= SHORT {
            self.add(value, false);
        }
    }

    #[inline(never)]
    fn add(&mut self, value: &str, is_secret: bool) {
        if value.is_empty() {
            return;
        }
        add(&mut self.withheld, value);
        if !is_secret && !has_any(value, "=:\"\\\n") && !holds_credential(value) {
            return;
        }
        // What stands before the first separator is a name or a scheme.
        let parts = value.as_bytes().split(|byte| SEPARATORS.contains(byte) || *byte == b'\\');
        for part in parts.skip(usize::from(!is_secret)).filter(|part| part.len() >= SHORT) {
            add(&mut self.parts, &String::from_utf8_lossy(part));
        }
    }

    /// Whether `word` is a secret, or holds one.
    pub(super) fn are_in(&self, word: &str) -> bool {
        self.named.iter().any(|secret| holds(word, secret))
    }

    /// `text` with each withheld value masked, and each word that looks like a credential.
    #[inline(never)]
    pub(crate) fn mask(&self, text: &str) -> String {
        let mut is_masked = vec![false; text.len()];
        let is_in_word = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphanumeric);
        for (secrets, shortest_anywhere) in [(&self.withheld, SHORT), (&self.parts, 2 * SHORT)] {
            for secret in secrets.iter().filter(|secret| secret.len() <= text.len()) {
                for (start, _) in text.match_indices(&**secret) {
                    let end = start + secret.len();
                    if secret.len() >= shortest_anywhere || !is_in_word(start.wrapping_sub(1)) && !is_in_word(end) {
                        is_masked[start..end].fill(true);
                    }
                }
            }
        }
        let (mut masked, mut start) = (String::new(), 0);
        for word in text::parts(text, b' ') {
            // A message may quote an address that came from a file, and not from the command line.
            if text::find(word, "://").is_some() && holds_password(word) {
                is_masked[start..start + word.len()].fill(true);
            }
            start += word.len() + 1;
        }
        for (at, c) in text.char_indices() {
            match (is_masked[at], at > 0 && is_masked[at - 1]) {
                (false, _) => append(&mut masked, c.encode_utf8(&mut [0; 4])),
                (true, false) => append(&mut masked, MASK),
                (true, true) => {}
            }
        }
        masked
    }

    /// Whether a word that a handler chose holds what may not be repeated.
    #[inline(never)]
    pub(super) fn withholds(&self, word: &str) -> bool {
        self.withheld.iter().any(|value| holds(word, value))
            || text::lists(&self.parts, word)
            || has_any(word, "=:") && holds_password(word)
    }
}

/// A short value may well be part of a word by coincidence.
fn holds(word: &str, value: &str) -> bool {
    word == value || value.len() >= 2 * SHORT && text::find(word, value).is_some()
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
