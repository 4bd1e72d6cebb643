//! Changes to a command line that leave the meaning of every other word alone.

use std::ffi::OsString;

use super::{Item, Line, Role};
use crate::chain::Chain;
use crate::model::{Arg, FirstWord, Syntax};

pub(crate) struct Edit<'a> {
    line: &'a Line,
    /// What stands in for each word, and what follows the last.
    slots: Vec<Slot>,
}

#[derive(Clone, Default)]
struct Slot {
    before: Vec<OsString>,
    removed: bool,
}

impl<'a> Edit<'a> {
    pub(crate) fn new(line: &'a Line) -> Self {
        Self { line, slots: vec![Slot::default(); line.argv.len() + 1] }
    }

    /// Takes out an item, keeping the flags that share its word.
    pub(crate) fn remove(&mut self, item: &Item) {
        let at = item.words.start;
        if self.line.is_clustered(item) {
            let word = &self.line.words[at];
            let after = if item.attached.is_some() { "" } else { &word[item.name.end..] };
            self.slots[at].before.push([&word[..item.name.start], after].concat().into());
        }
        self.remove_words(item.words.clone());
    }

    pub(crate) fn remove_words(&mut self, words: std::ops::Range<usize>) {
        self.slots[words].iter_mut().for_each(|slot| slot.removed = true);
    }

    /// Puts `words` before the word at `at`.
    pub(crate) fn insert(&mut self, at: usize, words: Vec<OsString>) {
        self.slots[at].before.extend(words);
    }

    /// Adds a flag where the command at `depth` reads it as one.
    pub(crate) fn add(&mut self, depth: usize, words: Vec<OsString>) {
        // Our flag stands where a flag is read, and so does the word after a command's name.
        let ours = self.line.requests().map(|(_, item)| item).find(|item| item.depth == depth);
        self.insert(ours.map_or_else(|| self.start_of(depth), |item| item.words.start), words);
    }

    /// The first word after the name of the command at `depth`.
    pub(crate) fn start_of(&self, depth: usize) -> usize {
        let entered = self.line.items.iter().find(|item| item.role == Role::Command && item.depth == depth);
        entered.map_or(self.line.first, |item| item.words.end)
    }

    /// Gives `flag` this value in place of any that it has.
    pub(crate) fn set(&mut self, chain: &Chain<'_>, flag: &str, value: Option<&str>) {
        let place = chain.find(flag);
        let words = flag_words(chain.program.syntax, flag, place.map(|place| chain.arg(place)), value.map(Into::into));
        let line = self.line;
        let given: Vec<_> = line.args().filter(|&(given, _)| Some(given) == place).map(|(_, item)| item).collect();
        if value.is_none() && !given.is_empty() {
            return;
        }
        given.iter().for_each(|item| self.remove(item));
        match (given.first(), place) {
            (Some(item), _) => self.insert(item.words.start, words),
            (None, Some(place)) if !chain.accepts(place, chain.depth()) => self.add(place.depth, words),
            (None, _) => self.add(chain.depth(), words),
        }
    }

    /// The result as the parser would be given it.
    pub(crate) fn argv(self) -> Vec<OsString> {
        let mut argv = Vec::with_capacity(self.slots.len());
        for (at, slot) in self.slots.into_iter().enumerate() {
            argv.extend(slot.before);
            argv.extend(self.line.argv.get(at).filter(|_| !slot.removed).cloned());
        }
        argv
    }

    /// The result as an agent would type it.
    pub(crate) fn typed(self, chain: &Chain<'_>) -> Vec<OsString> {
        let first = self.line.first;
        let applet = chain.names().next().filter(|_| chain.program.syntax.first_word == FirstWord::Applet);
        let name = chain.program.name.iter().cloned().chain(applet.map(OsString::from));
        name.chain(self.argv().into_iter().skip(first)).collect()
    }
}

/// A flag and its value, attached wherever a separate word could be misread.
pub(crate) fn flag_words(syntax: Syntax, flag: &str, arg: Option<&Arg>, value: Option<OsString>) -> Vec<OsString> {
    let Some(value) = value else { return vec![flag.into()] };
    let loose = arg.is_some_and(|arg| arg.form.require_equals || arg.form.min != arg.form.max);
    let dashed = value.as_encoded_bytes().starts_with(b"-") && !syntax.any_next_word;
    if syntax.equals && (loose || dashed) {
        let mut word = OsString::from([flag, "="].concat());
        word.push(value);
        vec![word]
    } else {
        vec![flag.into(), value]
    }
}
