use std::process::ExitCode;

use hosts::Action;
use pico_args::{Arguments, Error};

fn parse(mut args: Arguments) -> Result<Action, Error> {
    match args.subcommand()?.as_deref() {
        Some("list") => Ok(Action::List { from: args.opt_value_from_str("--from")?.unwrap_or(0) }),
        Some("show") => Ok(Action::Show { json: args.contains("--json"), id: args.free_from_str()? }),
        _ => Err(Error::MissingArgument),
    }
}

#[cfg(feature = "pico-args-adapter")]
fn describe() -> agent_help_manual::Description {
    use agent_help_manual::{Arg, Command, Description, Type};
    let from = Arg::option("--from", Type::Int).about("the first note to list");
    let id = Arg::positional("id", Type::Int).required(true).about("the note to show");
    let list = Command::new("list").about("list notes").arg(from);
    let show = Command::new("show").about("show one note").arg(id).arg(Arg::switch("--json").about("print JSON"));
    Description::pico_args(Command::new("notes").about("keep notes").subcommands([list, show]))
}

#[cfg(not(feature = "pico-args-adapter"))]
fn main() -> ExitCode {
    match parse(Arguments::from_env()) {
        Ok(action) => hosts::print(action),
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

#[cfg(feature = "pico-args-adapter")]
fn main() -> ExitCode {
    #[cfg(not(feature = "replies"))]
    let (args, out) = agent_help_manual::intercept(describe);
    #[cfg(feature = "replies")]
    let (args, out) = agent_help_manual::intercept_with(describe, &hosts::options());
    let action = parse(Arguments::from_vec(args)).unwrap_or_else(|error| agent_help_manual::refuse(&out, error).exit());
    #[cfg(not(feature = "replies"))]
    return hosts::print(action);
    #[cfg(feature = "replies")]
    hosts::reply(action, out)
}
