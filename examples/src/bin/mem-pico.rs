//! `mem` on pico-args.

use agent_help_examples::parsers::with_pico::{describe, parse};

fn main() -> std::process::ExitCode {
    let options = agent_help_examples::options();
    let (args, out) = agent_help_manual::intercept_with(describe, &options);
    match parse(args) {
        Ok(Some(invocation)) => agent_help_examples::run(invocation, &out),
        Ok(None) => agent_help_manual::help(describe, std::env::args_os(), &options).exit(),
        Err(error) => agent_help_manual::refuse(&out, error).exit(),
    }
}
