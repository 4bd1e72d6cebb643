//! Gathers what the rows of a list hold under each key, and decides the list's form.

use super::Dialect;
use super::intern::Interner;
use super::saving::{self, Saving};
use super::shape::{Kind, Node, Tree};
use super::table::Table;

/// The kinds of value seen in a column, as bits.
pub(super) const NULL: u8 = 1;
pub(super) const SCALAR: u8 = 2;
pub(super) const JOINABLE: u8 = 4;
pub(super) const OBJECT: u8 = 8;
/// Any other list, or an object whose keys are data.
const IRREGULAR: u8 = 16;

/// The column of the rows themselves. It is nobody's child, so as a link it means none.
pub(super) const ROOT: usize = 0;

/// How many columns later rows may add to the first's. More means that the keys are data, such
/// as ids, and that gathering them would only fill memory.
const MAX_LATE_COLUMNS: usize = 10_000;

/// From this many values in a row, the quotes that it sheds pay for a line of its own.
const VALUES_WORTH_A_LINE: usize = 16;

/// How far rows may be reshaped to make a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shaping {
    None,
    /// Absent fields become null.
    Nulls,
    /// And lists of scalars become `a|b`.
    NullsAndLists,
}

/// The rules that a value is written by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Style {
    pub(super) dialect: Dialect,
    pub(super) shaping: Shaping,
    /// Whether a list or an object goes on one line where lines of TOON would cost more.
    pub(super) is_compact: bool,
}

/// How much data there is.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub(super) values: usize,
    /// How many objects deep it goes.
    pub(super) nesting: usize,
}

impl Extent {
    /// That of a list which is too long to hold.
    pub(super) const UNBOUNDED: Self = Self { values: usize::MAX, nesting: 0 };

    /// That of `count` values shaped like `node`.
    #[inline(never)]
    pub(super) fn of(tree: &Tree<'_>, node: Node, count: usize) -> Self {
        let mut extent = Self { values: (1 + node.len()) * count, nesting: 0 };
        if !node.is_flat() {
            for &child in tree.outline(node).iter().filter(|child| !child.kind.is_scalar()) {
                // The child itself is counted already.
                extent.values -= count;
                extent.add(Self::of(tree, child, count));
            }
        }
        extent.nesting += usize::from(node.kind == Kind::Object);
        extent
    }

    pub(super) fn add(&mut self, sibling: Self) {
        *self = Self { values: self.values.saturating_add(sibling.values), nesting: self.nesting.max(sibling.nesting) };
    }

    /// Such a body stays TOON, since its lines cost only a few tokens more than JSON.
    fn is_slight(self) -> bool {
        self.values <= 16 && self.nesting <= 2
    }
}

impl Style {
    /// The style of a body of that extent.
    pub(super) fn new(dialect: Dialect, extent: Extent) -> Self {
        match dialect {
            Dialect::Ahf => Self { dialect, shaping: Shaping::NullsAndLists, is_compact: !extent.is_slight() },
            Dialect::Standard => Self { dialect, shaping: Shaping::None, is_compact: false },
        }
    }

    /// Nothing inside a list has a name of its own, so no table there may have `a|b` columns: the
    /// reply could not say which they are.
    pub(super) fn inside_list(self) -> Self {
        Self { shaping: self.shaping.min(Shaping::Nulls), ..self }
    }
}

/// How a list is written.
pub(super) enum Form {
    /// Every element on the header's line.
    Inline,
    Table(Box<Table>),
    /// A `- item` for each element, with a line for each field.
    Items,
    /// A `- {a:1}` for each element.
    Lines,
}

impl Form {
    /// Whether a row that fits both is written the same in each.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Table(table), Self::Table(other)) => table.header == other.header && table.cells == other.cells,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    pub(super) kinds: u8,
    /// How many rows have it, and how many of those have an object there.
    pub(super) present: usize,
    pub(super) objects: usize,
    /// How many strings in its lists read as a number, a boolean or null.
    pub(super) look_alikes: usize,
    /// Whether one of its objects would be written as nothing but nulls.
    pub(super) is_hollow: bool,
    /// A shape is under 4 GiB, so the first row has fewer columns than would overflow these.
    pub(super) first_child: u32,
    pub(super) next_sibling: u32,
    /// Its place in a row of the table, unless it is a group.
    pub(super) slot: Option<u32>,
}

/// A tree of columns, in which an object's keys are its children.
#[derive(Default)]
pub(super) struct Columns {
    /// The keys, each in the scope of its parent.
    pub(super) keys: Interner,
    columns: Vec<Column>,
    /// How many the first row had.
    early: Option<usize>,
    /// How much the rows hold, and what they would save as items. Only AHF asks.
    pub(super) extent: Extent,
    items_saving: i64,
}

