//! Changes to a command line.

use std::ffi::OsString;
use std::ops::Range;

use crate::model::{Arg, Syntax};
use crate::scan::{Item, Line, Role};
use crate::text::concat;
use crate::tree::{Path, Place};

pub(crate) struct Edit<'a> {
    line: &'a Line,
    /// For each word, and for the end of the line: what goes before it, and whether it stays.
    slots: Vec<(Vec<String>, bool)>,
}

impl<'a> Edit<'a> {
    #[inline(never)]
    pub(crate) fn new(line: &'a Line) -> Self {
        Self { line, slots: vec![(Vec::new(), true); line.argv.len() + 1] }
    }

    #[inline(never)]
    pub(crate) fn remove(&mut self, words: &Range<usize>) {
        self.slots.get_mut(words.clone()).unwrap_or_default().iter_mut().for_each(|(_, stays)| *stays = false);
    }

    /// Puts `words` before the word at `at`.
    #[inline(never)]
    pub(crate) fn insert(&mut self, at: usize, words: &[String]) {
        self.slots[at.min(self.line.argv.len())].0.extend_from_slice(words);
    }

    /// Adds the flag at `place` where the parser reads it as one.
    #[inline(never)]
    pub(crate) fn add(&mut self, path: &Path<'_>, place: Place, flag: &str, value: Option<&str>) {
        let depth = path.home(place);
        // Our flag stands where a flag is read, unless it was taken out of a trailing positional.
        let has_trailing = path.at(depth).args.iter().any(|arg| arg.swallows_flags());
        let ours = self.line.items.iter().find(|item| item.request().is_some() && item.depth == depth && !has_trailing);
        // A flag that came between the values of one positional would start a second list of them.
        let is_listed = |item: &Item| item.place().is_some_and(|at| path.arg(at).positional && path.arg(at).is_many());
        let ours =
            ours.filter(|ours| !self.line.items.iter().any(|it| it.words.start > ours.words.start && is_listed(it)));
        let at = ours.map_or_else(|| self.start_of(path, depth), |item| item.words.start);
        self.insert(at, &flag_words(path.tree.syntax, flag, path.arg(place), value));
    }

    /// The first word after the name of the command at `depth`.
    #[inline(never)]
    pub(crate) fn start_of(&self, path: &Path<'_>, depth: usize) -> usize {
        let entered = self.line.items.iter().find(|item| item.role == Role::Command && item.depth == depth);
        entered.map_or(path.tree.first, |item| item.words.end)
    }

    /// The changed command line.
    #[inline(never)]
    pub(crate) fn argv(&self) -> Vec<OsString> {
        let mut argv = Vec::new();
        for (at, (before, stays)) in self.slots.iter().enumerate() {
            argv.extend(before.iter().map(OsString::from));
            argv.extend(self.line.argv.get(at).filter(|_| *stays).cloned());
        }
        argv
    }
}

/// A flag and its value, attached wherever a separate word could be misread.
#[inline(never)]
pub(crate) fn flag_words(syntax: Syntax, flag: &str, arg: &Arg, value: Option<&str>) -> Vec<String> {
    let Some(value) = value else { return vec![concat(&[flag])] };
    let is_loose = arg.require_equals || arg.min != arg.max || value.starts_with('-') && !syntax.any_next_word;
    if syntax.equals && is_loose { vec![concat(&[flag, "=", value])] } else { vec![concat(&[flag]), concat(&[value])] }
}
