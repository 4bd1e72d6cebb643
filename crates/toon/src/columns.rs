//! Gathers what the rows of a list hold under each key, and decides the list's form.

use super::intern::Interner;
use super::shape::{Kind, Node, Tree, as_key, is_wanted};
use super::tape::Tape;
use super::{Dialect, Summary, text};
use crate::escape::append;

/// The kinds of value seen in a column, as bits.
const NULL: u8 = 1;
const SCALAR: u8 = 2;
const JOINABLE: u8 = 4;
const OTHER_LIST: u8 = 8;
const OBJECT: u8 = 16;

/// The column of the rows themselves. It is nobody's child, so as a link it means none.
const ROOT: usize = 0;

/// Below this share of filled cells, a table's nulls cost more tokens than repeating the keys.
const MIN_FILLED_PERCENT: u64 = 40;

/// How many columns later rows may add to the first's. More means that the keys are data, such
/// as ids, and that gathering them would only fill memory.
const MAX_LATE_COLUMNS: usize = 10_000;

/// How far rows may be reshaped to make a table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shaping {
    None,
    /// Absent fields become null.
    Nulls,
    /// And lists of scalars become `a|b`.
    NullsAndLists,
}

impl Shaping {
    /// As far as `dialect` goes.
    pub(super) fn most(dialect: Dialect) -> Self {
        match dialect {
            Dialect::Ahf => Self::NullsAndLists,
            Dialect::Standard => Self::None,
        }
    }
}

/// How a list is written.
pub(super) enum Form {
    /// Scalars on the header's line.
    Inline,
    Table(Table),
    /// A `- item` for each element.
    Items,
}

#[derive(Clone, Copy, Default)]
struct Column {
    kinds: u8,
    /// How many rows have it, and how many of those have an object there.
    present: usize,
    objects: usize,
    /// Whether one of those objects would be written as nothing but nulls.
    is_hollow: bool,
    first_child: usize,
    next_sibling: usize,
    /// Its place in a row of the table, unless it is a group.
    slot: usize,
}

/// A tree of columns, in which an object's keys are its children.
pub(super) struct Columns {
    /// The keys, each in the scope of its parent.
    keys: Interner,
    columns: Vec<Column>,
    /// How many the first row had.
    early: Option<usize>,
}

impl Columns {
    #[inline(never)]
    pub(super) fn new() -> Self {
        let mut keys = Interner::default();
        keys.intern(usize::MAX, b"");
        let mut columns = Vec::with_capacity(16);
        columns.push(Column::default());
        Self { keys, columns, early: None }
    }

    /// The columns of the rows on `tape`.
    #[inline(never)]
    pub(super) fn of(tape: &Tape, fields: &[String]) -> Self {
        let mut columns = Self::new();
        columns.gather(tape, fields);
        columns
    }

    /// Adds the rows on `tape`.
    pub(super) fn gather(&mut self, tape: &Tape, fields: &[String]) {
        let mut tree = Tree::new();
        for (shape, &count) in tape.counts.iter().enumerate() {
            if self.is_overgrown(fields) {
                break;
            }
            let row = tree.parse(tape.shapes.get(shape), &[]);
            self.add(&tree, row, count);
        }
    }

    /// Adds `count` rows shaped like `row`.
    #[inline(never)]
    pub(super) fn add(&mut self, tree: &Tree<'_>, row: Node, count: usize) {
        self.add_value(tree, row, ROOT, count);
        self.early.get_or_insert(self.columns.len());
    }

    /// Each place that indexes adds a panic location to the binary, so only these two do.
    fn at(&self, id: usize) -> &Column {
        &self.columns[id]
    }

    fn at_mut(&mut self, id: usize) -> &mut Column {
        &mut self.columns[id]
    }

    /// Whether no further row can matter. A choice of `fields` could still leave a table.
    fn is_overgrown(&self, fields: &[String]) -> bool {
        fields.is_empty() && self.early.is_some_and(|early| self.columns.len() - early > MAX_LATE_COLUMNS)
    }

    /// Returns whether the value holds anything but nulls.
    fn add_value(&mut self, tree: &Tree<'_>, node: Node, id: usize, count: usize) -> bool {
        let kind = kind_bit(tree, node);
        self.at_mut(id).kinds |= kind;
        self.at_mut(id).present += count;
        if kind != OBJECT {
            return kind != NULL;
        }
        let (mut previous, mut is_filled) = (ROOT, false);
        for child in tree.children(node) {
            previous = self.child(id, tree.key_bytes(child), previous);
            is_filled |= self.add_value(tree, child, previous, count);
        }
        self.at_mut(id).objects += count;
        self.at_mut(id).is_hollow |= !is_filled;
        is_filled
    }

    /// A new column goes right after `previous`, which keeps optional fields in declared order.
    fn child(&mut self, parent: usize, key: &[u8], previous: usize) -> usize {
        let id = self.keys.intern(parent, key);
        if id == self.columns.len() {
            let link = match previous {
                ROOT => &mut self.at_mut(parent).first_child,
                _ => &mut self.at_mut(previous).next_sibling,
            };
            let next_sibling = std::mem::replace(link, id);
            self.columns.push(Column { next_sibling, ..Column::default() });
        }
        id
    }

