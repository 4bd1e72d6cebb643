//! The header of a table, and the place of each value in a row.

use super::bytes::append_byte;
use super::columns::{Column, Columns, JOINABLE, NULL, OBJECT, ROOT, SCALAR, Shaping, kind_bit};
use super::shape::{Kind, Node, Tree};
use super::{saving, text};

/// Below this share of filled cells, a table's nulls cost more tokens than repeating the keys.
const MIN_FILLED_PERCENT: u64 = 40;

/// What the cells of a column hold, besides null.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Scalar,
    /// A list of scalars, as `a|b`.
    Joined,
    /// Anything, on one line.
    Any,
}

/// Columns that every row fits.
pub(super) struct Table {
    columns: Columns,
    rows: usize,
    shaping: Shaping,
    /// Whether the body may have values on one line.
    is_compact: bool,
    /// Whether a column that has no other form may be [`Cell::Any`].
    takes_any: bool,
    /// The field list, such as `{id,owner{name,email}}`.
    pub(super) header: Vec<u8>,
    pub(super) cells: Vec<Cell>,
    /// The dotted names of the columns written as `a|b`.
    pub(super) joined: Vec<String>,
    /// How many cells of the whole table the data fills.
    filled: u64,
    /// How many objects its groups stand for. Each sheds a key too.
    grouped: u64,
}

/// How much of a table has been laid out.
#[derive(Clone, Copy, Default)]
struct Mark {
    header: usize,
    cells: usize,
    joined: usize,
    filled: u64,
    grouped: u64,
}

impl Table {
    pub(super) fn new(columns: Columns, rows: usize, shaping: Shaping, is_compact: bool) -> Box<Self> {
        let (header, cells) = (Vec::with_capacity(128), Vec::with_capacity(16));
        Box::new(Self {
            columns,
            rows,
            shaping,
            is_compact,
            takes_any: false,
            header,
            cells,
            joined: Vec::new(),
            filled: 0,
            grouped: 0,
        })
    }

    /// The table of `rows` copies of one object of scalars. It cannot [`Self::arrange`] a row, and need not.
    pub(super) fn of_flat_rows(tree: &Tree<'_>, row: Node, rows: usize) -> Box<Self> {
        let (mut table, mut separator) = (Self::new(Columns::default(), rows, Shaping::None, false), b'{');
        for child in tree.children(row) {
            append_byte(&mut table.header, std::mem::replace(&mut separator, b','));
            text::push_key_at(&mut table.header, tree.key_at(child));
        }
        append_byte(&mut table.header, b'}');
        table.cells.resize(row.len(), Cell::Scalar);
        table.filled = (row.len() * rows) as u64;
        table
    }

    /// Lays the columns out afresh, and returns whether they make a table.
    pub(super) fn lay_out(&mut self, takes_any: bool) -> bool {
        self.takes_any = takes_any;
        self.go_back(Mark::default());
        self.add_group(ROOT, &mut Vec::new()) && self.is_dense_since(Mark::default())
    }

    /// What the rows save, as [`saving`] counts.
    pub(super) fn rows_saving(&self) -> i64 {
        saving::of_rows(self.rows, self.cells_since(Mark::default()), self.filled, self.grouped)
    }

    /// The same, less the header.
    pub(super) fn saving(&self) -> i64 {
        self.rows_saving() - saving::header_cost(self.cells.len())
    }

    fn cells_since(&self, mark: Mark) -> u64 {
        (self.rows as u64).saturating_mul((self.cells.len() - mark.cells) as u64)
    }

    fn is_dense_since(&self, mark: Mark) -> bool {
        (self.filled - mark.filled) * 100 >= self.cells_since(mark).saturating_mul(MIN_FILLED_PERCENT)
    }

    #[inline(never)]
    fn go_back(&mut self, mark: Mark) {
        self.header.truncate(mark.header);
        self.cells.truncate(mark.cells);
        self.joined.truncate(mark.joined);
        (self.filled, self.grouped) = (mark.filled, mark.grouped);
    }

