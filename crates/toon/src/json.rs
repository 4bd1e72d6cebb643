//! Reads JSON text onto the tape, keeping the order of keys and every digit of numbers.
//!
//! `serde_json` can do that only with features that would change its behaviour for the host too.

use std::borrow::Cow;

use super::bytes::{append, append_byte, as_text, count_until};
use super::file::{Input, Pieces};
use super::shape::Kind;
use super::tape::Tape;
use super::{Error, number, text};

/// How much memory one row, or all that surrounds the long lists, may come to.
const MAX_HELD: usize = 128 << 20;
/// What is counted against that for a value and for a list left in the file, besides their text.
const VALUE_COST: usize = 48;
const PLACE_COST: usize = 16 << 10;

/// A number or a literal is read again when a piece cuts it, so it must not span many.
const MAX_WORD: usize = 1 << 20;

/// Stands for the closing bracket of a value that nothing encloses.
const TOP: u8 = 0;

/// Records `text`, which holds exactly one value.
pub(super) fn record_value(tape: &mut Tape, text: &[u8]) -> Result<(), Error> {
    let mut reader = Reader::new(None);
    (reader.text, reader.room) = (Cow::Borrowed(text), usize::MAX);
    reader.value(tape, None)?;
    match reader.peek_token()? {
        None => Ok(()),
        Some(_) => Err(reader.invalid()),
    }
}

/// Reads the next piece of a file. A pointer, so that raw JSON alone links no reading of files.
type Next<'a> = for<'b> fn(&'b mut Pieces<'a>) -> Result<Cow<'b, str>, Error>;

/// Takes over the list at hand and returns true, or else leaves the reader where it was.
pub(super) type Leave<'a> = &'a mut dyn FnMut(&mut Reader<'_>, &mut Tape) -> Result<bool, Error>;

/// A place between two tokens of a file.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    /// Where a piece starts, and how much of its text comes first.
    piece: u64,
    skip: usize,
}

pub(super) struct Reader<'a> {
    pieces: Option<(Pieces<'a>, Next<'a>)>,
    /// The text at hand, and how much of it has been read.
    text: Cow<'a, [u8]>,
    at: usize,
    /// Where the latest piece starts, in the file and in `text`.
    piece: (u64, usize),
    /// The last string that had escapes, or that a piece cut.
    unescaped: Vec<u8>,
    /// The brackets that will close the lists and objects around the innermost.
    closers: Vec<u8>,
    /// What is left of [`MAX_HELD`].
    pub(super) room: usize,
    /// How many have been passed, outside strings.
    pub(super) commas: usize,
}

impl<'a> Reader<'a> {
    fn new(pieces: Option<(Pieces<'a>, Next<'a>)>) -> Self {
        Self {
            pieces,
            text: Cow::Borrowed(&[]),
            at: 0,
            piece: (0, 0),
            unescaped: Vec::new(),
            closers: Vec::new(),
            room: MAX_HELD,
            commas: 0,
        }
    }

    /// Starts at `position`, or after a byte-order mark there.
    pub(super) fn open(input: &'a Input<'a>, Position { piece, skip }: Position) -> Result<Self, Error> {
        let mut reader = Self::new(Some((input.pieces(piece), Pieces::next)));
        reader.refill()?;
        reader.at =
            if skip == 0 && reader.text.starts_with("\u{feff}".as_bytes()) { '\u{feff}'.len_utf8() } else { skip };
        Ok(reader)
    }

    pub(super) fn position(&self) -> Position {
        Position { piece: self.piece.0, skip: self.at - self.piece.1 }
    }

    pub(super) fn is_in_piece_of(&self, position: Position) -> bool {
        self.piece.0 == position.piece
    }

    /// Returns to a `position` in the piece at hand.
    pub(super) fn go_back(&mut self, position: Position) {
        self.at = self.piece.1 + position.skip;
    }

    /// Counts a list that is left in the file against the room.
    pub(super) fn spend_on_place(&mut self) -> Result<(), Error> {
        self.spend(PLACE_COST)
    }

    /// Starts a row, which has all the room to itself.
    pub(super) fn start_row(&mut self) {
        self.room = MAX_HELD;
    }

