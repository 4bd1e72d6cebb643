//! `mem` on argh.

use agent_help_examples::parsers::with_argh::{Cli, options};

fn main() -> std::process::ExitCode {
    let (cli, out) = agent_help_argh::from_env_with::<Cli>(&options());
    agent_help_examples::run(cli.into(), &out)
}
