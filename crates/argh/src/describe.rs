//! One argh command, in the model's terms.

use agent_help_core::{Arg, Command, Type};
use argh::{CommandInfoWithArgs, FlagInfo, FlagInfoKind, Optionality, PositionalInfo};

use crate::short_name::short_name;

/// What argh replaces with the command's full name.
const PLACEHOLDER: &str = "{command_name}";

/// Describes `info`, which the subcommands named in `path` lead to.
pub(crate) fn command(info: &CommandInfoWithArgs, path: &[&str]) -> Command {
    let stubs = info
        .commands
        .iter()
        .map(|child| with_short(Command::stub(child.name, !child.command.commands.is_empty()), &child.command));
    let name = path.last().map_or_else(|| info.name.to_ascii_lowercase(), |&name| name.to_owned());
    let mut command = with_short(Command::new(name), info)
        .about(info.description)
        .help_word(true)
        .subcommand_ends_values(true)
        .subcommands(stubs);
    command = info.positionals.iter().map(positional).chain(info.flags.iter().map(flag)).fold(command, Command::arg);
    command = info.error_codes.iter().fold(command, |command, exit| command.exit_code(exit.code, exit.description));

    let path = path.join(" ");
    let as_note = |text: &str| text.replace(PLACEHOLDER, ["{program} ", &path].concat().trim_end());
    // An example is free text, so only a line that starts with the command is taken to be one.
    for line in info.examples.iter().flat_map(|example| example.lines()) {
        command = match line.trim().trim_start_matches("$ ").strip_prefix(PLACEHOLDER) {
            Some(rest) => command.example([&path, rest].concat()),
            None => command.extra_help(as_note(line)),
        };
    }
    info.notes.iter().map(|note| as_note(note)).fold(command, Command::extra_help)
}

fn with_short(command: Command, info: &CommandInfoWithArgs) -> Command {
    short_name(info).into_iter().fold(command, Command::alias)
}

fn positional(info: &PositionalInfo<'_>) -> Arg {
    let arg = Arg::positional(info.name.trim_start_matches("r#"), Type::Str).value_name(info.name);
    counted(arg, &info.optionality).about(info.description).hidden(info.hidden)
}

fn flag(info: &FlagInfo<'_>) -> Arg {
    let arg = match info.kind {
        // argh calls a switch required unless its field is an `Option`.
        FlagInfoKind::Switch => Arg::switch(info.long).builtin(info.long == "--help"),
        FlagInfoKind::Option { arg_name } => {
            counted(Arg::option(info.long, Type::Str).value_name(arg_name), &info.optionality)
        }
    };
    info.short.into_iter().fold(arg, Arg::short).about(info.description).hidden(info.hidden)
}

fn counted(arg: Arg, optionality: &Optionality) -> Arg {
    match optionality {
        Optionality::Required => arg.required(true),
        Optionality::Optional => arg,
        Optionality::Repeating => arg.repeat(true),
        Optionality::Greedy => arg.repeat(true).trailing(true),
    }
}
