//! Gives each word its role, by the model and the parser's syntax switches.
//!
//! The scan decides which words are ours and what to say after a refusal. It never decides
//! whether a command line is valid.

mod lookup;

use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;

use super::{Item, Line, Request, Role};
use crate::chain::Place;
use crate::model::{Arg, Command, FirstWord, Syntax, Type};
use crate::options::Options;
use crate::program::Program;
use crate::source::Source;

/// Scans `argv`, reading from `source` the commands that it enters.
pub(crate) fn scan(program: &mut Program, source: &mut dyn Source, options: &Options, argv: Vec<OsString>) -> Line {
    let words: Vec<String> = argv.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let syntax = program.syntax;
    let first = program.first.min(words.len());
    let mut scanner = Scanner {
        program,
        source,
        options,
        syntax,
        words: &words,
        at: 0,
        items: Vec::new(),
        path: Vec::new(),
        scope: Scope::default(),
        open: Open::Nothing,
        lost: false,
        escaped: false,
    };
    if syntax.first_word == FirstWord::Applet && first > 0 {
        scanner.applet();
    }
    for (at, word) in words.iter().enumerate().skip(first) {
        scanner.at = at;
        scanner.step(word);
    }
    scanner.leave_scope();
    let Scanner { items, path, .. } = scanner;
    Line { argv, words, first, items, path }
}

struct Scanner<'a> {
    program: &'a mut Program,
    source: &'a mut dyn Source,
    options: &'a Options,
    syntax: Syntax,
    words: &'a [String],
    at: usize,
    items: Vec<Item>,
    path: Vec<usize>,
    scope: Scope,
    open: Open,
    /// The parser has met a word that it refuses, so it would read none of the later ones.
    lost: bool,
    /// A `--` has been seen.
    escaped: bool,
}

/// What starts afresh in each subcommand.
#[derive(Default)]
struct Scope {
    /// How many of the command's positionals are complete.
    filled: usize,
    has_args: bool,
    flags_ended: bool,
    asked_alias: bool,
    /// What the parser said about prefixes of flags and of commands; asking is slow.
    infers: [Option<bool>; 2],
}

/// What the next word may continue.
#[derive(Clone, Copy)]
enum Open {
    Nothing,
    Flag {
        place: Place,
        taken: usize,
    },
    Positional(Place),
    External,
    /// The value of `--agent-fields`.
    Fields,
}

