//! One built clap command, in the model's terms.

use std::any::TypeId;
use std::num::{NonZeroI32, NonZeroI64, NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize};

use agent_help_core::adapter::Annotation;
use agent_help_core::{Arg, Choice, Command, Group, Type};
use clap::builder::StyledStr;
use clap::{ArgAction, ValueHint};

#[allow(unused_imports, reason = "unused whenever the host turns on clap's `color` and `env` features")]
use crate::optional::{WithoutColor, WithoutEnv};

/// A command that shows its help when given nothing is described as needing one of its
/// arguments, if it has no more than this many.
const FEW_ARGS: usize = 4;

/// Describes `source`, leaving out the globals that clap copied into it from `parent`.
pub(crate) fn command(source: &clap::Command, parent: Option<&clap::Command>) -> Command {
    let is_copy = |arg: &clap::Arg| {
        let same = |theirs: &clap::Arg| {
            theirs.is_global_set() && theirs.get_id() == arg.get_id() && theirs.get_help() == arg.get_help()
        };
        arg.is_global_set() && parent.is_some_and(|parent| parent.get_arguments().any(same))
    };
    let own: Vec<_> = source.get_arguments().filter(|arg| !is_copy(arg)).collect();
    let has_help = !source.is_disable_help_subcommand_set();
    let children = source.get_subcommands().filter(|child| !(has_help && child.get_name() == "help"));
    let has_local_args = own.iter().any(|arg| is_described(arg) && !arg.is_global_set());

    let mut command = named(Command::new(source.get_name()), source)
        .about(text(source.get_about()))
        .long_about(text(source.get_long_about()))
        .subcommands(children.map(stub))
        .external_subcommands(source.is_allow_external_subcommands_set())
        .help_word(has_help)
        .subcommand_excludes_args(source.is_args_conflicts_with_subcommands_set())
        .subcommand_waives_required(source.is_subcommand_negates_reqs_set())
        .fills_last_positional(source.is_allow_missing_positional_set())
        .subcommand_ends_values(source.is_subcommand_precedence_over_arg_set());
    if !source.is_subcommand_required_set() && (has_local_args || !source.is_arg_required_else_help_set()) {
        command = command.subcommand_optional(true);
    }
    if let Some(version) = source.get_version().or(source.get_long_version()) {
        command = command.version(version.lines().next().unwrap_or_default());
    }
    let before = source.get_before_long_help().or(source.get_before_help());
    let after = source.get_after_long_help().or(source.get_after_help());
    for note in [before, after].into_iter().flatten() {
        command = command.extra_help(text(Some(note)));
    }
    // Positionals go by their index, which need not be the order of their declaration.
    let mut by_index = (1..).map_while(|index| own.iter().find(|arg| arg.get_index() == Some(index)));
    for declared in &own {
        let next = if declared.is_positional() { by_index.next() } else { None };
        command = command.arg(arg(source, next.unwrap_or(declared)));
    }
    with_groups(command, source, &own)
}

/// Deferred commands look empty until they are built, so an empty one may yet have subcommands.
fn stub(source: &clap::Command) -> Command {
    let may_nest = source.has_subcommands() || source.get_arguments().all(clap::Arg::is_global_set);
    named(Command::stub(source.get_name(), may_nest), source)
}

fn named(mut command: Command, source: &clap::Command) -> Command {
    for alias in source.get_all_aliases() {
        let visible = source.get_visible_aliases().any(|visible| visible == alias);
        command = if visible { command.alias(alias) } else { command.hidden_alias(alias) };
    }
    let shown_long = source.get_long_flag().into_iter().chain(source.get_visible_long_flag_aliases());
    let shown_short = source.get_short_flag().into_iter().chain(source.get_visible_short_flag_aliases());
    command = shown_long.map(long).chain(shown_short.map(short)).fold(command, Command::alias);
    let others = source.get_all_long_flag_aliases().map(long).chain(source.get_all_short_flag_aliases().map(short));
    others.fold(command, Command::hidden_alias).hidden(source.is_hide_set())
}

fn with_groups(mut command: Command, source: &clap::Command, own: &[&clap::Arg]) -> Command {
    let mut has_requirement = own.iter().any(|arg| arg.is_required_set());
    for group in source.get_groups() {
        if let Some(annotation) = Annotation::from_text(group.get_id().as_str()) {
            command = command.annotate(annotation);
            continue;
        }
        let (required, exclusive) = (group.is_required_set(), !group.clone().is_multiple());
        if required || exclusive {
            let members = source.get_arguments().filter(|arg| group.get_args().any(|id| id == arg.get_id()));
            command = command.group(Group::new(members.map(name)).required(required).exclusive(exclusive));
            has_requirement |= required;
        }
    }
    let described = || own.iter().copied().filter(|arg| is_described(arg));
    let needs_any = source.is_arg_required_else_help_set() && !source.has_subcommands() && !has_requirement;
    if needs_any && described().count() <= FEW_ARGS {
        command = command.group(Group::new(described().map(name)).required(true));
    }
    command
}

