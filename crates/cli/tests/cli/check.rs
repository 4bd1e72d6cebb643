//! Faults planted in a small shell script.

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{Desk, PROGRAM};

const SOUND: &str = include_str!("../fixtures/sound.sh");

/// The script, with `cases` taking the place of its own answers.
fn answering(cases: &str) -> Desk {
    Desk::new().with("t", SOUND.replace("case \"$*\" in\n", &format!("case \"$*\" in\n{cases}\n")))
}

fn check(desk: &Desk, flags: &[&str]) -> Value {
    let run = desk.run(&[&["check", "--json"], flags, &["--", "sh", "t"]].concat());
    let report = run.json();
    assert_eq!(run.code, i32::from(report["findings"] != json!([])), "{run:?}");
    report
}

/// Each finding as `words: rule`.
fn findings(report: &Value) -> Vec<String> {
    let text = |finding: &Value, key: &str| finding[key].as_str().unwrap().trim_start_matches("sh t ").to_owned();
    report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| format!("{}: {}", text(it, "call"), text(it, "rule")))
        .collect()
}

#[test]
fn a_sound_script_passes_and_is_given_only_help_flags() {
    let desk = answering("--jelp) cat ;;").with("stdin", "{ this must not reach it");
    let report = check(&desk, &[]);
    assert_eq!(findings(&report), [""; 0]);
    let commands: Vec<_> = report["pages"].as_array().unwrap().iter().map(|page| &page["command"]).collect();
    assert_eq!(commands, ["", "list", "db", "db drop"]);
    let describing = ["--help", "--agent-help", "--agent-help=all", "--agent-catalog", "--jelp", "--help-dump-opencli"];
    assert!(desk.read("calls").lines().all(|call| describing.iter().any(|flag| call.ends_with(flag))));
}

#[test]
fn it_passes_its_own_check() {
    let run = Desk::new().run(&["check", "--", PROGRAM]);
    let end = "also checked: --agent-help=all --agent-catalog --jelp --help-dump-opencli\n0 findings in 6 pages\n";
    assert!(
        run.code == 0 && run.stdout.starts_with("tokens  --help  target  page\n") && run.stdout.ends_with(end),
        "{run:?}"
    );
}

#[test]
fn faults_in_help_and_in_documents_are_caught() {
    let desk = answering(
        r#"
        --help) echo 'usage: t [--verbose] <command>' ;;
        'list --agent-help') printf 'ah2 t list\nuse t list\nflag --most:int opt :: like --limit\n' ;;
        'db drop --agent-help') echo 'unknown flag' >&2; exit 2 ;;
        'db --help') exit 1 ;;
        --agent-help=all) printf '\033[1mah1\033[0m t :: a test\n' ;;
        --agent-catalog) echo '{"version":"1","commands":[]}' ;;
        --jelp) echo '{"opencli":"0.1.0","info":{"title":"t"}}' ;;
        --help-dump-opencli) printf '{"\377"}' ;;"#,
    );
    let expected = [
        "--help: missing-breadcrumb",
        "list --agent-help: flag-not-in-help",
        "list --agent-help: flag-not-on-page",
        "db --help: missing-help",
        "db drop --agent-help: missing-page",
        "--agent-help=all: control-character",
        "--agent-catalog: invalid-catalog",
        "--jelp: invalid-opencli",
        "--help-dump-opencli: not-text",
    ];
    assert_eq!(findings(&check(&desk, &[])), expected);
}

#[test]
fn a_page_must_be_the_commands_own_and_lint() {
    let desk = answering(
        r#"
        'list --agent-help') sh t --agent-help ;;
        'db drop --agent-help') echo 'ah2 t db drop' ;;
        'db --help') printf 'usage: t db\n  --trace  log\n' ;;
        'db --agent-help') printf 'ah1 t db :: store\nuse t db <cmd>\ncmd drop :: x\nmore? t <cmd> --agent-help' ;;"#,
    );
    let expected = ["list --agent-help: missing-page", "db drop --agent-help: missing-use"];
    assert_eq!(findings(&check(&desk, &["--ignore-flag", "--trace"])), expected);
}

