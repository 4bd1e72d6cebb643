//! `--agent-out` for handlers that know nothing of it.

use agent_help_testkit::linted;

use crate::shell::{Ran, Shell};

/// The reply when the handler prints `stdout`.
fn bridged(stdout: impl AsRef<[u8]>, line: &str) -> Ran {
    let shell = Shell::new();
    shell.write("in", stdout);
    let ran = shell.run(&format!("fixture {line} < in"));
    Ran { stdout: linted(ran.stdout), ..ran }
}

#[test]
fn json_gives_the_same_reply_however_it_is_laid_out() {
    let rows = [r#"{"z":123456789012345678901234567890,"a":0.10000000000000000001}"#, r#"{"z":2,"a":-1}"#];
    let pretty = format!("[\n  {},\n  {}\n]", rows[0].replace(':', ": ").replace(',', ",\n    "), rows[1]);
    let expected =
        "ok json count=2 more=0\njson[#2]{z,a}:\n  123456789012345678901234567890,0.10000000000000000001\n  2,-1\n";
    for text in [format!("[{}]", rows.join(",")), pretty, rows.join("\n")] {
        for saved in
            [text.clone(), format!("{text}\n"), format!("{text}\n").replace('\n', "\r\n"), format!("\u{feff}{text}")]
        {
            assert_eq!(bridged(&saved, "json --agent-out").stdout, expected, "{saved:?}");
        }
    }
    assert_eq!(bridged(rows.join("\n"), "json --json --agent-fields a").stdout.lines().nth(1), Some("json[#2]{a}:"));
}

#[test]
fn a_failure_keeps_its_code_its_results_and_the_end_of_stderr() {
    let ran = bridged(r#"[{"rule":"E1"}]"#, "json --exit 3 --stderr 0 --token ARG_SENTINEL --agent-out");
    let stdout = "err failed exit=3 msg=\"login ***\"\njson[#1]{rule}:\n  E1\n".to_owned();
    assert_eq!(ran, Ran { stdout, stderr: String::new(), code: 3 });
}

#[test]
fn what_is_not_json_is_passed_on_as_text() {
    let reply = bridged("Loading...\r\nnext \"x\"\n{}", "json --agent-out").stdout;
    let lines: Vec<_> = reply.lines().collect();
    assert!(lines[1].starts_with("warn not_json msg="), "{reply}");
    assert_eq!(lines[2..], ["text[#3]{line}:", "  Loading...", r#"  "next \"x\"""#, r#"  "{}""#]);
    assert!(bridged(b"caf\xe9", "text --agent-out").stdout.contains("\nwarn not_utf8\n"));
}

#[test]
fn a_command_without_json_still_starts_with_ok() {
    assert_eq!(bridged("one\n", "text --agent-out").stdout, "ok text count=1 more=0\ntext[#1]{line}:\n  one\n");
    assert_eq!(bridged("", "text --agent-out").stdout, "ok text\n");
}

#[test]
fn a_flag_that_excludes_json_is_answered_as_text() {
    assert_eq!(bridged("one\n", "json --wide --agent-out").stdout, "ok json count=1 more=0\ntext[#1]{line}:\n  one\n");
    assert!(bridged("", "json --wide --json --agent-out").stdout.starts_with("err conflict "));
}

#[test]
fn a_command_that_declares_an_output_is_not_wrapped_as_text() {
    use agent_help_clap::{Annotate, Options, try_get_matches_from};
    use clap::Command;

    for root in [Command::new("x").bridge_text(true), Command::new("x").bridge_json("--json")] {
        let root = root.subcommand(Command::new("own").output("Rows")).subcommand(Command::new("plain"));
        let run = |name| try_get_matches_from(root.clone(), ["x", name, "--agent-out"], &Options::new());
        assert!(run("own").unwrap().1.is_agent());
        assert!(run("plain").unwrap_err().bridged().is_some());
    }
}

#[test]
fn full_pipes_do_not_stall_it() {
    let ran = bridged("{\"n\":1}\n".repeat(200_000), "json --stderr 1000000 --exit 1 --agent-out");
    let head = ran.stdout.lines().next().unwrap();
    assert!(head.len() < 1_100 && head.ends_with("...login ***\""), "{head}");
    assert_eq!(ran.stdout.lines().count(), 200_002);
}

#[test]
fn the_child_gets_the_same_name_and_the_words_untouched() {
    let reply = Shell::new().records("fixture argv --agent-out -- '$(exit 9)' --agent-out");
    let expected = ["  fixture", "  argv", "  \"--\"", "  $(exit 9)", "  \"--agent-out\""];
    assert_eq!(reply.lines().skip(2).collect::<Vec<_>>(), expected);
}

#[test]
fn a_hand_written_parser_is_diagnosed_only_when_it_exits_as_a_refusal() {
    let shell = Shell::new();
    assert!(shell.records("fixture-by-hand --times 3 --agent-out").starts_with("ok by-hand count=1 "));
    let missing = "err missing_flag flag=--times";
    for (code, start) in [(1, missing), (2, missing), (64, missing), (129, missing), (3, "err failed exit=3 ")] {
        let ran = shell.run(&format!("EXIT={code} fixture-by-hand --agent-out"));
        assert!(ran.stdout.starts_with(start) && ran.code == code, "{ran:?}");
    }
}
