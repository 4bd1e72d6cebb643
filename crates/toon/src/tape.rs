//! Records a value as rows: the elements of a top-level list, or else the one value.
//!
//! Cells go straight into their final spelling. Each distinct shape is kept once, so uniform rows
//! take about as much memory as their output. A list of objects inside the one value, as in
//! `{"total": 9, "items": [...]}`, gets a tape of its own, so that its elements are rows too.

use std::ops::Range;

use super::bytes::{append, append_start};
use super::intern::Interner;
use super::shape::{END, Kind};
use super::{Error, number, text};

/// How deep lists and objects may nest within a row. It bounds every recursion in the encoder.
const MAX_DEPTH: usize = 128;

/// How many lists get a tape however short they are, and how many rows pay for each further one.
/// Without a limit, a map of many short lists would spend its time and memory on setting tapes up.
const FREE_LISTS: usize = 8;
const ROWS_PER_LIST: usize = 32;

/// How much text is worth a write of its own.
pub(super) const CHUNK: usize = 32 * 1024;

/// How much of a list that is read again and again is held at a time, in bytes.
const BATCH: usize = 128 * 1024;

/// Takes the next rows of a list, and returns whether it wants more.
pub(super) type Take<'a> = &'a mut dyn FnMut(&Tape) -> Result<bool, Error>;

/// Passes the rows of the list at a place to the taker, a batch at a time.
pub(super) type Reread<'a> = &'a dyn Fn(Place, Take<'_>) -> Result<(), Error>;

/// A list that is too long to hold: where to find it, and what is known of it without reading it.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// Which of its source's long lists it is.
    pub(super) number: usize,
    /// Roughly how many scalars it holds.
    pub(super) cells: usize,
    pub(super) has_objects: bool,
}

/// Reads JSON text into a tape. A pointer, so that programs without raw JSON link no parser.
pub(super) type JsonReader = fn(&mut Tape, &[u8]) -> Result<(), Error>;

/// What the next scalar is.
#[derive(Clone, Copy, Default)]
pub(super) enum Expect {
    #[default]
    Value,
    Key,
    Json(JsonReader),
}

/// Neighbouring rows of one shape.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) shape: u32,
    pub(super) rows: u32,
}

/// A place between two cells of a tape.
pub(super) struct Cursor<'a> {
    widths: std::slice::Iter<'a, u8>,
    /// Where the next cell starts in [`Tape::text`].
    pub(super) offset: usize,
}

impl Cursor<'_> {
    /// Passes `cells` cells and their commas, and returns the new offset.
    #[inline]
    pub(super) fn pass(&mut self, mut cells: usize) -> usize {
        while cells > 0 {
            let Some(&width) = self.widths.next() else { break };
            self.offset += usize::from(width);
            cells -= usize::from(width < u8::MAX);
        }
        self.offset
    }
}

#[derive(Default)]
pub(super) struct Tape {
    /// Every scalar, each followed by a comma.
    pub(super) text: Vec<u8>,
    /// The length of each, with its comma. A byte of 255 adds to the next.
    pub(super) widths: Vec<u8>,
    pub(super) runs: Vec<Run>,
    pub(super) shapes: Interner,
    /// Where the rows are, if they are not on this tape.
    pub(super) place: Option<Place>,
    pub(super) rows: usize,
    pub(super) is_list: bool,
    pub(super) expect: Expect,
    /// Whether the first cell of any row may read as a record at the start of a line.
    pub(super) has_record_like_start: bool,
    /// Where the current row starts in the text.
    row_start: usize,
    /// The shape of the current row so far.
    shape: Vec<u8>,
    depth: usize,
    max_depth: usize,
    /// The depth of the elements of the outermost open list, while they could have their own tape.
    list_depth: Option<usize>,
    /// The tapes of the lists inside the value, and the rows on them all.
    #[expect(clippy::vec_box, reason = "each is boxed already, and moving one out takes much code")]
    pub(super) lists: Vec<Box<Tape>>,
    list_rows: usize,
    /// The tape to go back to when this one's list closes.
    outer: Option<Box<Tape>>,
}

