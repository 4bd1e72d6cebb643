//! Changes to arguments and flags.

use std::collections::{BTreeSet, HashMap};

use super::change::{Log, is_now, shown};
use super::tree::Node;
use crate::catalog::{Parameter, Type};

/// Positional arguments are paired by place, because an agent never types their names.
pub(super) fn compare_args(before: Node<'_>, after: Node<'_>, log: &mut Log<'_>) {
    let (old_args, new_args) = (&before.command.args, &after.command.args);
    let places: HashMap<_, _> = new_args.iter().zip(1_usize..).map(|(arg, place)| (&arg.name, place)).collect();
    for (old, place) in old_args.iter().zip(1..) {
        match (new_args.get(place - 1), places.get(&old.name)) {
            (Some(new), _) if new.name == old.name => Pair { old, new, before, after }.compare(log),
            (_, Some(now)) => {
                log.breaks("arg-moved", format_args!("{} was argument {place} and is now {now}", old.name));
            }
            (Some(new), None) if before.parameter(&new.name).is_none() => Pair { old, new, before, after }.compare(log),
            _ => log.breaks("arg-removed", format_args!("{} is gone", old.name)),
        }
    }
    let is_new = |(at, arg): &(usize, &Parameter)| *at >= old_args.len() && before.parameter(&arg.name).is_none();
    new_args.iter().enumerate().filter(is_new).for_each(|(_, arg)| added(arg, "arg-added", log));
}

/// A global flag is compared where it is declared, and not again under each command.
pub(super) fn compare_flags(before: Node<'_>, after: Node<'_>, log: &mut Log<'_>) {
    for old in &before.command.flags {
        match after.parameter(&old.name) {
            Some(new) => Pair { old, new, before, after }.compare(log),
            None => log.breaks("flag-removed", format_args!("{} is gone", old.name)),
        }
    }
    let own: BTreeSet<_> = before.command.flags.iter().map(|flag| &flag.name).collect();
    for new in &after.command.flags {
        match counterpart(new, before) {
            // It now hides an inherited flag.
            Some(old) if !own.contains(&old.name) => Pair { old, new, before, after }.compare(log),
            Some(old) if after.parameter(&old.name).is_some_and(|flag| flag.name == new.name) => {}
            _ => added(new, "flag-added", log),
        }
    }
}

/// The same parameter in the other catalog, where it may have another name.
pub(super) fn counterpart<'a>(parameter: &Parameter, there: Node<'a>) -> Option<&'a Parameter> {
    parameter.spellings().find_map(|word| there.parameter(word))
}

/// Whether either of two parameters says that it cannot be given with the other.
pub(super) fn conflict(node: Node<'_>, a: &str, b: &str) -> bool {
    let says = |a, b| node.parameter(a).is_some_and(|parameter| parameter.conflicts.contains(b));
    says(a, b) || says(b, a)
}

fn added(parameter: &Parameter, rule: &'static str, log: &mut Log<'_>) {
    if parameter.required {
        log.breaks("newly-required", format_args!("{} is new and required", parameter.name));
    } else {
        log.keeps(rule, format_args!("{} is new", parameter.name));
    }
}

/// One parameter in both catalogs.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: &'a Parameter,
    new: &'a Parameter,
    before: Node<'a>,
    after: Node<'a>,
}

