//! Results and handlers' errors.

use std::collections::BTreeMap;
use std::error::Error;

use agent_help_clap::{Call, Dialect, Failure, More, Options, Out, Reply};
use agent_help_testkit::{next_commands, written};
use clap::{Arg, ArgAction, Command};
use serde::Serialize;

use crate::{number, option, run, switch};

#[derive(Clone, Serialize)]
struct Row {
    id: u32,
    text: &'static str,
}

const ROWS: [Row; 2] = [Row { id: 1, text: "one" }, Row { id: 2, text: "two, too" }];

fn tool() -> Command {
    Command::new("tool").args([option("store").short('s'), option("token"), switch("yes").short('y')]).subcommands([
        Command::new("list").args([
            option("cursor").short('c').allow_hyphen_values(true),
            number("page"),
            option("url"),
            switch("all").short('a'),
            Arg::new("rest").action(ArgAction::Append),
        ]),
        Command::new("show").arg(Arg::new("id")),
    ])
}

fn out(line: &str) -> Out {
    run(&tool(), line).unwrap().1
}

#[test]
fn each_kind_of_reply() {
    let out = out("tool list --agent-out");
    let replies = [
        Reply::list("rows", ROWS),
        Reply::list("rows", &ROWS[..0]),
        Reply::list("rows", ROWS)
            .total(9)
            .more(More::cursor("--cursor", "c 3"))
            .warn("partial", &[("source", &"archive")]),
        Reply::list("rows", ROWS).more(More::option("--page", 2)),
        Reply::list("rows", ROWS).truncated(More::switch("--all")),
        Reply::stream("rows", || ROWS.iter()),
        Reply::item("row", &ROWS[0]).next("inspect", Call::new("show").arg("1")),
        Reply::done("deleted").field("id", 1),
        Failure::new("busy").field("id", 1).retryable().hint("wait\na moment").next("list", Call::new("list")).into(),
    ];
    insta::assert_snapshot!(replies.map(|reply| written(&out, reply)).join("\n"));
}

#[test]
fn fields_keep_the_named_columns_or_warn() {
    let reply = |line| written(&out(line), Reply::list("rows", ROWS));
    assert_eq!(reply("tool list --agent-fields=id"), "ok rows count=2 more=0\nrows[#2]{id}:\n  1\n  2\n");
    let whole = reply("tool list --agent-fields id,nosuch");
    assert!(whole.contains("\nwarn unknown_field field=nosuch valid=id|text\nrows[#2]{id,text}:\n"), "{whole}");
}

#[test]
fn the_standard_dialect_is_an_option() {
    let options = Options::new().dialect(Dialect::Standard);
    let (_, out) = agent_help_clap::try_get_matches_from(tool(), ["tool", "list", "--agent-out"], &options).unwrap();
    assert!(written(&out, Reply::list("rows", ROWS)).contains("\nrows[2]{id,text}:\n"));
}

