//! What an invocation does, and the refusals made under `--agent-out` before a handler runs.
//!
//! The gate goes by what the parser parsed. Where the parser cannot say, it goes by the scan, and
//! only if that accounts for every word. It stops accidents and is not access control: without our
//! flags, nothing here runs.

use std::ops::Range;

use super::accepts;
use crate::echo::{Echo, More};
use crate::help::{End, Style, push_use};
use crate::model::{Arg, Command, Effect, Type};
use crate::scan::{Item, Line, Request, Role, flag_name};
use crate::text::{self, Records, concat, is_one_of};
use crate::tree::{Bindings, Confirmation, Evidence, Meaning, Parser, Path, Place, Tree};

/// A flag with one of these values, or with an empty one, confirms nothing.
const NEGATIVE_VALUES: &str = " 0 false f no n off never none";
/// Only with one of these, or with none, does a flag make a dry run.
const POSITIVE_VALUES: &str = "1 true t yes y on always";

/// Past this many questions to the parser, any word may be any command's alias.
const MOST_QUESTIONS: usize = 64;

pub(crate) struct Gate<'a> {
    /// The command that will run.
    pub(crate) path: Path<'a>,
    line: &'a Line,
    parsed: Option<&'a Bindings>,
    /// Whether that is known for certain.
    is_sure: bool,
    /// If it is not, a guarded command that the line may run.
    suspect: Option<Vec<usize>>,
}

impl<'a> Gate<'a> {
    #[inline(never)]
    pub(crate) fn new(tree: &'a Tree, line: &'a Line, evidence: &'a Evidence, parser: Option<&mut dyn Parser>) -> Self {
        let is_external = line.items.iter().any(|item| item.role == Role::External);
        if let Evidence::Parsed(parsed) = evidence {
            let mut path = tree.path(&[]);
            let mut enters = |name: &str| path.leaf().find_command(name).map(|index| path.enter(index)).is_some();
            let is_described = parsed.commands.iter().all(|name| enters(name));
            // A word that the parser took and the model cannot place may be a command that is not described.
            let is_sure = is_described && !is_external && line.items.iter().all(|item| item.role != Role::Stray);
            return Self { path, line, parsed: Some(parsed), is_sure, suspect: None };
        }
        let mut gate = Self { path: tree.path(&line.steps), line, parsed: None, is_sure: !is_external, suspect: None };
        let is_accounted_for = line.is_accounted_for(&gate.path);
        // A word that a group takes may be an alias of one of its subcommands, unless the group must have it first.
        let is_groups_word = |&place: &Place| {
            let (arg, comes_first) = (gate.path.arg(place), gate.path.leaf().subcommand_follows_positionals);
            arg.positional && place.depth == gate.path.depth() && !(comes_first && arg.required)
        };
        let may_hold_alias = tree.syntax.has_unlisted_flags
            && (!is_accounted_for || gate.path.leaf().is_group() && line.given.iter().any(is_groups_word));
        if !is_accounted_for || may_hold_alias || gate.path.commands.iter().any(|command| command.subcommands_chain) {
            let parser = parser.filter(|_| may_hold_alias).map(|parser| -> &mut dyn Parser { parser });
            let mut search = Search { line, parser, questions_left: MOST_QUESTIONS, strays: false, guarded: None };
            search.visit(&mut tree.path(&[]));
            if !is_accounted_for || search.strays {
                (gate.is_sure, gate.suspect) = (false, search.guarded);
            }
        }
        gate
    }

    /// The effect of this invocation: the command's, as the flags given change it. `None` is unknown.
    #[inline(never)]
    pub(crate) fn effect(&self) -> Option<Effect> {
        if self.suspect.is_some() {
            return Some(Effect::Destructive);
        }
        if self.is_sure && self.path.preview().is_some_and(|place| self.counts(place, true)) {
            return Some(Effect::Read);
        }
        let raised = self.path.places().filter_map(|(_, arg)| arg.effect.filter(|_| self.may_be_set(arg))).max();
        let declared = self.path.effect();
        // Nothing is worse than destructive, so that alone holds whatever else is unknown.
        declared.max(raised).filter(|&effect| effect == Effect::Destructive || declared.is_some() && self.is_sure)
    }

    /// Whether the handler may run.
    #[inline(never)]
    pub(crate) fn lets_through(&self) -> bool {
        let is_confirmed = match self.path.confirmation() {
            Some(Confirmation::Flag(place)) => self.counts(place, false),
            Some(Confirmation::Ours) => self.line.asks(Request::Yes),
            None => true,
        };
        self.suspect.is_none()
            && !self.path.leaf().interactive
            && (is_confirmed || self.effect() != Some(Effect::Destructive))
    }

    /// The `err` records, if this invocation must not run.
    pub(crate) fn refusal(&self) -> Option<String> {
        if self.lets_through() {
            return None;
        }
        let (mut out, tree) = (Records::default(), self.path.tree);
        if self.suspect.is_none() && self.path.leaf().interactive {
            out.start("err interactive_only").pair("cmd", &self.path.leaf().name);
            out.start("hint it needs a person at a terminal; ask the user to run it");
            return Some(out.finish());
        }
        let path = tree.path(self.suspect.as_ref().unwrap_or(&self.path.steps));
        out.start("err confirmation_required");
        match path.guard_name() {
            Some(flag) => out
                .pair("flag", flag)
                .start("hint this cannot be undone; add")
                .word(flag)
                .put(" only if the user wants it"),
            None => out.start("hint this cannot be undone; ask the user to run it"),
        };
        if self.suspect.is_some() {
            out.start("hint not every word is understood, so the line may run").text(&path.title());
            out.put("; give one command, with only the names that its page shows, and no value that looks like one");
            if path.commands.iter().all(|command| !command.hidden) {
                push_use(&mut out, &path, Style::Use, End::Run, false);
            }
        } else if let Some(flag) = path.preview_name().filter(|_| path.steps == self.line.steps) {
            More::switch(flag).push(&mut out, Some(&Echo::new(tree, self.line, reads)), "preview");
        }
        Some(out.finish())
    }

