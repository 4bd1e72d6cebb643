//! Estimates what a value saves as lines of TOON against the same value on one line, as `{a:1}`.
//!
//! One line costs a little less than compact JSON. TOON pays for each line and its indent, and gains
//! each key that a table does not repeat. The unit is half a token, as o200k counts them.

use super::list::List;
use super::shape::{Kind, Node, Tree};

/// A key and its colon.
const KEY: i64 = 4;
/// The null for a field that a row lacks.
const GAP: i64 = 2;
/// The line break and indent of a field, and of a row, which also sheds its braces.
pub(super) const LINE: i64 = 5;
const ROW: i64 = 3;
/// The `- ` of an item.
const DASH: i64 = 2;
/// The `[#2]` of a list.
pub(super) const LENGTH: i64 = 6;

/// How many keys of a row may be passed over in looking for one that the next row repeats.
const LOOK_AHEAD: usize = 4;

/// What the rows of a table save when the data fills `filled` of its `cells`, the header aside.
/// `grouped` is how many nested objects its columns take apart.
pub(super) fn of_rows(rows: usize, cells: u64, filled: u64, grouped: u64) -> i64 {
    (filled + grouped) as i64 * KEY - cells.saturating_sub(filled) as i64 * GAP - rows as i64 * ROW
}

/// What a header of `width` columns costs.
pub(super) fn header_cost(width: usize) -> i64 {
    LENGTH + width as i64 * KEY
}

/// The savings of the values in one tree.
#[derive(Clone, Copy)]
pub(super) struct Saving<'a> {
    pub(super) tree: &'a Tree<'a>,
    /// The lists in the tree that have tapes of their own.
    pub(super) lists: &'a [List<'a>],
}

impl Saving<'_> {
    /// What the value of a field saves in its best form. A list of scalars always gives its length.
    #[inline(never)]
    pub(super) fn of_value(self, node: Node) -> i64 {
        match node.kind {
            Kind::Object if node.is_flat() => 0,
            Kind::Object => self.of_fields(node).max(self.of_table(node)).max(0),
            Kind::List => match self.tree.tape_of(node) {
                Some(number) => self.lists[number].saving.max(0),
                None if node.is_flat() => -LENGTH * i64::from(node.len() > 0),
                None => {
                    let items = self.tree.outline(node).iter().fold(-LENGTH, |sum, &item| sum + self.of_item(item));
                    items.max(self.of_table(node)).max(0)
                }
            },
            _ => 0,
        }
    }

    /// What an object saves with a line for each field.
    #[inline(never)]
    pub(super) fn of_fields(self, object: Node) -> i64 {
        let inner = self.tree.outline(object).iter().filter(|child| !child.kind.is_scalar());
        inner.fold(-LINE * object.len() as i64, |sum, &child| sum + self.of_value(child))
    }

    /// What an element of a list saves as a `- item`.
    pub(super) fn of_item(self, node: Node) -> i64 {
        match node.kind {
            Kind::Object if node.len() > 0 => self.of_fields(node) - DASH,
            _ => -LINE - DASH - LENGTH * i64::from(node.kind == Kind::List),
        }
    }

    /// What the children of `parent` would save as rows, judged by how like its neighbour each is.
    fn of_table(self, parent: Node) -> i64 {
        let rows = self.tree.outline(parent);
        if rows.iter().any(|row| row.kind != Kind::Object) {
            return 0;
        }
        let repeats = rows.windows(2).map(|pair| self.of_repeated_keys(pair[0], pair[1]));
        repeats.sum::<i64>() - ROW * rows.len() as i64 - LENGTH
    }

    fn of_repeated_keys(self, previous: Node, row: Node) -> i64 {
        if row.is_like(previous) && !row.holds(Kind::Object) {
            return KEY * row.len() as i64;
        }
        let (mut ahead, mut saving) = (self.tree.outline(previous), 0);
        for &child in self.tree.outline(row) {
            let Some(at) = ahead.iter().take(LOOK_AHEAD).position(|&other| self.tree.has_same_key(other, child)) else {
                saving -= GAP;
                continue;
            };
            saving += KEY;
            if child.kind == Kind::Object && ahead[at].kind == Kind::Object {
                saving += self.of_repeated_keys(ahead[at], child).max(0);
            }
            ahead = &ahead[at + 1..];
        }
        saving
    }
}
