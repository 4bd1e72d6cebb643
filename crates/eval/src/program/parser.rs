//! An exam's program as a clap command, with what clap's derive would give it and no more.

use agent_help_clap::{Annotations, Facts, Options, Surface};
use clap::builder::PossibleValue;
use clap::{ArgAction, ArgGroup, value_parser};

use crate::exam::{Arg, Command, Kind};
use crate::mode::Mode;

pub(super) fn root(spec: &Command) -> clap::Command {
    // Another crate in the build may turn on clap's wrapping, which follows the terminal's width.
    command(spec).version("2.4.1").term_width(0)
}

/// Annotations say only what the descriptions say too, so no mode knows more than another.
pub(super) fn options(spec: &Command, mode: Mode) -> Options {
    let spec = spec.clone();
    // The environment of the harness must not decide what a mode does.
    Options::new()
        .detect_agent_with(|| true)
        .detect_agent(mode == Mode::Detect)
        .breadcrumb(mode.has_agent_help())
        .without(Surface::CommandsJson)
        .annotations(move || annotate(Annotations::new(), &spec, ""))
}

fn annotate(annotations: Annotations, parent: &Command, prefix: &str) -> Annotations {
    parent.commands.iter().fold(annotations, |annotations, command| {
        let path = format!("{prefix}{}", command.name);
        let Some(effect) = command.effect else { return annotate(annotations, command, &format!("{path} ")) };
        let shape = if command.key == "list" { "Rows" } else { "Receipt" };
        let facts = Facts::new().effect(effect).requires_auth(false).output(shape);
        match command.arg_of_kind(Kind::Confirm) {
            Some(confirm) => annotations.command(path, facts.confirm_with(confirm.flag())),
            None => annotations.command(path, facts),
        }
    })
}

fn command(spec: &Command) -> clap::Command {
    let is_group = !spec.commands.is_empty();
    let rivals: Vec<_> = spec.args.iter().filter(|arg| arg.param.kind == Kind::OneOf).map(|arg| &arg.name).collect();
    clap::Command::new(&spec.name)
        .about(&spec.about)
        .visible_aliases(&spec.alias)
        .args(spec.args.iter().map(arg))
        .groups((!rivals.is_empty()).then(|| ArgGroup::new("one-of").args(rivals).required(true)))
        .subcommands(spec.commands.iter().map(command))
        .subcommand_required(is_group)
        .arg_required_else_help(is_group)
}

fn arg(spec: &Arg) -> clap::Arg {
    let param = spec.param;
    let arg = clap::Arg::new(&spec.name).help(&spec.about).required(param.required).default_values(param.default);
    let arg = match param.detail {
        "" => arg,
        detail => arg.long_help(format!("{}.\n\n{detail}.", spec.about)),
    };
    let flag = arg.clone().long(&spec.name);
    match param.kind {
        Kind::Positional => arg.value_name(spec.name.to_uppercase()),
        Kind::Switch | Kind::OneOf | Kind::Confirm => flag.action(ArgAction::SetTrue),
        Kind::Count => flag.action(ArgAction::Count),
        Kind::Number => flag.value_name("N").value_parser(value_parser!(u32)),
        Kind::Text(placeholder) => flag.value_name(placeholder),
        Kind::Repeat(placeholder) => flag.value_name(placeholder).action(ArgAction::Append),
        Kind::Choice(_) | Kind::Explained(_) => with_values(flag, spec),
        Kind::Attached(values) => {
            let alone = spec.values.iter().filter(|value| values.first().is_some_and(|(key, _)| *key == value.key));
            let flag = with_values(flag, spec).num_args(0..=1).require_equals(true);
            flag.default_missing_values(alone.map(|value| &value.name))
        }
    }
}

fn with_values(flag: clap::Arg, spec: &Arg) -> clap::Arg {
    let is_explained = matches!(spec.param.kind, Kind::Explained(_));
    let values = spec.values.iter().map(|value| match is_explained {
        true => PossibleValue::new(&value.name).help(value.about),
        false => PossibleValue::new(&value.name),
    });
    flag.value_name("MODE").value_parser(values.collect::<Vec<_>>())
}
