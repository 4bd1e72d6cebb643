//! `mem` on clap.

use agent_help_examples::parsers::with_clap::Cli;

fn main() -> std::process::ExitCode {
    let (cli, out) = agent_help_clap::parse_with::<Cli>(&agent_help_examples::options());
    agent_help_examples::run(cli.into(), &out)
}
