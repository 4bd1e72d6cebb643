//! Reads JSON text onto the tape, keeping the order of keys and every digit of numbers.
//!
//! `serde_json` can do that only with features that would change its behaviour for the host too.

use super::file::Pieces;
use super::shape::Kind;
use super::tape::{Place, Tape};
use super::{Error, number};
use crate::escape::append;

/// How much memory one row, or all that surrounds the long lists, may come to.
const MAX_HELD: usize = 128 << 20;
/// What is counted against that for a value and for a list left in the file, besides their text.
const VALUE_COST: usize = 48;
const PLACE_COST: usize = 16 << 10;

/// A number or a literal is read again when a piece cuts it, so it must not span many.
const MAX_WORD: usize = 1 << 20;

/// Records `text`, which holds exactly one value.
pub(super) fn record_value(tape: &mut Tape, text: &str) -> Result<(), Error> {
    let mut reader = Reader::new(None);
    append(&mut reader.text, text);
    reader.room = usize::MAX;
    reader.value(tape, false)?;
    match reader.peek_token()? {
        None => Ok(()),
        Some(_) => Err(reader.invalid()),
    }
}

/// Appends the next piece of a file. A pointer, so that raw JSON alone links no reading of files.
type Next<'a> = fn(&mut Pieces<'a>, &mut String) -> Result<bool, Error>;

pub(super) struct Reader<'a> {
    pieces: Option<(Pieces<'a>, Next<'a>)>,
    /// The text at hand, and how much of it has been read.
    text: String,
    at: usize,
    /// Where the latest piece starts, in the file and in `text`.
    piece: (u64, usize),
    /// The last string that had escapes, or that a piece cut.
    unescaped: String,
    /// What is left of [`MAX_HELD`].
    room: usize,
}

impl<'a> Reader<'a> {
    fn new(pieces: Option<(Pieces<'a>, Next<'a>)>) -> Self {
        Self { pieces, text: String::new(), at: 0, piece: (0, 0), unescaped: String::new(), room: MAX_HELD }
    }

    /// Starts after `skip` bytes of the text of `pieces`, or after a byte-order mark.
    pub(super) fn open(pieces: Pieces<'a>, skip: usize) -> Result<Self, Error> {
        let mut reader = Self::new(Some((pieces, Pieces::next)));
        reader.refill()?;
        reader.at = if skip == 0 && reader.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { skip };
        Ok(reader)
    }

    /// Starts a row, which has all the room to itself.
    pub(super) fn start_row(&mut self) {
        self.room = MAX_HELD;
    }

    /// One of several. A scalar must end its line, or `2024-01-02` and `1 2` would pass for JSON.
    pub(super) fn document(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let is_bracketed = matches!(self.peek_token()?, Some(b'[' | b'{'));
        self.value(tape, false)?;
        if is_bracketed {
            return Ok(());
        }
        while let Some(b' ' | b'\t' | b'\r') = self.peek()? {
            self.at += 1;
        }
        if matches!(self.peek()?, None | Some(b'\n')) { Ok(()) } else { Err(self.invalid()) }
    }

    /// With `may_leave`, a long list that only objects enclose is left in the file.
    pub(super) fn value(&mut self, tape: &mut Tape, may_leave: bool) -> Result<(), Error> {
        self.spend(VALUE_COST)?;
        match self.peek_token()? {
            Some(b'"') => tape.string(self.string()?),
            Some(b'[') if may_leave => self.long_list(tape),
            Some(b'[') => self.container(tape, Kind::List, false),
            Some(b'{') => self.container(tape, Kind::Object, may_leave),
            _ => self.word(tape),
        }
    }

    fn container(&mut self, tape: &mut Tape, kind: Kind, may_leave: bool) -> Result<(), Error> {
        tape.open(kind)?;
        let closer = if kind == Kind::Object { b'}' } else { b']' };
        let mut is_more = self.enter(closer)?;
        while is_more {
            if kind == Kind::Object {
                if self.peek_token()? != Some(b'"') {
                    return Err(self.invalid());
                }
                tape.key(self.string()?);
                if !self.eat(b':')? {
                    return Err(self.invalid());
                }
            }
            self.value(tape, may_leave)?;
            is_more = self.separator(closer)?;
        }
        tape.close()
    }

    /// Passes the bracket at hand, and returns whether anything comes before its `closer`.
    pub(super) fn enter(&mut self, closer: u8) -> Result<bool, Error> {
        self.at += 1;
        Ok(!self.eat(closer)?)
    }

    /// Passes a comma or `closer`, and returns whether it was a comma.
    #[inline]
    pub(super) fn separator(&mut self, closer: u8) -> Result<bool, Error> {
        match self.peek_token()? {
            Some(byte) if byte == b',' || byte == closer => {
                self.at += 1;
                Ok(byte == b',')
            }
            _ => Err(self.invalid()),
        }
    }

    /// Records the list at hand if it ends in this piece, and otherwise only where it is.
    ///
    /// This only counts brackets. The list is checked when its rows are read.
    fn long_list(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let (start, piece) = (self.at, self.piece);
        let mut place = Place { offset: piece.0, skip: start - piece.1, ..Place::default() };
        self.at += 1;
        place.has_objects = self.peek_token()? == Some(b'{');
        let mut depth = 1;
        while depth > 0 {
            self.at += self.rest().iter().take_while(|byte| !matches!(byte, b'"' | b',' | b'[' | b']')).count();
            match self.peek()?.ok_or_else(|| self.invalid())? {
                b'"' => {
                    self.skip_string()?;
                    continue;
                }
                b',' => place.cells += 1,
                b'[' => depth += 1_usize,
                b']' => depth -= 1,
                _ => {}
            }
            self.at += 1;
        }
        if self.piece == piece {
            self.at = start;
            return self.container(tape, Kind::List, false);
        }
        self.spend(PLACE_COST)?;
        tape.leave_at(place)
    }

