//! `agent-help mcp`: one program as three MCP tools, on stdio.

mod answer;
mod call;
mod server;
mod tools;

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::time::Duration;

use crate::installed::{Installed, LARGEST_OUTPUT};
use crate::output;
use crate::process::Runner;
use crate::trouble::Trouble;

const AGENT_CHECK: &str = "--agent-check";
const AGENT_HELP: &str = "--agent-help";
const AGENT_OUT: &str = "--agent-out";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Leave out the tool `run`
    #[arg(long)]
    read_only: bool,
    /// Time allowed for each call
    #[arg(long, default_value = "60s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Bytes of output returned from each call; the middle of more is cut
    #[arg(long, default_value_t = 40_000, value_name = "BYTES")]
    max_output: usize,
    /// The program, and any words that start it
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

/// The program that is served, and the terms on which it is.
struct Served {
    program: Installed,
    runner: Runner,
    is_read_only: bool,
    timeout: Duration,
    max_output: usize,
}

pub(crate) fn run(args: &Args) -> Result<(), Trouble> {
    let runner = Runner::new(&args.program, args.timeout, LARGEST_OUTPUT)?;
    let program = Installed::ask(&runner, &args.program)?;
    require_our_flags(&program).map_err(|trouble| trouble.about(&runner.shown(&[])))?;
    if !program.declares_a_read() {
        output::tell("warning: the program declares no command as reading, so `read` will refuse them");
    }
    if io::stdin().is_terminal() {
        output::tell("waiting for an MCP client on stdin; press Ctrl-C to end");
    }
    let Args { read_only: is_read_only, timeout, max_output, .. } = *args;
    server::serve(Served { program, runner, is_read_only, timeout, max_output })
}

/// A program that gives one of these words a meaning of its own would run where we mean to ask.
fn require_our_flags(program: &Installed) -> Result<(), Trouble> {
    if !program.catalog.agent_check {
        let hint = "build it with a current agent-help library, and its `out` feature";
        return Err(Trouble::new("no_agent_check", format!("it does not answer {AGENT_CHECK}"), hint));
    }
    for flag in program.catalog.commands.iter().flat_map(|command| &command.flags) {
        if let Some(taken) = flag.spellings().find(|name| [AGENT_CHECK, AGENT_HELP, AGENT_OUT].contains(name)) {
            return Err(Trouble::new("flag_taken", format!("it defines {taken} itself"), "rename that flag"));
        }
    }
    Ok(())
}
