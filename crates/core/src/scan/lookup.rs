//! Finds the flag or subcommand that a word means to the parser.

use super::scanner::{Open, Scanner, Scope};
use super::{Role, flag_name};
use crate::tree::{Meaning, Place};

impl Scanner<'_> {
    /// The flag spelled `name`: an `Arg` if the parser accepts it here, and else `Misplaced`.
    #[inline(never)]
    pub(super) fn find_flag(&self, name: &str) -> Option<Role> {
        let mut found = None;
        for (place, arg) in self.path.places().filter(|(_, arg)| arg.is_spelled(name)) {
            let is_accepted = self.path.accepts(place, self.path.depth());
            // A parser that hunts for each flag wherever it stands looks for the outer command's first.
            let is_found_first = self.syntax.parent_flags_after
                && !self.path.at(place.depth).subcommand_excludes_args
                && (arg.repeat || !self.line.given.contains(&place));
            found = match found {
                None if !is_accepted => Some(Role::Misplaced(place)),
                None | Some(Role::Misplaced(_)) if is_accepted => Some(Role::Arg(place)),
                Some(Role::Arg(inner)) if is_accepted && is_found_first && inner.depth > place.depth => {
                    Some(Role::Arg(place))
                }
                _ => found,
            };
        }
        found
    }

    pub(super) fn has_flag(&self, name: &str) -> bool {
        matches!(self.find_flag(name), Some(Role::Arg(_)))
    }

    /// Whether the parser has taken `word` for a flag, or for their end, before any positional could get it.
    pub(super) fn is_hunted(&self, word: &str) -> bool {
        let name = if word.starts_with("--") { Some(flag_name(word)) } else { word.get(..2) };
        self.syntax.parent_flags_after && (word == "--" || name.is_some_and(|name| self.has_flag(name)))
    }

    /// The flag that the parser takes `name` for, although the model has no such spelling.
    pub(super) fn resolved_flag(&mut self, name: &str) -> Option<Place> {
        let Meaning::Named(proper) = self.resolve(name)? else { return None };
        match self.find_flag(&proper)? {
            Role::Arg(place) => Some(place),
            _ => None,
        }
    }

    /// Enters the subcommand that `word` names, if the parser would.
    #[inline(never)]
    pub(super) fn enters(&mut self, word: &str) -> bool {
        let command = self.path.leaf();
        let is_positionals = command.subcommand_follows_positionals && self.nth_positional(self.scope.filled).is_some();
        if (is_positionals || command.subcommand_excludes_args && self.scope.has_args) && !self.is_lost {
            return false;
        }
        let is_help = command.help_word && word == "help" && !self.scope.flags_ended;
        let mut index = command.find_command(word);
        if index.is_none() && (is_help || !command.commands.is_empty()) {
            match self.resolve(word) {
                Some(Meaning::Named(proper)) => index = command.find_command(&proper),
                Some(Meaning::Value) => return false,
                None => {}
            }
        }
        match index {
            Some(index) => {
                self.path.enter(index);
                (self.scope, self.open) = (Scope::default(), Open::Nothing);
                self.push(Role::Command);
            }
            None if is_help => self.push(Role::Syntax),
            None => return false,
        }
        true
    }

    /// Whether the bare words after this one each name a subcommand, and so are no question.
    pub(super) fn rest_names_commands(&self) -> bool {
        let mut path = self.path.up_to(self.path.depth());
        for word in self.words.iter().skip(self.at + 1).take_while(|word| !word.starts_with('-')) {
            match path.leaf().find_command(word) {
                Some(index) => path.enter(index),
                None => return false,
            }
        }
        true
    }

    #[inline(never)]
    fn resolve(&mut self, word: &str) -> Option<Meaning> {
        self.questions_left = self.questions_left.checked_sub(1)?;
        self.parser.as_mut()?.resolve(&self.path.names(), word)
    }
}
