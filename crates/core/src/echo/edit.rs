//! Changes to a command line.

use std::ffi::OsString;
use std::ops::Range;

use crate::model::{Arg, Syntax};
use crate::scan::{Line, Role};
use crate::text::{add, concat};
use crate::tree::{Path, Place};

pub(crate) struct Edit<'a> {
    line: &'a Line,
    /// One for each word, and one for the end of the line.
    slots: Vec<Slot>,
}

#[derive(Default)]
struct Slot {
    before: Vec<String>,
    is_removed: bool,
}

impl<'a> Edit<'a> {
    #[inline(never)]
    pub(crate) fn new(line: &'a Line) -> Self {
        Self { line, slots: std::iter::repeat_with(Slot::default).take(line.argv.len() + 1).collect() }
    }

    #[inline(never)]
    pub(crate) fn remove(&mut self, words: &Range<usize>) {
        for slot in self.slots.get_mut(words.clone()).unwrap_or_default() {
            slot.is_removed = true;
        }
    }

    /// Puts `words` before the word at `at`.
    #[inline(never)]
    pub(crate) fn insert(&mut self, at: usize, words: &[String]) {
        if let Some(slot) = self.slots.get_mut(at) {
            slot.before.extend_from_slice(words);
        }
    }

    /// Adds the flag at `place` where the parser reads it as one.
    #[inline(never)]
    pub(crate) fn add(&mut self, path: &Path<'_>, place: Place, flag: &str, value: Option<&str>) {
        let depth = if path.accepts(place, path.depth()) { path.depth() } else { place.depth };
        // Our flag stands where a flag is read, unless it was taken out of a run that no flag may part.
        let may_follow_values =
            path.at(depth).args.iter().any(|arg| arg.swallows_flags() || arg.positional && arg.max > 1 && !arg.repeat);
        let ours =
            self.line.items.iter().find(|item| item.request().is_some() && item.depth == depth && !may_follow_values);
        let mut words = Vec::new();
        flag_words(&mut words, path.tree.syntax, flag, path.arg(place), value);
        self.insert(ours.map_or_else(|| self.start_of(path, depth), |item| item.words.start), &words);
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
        for (at, slot) in self.slots.iter().enumerate() {
            for word in &slot.before {
                argv.push(word.into());
            }
            if let Some(word) = self.line.argv.get(at).filter(|_| !slot.is_removed) {
                argv.push(word.clone());
            }
        }
        argv
    }
}

/// Adds a flag and its value, attached wherever a separate word could be misread.
#[inline(never)]
pub(crate) fn flag_words(words: &mut Vec<String>, syntax: Syntax, flag: &str, arg: &Arg, value: Option<&str>) {
    let Some(value) = value else { return add(words, flag) };
    let is_loose = arg.require_equals || arg.min != arg.max;
    if syntax.equals && (is_loose || value.starts_with('-') && !syntax.any_next_word) {
        add(words, &concat(&[flag, "=", value]));
    } else {
        add(words, flag);
        add(words, value);
    }
}
