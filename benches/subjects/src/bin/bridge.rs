//! `bridge FILE --json` prints a JSON file; with `--value` it parses it to a `Value` instead.

use std::fs::File;

use agent_help_clap::Annotate;
use clap::{Command, arg};

fn main() -> std::io::Result<()> {
    let command = Command::new("rows").args([arg!(<file>), arg!(--json), arg!(--value)]).bridge_json("--json");
    let (matches, _) = agent_help_clap::get_matches(command);
    let file = matches.get_one::<String>("file").expect("it is required");
    if matches.get_flag("value") {
        std::mem::forget(serde_json::from_slice::<serde_json::Value>(&std::fs::read(file)?)?);
        return Ok(());
    }
    std::io::copy(&mut File::open(file)?, &mut std::io::stdout()).map(drop)
}
