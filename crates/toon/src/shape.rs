//! A row without its cells: the keys, the nesting and the kind of each value.
//!
//! A shape is stored as bytes, so that two compare in one `memcmp`. Each value is its key, if it
//! has one, and then its [`Kind`]; a list or object runs to its [`END`]. Those marks are bytes that
//! UTF-8 never uses, so keys need no lengths and no escapes.

use std::ops::Range;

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
        let kinds = [Null, Bare, RecordLike, Quoted, LookAlike, Unjoinable, Rows, List, Object];
        kinds.get(usize::from(mark.wrapping_sub(Null as u8))).copied()
    }

    /// Whether it is a scalar that is written without quotes.
    pub(super) fn is_unquoted(self) -> bool {
        matches!(self, Self::Bare | Self::RecordLike)
    }

    pub(super) fn is_scalar(self) -> bool {
        !matches!(self, Self::List | Self::Object)
    }
}

/// One value in a [`Tree`]. The tape refuses a shape whose offsets would not fit.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) kind: Kind,
    /// Which of the row's cells is its first. Stored relative to its parent's, so that like
    /// siblings can share their children.
    pub(super) cell: u32,
    key: (u32, u32),
    children: (u32, u32),
}

impl Node {
    /// A null that is not in the data.
    pub(super) const ABSENT: Self = Self { kind: Kind::Null, cell: u32::MAX, key: (0, 0), children: (0, 0) };

    pub(super) fn len(self) -> usize {
        (self.children.1 - self.children.0) as usize
    }

    /// This list or object with only the children in `range`.
    pub(super) fn slice(self, range: &Range<usize>) -> Self {
        let place = |index: usize| self.children.0 + index.min(self.len()) as u32;
        Self { children: (place(range.start), place(range.end.max(range.start))), ..self }
    }

    pub(super) fn is_absent(self) -> bool {
        self.cell == Self::ABSENT.cell
    }

    /// Whether both are known to have the same shape.
    pub(super) fn is_like(self, other: Self) -> bool {
        self.kind == other.kind && self.children == other.children
    }
}

