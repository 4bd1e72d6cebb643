//! A program on clap's builder.

use std::ffi::OsString;

use agent_help_core::Error;
use clap::parser::ValueSource;
use clap::{ArgAction, ArgGroup, ArgMatches, Command, ValueHint, value_parser};

use super::Outcome;
use crate::program::{joined, letter_of};
use crate::{Arg, CHOICES, Cmd, Parsed, Setting, Trait};

pub(super) fn parse(program: &Cmd, argv: &[String]) -> Result<Parsed, String> {
    let matches = command(program).try_get_matches_from(argv).map_err(|error| error.to_string())?;
    Ok(read(program, "", &matches, Parsed::default()))
}

pub(super) fn run(program: &Cmd, argv: &[String]) -> Outcome {
    let (matches, out) = agent_help_clap::try_get_matches_from(command(program), argv, &program.options(false))?;
    Ok((read(program, "", &matches, Parsed::default()), out))
}

pub(super) fn verify(program: &Cmd, is_strict: bool) -> Result<(), Error> {
    let verify = if is_strict { agent_help_clap::verify_strict } else { agent_help_clap::verify };
    verify(command(program), &program.options(false))
}

fn command(source: &Cmd) -> Command {
    let mut built = Command::new(source.name).about("a command").subcommand_required(!source.is_runnable());
    // Only its help tells a command's own flag from a global one of the same name.
    let flags = source.flags().map(|flag| arg(flag).help(format!("{flag:p}")));
    built = built.args(flags).subcommands(source.children.iter().map(command));
    let positionals: Vec<_> = source.positionals().map(arg).collect();
    built = if source.is(Setting::Indexed) {
        built.args(positionals.into_iter().enumerate().rev().map(|(at, arg)| arg.index(at + 1)))
    } else {
        built.args(positionals)
    };
    source.settings.iter().fold(built, |built, setting| match *setting {
        Setting::Aliased(name) => built.alias(name),
        Setting::Letter(letter) => built.visible_alias(&*letter.to_string().leak()),
        Setting::AsFlag(letter) => built.short_flag(letter).long_flag(source.name),
        Setting::Unlisted => built.hide(true),
        Setting::External => built.allow_external_subcommands(true),
        Setting::ArgsExcludeCommands => built.args_conflicts_with_subcommands(true),
        Setting::CommandsWaiveRequired => built.subcommand_negates_reqs(true),
        Setting::CommandsEndValues => built.subcommand_precedence_over_arg(true),
        Setting::MissingPositional => built.allow_missing_positional(true),
        Setting::InferFlags => built.infer_long_args(true),
        Setting::InferCommands => built.infer_subcommands(true),
        Setting::LastFlagWins => built.args_override_self(true),
        Setting::NoHelpWord => built.disable_help_subcommand(true),
        Setting::NoHelpFlag => built.disable_help_flag(true),
        Setting::Versioned => built.version("1.0").propagate_version(true),
        Setting::Grouped(is_required) => {
            built.group(ArgGroup::new("pair").args(source.flags().take(2).map(|it| it.name)).required(is_required))
        }
        Setting::HelpWhenBare => built.arg_required_else_help(true),
        Setting::IgnoreErrors => built.ignore_errors(true),
        Setting::WholeTrailingValues => built.dont_delimit_trailing_values(true),
        Setting::Multicall => built.multicall(true),
        Setting::NoBinaryName => built.no_binary_name(true),
        _ => built,
    })
}

fn arg(source: &Arg) -> clap::Arg {
    let action = match (source.takes_value(), source.is(Trait::Repeat)) {
        (true, true) => ArgAction::Append,
        (true, false) => ArgAction::Set,
        (false, true) => ArgAction::Count,
        (false, false) => ArgAction::SetTrue,
    };
    let built = clap::Arg::new(source.name).action(action);
    let built = match letter_of(source.name) {
        _ if source.is_positional() => built,
        Some(letter) => built.short(letter).value_name("V"),
        None => built.long(source.bare()).value_name("V"),
    };
    let built = if source.takes_value() { built } else { built.value_name(None) };
    source.traits.iter().fold(built, |built, it| match *it {
        Trait::Short(letter) => built.short(letter),
        Trait::Alias(name) => match letter_of(name) {
            Some(letter) => built.short_alias(letter),
            None => built.alias(&name[2..]),
        },
        Trait::Required => built.required(true),
        Trait::Global => built.global(true),
        Trait::Hidden => built.hide(true),
        Trait::Int => built.value_parser(value_parser!(i64)),
        Trait::Choices => built.value_parser(CHOICES),
        Trait::HideChoices => built.hide_possible_values(true),
        Trait::Default(value) => built.default_value(value),
        Trait::Env(variable) => built.env(variable),
        Trait::OptionalValue | Trait::BoolValue => built.num_args(0..=1),
        Trait::TwoValues => built.num_args(2),
        Trait::ManyValues => built.num_args(1..),
        Trait::AnyValues => built.num_args(0..),
        Trait::UpToTwoValues => built.num_args(1..=2),
        Trait::DefaultMissing => built.default_missing_value("red"),
        Trait::IgnoreCase => built.ignore_case(true),
        Trait::RequiredUnless(other) => built.required_unless_present(other),
        Trait::RequireEquals => built.require_equals(true),
        Trait::Delimiter => built.value_delimiter(','),
        Trait::Terminator => built.value_terminator(";"),
        Trait::HyphenValues => built.allow_hyphen_values(true),
        Trait::NegativeNumbers => built.allow_negative_numbers(true),
        Trait::AfterEscape => built.last(true),
        Trait::Trailing => built.trailing_var_arg(true).num_args(1..),
        Trait::CommandHint => built.value_hint(ValueHint::CommandWithArguments),
        Trait::Exclusive => built.exclusive(true),
        Trait::ConflictsWith(other) => built.conflicts_with(other),
        Trait::OverridesWith(other) => built.overrides_with(other),
        Trait::Requires(other) => built.requires(other),
        Trait::ImpliedBy(other) => built.default_value_if(other, "true", "true"),
        _ => built,
    })
}

fn read(source: &Cmd, path: &str, matches: &ArgMatches, mut parsed: Parsed) -> Parsed {
    for arg in &source.args {
        let values = matches.get_raw(arg.name).into_iter().flatten().map(|value| value.to_string_lossy().into_owned());
        let values: Vec<_> = values.collect();
        if !arg.takes_value() {
            let count = values.first().map_or(0, |value| value.parse().unwrap_or(usize::from(value == "true")));
            (0..count).for_each(|_| parsed.give(path, arg.name, None));
        } else if matches.value_source(arg.name).is_some_and(|source| source != ValueSource::DefaultValue) {
            if values.is_empty() {
                parsed.give(path, arg.name, None);
            }
            values.into_iter().for_each(|value| parsed.give(path, arg.name, Some(value)));
        }
    }
    if let Some((name, below)) = matches.subcommand() {
        if !below.ids().any(|id| id == "") {
            let child = source.children.iter().find(|child| child.name == name).expect("clap gives proper names");
            return read(child, &joined(path, name), below, parsed);
        }
        parsed.give(path, "", Some(name.to_owned()));
        for word in below.get_many::<OsString>("").into_iter().flatten() {
            parsed.give(path, "", Some(word.to_string_lossy().into_owned()));
        }
    }
    parsed.runs.push(path.to_owned());
    parsed
}
