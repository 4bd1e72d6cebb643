//! Finds the problem: by the parser's own account where it gives one, else by the model.

use super::Problem;
use crate::argv::{Item, Line, Role};
use crate::chain::{Chain, Place};
use crate::model::{Arg, Command};
use crate::signature::choices;
use crate::source::{Fault, Reason, Stop};

pub(super) struct Finder<'a, 'c> {
    chain: &'c Chain<'c>,
    line: &'a Line,
    /// Each argument on the line, once, in order.
    given: Vec<Place>,
}

impl<'a, 'c> Finder<'a, 'c> {
    pub(super) fn new(chain: &'c Chain<'c>, line: &'a Line) -> Self {
        let mut given = Vec::new();
        for (place, _) in line.args() {
            if !given.contains(&place) {
                given.push(place);
            }
        }
        Self { chain, line, given }
    }

    pub(super) fn explain(&self, stop: &dyn Stop) -> Problem<'a> {
        let is_unknown = |item: &Item| item.role == Role::UnknownFlag;
        let is_suspect = |item: &Item| is_unknown(item) && stop.may_be_about(&self.line.typed(item));
        if self.line.first_unknown().is_some_and(|item| is_unknown(item) && !is_suspect(item)) {
            // The parser knows a flag that the model lacks, so the model has misread the line.
            let suspect = self.line.items.iter().position(is_suspect).and_then(|at| self.unknown_word(at));
            return suspect.or_else(|| self.quoted(stop)).unwrap_or_else(|| Problem::Unclear(stop.message()));
        }
        let told = stop.fault().and_then(|fault| self.by_fault(fault));
        let found = told.or_else(|| self.in_words()).or_else(|| self.quoted(stop)).or_else(|| self.in_whole());
        found.or_else(|| self.flag_for_value()).unwrap_or_else(|| match stop.reason() {
            Reason::HelpInstead if self.chain.leaf().is_group() => Problem::MissingCommand,
            Reason::HelpInstead => Problem::Unclear("at least one argument is required".to_owned()),
            _ => Problem::Unclear(stop.message()),
        })
    }

    /// A given value that the message quotes and then gives a reason for: `cannot parse 'x': why`.
    fn quoted(&self, stop: &dyn Stop) -> Option<Problem<'a>> {
        let message = if stop.reason() == Reason::Refused { stop.message() } else { return None };
        let (value, reason) = ['\'', '"', '`'].into_iter().find_map(|quote| {
            let (before, reason) = message.split_once(&String::from_iter([quote, ':', ' ']))?;
            Some((before.rsplit_once(quote)?.1.to_owned(), reason.to_owned()))
        })?;
        self.by_fault(Fault::BadValue { arg: None, value, reason })
    }

    /// A parser that hunts for each flag in turn may take one that we read as another's value.
    fn flag_for_value(&self) -> Option<Problem<'a>> {
        let is_flag = |word: &str| word.starts_with('-') && self.chain.find(word).is_some();
        let (place, _) =
            self.line.args().find(|(_, item)| item.attached.is_none() && self.line.values(item).any(is_flag))?;
        Some(Problem::MissingValue(place))
    }

    fn by_fault(&self, fault: Fault) -> Option<Problem<'a>> {
        match fault {
            Fault::UnknownWord => self.line.items.iter().enumerate().find_map(|(at, _)| self.unknown_word(at)),
            Fault::MissingCommand => Some(Problem::MissingCommand),
            Fault::Missing(names) => self.told_missing(&names),
            Fault::ValueCount(name) => {
                let place = self.find_given(&name)?;
                let mut items = self.line.args().filter(|&(given, _)| given == place);
                Some(items.find_map(|(_, item)| self.bad_values(place, item)).unwrap_or(Problem::MissingValue(place)))
            }
            Fault::BadValue { arg, value, reason } => {
                let holder = |&(place, item): &(Place, &Item)| {
                    let named = arg.as_ref().is_none_or(|name| self.chain.arg(place).is_called(name));
                    named && self.line.values(item).any(|word| self.holds(place, word, &value))
                };
                // Of several arguments with this value, a flag is likelier to check it than a positional.
                let holders: Vec<_> = self.line.args().filter(holder).map(|(place, _)| place).collect();
                match holders.iter().find(|&&place| !self.chain.arg(place).positional).or(holders.first()) {
                    Some(&place) => Some(Problem::BadValue { place, value: Some(value), reason }),
                    None => Some(Problem::BadValue { place: self.chain.find(&arg?)?, value: None, reason }),
                }
            }
            Fault::Duplicate(name) => self.find_given(&name).map(Problem::Duplicate),
            Fault::Conflict(name, others) => {
                let others: Vec<_> = others.iter().filter_map(|other| self.find_given(other)).collect();
                // One that is not on the line can still have come from the environment.
                let other = others.iter().find(|other| self.given.contains(other)).or(others.first())?;
                Some(Problem::Conflict(self.find_given(&name)?, *other))
            }
        }
    }

    pub(super) fn by_model(&self) -> Option<Problem<'a>> {
        self.in_words().or_else(|| self.in_whole())
    }

    /// The first word that is wrong in itself.
    fn in_words(&self) -> Option<Problem<'a>> {
        self.line.items.iter().enumerate().find_map(|(at, item)| match item.role {
            Role::Arg(place) => self.unknown_word(at).or_else(|| self.bad_values(place, item)),
            _ => self.unknown_word(at),
        })
    }

    /// What is wrong with the arguments taken together.
    fn in_whole(&self) -> Option<Problem<'a>> {
        let has_external = self.line.items.iter().any(|item| item.role == Role::External);
        self.duplicate()
            .or_else(|| self.conflict())
            .or_else(|| (!self.chain.leaf().is_runnable() && !has_external).then_some(Problem::MissingCommand))
            .or_else(|| Some(self.missing(|_| true)).filter(|needs| !needs.is_empty()).map(Problem::Missing))
    }

    /// Commands on one path can share a name, and the parser means the one that was given.
    fn find_given(&self, name: &str) -> Option<Place> {
        let given = self.given.iter().copied().rfind(|&place| self.chain.arg(place).is_called(name));
        given.or_else(|| self.chain.find(name))
    }

    fn holds(&self, place: Place, word: &str, value: &str) -> bool {
        let delimiter = self.chain.arg(place).form.delimiter;
        word == value || delimiter.is_some_and(|delimiter| word.split(delimiter).any(|part| part == value))
    }

    fn unknown_word(&self, at: usize) -> Option<Problem<'a>> {
        let item = &self.line.items[at];
        let command = self.chain.commands[item.depth];
        let problem = match item.role {
            Role::Misplaced(place) => Problem::Misplaced(item, place),
            Role::Arg(place) if self.is_foreign_syntax(self.chain.arg(place), item) => Problem::Joined(item, place),
            Role::UnknownFlag => {
                let name = self.line.typed(item);
                let later = self.chain.places().find(|(place, arg)| place.depth > item.depth && arg.is_spelled(&name));
                later.map_or(Problem::UnknownFlag(item), |(place, _)| Problem::Misplaced(item, place))
            }
            Role::Stray if command.is_group() => self.stray_at_group(item, command),
            Role::Stray => Problem::Unexpected(item),
            _ => return None,
        };
        // In `--offset -5` the word was meant as a value, and may be a secret one.
        let before = at.checked_sub(1).map(|at| &self.line.items[at]);
        match before.map(|item| (item.role, self.line.values(item).count())) {
            Some((Role::Arg(place), 0)) if self.chain.arg(place).form.min > 0 => Some(Problem::MissingValue(place)),
            _ => Some(problem),
        }
    }

    fn is_foreign_syntax(&self, arg: &Arg, item: &Item) -> bool {
        let syntax = self.chain.program.syntax;
        let is_understood = if item.name.start == 0 { syntax.equals } else { syntax.clusters };
        // A value on a switch is wrong in any syntax.
        let is_joined = item.attached.is_some() && arg.takes_value() || self.line.is_clustered(item);
        !arg.positional && !is_understood && is_joined
    }

    fn stray_at_group(&self, item: &'a Item, command: &Command) -> Problem<'a> {
        let word = &self.line.words[item.words.start];
        let is_command = command.find_command(word).is_some();
        if is_command { Problem::Unexpected(item) } else { Problem::UnknownCommand(item) }
    }

    fn bad_values(&self, place: Place, item: &Item) -> Option<Problem<'a>> {
        let arg = self.chain.arg(place);
        let bad =
            |value: &str, reason: &str| Problem::BadValue { place, value: Some(value.into()), reason: reason.into() };
        let words = self.line.values(item);
        let values: Vec<_> = words.flat_map(|word| word.split(|c| Some(c) == arg.form.delimiter)).collect();
        if !arg.positional && values.len() < arg.form.min {
            return Some(Problem::MissingValue(place));
        }
        if !arg.takes_value() {
            return values.first().map(|value| bad(value, "it takes no value"));
        }
        let is_choice = |value: &str| arg.choices.iter().any(|choice| choice.name.eq_ignore_ascii_case(value));
        let fits = |value: &str| if arg.choices.is_empty() { arg.ty.admits(value) } else { is_choice(value) };
        values.into_iter().find(|value| !fits(value)).map(|value| bad(value, ""))
    }

    fn duplicate(&self) -> Option<Problem<'a>> {
        let is_single = |arg: &Arg| {
            !arg.positional && !arg.repeat && (arg.takes_value() || !self.chain.program.syntax.repeated_switches)
        };
        let is_twice = |&place: &Place| self.line.args().filter(|&(given, _)| given == place).nth(1).is_some();
        let singles = self.given.iter().copied().filter(|&place| is_single(self.chain.arg(place)));
        singles.into_iter().find(is_twice).map(Problem::Duplicate)
    }

    fn conflict(&self) -> Option<Problem<'a>> {
        self.given.iter().enumerate().find_map(|(n, &later)| {
            let earlier = self.given[..n].iter().find(|&&earlier| self.chain.excludes(earlier, later))?;
            Some(Problem::Conflict(*earlier, later))
        })
    }

    /// A parser reports one command's missing arguments at a time; the model adds the others'.
    fn told_missing(&self, names: &[Vec<String>]) -> Option<Problem<'a>> {
        let find_absent = |name: &String| {
            let absent = self.chain.places().find(|(place, arg)| arg.is_called(name) && !self.given.contains(place));
            absent.map(|(place, _)| place)
        };
        let mut needs: Vec<Vec<Place>> = names.iter().map(|any| any.iter().filter_map(find_absent).collect()).collect();
        needs.retain(|any| !any.is_empty());
        let told = needs.first()?[0].depth;
        for need in self.missing(|depth| depth != told) {
            if !needs.contains(&need) {
                needs.push(need);
            }
        }
        Some(Problem::Missing(needs))
    }

    fn missing(&self, at_depth: impl Fn(usize) -> bool) -> Vec<Vec<Place>> {
        let is_met = |place: Place| {
            let in_env = self.chain.arg(place).env.as_ref().is_some_and(|name| std::env::var_os(name).is_some());
            in_env || self.given.iter().any(|&given| given == place || self.chain.excludes(given, place))
        };
        let mut needs: Vec<Vec<Place>> = Vec::new();
        for (depth, command) in self.chain.commands.iter().enumerate() {
            if !at_depth(depth) || depth < self.chain.depth() && !command.binds_subcommands() {
                continue;
            }
            let places = |wanted: &dyn Fn(&Arg) -> bool| -> Vec<Place> {
                let args = command.args.iter().enumerate().filter(|(_, arg)| wanted(arg));
                args.map(|(index, _)| Place { depth, index }).collect()
            };
            needs.extend(places(&|arg| arg.required).into_iter().map(|place| vec![place]));
            needs.extend(choices(command).map(|group| places(&|arg| group.holds(arg))));
        }
        for &place in self.given.iter().filter(|place| at_depth(place.depth)) {
            let needed = self.chain.arg(place).needs.iter().filter_map(|name| self.chain.find(name));
            for need in needed.map(|place| vec![place]) {
                if !needs.contains(&need) {
                    needs.push(need);
                }
            }
        }
        needs.retain(|any| !any.is_empty() && !any.iter().copied().any(is_met));
        needs
    }
}