impl Columns {
    /// Adds `count` rows shaped like `row`.
    #[inline(never)]
    pub(super) fn add(&mut self, tree: &Tree<'_>, row: Node, count: usize, dialect: Dialect) {
        if count == 0 {
            return;
        }
        if self.columns.is_empty() {
            self.keys.reserve(16);
            self.keys.intern(usize::MAX, b"");
            self.columns.reserve(16);
            self.columns.push(Column::default());
        }
        self.add_value(tree, row, ROOT, count);
        self.early.get_or_insert(self.columns.len());
        if dialect == Dialect::Ahf {
            self.extent.add(Extent::of(tree, row, count));
            self.items_saving += Saving { tree, lists: &[] }.of_item(row) * count as i64;
        }
    }

    /// Whether a row has had a column that the first lacks.
    pub(super) fn has_late_column(&self) -> bool {
        self.early.is_some_and(|early| self.columns.len() > early)
    }

    /// Each place that indexes adds a panic location to the binary, so only these two do.
    pub(super) fn at(&self, id: usize) -> &Column {
        &self.columns[id]
    }

    pub(super) fn at_mut(&mut self, id: usize) -> &mut Column {
        &mut self.columns[id]
    }

    /// Returns whether the value holds anything but nulls.
    fn add_value(&mut self, tree: &Tree<'_>, node: Node, id: usize, count: usize) -> bool {
        let (kind, column) = (kind_bit(node), self.at_mut(id));
        column.kinds |= kind;
        column.present += count;
        if kind == JOINABLE && node.holds(Kind::LookAlike) {
            column.look_alikes += count * tree.outline(node).iter().filter(|item| item.kind == Kind::LookAlike).count();
        }
        // A column that mixes objects with anything but null is never a group.
        if kind != OBJECT || column.kinds & !NULL != OBJECT {
            return kind != NULL;
        }
        let (mut previous, mut is_filled) = (ROOT, false);
        for &child in tree.outline(node) {
            let Some(column) = self.child(id, tree.key(child), previous) else {
                self.at_mut(id).kinds |= IRREGULAR;
                return true;
            };
            is_filled |= self.add_value(tree, child, column, count);
            previous = column;
        }
        self.at_mut(id).objects += count;
        self.at_mut(id).is_hollow |= !is_filled;
        is_filled
    }

    /// The column of `key` under `parent`, if it is the one after `previous`. Most rows keep one order of keys.
    fn next_if(&self, parent: usize, key: &[u8], previous: usize) -> Option<usize> {
        let next = if previous == ROOT { self.at(parent).first_child } else { self.at(previous).next_sibling } as usize;
        (next != ROOT && self.keys.is(next, key)).then_some(next)
    }

    /// The column of `key` under `parent`. `previous` is that of the key before it, or [`ROOT`].
    pub(super) fn find(&self, parent: usize, key: &[u8], previous: usize) -> Option<usize> {
        self.next_if(parent, key, previous).or_else(|| self.keys.find(parent, key))
    }

    /// A new column goes right after `previous`, which keeps optional fields in declared order.
    fn child(&mut self, parent: usize, key: &[u8], previous: usize) -> Option<usize> {
        if self.early.is_some_and(|early| self.columns.len() - early > MAX_LATE_COLUMNS) {
            return self.find(parent, key, previous);
        }
        let id = self.next_if(parent, key, previous).unwrap_or_else(|| self.keys.intern(parent, key));
        if id == self.columns.len() {
            let link = match previous {
                ROOT => &mut self.at_mut(parent).first_child,
                _ => &mut self.at_mut(previous).next_sibling,
            };
            let next_sibling = std::mem::replace(link, id as u32);
            self.columns.push(Column { next_sibling, ..Column::default() });
        }
        Some(id)
    }

    /// The best form for the rows, and what it saves. A table takes the columns with it.
    #[inline(never)]
    pub(super) fn take_form(&mut self, style: Style) -> (Form, i64) {
        let Column { kinds, present: rows, .. } = self.columns.first().copied().unwrap_or_default();
        if kinds & !(NULL | SCALAR) == 0 {
            return (Form::Inline, 0);
        }
        let (values, items_saving) = (self.extent.values, self.items_saving - saving::LENGTH);
        if kinds == OBJECT {
            let mut table = Table::new(std::mem::take(self), rows, style.shaping, style.is_compact);
            if table.lay_out(false) && (!style.is_compact || table.rows_saving() >= 0) {
                let saving = table.saving();
                return (Form::Table(table), saving);
            }
            // Rows that hold tables of their own do better as items than with those in cells.
            if style.is_compact && table.lay_out(true) && table.rows_saving() >= 0 && table.saving() >= items_saving {
                let saving = table.saving();
                return (Form::Table(table), saving);
            }
        }
        let are_long_objects = kinds & !IRREGULAR == OBJECT && values >= rows * VALUES_WORTH_A_LINE;
        match style.is_compact && items_saving < 0 {
            false => (Form::Items, items_saving),
            true if are_long_objects => (Form::Lines, 0),
            true => (Form::Inline, 0),
        }
    }
}

pub(super) fn kind_bit(node: Node) -> u8 {
    match node.kind {
        Kind::Null => NULL,
        Kind::Object => OBJECT,
        Kind::List if node.is_joinable() => JOINABLE,
        Kind::List => IRREGULAR,
        _ => SCALAR,
    }
}