    /// The names of the top-level columns, if there are rows and they lack one of `fields`.
    #[inline(never)]
    pub(super) fn check(&self, fields: &[String]) -> Summary {
        let is_known = |field: &String| self.keys.find(ROOT, field.as_bytes()).is_some();
        if self.at(ROOT).present == 0 || fields.iter().all(is_known) {
            return Summary::default();
        }
        let (mut names, mut id) = (Vec::new(), self.at(ROOT).first_child);
        while id != ROOT {
            push_name(&mut names, as_key(self.keys.get(id)));
            id = self.at(id).next_sibling;
        }
        let unknown_fields = fields.iter().filter(|field| !is_known(field)).cloned().collect();
        Summary { unknown_fields, columns: names, ..Summary::default() }
    }

    /// The form of the list when it keeps only `fields`. Its `a|b` columns are added to `joined`.
    #[inline(never)]
    pub(super) fn into_form(self, shaping: Shaping, fields: &[String], joined: &mut Joined) -> Form {
        let &Column { kinds, present: rows, .. } = self.at(ROOT);
        if kinds & !(NULL | SCALAR) == 0 {
            return Form::Inline;
        }
        if kinds != OBJECT || self.is_overgrown(fields) {
            return Form::Items;
        }
        let mut table = Table { columns: self, shaping, header: String::with_capacity(128), width: 0, filled: 0 };
        let earlier = joined.names.len();
        if table.add_group(ROOT, fields, joined) && table.is_dense(rows) {
            return Form::Table(table);
        }
        joined.names.truncate(earlier);
        Form::Items
    }
}

/// Collects the dotted names of the columns written as `a|b`.
#[derive(Default)]
pub(super) struct Joined {
    /// The name of the value at hand.
    pub(super) path: String,
    pub(super) names: Vec<String>,
}

#[inline(never)]
fn push_name(names: &mut Vec<String>, name: &str) {
    names.push(name.to_owned());
}

fn kind_bit(tree: &Tree<'_>, node: Node) -> u8 {
    match node.kind {
        Kind::Null => NULL,
        Kind::Object => OBJECT,
        Kind::List if tree.is_joinable(node) => JOINABLE,
        Kind::List => OTHER_LIST,
        _ => SCALAR,
    }
}

/// Columns that every row fits.
pub(super) struct Table {
    columns: Columns,
    shaping: Shaping,
    /// The field list, such as `{id,owner{name,email}}`.
    pub(super) header: String,

    /// The cells in a row, and those in the whole table that the data fills.
    width: usize,
    filled: u64,
}

impl Table {
    /// Lays out the children of `parent`, and returns whether they make a table.
    fn add_group(&mut self, parent: usize, fields: &[String], joined: &mut Joined) -> bool {
        let &Column { first_child: mut id, objects, .. } = self.columns.at(parent);
        let (mut separator, parent_path) = ("{", joined.path.len());
        while id != ROOT {
            let key = self.columns.keys.get(id);
            if is_wanted(fields, key) {
                append(&mut self.header, std::mem::replace(&mut separator, ","));
                text::push_key(&mut self.header, key);
                if self.shaping == Shaping::NullsAndLists {
                    text::push_path(&mut joined.path, key);
                }
                if !self.add_column(id, objects, joined) {
                    return false;
                }
                text::truncate(&mut joined.path, parent_path);
            }
            id = self.columns.at(id).next_sibling;
        }
        append(&mut self.header, "}");
        // TOON has no empty field list.
        separator == ","
    }

    fn is_dense(&self, rows: usize) -> bool {
        let cells = (rows as u64).saturating_mul(self.width as u64);
        self.filled * 100 >= cells.saturating_mul(MIN_FILLED_PERCENT)
    }

    /// `rows` is how many objects could have had this column.
    fn add_column(&mut self, id: usize, rows: usize, joined: &mut Joined) -> bool {
        let column = *self.columns.at(id);
        let is_strict = self.shaping == Shaping::None;
        match column.kinds & !NULL {
            _ if is_strict && column.present < rows => return false,
            // A missing object is written as nulls, so it must not meet one that holds only nulls.
            OBJECT if column.objects < rows && (is_strict || column.is_hollow) => return false,
            OBJECT => return self.add_group(id, &[], joined),
            JOINABLE if self.shaping == Shaping::NullsAndLists => push_name(&mut joined.names, &joined.path),
            0 | SCALAR => {}
            _ => return false,
        }
        self.columns.at_mut(id).slot = self.width;
        self.width += 1;
        self.filled += column.present as u64;
        true
    }

    /// Puts the values of `row` in the order of the columns, and returns whether it fits them.
    ///
    /// Every row that the columns were gathered from does.
    pub(super) fn arrange(&self, tree: &Tree<'_>, row: Node, slots: &mut Vec<Node>) -> bool {
        slots.clear();
        (0..self.width).for_each(|_| slots.push(Node::ABSENT));
        let fits = row.kind == Kind::Object && self.place(tree, row, ROOT, slots).is_some();
        let has_gap = || slots.iter().any(|slot| slot.is_absent());
        fits && !(self.shaping == Shaping::None && has_gap())
    }

    fn place(&self, tree: &Tree<'_>, object: Node, parent: usize, slots: &mut [Node]) -> Option<()> {
        for child in tree.children(object) {
            let id = self.columns.keys.find(parent, tree.key_bytes(child))?;
            let column = self.columns.at(id);
            match (column.kinds & !NULL, kind_bit(tree, child)) {
                (OBJECT, OBJECT) => self.place(tree, child, id, slots)?,
                (OBJECT, NULL) => {}
                (_, NULL) | (0 | SCALAR, SCALAR) | (JOINABLE, JOINABLE) => {
                    slots[column.slot] = child;
                }
                _ => return None,
            }
        }
        Some(())
    }
}
