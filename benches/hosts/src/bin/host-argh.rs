use std::process::ExitCode;

use hosts::Action;

/// keep notes
#[derive(argh::FromArgs)]
#[cfg_attr(feature = "argh-adapter", derive(argh::ArgsInfo))]
struct Cli {
    #[argh(subcommand)]
    command: Command,
}

#[derive(argh::FromArgs)]
#[cfg_attr(feature = "argh-adapter", derive(argh::ArgsInfo))]
#[argh(subcommand)]
enum Command {
    List(List),
    Show(Show),
}

/// list notes
#[derive(argh::FromArgs)]
#[cfg_attr(feature = "argh-adapter", derive(argh::ArgsInfo))]
#[argh(subcommand, name = "list")]
struct List {
    /// the first note to list
    #[argh(option, default = "0")]
    from: usize,
}

/// show one note
#[derive(argh::FromArgs)]
#[cfg_attr(feature = "argh-adapter", derive(argh::ArgsInfo))]
#[argh(subcommand, name = "show")]
struct Show {
    /// the note to show
    #[argh(positional)]
    id: usize,
    /// print JSON
    #[argh(switch)]
    json: bool,
}

fn action(cli: Cli) -> Action {
    match cli.command {
        Command::List(List { from }) => Action::List { from },
        Command::Show(Show { id, json }) => Action::Show { id, json },
    }
}

#[cfg(not(feature = "argh-adapter"))]
fn main() -> ExitCode {
    hosts::print(action(argh::from_env()))
}

#[cfg(all(feature = "argh-adapter", not(feature = "replies")))]
fn main() -> ExitCode {
    hosts::print(action(agent_help_argh::from_env().0))
}

#[cfg(all(feature = "argh-adapter", feature = "replies"))]
fn main() -> ExitCode {
    let (cli, out) = agent_help_argh::from_env_with(&hosts::options());
    hosts::reply(action(cli), out)
}
