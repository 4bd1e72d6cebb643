//! A row without its cells: the keys, the nesting and the kind of each value.
//!
//! A shape is stored as bytes, so that two compare in one `memcmp`. Each value is its key, if it
//! has one, and then its [`Kind`]; a list or object runs to its [`END`]. Those marks are bytes that
//! UTF-8 never uses, so keys need no lengths and no escapes.

use std::ops::Range;

use super::bytes::count_until;
use super::intern::Interner;

/// Closes a list or an object. It is the lowest mark.
pub(super) const END: u8 = 0xf6;

/// Up to this many keys, comparing each pair is cheaper than hashing.
const FEW_KEYS: usize = 12;

/// What a value is. Strings differ only as elements of lists, which may be joined as `a|b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Kind {
    Null = END + 1,
    /// A number, a boolean or an unquoted string; or any of an object's scalars but null.
    Bare,
    /// An unquoted string that would read as a record at the start of a line.
    RecordLike,
    /// A string quoted for its punctuation.
    Quoted,
    /// A string quoted because it reads as a number, a boolean or null.
    LookAlike,
    /// A string that could not be told from its neighbours in `a|b`.
    Unjoinable,
    /// All the elements of a list that has a tape of its own. Its key is that tape's number.
    Rows,
    List,
    Object,
}

impl Kind {
    fn from_mark(mark: u8) -> Option<Self> {
        use Kind::{Bare, List, LookAlike, Null, Object, Quoted, RecordLike, Rows, Unjoinable};
        static KINDS: [Kind; 9] = [Null, Bare, RecordLike, Quoted, LookAlike, Unjoinable, Rows, List, Object];
        KINDS.get(usize::from(mark.wrapping_sub(Null as u8))).copied()
    }

    /// Whether it is a scalar that is written without quotes.
    pub(super) fn is_unquoted(self) -> bool {
        matches!(self, Self::Bare | Self::RecordLike)
    }

    pub(super) fn is_scalar(self) -> bool {
        !matches!(self, Self::List | Self::Object)
    }

    /// Its place in a set of kinds.
    const fn bit(self) -> u16 {
        1 << (self as u8 - END)
    }
}

/// One value in a [`Tree`]. The tape refuses a shape whose offsets would not fit.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) kind: Kind,
    /// The set of its children's kinds.
    holds: u16,
    /// Which of the row's cells is its first. Stored relative to its parent's, so that like
    /// siblings can share their children.
    pub(super) cell: u32,
    key: (u32, u32),
    children: (u32, u32),
}

impl Node {
    /// A null that is not in the data.
    pub(super) const ABSENT: Self = Self { kind: Kind::Null, holds: 0, cell: u32::MAX, key: (0, 0), children: (0, 0) };

    pub(super) fn len(self) -> usize {
        (self.children.1 - self.children.0) as usize
    }

    /// Whether it holds no list and no object.
    pub(super) fn is_flat(self) -> bool {
        self.holds & (Kind::List.bit() | Kind::Object.bit()) == 0
    }

    /// Whether this list can be written as `a|b` and read back.
    pub(super) fn is_joinable(self) -> bool {
        self.holds & !(Kind::Bare.bit() | Kind::RecordLike.bit() | Kind::Quoted.bit() | Kind::LookAlike.bit()) == 0
    }

    /// Whether any of its children is of that kind.
    pub(super) fn holds(self, kind: Kind) -> bool {
        self.holds & kind.bit() != 0
    }

    /// Those of its children's places that are in `range`.
    pub(super) fn within(self, range: &Range<usize>) -> Range<usize> {
        range.start.min(self.len())..range.end.max(range.start).min(self.len())
    }

    pub(super) fn is_absent(self) -> bool {
        self.cell == Self::ABSENT.cell
    }

    /// Whether both are known to have the same shape.
    pub(super) fn is_like(self, other: Self) -> bool {
        self.kind == other.kind && self.children == other.children
    }
}

/// The [`Node::holds`] and [`Node::children`] of a list or an object.
type Inside = (u16, (u32, u32));