#[test]
fn a_continuation_is_the_same_command_line_with_the_paging_flag_changed() {
    const HINT: &str = "hint run your command again with --cursor -c2";
    for (line, expected) in [
        ("list --agent-out", r#"next "tool list --cursor=-c2 --agent-out""#),
        ("--agent-out list -- -x", r#"next "tool --agent-out list --cursor=-c2 -- -x""#),
        ("list -a -cold 'a b' --agent-fields id", r#"next "tool list -a --cursor=-c2 \"a b\" --agent-fields id""#),
        ("list -acold --agent-out", HINT),
        ("list --cursor=old --agent-out", r#"next "tool list --cursor=-c2 --agent-out""#),
        ("-ys x --token abc list --agent-out", HINT),
        ("list --url db://me:pw@host --agent-out", HINT),
    ] {
        let reply =
            written(&out(&format!("tool {line}")), Reply::list("rows", ROWS).more(More::cursor("--cursor", "-c2")));
        assert_eq!(reply.lines().last(), Some(expected));
    }
}

#[test]
fn a_suggested_command_keeps_the_context_and_never_passes_on_a_confirmation() {
    let text = |line| written(&out(line), Reply::done("found").next("inspect", Call::new("show").arg("-1")));
    let next = next_commands(&text("tool -s 'my notes' list --all --agent-out"), "inspect");
    assert_eq!(next, ["tool -s \"my notes\" show --agent-out -- -1"]);
    assert!(run(&tool(), &next[0]).is_ok());
    assert!(
        text("tool -y list --agent-out")
            .ends_with("hint inspect: run show -1, with your own --yes where that applies\n")
    );
}

#[test]
fn no_text_forges_a_record() {
    let out = out("tool list --agent-out");
    for text in ["a\nnext \"x\"", "a\u{2028}next \"x\"", "\u{1b}[2J\rnext \"x\"", "next \"x\"", "\u{85}\u{7f}"] {
        let rows = [BTreeMap::from([(text, text)])];
        let reply =
            Reply::list(text, rows).field(text, text).warn(text, &[(text, &text)]).more(More::cursor("--cursor", text));
        let failure = Failure::new(text).field(text, text).hint(text).next(text, Call::new("show").arg(text));
        for (printed, lines) in [(written(&out, reply), 5), (written(&out, failure), 3)] {
            assert!(!printed.contains(|c: char| c != '\n' && (c.is_control() || c == '\u{2028}')), "{printed:?}");
            assert_eq!(printed.lines().count(), lines, "{printed}");
            assert_eq!(printed.lines().filter(|line| line.starts_with("next ")).count(), 0, "{printed}");
        }
    }
}

#[test]
fn a_reply_that_cannot_be_encoded_is_one_error_and_no_ok() {
    struct Broken;
    impl Serialize for Broken {
        fn serialize<S: serde::Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
            Err(serde::ser::Error::custom("no good"))
        }
    }
    let deep = (0..1_000).fold(serde_json::json!(1), |inner, _| serde_json::Value::Array(vec![inner]));
    let out = out("tool list --agent-out");
    for reply in [
        Reply::list("rows", [None, Some(Broken)]),
        Reply::stream("rows", || [None, Some(Broken)]),
        Reply::item("deep", deep),
    ] {
        let mut bytes = Vec::new();
        assert_eq!(out.write(reply, &mut bytes).unwrap(), 1);
        assert!(bytes.starts_with(b"err encode_failed msg=") && bytes.split(|&b| b == b'\n').count() == 3);
    }
}

#[test]
fn any_error_converts_with_its_causes_and_without_secrets() {
    let out = out("tool --token SENTINEL list --agent-out");
    let cause = || std::io::Error::other("401 for SENTINEL");
    let with_anyhow: anyhow::Result<Reply<'_>> = Err(anyhow::Error::from(cause()).context("cannot log in"));
    assert_eq!(written(&out, with_anyhow), "err failed msg=\"cannot log in: 401 for ***\"\n");
    let (boxed, shared): (Box<dyn Error>, Box<dyn Error + Send + Sync>) = (cause().into(), cause().into());
    for failure in [Failure::from(cause()), Failure::from(boxed), Failure::from_error(&*shared)] {
        assert_eq!(written(&out, failure), "err failed msg=\"401 for ***\"\n");
    }
    assert_eq!(out.write(Failure::new("gone").exit_code(0), &mut Vec::new()).unwrap(), 1);
}

#[test]
fn a_secret_that_a_handler_puts_in_a_call_is_left_out() {
    let reply = Reply::done("x").next("do", Call::new("show").arg("db://u:pw@h"));
    assert!(written(&out("tool list --agent-out"), reply).ends_with("hint do: run show _\n"));
}

#[test]
fn each_part_of_a_delimited_secret_is_masked() {
    let tool = Command::new("tool").arg(option("api-key").value_delimiter(',').value_name("URL"));
    let (_, out) = run(&tool, "tool --api-key first1,second2 --agent-out").unwrap();
    assert_eq!(written(&out, Failure::from("second2 is refused")), "err failed msg=\"*** is refused\"\n");
}

#[test]
fn a_secret_inside_another_value_is_withheld_with_it() {
    let out = out("tool --token SENTINEL --store x/SENTINEL list --agent-out");
    let reply = Reply::done("x").more(More::option("--page", 2)).next("do", Call::new("show"));
    let text = written(&out, reply);
    assert!(!text.contains("SENTINEL") && text.matches("\nhint ").count() == 2, "{text}");
}
