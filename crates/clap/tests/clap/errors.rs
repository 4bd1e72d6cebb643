//! Errors that an agent fixes in one retry.

use agent_help_clap::{Annotate, Effect};
use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgGroup, Command};

use crate::{number, option, said, switch, transcript};

fn tool() -> Command {
    let kinds = ["fact".into(), "decision".into(), PossibleValue::new("zz-value").hide(true)];
    Command::new("tool")
        .subcommand_required(true)
        .args([option("store").short('s'), switch("zz-flag").hide(true)])
        .subcommands([
            Command::new("list").effect(Effect::Read).args([
                option("type").value_parser(kinds),
                option("port").value_parser(clap::value_parser!(u16).range(1024..)),
                number("limit").short('n'),
                option("tag").action(ArgAction::Append),
                option("color").require_equals(true),
                option("point").num_args(2),
                option("include"),
                switch("all").conflicts_with("limit"),
                switch("fix").requires("include"),
                switch("zz-debug").hide(true),
            ]),
            Command::new("get")
                .args([switch("a"), option("b"), option("c").required(true)])
                .group(ArgGroup::new("g").args(["a", "b"]).required(true)),
            Command::new("rm").destructive(true).args([Arg::new("id").required(true), switch("force")]),
            Command::new("login").effect(Effect::Write).args([
                option("token"),
                option("user"),
                number("max-tokens"),
                option("page-token"),
            ]),
            Command::new("zz-command").hide(true),
        ])
}

#[test]
fn a_missing_enum_flag_gives_the_three_lines_of_the_spec() {
    let add = Command::new("add").arg(Arg::new("text").required(true));
    let tool = Command::new("tool")
        .subcommand(add.arg(option("type").required(true).value_parser(["fact", "decision", "task"])));
    let expected =
        "err missing_flag flag=--type\nhint --type enum(fact|decision|task)\nuse tool add <text> --type TYPE\n";
    assert_eq!(said(&tool, "tool add x --agent-out"), expected);
    assert_eq!(crate::run(&tool, "tool add x --agent-out").unwrap_err().code(), 2);
}

#[test]
fn each_kind_of_mistake() {
    let lines = [
        "",
        "get",
        "rm",
        "nosuch",
        "list --type fcat",
        "list --type ''",
        "list --port 80",
        "list -n x",
        "list -n",
        "list -n -5",
        "list -n 1 --limit 2",
        "list --all -n 1",
        "list --all=yes",
        "list --color always",
        "list --point 1",
        "list --tag a b",
        "list --fix",
        "list --bogus",
        "get --a --b x --c x",
        "rm a b",
        "list --agent-fields",
    ];
    let lines = lines.map(|line| format!("tool --agent-out {line}"));
    insta::assert_snapshot!(transcript(&tool(), &lines.each_ref().map(String::as_str)));
}

#[test]
fn a_retry_is_offered_only_when_it_is_evident_and_harmless() {
    let lines = [
        "tool list --store 'a b' --agent-out",
        "tool list -s x --agent-out",
        "tool --limit 5 list --agent-out",
        "tool list --limt=5 --agent-out",
        "tool lsit --agent-out",
        // The command is not declared to read.
        "tool get --a --c x --store x --agent-out",
        "tool rm 1 --store x --agent-out",
        "tool rm 1 --forc --agent-out",
        "tool get --a --cc x --agent-out",
        // The fix would not parse, or could mean the opposite.
        "tool list --prot 80 --agent-out",
        "tool list --exclude x --agent-out",
    ];
    insta::assert_snapshot!(transcript(&tool(), &lines));
}

#[test]
fn nothing_hidden_is_suggested() {
    for line in ["zz-comand", "", "--zz-flg list", "list --zz-debg", "list --type zz-valu", "list --bogus"] {
        let error = said(&tool(), &format!("tool {line} --agent-out"));
        assert!(error.starts_with("err ") && !error.lines().skip(1).any(|line| line.contains("zz")), "{error}");
    }
}

#[test]
fn a_secret_is_never_repeated() {
    for line in [
        "login --tokne=SENTINEL",
        "login --tokne SENTINEL",
        "login --tokenSENTINEL",
        "login '--token SENTINEL'",
        "login -tSENTINEL",
        "login --token SENTINEL --usr x",
        "login --token SENTINEL --store x",
        "login --token SENTINEL --token SENTINEL",
        "login --token SENTINEL --max-tokens SENTINEL",
        "login --token first SENTINEL",
        "login --token --SENTINEL",
        "login SENTINEL",
        "--token SENTINEL login",
        "list --bogus=SENTINEL",
        "list -n postgres://me:SENTINEL@db",
        "list --include postgres://me:SENTINEL@db --limt 1",
        "list TOKEN=SENTINEL",
    ] {
        let error = said(&tool(), &format!("tool --agent-out {line}"));
        assert!(error.starts_with("err ") && !error.contains("SENTINEL"), "{line}\n{error}");
    }
}

#[test]
fn a_count_of_tokens_is_no_secret() {
    assert!(said(&tool(), "tool login --max-tokens lots --agent-out").contains("got=lots"));
}

#[test]
fn a_value_from_the_environment_is_named_and_not_shown() {
    let tool = Command::new("tool").arg(number("jobs").env("CARGO_PKG_NAME"));
    assert_eq!(
        said(&tool, "tool --agent-out").lines().next(),
        Some("err invalid_value flag=--jobs env=CARGO_PKG_NAME")
    );
}

#[test]
fn a_huge_command_line_gets_a_short_error() {
    let long = |word: &str| vec![word.repeat(1 << 20)];
    for tail in [
        vec!["x".to_owned(); 100_000],
        vec!["--all".to_owned(); 100_000],
        [vec!["--type".to_owned()], long("é")].concat(),
        vec![format!("--{}", long("x")[0])],
        vec![format!("-{}", long("q")[0])],
        long("a://b:"),
    ] {
        let argv = [vec!["tool".to_owned(), "--agent-out".to_owned(), "list".to_owned()], tail].concat();
        let error =
            agent_help_testkit::answer(agent_help_clap::try_get_matches_from(tool(), argv, &Default::default()));
        assert!(error.starts_with("err ") && error.len() < 400, "{error}");
    }
}

#[test]
fn a_moved_flag_changes_the_meaning_of_no_other_word() {
    let loose = |name| option(name).num_args(0..=1);
    let go = [option("add").num_args(1..), option("tag"), loose("level"), Arg::new("files").num_args(0..)];
    let root = [loose("color"), option("profile"), option("token").global(true), switch("prod").global(true)];
    let command = Command::new("tool").args(root).subcommand(Command::new("go").effect(Effect::Read).args(go));
    for line in [
        "go --color --agent-out",
        "--agent-out go --color",
        "go --add x --profile p a.txt --agent-out",
        "--level go a.txt --agent-out",
        "--tag --prod go --agent-out",
        "--tag --agent-out go",
        "--tag --token=SENTINEL go --agent-out",
    ] {
        let error = said(&command, &format!("tool {line}"));
        assert!(error.starts_with("err misplaced_flag ") && !error.contains("retry"), "{line}: {error}");
    }
    assert!(said(&command, "tool --tag x go a.txt --agent-out").contains("retry \"tool go --tag x a.txt --agent-out"));
}

#[test]
fn an_error_lists_the_choices_that_pages_hide() {
    let command = Command::new("tool").arg(option("style").value_parser(["basic"]).hide_possible_values(true));
    let error = said(&command, "tool --style x --agent-out");
    assert!(error.contains("\nhint --style enum(basic)\n"), "{error}");
}