/// A shape, parsed. One tree is reused for every shape, to keep its allocations.
pub(super) struct Tree<'a> {
    /// Starts with the shape. What follows lets its last keys be read a block at a time too.
    shape: &'a [u8],
    /// How much of the shape has been read, in bytes and in cells.
    at: usize,
    cells: u32,
    /// The children of finished nodes, with siblings side by side.
    nodes: Vec<Node>,
    /// The children of the nodes being read.
    pending: Vec<Node>,
    keys: Interner,
}

impl<'a> Tree<'a> {
    #[inline(never)]
    pub(super) fn new() -> Self {
        Self {
            shape: &[],
            at: 0,
            cells: 0,
            nodes: Vec::with_capacity(32),
            pending: Vec::with_capacity(32),
            keys: Interner::default(),
        }
    }

    /// Reads shape number `id` and returns its root.
    #[inline(never)]
    pub(super) fn parse(&mut self, shapes: &'a Interner, id: usize) -> Node {
        (self.shape, self.at, self.cells) = (shapes.get_at(id).0, 0, 0);
        self.nodes.clear();
        // A row has no key, unless a `Serialize` gave one outside any map.
        self.at = self.shape.iter().take_while(|&&byte| byte < END).count() + 1;
        let kind = Kind::from_mark(self.shape[self.at - 1]).unwrap_or(Kind::Null);
        self.cells = u32::from(kind.is_scalar());
        let (holds, children) = if kind.is_scalar() { Inside::default() } else { self.read_children(kind) };
        Node { kind, holds, cell: 0, key: (0, 0), children }
    }

    /// How many cells a row of this shape has.
    pub(super) fn cells(&self) -> u32 {
        self.cells
    }