    /// Whether the flag at `place` was typed and is still on. A confirming flag may be typed for any
    /// command on the path that has it, but a dry run is that of one command.
    #[inline(never)]
    fn counts(&self, place: Place, is_preview: bool) -> bool {
        let (arg, scanned) = (self.path.arg(place), self.path.tree.path(&self.line.steps));
        let is_it = |depth: usize, name: &str| name == arg.name && (!is_preview || depth == place.depth);
        let gives_it = |item: &&Item| matches!(item.role, Role::Arg(at) if is_it(at.depth, &scanned.arg(at).name));
        let must_say_yes = is_preview || arg.ty == Type::Bool;
        let is_on =
            |value| if must_say_yes { is_one_of(value, POSITIVE_VALUES) } else { !is_one_of(value, NEGATIVE_VALUES) };
        let last = self.line.items.iter().rfind(gives_it);
        let Some(given) = last.filter(|item| self.line.values(item).all(is_on)) else { return false };
        let later = self.line.items.iter().filter(|item| item.words.start >= given.words.start);
        match self.parsed {
            Some(parsed) => parsed.typed.iter().any(|(depth, name)| is_it(*depth, name)),
            None => !later.filter_map(Item::place).any(|other| cancels(scanned.arg(other), arg)),
        }
    }

    fn may_be_set(&self, arg: &Arg) -> bool {
        let scanned = self.path.tree.path(&self.line.steps);
        self.line.given.iter().any(|&given| scanned.arg(given).name == arg.name)
            || arg.is_in_env()
            || match self.parsed {
                Some(parsed) => parsed.typed.iter().chain(&parsed.implied).any(|(_, name)| *name == arg.name),
                // An unknown flag may be an alias of it, and some parsers find a flag wherever it stands.
                None => !self.is_sure || self.line.words.iter().any(|word| arg.is_spelled(flag_name(word))),
            }
    }
}

/// Whether a line only reads, as a dry run does, and the parser would accept it.
pub(super) fn reads(tree: &Tree, line: &Line) -> bool {
    Gate::new(tree, line, &Evidence::Unparsed, None).effect() == Some(Effect::Read) && accepts(tree, line)
}

/// Whether `other` may switch `flag` off.
fn cancels(other: &Arg, flag: &Arg) -> bool {
    let negation = concat(&["--no-", flag.name.trim_start_matches('-')]);
    other.name == negation
        || other.name == "--no" && flag.name == "--yes"
        || text::lists(&flag.overridden_by, &other.name)
}

/// Looks through every command that the words of a line could lead to, in any order.
struct Search<'s> {
    line: &'s Line,
    /// Present if a word may be an alias that the model lacks.
    parser: Option<&'s mut dyn Parser>,
    questions_left: usize,
    /// Whether one of them is off the path that the scan found.
    strays: bool,
    guarded: Option<Vec<usize>>,
}

impl Search<'_> {
    fn visit(&mut self, path: &mut Path<'_>) {
        let command = path.leaf();
        self.strays |= !self.line.steps.starts_with(&path.steps);
        // A group may have a subcommand that the model lacks.
        if (command.is_runnable() || self.parser.is_some()) && path.guard().is_some() {
            self.guarded = Some(path.steps.clone());
        }
        let mut is_named = vec![false; command.commands.len()];
        for word in self.line.words.iter().skip(path.tree.first).filter(|_| !command.commands.is_empty()) {
            let named = command.find_command(word).map_or_else(|| self.ask(path, word), |index| index..index + 1);
            is_named[named].fill(true);
        }
        // The scan may have entered one by an abbreviation, or by the name of the program's file.
        let entered = self.line.steps.strip_prefix(&*path.steps).and_then(<[usize]>::first).copied();
        for index in (0..is_named.len()).filter(|&index| is_named[index] || entered == Some(index)) {
            path.enter(index);
            self.visit(path);
            path.leave();
        }
    }

    /// The subcommands that `word` may be an alias of: all of them, unless the parser says which.
    fn ask(&mut self, path: &Path<'_>, word: &str) -> Range<usize> {
        let Some(parser) = self.parser.as_mut().filter(|_| !word.starts_with('-')) else { return 0..0 };
        // A positional would take the word of the question, and a missing flag would stop the parser before it.
        let is_open = |it: &&Command| {
            let requires = it.args.iter().any(|arg| arg.required) || it.groups.iter().any(|group| group.required);
            !it.subcommand_follows_positionals && (!requires || it.subcommand_waives_required)
        };
        let can_ask = self.questions_left > 0 && path.commands.iter().all(is_open);
        self.questions_left = self.questions_left.saturating_sub(1);
        let index = match can_ask.then(|| parser.resolve(&path.names(), word)).flatten() {
            Some(Meaning::Value) => return 0..0,
            Some(Meaning::Named(name)) => path.leaf().find_command(&name),
            None => None,
        };
        index.map_or(0..path.leaf().commands.len(), |index| index..index + 1)
    }
}