    /// One of several. A scalar must end its line, or `2024-01-02` and `1 2` would pass for JSON.
    pub(super) fn document(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let is_bracketed = matches!(self.peek_token()?, Some(b'[' | b'{'));
        self.value(tape, None)?;
        if is_bracketed {
            return Ok(());
        }
        while let Some(b' ' | b'\t' | b'\r') = self.peek()? {
            self.at += 1;
        }
        if matches!(self.peek()?, None | Some(b'\n')) { Ok(()) } else { Err(self.invalid()) }
    }

    /// Records one value. Each list that only objects enclose is first offered to `leave`.
    ///
    /// This is one loop and not a recursion, since a call for each value would cost as much as most values do.
    pub(super) fn value(&mut self, tape: &mut Tape, mut leave: Option<Leave<'_>>) -> Result<(), Error> {
        let (mut closer, mut open_lists) = (TOP, 0_usize);
        loop {
            if closer == b'}' {
                self.key(tape)?;
            }
            self.spend(VALUE_COST)?;
            let mut is_empty = false;
            match self.peek_token()? {
                Some(b'[') if open_lists == 0 && leave.as_mut().map_or(Ok(false), |leave| leave(self, tape))? => {}
                Some(opener @ (b'[' | b'{')) => {
                    tape.open(if opener == b'[' { Kind::List } else { Kind::Object })?;
                    open_lists += usize::from(opener == b'[');
                    append_byte(&mut self.closers, closer);
                    closer = if opener == b'[' { b']' } else { b'}' };
                    self.pass();
                    if !self.eat(closer)? {
                        continue;
                    }
                    is_empty = true;
                }
                first => self.scalar(tape, first)?,
            }
            while closer != TOP && (std::mem::take(&mut is_empty) || !self.separator(closer)?) {
                tape.close()?;
                open_lists -= usize::from(closer == b']');
                closer = self.closers.pop().unwrap_or(TOP);
            }
            if closer == TOP {
                return Ok(());
            }
        }
    }

    /// Reads a key and its colon.
    #[inline(always)]
    fn key(&mut self, tape: &mut Tape) -> Result<(), Error> {
        if !self.eat(b'"')? {
            return Err(self.invalid());
        }
        let (source, length) = self.string()?;
        tape.key_at(source, length);
        if !self.eat(b':')? {
            return Err(self.invalid());
        }
        // Most printers put one space here, which is not worth a search.
        if self.text.get(self.at) == Some(&b' ') {
            self.pass();
        }
        Ok(())
    }

    /// Reads the scalar that starts with `first`. Most are spelled in TOON as they are here, and are copied.
    #[inline(always)]
    fn scalar(&mut self, tape: &mut Tape, first: Option<u8>) -> Result<(), Error> {
        let is_string = first == Some(b'"');
        self.at += usize::from(is_string);
        let (length, kind) = if is_string {
            let (value, after) = self.rest().split_at(count_until(self.rest(), text::is_special));
            if after.first() != Some(&b'"') || !text::has_plain_ends(value) {
                let (source, length) = self.string()?;
                return tape.any_string(&source[..length]);
            }
            (value.len(), tape.kind_in_place(value, tape.text.len(), Kind::Bare))
        } else {
            match self.word()? {
                (length, Some(kind)) => (length, kind),
                (length, None) => {
                    self.spend(length)?;
                    self.at += length;
                    return tape.decimal(&self.text[self.at - length..self.at]);
                }
            }
        };
        self.spend(length)?;
        tape.cell_at(self.rest(), length, kind)?;
        self.at += length + usize::from(is_string);
        Ok(())
    }

    /// Passes the byte at hand.
    pub(super) fn pass(&mut self) {
        self.at += 1;
    }

    /// Passes a comma or `closer`, and returns whether it was a comma.
    #[inline]
    pub(super) fn separator(&mut self, closer: u8) -> Result<bool, Error> {
        match self.peek_token()? {
            Some(b',') => {
                (self.at, self.commas) = (self.at + 1, self.commas + 1);
                Ok(true)
            }
            Some(byte) if byte == closer => {
                self.at += 1;
                Ok(false)
            }
            _ => Err(self.invalid()),
        }
    }

