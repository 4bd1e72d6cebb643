//! Whether a parser that cannot be asked is certain to read a line as the scan does.

use super::{Item, Line, Role, flag_name};
use crate::model::Type;
use crate::tree::Path;

impl Line {
    /// Whether every word has a place, and only one.
    #[inline(never)]
    pub(crate) fn is_accounted_for(&self, path: &Path<'_>) -> bool {
        self.items.iter().all(|item| item.is_known() && !self.is_ambiguous(path, item))
    }

    /// The same, but a parser whose syntax is known in full leaves no word in doubt.
    pub(crate) fn is_certain(&self, path: &Path<'_>) -> bool {
        if path.tree.is_exact() { self.items.iter().all(Item::is_known) } else { self.is_accounted_for(path) }
    }

    fn is_ambiguous(&self, path: &Path<'_>, item: &Item) -> bool {
        let Role::Arg(place) = item.role else { return false };
        let (arg, syntax) = (path.arg(place), path.tree.syntax);
        // A parser that had found its own `--help` would not have run anything.
        if arg.builtin {
            return true;
        }
        if arg.positional {
            // Some parsers still find a subcommand after `--`, or after another subcommand.
            let mut commands =
                path.commands.iter().enumerate().filter(|(at, it)| *at == place.depth || it.subcommands_chain);
            // Before any `--`, a word with a dash may be a flag that the model lacks.
            let is_escaped = self.words.iter().take(item.words.start).any(|word| word == "--");
            return commands.any(|(_, command)| command.find_command(self.word(item)).is_some())
                || syntax.has_unlisted_flags && !is_escaped && self.word(item).starts_with("--");
        }
        // A parser that hunts for each flag in turn may find one, or a letter of one, in another's value.
        let hunts_letters = syntax.parent_flags_after && syntax.clusters;
        let is_flag = |value: &str| {
            let may_be_letters = hunts_letters && value.len() > 1 && !Type::Num.admits(value);
            value.starts_with('-') && (value == "--" || may_be_letters || path.find(flag_name(value)).is_some())
        };
        // It also decides for itself which command gets which of two flags of one name.
        let has_namesake = || {
            let is_namesake = |other: &&Item| other.place().is_some_and(|at| path.arg(at).name == arg.name);
            (!arg.repeat || path.is_redeclared(place)) && self.items.iter().filter(is_namesake).nth(1).is_some()
        };
        // Of two that conflict, it may leave one to a positional.
        let has_rival = || self.given.iter().any(|&other| path.excludes(place, other));
        item.attached.is_none() && self.values(item).any(is_flag)
            || syntax.parent_flags_after && (has_namesake() || has_rival())
    }
}

impl Item {
    fn is_known(&self) -> bool {
        !matches!(self.role, Role::UnknownFlag | Role::Stray | Role::Misplaced(_))
    }
}
