//! Which positional a word goes to.

use super::scanner::{Open, Scanner};
use super::{Role, flag_name};
use crate::model::{Arg, Type};
use crate::text;
use crate::tree::Place;

impl<'a> Scanner<'a> {
    /// Gives `word` to a positional, or to an external command, or to nothing.
    #[inline(never)]
    pub(super) fn positional(&mut self, word: &str) {
        self.scope.filled = self.number_for_this_word();
        let Some((place, arg)) = self.nth_positional(self.scope.filled) else {
            let is_external = self.path.leaf().external;
            self.open = if is_external { Open::External } else { Open::Nothing };
            return self.push(if is_external { Role::External } else { Role::Stray });
        };
        if arg.after_escape && !self.scope.flags_ended {
            return self.push(Role::Stray);
        }
        self.scope.flags_ended |= arg.trailing;
        let is_terminator = arg.terminator.as_deref() == Some(word);
        if is_terminator {
            self.open = Open::Nothing;
            self.push(Role::Syntax);
        } else {
            self.occurrence(Role::Arg(place), 0..0, Some(0));
        }
        if is_terminator || !arg.is_many() {
            self.scope.filled += 1;
        } else {
            self.open = Open::Positional(place);
        }
    }

    /// Whether a word with a dash is a value because the next positional would take it for one.
    pub(super) fn passes_for_value(&mut self, word: &str) -> bool {
        let Some((_, arg)) = self.nth_positional(self.scope.filled).filter(|_| word != "--") else { return false };
        if arg.negative_numbers && Type::Num.admits(word) {
            return true;
        }
        if !arg.hyphen_values || arg.after_escape || self.is_hunted(word) {
            return false;
        }
        if !word.starts_with("--") {
            return !word.chars().skip(1).all(|letter| self.has_flag(&text::dashed(letter)));
        }
        let name = flag_name(word);
        self.path.leaf().find_command(name).is_none() && !self.has_flag(name) && self.resolved_flag(name).is_none()
    }

    /// The number of the positional that takes this word, which may pass over some that are not full.
    fn number_for_this_word(&self) -> usize {
        let (command, filled) = (self.path.leaf(), self.scope.filled);
        let count = command.args.iter().filter(|arg| arg.positional).count();
        let (Some((_, arg)), Some((_, last))) =
            (self.nth_positional(filled), self.nth_positional(count.wrapping_sub(1)))
        else {
            return filled;
        };
        // In `cp a b dest` the last word is the destination's, and so it is in `cp dest` if the source is optional.
        let may_yield = arg.is_many() && !last.after_escape || command.fills_last_positional && !self.scope.flags_ended;
        if filled + 2 == count && may_yield && arg.terminator.is_none() {
            return filled + usize::from(self.is_last_of_run(arg));
        }
        let skips = command.fills_last_positional || last.after_escape && self.syntax.escape_skips_positionals;
        if self.scope.flags_ended && skips { count - 1 } else { filled }
    }

    /// Whether the next of the program's words is not another value of `arg`.
    fn is_last_of_run(&self, arg: &Arg) -> bool {
        let mut later = self.words.iter().skip(self.at + 1);
        while let Some(next) = later.next() {
            match self.request(next).filter(|_| !self.scope.flags_ended) {
                Some(super::Request::Fields | super::Request::Rows) if flag_name(next) == next => _ = later.next(),
                Some(_) => {}
                None => {
                    let command = self.path.leaf();
                    let may_enter = !(next.starts_with('-') || command.subcommand_excludes_args && self.scope.has_args);
                    let is_command =
                        may_enter && (command.find_command(next).is_some() || command.help_word && next == "help");
                    return is_command || next != "--" && !self.is_value_of(arg, next);
                }
            }
        }
        true
    }

    #[inline(never)]
    pub(super) fn nth_positional(&self, number: usize) -> Option<(Place, &'a Arg)> {
        let depth = self.path.depth();
        let (index, arg) = self.path.leaf().args.iter().enumerate().filter(|(_, arg)| arg.positional).nth(number)?;
        Some((Place { depth, index }, arg))
    }
}
