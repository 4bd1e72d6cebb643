//! Measures what each kind of help costs an agent on command-line programs that it has never seen.
//!
//! A scenario and a seed give an exam: an invented program, a task and its answer. A driver sits
//! the exam in one mode, its calls are logged and graded, and a report compares the modes.
//! `docs/EVALUATION.md` is the manual.

mod cli;
mod driver;
mod exam;
mod figures;
mod line;
mod mode;
mod program;
mod report;
mod results;
mod rng;
mod runs;
mod session;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use agent_help_clap::{Failure, Out, Reply};
use anyhow::{Context, Result};
use serde::Serialize;

use cli::{Analysis, Builtin, Cli, Format};
use driver::{Player, folder};
use exam::Exam;
use exam::scenarios::SCENARIOS;
use program::Program;
use report::{Bootstrap, Report, Settings, markdown};
use results::Results;
use runs::Tally;

fn main() -> ExitCode {
    let (cli, out) = agent_help_clap::parse::<Cli>();
    dispatch(cli, &out).unwrap_or_else(|error| {
        if out.is_agent() {
            return out.send(Failure::from(error));
        }
        note(&format!("error: {error:#}"));
        ExitCode::FAILURE
    })
}

fn dispatch(cli: Cli, out: &Out) -> Result<ExitCode> {
    match cli {
        Cli::List => list(out),
        Cli::Run { driver: Builtin::Scripted, plan } => tally(out, &runs::run(&Player::Scripted, &plan)?),
        Cli::Run { driver: Builtin::Guess, plan } => tally(out, &runs::run(&Player::Guess, &plan)?),
        Cli::Chat { service, plan } => tally(out, &runs::run(&runs::chat(service)?, &plan)?),
        Cli::Setup { scenario, mode, seed, dir } => {
            let task = folder::setup(Program { exam: &Exam::new(scenario, seed)?, mode }, &dir)?;
            let task = task.display();
            send(out, Reply::done("folder").field("task", &task), &format!("Give the agent {task}\n"))
        }
        Cli::Grade { dirs, model, results } => tally(out, &runs::grade(&dirs, model, &results)?),
        Cli::Report(analysis) => report(out, &analysis),
        Cli::Figures { seeds, into: None } => {
            let tables = figures::tables(seeds.range()?)?;
            send(out, Reply::list("figures", tables.lines().collect::<Vec<_>>()), &tables)
        }
        Cli::Figures { seeds, into: Some(path) } => {
            figures::update(&path, || figures::tables(seeds.range()?))?;
            send(out, Reply::done("figures").field("file", path.display()), &format!("Updated {}\n", path.display()))
        }
        Cli::Call { folder, words } => call(&folder, &words),
    }
}

fn list(out: &Out) -> Result<ExitCode> {
    #[derive(Serialize)]
    struct Row {
        name: &'static str,
        commands: usize,
        covers: &'static str,
    }
    let rows: Vec<_> =
        SCENARIOS.iter().map(|s| Row { name: s.name, commands: s.size.commands(), covers: s.covers }).collect();
    let lines = rows.iter().map(|row| format!("{:15}{:4} commands  {}\n", row.name, row.commands, row.covers));
    send(out, Reply::list("scenarios", &rows), &lines.collect::<String>())
}

fn tally(out: &Out, &Tally { added, solved, skipped }: &Tally) -> Result<ExitCode> {
    let reply = Reply::done("runs").field("added", added).field("solved", solved).field("skipped", skipped);
    send(out, reply, &format!("{added} added, of which {solved} solved; {skipped} already in the file\n"))
}

fn report(out: &Out, analysis: &Analysis) -> Result<ExitCode> {
    let settings = Settings {
        baseline: analysis.baseline.to_string(),
        threshold: analysis.threshold,
        bootstrap: Bootstrap { seed: analysis.seed, resamples: analysis.resamples },
    };
    let report = Report::new(&Results::read(&analysis.files)?, settings)?;
    let text = match analysis.format {
        Format::Markdown => markdown::report(&report),
        Format::Json => serde_json::to_string_pretty(&report)? + "\n",
    };
    send(out, Reply::item("report", &report), &text)
}

/// Stands in for a folder's program, with its two streams and its exit code.
fn call(folder: &Path, words: &[OsString]) -> Result<ExitCode> {
    let output = folder::call(folder, words.iter().map(|word| word.to_string_lossy().into_owned()).collect())?;
    print(&mut io::stdout(), &output.stdout)?;
    print(&mut io::stderr(), &output.stderr)?;
    Ok(u8::try_from(output.code).map_or(ExitCode::FAILURE, ExitCode::from))
}

fn send(out: &Out, reply: Reply<'_>, for_people: &str) -> Result<ExitCode> {
    if out.is_agent() {
        return Ok(out.send(reply));
    }
    print(&mut io::stdout(), for_people).map(|()| ExitCode::SUCCESS)
}

/// A reader that has gone away, as in `| head`, is no error.
fn print(stream: &mut dyn Write, text: &str) -> Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// Progress and warnings. `eprintln!` would panic on a closed stderr, and end a paid-for run.
fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Property tests try the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
