//! What OpenCLI has no field for, as `metadata` entries named `agent-help.<key>`.

use serde::Serialize;

use crate::argv::Metadata;
use crate::json::catalog::type_name;
use crate::json::{ChoiceHelp, OneOrMany};
use crate::model::{Arg, Command, Effect, Group};
use crate::secret::{is_secret, shown_defaults};

#[derive(Serialize)]
pub(super) struct Entry<'a> {
    name: &'static str,
    value: Value<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Value<'a> {
    Bool(bool),
    Word(&'a str),
    Names(Vec<&'a str>),
    Groups(Vec<Vec<&'a str>>),
    Text(OneOrMany),
    ChoiceHelp(ChoiceHelp<'a>),
}

impl<'a> Entry<'a> {
    pub(super) fn yes(name: &'static str) -> Self {
        Self { name, value: Value::Bool(true) }
    }

    pub(super) fn names(name: &'static str, names: Vec<&'a str>) -> Self {
        Self { name, value: Value::Names(names) }
    }
}

/// Writes the entries of one command and of its arguments.
pub(super) struct Tags<'a> {
    level: Metadata,
    command: &'a Command,
    /// The names in each pair of `--no-x` and `--x`.
    negations: Vec<(&'a str, &'a str)>,
}

impl<'a> Tags<'a> {
    pub(super) fn new(level: Metadata, command: &'a Command) -> Self {
        let pair = |negative: &'a Arg| {
            let name = negative.name.strip_prefix("--no-").filter(|_| !negative.takes_value())?;
            let positive = command.args.iter().find(|arg| arg.name.strip_prefix("--") == Some(name))?;
            Some((negative.name.as_str(), positive.name.as_str()))
        };
        Self { level, command, negations: command.args.iter().filter_map(pair).collect() }
    }

    pub(super) fn of_command(&self) -> Vec<Entry<'a>> {
        let (command, mut entries) = (self.command, Entries::default());
        if self.level == Metadata::None {
            return entries.0;
        }
        entries.word("agent-help.effect", command.effect.map(Effect::word));
        entries.add("agent-help.auth", command.requires_auth.map(Value::Bool));
        entries.word("agent-help.confirm", command.confirm.as_deref());
        entries.word("agent-help.output_shape", command.output.as_deref());
        entries.groups("agent-help.exclusive_groups", command, |group| group.exclusive);
        entries.groups("agent-help.required_groups", command, |group| group.required);
        entries.mark("agent-help.subcommand_required", !command.is_runnable());
        entries.mark("agent-help.external_subcommands", command.external);
        if self.level == Metadata::All {
            entries.mark("agent-help.subcommand_excludes_args", command.subcommand_excludes_args);
            entries.mark("agent-help.subcommand_waives_required", command.subcommand_waives_required);
        }
        entries.0
    }

    pub(super) fn of_arg(&self, arg: &'a Arg) -> Vec<Entry<'a>> {
        let mut entries = Entries::default();
        if self.level == Metadata::None || arg.builtin {
            return entries.0;
        }
        entries.word("agent-help.type", Some(type_name(arg)));
        entries.add("agent-help.default", OneOrMany::of(shown_defaults(arg)).map(Value::Text));
        entries.add("agent-help.choice_help", ChoiceHelp::of(arg).map(Value::ChoiceHelp));
        entries.word("agent-help.env", arg.visible_env());
        entries.mark(if arg.takes_value() { "agent-help.repeat" } else { "agent-help.count" }, arg.repeat);
        entries.mark("agent-help.require_equals", arg.form.require_equals);
        entries.add("agent-help.delimiter", arg.form.delimiter.map(|c| Value::Text(OneOrMany::One(c.into()))));
        entries.mark("agent-help.after_double_dash", arg.form.after_escape);
        entries.mark("agent-help.trailing", arg.swallows_flags());
        entries.names("agent-help.conflicts", arg.conflicts.iter());
        entries.names("agent-help.needs", arg.needs.iter());
        entries.names("agent-help.hidden_values", arg.choices.iter().filter(|c| c.hidden).map(|c| &c.name));
        let pairs = || self.negations.iter();
        entries.word("agent-help.negated_by", pairs().find(|(_, yes)| *yes == arg.name).map(|&(no, _)| no));
        entries.word("agent-help.negates", pairs().find(|(no, _)| *no == arg.name).map(|&(_, yes)| yes));
        entries.word("agent-help.effect", arg.effect.map(Effect::word));
        entries.mark("agent-help.secret", is_secret(arg));
        if self.level == Metadata::All {
            entries.mark("agent-help.exclusive", arg.exclusive);
            entries.mark("agent-help.hyphen_values", arg.form.hyphen_values);
            entries.mark("agent-help.negative_numbers", arg.form.negative_numbers);
            entries.word("agent-help.terminator", arg.form.terminator.as_deref());
        }
        entries.0
    }
}

#[derive(Default)]
struct Entries<'a>(Vec<Entry<'a>>);

impl<'a> Entries<'a> {
    fn add(&mut self, name: &'static str, value: Option<Value<'a>>) {
        if let Some(value) = value {
            self.0.push(Entry { name, value });
        }
    }

    fn word(&mut self, name: &'static str, word: Option<&'a str>) {
        self.add(name, word.map(Value::Word));
    }

    fn mark(&mut self, name: &'static str, yes: bool) {
        self.add(name, yes.then_some(Value::Bool(true)));
    }

    fn names(&mut self, name: &'static str, names: impl Iterator<Item = &'a String>) {
        let names: Vec<_> = names.map(String::as_str).collect();
        self.add(name, (!names.is_empty()).then_some(Value::Names(names)));
    }

    fn groups(&mut self, name: &'static str, command: &'a Command, wanted: fn(&Group) -> bool) {
        let groups = command.groups.iter().filter(|group| wanted(group));
        let groups: Vec<_> = groups.map(|group| group.members.iter().map(String::as_str).collect()).collect();
        self.add(name, (!groups.is_empty()).then_some(Value::Groups(groups)));
    }
}
