//! The least program that answers both flags.

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

use agent_help_manual::{Arg, Command, Reply, Type};

fn describe() -> Command {
    Command::new("greet")
        .about("Greet someone")
        .arg(Arg::positional("name", Type::Str).required(true).about("who to greet"))
}

fn parse(args: Vec<OsString>) -> Result<String, Box<dyn Error>> {
    let args = pico_args::Arguments::from_vec(args);
    let [name] = agent_help_manual::operands(args.finish())?;
    Ok(name.to_string_lossy().into_owned())
}

fn main() -> ExitCode {
    let (args, out) = agent_help_manual::intercept(describe);
    let name = parse(args).unwrap_or_else(|error| agent_help_manual::refuse(&out, error).exit());
    if out.is_agent() {
        return out.send(Reply::done("greeted").field("name", &name));
    }
    println!("Hello, {name}");
    ExitCode::SUCCESS
}
