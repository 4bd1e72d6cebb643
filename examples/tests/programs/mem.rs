//! One suite for all four `mem` programs.

use agent_help_testkit::next_commands;

use crate::MEMS;
use crate::shell::Shell;

/// Each is answered with the same bytes by every parser, in this order, on one store.
const SAME: [&str; 31] = [
    "--agent-help",
    "--agent-help=all",
    "node --agent-help",
    "node add --agent-help",
    "node list --agent-help",
    "node d --agent-help",
    "search --agent-help",
    "show --agent-help",
    "node list --limit 2 --agent-out",
    "node list --type task --cursor n_5 --agent-fields id,text",
    "search 'no such words' --agent-out",
    "--store other.json search postgres --limit 1 --agent-out",
    "node add --type fact --tag a:b --tag c:d --agent-out -- '-1, said \"x\"'",
    "show n_9 --agent-out",
    "node rm n_9 --agent-out",
    "node rm n_9 --yes --agent-out",
    "show n_9 --agent-out",
    "--agent-out",
    "node --agent-out",
    "nodes list --agent-out",
    "node add --agent-out",
    "node add x --type note --agent-out",
    "node add x --type fact --tag plain --agent-out",
    "node list --typ fact --agent-out",
    "node list --limit many --agent-out",
    "node list --limit 1 --limit 2 --agent-out",
    "node list --agent-out --limit",
    "node list --cursor 7 --agent-out",
    "node rm --agent-out",
    "node rm n_1 --yse --agent-out",
    "show n_1 n_2 --agent-out",
];

/// The true differences between the parsers: how clap, argh, bpaf and pico-args each answer.
const DIFFERENT: [(&str, [&str; 4]); 5] = [
    // argh and pico-args do not read `--k=v`.
    ("node list --limit=1", ["ok", "err unknown_flag", "ok", "err unknown_flag"]),
    // bpaf and pico-args accept the root's flags anywhere.
    ("node list --store x.json", ["err misplaced_flag", "err misplaced_flag", "ok", "ok"]),
    // argh accepts a switch twice.
    ("show n_1 --json --json", ["err duplicate_flag", "ok", "err duplicate_flag", "err duplicate_flag"]),
    // argh takes the next word for a value, whatever it is.
    ("node list --cursor --json", ["err missing_value", "err invalid_value", "err missing_value", "err missing_value"]),
    // argh reads a bare `help` as a request for help, wherever it stands.
    ("search help", ["ok", "ah2", "ok", "ok"]),
];

fn session(program: &str) -> String {
    let shell = Shell::new();
    let said = |line| format!("$ mem {line}\n{}", shell.records(&format!("{program} {line}")).replace(program, "mem"));
    SAME.map(said).join("\n")
}

#[test]
fn help_results_and_errors_are_the_same_bytes_on_every_parser() {
    let expected = session(MEMS[0]);
    for program in &MEMS[1..] {
        assert_eq!(session(program), expected, "{program}");
    }
    insta::assert_snapshot!(expected);
}

#[test]
fn the_parsers_differ_only_as_listed() {
    for (line, starts) in DIFFERENT {
        for (program, start) in MEMS.into_iter().zip(starts) {
            let records = Shell::new().records(&format!("{program} --agent-out {line}"));
            assert!(records.starts_with(&format!("{start} ")), "{program} {line}\n{records}");
        }
    }
}

#[test]
fn every_example_and_every_next_runs() {
    for program in MEMS {
        let shell = Shell::new();
        let mut ran = 0;
        for line in SAME {
            let records = shell.records(&format!("{program} {line}"));
            let examples = records.lines().filter_map(|line| line.strip_prefix("ex ")).map(str::to_owned);
            let suggested =
                ["", "inspect", "list", "retry"].into_iter().flat_map(|label| next_commands(&records, label));
            for command in examples.chain(suggested) {
                assert_eq!(shell.run(&command).code, 0, "{command}");
                ran += 1;
            }
        }
        assert!(ran >= 15, "{program} printed only {ran} commands");
    }
}

#[test]
fn people_and_scripts_keep_their_output() {
    for program in MEMS {
        let shell = Shell::new();
        assert_eq!(shell.run(&format!("{program} show n_2")).stdout, "n_2    task      migrate, then verify\n");
        let json = "{\"id\":\"n_2\",\"type\":\"task\",\"tags\":[],\"text\":\"migrate, then verify\"}\n";
        assert_eq!(shell.run(&format!("{program} show n_2 --json")).stdout, json);
        assert_eq!(shell.run(&format!("{program} show n_99")).code, 3);
        for help in ["--help", "node add --help"] {
            let page = shell.run(&format!("{program} {help}")).stdout;
            assert_eq!(page.lines().last(), Some(agent_help_core::BREADCRUMB), "{program} {help}");
        }
    }
}

#[test]
fn a_mistyped_filter_is_an_error_for_people_too() {
    for program in MEMS {
        let ran = Shell::new().run(&format!("{program} node list --typ fact"));
        assert!(ran.code != 0 && ran.stdout.is_empty() && ran.stderr.contains("--typ"), "{ran:?}");
    }
}

#[test]
fn the_store_is_named_by_flag_or_variable_and_never_overwritten_when_unreadable() {
    for program in MEMS {
        let shell = Shell::new();
        shell.records(&format!("MEM_STORE=a.json {program} node add one --type task --agent-out"));
        let saved = shell.read("a.json").unwrap();
        shell.write("windows.json", format!("\u{feff}{}", saved.replace('\n', "\r\n")));
        assert!(shell.records(&format!("{program} --store windows.json show n_9 --agent-out")).contains("one"));

        shell.write("cut.json", &saved[..40]);
        let error = shell.records(&format!("{program} --store cut.json node add two --type task --agent-out"));
        assert!(error.starts_with("err failed msg=\"cannot use cut.json: EOF"), "{error}");
        assert_eq!(shell.read("cut.json").as_deref(), Some(&saved[..40]));
    }
}
