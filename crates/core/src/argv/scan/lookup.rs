//! Finds the flag or subcommand that a name, or a prefix of one, means to the parser.

use super::Scanner;
use crate::chain::Place;
use crate::model::{Arg, Command};

/// The two slots of `Scope::infers`.
const FLAGS: usize = 0;
const COMMANDS: usize = 1;

impl Scanner<'_> {
    /// The flag spelled `name`, and whether the parser accepts it here.
    pub(super) fn find_flag(&self, name: &str) -> Option<(Place, bool)> {
        let mut found = None;
        let mut command = &self.program.root;
        for depth in 0..=self.path.len() {
            if let Some(index) = command.args.iter().position(|arg| arg.is_spelled(name)) {
                let accepted = depth == self.path.len() || self.syntax.inherits(&command.args[index]);
                if accepted || !matches!(found, Some((_, true))) {
                    found = Some((Place { depth, index }, accepted));
                }
            }
            command = self.path.get(depth).map_or(command, |&index| &command.commands[index]);
        }
        found
    }

    pub(super) fn has_flag(&self, name: &str) -> bool {
        matches!(self.find_flag(name), Some((_, true)))
    }

    pub(super) fn inferred_flag(&mut self, prefix: &str) -> Option<Place> {
        if !prefix.starts_with("--") || self.scope.infers[FLAGS] == Some(false) {
            return None;
        }
        let chain = self.program.chain(&self.path);
        let starts = |arg: &Arg| arg.name.starts_with(prefix) || arg.aliases.iter().any(|a| a.name.starts_with(prefix));
        let matches = chain.places().filter(|&(place, arg)| starts(arg) && chain.accepts(place, chain.depth()));
        let (place, _) = only(matches)?;
        self.infers(FLAGS, prefix).then_some(place)
    }

    pub(super) fn inferred_command(&mut self, prefix: &str) -> Option<usize> {
        if prefix.starts_with('-') && !prefix.starts_with("--") || self.scope.infers[COMMANDS] == Some(false) {
            return None;
        }
        let starts = |c: &Command| c.name.starts_with(prefix) || c.aliases.iter().any(|a| a.name.starts_with(prefix));
        let (index, _) = only(self.command().commands.iter().enumerate().filter(|(_, child)| starts(child)))?;
        let ambiguous = self.command().help_word && "help".starts_with(prefix);
        (!ambiguous && self.infers(COMMANDS, prefix)).then_some(index)
    }

    /// A destructive command must be recognised by every name that the parser knows it by.
    pub(super) fn unlisted_alias(&mut self, word: &str) -> Option<usize> {
        if self.command().commands.is_empty() || word.starts_with('-') || self.lost || self.scope.asked_alias {
            return None;
        }
        // A run of values could be long, and its first word is the only one that could be a command.
        self.scope.asked_alias = self.next_positional().is_some_and(|place| self.arg(place).is_many());
        let names: Vec<_> = self.program.chain(&self.path).names().collect();
        let name = self.source.unalias(&names, word)?;
        self.command().commands.iter().position(|child| child.name == name)
    }

    fn infers(&mut self, what: usize, prefix: &str) -> bool {
        *self.scope.infers[what].get_or_insert_with(|| self.source.infers(&self.path, prefix))
    }
}

fn only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    candidates.next().filter(|_| candidates.next().is_none())
}