#[test]
fn it_goes_no_further_than_a_root_without_a_valid_page() {
    for (answer, rule) in [("echo done", "missing-page"), (r"printf 'ah1 t :: x\ncmd list :: y'", "missing-more")] {
        let desk = answering(&format!("--agent-help) {answer} ;;"));
        assert_eq!(findings(&check(&desk, &[])), [format!("--agent-help: {rule}")]);
        assert_eq!(desk.read("calls"), "--agent-help\n--help\n");
    }
}

#[test]
fn endless_output_is_cut_off() {
    for flood in ["yes", "yes >&2"] {
        let report = check(&answering(&format!("--agent-help) {flood} ;;")), &["--max-output", "100000"]);
        assert_eq!(findings(&report), ["--agent-help: endless-output"]);
    }
}

/// Starts a check of a script whose grandchild hangs with a named pipe open. The pipe opens once the
/// grandchild runs, and comes to its end only when the grandchild is dead.
fn hang(timeout: &str) -> (Desk, std::process::Child, std::fs::File) {
    let desk = answering("--agent-help) (sleep 60; echo survived) > pipe & wait ;;");
    assert!(Command::new("mkfifo").arg("pipe").current_dir(&desk.0).status().unwrap().success());
    let mut command = desk.command(&["check", "--json", "--timeout", timeout, "--", "sh", "t"]);
    let child = command.stdout(Stdio::piped()).spawn().unwrap();
    let pipe = std::fs::File::open(desk.0.path().join("pipe")).unwrap();
    (desk, child, pipe)
}

fn report_once_all_are_dead(child: std::process::Child, mut pipe: std::fs::File) -> Value {
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0, "the grandchild survived");
    serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn a_hang_is_ended_with_its_whole_process_group() {
    let (_desk, child, pipe) = hang("2s");
    assert_eq!(findings(&report_once_all_are_dead(child, pipe)), ["--agent-help: timeout"]);
}

#[test]
fn a_signal_ends_the_program_under_test_too() {
    let (_desk, child, pipe) = hang("1h");
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    assert_eq!(report_once_all_are_dead(child, pipe)["error"]["code"], "interrupted");
}

#[test]
fn examples_run_on_request_unless_they_destroy_or_need_a_shell() {
    let desk = answering(
        r#"
        'db --agent-help') printf 'ah1 t db :: x\ncmd db drop :: y\nex t db size\nmore? t <cmd> --agent-help' ;;
        'list --limit 2 --agent-out') printf 'ok things\nthings[#2]{id}:\n  a\n' ;;"#,
    );
    let report = check(&desk, &["--examples"]);
    assert_eq!(findings(&report), ["list --limit 2 --agent-out: table-length", "db size: example-failed"]);
    assert_eq!((&report["examples"], report["skipped"].as_array().unwrap().len()), (&json!(2), 2));
    assert!(desk.read("calls").lines().all(|call| call != "db drop" && call != "list"));
}

#[test]
fn an_endless_tree_shows_progress_and_stops() {
    let script = r#"case "$*" in
        *--agent-help) printf 'ah1 t %s :: x\ncmd %s n%s :: y\nmore? t <cmd> --agent-help' "${*%--*}" "${*%--*}" $# ;;
        *) echo 'see --agent-help' ;;
    esac"#;
    let script = format!("all=\"$*\"\n{}", script.replace("${*%", "${all%"));
    let run = Desk::new().with("t", script).run(&["check", "--json", "--max-pages", "30", "--", "sh", "t"]);
    assert_eq!(
        (findings(&run.json()), run.stderr.as_str()),
        (vec!["sh t: too-many-pages".into()], "checked 25 of 26 pages\n")
    );
}

#[test]
fn a_program_that_does_not_start_is_not_a_finding() {
    Desk::new().run(&["check", "--", "./none"]).assert_trouble("./none --agent-help: No such file");
}
