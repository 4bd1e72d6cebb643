//! Copies an author's JSON Schema into a document, checking that it is JSON.

use super::writer::Json;
use crate::text::is_one_of;

/// No schema is this deep, and the stack is finite.
const DEEPEST: usize = 128;

/// Copies `text`. Returns the rest of it from the first thing that is not JSON, if there is one.
pub(super) fn copy<'t>(json: &mut Json, text: &'t str) -> Result<(), &'t str> {
    let mut reader = Reader { rest: text.trim_start_matches('\u{feff}') };
    let is_whole = reader.value(json, DEEPEST).is_some() && reader.rest.trim_ascii().is_empty();
    if is_whole { Ok(()) } else { Err(reader.rest) }
}

struct Reader<'t> {
    rest: &'t str,
}

impl<'t> Reader<'t> {
    fn value(&mut self, json: &mut Json, room: usize) -> Option<()> {
        let (opening, closing) = match () {
            () if self.takes(b'{') => (b'{', b'}'),
            () if self.takes(b'[') => (b'[', b']'),
            () => return self.string().or_else(|| self.scalar()).map(|value| _ = json.raw(value)),
        };
        json.open(opening);
        let mut has_more = !self.takes(closing);
        while has_more {
            if opening == b'{' {
                json.raw(self.string()?).colon();
                self.takes(b':').then_some(())?;
            }
            self.value(json, room.checked_sub(1)?)?;
            has_more = self.takes(b',');
            (has_more || self.takes(closing)).then_some(())?;
        }
        json.close(closing);
        Some(())
    }

    /// A string with its quotes and escapes.
    fn string(&mut self) -> Option<&'t str> {
        self.rest = self.rest.trim_ascii_start();
        let mut body = self.rest.strip_prefix('"')?.as_bytes();
        loop {
            body = match body {
                [b'"', after @ ..] => return self.advance(self.rest.len() - after.len()),
                [b'\\', b'u', after @ ..] if after.get(..4)?.iter().all(u8::is_ascii_hexdigit) => after,
                [b'\\', escaped, after @ ..] if br#""\/bfnrt"#.contains(escaped) => after,
                [byte, after @ ..] if *byte >= b' ' && *byte != b'\\' => after,
                _ => return None,
            };
        }
    }

    fn scalar(&mut self) -> Option<&'t str> {
        let length = self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(byte)).count();
        let word = self.rest.get(..length)?;
        let is_literal = is_one_of(word, "true false null") && word.bytes().all(|byte| byte.is_ascii_lowercase());
        if is_literal || is_number(word.as_bytes()) { self.advance(length) } else { None }
    }

    fn takes(&mut self, token: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.as_bytes().first() == Some(&token) && self.advance(1).is_some()
    }

    fn advance(&mut self, length: usize) -> Option<&'t str> {
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(taken)
    }
}

fn is_number(word: &[u8]) -> bool {
    /// What follows one or more digits.
    fn after_digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        text.get(count..).filter(|_| count > 0)
    }
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let rest = unsigned.strip_prefix(b"0").or_else(|| after_digits(unsigned));
    let rest = rest.and_then(|rest| rest.strip_prefix(b".").map_or(Some(rest), after_digits));
    match rest {
        Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) => {
            after_digits(exponent) == Some(&[])
        }
        _ => rest == Some(&[]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_json_is_copied() {
        let samples = r#"{} | [ ] | { "a" : [1, -0.5e+3, true, null], "b\"\u00e9": {} } | 01 | 1. | -| 1e | True | [1,] | {"a"} | {a:1} | "\x" | "a | {} x | [1 2]"#;
        for text in samples.split('|') {
            let mut json = Json::new(false);
            let copied = copy(&mut json, text).ok().map(|()| serde_json::from_str(&json.finish()).unwrap());
            assert_eq!(copied, serde_json::from_str::<serde_json::Value>(text).ok(), "{text}");
        }
        assert!(copy(&mut Json::new(false), &"[".repeat(100_000)).is_err());
    }
}
