//! Whether a parser that cannot be asked is certain to read a line as the scan does.

use super::{Item, Line, Role, flag_name};
use crate::model::Type;
use crate::text;
use crate::tree::Path;

impl Line {
    /// Whether every word has a place, and only one.
    #[inline(never)]
    pub(crate) fn is_accounted_for(&self, path: &Path<'_>) -> bool {
        let escape = self.words.iter().position(|word| word == "--").unwrap_or(self.words.len());
        self.items.iter().enumerate().all(|(at, item)| item.is_known() && !self.is_ambiguous(path, at, escape))
    }

    /// The same, but a parser whose syntax is known in full leaves no word in doubt.
    pub(crate) fn is_certain(&self, path: &Path<'_>) -> bool {
        if path.tree.is_exact() { self.items.iter().all(Item::is_known) } else { self.is_accounted_for(path) }
    }

    fn is_ambiguous(&self, path: &Path<'_>, at: usize, escape: usize) -> bool {
        let item = &self.items[at];
        let Role::Arg(place) = item.role else { return false };
        let (arg, word, syntax) = (path.arg(place), self.word(item), path.tree.syntax);
        if arg.positional {
            // Some parsers still find a subcommand after `--`, or after another subcommand.
            let mut commands =
                path.commands.iter().enumerate().filter(|(at, it)| *at == place.depth || it.subcommands_chain);
            let may_be_flag = syntax.has_unlisted_flags && item.words.start < escape && word.starts_with("--");
            return may_be_flag || commands.any(|(_, command)| command.find_command(word).is_some());
        }
        // A parser that hunts for each flag in turn may find one, or a letter of one, in another's value.
        let hunts_letters = syntax.parent_flags_after && syntax.clusters;
        let hides_flag = |value: &str| match item.attached {
            None if value.starts_with('-') => {
                let may_be_letters = hunts_letters && value.len() > 1 && !Type::Num.admits(value);
                value == "--" || may_be_letters || path.find(flag_name(value)).is_some()
            }
            // One that hides flags of its own has parted such a word before it hunts.
            Some(_) if hunts_letters && !syntax.has_unlisted_flags && !word.starts_with("--") => {
                let is_switch = |letter| path.find(&text::dashed(letter)).is_some_and(|at| !path.arg(at).takes_value());
                self.is_clustered(item) || value.chars().any(is_switch)
            }
            _ => false,
        };
        // It also decides for itself where two flags of one name go, or two that conflict.
        let has_rival = || {
            let is_namesake = |other: &&Item| other.place().is_some_and(|at| path.arg(at).name == arg.name);
            (!arg.repeat || path.is_redeclared(place)) && self.items.iter().filter(is_namesake).nth(1).is_some()
                || self.given.iter().any(|&other| path.excludes(place, other))
        };
        // Only `=` or a dash is certain to end a run of values.
        let is_open = arg.min != arg.max && !arg.require_equals && item.attached.is_none_or(|at| at == item.name.end);
        let mut later = self.items[at + 1..].iter().filter(|next| next.request().is_none());
        if is_open && later.next().is_some_and(|next| !self.word(next).starts_with('-')) {
            return true;
        }
        // The letters after a flag whose value is attached may be that value.
        if arg.require_equals && self.is_clustered(item) {
            return true;
        }
        let is_excluded = place.depth < path.depth() && path.at(place.depth).subcommand_excludes_args;
        // A parser that had found its own `--help` would not have run anything.
        arg.builtin || is_excluded || self.values(item).any(hides_flag) || syntax.parent_flags_after && has_rival()
    }
}

impl Item {
    fn is_known(&self) -> bool {
        !matches!(self.role, Role::UnknownFlag | Role::Stray | Role::Misplaced(_))
    }
}