impl Tape {
    /// Boxed, so that handing it on copies a pointer. With `is_list`, each value will be a row.
    #[inline(never)]
    pub(super) fn new(is_list: bool) -> Box<Self> {
        Box::new(Self {
            text: Vec::with_capacity(512),
            widths: Vec::with_capacity(64),
            shape: Vec::with_capacity(128),
            runs: Vec::with_capacity(16),
            is_list,
            max_depth: MAX_DEPTH,
            ..Self::default()
        })
    }

    /// Fails if a `Serialize` ignored an error and left a row half done.
    pub(super) fn check_complete(&self) -> Result<(), Error> {
        if self.shape.is_empty() && self.outer.is_none() && (self.is_list || self.rows == 1) {
            return Ok(());
        }
        Err(Error::new("a value was left unfinished"))
    }

    /// A cursor before the first cell.
    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor { widths: self.widths.iter(), offset: 0 }
    }

    /// Roughly how many scalars the rows hold.
    pub(super) fn cells(&self) -> usize {
        self.place.map_or(self.widths.len(), |place| place.cells)
    }

    /// Whether the first row is an object.
    pub(super) fn has_objects(&self) -> bool {
        match self.place {
            Some(place) => place.has_objects,
            None => self.rows > 0 && self.shapes.get(0).first() == Some(&(Kind::Object as u8)),
        }
    }

    /// How many of the rows in `window` have each shape.
    pub(super) fn counts(&self, window: &Range<usize>) -> Vec<usize> {
        let (mut counts, mut start) = (vec![0; self.shapes.len()], 0);
        for run in &self.runs {
            let end = start + run.rows as usize;
            counts[run.shape as usize] += end.min(window.end).saturating_sub(start.max(window.start));
            start = end;
        }
        counts
    }

    /// Call after each row. Hands a full batch to `take` and forgets it. Returns whether to go on.
    #[inline(never)]
    pub(super) fn offer(&mut self, take: Take<'_>) -> Result<bool, Error> {
        self.check_complete()?;
        if !self.is_full() {
            return Ok(true);
        }
        let wants_more = take(self)?;
        self.clear();
        Ok(wants_more)
    }

    /// Roughly the memory in use, in bytes.
    pub(super) fn size(&self) -> usize {
        // A row such as `{}` has no text, but may start a run.
        self.text.len() + self.shapes.size() + self.runs.len()
    }

    /// Whether it holds a whole batch.
    pub(super) fn is_full(&self) -> bool {
        self.size() >= BATCH
    }

    /// Forgets the rows.
    #[inline(never)]
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.widths.clear();
        self.runs.clear();
        self.shapes.clear();
        (self.rows, self.row_start, self.has_record_like_start) = (0, 0, false);
    }

    /// Records a list whose rows stay at `place`. Only objects may enclose it.
    pub(super) fn leave_at(&mut self, place: Place) -> Result<(), Error> {
        self.open(Kind::List)?;
        if !self.is_list {
            self.enter_list();
        }
        self.place = Some(place);
        self.close()
    }

    #[inline]
    pub(super) fn key(&mut self, key: &[u8]) {
        self.shape.extend_from_slice(key);
    }

    /// Takes the first `length` bytes of `source` as a key.
    #[inline(always)]
    pub(super) fn key_at(&mut self, source: &[u8], length: usize) {
        append_start::<32>(&mut self.shape, source, length);
    }

    #[inline(never)]
    pub(super) fn open(&mut self, kind: Kind) -> Result<(), Error> {
        if !matches!(self.expect, Expect::Value) {
            return Err(Error::new("a map key cannot be a list or an object"));
        }
        if self.depth == self.max_depth {
            return Err(Error::new("the value nests more than 128 levels deep"));
        }
        if self.is_list {
            self.descend(kind);
        } else {
            self.open_outside_rows(kind);
        }
        Ok(())
    }

    fn descend(&mut self, kind: Kind) {
        self.depth += 1;
        self.shape.push(kind as u8);
    }

    #[cold]
    fn open_outside_rows(&mut self, kind: Kind) {
        match kind {
            Kind::List if self.depth == 0 => return self.is_list = true,
            Kind::List if self.list_depth.is_none() => self.list_depth = Some(self.depth + 1),
            Kind::Object if self.is_worth_a_tape() => self.enter_list(),
            _ => {}
        }
        self.descend(kind);
    }

    /// Whether the next value is the first in a list that only objects enclose. No table can have
    /// such a list in a cell, so its layout depends on its own rows alone.
    fn is_worth_a_tape(&self) -> bool {
        self.list_depth == Some(self.depth)
            && self.shape.last() == Some(&(Kind::List as u8))
            && self.lists.len() < FREE_LISTS + self.list_rows / ROWS_PER_LIST
    }

    fn enter_list(&mut self) {
        let mut list = Self::new(true);
        list.max_depth = self.max_depth - self.depth;
        self.outer = Some(self.switch_to(list));
    }

    /// Ends the list whose elements are the rows. At the top, it is no part of any row.
    #[cold]
    fn leave_list(&mut self) -> Result<(), Error> {
        self.shapes.unlist();
        let Some(outer) = self.outer.take() else {
            return Ok(());
        };
        let (rows, list) = (self.rows, self.switch_to(outer));
        let number = self.lists.len();
        self.lists.push(list);
        self.list_rows += rows;
        self.expect = Expect::Key;
        self.integer(number as u64)?;
        self.token("", Kind::Rows)?;
        self.close()
    }

    /// Changes places with `other`, so that recording a cell never asks which tape it is for.
    #[inline(never)]
    fn switch_to(&mut self, mut other: Box<Self>) -> Box<Self> {
        std::mem::swap(self, &mut other);
        other
    }

    #[inline(never)]
    pub(super) fn close(&mut self) -> Result<(), Error> {
        let Some(depth) = self.depth.checked_sub(1) else {
            return self.leave_list();
        };
        self.list_depth.take_if(|elements| *elements > depth);
        self.depth = depth;
        self.end_value(END)
    }

    pub(super) fn null(&mut self) -> Result<(), Error> {
        self.token("null", Kind::Null)
    }

    pub(super) fn boolean(&mut self, value: bool) -> Result<(), Error> {
        self.token(if value { "true" } else { "false" }, Kind::Bare)
    }

    #[inline(never)]
    pub(super) fn integer(&mut self, value: impl itoa::Integer) -> Result<(), Error> {
        self.token(itoa::Buffer::new().format(value), Kind::Bare)
    }

    /// Records a number that follows JSON's grammar.
    pub(super) fn decimal(&mut self, number: &[u8]) -> Result<(), Error> {
        if !matches!(self.expect, Expect::Value) {
            return self.divert(number);
        }
        let start = self.text.len();
        number::push_canonical(&mut self.text, number);
        self.end_cell(start, Kind::Bare)
    }

    /// Records a float in its fewest digits, which need little of the work of [`Self::decimal`].
    pub(super) fn shortest(&mut self, number: &str) -> Result<(), Error> {
        let Some(plain) = number::plain_float(number).filter(|_| matches!(self.expect, Expect::Value)) else {
            return self.decimal(number.as_bytes());
        };
        let start = self.text.len();
        self.text.extend_from_slice(plain.as_bytes());
        self.end_cell(start, Kind::Bare)
    }

    #[inline(never)]
    pub(super) fn string(&mut self, value: &[u8]) -> Result<(), Error> {
        if !matches!(self.expect, Expect::Value) {
            return self.divert(value);
        }
        if !text::is_plain(value) {
            return self.any_string(value);
        }
        let start = self.text.len();
        self.text.extend_from_slice(value);
        let kind = self.kind_in_place(value, start, Kind::Bare);
        self.end_cell(start, kind)
    }

    /// Records a string that may need quotes.
    #[inline(never)]
    pub(super) fn any_string(&mut self, value: &[u8]) -> Result<(), Error> {
        let start = self.text.len();
        let kind = text::push_string(&mut self.text, value);
        let kind = self.kind_in_place(value, start, kind);
        self.end_cell(start, kind)
    }

    /// The kind that the shape gets for the string `value`, whose cell is at `start`.
    #[inline(always)]
    pub(super) fn kind_in_place(&mut self, value: &[u8], start: usize, kind: Kind) -> Kind {
        let has_key = self.shape.last().is_some_and(|&byte| byte < END);
        let is_first = start == self.row_start;
        let is_record_like = (is_first || !has_key) && text::is_record_like(value);
        self.has_record_like_start |= is_first && is_record_like;
        match kind {
            // Only lists are joined, and telling other strings apart would multiply the shapes.
            _ if has_key => Kind::Bare,
            Kind::Bare if is_record_like => Kind::RecordLike,
            _ => kind,
        }
    }

    /// Records the first `length` bytes of `source`, which are a scalar as TOON spells it.
    #[inline(always)]
    pub(super) fn cell_at(&mut self, source: &[u8], length: usize, kind: Kind) -> Result<(), Error> {
        let start = self.text.len();
        append_start::<32>(&mut self.text, source, length);
        self.end_cell(start, kind)
    }

    #[inline(never)]
    fn token(&mut self, token: &str, kind: Kind) -> Result<(), Error> {
        if !matches!(self.expect, Expect::Value) {
            return self.divert(token.as_bytes());
        }
        let start = self.text.len();
        self.text.extend_from_slice(token.as_bytes());
        self.end_cell(start, kind)
    }

    /// Takes a scalar that is not a cell.
    #[inline(never)]
    fn divert(&mut self, text: &[u8]) -> Result<(), Error> {
        if let Expect::Json(read) = std::mem::take(&mut self.expect) {
            return read(self, text);
        }
        append(&mut self.shape, text);
        Ok(())
    }

    #[inline(always)]
    fn end_cell(&mut self, start: usize, kind: Kind) -> Result<(), Error> {
        self.text.push(b',');
        let mut width = self.text.len() - start;
        if width >= usize::from(u8::MAX) {
            width = self.carry(width);
        }
        self.widths.push(width as u8);
        self.end_value(kind as u8)
    }

    /// Records all of a long cell's width but the remainder, which it returns.
    #[cold]
    fn carry(&mut self, width: usize) -> usize {
        let full = usize::from(u8::MAX);
        self.widths.resize(self.widths.len() + width / full, u8::MAX);
        width % full
    }

    fn end_value(&mut self, mark: u8) -> Result<(), Error> {
        self.shape.push(mark);
        if self.depth == 0 { self.end_row() } else { Ok(()) }
    }

    #[inline(never)]
    fn end_row(&mut self) -> Result<(), Error> {
        if self.shape.len() >= u32::MAX as usize || self.shapes.len() >= i32::MAX as usize {
            return Err(Error::new("the keys of one row or object take more than 4 GiB"));
        }
        self.count_row();
        self.shape.clear();
        self.row_start = self.text.len();
        self.reserve();
        Ok(())
    }

    /// Grows a long text by a quarter, where `String` would double it.
    fn reserve(&mut self) {
        let length = self.text.len();
        if length > 2 * CHUNK && self.text.capacity() - length < CHUNK {
            self.text.reserve_exact(CHUNK + length / 4);
        }
    }

    fn count_row(&mut self) {
        self.rows += 1;
        match self.runs.last_mut() {
            Some(run) if run.rows < u32::MAX && self.shapes.is(run.shape as usize, &self.shape) => run.rows += 1,
            _ => self.runs.push(Run { shape: self.shapes.intern(0, &self.shape) as u32, rows: 1 }),
        }
    }
}
