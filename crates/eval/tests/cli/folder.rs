//! An agent with a shell, played by `sh`.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::{Desk, Ran, answer};

fn shell(desk: &Desk, folder: &str, line: &str) -> Ran {
    Command::new("sh").arg("-c").arg(format!("./{line}")).current_dir(desk.path(folder)).output().unwrap().into()
}

#[test]
fn calls_in_a_folder_are_logged_and_graded() {
    let (desk, folder) = (Desk::new(), "it's $a `b`");
    let (solution, flag) = answer("root-flag");
    let program = solution.split(' ').next().unwrap();
    desk.ok("setup --scenario root-flag --mode help --seed 1 exam");
    fs::rename(desk.path("exam"), desk.path(folder)).unwrap();

    let refused = shell(&desk, folder, &format!("{program} --agent-help -- 'a b'"));
    assert!(!refused.is_ok && refused.stderr.contains("unexpected argument '--agent-help'"), "{}", refused.stderr);
    assert!(shell(&desk, folder, &format!("{program} --help")).stdout.contains("Usage:"));
    assert!(shell(&desk, folder, solution).stdout.contains(flag));

    let grade = format!("grade {} --model mine", shlex::try_quote(folder).unwrap());
    assert_eq!(desk.ok(&grade), "1 added, of which 1 solved; 0 already in the file\n");
    assert_eq!(desk.ok(&grade), "0 added, of which 0 solved; 1 already in the file\n");
    let run = &desk.results()[0];
    assert_eq!(json!([run["model"], run["calls"], run["help_reads"], run["errors"]]), json!(["mine", 3, 1, 1]));
    assert_eq!(run["log"][0]["command"], format!("{program} --agent-help -- 'a b'"));
}

#[test]
fn a_flag_written_into_the_log_earns_nothing() {
    let desk = Desk::new();
    desk.ok("setup --scenario plain --mode help --seed 1 a");
    desk.ok("setup --scenario plain --mode help --seed 1 b");
    let claim = json!({ "at": 1, "words": [answer("plain").1], "event": "solved" });
    fs::write(desk.path("a/.calls.jsonl"), claim.to_string()).unwrap();
    assert!(desk.fails("grade a b").contains("b repeats another folder's exam"));
    assert_eq!(desk.ok("grade a"), "1 added, of which 0 solved; 0 already in the file\n");
}
