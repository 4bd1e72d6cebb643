//! A program that already had `--json`. One annotation gives it `--agent-out`; no handler knows.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use agent_help_clap::{Annotate, Effect};
use clap::Parser;
use serde::Serialize;

/// look at text files
#[derive(Parser)]
#[command(name = "lines", bridge_json = "--json")]
enum Cli {
    /// count the lines of each file
    #[command(effect = Effect::Read)]
    Count {
        /// the files to read
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// print JSON
        #[arg(long)]
        json: bool,
    },
    /// print the first line of a file
    First {
        /// the file to read
        file: PathBuf,
    },
}

#[derive(Serialize)]
struct Count {
    file: String,
    lines: usize,
}

fn main() -> ExitCode {
    let (cli, _) = agent_help_clap::parse::<Cli>();
    match run(cli) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(cli: Cli) -> io::Result<()> {
    let mut out = io::stdout();
    match cli {
        Cli::Count { files, json } => {
            let count =
                |file: &PathBuf| Ok(Count { file: file.display().to_string(), lines: read(file)?.lines().count() });
            let counts = files.iter().map(count).collect::<io::Result<Vec<_>>>()?;
            if json {
                return writeln!(out, "{}", serde_json::to_string_pretty(&counts)?);
            }
            counts.iter().try_for_each(|count| writeln!(out, "{:6} {}", count.lines, count.file))
        }
        Cli::First { file } => writeln!(out, "{}", read(&file)?.lines().next().unwrap_or_default()),
    }
}

fn read(file: &PathBuf) -> io::Result<String> {
    std::fs::read_to_string(file).map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", file.display())))
}
