use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use hosts::Action;

fn command() -> Command {
    let from = arg!(--from <ID> "the first note to list").value_parser(value_parser!(usize));
    let id = arg!(<id> "the note to show").value_parser(value_parser!(usize));
    let list = Command::new("list").about("list notes").arg(from);
    let show = Command::new("show").about("show one note").args([id, arg!(--json "print JSON")]);
    Command::new("notes").about("keep notes").subcommand_required(true).subcommands([list, show])
}

fn action(matches: &ArgMatches) -> Action {
    let (name, given) = matches.subcommand().expect("a command is required");
    let number = |id| given.get_one::<usize>(id).copied().unwrap_or(0);
    if name == "list" {
        Action::List { from: number("from") }
    } else {
        Action::Show { id: number("id"), json: given.get_flag("json") }
    }
}

#[cfg(not(feature = "clap-adapter"))]
fn main() -> ExitCode {
    hosts::print(action(&command().get_matches()))
}

#[cfg(all(feature = "clap-adapter", not(feature = "replies")))]
fn main() -> ExitCode {
    hosts::print(action(&agent_help_clap::get_matches(command()).0))
}

#[cfg(all(feature = "clap-adapter", feature = "replies"))]
fn main() -> ExitCode {
    let (matches, out) = agent_help_clap::get_matches_with(command(), &hosts::options());
    hosts::reply(action(&matches), out)
}
