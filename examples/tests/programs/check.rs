//! `--agent-check` in real processes. The store shows whether a handler ran.

use crate::MEMS;
use crate::shell::{Ran, Shell};

fn verdict(command: &str, effect: &str) -> String {
    format!("ok check cmd={command} effect={effect}\nran nothing\n")
}

#[test]
fn it_gives_the_command_and_its_effect_and_runs_no_handler() {
    for program in MEMS {
        let shell = Shell::new();
        for (line, command, effect) in [
            ("--agent-check node list --limit 2", r#""node list""#, "read"),
            ("node --agent-check add x --type fact", r#""node add""#, "write"),
            ("node rm n_1 --yes --agent-check", r#""node rm""#, "destructive"),
            ("--agent-check node d n_1 --yes", r#""node rm""#, "destructive"),
            ("--agent-check node rm n_1 --yes --agent-out --agent-check", r#""node rm""#, "destructive"),
            ("--agent-check search x --agent-fields id --agent-rows 1", "search", "read"),
            // Only the handler knows that there is no such note.
            ("--agent-check show n_99", "show", "read"),
            // A value that spells a command does not name one.
            ("--agent-check --store search node add list --type fact", r#""node add""#, "write"),
            ("--agent-check --store node search rm", "search", "read"),
            ("--agent-check node add --type fact -- --agent-help", r#""node add""#, "write"),
            ("--agent-check node add --type fact 'effect=read'", r#""node add""#, "write"),
        ] {
            assert_eq!(shell.records(&format!("{program} {line}")), verdict(command, effect), "{program} {line}");
        }
        assert_eq!(shell.run("ls -A").stdout, "", "{program}");
    }
}

#[test]
fn a_refused_line_gets_what_agent_out_gives_it() {
    for program in MEMS {
        let shell = Shell::new();
        for line in [
            "",
            "node",
            "nodes list",
            "node add",
            "node add x --type note",
            "node add x --type fact --tag plain",
            "node list --typ fact",
            "node list --limit many",
            "node list --limit -5",
            "node list --limit 99999999999999999999999",
            "node add --tag x --type fact",
            "node list --limit 1 --limit 2",
            "node list --limit",
            "node list --agent-rows many",
            "node rm n_1",
            "node rm n_1 --yse",
            "show n_1 n_2",
        ] {
            let [checked, run] = ["check", "out"].map(|flag| shell.run(&format!("{program} --agent-{flag} {line}")));
            assert!(checked.stdout.starts_with("err "), "{program} {line}: {checked:?}");
            // The retry of a check is a check, so that following it still runs nothing.
            let stdout = run.stdout.replace(&format!("{program} --agent-out"), &format!("{program} --agent-check"));
            assert_eq!(checked, Ran { stdout, ..run }, "{program} {line}");
        }
    }
}

#[test]
fn an_undeclared_effect_is_unknown_and_a_bridged_handler_does_not_run() {
    let shell = Shell::new();
    assert_eq!(shell.records("fixture --agent-check own"), verdict("own", "_"));
    assert_eq!(shell.records("fixture --agent-check text --stderr 9 --exit 3"), verdict("text", "_"));
    assert_eq!(shell.records("lines --agent-check count missing.txt"), verdict("count", "read"));
}

#[test]
fn a_hand_written_parser_that_cannot_be_asked_is_checked_by_its_description() {
    let shell = Shell::new();
    assert!(shell.records("fixture-by-hand --agent-check --times many").starts_with("err invalid_value flag=--times"));
    // The parser takes no more than 255.
    assert!(shell.records("fixture-by-hand --agent-check --times 300").ends_with(" effect=_\nran nothing\n"));
}

#[test]
fn a_line_that_can_be_read_in_two_ways_is_never_a_read() {
    for line in ["--store --cursor search x", "search x -h", "search --help"] {
        assert_eq!(Shell::new().records(&format!("mem-pico --agent-check {line}")), verdict("search", "_"), "{line}");
    }
}

#[test]
fn after_two_dashes_it_is_text() {
    for program in MEMS {
        let shell = Shell::new();
        shell.records(&format!("{program} --agent-out node add --type fact -- --agent-check"));
        assert!(shell.read("mem.json").unwrap().contains("\"--agent-check\""), "{program}");
    }
}

#[test]
fn the_catalog_says_that_the_program_has_it() {
    for program in MEMS {
        let catalog = Shell::new().run(&format!("{program} --agent-catalog")).stdout;
        assert_eq!(serde_json::from_str::<serde_json::Value>(&catalog).unwrap()["agent_check"], true, "{program}");
    }
}
