//! Reads JSON text onto the tape, keeping the order of keys and every digit of numbers.
//!
//! `serde_json` can do that only with features that would change its behaviour for the host too.

use super::Error;
use super::shape::Kind;
use super::tape::Tape;

/// Records `text`, which holds exactly one value.
pub(super) fn record_value(tape: &mut Tape, text: &str) -> Result<(), Error> {
    let mut reader = Reader::new(text);
    reader.value(tape)?;
    match reader.peek_token() {
        None => Ok(()),
        Some(_) => Err(reader.invalid()),
    }
}

/// Records a program's output: one document as itself, several as a list.
pub(super) fn record_documents(text: &str) -> Result<Box<Tape>, Error> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let (mut reader, mut tape) = (Reader::new(text), Tape::new(false));
    reader.value(&mut tape)?;
    if reader.peek_token().is_some() {
        // The first document was a row after all, even if it is a list.
        (reader, tape) = (Reader::new(text), Tape::new(true));
        while reader.peek_token().is_some() {
            reader.document(&mut tape)?;
        }
    }
    Ok(tape)
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    /// The last string that had escapes.
    unescaped: String,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, at: 0, unescaped: String::new() }
    }

    /// One of several. A scalar must end its line, or `2024-01-02` and `1 2` would pass for JSON.
    fn document(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let is_bracketed = matches!(self.peek_token(), Some(b'[' | b'{'));
        self.value(tape)?;
        self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
        if is_bracketed || matches!(self.peek(), None | Some(b'\n')) {
            return Ok(());
        }
        Err(self.invalid())
    }

    fn value(&mut self, tape: &mut Tape) -> Result<(), Error> {
        match self.peek_token() {
            Some(b'"') => tape.string(self.string()?),
            Some(b'[') => self.container(tape, Kind::List, b']'),
            Some(b'{') => self.container(tape, Kind::Object, b'}'),
            Some(b'-' | b'0'..=b'9') => tape.decimal(self.number()?),
            _ => match self.take_while(|byte| byte.is_ascii_lowercase()) {
                "true" => tape.boolean(true),
                "false" => tape.boolean(false),
                "null" => tape.null(),
                _ => Err(self.invalid()),
            },
        }
    }

    fn container(&mut self, tape: &mut Tape, kind: Kind, closer: u8) -> Result<(), Error> {
        tape.open(kind)?;
        self.at += 1;
        let mut is_more = self.peek_token() != Some(closer);
        while is_more {
            if kind == Kind::Object {
                tape.key(self.string()?);
                self.require(b':')?;
            }
            self.value(tape)?;
            is_more = self.peek_token() == Some(b',');
            self.at += usize::from(is_more);
        }
        self.require(closer)?;
        tape.close()
    }

    fn number(&mut self) -> Result<&'a str, Error> {
        let start = self.at;
        self.eat(b'-');
        if !self.eat(b'0') {
            self.digits()?;
        }
        if self.eat(b'.') {
            self.digits()?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            let _has_sign = self.eat(b'+') || self.eat(b'-');
            self.digits()?;
        }
        Ok(&self.text[start..self.at])
    }

    fn digits(&mut self) -> Result<(), Error> {
        match self.skip_while(|byte| byte.is_ascii_digit()) {
            0 => Err(self.invalid()),
            _ => Ok(()),
        }
    }

    fn string(&mut self) -> Result<&str, Error> {
        let is_plain = |byte| byte >= b' ' && byte != b'"' && byte != b'\\';
        self.require(b'"')?;
        self.unescaped.clear();
        loop {
            let plain = self.take_while(is_plain);
            let is_last = self.eat(b'"');
            if is_last && self.unescaped.is_empty() {
                return Ok(plain);
            }
            self.unescaped.push_str(plain);
            if is_last {
                return Ok(&self.unescaped);
            }
            let escaped = self.escape().ok_or_else(|| self.invalid())?;
            self.unescaped.push(escaped);
        }
    }

    fn escape(&mut self) -> Option<char> {
        let escaped = match self.rest().first_chunk()? {
            b"\\u" => return self.unicode_escape(),
            b"\\n" => '\n',
            b"\\r" => '\r',
            b"\\t" => '\t',
            b"\\b" => '\u{8}',
            b"\\f" => '\u{c}',
            &[b'\\', byte @ (b'"' | b'\\' | b'/')] => char::from(byte),
            _ => return None,
        };
        self.at += 2;
        Some(escaped)
    }

    /// Half a surrogate pair is refused, since TOON forbids both writing and replacing it.
    fn unicode_escape(&mut self) -> Option<char> {
        let first = self.code_unit()?;
        if !(0xd800..0xdc00).contains(&first) {
            return char::from_u32(first);
        }
        let second = self.code_unit().filter(|unit| (0xdc00..0xe000).contains(unit))?;
        char::from_u32(0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00))
    }

    fn code_unit(&mut self) -> Option<u32> {
        let digits = self.rest().strip_prefix(b"\\u")?.get(..4)?;
        let add = |unit: u32, &digit: &u8| Some(unit << 4 | char::from(digit).to_digit(16)?);
        let unit = digits.iter().try_fold(0, add)?;
        self.at += 6;
        Some(unit)
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Skips white space, then peeks.
    fn peek_token(&mut self) -> Option<u8> {
        while let b' ' | b'\n' | b'\r' | b'\t' = self.peek()? {
            self.at += 1;
        }
        self.peek()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn require(&mut self, byte: u8) -> Result<(), Error> {
        self.peek_token();
        if self.eat(byte) { Ok(()) } else { Err(self.invalid()) }
    }

    fn skip_while(&mut self, test: impl Fn(u8) -> bool) -> usize {
        let count = self.rest().iter().take_while(|&&byte| test(byte)).count();
        self.at += count;
        count
    }

    /// `test` must treat all bytes outside ASCII alike, so that no character is split.
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a str {
        let count = self.skip_while(test);
        &self.text[self.at - count..self.at]
    }

    #[cold]
    fn invalid(&self) -> Error {
        Error::new(&format!("invalid JSON at byte {}", self.at))
    }
}