impl Pair<'_> {
    fn compare(&self, log: &mut Log<'_>) {
        self.names(log);
        self.presence(log);
        self.values(log);
        self.default(log);
        self.sources(log);
        self.relations(log);
        let name = &self.old.name;
        let message = format_args!("the effect of {name} changed");
        log.level((self.old.effect, self.new.effect), ["more-dangerous", "less-dangerous"], message);
        if self.old.description != self.new.description {
            log.keeps("text-changed", format_args!("the description of {name} changed"));
        }
    }

    fn names(&self, log: &mut Log<'_>) {
        let Self { old, new, .. } = *self;
        if old.name != new.name {
            log.keeps("renamed", format_args!("{} is now {}", old.name, new.name));
        }
        let is_alias = |word: &&str| *word != old.name && *word != new.name;
        let [was, is] = [old, new].map(|parameter| parameter.spellings().filter(is_alias).collect());
        log.members((&was, &is), ["alias-removed", "alias-added"], &old.name);
    }

    fn presence(&self, log: &mut Log<'_>) {
        let (Self { old, new, .. }, name) = (*self, &self.old.name);
        let message = format_args!("{name} {} required", is_now(new.required));
        log.level((old.required, new.required), ["newly-required", "now-optional"], message);
        let message = format_args!("{name} {} repeatable", is_now(new.repeatable));
        log.level((!old.repeatable, !new.repeatable), ["not-repeatable", "now-repeatable"], message);
        if self.before.has_children() {
            let message = format_args!("{name} {} accepted after a subcommand", is_now(new.global));
            log.level((!old.global, !new.global), ["not-global", "now-global"], message);
        }
    }

    fn values(&self, log: &mut Log<'_>) {
        let (Self { old, new, .. }, name) = (*self, &self.old.name);
        if old.r#type != new.r#type {
            log.breaks(
                "type-changed",
                format_args!("{name} was {} and is now {}", old.r#type.word(), new.r#type.word()),
            );
        } else if old.r#type == Type::Enum {
            log.members((&old.choices, &new.choices), ["choice-removed", "choice-added"], name);
        }
        if syntax(old) != syntax(new) {
            let (was, is) = (shown(old.form.as_deref()), shown(new.form.as_deref()));
            log.breaks("form-changed", format_args!("the special form of {name} was {was} and is now {is}"));
        }
    }

    fn default(&self, log: &mut Log<'_>) {
        let Self { old, new, .. } = *self;
        // A secret's default is never in a catalog, so its absence says nothing.
        if old.defaults() == new.defaults() || old.secret || new.secret {
            return;
        }
        let joined = |values: &[String]| shown((!values.is_empty()).then(|| values.join(",")).as_deref());
        let message = format_args!(
            "the default of {} was {} and is now {}",
            old.name,
            joined(old.defaults()),
            joined(new.defaults())
        );
        // No call that worked can have relied on the default of something required.
        log.add(!old.required, "default-changed", message);
    }

    fn sources(&self, log: &mut Log<'_>) {
        let [was, is] = [self.old, self.new].map(|parameter| parameter.env.iter().collect());
        log.members((&was, &is), ["env-removed", "env-added"], &self.old.name);
    }

    fn relations(&self, log: &mut Log<'_>) {
        let name = &self.old.name;
        for other in rivals_gained((self.old, self.before), (self.new, self.after)) {
            log.breaks("new-conflict", format_args!("{name} now conflicts with {other}"));
        }
        for other in rivals_gained((self.new, self.after), (self.old, self.before)) {
            log.keeps("rule-lifted", format_args!("{name} no longer conflicts with {other}"));
        }
        let latest = |other: &'_ String| self.after.parameter(other).map_or(other, |other| &other.name).clone();
        let needed: BTreeSet<_> = self.old.needs.iter().map(latest).collect();
        for other in self.new.needs.difference(&needed) {
            log.breaks("newly-required", format_args!("{name} now needs {other}"));
        }
        for other in needed.difference(&self.new.needs) {
            log.keeps("rule-lifted", format_args!("{name} no longer needs {other}"));
        }
    }
}

/// The parameters that could be given with `from`, and conflict with `to`.
fn rivals_gained<'a>((from, there): (&Parameter, Node<'a>), (to, here): (&Parameter, Node<'a>)) -> Vec<&'a String> {
    let is_grouped = |other: &String| {
        let mut groups = there.command.groups.iter();
        groups.any(|group| group.exclusive && group.members.contains(other) && group.members.contains(&from.name))
    };
    let rivals = to.conflicts.iter().filter_map(|name| counterpart(here.parameter(name)?, there));
    rivals.map(|rival| &rival.name).filter(|rival| !conflict(there, &from.name, rival) && !is_grouped(rival)).collect()
}

/// The punctuation of `form`. Its words are only the flag's name and placeholders.
fn syntax(parameter: &Parameter) -> Option<String> {
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
    let form = parameter.form.as_deref()?;
    // An enum's values are compared as its choices.
    let marks: String = form.chars().filter(|&c| !is_word(c) && c != '|').collect();
    Some(marks)
}
