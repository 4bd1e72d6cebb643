//! Keeps the fields that `--agent-fields` names.
//!
//! A name is a dotted path of keys from the top of the value. Lists are passed through, so
//! `hosts.id` names the `id` of every element of `hosts`.

use std::cell::Cell;

use super::bytes::append;
use super::shape::{Kind, Node, Tree};
use super::text;
use super::wrapped::ANY_KEY;

/// The paths to keep, and which of them the data has.
#[derive(Default)]
pub(super) struct Selection {
    paths: Vec<Path>,
    /// The path of a wrapped list and a dot, if the names are its columns.
    rows: Vec<u8>,
    /// If those rows are the entries of a map, how much of `rows` comes before [`ANY_KEY`].
    map: Option<usize>,
}

struct Path {
    text: Vec<u8>,
    is_found: Cell<bool>,
}

impl Selection {
    /// With `rows`, each of `names` is looked for in the rows at that path too.
    pub(super) fn new(names: &[String], rows: Vec<u8>) -> Self {
        let mut paths = Vec::new();
        for prefix in [&[][..], &rows].into_iter().take(if rows.is_empty() { 1 } else { 2 }) {
            for name in names {
                let mut text = Vec::new();
                append(&mut text, prefix);
                append(&mut text, name);
                // What is kept whole is not searched, so a name inside it is taken on trust.
                let is_covered = names.iter().any(|other| is_inside(name.as_bytes(), other.as_bytes()));
                paths.push(Path { text, is_found: Cell::new(is_covered) });
            }
        }
        Self { paths, rows, map: None }
    }

    /// Says that the rows are the entries of a map, whose keys a path passes over.
    pub(super) fn pass_over_keys(&mut self) {
        self.map = self.rows.len().checked_sub(ANY_KEY.len());
    }

    pub(super) fn is_all(&self) -> bool {
        self.paths.is_empty()
    }

    /// Those of the `names` that it was made from which have matched nothing.
    pub(super) fn unknown(&self, names: &[String]) -> Vec<String> {
        let mut unknown = Vec::new();
        for (at, name) in names.iter().enumerate() {
            let is_found = |at: usize| self.paths.get(at).is_some_and(|path| path.is_found.get());
            if !is_found(at) && !is_found(at + names.len()) && !unknown.contains(name) {
                text::push_name(&mut unknown, name.as_bytes());
            }
        }
        unknown
    }

    /// Takes every name under `prefix` as found, since a list without rows cannot show otherwise.
    pub(super) fn trust(&self, prefix: &[u8]) {
        self.paths.iter().filter(|path| path.text.starts_with(prefix)).for_each(|path| path.is_found.set(true));
    }

    /// What is kept of `node`. `prefix` is its path and a dot, or empty at the top.
    ///
    /// A list with a tape of its own is left as it is, and `on_tape` gets its number and prefix.
    #[inline(never)]
    pub(super) fn apply(
        &self,
        tree: &mut Tree<'_>,
        node: Node,
        prefix: &mut Vec<u8>,
        on_tape: &mut dyn FnMut(usize, &[u8]),
    ) -> Node {
        match (node.kind, tree.tape_of(node)) {
            (Kind::Object, _) => tree.rebuild(node, &mut |tree, child| self.field(tree, child, prefix, on_tape)),
            (Kind::List, None) => tree.rebuild(node, &mut |tree, item| Some(self.apply(tree, item, prefix, on_tape))),
            (_, number) => {
                number.inspect(|&number| on_tape(number, prefix));
                node
            }
        }
    }

    #[inline(never)]
    fn field(
        &self,
        tree: &mut Tree<'_>,
        node: Node,
        path: &mut Vec<u8>,
        on_tape: &mut dyn FnMut(usize, &[u8]),
    ) -> Option<Node> {
        let length = path.len();
        if self.map == Some(length) && self.rows.starts_with(path) {
            // An entry stays even if it lacks every field, as a row of a list does.
            append(path, ANY_KEY);
            let entry = self.apply(tree, node, path, on_tape);
            path.truncate(length);
            return Some(entry);
        }
        // A total or a cursor beside wrapped rows says how to read them.
        let mut is_whole = node.kind.is_scalar() && length < self.rows.len() && self.rows.starts_with(path);
        let mut is_entered = false;
        append(path, tree.key(node));
        for wanted in &self.paths {
            if wanted.text == *path {
                wanted.is_found.set(true);
                is_whole = true;
            }
            is_entered |= is_inside(&wanted.text, path);
        }
        append(path, ".");
        let kept = match node.kind {
            _ if is_whole => Some(node),
            _ if !is_entered => None,
            Kind::Object => Some(self.apply(tree, node, path, on_tape)).filter(|object| object.len() > 0),
            Kind::List | Kind::Null => Some(self.apply(tree, node, path, on_tape)),
            _ => None,
        };
        path.truncate(length);
        kept
    }
}

/// Whether the path `inner` leads through `outer`.
#[inline(never)]
pub(super) fn is_inside(inner: &[u8], outer: &[u8]) -> bool {
    inner.strip_prefix(outer).is_some_and(|rest| rest.starts_with(b"."))
}
