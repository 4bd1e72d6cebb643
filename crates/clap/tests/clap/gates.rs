//! The refusals before a handler runs, and the decision to bridge.

use agent_help_clap::{Annotate, Effect};
use clap::{Arg, Command};

use crate::{option, run, said, switch};

fn tool() -> Command {
    Command::new("tool").arg(switch("yes").short('y').global(true)).subcommands([
        Command::new("rm").alias("del").confirm_with("--yes").args([Arg::new("id"), switch("quiet").short('q')]),
        Command::new("lint")
            .effect(Effect::Read)
            .arg(switch("fix"))
            .flag_effect("--fix", Effect::Destructive)
            .confirm_with("--yes"),
        Command::new("drop").confirm_with("--sure").arg(option("sure").value_parser(clap::value_parser!(bool))),
        Command::new("shell").interactive(true),
    ])
}

#[test]
fn a_destructive_command_waits_for_its_confirming_flag() {
    for line in ["rm 1", "del 1", "rm -- --yes", "lint --fix", "drop --sure false"] {
        let error = said(&tool(), &format!("tool --agent-out {line}"));
        assert!(error.starts_with("err confirmation_required flag=--") && !error.contains("next"), "{error}");
    }
    for line in ["rm 1 --yes", "-y del 1", "rm -qy 1", "lint", "lint --fix -y", "drop --sure true"] {
        assert!(run(&tool(), &format!("tool --agent-out {line}")).is_ok(), "{line}");
    }
}

#[test]
fn an_interactive_command_is_refused() {
    assert!(said(&tool(), "tool shell --agent-out").starts_with("err interactive_only cmd=shell\n"));
}

#[test]
fn people_are_not_stopped() {
    assert!(run(&tool(), "tool rm 1").is_ok() && run(&tool(), "tool shell").is_ok());
}

#[test]
fn a_bridge_puts_its_flag_where_the_parser_reads_it() {
    let format = || option("format").short('f').value_parser(["json", "table"]);
    let tool = Command::new("tool").bridge_json("--format json").subcommands([
        Command::new("list").args([format(), switch("all").short('a'), Arg::new("rest").num_args(0..)]),
        Command::new("db").arg(format()).subcommand(Command::new("tables")),
        Command::new("plain"),
        Command::new("native").bridge_text(false).arg(format()),
        Command::new("rm").confirm_with("--yes").arg(switch("yes")),
    ]);
    for (line, child) in [
        ("tool list --agent-out", "tool list --format json"),
        ("tool --agent-fields id list -- --agent-out", "tool list --format json -- --agent-out"),
        ("tool list -aftable x --agent-out", "tool list -aftable x"),
        ("tool db tables --agent-out", "tool db --format json tables"),
        ("tool plain --agent-out", "tool plain"),
    ] {
        assert_eq!(run(&tool, line).unwrap_err().bridged().unwrap().join(" ".as_ref()), child);
    }
    assert!(run(&tool, "tool native --agent-out").is_ok());
    assert!(said(&tool, "tool list --bogus --agent-out").starts_with("err unknown_flag"));
    assert!(said(&tool, "tool rm --agent-out").starts_with("err confirmation_required"));
}

#[test]
fn a_confirming_flag_on_a_group_serves_the_commands_under_it() {
    let tool = Command::new("tool")
        .args([switch("yes").global(true), switch("reset").global(true)])
        .flag_effect("--reset", Effect::Destructive)
        .subcommand_required(true)
        .confirm_with("--yes")
        .subcommands([Command::new("list"), Command::new("drop").destructive(true)]);
    for line in ["drop", "list --reset"] {
        assert!(said(&tool, &format!("tool {line} --agent-out")).starts_with("err confirmation_required flag=--yes"));
        assert!(run(&tool, &format!("tool {line} --yes --agent-out")).is_ok());
    }
    assert!(run(&tool, "tool list --agent-out").is_ok());
    assert!(said(&tool, "tool --agent-help").starts_with("ah1 tool :: "));
}
