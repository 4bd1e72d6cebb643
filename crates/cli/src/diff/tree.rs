//! A catalog indexed by what an agent types, so that a name kept as an alias is still found.

use std::collections::HashMap;

use crate::catalog::{Catalog, Command, Parameter};
use crate::trouble::Trouble;

/// Looking for an inherited flag visits every ancestor, so their number is bounded.
const DEEPEST: usize = 64;

pub(super) struct Tree<'a> {
    /// The root first.
    slots: Vec<Slot<'a>>,
}

#[derive(Default)]
struct Slot<'a> {
    /// Absent for a group that the catalog only implies.
    command: Option<&'a Command>,
    parent: Option<usize>,
    children: HashMap<&'a str, usize>,
    parameters: HashMap<&'a str, &'a Parameter>,
}

/// A command in its tree.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub(super) command: &'a Command,
    tree: &'a Tree<'a>,
    slot: &'a Slot<'a>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(catalog: &'a Catalog) -> Result<Self, Trouble> {
        if catalog.commands.iter().any(|command| command.path.len() > DEEPEST) {
            let message = format!("a command is more than {DEEPEST} levels deep");
            return Err(Trouble::new("too_large", message, "check the catalog's `path` keys"));
        }
        let mut tree = Self { slots: vec![Slot::default()] };
        let places: Vec<_> = catalog.commands.iter().map(|command| tree.insert(command)).collect();
        // After all the names, because a name wins over another command's alias.
        for (command, at) in catalog.commands.iter().zip(places) {
            let Some(parent) = tree.slots[at].parent else { continue };
            for alias in &command.aliases {
                tree.slots[parent].children.entry(alias).or_insert(at);
            }
        }
        Ok(tree)
    }

    pub(super) fn commands(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.slots.len()).filter_map(|at| self.node(at))
    }

    /// The command that typing `path` reaches.
    pub(super) fn find(&self, path: &[String]) -> Option<Node<'_>> {
        self.node(path.iter().try_fold(0, |at, word| self.slots[at].children.get(word.as_str()).copied())?)
    }

    fn node(&self, at: usize) -> Option<Node<'_>> {
        let slot = &self.slots[at];
        Some(Node { command: slot.command?, tree: self, slot })
    }

    fn insert(&mut self, command: &'a Command) -> usize {
        let at = command.path.iter().fold(0, |parent, word| self.child(parent, word));
        let all = || command.args.iter().chain(&command.flags);
        let spellings = all().flat_map(|parameter| parameter.spellings().map(move |word| (word, parameter)));
        let names = all().map(|parameter| (parameter.name.as_str(), parameter));
        self.slots[at].parameters = spellings.chain(names).collect();
        self.slots[at].command = Some(command);
        at
    }

    fn child(&mut self, parent: usize, word: &'a str) -> usize {
        let next = self.slots.len();
        let at = *self.slots[parent].children.entry(word).or_insert(next);
        if at == next {
            self.slots.push(Slot { parent: Some(parent), ..Slot::default() });
        }
        at
    }
}

impl<'a> Node<'a> {
    /// What `word` means to this command: its own argument or flag, or an ancestor's global flag.
    pub(super) fn parameter(&self, word: &str) -> Option<&'a Parameter> {
        let parent = |slot: &Slot<'a>| slot.parent.map(|at| &self.tree.slots[at]);
        let ancestors = std::iter::successors(parent(self.slot), |slot| parent(slot));
        let mut inherited = ancestors.filter_map(|slot| slot.parameters.get(word)).filter(|flag| flag.global);
        self.slot.parameters.get(word).or_else(|| inherited.next()).copied()
    }

    pub(super) fn has_children(&self) -> bool {
        !self.slot.children.is_empty()
    }
}