impl Scanner<'_> {
    fn step(&mut self, word: &str) {
        let request = Request::of(word, self.options);
        if let Some(request) = request
            && self.lost
            && !self.escaped
            && self.find_flag(name_of(word)).is_none()
        {
            return self.ours(request, word);
        }
        self.escaped |= word == "--";
        if self.continues(word) {
            return;
        }
        let in_run = matches!(self.open, Open::Positional(_)) && !self.command().subcommand_ends_values;
        self.open = Open::Nothing;
        if self.scope.flags_ended {
            if !(self.syntax.commands_after_escape && self.enters(word)) {
                self.positional(word);
            }
        } else if word == "--" && self.syntax.escape {
            self.scope.flags_ended = true;
            self.push(Role::Syntax);
        } else if self.is_flag(word) {
            self.flag(word, request);
        } else if in_run || !self.enters(word) {
            self.positional(word);
        }
    }

    /// Gives `word` to what is open, if that takes it.
    fn continues(&mut self, word: &str) -> bool {
        match self.open {
            Open::Flag { place, taken } => {
                if self.command().subcommand_ends_values && !word.starts_with('-') && self.enters(word) {
                    return true;
                }
                let form = &self.arg(place).form;
                if form.terminator.as_deref() == Some(word) {
                    self.open = Open::Nothing;
                    self.push(Role::Syntax);
                    return true;
                }
                let (forced, has_room) = (self.syntax.any_next_word && taken < form.min, taken + 1 < form.max);
                if !forced && !self.is_value_of(self.arg(place), word) && !self.passes_for_value(word) {
                    return false;
                }
                self.open = if has_room { Open::Flag { place, taken: taken + 1 } } else { Open::Nothing };
            }
            Open::Positional(place) if word.starts_with('-') && self.is_value_of(self.arg(place), word) => {
                self.positional(word);
                return true;
            }
            Open::Fields if !word.starts_with('-') => self.open = Open::Nothing,
            Open::External => {}
            _ => return false,
        }
        if let Some(item) = self.items.last_mut() {
            item.words.end = self.at + 1;
        }
        true
    }

    fn is_flag(&self, word: &str) -> bool {
        word.starts_with('-') && !(word == "-" && self.syntax.dash_is_value)
    }

    fn is_value_of(&self, arg: &Arg, word: &str) -> bool {
        !self.is_flag(word) || arg.form.hyphen_values || arg.form.negative_numbers && Type::Num.admits(word)
    }

    /// `--k=v` and `-abc` are read even where the parser is said not to take them: if it does after
    /// all, a secret given so must still be known for one.
    fn flag(&mut self, word: &str, request: Option<Request>) {
        let long = word.starts_with("--");
        let name = if long { name_of(word) } else { word };
        let attached = |name: &str| (name != word).then_some(name.len() + 1);
        if self.passes_for_value(word) {
            return self.positional(word);
        }
        let known = self.find_flag(name).filter(|&(_, accepted)| accepted).map(|(place, _)| place);
        if let Some(place) = known.or_else(|| self.inferred_flag(name)) {
            return self.occurrence(Role::Arg(place), 0..name.len(), attached(name));
        }
        if long && self.enters(name) {
            return;
        }
        match request {
            Some(request) => self.ours(request, word),
            None if !long && word.len() > 1 => self.cluster(word),
            None => {
                let role = self.find_flag(name).map_or(Role::UnknownFlag, |(place, _)| Role::Misplaced(place));
                self.occurrence(role, 0..name.len(), attached(name));
            }
        }
    }

    /// Whether a word with a dash is a value because the next positional would take it for one.
    fn passes_for_value(&mut self, word: &str) -> bool {
        let next = self.next_positional().map(|place| &self.arg(place).form).filter(|form| !form.after_escape);
        let Some(form) = next.filter(|_| word != "--") else { return false };
        if form.negative_numbers && Type::Num.admits(word) {
            return true;
        }
        if !form.hyphen_values {
            return false;
        }
        if !word.starts_with("--") {
            return !word.chars().skip(1).all(|letter| self.has_flag(&short(letter)));
        }
        let name = name_of(word);
        let is_command = self.command().find_command(name).is_some();
        !is_command
            && !self.has_flag(name)
            && Request::of(word, self.options).is_none()
            && self.inferred_flag(name).is_none()
    }

    fn cluster(&mut self, word: &str) {
        let mut previous = None;
        for (start, letter) in word.char_indices().skip(1) {
            // A third `v` in `-vvv` tells us nothing new, and a word can be very long.
            if previous == Some((letter, true)) {
                continue;
            }
            previous = Some((letter, previous.is_some_and(|(last, _)| last == letter)));
            let (name, end) = (short(letter), start + letter.len_utf8());
            let Some((place, accepted)) = self.find_flag(&name) else {
                if self.enters(&name) {
                    previous = None;
                    continue;
                }
                return self.occurrence(Role::UnknownFlag, start..end, (end < word.len()).then_some(end));
            };
            let (arg, rest) = (self.arg(place), &word[end..]);
            let equals = rest.starts_with('=');
            let attached = equals || arg.takes_value() && !rest.is_empty() && !arg.form.require_equals;
            let role = if accepted { Role::Arg(place) } else { Role::Misplaced(place) };
            self.occurrence(role, start..end, attached.then_some(end + usize::from(equals)));
            if attached {
                return;
            }
        }
    }

    fn occurrence(&mut self, role: Role, name: Range<usize>, attached: Option<usize>) {
        self.scope.has_args = true;
        self.open = match role {
            Role::Arg(place) | Role::Misplaced(place) => {
                let arg = self.arg(place);
                let waits = arg.takes_value() && attached.is_none() && !arg.form.require_equals;
                if waits { Open::Flag { place, taken: 0 } } else { Open::Nothing }
            }
            _ => Open::Nothing,
        };
        self.push_item(role, name, attached);
    }

    fn ours(&mut self, request: Request, word: &str) {
        let name = name_of(word);
        let attached = (name != word).then_some(name.len() + 1);
        self.push_item(Role::Ours(request), 0..name.len(), attached);
        self.open = if request == Request::Fields && attached.is_none() { Open::Fields } else { Open::Nothing };
    }

    fn positional(&mut self, word: &str) {
        let Some(place) = self.next_positional() else {
            let external = self.command().external;
            self.open = if external { Open::External } else { Open::Nothing };
            return self.push(if external { Role::External } else { Role::Stray });
        };
        let arg = self.arg(place);
        if arg.form.after_escape && !self.scope.flags_ended {
            return self.push(Role::Stray);
        }
        let terminated = arg.form.terminator.as_deref() == Some(word);
        let (complete, trailing) = (terminated || !arg.is_many(), arg.form.trailing);
        // A run that a required positional follows ends by itself, so it hides no subcommand.
        let is_final = self.positionals().all(|(other, arg)| other.index <= place.index || arg.form.after_escape);
        let holds_on = !complete && (is_final || arg.form.hyphen_values || arg.form.terminator.is_some());
        self.scope.has_args = true;
        self.scope.flags_ended |= trailing;
        self.scope.filled += usize::from(complete);
        self.open = if holds_on { Open::Positional(place) } else { Open::Nothing };
        if terminated { self.push(Role::Syntax) } else { self.push_item(Role::Arg(place), 0..0, Some(0)) }
    }

    fn positionals(&self) -> impl Iterator<Item = (Place, &Arg)> {
        let depth = self.path.len();
        let args = self.command().args.iter().enumerate().filter(|(_, arg)| arg.positional);
        args.map(move |(index, arg)| (Place { depth, index }, arg))
    }

    fn next_positional(&self) -> Option<Place> {
        let escaped = self.positionals().find(|(_, arg)| self.scope.flags_ended && arg.form.after_escape);
        escaped.or_else(|| self.positionals().nth(self.scope.filled)).map(|(place, _)| place)
    }

    /// Enters the subcommand that `word` names, if the parser would.
    fn enters(&mut self, word: &str) -> bool {
        let command = self.command();
        if command.subcommand_excludes_args && self.scope.has_args && !self.lost {
            return false;
        }
        let exact = command.find_command(word);
        if exact.is_none() && command.help_word && word == "help" {
            self.push(Role::Syntax);
            return true;
        }
        let Some(index) = exact.or_else(|| self.inferred_command(word)).or_else(|| self.unlisted_alias(word)) else {
            return false;
        };
        self.leave_scope();
        self.path.push(index);
        self.program.expand(self.source, &self.path);
        (self.scope, self.open) = (Scope::default(), Open::Nothing);
        self.push(Role::Command);
        true
    }

    fn applet(&mut self) {
        let stem = Path::new(&self.words[0]).file_stem().unwrap_or_default();
        if !self.enters(&stem.to_string_lossy()) {
            self.push(Role::Stray);
        }
    }

    /// In `cp a b dest`, the last word is the destination's, not the run's.
    fn leave_scope(&mut self) {
        let last = self.positionals().filter(|(_, arg)| !arg.form.after_escape).last();
        let Some((last, _)) = last.filter(|(_, arg)| arg.required) else { return };
        let mut given = self.items.iter().enumerate().rev().filter_map(|(at, item)| match item.role {
            Role::Arg(place) if place.depth == last.depth => {
                let arg = self.arg(place);
                (arg.positional && !arg.form.after_escape).then_some((at, place))
            }
            _ => None,
        });
        let Some((at, place)) = given.next() else { return };
        let spare = !self.arg(place).required || given.next().is_some_and(|(_, before)| before == place);
        if spare && place != last {
            self.items[at].role = Role::Arg(last);
        }
    }

    fn command(&self) -> &Command {
        self.program.at(&self.path)
    }

    fn arg(&self, place: Place) -> &Arg {
        &self.program.at(&self.path[..place.depth]).args[place.index]
    }

    fn push(&mut self, role: Role) {
        self.push_item(role, 0..self.words[self.at].len(), None);
    }

    fn push_item(&mut self, role: Role, name: Range<usize>, attached: Option<usize>) {
        self.lost |= matches!(role, Role::UnknownFlag | Role::Stray | Role::Misplaced(_));
        self.items.push(Item { role, depth: self.path.len(), words: self.at..self.at + 1, name, attached });
    }
}

/// A word up to its `=`.
fn name_of(word: &str) -> &str {
    word.split('=').next().unwrap_or(word)
}

fn short(letter: char) -> String {
    String::from_iter(['-', letter])
}
