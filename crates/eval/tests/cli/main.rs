//! The harness as its users run it.

mod chat;
mod faults;
#[cfg(unix)]
mod folder;
mod server;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const KEY: &str = "sk-test/4f9a77c1";

/// A working folder of its own.
struct Desk(TempDir);

struct Ran {
    is_ok: bool,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { is_ok: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, line: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_agent-help-eval"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0).env("TEST_KEY", KEY);
        command.output().unwrap().into()
    }

    fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert!(ran.is_ok, "{line}: {}", ran.stderr);
        ran.stdout
    }

    fn fails(&self, line: &str) -> String {
        let ran = self.run(line);
        assert!(!ran.is_ok, "{line}: {}", ran.stdout);
        ran.stderr
    }

    fn stored(&self) -> String {
        fs::read_to_string(self.path("results.jsonl")).unwrap()
    }

    fn results(&self) -> Vec<Value> {
        self.stored().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The command line that solves a scenario with seed 1, and the flag that it prints.
fn answer(scenario: &str) -> (&'static str, &'static str) {
    let mut lines = include_str!("../fixtures/exams.txt").lines().map(|line| line.split(" | ").collect::<Vec<_>>());
    lines.find(|fields| fields[..2] == [scenario, "1"]).map(|fields| (fields[4], fields[3])).unwrap()
}

#[test]
fn a_run_resumes_after_a_crash_and_is_reported() {
    let desk = Desk::new();
    let line = "run --scenario plain,chain --mode help,catalog --seeds 2";
    let first = desk.run(line);
    assert_eq!(first.stdout, "8 added, of which 8 solved; 0 already in the file\n");
    assert!(first.stderr.contains("[8/8] chain catalog seed 2: solved"), "{}", first.stderr);

    let whole = desk.stored();
    let cut = &whole[..whole.len() - 40];
    fs::write(desk.path("results.jsonl"), cut).unwrap();
    assert_eq!(desk.ok(line), "1 added, of which 1 solved; 7 already in the file\n");
    assert!(desk.stored().starts_with(cut));

    let report: Value = serde_json::from_str(&desk.ok("report --format json")).unwrap();
    assert_eq!(report["scopes"][0]["modes"][1]["against_baseline"]["pairs"], 4);
    assert_eq!(report["warnings"][0], "results.jsonl, line 8: cut off, so skipped");
}

#[test]
fn the_stored_results_give_this_report() {
    let desk = Desk::new();
    fs::write(desk.path("results.jsonl"), include_str!("../fixtures/results-1.jsonl")).unwrap();
    insta::assert_snapshot!(desk.ok("report"));
    assert!(desk.ok("report --agent-out").starts_with("ok report"));
}

#[test]
fn bad_input_is_named_and_nothing_is_lost() {
    let desk = Desk::new();
    fs::write(desk.path("notes.txt"), "my notes").unwrap();
    fs::write(desk.path("empty.jsonl"), "\n").unwrap();
    let cases = [
        ("run --results notes.txt", "notes.txt, line 1: not a result"),
        ("run --first-seed 18446744073709551615", "--first-seed is too large"),
        ("report missing.jsonl", "cannot read missing.jsonl"),
        ("report empty.jsonl", "no results"),
        ("report --threshold NaN", "a number above 0"),
        ("setup --scenario plain --mode help --seed 1 .", "is not empty"),
        ("grade .", "not a folder that `setup` wrote"),
        ("figures --into notes.txt", "needs <!-- figures -->"),
        ("chat --model m", "--base-url"),
    ];
    for (line, cause) in cases {
        let error = desk.fails(line);
        assert!(error.contains(cause), "{line}: {error}");
    }
    assert_eq!(fs::read_to_string(desk.path("notes.txt")).unwrap(), "my notes");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}
