//! One argh command, in the model's terms.

use agent_help_core::{Arg, Command, Type};
use argh::{CommandInfoWithArgs, FlagInfo, FlagInfoKind, Optionality, PositionalInfo};

use crate::short_name::short_name;
use crate::text::replace;

/// What argh replaces with the command's full name.
const PLACEHOLDER: &str = "{command_name}";

/// Describes `info`, which the subcommands named in `path` lead to.
pub(crate) fn command(info: &CommandInfoWithArgs, path: &[&str]) -> Command {
    let name = path.last().map_or_else(|| info.name.to_ascii_lowercase(), |&name| name.to_owned());
    let mut command =
        with_short(Command::new(name), info).about(info.description).help_word(true).subcommand_ends_values(true);
    for child in &info.commands {
        let stub = Command::stub(child.name, !child.command.commands.is_empty());
        command = command.subcommand(with_short(stub, &child.command));
    }
    for info in info.positionals {
        command = command.arg(positional(info));
    }
    for info in info.flags {
        command = command.arg(flag(info));
    }
    for exit in info.error_codes {
        command = command.exit_code(exit.code, exit.description);
    }
    if info.examples.is_empty() && info.notes.is_empty() { command } else { with_prose(command, info, &path.join(" ")) }
}

/// Adds the examples and notes of the command at `path`.
fn with_prose(mut command: Command, info: &CommandInfoWithArgs, path: &str) -> Command {
    let full_name = ["{program}", if path.is_empty() { "" } else { " " }, path].concat();
    let as_note = |text: &str| replace(text, PLACEHOLDER, &full_name);
    // An example is free text, so only a line that starts with the command is taken to be one.
    for example in info.examples {
        for line in example.lines() {
            let typed = line.trim();
            command = match typed.strip_prefix("$ ").unwrap_or(typed).strip_prefix(PLACEHOLDER) {
                Some(rest) => command.example([path, rest].concat()),
                None => command.extra_help(as_note(line)),
            };
        }
    }
    for note in info.notes {
        command = command.extra_help(as_note(note));
    }
    command
}

fn with_short(command: Command, info: &CommandInfoWithArgs) -> Command {
    short_name(info).into_iter().fold(command, Command::alias)
}

fn positional(info: &PositionalInfo<'_>) -> Arg {
    let arg = Arg::positional(info.name.strip_prefix("r#").unwrap_or(info.name), Type::Str).value_name(info.name);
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
