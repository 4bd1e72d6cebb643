//! The names that `--agent-fields` accepts, for a warning to list.

use super::bytes::append;
use super::intern::Interner;
use super::shape::{Kind, Node, Tree};
use super::text;

/// Nested keys are listed as deep as this many names allow.
const WANTED: usize = 40;
/// No more than this many are listed, even of the top level.
const MOST: usize = 200;
const MOST_PASSED_OVER: usize = 1000;
const DEEPEST: usize = 4;

/// The dotted paths in some rows, in the order they first appear.
#[derive(Default)]
pub(super) struct Names {
    /// Each key in the scope of its parent's id plus one, or of zero at the top.
    keys: Interner,
    /// The parent of each, in the same way.
    parents: Vec<usize>,
    /// How many keys each level has.
    counts: [usize; DEEPEST],
    /// How many shapes of row have come since a level had [`MOST`] keys.
    passed_over: usize,
}

impl Names {
    /// Adds the keys of a row, or of each row in a list.
    pub(super) fn add(&mut self, tree: &Tree<'_>, node: Node) {
        if self.is_full() {
            return;
        }
        self.passed_over += usize::from(self.counts.contains(&MOST));
        self.add_under(tree, node, 0, 0);
    }

    /// Whether rows have so many keys that those are data, and later rows are not worth reading.
    pub(super) fn is_full(&self) -> bool {
        self.passed_over > MOST_PASSED_OVER
    }

    fn add_under(&mut self, tree: &Tree<'_>, node: Node, parent: usize, level: usize) {
        let mut last = Node::ABSENT;
        for &child in tree.outline(node) {
            if self.counts.get(level).is_none_or(|&count| count >= MOST) {
                return;
            }
            if node.kind == Kind::Object {
                let id = self.keys.intern(parent, tree.key(child));
                if id == self.parents.len() {
                    self.parents.push(parent);
                    self.counts[level] += 1;
                }
                self.add_under(tree, child, id + 1, level + 1);
            } else if !child.is_like(last) {
                self.add_under(tree, child, parent, level);
            }
            last = child;
        }
    }

    /// The names at the top, each replaced by those inside it for as many levels as stay short.
    pub(super) fn list(&self) -> Vec<String> {
        let (mut names, mut path) = (Vec::new(), Vec::new());
        for levels in (1..=DEEPEST).rev() {
            names.clear();
            self.list_under(0, levels, &mut path, &mut names);
            if names.len() <= WANTED {
                break;
            }
        }
        names
    }

    /// Returns whether `parent` has any keys.
    fn list_under(&self, parent: usize, levels: usize, path: &mut Vec<u8>, names: &mut Vec<String>) -> bool {
        let (length, earlier) = (path.len(), names.len());
        for id in (0..self.parents.len()).filter(|&id| self.parents[id] == parent) {
            append(path, if parent > 0 { "." } else { "" });
            append(path, self.keys.get(id));
            if levels == 1 || !self.list_under(id + 1, levels - 1, path, names) {
                text::push_name(names, path);
            }
            path.truncate(length);
        }
        names.len() > earlier
    }
}
