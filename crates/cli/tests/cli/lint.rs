//! The rules themselves are tested in the library.

use agent_help_core::read;
use serde_json::json;

use crate::{Desk, as_saved};

const SOUND: &str = "ah2 t run :: go\nuse t run\nnote :: It reads stdin.\n";
const FAULTY: &str = "ah2 t run\n\nuse t run\nflag --n:integer opt :: rows\n";

#[test]
fn a_finding_has_a_place_a_rule_and_a_mend() {
    let run = Desk::new().with("a.ahf", SOUND).with("b.ahf", FAULTY).run(&["lint", "a.ahf", "b.ahf"]);
    let expected = "b.ahf:4: unknown-type: `integer` is not a type; \
        use str, int, num, bool, path, url, id, ts, date, dur, kv or enum(a|b)\n1 finding in 2 files\n";
    assert_eq!((run.code, run.stdout.as_str()), (1, expected));
}

#[test]
fn stdin_is_read_and_strict_refuses_extensions() {
    let desk = Desk::new().with("stdin", SOUND);
    let (lenient, strict) = (desk.run(&["lint", "--json"]), desk.run(&["lint", "--strict", "-"]));
    assert_eq!((lenient.code, lenient.json()), (0, json!({ "files": 1, "findings": [] })));
    assert!(strict.code == 1 && strict.stdout.starts_with("<stdin>:3: extension: "), "{strict:?}");
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let lint = |text: &str| Desk::new().with("a.ahf", text).run(&["lint", "a.ahf"]);
    for text in [SOUND, FAULTY] {
        assert_eq!(lint(&as_saved(text)), lint(text));
    }
}

#[test]
fn an_unreadable_file_is_not_a_finding() {
    let desk = Desk::new().with("a.png", b"ok x\n\x89PNG");
    desk.run(&["lint", "a.png"]).assert_trouble("a.png: line 2 is not UTF-8 text");
    desk.run(&["lint", "none.ahf"]).assert_trouble("none.ahf: ");
    assert_eq!(desk.run(&["lint", "--json", "."]).json()["error"]["code"], "unreadable");
}

/// The first cell and the example of each row, in the manual's table that starts with `header`.
fn examples_in_the_manual(header: &str) -> Vec<(String, String)> {
    let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/CLI.md")).unwrap();
    let table = manual.rsplit_once(header).expect("the manual has the table").1;
    let rows = table.lines().skip(2).take_while(|line| !line.is_empty()).map(|row| {
        let (first, example) = (row.split(" | ").next().unwrap(), row.rsplit_once(" | `").unwrap().1);
        let text = example.trim_end_matches("` |").replace('⏎', "\n").replace('␛', "\u{1b}").replace(r"\|", "|");
        (first.trim_matches(['|', ' ', '`']).to_owned(), text)
    });
    rows.collect()
}

#[test]
fn each_example_in_the_manual_breaks_its_own_rule_and_no_other() {
    let rules = |text: &str, strict| Vec::from_iter(read::lint(text, strict).iter().map(|found| found.rule.name()));
    let (mistakes, extensions) = (examples_in_the_manual("| Rule |"), examples_in_the_manual("| The validator"));
    assert!(!mistakes.is_empty() && !extensions.is_empty());
    for (rule, text) in mistakes {
        assert_eq!(rules(&text, false), [rule], "{text}");
    }
    for (_, text) in extensions {
        assert_eq!((rules(&text, false), rules(&text, true)), (vec![], vec!["extension"]), "{text}");
    }
}
