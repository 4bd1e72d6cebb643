//! A small program that answers both flags.

use std::error::Error;
use std::ffi::OsString;
use std::process::ExitCode;

use agent_help_manual::{Command, Description, Options, Reply, Rows};

const HELP: &str = "
Greet someone

  <NAME>             who to greet
  -w, --word <WORD>  what to say [default: Hello]
      --loud         use capitals
  -h, --help         print help
";

fn describe() -> Description {
    Description::pico_args(Command::new("greet").rows(HELP))
}

fn parse(args: Vec<OsString>) -> Result<(String, String), Box<dyn Error>> {
    let mut args = pico_args::Arguments::from_vec(args);
    if args.contains(["-h", "--help"]) {
        agent_help_manual::help(describe, std::env::args_os(), &Options::new()).exit();
    }
    let word = args.opt_value_from_str(["-w", "--word"])?.unwrap_or_else(|| "Hello".to_owned());
    let word = if args.contains("--loud") { word.to_uppercase() } else { word };
    let [name] = agent_help_manual::operands(args.finish())?;
    Ok((word, name.to_string_lossy().into_owned()))
}

fn main() -> ExitCode {
    let (args, out) = agent_help_manual::intercept(describe);
    let (word, name) = parse(args).unwrap_or_else(|error| agent_help_manual::refuse(&out, error).exit());
    if out.is_agent() {
        return out.send(Reply::done("greeted").field("name", &name));
    }
    println!("{word}, {name}");
    ExitCode::SUCCESS
}
