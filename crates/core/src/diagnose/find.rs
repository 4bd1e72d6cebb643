//! Finds the problem: by the parser's own account where it gives one, else by the model.

use super::{Problem, near};
use crate::model::Arg;
use crate::scan::{Item, Line, Role};
use crate::text::{self, concat};
use crate::tree::{Fault, Path, Place, Reason, Stop};

pub(super) struct Finder<'f, 'a> {
    pub(super) path: &'f Path<'f>,
    pub(super) line: &'a Line,
}

impl<'a> Finder<'_, 'a> {
    #[inline(never)]
    pub(super) fn explain(&self, stop: &dyn Stop) -> Problem<'a> {
        let is_refusal = stop.reason() == Reason::Refused;
        let (message, fault) = if is_refusal { stop.complaint() } else { (String::new(), None) };
        if self.path.tree.syntax.has_unlisted_flags && is_refusal {
            // A flag that the model lacks is to blame only if the parser says so. If the parser knows
            // it, the model has misread the line.
            let is_blamed = |item: &Item| {
                item.role == Role::UnknownFlag
                    && fault.is_none()
                    && text::find(&message, &self.line.typed(item)).is_some()
            };
            if self.line.first_unknown().is_some_and(|item| item.role == Role::UnknownFlag && !is_blamed(item)) {
                let blamed = self.line.items.iter().position(is_blamed).and_then(|at| self.unknown_word(at));
                return blamed.or_else(|| self.quoted(&message)).unwrap_or(Problem::Unclear(message));
            }
        }
        let found = fault.and_then(|fault| self.by_fault(fault)).or_else(|| self.in_words());
        let found =
            found.or_else(|| self.quoted(&message)).or_else(|| self.in_whole()).or_else(|| self.flag_for_value());
        found.map(|problem| self.or_misspelt_command(problem)).unwrap_or(match () {
            () if is_refusal => Problem::Unclear(message),
            () if self.path.leaf().is_group() => Problem::MissingCommand,
            () => Problem::Unclear(concat(&["at least one argument is required"])),
        })
    }

    #[inline(never)]
    pub(super) fn by_model(&self) -> Option<Problem<'a>> {
        self.in_words().or_else(|| self.in_whole()).map(|problem| self.or_misspelt_command(problem))
    }

    /// A group's optional positional takes a misspelt command, so the parser stumbles only after it.
    #[inline(never)]
    fn or_misspelt_command(&self, problem: Problem<'a>) -> Problem<'a> {
        let depth = match problem {
            Problem::MissingCommand => self.path.depth(),
            Problem::UnknownCommand(item) => item.depth,
            _ => return problem,
        };
        let is_misspelt = |item: &&Item| {
            let is_optional = |place| self.path.arg(place).positional && !self.path.arg(place).required;
            item.depth == depth
                && item.place().is_some_and(is_optional)
                && near::commands(self.path.at(depth), self.line.word(item)).is_one_slip()
        };
        self.line.items.iter().find(is_misspelt).map_or(problem, Problem::UnknownCommand)
    }

    /// A given value that the message quotes and then gives a reason for: `cannot parse 'x': why`.
    #[inline(never)]
    fn quoted(&self, message: &str) -> Option<Problem<'a>> {
        ["': ", "\": ", "`: "].into_iter().find_map(|ending| {
            let (before, after) = message.split_at_checked(text::find(message, ending)?)?;
            let start = before.bytes().rposition(|byte| byte == ending.as_bytes()[0])?;
            self.bad_value(None, before.get(start + 1..)?, after.get(ending.len()..)?)
        })
    }

    /// A parser that hunts for each flag in turn may take one that we read as another's value.
    fn flag_for_value(&self) -> Option<Problem<'a>> {
        let is_flag = |word: &str| word.starts_with('-') && self.path.find(word).is_some();
        let taker =
            self.line.items.iter().find(|item| item.attached.is_none() && self.line.values(item).any(is_flag))?;
        taker.place().map(Problem::MissingValue)
    }

    fn by_fault(&self, fault: Fault) -> Option<Problem<'a>> {
        match &fault {
            Fault::UnknownWord => {
                (0..self.line.items.len()).find_map(|at| self.unknown_word(at).or_else(|| self.joined(at)))
            }
            Fault::MissingCommand => Some(Problem::MissingCommand),
            Fault::Missing(names) => self.told_missing(names),
            Fault::ValueCount(name) => {
                let named = |item: &Item| item.place().filter(|&place| self.path.arg(place).is_called(name));
                let found = self.line.items.iter().find_map(|item| self.bad_values(named(item)?, item));
                found.or_else(|| self.find_given(name).map(Problem::MissingValue))
            }
            Fault::BadValue { arg, value, reason } => self.bad_value(arg.as_deref(), value, reason),
            Fault::Duplicate(name) => self.find_given(name).map(Problem::Duplicate),
            Fault::Conflict(name, others) => {
                let others = || others.iter().filter_map(|other| self.find_given(other));
                // One that is not on the line can still have come from the environment.
                let other = others().find(|&other| self.line.has(other)).or_else(|| others().next())?;
                Some(Problem::Conflict(self.find_given(name)?, other))
            }
        }
    }

    /// Finds the argument that was given `value`, which the parser may have named.
    #[inline(never)]
    fn bad_value(&self, name: Option<&str>, value: &str, reason: &str) -> Option<Problem<'a>> {
        let mut holder = None;
        for item in &self.line.items {
            let Some((place, arg)) = item.place().map(|place| (place, self.path.arg(place))) else { continue };
            let holds = |word: &str| word == value || find_part(arg, word, &mut |part| part == value).is_some();
            if name.is_none_or(|name| arg.is_called(name)) && self.line.values(item).any(holds) {
                // Of several arguments with this value, a flag is likelier to check it than a positional.
                holder = holder.filter(|&first| arg.positional || !self.path.arg(first).positional).or(Some(place));
            }
        }
        let place = holder.or_else(|| self.path.find(name?))?;
        Some(Problem::BadValue { place, value: holder.map(|_| concat(&[value])), reason: concat(&[reason]) })
    }

    /// The first word that is wrong in itself.
    #[inline(never)]
    fn in_words(&self) -> Option<Problem<'a>> {
        self.line.items.iter().enumerate().find_map(|(at, item)| match item.role {
            Role::Arg(place) => self.joined(at).or_else(|| self.bad_values(place, item)),
            _ => self.unknown_word(at),
        })
    }

    /// What is wrong with the arguments taken together.
    #[inline(never)]
    fn in_whole(&self) -> Option<Problem<'a>> {
        for (n, &place) in self.line.given.iter().enumerate() {
            let arg = self.path.arg(place);
            let is_single =
                !arg.positional && !arg.repeat && (arg.takes_value() || !self.path.tree.syntax.repeated_switches);
            if is_single && self.line.items.iter().filter(|item| item.place() == Some(place)).nth(1).is_some() {
                return Some(Problem::Duplicate(place));
            }
            if let Some(&earlier) = self.line.given.iter().take(n).find(|&&earlier| self.path.excludes(earlier, place))
            {
                return Some(Problem::Conflict(earlier, place));
            }
        }
        if !self.path.leaf().is_runnable() && !self.line.items.iter().any(|item| item.role == Role::External) {
            return Some(Problem::MissingCommand);
        }
        let mut needs = Vec::new();
        self.add_missing(&mut needs, None);
        (!needs.is_empty()).then_some(Problem::Missing(needs))
    }

    /// Commands on one path can share a name, and the parser means the one that was given.
    #[inline(never)]
    fn find_given(&self, name: &str) -> Option<Place> {
        let given = self.line.given.iter().copied().rfind(|&place| self.path.arg(place).is_called(name));
        given.or_else(|| self.path.find(name))
    }

    #[inline(never)]
    fn unknown_word(&self, at: usize) -> Option<Problem<'a>> {
        let item = self.line.items.get(at)?;
        let command = self.path.at(item.depth);
        let problem = match item.role {
            Role::Misplaced(place) => Problem::Misplaced(item, place),
            Role::UnknownFlag => {
                let name = self.line.typed(item);
                let later = self.path.places().find(|(place, arg)| place.depth > item.depth && arg.is_spelled(&name));
                later.map_or(Problem::UnknownFlag(item), |(place, _)| Problem::Misplaced(item, place))
            }
            Role::Stray if command.is_group() && command.find_command(self.line.word(item)).is_none() => {
                Problem::UnknownCommand(item)
            }
            Role::Stray => Problem::Unexpected(item),
            _ => return None,
        };
        // The word was meant as a value of the flag before it, as in `--offset -5`, and may be a secret one.
        let before = self.line.items.get(at.wrapping_sub(1)).filter(|before| self.line.values(before).next().is_none());
        Some(match before.and_then(Item::place).map(|place| (place, self.path.arg(place))) {
            Some((place, arg)) if arg.require_equals && item.role == Role::Stray => Problem::Detached(place),
            Some((place, arg)) if arg.min > 0 => Problem::MissingValue(place),
            _ => problem,
        })
    }

    /// A known flag in a syntax that the parser lacks.
    #[inline(never)]
    fn joined(&self, at: usize) -> Option<Problem<'a>> {
        let (item, syntax) = (self.line.items.get(at)?, self.path.tree.syntax);
        let place = item.place().filter(|&place| !self.path.arg(place).positional)?;
        // A value on a switch is wrong in any syntax.
        let is_understood = match item.attached.filter(|_| self.path.arg(place).takes_value()) {
            Some(start) if start > item.name.end => syntax.equals,
            Some(_) => syntax.attached_values,
            None => true,
        };
        (!is_understood || self.line.is_clustered(item) && !syntax.clusters).then_some(Problem::Joined(item))
    }

    #[inline(never)]
    fn bad_values(&self, place: Place, item: &Item) -> Option<Problem<'a>> {
        let (arg, mut count) = (self.path.arg(place), 0);
        for word in self.line.values(item) {
            let mut is_bad = |value: &str| {
                count += 1;
                !arg.takes_value() || !fits(arg, value)
            };
            if let Some(value) = find_part(arg, word, &mut is_bad) {
                let reason = concat(&[if arg.takes_value() { "" } else { "it takes no value" }]);
                return Some(Problem::BadValue { place, value: Some(concat(&[value])), reason });
            }
        }
        let problem = if arg.require_equals { Problem::Detached(place) } else { Problem::MissingValue(place) };
        (!arg.positional && count < arg.min).then_some(problem)
    }
}

/// The first of the values in `word` that `is_sought`. There are several if the argument has a delimiter.
#[inline(never)]
fn find_part<'w>(arg: &Arg, word: &'w str, is_sought: &mut dyn FnMut(&str) -> bool) -> Option<&'w str> {
    word.split(|c| Some(c) == arg.delimiter).find(|part| is_sought(part))
}

pub(super) fn fits(arg: &Arg, value: &str) -> bool {
    if arg.choices.is_empty() {
        arg.ty.admits(value)
    } else {
        arg.choices.iter().any(|choice| choice.name.eq_ignore_ascii_case(value))
    }
}