    /// The length of the number or literal at hand, and its kind unless TOON may spell it otherwise.
    #[inline(always)]
    fn word(&mut self) -> Result<(usize, Option<Kind>), Error> {
        let mut is_last = false;
        loop {
            let rest = self.rest();
            let word = match rest {
                _ if rest.starts_with(b"true") => Some((4, Some(Kind::Bare))),
                _ if rest.starts_with(b"null") => Some((4, Some(Kind::Null))),
                _ if rest.starts_with(b"false") => Some((5, Some(Kind::Bare))),
                _ => number::read(rest).map(|(length, is_canonical)| (length, is_canonical.then_some(Kind::Bare))),
            };
            match word {
                Some(word) if rest.get(word.0).map_or(is_last, |&next| !is_in_word(next)) => return Ok(word),
                _ if is_last => return Err(self.invalid()),
                _ => is_last = !self.extend_word()?,
            }
        }
    }

    /// Reads on if the piece may have cut the word at hand, and returns whether it did.
    #[cold]
    fn extend_word(&mut self) -> Result<bool, Error> {
        let rest = self.rest();
        Ok(rest.len() <= MAX_WORD && rest.iter().all(|&byte| is_in_word(byte)) && self.refill()?)
    }

    /// Reads the rest of a string. Returns some text that starts with it, and its length.
    #[inline(always)]
    fn string(&mut self) -> Result<(&[u8], usize), Error> {
        let (start, length) = (self.at, plain_length(self.rest()));
        if self.text.get(start + length) != Some(&b'"') {
            self.unescape()?;
            return Ok((&self.unescaped, self.unescaped.len()));
        }
        self.spend(length)?;
        self.at += length + 1;
        Ok((&self.text[start..], length))
    }

    #[inline(never)]
    fn unescape(&mut self) -> Result<(), Error> {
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
                    return Ok(());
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
        &self.text[self.at..]
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<u8>, Error> {
        match self.text.get(self.at) {
            Some(&byte) => Ok(Some(byte)),
            None => self.refill().map(|_| self.rest().first().copied()),
        }
    }

    /// Skips white space, then peeks.
    #[inline]
    pub(super) fn peek_token(&mut self) -> Result<Option<u8>, Error> {
        match self.text.get(self.at) {
            Some(&byte) if byte > b' ' => Ok(Some(byte)),
            _ => self.skip_space().map_or_else(|| self.peek_later_token(), |token| Ok(Some(token))),
        }
    }

    #[inline(never)]
    fn skip_space(&mut self) -> Option<u8> {
        let rest = self.rest();
        let spaces = count_until(rest, |byte| (byte != b' ') & (byte != b'\n') & (byte != b'\r') & (byte != b'\t'));
        let token = rest.get(spaces).copied();
        self.at += spaces;
        token
    }

    #[cold]
    fn peek_later_token(&mut self) -> Result<Option<u8>, Error> {
        while self.refill()? {
            if let Some(token) = self.skip_space() {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// Passes the next token if it is `byte`.
    #[inline]
    pub(super) fn eat(&mut self, byte: u8) -> Result<bool, Error> {
        let is_next = self.peek_token()? == Some(byte);
        // A branch is predicted, where a sum would wait for the byte.
        if is_next {
            self.pass();
        }
        Ok(is_next)
    }

    /// Drops the text that has been read and appends the next piece. Returns whether there was one.
    #[cold]
    fn refill(&mut self) -> Result<bool, Error> {
        let Some((pieces, next)) = self.pieces.as_mut().filter(|(pieces, _)| !pieces.is_done()) else {
            return Ok(false);
        };
        let mut text = std::mem::take(&mut self.text).into_owned();
        text.drain(..self.at);
        (self.at, self.piece) = (0, (pieces.offset, text.len()));
        append(&mut text, &*next(pieces)?);
        self.text = Cow::Owned(text);
        Ok(true)
    }

    #[inline]
    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        let too_large = || Error::new("one JSON value needs more than 128 MiB of memory");
        self.room = self.room.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    #[cold]
    fn invalid(&self) -> Error {
        let mut message = b"invalid JSON at byte ".to_vec();
        number::push_integer(&mut message, (self.piece.0 + self.at as u64).saturating_sub(self.piece.1 as u64));
        Error::new(as_text(&message))
    }
}

/// How many bytes come before a quote, a backslash or a control character.
#[inline(always)]
fn plain_length(text: &[u8]) -> usize {
    count_until(text, |byte| (byte < b' ') | (byte == b'"') | (byte == b'\\'))
}

/// Whether `byte` could be part of a number or a literal.
#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    byte != b',' && matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'E' | b'.' | b'+' | b'-')
}
