//! Which arguments are secret, and masking what must not be shown.

use crate::model::{Arg, Type};

pub(crate) const MASK: &str = "***";

/// Shorter secrets are masked only as whole words, or a secret `e` would garble every message.
const SHORT_SECRET: usize = 4;

/// A user name this long in a URL is taken for a token, as in `https://TOKEN@host`.
const TOKEN_AS_USER: usize = 15;

pub(crate) fn is_secret(arg: &Arg) -> bool {
    let free_text = arg.takes_value() && matches!(arg.ty, Type::Str | Type::Url) && arg.choices.is_empty();
    arg.secret.unwrap_or_else(|| {
        // A long flag says what it is; `-p` has only its value name to go by.
        let value_name = arg.value_names.first().filter(|_| !arg.name.starts_with("--"));
        let names = [Some(&arg.name), arg.env.as_ref(), value_name];
        free_text && names.into_iter().flatten().any(|name| sounds_secret(name))
    })
}

/// Whether a flag, variable or URL parameter with this name holds a credential.
pub(crate) fn sounds_secret(name: &str) -> bool {
    const SECRETS: [&str; 9] =
        ["password", "passwd", "passphrase", "secret", "credential", "apikey", "accesskey", "privatekey", "authkey"];
    const ABOUT_A_SECRET: [&str; 8] = ["file", "path", "dir", "name", "url", "type", "limit", "count"];
    const PLAIN_TOKENS: [&str; 9] =
        ["page", "paging", "pagination", "next", "continuation", "cursor", "starting", "stop", "max"];

    let letters = name.chars().filter(char::is_ascii_alphabetic);
    let name: String = letters.map(|c| c.to_ascii_lowercase()).collect();
    if ABOUT_A_SECRET.iter().any(|end| name.ends_with(end)) && !name.ends_with("account") {
        return false;
    }
    let is_token = |(before, after): (&str, &str)| {
        !PLAIN_TOKENS.iter().any(|word| before.ends_with(word))
            && !["iz", "is"].iter().any(|start| after.starts_with(start))
    };
    SECRETS.iter().any(|word| name.contains(word)) || name.split_once("token").is_some_and(is_token)
}

/// The defaults of `arg` that may be shown.
pub(crate) fn shown_defaults(arg: &Arg) -> Vec<String> {
    let is_hidden = |value: &String| arg.choices.iter().any(|c| c.hidden && c.name == *value);
    if arg.defaults.is_empty() || is_secret(arg) || arg.defaults.iter().any(is_hidden) {
        return Vec::new();
    }
    arg.defaults.iter().map(|value| mask_urls(value)).collect()
}

/// Values that must not appear in a message.
#[derive(Clone, Default)]
pub(crate) struct Secrets(Vec<String>);

impl Secrets {
    /// Adds a value, in the forms that a message is likely to give it.
    pub(crate) fn add(&mut self, value: &str) {
        if value.is_empty() {
            return;
        }
        self.0.push(value.to_owned());
        self.0.push(value.replace('\\', "\\\\").replace('"', "\\\""));
        // A message that is wrapped, or cut to its last lines, holds the value in pieces.
        for piece in value.split_whitespace().filter(|piece| piece.len() >= 2 * SHORT_SECRET) {
            self.0.push(piece.to_owned());
        }
    }

    /// The same, and what is secret in the defaults of `args`.
    pub(crate) fn with_defaults<'a>(mut self, args: impl Iterator<Item = &'a Arg>) -> Self {
        for arg in args {
            arg.defaults.iter().for_each(|value| self.add_fallback(arg, value));
        }
        self
    }

    /// Adds what is secret in a value that `arg` has when it is not given.
    pub(crate) fn add_fallback(&mut self, arg: &Arg, value: &str) {
        self.add_from_urls(value);
        if is_secret(arg) {
            self.add_value_of(arg, value);
        }
    }

    /// Adds a value of `arg`, and each of the values that its delimiter parts.
    pub(crate) fn add_value_of(&mut self, arg: &Arg, value: &str) {
        self.add(value);
        arg.form.delimiter.into_iter().flat_map(|delimiter| value.split(delimiter)).for_each(|part| self.add(part));
    }

    /// Adds the credentials inside any URL in `value`.
    pub(crate) fn add_from_urls(&mut self, value: &str) {
        for rest in value.split("://").skip(1) {
            for span in credentials(rest) {
                self.add(&rest[span]);
            }
        }
    }

    /// Whether `word` holds a secret too long to be there by coincidence.
    pub(crate) fn is_in(&self, word: &str) -> bool {
        self.0.iter().any(|secret| secret.len() >= 2 * SHORT_SECRET && word.contains(secret))
    }

    /// Masks one word of a command that has to run, so only a secret that cannot be a coincidence.
    pub(crate) fn mask_word(&self, word: &str) -> String {
        if self.is_in(word) { self.mask(word) } else { mask_urls(word) }
    }

    pub(crate) fn mask(&self, text: &str) -> String {
        // Longest first, so that a secret that holds another is masked whole.
        let mut present: Vec<&str> = Vec::new();
        for secret in self.0.iter().filter(|secret| text.contains(*secret)) {
            if let Err(at) = present.binary_search_by(|known| (secret.len(), &**secret).cmp(&(known.len(), known))) {
                present.insert(at, secret);
            }
        }
        present.iter().fold(mask_urls(text), |text, secret| mask_value(&text, secret))
    }
}

