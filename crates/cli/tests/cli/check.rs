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
    assert_eq!(commands(&report), ["", "list", "db", "db drop"]);
    let describing = ["--help", "--agent-help", "--agent-help=all", "--agent-catalog", "--jelp", "--help-dump-opencli"];
    let calls = desk.read("calls");
    let others: Vec<_> = calls.lines().filter(|call| !describing.iter().any(|flag| call.ends_with(flag))).collect();
    assert_eq!(others, ["--agent-help=how to list things"]);
}

#[test]
fn it_passes_its_own_check() {
    let run = Desk::new().run(&["check", "--", PROGRAM]);
    assert!(run.code == 0 && run.stdout.starts_with("tokens  --help  page\n"), "{run:?}");
    for part in ["  diff\n", "also checked: --agent-help=all ", " --jelp --help-dump-opencli\n0 findings in "] {
        assert!(run.stdout.contains(part), "{part}: {run:?}");
    }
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
        "--agent-help=all: control-character",
        "--agent-catalog: invalid-catalog",
        "--jelp: invalid-opencli",
        "--help-dump-opencli: not-text",
        "--help: missing-breadcrumb",
        "list --agent-help: flag-not-in-help",
        "list --agent-help: flag-not-on-page",
        "db --help: missing-help",
        "db drop --agent-help: missing-page",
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

/// A case that answers `words` with `lines`.
fn case(words: &str, lines: &[&str]) -> String {
    format!("'{words}') cat <<'END'\n{}\nEND\n;;\n", lines.join("\n"))
}

/// A catalog of the commands at `paths`, each of which reads `--token` from a variable.
fn catalog_json(agent_check: bool, paths: &[&[&str]]) -> Value {
    let token = json!({ "name": "--token", "type": "string", "description": "", "required": true, "env": "TOKEN" });
    let command = |path| {
        json!({ "path": path, "summary": "", "runnable": true, "args": [], "flags": [token], "output_shape": null,
            "destructive": null, "requires_auth": null, "agent_friendly": true })
    };
    let commands: Vec<_> = paths.iter().map(command).collect();
    json!({ "version": "1", "cli_version": null, "agent_check": agent_check, "commands": commands, "shapes": {} })
}

/// A case that gives such a catalog.
fn catalog(agent_check: bool, paths: &[&[&str]]) -> String {
    case("--agent-catalog", &[&catalog_json(agent_check, paths).to_string()])
}

fn commands(report: &Value) -> Vec<&str> {
    report["pages"].as_array().unwrap().iter().map(|page| page["command"].as_str().unwrap()).collect()
}

const USE: &str = "use t [--verbose] <cmd>";
const MORE: &str = "more? t <cmd> --agent-help";

#[test]
fn a_flag_that_a_note_names_is_on_the_page() {
    let help = case("list --help", &["usage: t list", "  --a  a", "  --b  b", "  --c  c", "  --d  d", "  --e  e"]);
    let notes = ["note inherited=--a|--b", "note before=list flags=--c", "note --d:str req before=list :: a parent's"];
    let page = |last| case("list --agent-help", &[&["ah2 t list", "use t list"], &notes[..], &[last]].concat());
    for (last, expected) in [
        ("note flags=--e :: also accepted", vec![]),
        ("note :: unlike --e, it lists", vec!["list --agent-help: flag-not-on-page"]),
        ("note flags=--e|--f :: also accepted", vec!["list --agent-help: flag-not-in-help"]),
    ] {
        assert_eq!(findings(&check(&answering(&(page(last) + &help)), &[])), expected, "{last}");
    }
}

#[test]
fn a_groups_help_may_show_the_flags_of_its_commands() {
    let index = case("--agent-help", &["ah1 t :: x", USE, "cmd list [flags] :: y", MORE]);
    let help = |row| case("--help", &["usage: t [--verbose]", "t list:", "  --limit N  most", row, "See --agent-help"]);
    assert_eq!(findings(&check(&answering(&(help("") + &index)), &[])), [""; 0]);
    assert_eq!(
        findings(&check(&answering(&(help("  --all  every") + &index)), &[])),
        ["--agent-help: flag-not-on-page"]
    );
}

#[test]
fn a_group_that_no_index_lists_is_checked_if_it_has_a_page() {
    let index = case("--agent-help", &["ah1 t :: x", USE, "cmd db drop :: y", MORE]);
    for (group, expected) in [
        ("'db --agent-help'|'db --help') exit 2 ;;".to_owned(), vec![]),
        (case("db --agent-help", &["ah1 t db :: x", "cmd drop :: y"]), vec!["db --agent-help: missing-more"]),
        (
            case("db --agent-help", &["ah1 t db :: x", "use t db [--url url] <cmd>", "cmd drop :: y", MORE]),
            vec!["db --agent-help: flag-not-in-help"],
        ),
    ] {
        assert_eq!(findings(&check(&answering(&(index.clone() + &group)), &[])), expected, "{group}");
    }
}

#[test]
fn a_flag_that_the_description_quotes_is_not_the_commands_own() {
    let help =
        case("list --help", &["It runs", "usage: ls --sort KEY", "", "  --long  goes to ls", "  --all  every one"]);
    let page = |purpose| case("list --agent-help", &[&format!("ah2 t list :: {purpose}"), "use t list"]);
    let whole = "It runs ¶ usage: ls --sort KEY ¶ --long goes to ls, as --all does not";
    let mut described = catalog_json(false, &[&["list"]]);
    described["commands"][0]["description"] = json!(whole.replace('¶', "\n"));
    let described = case("--agent-catalog", &[&described.to_string()]);
    for (cases, count) in [(page(whole), 1), (page("It runs") + &described, 1), (page("It runs"), 3)] {
        let expected = vec!["list --agent-help: flag-not-on-page"; count];
        assert_eq!(findings(&check(&answering(&(cases + &help)), &[])), expected);
    }
}

#[test]
fn the_arguments_in_a_groups_use_line_come_before_its_commands() {
    let show = |flag, lines| case(&format!("db dev show {flag}"), lines);
    let show = show("--agent-help", &["ah2 t db show", "use t db <stage> show"]) + &show("--help", &["usage: t"]);
    for listed in ["cmd show :: y", "cmd db <stage:enum(dev|prod)> show :: y", "cmd <show> :: _"] {
        let index = case("db --agent-help", &["ah1 t db :: x", "use t db <stage:enum(dev|prod)> <cmd>", listed, MORE]);
        let report = check(&answering(&(index + &show)), &[]);
        assert_eq!((findings(&report).len(), commands(&report)), (0, vec!["", "list", "db", "db show"]), "{listed}");
    }
}

#[test]
fn a_commands_flag_may_take_a_value_where_the_roots_of_that_name_does_not() {
    let lines = ["ah1 t :: x", USE, "flag --limit:bool opt :: _", "cmd list --limit int :: y", MORE];
    assert_eq!(commands(&check(&answering(&case("--agent-help", &lines)), &[])), ["", "list"]);
}

#[test]
fn help_that_waits_for_a_parents_value_is_skipped() {
    for (pattern, is_skipped) in [("t --org str list", true), ("t [--org str] list --org str <id>", false)] {
        let page = case("list --agent-help", &["ah2 t list", &format!("use {pattern}")]);
        let report = check(&answering(&(page + "'list --help') echo expected --org >&2; exit 1 ;;")), &[]);
        let expected = if is_skipped { vec![] } else { vec!["list --help: missing-help"] };
        assert_eq!(findings(&report), expected);
        assert_eq!(report["skipped"] != json!([]), is_skipped);
    }
}

#[test]
fn the_short_help_is_read_only_where_the_long_one_offers_it() {
    let short = case("list -h", &["usage: t list [--limit N]"]);
    for (row, is_read) in [("  -h, --help  help", true), ("  -h  halt the machine", false)] {
        let desk = answering(&(case("list --help", &["usage: t list", row]) + &short));
        assert_eq!(findings(&check(&desk, &[])).is_empty(), is_read, "{row}");
        assert_eq!(desk.read("calls").contains("list -h\n"), is_read, "{row}");
    }
}

#[test]
fn the_help_command_is_read_only_where_the_root_lists_it() {
    let helps = case("list --help", &["usage: t list"]) + &case("help list", &["usage: t list [--limit N]"]);
    for (row, is_read) in [("  help  explain a command", true), ("  help yourself", false)] {
        let desk = answering(&(case("--help", &["usage: t [--verbose]", "", row, "See --agent-help"]) + &helps));
        assert_eq!(findings(&check(&desk, &[])).is_empty(), is_read, "{row}");
        assert_eq!(desk.read("calls").contains("help list\n"), is_read, "{row}");
    }
}

#[test]
fn an_optional_flag_that_only_opencli_has_is_kept_off_the_page_on_purpose() {
    let catalog = catalog(false, &[&[], &["list"]]);
    for (flag, count) in [
        (json!({ "name": "--build-info" }), 0),
        (json!({ "name": "--build-info", "required": true }), 1),
        (json!({ "name": "--token" }), 1),
    ] {
        let help = case("list --help", &[&format!("usage: t list --limit N {}", flag["name"].as_str().unwrap())]);
        let commands = json!([{ "name": "list", "options": [flag] }]);
        let document = json!({ "opencli": "0.1", "info": { "title": "t", "version": "1" }, "commands": commands });
        let cases = [catalog.clone(), help, case("--jelp", &[&document.to_string()])].concat();
        assert_eq!(findings(&check(&answering(&cases), &[])), vec!["list --agent-help: flag-not-on-page"; count]);
    }
}

#[test]
fn text_that_a_page_left_out_declares_no_flag() {
    let help = case("list --help", &["usage: t list", "", "Passed on to cargo:", "", "  --release  optimise"]);
    let page = |flag, note| case(&format!("list {flag}"), &["ah2 t list", "use t list", note]);
    let cut = page("--agent-help", "note cut=1 :: Passed on to cargo:") + &help;
    for (whole, count) in [("note :: Passed on to cargo: --release optimise", 0), ("note :: Unlike --release", 1)] {
        let report = check(&answering(&(page("--agent-help=all", whole) + &cut)), &[]);
        assert_eq!(findings(&report), vec!["list --agent-help: flag-not-on-page"; count], "{whole}");
    }
}

#[test]
fn an_index_of_bare_names_is_walked() {
    let root = case("--agent-help", &["ah1 t :: x", USE, "cmd <list|db> :: _", MORE]);
    for listed in ["cmd <drop> :: _", "cmd db <drop> :: _"] {
        let report = check(&answering(&(case("db --agent-help", &["ah1 t db :: x", listed, MORE]) + &root)), &[]);
        assert_eq!((findings(&report).len(), commands(&report)), (0, vec!["", "list", "db", "db drop"]));
    }
}

#[test]
fn unlisted_commands_are_found_in_the_catalog_or_reported_as_skipped() {
    let index = case("--agent-help", &["ah1 t :: x", USE, "cmd <list> :: _", "note unlisted=1 :: ask", MORE]);
    let report = check(&answering(&index), &[]);
    assert_eq!(commands(&report), ["", "list"]);
    assert_eq!(report["skipped"], json!(["1 unlisted by `sh t --agent-help`: there is no catalog to name them"]));

    let report = check(&answering(&(index + &catalog(false, &[&[], &["list"], &["db"], &["db", "drop"]]))), &[]);
    assert_eq!((findings(&report).len(), commands(&report)), (0, vec!["", "list", "db", "db drop"]));
}

#[test]
fn the_readable_catalog_must_say_what_the_plain_one_does() {
    for (agent_check, expected) in [(false, vec![]), (true, vec!["--agent-catalog=pretty: invalid-catalog"])] {
        let pretty = case("--agent-catalog=pretty", &[&format!("{:#}", catalog_json(agent_check, &[&[]]))]);
        let report = check(&answering(&(pretty + &catalog(false, &[&[]]))), &[]);
        assert_eq!(findings(&report), expected);
        assert_eq!(report["offered"], json!(["--agent-catalog", "--agent-catalog=pretty"]));
    }
}

#[test]
fn a_command_may_have_the_name_of_its_group() {
    let cases = [
        case("db --agent-help", &["ah1 t db :: x", "use t db <cmd>", "cmd drop :: y", "cmd db :: z", MORE]),
        case("db db --agent-help", &["ah2 t db db", "use t db db"]),
        case("db db --help", &["usage: t db db"]),
    ];
    let report = check(&answering(&cases.concat()), &[]);
    assert_eq!((findings(&report).len(), commands(&report)), (0, vec!["", "list", "db", "db drop", "db db"]));
}

#[test]
fn an_answer_is_linted_and_is_owed_only_where_the_index_invites_a_question() {
    const QUESTION: &str = "--agent-help=how to list things";
    let more = r#"more? t <cmd> --agent-help :: or ask: t --agent-help="what you want to do""#;
    let inviting = case("--agent-help", &["ah1 t :: x", USE, "cmd list :: list things", more]);
    let answer = |second| case(QUESTION, &["ah2 t list :: list things", second, "ah1 t :: x", "use t <cmd>", MORE]);

    let report = check(&answering(&(answer("use t list") + &inviting)), &[]);
    assert_eq!((findings(&report).len(), &report["offered"]), (0, &json!(["--agent-help=QUESTION"])));
    assert_eq!(findings(&check(&answering(&answer("ex t list")), &[])), [format!("'{QUESTION}': missing-use")]);
    assert_eq!(findings(&check(&answering(&inviting), &[])), [format!("'{QUESTION}': missing-answer")]);
}

/// A program with one example for each kind of verdict. Every example succeeds if it is run.
fn with_examples(agent_check: bool) -> Desk {
    let verdicts = [
        ("list", "echo ok check effect=read"),
        ("list --typo", "echo err unknown_flag flag=--typo; exit 2"),
        ("list a", "echo err invalid_value arg=file; exit 2"),
        ("list b", "echo err missing_flag flag=--token; exit 2"),
        ("list c", "echo 'err missing_flag flag=--token|--to'; exit 2"),
        ("db drop --yes", "echo ok check effect=destructive"),
        ("db drop", "echo err confirmation_required; exit 2"),
    ];
    let (mut cases, mut page) = (catalog(agent_check, &[&[]]), "ah2 t list\nuse t list [--limit int]".to_owned());
    for (words, answer) in verdicts {
        cases += &format!("'--agent-check {words}') {answer} ;;\n'{words}') echo \"$*\" >> ran ;;\n");
        page += &format!("\nex t {words}");
    }
    cases += &case("db drop --agent-help", &["ah2 t db drop", "use t db drop"]);
    answering(&(cases + &case("list --agent-help", &[&page]))).with("ran", "")
}

const REFUSED: [&str; 2] = ["--agent-check list --typo: example-failed", "--agent-check list c: example-failed"];

#[test]
fn examples_are_parsed_on_request_and_only_where_the_catalog_offers_it() {
    let desk = with_examples(true);
    let report = check(&desk, &["--parse-examples"]);
    assert_eq!(findings(&report), REFUSED);
    assert_eq!((&report["parsed_examples"], report["skipped"].as_array().unwrap().len()), (&json!(7), 2));
    assert_eq!(desk.read("ran"), "");

    for (agent_check, flags) in [(true, &[][..]), (false, &["--parse-examples"])] {
        let desk = with_examples(agent_check);
        assert_eq!(findings(&check(&desk, flags)), [""; 0]);
        assert!(!desk.read("calls").contains("--agent-check") && desk.read("ran").is_empty());
    }
}

#[test]
fn an_example_that_the_program_calls_destructive_is_not_run_from_any_page() {
    let desk = with_examples(true);
    assert_eq!(findings(&check(&desk, &["--examples"])), REFUSED);
    assert_eq!(desk.read("ran"), "list\nlist a\nlist b\n");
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
