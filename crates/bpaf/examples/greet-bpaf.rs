//! The least program that answers both flags.

use std::process::ExitCode;

use agent_help_bpaf::Reply;

/// Greet someone
#[derive(bpaf::Bpaf)]
#[bpaf(options)]
struct Cli {
    /// who to greet
    #[bpaf(positional("NAME"))]
    name: String,
}

fn main() -> ExitCode {
    let (cli, out) = agent_help_bpaf::run(cli); // was cli().run()
    if out.is_agent() {
        return out.send(Reply::done("greeted").field("name", &cli.name));
    }
    println!("Hello, {}", cli.name);
    ExitCode::SUCCESS
}
