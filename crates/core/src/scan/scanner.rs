//! Gives each word its role, by the model and the parser's syntax switches.

use std::ffi::OsString;
use std::ops::Range;

use super::{Item, Line, Request, Role, flag_name};
use crate::model::{Arg, FirstWord, Syntax, Type};
use crate::text::{self, add};
use crate::tree::{Parser, Path, Place, Tree};

/// Asking a parser what a word means is slow, and a command line can be very long.
const MOST_QUESTIONS: usize = 32;

/// Scans `argv`. Without a `parser`, an abbreviation is an unknown word.
pub(crate) fn scan(tree: &Tree, parser: Option<&mut (dyn Parser + '_)>, argv: Vec<OsString>) -> Line {
    let mut words = Vec::new();
    for word in &argv {
        add(&mut words, &word.to_string_lossy());
    }
    let mut scanner = Scanner {
        path: tree.path(&[]),
        parser: parser.map(|parser| -> &mut dyn Parser { parser }),
        questions_left: MOST_QUESTIONS,
        syntax: tree.syntax,
        words: &words,
        at: 0,
        line: Line::default(),
        scope: Scope::default(),
        open: Open::Nothing,
        awaiting: None,
        is_lost: false,
        has_seen_escape: false,
    };
    if let (FirstWord::Applet, Some(argv0)) = (tree.syntax.first_word, argv.first()) {
        let stem = std::path::Path::new(argv0).file_stem().unwrap_or_default();
        if !scanner.enters(&stem.to_string_lossy()) {
            scanner.push(Role::Stray);
        }
    }
    for (at, word) in words.iter().enumerate().skip(tree.first) {
        scanner.at = at;
        scanner.step(word);
    }
    let Scanner { mut line, path, .. } = scanner;
    // A flag may well be given one of our words as its value, but not at the risk of deleting something.
    if !path.may_destroy() {
        line.contested.retain(|item| item.name != AS_FLAG_VALUE);
    }
    (line.steps, line.words, line.argv) = (path.steps, words, argv);
    line
}

/// Marks a contested word that a flag takes, in place of the name that nobody asks for.
const AS_FLAG_VALUE: Range<usize> = 0..0;

pub(super) struct Scanner<'a> {
    pub(super) path: Path<'a>,
    pub(super) parser: Option<&'a mut dyn Parser>,
    pub(super) questions_left: usize,
    pub(super) syntax: Syntax,
    pub(super) words: &'a [String],
    pub(super) at: usize,
    pub(super) line: Line,
    pub(super) scope: Scope,
    pub(super) open: Open,
    /// A flag of ours that takes the next word. Our words leave `open` alone, since the parser never sees them.
    awaiting: Option<Request>,
    /// The parser has met a word that it refuses, so it would read none of the later ones.
    pub(super) is_lost: bool,
    has_seen_escape: bool,
}

/// What starts afresh in each subcommand.
#[derive(Default)]
pub(super) struct Scope {
    /// How many of the command's positionals are complete.
    pub(super) filled: usize,
    pub(super) has_args: bool,
    /// After `--`, or once a trailing positional has started.
    pub(super) flags_ended: bool,
}

/// What the next word may continue.
#[derive(Clone, Copy)]
pub(super) enum Open {
    Nothing,
    Flag { place: Place, taken: usize },
    Positional(Place),
    External,
}