    #[inline(never)]
    pub(super) fn key(&self, node: Node) -> &'a [u8] {
        &self.shape[node.key.0 as usize..node.key.1 as usize]
    }

    /// Some text that starts with the key of `node`, and the length of that key.
    pub(super) fn key_at(&self, node: Node) -> (&'a [u8], usize) {
        (&self.shape[node.key.0 as usize..], (node.key.1 - node.key.0) as usize)
    }

    pub(super) fn children(&self, parent: Node) -> impl Iterator<Item = Node> {
        self.outline(parent).iter().map(move |&child| Node { cell: parent.cell + child.cell, ..child })
    }

    /// The children as they are stored, for a caller that has no use for their cells.
    #[inline(never)]
    pub(super) fn outline(&self, parent: Node) -> &[Node] {
        &self.nodes[parent.children.0 as usize..parent.children.1 as usize]
    }

    /// Most keys differ in length, which needs no look at their text.
    pub(super) fn has_same_key(&self, a: Node, b: Node) -> bool {
        a.key.1 - a.key.0 == b.key.1 - b.key.0 && self.key(a) == self.key(b)
    }

    /// The number of the tape that holds the elements of `list`, unless they are in this tree.
    #[inline(never)]
    pub(super) fn tape_of(&self, list: Node) -> Option<usize> {
        let rows = list.holds(Kind::Rows).then(|| self.children(list).next())??;
        let add = |number: usize, &digit: &u8| Some(number * 10 + char::from(digit).to_digit(10)? as usize);
        self.key(rows).iter().try_fold(0, add)
    }

    /// A copy of `parent` with what `change` makes of each child. Like siblings share their
    /// children, so no node may be changed in place.
    #[inline(never)]
    pub(super) fn rebuild(&mut self, parent: Node, change: &mut dyn FnMut(&mut Self, Node) -> Option<Node>) -> Node {
        let (first, mut holds) = (self.pending.len(), 0);
        for at in parent.children.0..parent.children.1 {
            if let Some(child) = change(self, self.nodes[at as usize]) {
                holds |= child.kind.bit();
                self.pending.push(child);
            }
        }
        Node { holds, children: self.adopt(first), ..parent }
    }

    /// Reads to the end of a list or an object. A child shaped like the one before it is not read again,
    /// which keeps long tables cheap.
    fn read_children(&mut self, parent: Kind) -> Inside {
        let (shape, first, parent_cell) = (self.shape, self.pending.len(), self.cells);
        let (mut last_shape, mut last_inside, mut last_cells) = (&shape[..0], Inside::default(), 0);
        let (mut start, mut holds, mut fingerprints, mut clashes) = (self.at, 0, 0, 0);
        loop {
            let (key, marked) = shape[start..].split_at(count_until(&shape[start..], |byte| byte >= END));
            let (end, first_cell) = (start + key.len(), self.cells);
            self.at = end + 1;
            let Some(kind) = marked.first().and_then(|&mark| Kind::from_mark(mark)) else { break };
            let fingerprint = fingerprint(key);
            (clashes, fingerprints) = (clashes | fingerprints & fingerprint, fingerprints | fingerprint);
            let inside = if kind.is_scalar() {
                self.cells += 1;
                Inside::default()
            } else if !last_shape.is_empty() && marked.starts_with(last_shape) {
                (self.at, self.cells) = (end + last_shape.len(), first_cell + last_cells);
                last_inside
            } else {
                last_inside = self.read_children(kind);
                (last_shape, last_cells) = (&shape[end..self.at], self.cells - first_cell);
                last_inside
            };
            let (cell, key) = (first_cell - parent_cell, (start as u32, end as u32));
            (start, holds) = (self.at, holds | kind.bit());
            self.pending.push(Node { kind, holds: inside.0, cell, key, children: inside.1 });
        }
        if parent == Kind::Object && clashes != 0 && self.merge_repeated_keys(first, clashes) {
            // The value that was dropped may have been the only one of its kind.
            let object = Node { children: self.adopt(first), ..Node::ABSENT };
            let object = self.rebuild(object, &mut |_, child| Some(child));
            return (object.holds, object.children);
        }
        (holds, self.adopt(first))
    }

    /// Makes the pending nodes from `first` on the children of one node, and returns where they are.
    #[inline(never)]
    fn adopt(&mut self, first: usize) -> (u32, u32) {
        let start = self.nodes.len();
        self.nodes.extend_from_slice(&self.pending[first..]);
        self.pending.truncate(first);
        (start as u32, self.nodes.len() as u32)
    }

    /// A repeated key keeps its first place and last value, as in JSON readers. Returns whether there was one.
    #[inline(never)]
    fn merge_repeated_keys(&mut self, first: usize, clashes: u64) -> bool {
        if self.has_plainly_distinct_keys(first, clashes) {
            return false;
        }
        self.keys.clear();
        self.keys.reserve(self.pending.len() - first);
        for at in first..self.pending.len() {
            let child = self.pending[at];
            let place = first + self.keys.intern(0, self.key(child));
            self.pending[place] = child;
        }
        let is_shorter = first + self.keys.len() < self.pending.len();
        self.pending.truncate(first + self.keys.len());
        is_shorter
    }

    /// The usual cases, which need no hashing: a few keys, or a sorted map's. `clashes` has the
    /// fingerprints that came twice.
    fn has_plainly_distinct_keys(&self, first: usize, clashes: u64) -> bool {
        let children = &self.pending[first..];
        if children.len() > FEW_KEYS {
            return children.windows(2).all(|pair| self.key(pair[0]) < self.key(pair[1]));
        }
        children.iter().enumerate().all(|(at, &child)| {
            fingerprint(self.key(child)) & clashes == 0
                || !children[..at].iter().any(|&other| self.has_same_key(other, child))
        })
    }
}

/// One bit, which is the same for equal keys and seldom for others.
fn fingerprint(key: &[u8]) -> u64 {
    let ends = key.first().zip(key.last()).map_or(0, |(&first, &last)| usize::from(first) + 5 * usize::from(last));
    1 << ((ends + 9 * key.len()) % 64)
}

/// Whether two shapes are the same but for nulls in the place of [bare](Kind::Bare) scalars.
pub(super) fn differ_only_in_nulls(a: &[u8], b: &[u8]) -> bool {
    let filled = |&byte: &u8| if byte == Kind::Null as u8 { Kind::Bare as u8 } else { byte };
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| filled(a) == filled(b))
}
