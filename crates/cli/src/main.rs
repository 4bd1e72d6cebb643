//! `agent-help`: checks a program's agent interface, and brings it to agents as a skill or over MCP.

mod catalog;
mod check;
mod diff;
mod input;
mod installed;
mod lint;
mod mcp;
mod output;
mod process;
mod skill;
mod trouble;

use std::process::ExitCode;

use agent_help_clap::{Annotations, Effect, Facts, Options, Type};
use clap::{Parser, Subcommand};

/// Test a command-line program's agent interface, write its skill, or serve it over MCP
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
    /// Write a SKILL.md that tells agents of an installed program
    Skill(skill::Args),
    /// Serve an installed program to an MCP client, on stdio
    Mcp(mcp::Args),
}

fn main() -> ExitCode {
    let (cli, out) = agent_help_clap::parse_with::<Cli>(&options());
    match &cli.command {
        Command::Lint(args) => output::show(lint::run(args), cli.json, &out),
        Command::Check(args) => output::show(check::run(args), cli.json, &out),
        Command::Diff(args) => output::show(diff::run(args), cli.json, &out),
        Command::Skill(args) => output::show(skill::run(args), cli.json, &out),
        Command::Mcp(args) => match mcp::run(args) {
            Ok(()) => ExitCode::SUCCESS,
            Err(trouble) => output::show_trouble(&trouble, cli.json, &out),
        },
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
    let skill = facts(Effect::Write, "SkillReport", "the skill is missing or out of date")
        .value_type("--timeout", Type::Duration)
        .flag_needs("--check", "--dir")
        .example("skill -- agent-help");
    // It speaks MCP on stdin and stdout until its client leaves, so it has no reply to give.
    let mcp = Facts::new()
        .effect(Effect::Write)
        .requires_auth(false)
        .interactive(true)
        .value_type("--timeout", Type::Duration)
        .exit_code(output::TROUBLE.into(), "could not run");
    Annotations::new()
        .command("lint", facts(Effect::Read, "LintReport", "findings"))
        .command("check", check)
        .command("diff", facts(Effect::Read, "DiffReport", "breaking changes"))
        .command("skill", skill)
        .command("mcp", mcp)
        .shape_of::<skill::SkillReport>("SkillReport")
        .shape_of::<lint::LintReport>("LintReport")
        .shape_of::<check::CheckReport>("CheckReport")
        .shape_of::<diff::DiffReport>("DiffReport")
}

#[test]
fn the_description_is_true_and_whole() {
    agent_help_clap::verify_strict(<Cli as clap::CommandFactory>::command(), &options()).unwrap();
}
