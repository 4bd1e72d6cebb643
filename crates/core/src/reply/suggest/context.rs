//! What a suggested command repeats from the run, so that it works on the same target.

use std::ffi::OsString;

use super::{Suggestion, is_dashed};
use crate::argv::{Item, Role};
use crate::chain::Place;
use crate::gate::is_confirmation;
use crate::model::Arg;
use crate::reply::typed::Typed;
use crate::secret::is_secret;

impl<'a: 'c, 'c> Suggestion<'a, 'c> {
    /// Repeats what the run told the command at `depth`. Words that must come last go to `late`.
    pub(super) fn push_context(&self, typed: &mut Typed<'a>, late: &mut Vec<OsString>, depth: usize, has_values: bool) {
        let (syntax, command) = (self.run.program.syntax, self.target.commands[depth]);
        let mut is_escaped = false;
        let mut given = self.settings(typed, depth);
        given.extend(if depth <= self.shared { self.context(depth) } else { Vec::new() });
        for (arg, item) in given.into_iter().filter(|(arg, _)| !(arg.positional && has_values)) {
            // Last of all, a global can take no other word for one of its values.
            let is_loose = arg.form.min != arg.form.max && !self.is_external() && !self.is_passed_on();
            let is_late = arg.global && (command.subcommand_excludes_args || is_loose);
            let words = typed.repeated(syntax, self.line, arg, item, is_late);
            // Only `--` made it a value, and the parser would read no command after that.
            let needs_escape = |word: &OsString| {
                is_dashed(word) && !syntax.commands_after_escape
                    || command.find_command(&word.to_string_lossy()).is_some()
            };
            if arg.positional && depth == self.run.depth() && words.iter().any(needs_escape) {
                typed.need(&arg.name);
                continue;
            }
            if arg.positional && syntax.commands_after_escape && !is_escaped && words.iter().any(is_dashed) {
                typed.words.push("--".into());
                is_escaped = true;
            }
            if is_late { &mut *late } else { &mut typed.words }.extend(words);
        }
    }

    /// What a command that the run shares was told about where and how to work.
    fn context(&self, depth: usize) -> Vec<(&'a Arg, &'a Item)> {
        let (command, is_target) = (self.run.commands[depth], self.ends_at(depth));
        let is_context = |arg: &Arg| match (arg.positional, is_target) {
            (true, _) => !is_target && (arg.required || depth < self.run.depth() || !arg.is_many()),
            (false, false) => arg.required || arg.effect.is_none(),
            // The other flags of a command without subcommands are its filters.
            (false, true) => arg.effect.is_none() && (command.is_group() || arg.global || arg.env.is_some()),
        };
        let kept = self.in_force(depth).filter(|&(place, _)| {
            let arg = self.run.arg(place);
            let is_legal = arg.global || is_target || !command.subcommand_excludes_args;
            is_legal && is_context(arg) && self.may_repeat(place)
        });
        kept.map(|(place, item)| (self.run.arg(place), item)).collect()
    }

    /// The flags of the command at `depth` that the run gave to another, under the same name and env
    /// name, so that they set the same thing. One that takes other values there is only named.
    fn settings(&self, typed: &mut Typed<'a>, depth: usize) -> Vec<(&'a Arg, &'a Item)> {
        let command = self.target.commands[depth];
        let is_legal = self.ends_at(depth) || !command.subcommand_excludes_args;
        let mut settings = Vec::new();
        for (index, arg) in command.args.iter().enumerate() {
            let place = Place { depth, index };
            if !is_legal || arg.env.is_none() || arg.positional || depth <= self.shared && self.line.has(place) {
                continue;
            }
            let is_same =
                |&(at, other): &(Place, &Arg)| other.name == arg.name && other.env == arg.env && self.line.has(at);
            let Some((from, other)) = self.run.places().find(is_same) else { continue };
            if arg.effect.or(other.effect).is_some() || !self.may_repeat(place) {
                continue;
            }
            if takes_the_same(arg, other) {
                settings.extend(self.in_force(from.depth).filter(|&(at, _)| at == from).map(|(_, item)| (arg, item)));
            } else {
                typed.need(&arg.name);
            }
        }
        settings
    }

    /// Whether the command at `depth` is the one that the call runs.
    fn ends_at(&self, depth: usize) -> bool {
        depth == self.target.depth() && !self.goes_further
    }

    /// What the run gave for the arguments of its command at `depth`. A global may be given at two
    /// levels, and the inner one wins.
    fn in_force(&self, depth: usize) -> impl Iterator<Item = (Place, &'a Item)> {
        let given = self.line.args().filter(|(place, _)| place.depth == depth).collect::<Vec<_>>();
        let mut innermost = vec![0; self.run.commands[depth].args.len()];
        given.iter().for_each(|(place, item)| innermost[place.index] = item.depth);
        given.into_iter().filter(move |(place, item)| item.depth == innermost[place.index])
    }

    /// Whether the call leaves the target's argument at `place` to the run, and it confirms nothing.
    fn may_repeat(&self, place: Place) -> bool {
        let (target, arg) = (&self.target, self.target.arg(place));
        let is_inherited = target.program.syntax.inherits(arg) && !self.is_external();
        let overrides = |flag: &String| {
            is_inherited && arg.is_spelled(flag)
                || self.own_place(flag).is_some_and(|own| own == place || target.excludes(own, place))
        };
        let needed = arg.needs.iter().filter_map(|name| target.find(name)).map(|place| target.arg(place));
        let positionals = target.places().filter(|(at, arg)| at.depth == target.depth() && arg.positional);
        !self.call.flags.iter().any(|(flag, _)| overrides(flag))
            && !positionals.take(self.call.args.len()).any(|(own, _)| target.excludes(own, place))
            && !self.call.dropped.iter().any(|flag| arg.is_spelled(flag))
            && !needed.chain([arg]).any(|arg| is_confirmation(target, arg))
    }

    /// The parser accepted these flags, but whose they are and how many words each takes is unknown.
    pub(super) fn name_undescribed(&self, typed: &mut Typed<'a>) {
        let may_be_shared = |item: &Item| {
            let is_above = item.depth <= self.shared && item.depth < self.run.depth();
            is_above || self.run.program.syntax.parent_flags_after && item.depth > 0
        };
        for item in self.line.items.iter().filter(|item| item.role == Role::UnknownFlag && may_be_shared(item)) {
            typed.need(&self.line.words[item.words.start][..item.name.end]);
        }
    }
}

fn takes_the_same(a: &Arg, b: &Arg) -> bool {
    let shape = |arg: &Arg| (arg.ty, arg.repeat, arg.form.min, arg.form.max, arg.form.require_equals, is_secret(arg));
    shape(a) == shape(b) && a.visible_choices() == b.visible_choices()
}