impl Scanner<'_> {
    fn step(&mut self, word: &str) {
        if let Some(request) = self.awaiting.take().filter(|_| !word.starts_with('-')) {
            // A question runs on for as long as there are words.
            self.awaiting = Some(request).filter(|&request| request == Request::Help);
            return self.extend_item();
        }
        if self.request(word).is_some_and(|request| self.claims(request, word)) {
            return;
        }
        self.has_seen_escape |= word == "--";
        if self.continues(word) {
            return;
        }
        let was_open = std::mem::replace(&mut self.open, Open::Nothing);
        if self.scope.flags_ended {
            if !(self.syntax.commands_after_escape && self.enters(word)) {
                self.positional(word);
            }
        } else if word == "--" && self.syntax.escape {
            self.scope.flags_ended = true;
            self.push(Role::Syntax);
        } else if self.is_flag(word) && !self.passes_for_value(word) {
            self.flag(word);
        } else if matches!(was_open, Open::Positional(_)) && !self.path.leaf().subcommand_ends_values {
            // A run of values hides a subcommand, which the caller may have meant our flag to prevent.
            if self.path.leaf().find_command(word).is_some() {
                self.note_splitter();
            }
            self.positional(word);
        } else if word.starts_with('-') && word != "-" || !self.enters(word) {
            self.positional(word);
        }
    }

    /// What `word` asks of us, unless the program has a flag of that name.
    pub(super) fn request(&self, word: &str) -> Option<Request> {
        let request = word.starts_with("--").then(|| Request::of(word, &self.path.tree.settings))??;
        let name = flag_name(word);
        (!self.has_flag(name) && self.path.leaf().find_command(name).is_none()).then_some(request)
    }

    /// Takes one of our words, unless it is the program's data.
    fn claims(&mut self, request: Request, word: &str) -> bool {
        let name = flag_name(word);
        let mut item = self.item(Role::Ours(request), 0..name.len(), (name != word).then_some(name.len() + 1));
        let taker = match self.open {
            _ if self.is_lost && !self.has_seen_escape => None,
            Open::External => return false,
            Open::Flag { place, taken } if self.takes(place, taken, word) => Some(self.path.arg(place)),
            Open::Positional(place) if self.path.arg(place).swallows_flags() => Some(self.path.arg(place)),
            _ if self.scope.flags_ended && self.has_seen_escape => return false,
            _ => None,
        };
        match taker.map(|arg| (arg.child_command, arg.positional)) {
            Some(_) if self.has_seen_escape => return false,
            Some((Some(true), _)) => return false,
            None | Some((Some(false), true)) => {}
            Some((_, is_positional)) => {
                if !is_positional {
                    item.name = AS_FLAG_VALUE;
                }
                self.line.contested.push(item);
                return false;
            }
        }
        let takes_words = match request {
            Request::Help => !self.rest_names_commands(),
            _ => matches!(request, Request::Fields | Request::Rows),
        };
        self.awaiting = (takes_words && item.attached.is_none()).then_some(request);
        if request.describes() {
            self.open = Open::Nothing;
        }
        self.line.items.push(item);
        true
    }

    /// Gives `word` to what is open, if that takes it.
    fn continues(&mut self, word: &str) -> bool {
        match self.open {
            Open::Flag { place, taken } => {
                let arg = self.path.arg(place);
                let may_be_ended = self.path.leaf().subcommand_ends_values && !self.is_forced(arg, taken);
                if may_be_ended && !word.starts_with('-') && self.enters(word) {
                    return true;
                }
                let is_terminator = arg.terminator.as_deref() == Some(word);
                if !self.takes(place, taken, word) && !self.passes_for_value(word) {
                    return false;
                }
                let has_room = taken + 1 < arg.max && !is_terminator;
                self.open = if has_room { Open::Flag { place, taken: taken + 1 } } else { Open::Nothing };
                if self.note_splitter() || is_terminator {
                    self.push(Role::Syntax);
                } else {
                    self.extend_item();
                }
            }
            Open::Positional(place) if self.is_flag(word) && self.is_value_of(self.path.arg(place), word) => {
                self.positional(word);
            }
            Open::External => self.extend_item(),
            _ => return false,
        }
        true
    }

    /// Records that the last item is ours and parts this word from the run that takes it, if it does.
    fn note_splitter(&mut self) -> bool {
        let is_after_ours = self.line.items.last().is_some_and(|item| item.request().is_some());
        if is_after_ours {
            self.line.splitter = Some(self.line.items.len() - 1);
        }
        is_after_ours
    }

    fn takes(&self, place: Place, taken: usize, word: &str) -> bool {
        let arg = self.path.arg(place);
        self.is_forced(arg, taken) || self.is_value_of(arg, word)
    }

    /// Whether a flag that has `taken` values takes the next word, whatever that is.
    fn is_forced(&self, arg: &Arg, taken: usize) -> bool {
        self.syntax.any_next_word && taken < arg.min
    }

    pub(super) fn is_flag(&self, word: &str) -> bool {
        word.starts_with('-') && !(word == "-" && self.syntax.dash_is_value)
    }

    pub(super) fn is_value_of(&self, arg: &Arg, word: &str) -> bool {
        !self.is_flag(word)
            || arg.hyphen_values && !self.is_hunted(word)
            || arg.negative_numbers && Type::Num.admits(word)
    }

    /// `--k=v` and `-abc` are read even where the parser is said not to take them, so that an error
    /// can say what to write instead.
    fn flag(&mut self, word: &str) {
        let is_long = word.starts_with("--");
        let name = if is_long { flag_name(word) } else { word };
        let attached = (name != word).then_some(name.len() + 1);
        let role = match self.find_flag(name) {
            Some(Role::Arg(place)) => Role::Arg(place),
            _ if is_long && self.path.leaf().find_command(name).is_some() && self.enters(name) => return,
            known => match self.resolved_flag(name) {
                Some(place) => Role::Arg(place),
                None if is_long && self.enters(name) => return,
                None if !is_long && word.len() > 1 => return self.cluster(word),
                None => known.unwrap_or(Role::UnknownFlag),
            },
        };
        self.occurrence(role, 0..name.len(), attached);
    }

    fn cluster(&mut self, word: &str) {
        let (mut previous, mut repeats) = ('-', 0);
        for (start, letter) in word.char_indices().skip(1) {
            (previous, repeats) = (letter, if letter == previous { repeats + 1 } else { 0 });
            // A third `v` in `-vvv` tells us nothing new, and a word can be very long.
            if repeats > 1 {
                continue;
            }
            let (name, end) = (text::dashed(letter), start + letter.len_utf8());
            let (role, place) = match self.find_flag(&name) {
                Some(Role::Arg(place)) => (Role::Arg(place), place),
                _ if self.path.leaf().find_command(&name).is_some() && self.enters(&name) => {
                    // The subcommand reads the whole word again, and may take it for a value.
                    if end < word.len() && self.passes_for_value(word) {
                        return self.positional(word);
                    }
                    previous = '-';
                    continue;
                }
                Some(Role::Misplaced(place)) => (Role::Misplaced(place), place),
                _ => return self.occurrence(Role::UnknownFlag, start..end, (end < word.len()).then_some(end)),
            };
            let (arg, rest) = (self.path.arg(place), word.get(end..).unwrap_or_default());
            let has_equals = rest.starts_with('=');
            let is_attached = has_equals || arg.takes_value() && !rest.is_empty() && !arg.require_equals;
            self.occurrence(role, start..end, is_attached.then_some(end + usize::from(has_equals)));
            if is_attached {
                return;
            }
        }
    }

    /// Adds one flag, or one word of a positional.
    pub(super) fn occurrence(&mut self, role: Role, name: Range<usize>, attached: Option<usize>) {
        self.scope.has_args = true;
        self.open = Open::Nothing;
        if let Role::Arg(place) | Role::Misplaced(place) = role {
            let arg = self.path.arg(place);
            if arg.takes_value() && attached.is_none() && !arg.require_equals {
                self.open = Open::Flag { place, taken: 0 };
            }
            if !self.line.given.contains(&place) {
                self.line.given.push(place);
            }
        }
        self.push_item(self.item(role, name, attached));
    }

    /// Adds the whole word.
    #[inline(never)]
    pub(super) fn push(&mut self, role: Role) {
        self.push_item(self.item(role, 0..self.words.get(self.at).map_or(0, String::len), None));
    }

    #[inline(never)]
    fn push_item(&mut self, item: Item) {
        self.is_lost |= matches!(item.role, Role::UnknownFlag | Role::Stray | Role::Misplaced(_));
        self.line.items.push(item);
    }

    fn item(&self, role: Role, name: Range<usize>, attached: Option<usize>) -> Item {
        Item { role, depth: self.path.depth(), words: self.at..self.at + 1, name, attached }
    }

    fn extend_item(&mut self) {
        if let Some(item) = self.line.items.last_mut() {
            item.words.end = self.at + 1;
        }
    }
}