    /// Lays out the children of `parent`, whose dotted name is `path`.
    fn add_group(&mut self, parent: usize, path: &mut Vec<u8>) -> bool {
        let &Column { first_child, objects, .. } = self.columns.at(parent);
        let (mut id, mut separator, parent_path) = (first_child as usize, b'{', path.len());
        while id != ROOT {
            append_byte(&mut self.header, std::mem::replace(&mut separator, b','));
            text::push_key_at(&mut self.header, self.columns.keys.get_at(id));
            // Only a list, or a group that may hold one, needs its name.
            if self.shaping == Shaping::NullsAndLists && self.columns.at(id).kinds & (JOINABLE | OBJECT) != 0 {
                path.truncate(parent_path);
                text::push_path(path, self.columns.keys.get(id));
            }
            if !self.add_column(id, objects, path) {
                return false;
            }
            id = self.columns.at(id).next_sibling as usize;
        }
        append_byte(&mut self.header, b'}');
        // TOON has no empty field list.
        separator == b','
    }

    /// `rows` is how many objects could have had this column.
    fn add_column(&mut self, id: usize, rows: usize, path: &mut Vec<u8>) -> bool {
        let column = *self.columns.at(id);
        let is_strict = self.shaping == Shaping::None;
        // A missing object is written as nulls, so it must not meet one that holds only nulls.
        let may_be_group = column.objects == rows || !(is_strict || column.is_hollow);
        let cell = match column.kinds & !NULL {
            _ if is_strict && column.present < rows => return false,
            OBJECT if may_be_group && self.try_group(id, path) => return true,
            0 | SCALAR => Cell::Scalar,
            JOINABLE if self.shaping == Shaping::NullsAndLists => {
                // The escapes in `"\"80\"|\"443\""` cost more than JSON does.
                if self.is_compact && column.look_alikes > column.present { Cell::Any } else { Cell::Joined }
            }
            _ if self.takes_any => Cell::Any,
            _ => return false,
        };
        if cell == Cell::Joined {
            text::push_name(&mut self.joined, path);
        }
        self.columns.at_mut(id).slot = Some(self.cells.len() as u32);
        self.cells.push(cell);
        self.filled += column.present as u64;
        true
    }

    /// A sparse group, such as a map, does better as one cell where that is allowed.
    fn try_group(&mut self, id: usize, path: &mut Vec<u8>) -> bool {
        let (header, cells, joined) = (self.header.len(), self.cells.len(), self.joined.len());
        let mark = Mark { header, cells, joined, filled: self.filled, grouped: self.grouped };
        self.grouped += self.columns.at(id).objects as u64;
        let is_group = self.add_group(id, path) && (!self.takes_any || self.is_dense_since(mark));
        if !is_group {
            self.go_back(mark);
        }
        is_group
    }

    /// Puts the values of `row` in the order of the columns, and returns whether it fits them.
    ///
    /// Every row that the columns were gathered from does.
    pub(super) fn arrange(&self, tree: &Tree<'_>, row: Node, slots: &mut Vec<Node>) -> bool {
        slots.clear();
        slots.resize(self.cells.len(), Node::ABSENT);
        let fits = row.kind == Kind::Object && self.place(tree, row, ROOT, slots).is_some();
        let has_gap = || slots.iter().any(|slot| slot.is_absent());
        fits && !(self.shaping == Shaping::None && has_gap())
    }

    fn place(&self, tree: &Tree<'_>, object: Node, parent: usize, slots: &mut [Node]) -> Option<()> {
        let mut id = ROOT;
        for child in tree.children(object) {
            id = self.columns.find(parent, tree.key(child), id)?;
            match (self.columns.at(id).slot.map(|slot| slot as usize), kind_bit(child)) {
                (None, OBJECT) => self.place(tree, child, id, slots)?,
                (None, NULL) => {}
                (None, _) => return None,
                (Some(slot), kind) => match (self.cells[slot], kind) {
                    (Cell::Any, _) | (_, NULL) | (Cell::Scalar, SCALAR) | (Cell::Joined, JOINABLE) => {
                        slots[slot] = child;
                    }
                    _ => return None,
                },
            }
        }
        Some(())
    }
}