    fn skip_string(&mut self) -> Result<(), Error> {
        self.at += 1;
        loop {
            self.at += plain_length(self.rest());
            let byte = self.peek()?.ok_or_else(|| self.invalid())?;
            self.at += 1;
            if byte == b'"' {
                return Ok(());
            }
            // The rest of a longer escape, or of a longer character, is plain.
            if byte == b'\\' && self.peek()?.is_some() {
                self.at += 1;
            }
        }
    }

    /// A number or a literal.
    fn word(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let mut length = 0;
        loop {
            let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'E' | b'.' | b'+' | b'-');
            length += self.rest()[length..].iter().take_while(is_part).count();
            if length < self.rest().len() || length > MAX_WORD || !self.refill()? {
                break;
            }
        }
        self.spend(length)?;
        let word = &self.text[self.at..self.at + length];
        match word {
            "true" => tape.boolean(true)?,
            "false" => tape.boolean(false)?,
            "null" => tape.null()?,
            _ if number::is_json(word.as_bytes()) => tape.decimal(word)?,
            _ => return Err(self.invalid()),
        }
        self.at += length;
        Ok(())
    }

    /// The string whose opening quote is at hand.
    #[inline]
    fn string(&mut self) -> Result<&str, Error> {
        self.at += 1;
        let (start, end) = (self.at, self.at + plain_length(self.rest()));
        if self.text.as_bytes().get(end) != Some(&b'"') {
            return self.unescape();
        }
        self.spend(end - start)?;
        self.at = end + 1;
        Ok(&self.text[start..end])
    }

    #[inline(never)]
    fn unescape(&mut self) -> Result<&str, Error> {
        self.unescaped.clear();
        loop {
            let length = plain_length(self.rest());
            // The tape may write an escape as six bytes.
            self.spend(length + 6)?;
            append(&mut self.unescaped, &self.text[self.at..self.at + length]);
            self.at += length;
            match self.peek()? {
                Some(b'"') => {
                    self.at += 1;
                    return Ok(&self.unescaped);
                }
                Some(b'\\') => {
                    let start = self.at;
                    if let Some(escaped) = self.escape() {
                        append(&mut self.unescaped, escaped.encode_utf8(&mut [0; 4]));
                        continue;
                    }
                    self.at = start;
                    let may_be_cut = self.rest().len() < r"\ud83d\ude80".len();
                    if !may_be_cut || !self.refill()? {
                        return Err(self.invalid());
                    }
                }
                // The start of the next piece.
                Some(b' '..) => {}
                _ => return Err(self.invalid()),
            }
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

    fn rest(&self) -> &[u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, Error> {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) => Ok(Some(byte)),
            None => self.refill().map(|_| self.rest().first().copied()),
        }
    }

    /// Skips white space, then peeks.
    #[inline]
    pub(super) fn peek_token(&mut self) -> Result<Option<u8>, Error> {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) if byte > b' ' => Ok(Some(byte)),
            _ => self.skip_space(),
        }
    }

    #[inline(never)]
    fn skip_space(&mut self) -> Result<Option<u8>, Error> {
        while let Some(b' ' | b'\n' | b'\r' | b'\t') = self.peek()? {
            self.at += 1;
        }
        self.peek()
    }

    /// Passes the next token if it is `byte`.
    #[inline]
    fn eat(&mut self, byte: u8) -> Result<bool, Error> {
        let is_next = self.peek_token()? == Some(byte);
        self.at += usize::from(is_next);
        Ok(is_next)
    }

    /// Drops the text that has been read and appends the next piece. Returns whether there was one.
    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        let Some((pieces, next)) = self.pieces.as_mut().filter(|(pieces, _)| !pieces.is_done()) else {
            return Ok(false);
        };
        self.text.drain(..self.at);
        (self.at, self.piece) = (0, (pieces.offset, self.text.len()));
        next(pieces, &mut self.text)
    }

    #[inline]
    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        let too_large = || Error::new("one JSON value needs more than 128 MiB of memory");
        self.room = self.room.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    #[cold]
    fn invalid(&self) -> Error {
        let mut message = String::from("invalid JSON at byte ");
        number::push_integer(&mut message, (self.piece.0 + self.at as u64).saturating_sub(self.piece.1 as u64));
        Error::new(&message)
    }
}

/// How many bytes come before a quote, a backslash or a control character.
#[inline]
fn plain_length(text: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    // The lowest bit that this sets is the high bit of the first byte below `limit`.
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & (ONES << 7);
    let mut at = 0;
    while let Some(word) = text.get(at..).and_then(<[u8]>::first_chunk).map(|word| u64::from_le_bytes(*word)) {
        let equal = |byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
        match below(word, b' ') | equal(b'"') | equal(b'\\') {
            0 => at += 8,
            found => return at + found.trailing_zeros() as usize / 8,
        }
    }
    at + text[at..].iter().take_while(|&&byte| byte >= b' ' && byte != b'"' && byte != b'\\').count()
}