fn mask_value(text: &str, secret: &str) -> String {
    let in_word = |at: usize| {
        text[..at].ends_with(char::is_alphanumeric) || text[at + secret.len()..].starts_with(char::is_alphanumeric)
    };
    let found = text.match_indices(secret).map(|(at, _)| at);
    let found = found.filter(|&at| secret.len() >= SHORT_SECRET || !in_word(at));
    let mut masked = String::new();
    push_masked(&mut masked, text, &found.map(|at| at..at + secret.len()).collect::<Vec<_>>());
    masked
}

/// `text` with the password and any credential parameter of each URL masked.
pub(crate) fn mask_urls(text: &str) -> String {
    let mut parts = text.split("://");
    let mut masked = parts.next().unwrap_or_default().to_owned();
    for rest in parts {
        masked.push_str("://");
        push_masked(&mut masked, rest, &credentials(rest));
    }
    masked
}

pub(crate) fn has_url_credentials(text: &str) -> bool {
    text.split("://").skip(1).any(|rest| !credentials(rest).is_empty())
}

fn push_masked(out: &mut String, text: &str, spans: &[std::ops::Range<usize>]) {
    let mut start = 0;
    for span in spans {
        out.push_str(&text[start..span.start]);
        out.push_str(MASK);
        start = span.end;
    }
    out.push_str(&text[start..]);
}

/// Where the credentials are in the text that follows a URL's `://`, in order.
fn credentials(rest: &str) -> Vec<std::ops::Range<usize>> {
    let url = rest.split(char::is_whitespace).next().unwrap_or_default();
    let mut spans: Vec<_> = token_as_user(url).into_iter().chain(password(url)).collect();
    let mut at = spans.last().map_or(0, |span| span.end);
    for parameter in url[at..].split(['?', '&', ';', '#']) {
        if let Some((name, value)) = parameter.split_once('=')
            && !value.is_empty()
            && sounds_secret(name)
        {
            spans.push(at + name.len() + 1..at + parameter.len());
        }
        at += parameter.len() + 1;
    }
    spans
}

fn token_as_user(url: &str) -> Option<std::ops::Range<usize>> {
    let (login, _) = url.split(['/', '?']).next()?.split_once('@')?;
    let user = login.split(':').next()?;
    (user.len() >= TOKEN_AS_USER).then_some(0..user.len())
}

fn password(url: &str) -> Option<std::ops::Range<usize>> {
    let (user, after) = url.split_once(':')?;
    // People leave `/` unescaped in passwords, so it ends the authority only after a host and port.
    let authority = after.split(['/', '?']).next().unwrap_or_default();
    let is_in_query = after.split('@').next().is_some_and(|before| before.contains('?'));
    let is_host = user.contains(['.', '@']) || user == "localhost" || after.contains("/@") || is_in_query;
    let is_drive = user.len() == 1 && authority.is_empty();
    if user.contains(['/', '?', '[']) || is_drive || is_host && authority.parse::<u16>().is_ok() {
        return None;
    }
    let length = authority.rfind('@').or_else(|| after.find('@')).filter(|&length| length > 0)?;
    Some(user.len() + 1..user.len() + 1 + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_say_what_is_secret() {
        for name in ["--token", "GH_TOKEN", "PGPASSWORD", "--api-key", "--client-secret", "apiKey", "--secret-id"] {
            assert!(sounds_secret(name), "{name}");
        }
        for name in ["--page-token", "--max-tokens", "--sort-key", "--password-file", "--tokenizer", "pageToken"] {
            assert!(!sounds_secret(name), "{name}");
        }
    }

    #[test]
    fn urls_lose_only_their_credentials() {
        for (url, expected) in [
            ("postgres://me:p@ss@db/x", "postgres://me:***@db/x"),
            ("redis://:a/b@host", "redis://:***@host"),
            ("see https://h/?a=1&token=abc&b=2 now", "see https://h/?a=1&token=***&b=2 now"),
            ("https://ghp_0123456789abcdef@host/r.git", "https://***@host/r.git"),
            ("https://0123456789abcdef:x-oauth@host", "https://***:***@host"),
            ("https://h/x?a=1#access_token=abc", "https://h/x?a=1#access_token=***"),
            ("postgres://me:12/ab+c@db/x", "postgres://me:***@db/x"),
            ("postgres://me:/abc@db/x", "postgres://me:***@db/x"),
            ("http://host:8080/a@b", "http://host:***@b"),
            ("http://example.com:8080/a@b", "http://example.com:8080/a@b"),
            ("http://registry:4873/@scope/a", "http://registry:4873/@scope/a"),
            ("http://host:8080/a?to=me@example.com", "http://host:8080/a?to=me@example.com"),
            ("http://host:8080/a", "http://host:8080/a"),
            ("file://C:/mail/me@example.com", "file://C:/mail/me@example.com"),
            ("ssh://git@host:22/repo", "ssh://git@host:22/repo"),
        ] {
            assert_eq!(mask_urls(url), expected);
        }
    }

    #[test]
    fn a_short_secret_is_masked_as_a_word_and_a_long_one_anywhere() {
        let mut secrets = Secrets::default();
        for value in ["e", "hunter2", "hunter2-and-more"] {
            secrets.add(value);
        }
        assert_eq!(secrets.mask("see 'e', xhunter2x, hunter2-and-more"), "see '***', x***x, ***");
    }
}
