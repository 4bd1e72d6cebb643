//! Which of a caller's values may be repeated.

use crate::model::{Arg, Type, is_token_shaped, positional_name};
use crate::text::{self, has_any};

/// The most bytes of ordinary text.
const SHORT_TEXT: usize = 64;

/// Anywhere in a name, these suggest a secret. A wrong guess costs only a hint, so the lists are generous.
#[rustfmt::skip]
const SECRET_PARTS: &[&str] =
    &["pass", "token", "secret", "cred", "auth", "key", "cookie", "session", "private", "bearer", "mnemonic", "signature", "header"];
/// These do so as a word of their own.
#[rustfmt::skip]
const SECRET_WORDS: &[&str] =
    &["pw", "pwd", "pin", "otp", "totp", "mfa", "jwt", "sig", "sas", "pat", "psk", "seed", "salt", "dsn", "code", "license", "nonce"];
/// These have one of the parts in them and mean something else.
const HARMLESS_WORDS: &[&str] = &["author", "authors", "keyword", "keywords"];

/// Whether `value` is a value of an enum, or ordinary text in an argument whose names suggest no secret.
#[inline(never)]
pub(crate) fn is_plain(arg: &Arg, value: &str) -> bool {
    let is_choice = arg.public_choices().any(|choice| choice.name == value);
    arg.secret != Some(true) && (is_choice || is_ordinary(value) && !suggests_secret(arg))
}

/// Whether `value` is a number or short text, with nothing in it that could join a name to a secret.
#[inline(never)]
pub(crate) fn is_ordinary(value: &str) -> bool {
    let is_broken = |c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER;
    let follows_a_scheme = text::parts(value, b' ').any(|word| text::is_one_of(word, "bearer basic") && word != value);
    value.len() <= SHORT_TEXT
        && !has_any(value, "=:@?$\"'`\\")
        && !value.chars().any(is_broken)
        && !is_token_shaped(value)
        && !follows_a_scheme
}

/// Whether the author or any of the argument's names says that it may hold a secret.
#[inline(never)]
pub(crate) fn suggests_secret(arg: &Arg) -> bool {
    arg.secret.unwrap_or_else(|| {
        // A number is a count, as in `--max-tokens`, unless a word such as `pin` says otherwise.
        let parts = if matches!(arg.ty, Type::Int | Type::Num) { &[] } else { SECRET_PARTS };
        let others = arg.aliases.iter().chain(&arg.hidden_aliases).chain(&arg.value_names).chain(&arg.env);
        arg.takes_value() && arg.choices.is_empty() && others.chain([&arg.name]).any(|name| tells(name, parts))
    })
}

/// Whether a flag with this name may hold a secret.
pub(crate) fn is_telling(name: &str) -> bool {
    tells(name, SECRET_PARTS)
}

#[inline(never)]
fn tells(name: &str, secret_parts: &[&str]) -> bool {
    let name = positional_name(name);
    text::parts(&name, b'-').flat_map(|part| text::parts(part, b'_')).any(|word| {
        let has_part = secret_parts.iter().any(|part| part.len() <= word.len() && text::find(word, part).is_some());
        has_part && !HARMLESS_WORDS.contains(&word) || SECRET_WORDS.contains(&word)
    })
}

/// Whether `value` is empty, which some shells drop, or names input that has been read and is gone.
pub(super) fn is_unrepeatable(value: &str) -> bool {
    matches!(value, "" | "-" | "/dev/stdin") || value.starts_with("/dev/fd/") || value.starts_with("/proc/self/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_plain_values_are_repeated() {
        let is_repeated = |flag: &str, value| is_plain(&Arg::option(flag, Type::Str), value);
        for (flag, value) in [("--limit", "-20"), ("--author", "Ada L"), ("--db", "work/notes.json"), ("-q", "größe")]
        {
            assert!(is_repeated(flag, value), "{flag} {value}");
        }
        for value in
            ["Bearer S", "password=S", "me:S", "a?b", "@x", r"C\me", "$X", "it's", "ghp_0123456789abcdef", "a\nb"]
        {
            assert!(!is_repeated("--set", value), "{value}");
        }
        for flag in ["--pass", "--jwt", "--api-key", "--pin", "--auth", "--session-id", "--dbPassword"] {
            assert!(!is_repeated(flag, "1234"), "{flag}");
        }
    }
}
