//! The least program that answers both flags.

use std::process::ExitCode;

use agent_help_argh::Reply;

/// Greet someone
#[derive(argh::FromArgs, argh::ArgsInfo)]
struct Cli {
    /// who to greet
    #[argh(positional)]
    name: String,
}

fn main() -> ExitCode {
    let (cli, out) = agent_help_argh::from_env::<Cli>(); // was argh::from_env()
    if out.is_agent() {
        return out.send(Reply::done("greeted").field("name", &cli.name));
    }
    println!("Hello, {}", cli.name);
    ExitCode::SUCCESS
}
