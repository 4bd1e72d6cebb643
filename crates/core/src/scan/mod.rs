//! A command line, read the way the program's parser reads it.
//!
//! The scan decides which words are ours and what to say after a refusal. It never decides whether
//! a command line is valid.

#[cfg(feature = "out")]
mod doubt;
mod lookup;
mod positionals;
mod request;
mod scanner;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::ops::Range;

#[cfg(feature = "json")]
pub use request::Metadata;
#[cfg(feature = "json")]
pub(crate) use request::offered_flags;
#[cfg(feature = "out")]
pub(crate) use request::{AGENT_FIELDS, AGENT_OUT, AGENT_ROWS};
pub(crate) use request::{AGENT_HELP, Request, asks_for_commands, may_hold_request};
pub(crate) use scanner::scan;

use crate::text;
use crate::tree::Place;

/// What a word, or a letter in a cluster, is to the parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Enters a subcommand.
    Command,
    /// A flag with its values, or one word of a positional.
    Arg(Place),
    /// An ancestor's flag, which the parser does not accept this late.
    Misplaced(Place),
    /// `--`, `help`, a terminator: words that steer the parser and carry nothing.
    Syntax,
    /// An external subcommand and every word after it.
    External,
    Ours(Request),
    UnknownFlag,
    /// A word that nothing takes.
    Stray,
}

/// One flag with its values, or one other word.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) role: Role,
    /// How many subcommands have been entered, counting this item.
    pub(crate) depth: usize,
    /// The words that it covers.
    pub(crate) words: Range<usize>,
    /// The flag's name within the first word: `--name` whole, or one letter of a cluster.
    pub(crate) name: Range<usize>,
    /// Where in the first word a value starts.
    pub(crate) attached: Option<usize>,
}

impl Item {
    /// The argument that it gives.
    #[cfg(feature = "out")]
    pub(crate) fn place(&self) -> Option<Place> {
        match self.role {
            Role::Arg(place) | Role::Misplaced(place) => Some(place),
            _ => None,
        }
    }

    pub(crate) fn request(&self) -> Option<Request> {
        match self.role {
            Role::Ours(request) => Some(request),
            _ => None,
        }
    }
}

/// A scanned command line.
#[derive(Debug, Default)]
pub(crate) struct Line {
    pub(crate) argv: Vec<OsString>,
    /// `argv` as text. Flags and commands are UTF-8, so only values can differ.
    pub(crate) words: Vec<String>,
    pub(crate) items: Vec<Item>,
    /// The subcommands entered.
    pub(crate) steps: Vec<usize>,
    /// Each argument given, once, in order.
    pub(crate) given: Vec<Place>,
    /// Words of ours that the parser would take for data, although the caller may not mean that.
    pub(crate) contested: Vec<Item>,
    /// The item of ours that parts two words which would mean something else together.
    pub(crate) splitter: Option<usize>,
}

impl Line {
    /// The first flag of ours that is answered without running the program.
    pub(crate) fn describing(&self) -> Option<(Request, &Item)> {
        let mut ours = self.items.iter().chain(&self.contested).filter_map(|item| Some((item.request()?, item)));
        ours.find(|(request, _)| request.describes())
    }

    /// The first word that the model has no place for.
    #[inline(never)]
    pub(crate) fn first_unknown(&self) -> Option<&Item> {
        self.items.iter().find(|item| matches!(item.role, Role::Stray | Role::UnknownFlag))
    }

    /// The steps up to any unknown command. The scan goes past one, since it may be the value of an
    /// unknown flag, and since a parser that accepts it may go on to run a destructive command.
    pub(crate) fn named_steps(&self) -> &[usize] {
        let stray = self.first_unknown().filter(|item| item.role == Role::Stray);
        stray.and_then(|item| self.steps.get(..item.depth)).unwrap_or(&self.steps)
    }

    /// The item's first word.
    #[inline(never)]
    pub(crate) fn word(&self, item: &Item) -> &str {
        self.words.get(item.words.start).map_or("", String::as_str)
    }

    /// The values of a flag, or the word of a positional.
    #[inline(never)]
    pub(crate) fn values(&self, item: &Item) -> Values<'_> {
        let attached = item.attached.and_then(|start| self.word(item).get(start..));
        Values { attached, rest: self.words.get(item.words.start + 1..item.words.end).unwrap_or_default() }
    }
}

#[cfg(feature = "out")]
impl Line {
    /// Whether this flag of ours was given.
    #[inline(never)]
    pub(crate) fn asks(&self, request: Request) -> bool {
        self.items.iter().any(|item| item.role == Role::Ours(request))
    }

    #[inline(never)]
    pub(crate) fn has(&self, place: Place) -> bool {
        self.given.contains(&place)
    }

    /// A flag as it was typed, without its value.
    #[inline(never)]
    pub(crate) fn typed(&self, item: &Item) -> String {
        let dash = if item.name.start > 0 { "-" } else { "" };
        text::concat(&[dash, self.word(item).get(item.name.clone()).unwrap_or_default()])
    }

    /// Whether other flags share the item's word, as in `-xvf`.
    #[inline(never)]
    pub(crate) fn is_clustered(&self, item: &Item) -> bool {
        let has_more = item.attached.is_none() && item.name.end < self.word(item).len();
        item.name.start > 1 || item.name.start == 1 && has_more
    }

    /// The command line without our flags.
    #[inline(never)]
    pub(crate) fn stripped(&self) -> Vec<OsString> {
        let mut ours = self.items.iter().filter(|item| item.request().is_some()).peekable();
        let mut argv = Vec::new();
        for (at, word) in self.argv.iter().enumerate() {
            ours.next_if(|item| item.words.end <= at);
            if !ours.peek().is_some_and(|item| item.words.contains(&at)) {
                argv.push(word.clone());
            }
        }
        argv
    }
}

/// See [`Line::values`].
pub(crate) struct Values<'a> {
    attached: Option<&'a str>,
    rest: &'a [String],
}

impl<'a> Iterator for Values<'a> {
    type Item = &'a str;

    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        self.attached.take().or_else(|| {
            let (first, rest) = self.rest.split_first()?;
            self.rest = rest;
            Some(first)
        })
    }
}

/// A flag's word up to its `=`.
pub(crate) fn flag_name(word: &str) -> &str {
    text::split(word, b'=').0
}
