//! `agent-help skill`. `.ci/agents` also gives skills to the specification's own validator.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::catalogs::{NOUNS, VERBS, catalog, command, flag, large, small, tokens};
use crate::{Desk, Run, as_saved};

const FILE: &str = "skills/mem/SKILL.md";

fn desk(catalog: &Value) -> Desk {
    Desk::new().with("t", "cat catalog.json").with("catalog.json", catalog.to_string())
}

fn run(desk: &Desk, flags: &[&str]) -> Run {
    desk.run(&[&["skill"], flags, &["--", "sh", "t"]].concat())
}

fn skill(catalog: &Value) -> String {
    let run = run(&desk(catalog), &[]);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    run.stdout
}

#[track_caller]
fn line<'a>(text: &'a str, start: &str) -> &'a str {
    text.lines().find_map(|line| line.strip_prefix(start)).unwrap_or_else(|| panic!("no `{start}` in\n{text}"))
}

fn destroyers(text: &str) -> &str {
    line(text, "- These destroy data, so run them only when the user wants that: ").trim_end_matches('.')
}

#[test]
fn a_skill_has_commands_effects_and_notes_but_no_flag_and_no_version() {
    let mut catalog = small();
    catalog["commands"][0]["notes"] = json!(["Search before\nyou add."]);
    catalog["commands"][2]["notes"] = json!(["One fact a note."]);
    catalog["commands"][2]["flags"] = json!([flag("--overwrite", "destructive")]);
    let text = skill(&catalog);
    let (_, rest) = text.split_once("## Commands").unwrap();
    let expected = "

- `node <add|rm>`: manage notes
- `search`: search notes

## Effects

- These destroy data, so run them only when the user wants that: `node rm`.
- These destroy data with some of their flags: `node add`.

## Notes

- Search before you add.
- `node add`: One fact a note.
";
    assert_eq!(rest, expected);
    assert!(line(&text, "description: ").ends_with(r#"such as: store a note; delete a note; search notes.""#));
    assert!(text.contains(r#"`mem --agent-help="what you want to do"`"#), "{text}");

    catalog["cli_version"] = json!("2.0");
    catalog["commands"][4]["flags"] = json!([flag("--fuzzy", "read")]);
    assert_eq!(skill(&catalog), text);
}

#[test]
fn a_description_says_as_much_of_the_commands_as_fits() {
    let description = |commands: usize| {
        let mut catalog = large(" ", |_| false);
        catalog["commands"].as_array_mut().unwrap().truncate(1 + commands);
        line(&skill(&catalog), "description: ").to_owned()
    };
    assert!(description(2).ends_with(r#"tasks such as: list one account in a region.""#));
    let groups = "Manage each account of the project; Manage each alert of the project; Manage each backup";
    assert!(description(18).contains(&format!("tasks such as: {groups}")));
    assert!(description(180).contains("a task about: account, alert, backup, "));
}

#[test]
fn any_name_becomes_one_that_the_specification_allows() {
    let long = format!("{}_b", "a".repeat(63));
    for (name, expected) in [
        ("My_Tool.EXE", "my-tool-exe"),
        ("--a--b--", "a-b"),
        ("cargo nextest", "cargo-nextest"),
        ("../../up", "up"),
        ("7z", r#""7z""#),
        ("Yes", r#""yes""#),
        (&long, &long[..63]),
    ] {
        assert_eq!(line(&skill(&catalog(name, "", [])), "name: "), expected);
    }
    let [first, second] = ["工具", "道具"].map(|name| line(&skill(&catalog(name, "", [])), "name: ").to_owned());
    assert!(first.starts_with("program-") && first != second);
}

#[test]
fn an_authors_text_stays_text() {
    let summary = "say \"hi\": a\\b # c\n---\nname: x\u{85}\u{1b}[31m-----\u{2028}'q'";
    let text = skill(&catalog("t", summary, [command("go", "now!`id`\n# Title", "read")]));
    assert_eq!(text.matches("---").count(), 2, "{text}");
    let description: String = serde_json::from_str(line(&text, "description: ")).unwrap();
    assert!(description.contains(r#"say "hi": a\b # c --- name: x ----- 'q'"#), "{description}");
    assert_eq!(line(&text, "- `go`: "), "now! `id` # Title");

    let long = "é".repeat(3_000);
    let text = skill(&catalog(&long, &long, [command(&long, &long, "read"), command(&"-".repeat(3_000), "", "read")]));
    assert!(line(&text, "description: ").chars().count() <= 1_024);
}

#[test]
fn it_promises_only_what_the_program_has() {
    let mut catalog = catalog("t", "", [command("go", "", "_")]);
    catalog.as_object_mut().unwrap().remove("agent_check");
    let text = skill(&catalog);
    assert!(["--agent-check", "--agent-out", "--agent-help="].iter().all(|flag| !text.contains(flag)), "{text}");
    assert!(text.contains("declares no effects") && !text.contains("No command"), "{text}");

    let mut catalog = small();
    catalog["commands"][4] = command("search", "", "_");
    assert_eq!(line(&skill(&catalog), "- No effect is declared for "), "1 of 3; those may destroy data.");
}

#[test]
fn it_promises_results_only_of_commands_that_declare_them() {
    let mut catalog = small();
    let promises = |catalog: &Value| {
        let (text, lines) = (skill(catalog), run(&desk(catalog), &["--agents-md"]).stdout);
        assert!(text.contains("`err`") && lines.contains("errors"), "{text}{lines}");
        (text.contains("starts with `ok`"), lines.contains("results"), text.contains("their usual output"))
    };
    assert_eq!(promises(&catalog), (false, false, false));
    catalog["commands"][2]["agent_friendly"] = json!(true);
    assert_eq!(promises(&catalog), (true, true, true));
    catalog["commands"][3]["agent_friendly"] = json!(true);
    catalog["commands"][4]["interactive"] = json!(true);
    assert_eq!(promises(&catalog), (true, true, false));
}

#[test]
fn a_plugin_an_applet_and_a_wrapped_program_go_by_what_is_typed() {
    let commands = [command("lint", "find faults", ""), command("lint fix", "", "destructive")];
    for name in ["cargo", "cargo-lint"] {
        let text = skill(&catalog(name, "", commands.clone()));
        assert_eq!((line(&text, "name: "), destroyers(&text)), ("cargo-lint", "`fix`"));
        assert!(text.contains("`cargo lint --agent-out ...`") && text.contains("find faults"), "{text}");
    }
    let desk = desk(&catalog("", "", commands));
    assert_eq!(line(&desk.run(&["skill", "--", "sh", "t", "lint"]).stdout, "name: "), "lint");
    run(&desk, &[]).assert_trouble("applet");

    let text = run(&self::desk(&small()), &["--call", "uv run mem"]).stdout;
    assert!(text.contains("name: mem\n") && text.contains("`uv run mem --agent-out ...`"), "{text}");
}

/// The commands of [`large`] that a folded list stands for.
fn unfolded(list: &str, all: &BTreeSet<String>) -> BTreeSet<String> {
    if let Some(others) = list.strip_prefix("every command") {
        return all - &others.strip_prefix(" but ").map(|others| unfolded(others, all)).unwrap_or_default();
    }
    let mut found = BTreeSet::new();
    for phrase in list.split(", ") {
        let (how, pattern) = phrase.trim_end_matches('`').split_once('`').unwrap();
        let choices: Vec<Vec<_>> =
            pattern.split(' ').map(|word| word.trim_matches(['<', '>']).split('|').collect()).collect();
        for name in all {
            let words: Vec<_> = name.split(' ').collect();
            let is_meant = match how {
                "every " => words.last() == Some(&pattern),
                "all of " => words[0] == pattern,
                _ => words.len() == choices.len() && words.iter().zip(&choices).all(|(word, set)| set.contains(word)),
            };
            found.extend(is_meant.then(|| name.clone()));
        }
    }
    found
}

#[test]
fn a_large_program_fits_600_tokens_and_hides_nothing_that_destroys() {
    let scattered = |n: usize| n * n % 11 == 3;
    let cases: [&dyn Fn(usize) -> bool; 6] =
        [&|n| n % 5 == 4, &|n| n % 5 == 4 || n < 10, &|n| n % 5 == 4 && n > 9, &scattered, &|n| n != 7, &|_| true];
    for joint in [" ", "-"] {
        let names = NOUNS.iter().flat_map(|noun| VERBS.map(|verb| format!("{noun}{joint}{verb}")));
        let all: BTreeSet<_> = names.clone().collect();
        for destroys in cases {
            let mut catalog = large(joint, destroys);
            catalog["commands"][2]["agent_friendly"] = json!(true);
            catalog["commands"][0]["notes"] = json!(vec!["Choose a region before anything else."; 80]);
            let text = skill(&catalog);
            assert!(tokens(&text) <= 600, "{} tokens:\n{text}", tokens(&text));
            let expected = names.clone().enumerate().filter(|(n, _)| destroys(*n)).map(|(_, name)| name).collect();
            assert_eq!(unfolded(destroyers(&text), &all), expected, "{text}");
            let shown = text.matches("- Choose a region").count();
            assert!(shown > 0 && text.contains(&format!("Not shown: {} of 80.", 80 - shown)), "{text}");
            assert!(joint == " " || text.contains(" of 150. `--agent-help` lists them."), "{text}");
        }
    }
}

#[test]
fn a_written_skill_is_checked_and_kept_up_to_date() {
    let (write, check) = (["--dir", "skills"], ["--dir", "skills", "--check"]);
    let state = |desk: &Desk, flags: &[&str]| {
        let run = run(desk, &[flags, &["--json"]].concat());
        format!("{} {}", run.code, run.json()["state"].as_str().unwrap())
    };
    let desk = desk(&small());
    assert_eq!(state(&desk, &check), "1 missing");
    assert!(!desk.0.path().join("skills").exists());
    assert_eq!([state(&desk, &write), state(&desk, &write)], ["0 written", "0 current"]);
    assert_eq!(desk.read(FILE), skill(&small()));

    let saved = as_saved(&desk.read(FILE));
    let desk = desk.with(FILE, &saved);
    assert_eq!(state(&desk, &check), "0 current");

    let desk = desk.with("catalog.json", small().to_string().replace("search notes", "find notes"));
    assert_eq!((state(&desk, &check), desk.read(FILE)), ("1 outdated".to_owned(), saved));
    assert_eq!([state(&desk, &write), state(&desk, &check)], ["0 written", "0 current"]);
    assert_eq!(fs::read_dir(desk.0.path().join("skills/mem")).unwrap().count(), 1);
}

#[test]
fn it_never_replaces_what_it_did_not_write() {
    let edited = skill(&small()) + "Ask Ada first.\n";
    for theirs in [edited.as_bytes(), b"---\nname: mem\n---\n", b"", b"\xff"] {
        let desk = desk(&small());
        fs::create_dir_all(desk.0.path().join("skills/mem")).unwrap();
        let desk = desk.with(FILE, theirs);
        run(&desk, &["--dir", "skills"]).assert_trouble("did not write this file");
        assert_eq!(run(&desk, &["--dir", "skills", "--check"]).code, 1);
        assert_eq!(fs::read(desk.0.path().join(FILE)).unwrap(), theirs);
    }
}

#[test]
fn a_link_to_a_skill_stays_a_link() {
    let desk = desk(&small());
    fs::create_dir_all(desk.0.path().join("skills/mem")).unwrap();
    std::os::unix::fs::symlink("../../shared.md", desk.0.path().join(FILE)).unwrap();
    run(&desk, &["--dir", "skills"]).assert_trouble(FILE);
    let desk = desk.with("shared.md", skill(&catalog("mem", "older", [])));
    assert_eq!(run(&desk, &["--dir", "skills"]).code, 0);
    assert_eq!(desk.read("shared.md"), skill(&small()));
}

#[test]
fn agents_md_gets_three_lines() {
    let text = run(&desk(&small()), &["--agents-md"]).stdout;
    let lines: Vec<_> = text.lines().collect();
    assert!(matches!(lines[..], [what, ask, run]
        if what.contains("project memory") && ask.contains("mem --agent-help=") && run.contains("mem --agent-out")));
}

#[test]
fn a_program_without_a_catalog_is_told_apart_from_a_broken_one() {
    for (script, cause) in [
        ("echo 'unknown option' >&2; exit 2", "no catalog: it printed `unknown option` on stderr"),
        ("echo hello", "no catalog: it printed `hello`"),
        ("echo '{}'", "it has no `version`"),
    ] {
        run(&Desk::new().with("t", script), &[]).assert_trouble(cause);
    }
    Desk::new().run(&["skill", "--", "./none"]).assert_trouble("./none");
}
