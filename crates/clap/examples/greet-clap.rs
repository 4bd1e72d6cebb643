//! The least program that answers both flags.

use std::process::ExitCode;

use agent_help_clap::{Annotate, Effect, Reply};

/// Greet someone
#[derive(clap::Parser)]
#[command(effect = Effect::Read, output = "Greeting", example = "Ada")]
struct Cli {
    /// Who to greet
    name: String,
}

fn main() -> ExitCode {
    let (cli, out) = agent_help_clap::parse::<Cli>(); // was Cli::parse()
    if out.is_agent() {
        return out.send(Reply::done("greeted").field("name", &cli.name));
    }
    println!("Hello, {}", cli.name);
    ExitCode::SUCCESS
}
