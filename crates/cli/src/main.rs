//! `agent-help`: checks a program's agent interface, lints its records, and compares its catalogs.

mod catalog;
mod check;
mod diff;
mod input;
mod lint;
mod output;
mod process;
mod trouble;

use std::process::ExitCode;

use agent_help_clap::{Annotations, Effect, Facts, Options, Type};
use clap::{Parser, Subcommand};

/// Check, lint and diff the agent interface of any command-line program
#[derive(Parser)]
#[command(name = "agent-help", version)]
struct Cli {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Validate saved help pages and replies
    Lint(lint::Args),
    /// Test an installed program's help pages from outside
    Check(check::Args),
    /// Find what breaks an agent between two catalogs
    Diff(diff::Args),
}

fn main() -> ExitCode {
    let (cli, out) = agent_help_clap::parse_with::<Cli>(&options());
    match &cli.command {
        Command::Lint(args) => output::show(lint::run(args), cli.json, &out),
        Command::Check(args) => output::show(check::run(args), cli.json, &out),
        Command::Diff(args) => output::show(diff::run(args), cli.json, &out),
    }
}

fn options() -> Options {
    Options::new().annotations(annotations)
}

fn annotations() -> Annotations {
    let facts = |effect, shape: &str, findings: &str| {
        let facts = Facts::new().effect(effect).requires_auth(false).output(shape);
        facts.exit_code(output::FINDINGS.into(), findings).exit_code(output::TROUBLE.into(), "could not run")
    };
    // What another program does with a help flag is its own affair, so `check` cannot promise to only read.
    let check = facts(Effect::Write, "CheckReport", "findings")
        .flag_effect("--examples", Effect::Destructive)
        .value_type("--timeout", Type::Duration)
        .example("check -- agent-help");
    Annotations::new()
        .command("lint", facts(Effect::Read, "LintReport", "findings"))
        .command("check", check)
        .command("diff", facts(Effect::Read, "DiffReport", "breaking changes"))
        .shape_of::<lint::LintReport>("LintReport")
        .shape_of::<check::CheckReport>("CheckReport")
        .shape_of::<diff::DiffReport>("DiffReport")
}

#[test]
fn the_description_is_true_and_whole() {
    agent_help_clap::verify_strict(<Cli as clap::CommandFactory>::command(), &options()).unwrap();
}
