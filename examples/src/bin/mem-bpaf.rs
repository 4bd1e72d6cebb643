//! `mem` on bpaf.

use agent_help_examples::parsers::with_bpaf::{cli, options};

fn main() -> std::process::ExitCode {
    let (invocation, out) = agent_help_bpaf::run_with(cli, &options());
    agent_help_examples::run(invocation, &out)
}
