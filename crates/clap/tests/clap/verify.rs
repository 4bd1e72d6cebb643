//! The author's drift test.

use agent_help_clap::{Annotate, Annotations, Effect, Facts, Options, Type, verify, verify_strict};
use agent_help_testkit::answer;
use clap::{Arg, Command};

use crate::{number, option, switch};

fn drifted() -> Command {
    let untouchable = |_: &str| -> Result<String, String> { panic!("a value parser with side effects ran") };
    Command::new("tool").subcommand_required(true).subcommands([
        Command::new("list").args([number("limit"), option("out").value_parser(untouchable)]),
        Command::new("get").args([Arg::new("id").required_unless_present("all"), switch("all")]),
        Command::new("push").args([switch("force").requires("remote"), option("remote")]),
    ])
}

#[test]
fn each_kind_of_drift_says_what_to_change() {
    let options = Options::new().annotations(|| {
        let list =
            Facts::new().key_flag("--limt").confirm_with("--yes").example("list --limit many").example("list 'open");
        Annotations::new()
            .command("", Facts::new().bridge_json("--json"))
            .command("lsit", Facts::new())
            .command("list", list)
            .command("push", Facts::new().value_type("--force", Type::Int))
            .shape("Row", "{not json")
    });
    let tool = drifted().subcommand(Command::new("taken").arg(switch("agent-help")));
    insta::assert_snapshot!(verify(tool, &options).unwrap_err());
}

#[test]
fn the_changes_that_it_asks_for_mend_it() {
    let options = Options::new().annotations(|| {
        Annotations::new()
            .command("get", Facts::new().require_one_of(["id", "--all"]))
            .command("push", Facts::new().flag_needs("--force", "--remote"))
            .command("list", Facts::new().example("cat ids | tool list --out x --agent-out > out.txt"))
    });
    verify(drifted(), &options).unwrap();
}

#[test]
fn the_strict_form_demands_effect_auth_and_description() {
    let problems = verify_strict(Command::new("tool"), &Options::new()).unwrap_err();
    assert_eq!(problems.problems().len(), 3, "{problems}");
    verify_strict(Command::new("tool").about("Do").effect(Effect::Read).requires_auth(false), &Options::new()).unwrap();
}

#[test]
fn a_stale_annotation_stops_an_agent_and_no_one_else() {
    let options = Options::new().annotations(|| Annotations::new().command("remove", Facts::new().destructive(true)));
    let run = |argv: &[&str]| agent_help_clap::try_get_matches_from(drifted(), argv, &options);
    assert!(answer(run(&["tool", "list", "--agent-out"])).starts_with("err bad_annotation msg="));
    assert!(run(&["tool", "get", "--", "--agent-out"]).is_ok());
}

#[test]
fn a_run_of_values_is_tried_with_its_terminator() {
    let words = clap::Arg::new("cmd").num_args(1..).value_terminator(";").required(true);
    let tool = Command::new("tool").args([words, clap::Arg::new("place").required(true)]);
    assert!(crate::said(&tool, "tool --agent-help").contains("use tool <cmd>... ';' <place>"));
    verify(tool, &Options::new()).unwrap();
}

#[test]
fn a_confirming_flag_must_guard_something() {
    let group = Command::new("tool").subcommand_required(true).arg(crate::switch("yes")).confirm_with("--yes");
    let tool = |is_destructive| group.clone().subcommand(Command::new("wipe").destructive(is_destructive));
    assert!(verify(tool(false), &Options::new()).unwrap_err().to_string().contains("guards nothing"));
    verify(tool(true), &Options::new()).unwrap();
}

#[test]
fn each_namesake_of_the_json_flag_is_named_until_it_has_a_bridge_of_its_own() {
    let cases = [
        ("--json", switch("json"), option("json")),
        ("--json", switch("json"), option("json").num_args(0..=1)),
        ("--output json", option("output").value_parser(["json", "text"]), option("output")),
    ];
    for (flag, real, namesake) in cases {
        let root = Command::new("tool").subcommand_required(true).bridge_json(flag);
        let (root, post) = (root.subcommand(Command::new("list").arg(real)), Command::new("post").arg(namesake));
        let problems = verify(root.clone().subcommand(post.clone()), &Options::new()).unwrap_err();
        assert_eq!(problems.problems().len(), 1, "{problems}");
        assert!(problems.to_string().starts_with("`tool post`: bridge_json does not apply"), "{problems}");
        verify(root.subcommand(post.bridge_text(true)), &Options::new()).unwrap();
    }
}