/// A shape, parsed. One tree is reused for every shape, to keep its allocations.
pub(super) struct Tree<'a> {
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

    /// Reads `shape` and returns its root.
    #[inline(never)]
    pub(super) fn parse(&mut self, shape: &'a [u8]) -> Node {
        (self.shape, self.at, self.cells) = (shape, 0, 0);
        self.nodes.clear();
        let mut root = self.read_head(0).unwrap_or(Node::ABSENT);
        self.read_rest(&mut root);
        root
    }

    /// How many cells a row of this shape has.
    pub(super) fn cells(&self) -> u32 {
        self.cells
    }

    pub(super) fn key_bytes(&self, node: Node) -> &'a [u8] {
        self.shape.get(node.key.0 as usize..node.key.1 as usize).unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn children(&self, parent: Node) -> impl Iterator<Item = Node> {
        let children = &self.nodes[parent.children.0 as usize..parent.children.1 as usize];
        children.iter().map(move |&child| Node { cell: parent.cell + child.cell, ..child })
    }

    #[inline(never)]
    pub(super) fn is_flat(&self, parent: Node) -> bool {
        self.children(parent).all(|child| child.kind.is_scalar())
    }

    /// Whether `list` can be written as `a|b` and read back.
    #[inline(never)]
    pub(super) fn is_joinable(&self, list: Node) -> bool {
        self.children(list).all(|item| item.kind.is_unquoted() || matches!(item.kind, Kind::Quoted | Kind::LookAlike))
    }

    /// The number of the tape that holds the elements of `list`, unless they are in this tree.
    pub(super) fn tape_of(&self, list: Node) -> Option<usize> {
        let rows = self.children(list).next().filter(|first| first.kind == Kind::Rows)?;
        let add = |number: usize, &digit: &u8| Some(number * 10 + char::from(digit).to_digit(10)? as usize);
        self.key_bytes(rows).iter().try_fold(0, add)
    }

    /// How many values `node` holds, itself included.
    pub(super) fn values(&self, node: Node) -> usize {
        self.children(node).fold(1, |sum, child| sum + if child.kind.is_scalar() { 1 } else { self.values(child) })
    }

    /// How many objects deep `node` goes, itself included.
    pub(super) fn nesting(&self, node: Node) -> usize {
        let inner = self.children(node).filter(|child| !child.kind.is_scalar()).map(|child| self.nesting(child));
        usize::from(node.kind == Kind::Object) + inner.fold(0, usize::max)
    }

    /// A copy of `parent` with what `change` makes of each child. Like siblings share their
    /// children, so no node may be changed in place.
    pub(super) fn rebuild(
        &mut self,
        mut parent: Node,
        change: &mut dyn FnMut(&mut Self, Node) -> Option<Node>,
    ) -> Node {
        let first = self.pending.len();
        for at in parent.children.0..parent.children.1 {
            if let Some(child) = change(self, self.nodes[at as usize]) {
                self.pending.push(child);
            }
        }
        self.adopt(&mut parent, first);
        parent
    }

    /// Reads a key and a kind, or the end of the parent.
    fn read_head(&mut self, parent_cell: u32) -> Option<Node> {
        let (start, mut end) = (self.at, self.at);
        while *self.shape.get(end)? < END {
            end += 1;
        }
        self.at = end + 1;
        Some(Node {
            kind: Kind::from_mark(self.shape[end])?,
            cell: self.cells - parent_cell,
            key: (start as u32, end as u32),
            children: (0, 0),
        })
    }

    fn read_rest(&mut self, node: &mut Node) {
        if node.kind.is_scalar() {
            self.cells += 1;
            return;
        }
        let first = self.pending.len();
        self.read_children();
        if node.kind == Kind::Object {
            self.merge_repeated_keys(first);
        }
        self.adopt(node, first);
    }

    /// Makes the pending nodes from `first` on the children of `node`.
    fn adopt(&mut self, node: &mut Node, first: usize) {
        node.children.0 = self.nodes.len() as u32;
        self.nodes.extend_from_slice(&self.pending[first..]);
        node.children.1 = self.nodes.len() as u32;
        self.pending.truncate(first);
    }

    /// A child shaped like the one before it is not read again, which keeps long tables cheap.
    fn read_children(&mut self) {
        let parent_cell = self.cells;
        let (mut last, mut last_shape, mut last_cells) = (Node::ABSENT, &self.shape[..0], 0);
        while let Some(mut child) = self.read_head(parent_cell) {
            let (rest, first_cell) = (&self.shape[self.at..], self.cells);
            if !child.kind.is_scalar() && child.kind == last.kind && rest.starts_with(last_shape) {
                child.children = last.children;
                self.at += last_shape.len();
                self.cells += last_cells;
            } else {
                self.read_rest(&mut child);
                last_shape = &self.shape[child.key.1 as usize + 1..self.at];
                (last, last_cells) = (child, self.cells - first_cell);
            }
            self.pending.push(child);
        }
    }

    /// A repeated key keeps its first place and last value, as in JSON readers.
    fn merge_repeated_keys(&mut self, first: usize) {
        if self.has_plainly_distinct_keys(first) {
            return;
        }
        self.keys.clear();
        self.keys.reserve(self.pending.len() - first);
        for at in first..self.pending.len() {
            let child = self.pending[at];
            let place = first + self.keys.intern(0, self.key_bytes(child));
            self.pending[place] = child;
        }
        self.pending.truncate(first + self.keys.len());
    }

    /// The usual cases, which need no hashing: a few keys, or a sorted map's.
    fn has_plainly_distinct_keys(&self, first: usize) -> bool {
        let children = &self.pending[first..];
        let (mut previous, mut lengths) = (None, 0u64);
        children.iter().enumerate().all(|(at, &child)| {
            let key = self.key_bytes(child);
            if children.len() > FEW_KEYS {
                return previous.replace(key) < Some(key);
            }
            // A key of a new length is new.
            let earlier_lengths = lengths;
            lengths |= 1 << (key.len() % 64);
            lengths != earlier_lengths || children[..at].iter().all(|&other| self.key_bytes(other) != key)
        })
    }
}

/// Whether two shapes are the same but for nulls in the place of [bare](Kind::Bare) scalars.
pub(super) fn differ_only_in_nulls(a: &[u8], b: &[u8]) -> bool {
    let filled = |&byte: &u8| if byte == Kind::Null as u8 { Kind::Bare as u8 } else { byte };
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| filled(a) == filled(b))
}

/// Every key came from a `str`, so this cannot fail.
#[inline(never)]
pub(super) fn as_key(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or_default()
}
