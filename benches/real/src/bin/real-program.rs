//! Stands in for a published program: `real-program jj log --agent-help`.
//!
//! Only the program's parser runs, behind our adapter. A command line that it accepts prints `parsed`.

use std::process::ExitCode;

use agent_help_core::Options;
use real::PROGRAMS;

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Some(program) = args.first().and_then(|name| real::find(name)) else {
        eprintln!("usage: real-program <{}> [ARGS]", PROGRAMS.map(|program| program.name).join("|"));
        return ExitCode::from(2);
    };
    program.run_with(&args[1..], &Options::new()).unwrap_or_else(|exit| exit.exit());
    println!("parsed");
    ExitCode::SUCCESS
}