fn arg(command: &clap::Command, source: &clap::Arg) -> Arg {
    let mut arg = bare(source)
        .about(text(source.get_help()))
        .long_about(text(source.get_long_help()))
        .heading(source.get_help_heading().unwrap_or_default())
        .required(source.is_required_set())
        .repeat(matches!(source.get_action(), ArgAction::Append | ArgAction::Count))
        .global(source.is_global_set())
        .hidden(is_hidden(source))
        .builtin(is_builtin(source))
        .exclusive(source.is_exclusive_set());
    if let (Some(letter), Some(_)) = (source.get_short(), source.get_long()) {
        arg = arg.short(letter);
    }
    let shown_long = source.get_visible_aliases().unwrap_or_default().into_iter().map(long);
    let shown_short = source.get_visible_short_aliases().unwrap_or_default().into_iter().map(short);
    arg = shown_long.chain(shown_short).fold(arg, Arg::alias);
    let all_long = source.get_all_aliases().unwrap_or_default().into_iter().map(long);
    let all_short = source.get_all_short_aliases().unwrap_or_default().into_iter().map(short);
    arg = all_long.chain(all_short).fold(arg, Arg::hidden_alias);
    if let Some(variable) = source.get_env() {
        arg = arg.env(variable.to_string_lossy()).hide_env(source.is_hide_env_set());
    }
    // Asked about a global, clap panics if the conflict is with a group.
    let local = source.is_global_set().then(|| source.clone().global(false));
    let rivals = command.get_arg_conflicts_with(local.as_ref().unwrap_or(source));
    arg = rivals.into_iter().map(name).fold(arg, Arg::conflicts_with);
    if takes_values(source) { with_values(arg, source) } else { arg }
}

/// A switch can be given an optional value, and an option can be given none.
fn takes_values(source: &clap::Arg) -> bool {
    source.get_num_args().map_or(source.get_action().takes_values(), |range| range.takes_values())
}

fn bare(source: &clap::Arg) -> Arg {
    match (source.get_long().map(long).or(source.get_short().map(short)), takes_values(source)) {
        (Some(flag), true) => Arg::option(flag, value_type(source)),
        (Some(flag), false) => Arg::switch(flag),
        (None, _) => {
            let value_name = source.get_value_names().and_then(<[_]>::first);
            Arg::positional(value_name.map_or(source.get_id().as_str(), |name| name.as_str()), value_type(source))
        }
    }
}

fn with_values(mut arg: Arg, source: &clap::Arg) -> Arg {
    let range = source.get_num_args().unwrap_or_default();
    let choice = |value: clap::builder::PossibleValue| {
        Choice::new(value.get_name()).about(text(value.get_help())).hidden(value.is_hide_set())
    };
    arg = arg
        .values(range.min_values(), Some(range.max_values()))
        .choices(source.get_possible_values().into_iter().map(choice))
        .hide_choices(source.is_hide_possible_values_set())
        .require_equals(source.is_require_equals_set())
        .hyphen_values(source.is_allow_hyphen_values_set())
        .negative_numbers(source.is_allow_negative_numbers_set())
        .after_escape(source.is_last_set())
        .trailing(source.is_trailing_var_arg_set());
    arg = source.get_value_names().unwrap_or_default().iter().map(|name| name.as_str()).fold(arg, Arg::value_name);
    arg = source.get_value_delimiter().into_iter().fold(arg, Arg::delimiter);
    arg = source.get_value_terminator().into_iter().map(|word| word.as_str()).fold(arg, Arg::terminator);
    if !source.is_hide_default_value_set() {
        arg = source.get_default_values().iter().map(|value| value.to_string_lossy()).fold(arg, Arg::default_value);
    }
    if matches!(
        source.get_value_hint(),
        ValueHint::CommandName | ValueHint::CommandString | ValueHint::CommandWithArguments
    ) {
        arg = arg.child_command(true);
    }
    if source.is_hide_env_values_set() { arg.secret(true) } else { arg }
}

/// By the type that the value parser yields, and else by the hint given for shell completion.
pub(crate) fn value_type(source: &clap::Arg) -> Type {
    macro_rules! yields {
        ($($ty:ty),+) => {{
            let id = source.get_value_parser().type_id();
            [$(TypeId::of::<$ty>()),+].into_iter().any(|other| id == other)
        }};
    }
    match source.get_value_hint() {
        ValueHint::AnyPath | ValueHint::FilePath | ValueHint::DirPath | ValueHint::ExecutablePath => Type::Path,
        ValueHint::Url => Type::Url,
        _ if yields!(String) => Type::Str,
        _ if yields!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize) => Type::Int,
        _ if yields!(NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize, NonZeroI32, NonZeroI64) => Type::Int,
        _ if yields!(f32, f64) => Type::Num,
        _ if yields!(bool) => Type::Bool,
        _ if yields!(std::time::Duration) => Type::Duration,
        _ => Type::Str,
    }
}

fn is_hidden(arg: &clap::Arg) -> bool {
    arg.is_hide_set() || arg.is_hide_short_help_set() && arg.is_hide_long_help_set()
}

fn is_builtin(arg: &clap::Arg) -> bool {
    matches!(arg.get_action(), ArgAction::Help | ArgAction::HelpShort | ArgAction::HelpLong | ArgAction::Version)
}

pub(crate) fn is_described(arg: &clap::Arg) -> bool {
    !is_hidden(arg) && !is_builtin(arg)
}

pub(crate) fn name(source: &clap::Arg) -> String {
    bare(source).name().to_owned()
}

fn long(name: &str) -> String {
    ["--", name].concat()
}

fn short(letter: char) -> String {
    String::from_iter(['-', letter])
}

pub(crate) fn text(styled: Option<&StyledStr>) -> String {
    let Some(styled) = styled else { return String::new() };
    // Taking styles out is slow, and most text has none.
    let raw = styled.ansi().to_string();
    let text = if raw.contains('\u{1b}') { styled.to_string() } else { raw };
    // clap's own spelling of a line break.
    if text.contains('{') { text.replace("{n}", "\n") } else { text }
}
