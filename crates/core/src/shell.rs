//! Command lines as a POSIX shell reads them.

use std::ffi::{OsStr, OsString};

/// Joins words into a command that gives the program exactly those words.
pub(crate) fn join(words: &[OsString]) -> String {
    let mut line = String::new();
    for (n, word) in words.iter().enumerate() {
        if n > 0 {
            line.push(' ');
        }
        push_word(&mut line, word);
    }
    line
}

fn push_word(line: &mut String, word: &OsStr) {
    if let Some(text) = word.to_str() {
        // Quoting would be correct here too, but `--flag=a,b` is safe bare and costs fewer tokens.
        let is_bare = |b: u8| b.is_ascii_alphanumeric() || b"-_=,./:".contains(&b);
        if text.starts_with('-') && text.bytes().all(is_bare) {
            line.push_str(text);
        } else {
            push_text(line, text);
        }
        return;
    }
    // A record is UTF-8, so the shell has to make the other bytes itself.
    for chunk in word.as_encoded_bytes().utf8_chunks() {
        if !chunk.valid().is_empty() {
            push_text(line, chunk.valid());
        }
        for byte in chunk.invalid() {
            line.push_str("\"$(printf '\\");
            line.extend([byte >> 6, byte >> 3 & 7, byte & 7].map(|digit| char::from(b'0' + digit)));
            line.push_str("')\"");
        }
    }
}

fn push_text(line: &mut String, text: &str) {
    // NUL is the only thing that the quoter can refuse, and it is allowed here.
    line.push_str(&shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default());
}
