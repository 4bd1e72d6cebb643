//! Which arguments are secret, and which defaults a page may show.

use super::{Arg, Type};
use crate::text::{self, has_any};

/// Anywhere in a name, these say that it holds a credential.
#[rustfmt::skip]
const SECRET_PARTS: [&str; 12] = [
    "password", "passwd", "passphrase", "secret", "credential", "apikey", "accesskey", "privatekey", "authkey",
    "authorization", "bearer", "cookie",
];
/// These say so only as a word of their own: `--db-pass`, but not `--bypass`.
const SECRET_WORDS: &str = "pass pw pwd jwt otp totp";
/// A name that ends so tells where a secret is, or something else about it.
const ABOUT_A_SECRET: &str = "file path dir name url type limit";
/// Before `token`, these make it a place in a list or a piece of text.
const PLAIN_TOKENS: &str = "page paging pagination next continuation cursor starting stop max";

/// A run of this many letters and digits together is taken for a token.
const SHORTEST_TOKEN: usize = 16;
/// And so is a run of this many characters of any kind.
const LONGEST_WORD: usize = 32;

impl Arg {
    /// Whether the author says that it is secret, or it is free text whose name says so.
    #[inline(never)]
    pub(crate) fn is_secret(&self) -> bool {
        let is_free_text = self.takes_value() && matches!(self.ty, Type::Str | Type::Url) && self.choices.is_empty();
        self.secret.unwrap_or_else(|| {
            // A long flag says what it is; `-p` has only its value name to go by.
            let value_name = self.value_names.first().filter(|_| !self.name.starts_with("--"));
            is_free_text
                && (names_a_secret(&self.name)
                    || self.env.as_ref().is_some_and(|name| names_a_secret(name))
                    || value_name.is_some_and(|name| names_a_secret(name)))
        })
    }

    /// The defaults, unless one of them may not be shown. None is ever shown in part.
    #[inline(never)]
    pub(crate) fn shown_defaults(&self) -> &[String] {
        let looks_secret = |value| holds_credential(value) || self.ty == Type::Str && is_token_shaped(value);
        let is_withheld = |value| match self.choices.iter().find(|choice| choice.name == value) {
            Some(choice) => choice.hidden,
            None => self.secret.is_none() && looks_secret(value),
        };
        if self.defaults.iter().any(|value| self.is_secret() || is_withheld(&**value)) { &[] } else { &self.defaults }
    }
}

/// Whether a flag, a variable or a key with this name holds a credential.
#[inline(never)]
pub(crate) fn names_a_secret(name: &str) -> bool {
    // Both the letters alone, for `api-key` and `apiKey`, and each word.
    let (mut letters, mut word_start, mut has_secret_word) = (String::with_capacity(name.len()), 0, false);
    for byte in name.bytes().chain(*b" ") {
        if byte.is_ascii_alphabetic() {
            letters.push(char::from(byte.to_ascii_lowercase()));
        } else if let Some(word @ [_, ..]) = letters.as_bytes().get(word_start..) {
            has_secret_word |= word.len() <= 4 && text::is_one_of(&letters[word_start..], SECRET_WORDS);
            word_start = letters.len();
        }
    }
    let ends_with_any = |text: &str, ends| text::parts(ends, b' ').any(|end| text.ends_with(end));
    let is_token = text::find(&letters, "token").is_some_and(|at| {
        let (before, after) = letters.split_at(at);
        !ends_with_any(before, PLAIN_TOKENS) && !after.starts_with("tokeni") && !after.ends_with("count")
    });
    let has_secret_part = || SECRET_PARTS.iter().any(|part| text::find(&letters, part).is_some());
    (has_secret_word || is_token || has_secret_part()) && !ends_with_any(&letters, ABOUT_A_SECRET)
}

/// Whether `value` has a user before an `@`, a query, or a password.
#[inline(never)]
fn holds_credential(value: &str) -> bool {
    has_login(value) || has_any(after(value, b'?'), "=") || holds_password(value)
}

/// Whether an `@` follows a colon and comes before a host.
fn has_login(value: &str) -> bool {
    after(after(value, b':'), b'@').starts_with(|c: char| c.is_ascii_alphanumeric())
}

fn after(value: &str, separator: u8) -> &str {
    text::split(value, separator).1.unwrap_or_default()
}

/// Whether `value` is an address with a password in it, or has a key that names a secret.
#[inline(never)]
pub(crate) fn holds_password(value: &str) -> bool {
    // The last part is followed by nothing, so it is no key.
    let mut keys = value.as_bytes().rsplit(|byte| b"=: ?&".contains(byte)).skip(1);
    after(value, b':').strip_prefix("//").is_some_and(has_login)
        || keys.any(|key| names_a_secret(std::str::from_utf8(key).unwrap_or_default()))
}

/// Whether `value` has a long run that mixes letters and digits, or a very long one.
#[inline(never)]
pub(crate) fn is_token_shaped(value: &str) -> bool {
    let is_mixed = |run: &[u8]| run.iter().any(u8::is_ascii_digit) && run.iter().any(u8::is_ascii_alphabetic);
    let mut runs = value.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !b"-_+".contains(byte));
    runs.any(|run| run.len() >= LONGEST_WORD || run.len() >= SHORTEST_TOKEN && is_mixed(run))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_say_what_is_secret() {
        for name in ["--token", "GH_TOKEN", "PGPASSWORD", "--api-key", "apiKey", "--secret-id", "--db-pass", "--jwt"] {
            assert!(names_a_secret(name), "{name}");
        }
        for name in ["--page-token", "--max-tokens", "--sort-key", "--password-file", "--tokenizer", "--bypass"] {
            assert!(!names_a_secret(name), "{name}");
        }
    }

    #[test]
    fn a_default_is_shown_whole_or_not_at_all() {
        let is_shown = |value| !Arg::option("--from", Type::Str).default_value(value).shown_defaults().is_empty();
        for value in ["host=db password=S", "db://me:S@host", "https://h/?sig=S", "Bearer S", "ghp_0123456789abcdef"] {
            assert!(!is_shown(value), "{value}");
        }
        for value in ["host=db port=5432", "http://localhost:8080/a", "trunk()::@", "me@example.org", "%H:%M"] {
            assert!(is_shown(value), "{value}");
        }
    }
}
