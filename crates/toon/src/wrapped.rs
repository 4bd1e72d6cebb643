//! Finds the rows inside an object, as in `{"total": 2, "hosts": [...]}`.

use std::ops::Range;

use super::bytes::append;
use super::columns::Extent;
use super::shape::{Kind, Node, Tree};
use super::tape::Tape;

/// Stands in a path for any key of a map, with its dot.
pub(super) const ANY_KEY: &[u8] = b"*.";

/// An object with more fields than this, all of one kind, has keys that are data.
const MOST_FIELDS: usize = 32;

/// The largest list or map that only objects enclose.
pub(super) struct Wrapped {
    /// The list, or the map whose entries are the rows.
    pub(super) list: Node,
    /// The path that a row's columns follow, which ends in a dot.
    pub(super) prefix: Vec<u8>,
    /// Which child leads to it, at each level from the innermost.
    route: Vec<usize>,
    /// Roughly how many scalars it holds.
    cells: usize,
}

impl Wrapped {
    /// Of lists that are as large, the first. With `has_objects`, one that starts with anything but
    /// an object is passed over.
    pub(super) fn find(tape: &Tape, tree: &Tree<'_>, object: Node, has_objects: bool) -> Option<Self> {
        let inner = Self::inside(tape, tree, object, has_objects);
        if !is_map(tree, object, has_objects) {
            return inner;
        }
        // Rows that are half of a map or more are what it wraps, as in `{"new": {...}, "old": {...}}`.
        let cells = Extent::of(tree, object, 1).values - 1;
        if inner.as_ref().is_some_and(|inner| inner.cells * 2 >= cells) {
            return inner;
        }
        Some(Self { list: object, prefix: ANY_KEY.to_owned(), route: Vec::new(), cells })
    }

    pub(super) fn is_map(&self) -> bool {
        self.list.kind == Kind::Object
    }

    fn inside(tape: &Tape, tree: &Tree<'_>, object: Node, has_objects: bool) -> Option<Self> {
        let mut best: Option<(usize, Node, Self)> = None;
        for (at, child) in tree.children(object).enumerate() {
            let found = match child.kind {
                Kind::Object => Self::find(tape, tree, child, has_objects),
                Kind::List => Self::of_list(tape, tree, child, has_objects),
                _ => continue,
            };
            if let Some(found) = found.filter(|found| best.as_ref().is_none_or(|best| found.cells > best.2.cells)) {
                best = Some((at, child, found));
            }
        }
        let (at, child, mut found) = best?;
        let inner = std::mem::take(&mut found.prefix);
        for piece in [tree.key(child), b".", &inner] {
            append(&mut found.prefix, piece);
        }
        found.route.push(at);
        Some(found)
    }

    fn of_list(tape: &Tape, tree: &Tree<'_>, list: Node, has_objects: bool) -> Option<Self> {
        let (cells, is_of_objects) = match tree.tape_of(list).map(|number| &tape.lists[number]) {
            Some(rows) => (rows.cells() + 1, rows.has_objects()),
            None => (
                Extent::of(tree, list, 1).values - 1,
                tree.children(list).next().is_none_or(|first| first.kind == Kind::Object),
            ),
        };
        (is_of_objects || !has_objects).then(|| Self { list, prefix: Vec::new(), route: Vec::new(), cells })
    }

    /// A copy of `root` in which the list, which has no tape of its own, holds only `range`.
    pub(super) fn cut(&self, tree: &mut Tree<'_>, root: Node, range: &Range<usize>) -> Node {
        cut(tree, root, &self.route, range)
    }
}

/// Whether the fields of `object` are rows: many values of one kind, or objects that start with the same key.
fn is_map(tree: &Tree<'_>, object: Node, has_objects: bool) -> bool {
    let Some(first) = tree.children(object).next().filter(|_| object.len() > 1) else { return false };
    if has_objects && first.kind != Kind::Object {
        return false;
    }
    let first_key = |entry: Node| tree.children(entry).next().map(|field| tree.key(field));
    tree.children(object).all(|entry| match object.len() > MOST_FIELDS {
        true => entry.kind == first.kind || entry.kind.is_scalar() && first.kind.is_scalar(),
        false => entry.kind == Kind::Object && first_key(entry).is_some_and(|key| Some(key) == first_key(first)),
    })
}

fn cut(tree: &mut Tree<'_>, node: Node, route: &[usize], range: &Range<usize>) -> Node {
    let mut places = 0..;
    tree.rebuild(node, &mut |tree, child| {
        let place = places.next()?;
        match route.split_last() {
            Some((&turn, rest)) if turn == place => Some(cut(tree, child, rest, range)),
            Some(_) => Some(child),
            None => range.contains(&place).then_some(child),
        }
    })
}
