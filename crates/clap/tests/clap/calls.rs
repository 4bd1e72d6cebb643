//! The commands that a reply suggests.

use agent_help_clap::{Annotate, Call, Effect, Reply};
use agent_help_testkit::{next_commands, written};
use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::{option, run, switch};

/// The one command that `call` suggests after `line`, and what the parser makes of it.
#[track_caller]
fn followed(tool: &Command, line: &str, call: Call) -> (String, ArgMatches) {
    let (_, out) = run(tool, &format!("{line} --agent-out")).unwrap();
    let text = written(&out, Reply::done("x").next("do", call));
    let next = next_commands(&text, "do").pop().unwrap_or_else(|| panic!("{line}: {text}"));
    let (matches, out) = run(tool, &next).unwrap_or_else(|exit| panic!("{next}: {}", exit.stdout()));
    assert!(out.is_agent(), "{next}");
    (next, matches)
}

/// The hint that stands in for `call` after `line`.
#[track_caller]
fn hinted(tool: &Command, line: &str, call: Call) -> String {
    let (_, out) = run(tool, &format!("tool --agent-out {line}")).unwrap();
    let text = written(&out, Reply::done("x").next("do", call));
    text.strip_prefix("ok x\nstatus done\nhint do: run ")
        .unwrap_or_else(|| panic!("{line}: {text}"))
        .trim_end()
        .to_owned()
}

fn values(matches: &ArgMatches, path: &str, id: &str) -> Vec<String> {
    let matches = path.split_whitespace().fold(matches, |matches, name| matches.subcommand_matches(name).unwrap());
    matches.get_raw(id).into_iter().flatten().map(|value| value.to_string_lossy().into_owned()).collect()
}

fn with_list(commands: impl IntoIterator<Item = Command>) -> Command {
    Command::new("tool").subcommand(Command::new("list")).subcommands(commands)
}

#[test]
fn a_suggested_command_works_on_the_same_target() {
    let show = Command::new("show").arg(Arg::new("id"));
    let db = Command::new("db").arg(option("region")).subcommands([Command::new("list"), show]);
    let tool = Command::new("tool")
        .args([option("store").global(true), switch("staging").short('s'), switch("really").short('r')])
        .subcommands([db, Command::new("drop").confirm_with("--really")]);
    let (_, out) = run(&tool, "tool -s -r --store b db --region eu list --agent-out").unwrap();
    for (path, expected) in [
        ("db show", "tool -s -r --store b db --region eu show --agent-out"),
        ("drop", "tool -s --store b drop --agent-out"),
        ("db", "tool -s -r --store b db --region eu --agent-out"),
    ] {
        assert_eq!(next_commands(&written(&out, Reply::done("x").next("do", Call::new(path))), "do"), [expected]);
    }
    // A cluster is repeated whole, unless it holds the flag that would confirm the call.
    assert_eq!(followed(&tool, "tool -sr db list", Call::new("db show")).0, "tool -sr db show --agent-out");
    assert_eq!(hinted(&tool, "-sr db list", Call::new("drop")), "drop, with your own --staging");
}

#[test]
fn a_suggested_command_repeats_only_what_is_context() {
    let global = [option("confirm"), option("hosts").num_args(1..), switch("dry-run")].map(|arg| arg.global(true));
    let rm = Command::new("rm").confirm_with("--confirm").args([Arg::new("id"), option("name")]);
    let tool = Command::new("tool").args(global).args([option("name"), Arg::new("db")]);
    let tool = tool.subcommands([Command::new("list").args([option("kind"), option("file").env("FILE")]), rm]);
    let plugin = Command::new("cargo").subcommand_required(true).subcommand(tool.clone());
    let rm = || Call::new("rm").arg("1");
    for (command, line, call, expected) in [
        (&tool, "tool --confirm app list", rm(), "tool rm 1"),
        (&tool, "tool list --hosts a b", rm(), "tool rm 1 --hosts a b"),
        (&tool, "tool list --dry-run", rm().without("--dry-run"), "tool rm 1"),
        (&tool, "tool a.db --name x list", rm().option("--name", "y"), "tool a.db --name x rm 1 --name y"),
        (&tool, "tool list --kind k --file f", Call::new("list").without("--kind"), "tool list --file f"),
        (&plugin, "cargo tool --name x list", rm(), "cargo tool --name x rm 1"),
        (&plugin, "cargo tool list", Call::new("tool list"), "cargo tool list"),
    ] {
        let (_, out) = run(command, &format!("{line} --agent-out")).unwrap();
        let next = next_commands(&written(&out, Reply::done("x").next("do", call)), "do");
        assert_eq!(next, [format!("{expected} --agent-out")]);
    }
}

#[test]
fn a_flag_is_spelled_and_placed_as_the_suggested_command_wants() {
    let color = option("color").num_args(0..=1).require_equals(true);
    let tool = with_list([Command::new("diff").args([color, Arg::new("path")])]).arg(option("store").short('s'));
    for (line, call, expected) in [
        ("tool list", Call::new("diff").option("--color", "never"), "tool diff --color=never"),
        ("tool -s a list", Call::new("diff").option("--store", "b"), "tool --store b diff"),
    ] {
        assert_eq!(followed(&tool, line, call).0, format!("{expected} --agent-out"));
    }
}

#[test]
fn arguments_stay_data_and_our_flag_stays_ours() {
    let words = || Arg::new("words").num_args(1..);
    let tool = with_list([
        Command::new("exec").args([Arg::new("host"), words().trailing_var_arg(true)]),
        Command::new("nice").args([Arg::new("by").allow_negative_numbers(true), words().last(true)]),
        Command::new("stash").arg(words()).subcommand(Command::new("clear")),
    ]);
    let exec = || Call::new("exec").arg("web");
    for (path, call, expected) in [
        ("exec", exec().arg("uptime"), &["uptime"][..]),
        ("exec", exec().arg("ls").arg("-l"), &["ls", "-l"]),
        ("exec", exec().arg("ls").rest(["-l"]), &["ls", "-l"]),
        ("exec", exec().rest(["ls", "-l"]), &["ls", "-l"]),
        ("nice", Call::new("nice").arg("-5").rest(["make"]), &["make"]),
        ("stash", Call::new("stash").arg("clear"), &["clear"]),
    ] {
        let (next, matches) = followed(&tool, "tool list", call);
        assert_eq!(values(&matches, path, "words"), expected, "{next}");
    }
}

#[test]
fn an_external_command_is_only_hinted_at() {
    let tool = with_list([]).allow_external_subcommands(true);
    for (call, expected) in
        [(Call::new("ext").arg("list").switch("-x"), "ext list -x"), (Call::new("").arg("ext"), "the program ext")]
    {
        assert_eq!(hinted(&tool, "list", call), expected);
    }
}

#[test]
fn the_target_follows_into_a_child_or_a_sibling() {
    let project = || option("project").env("AGENT_HELP_TEST_PROJECT");
    let remote = Command::new("remote").arg(Arg::new("name")).subcommand(Command::new("show"));
    let [open, close] = ["open", "close"].map(|name| Command::new(name).args([project(), option("label")]));
    let tool = with_list([remote, open, close]);
    for (line, path, expected) in [
        ("tool remote origin", "remote show", "tool remote origin show"),
        ("tool remote origin", "remote fork show", "tool remote fork show"),
        ("tool open --project prod", "list", "tool list"),
    ] {
        assert_eq!(followed(&tool, line, Call::new(path)).0, format!("{expected} --agent-out"));
    }
    assert_eq!(hinted(&tool, "remote origin", Call::new("remote shwo")), "remote shwo");
    let hint = hinted(&tool, "open --project prod --label bug", Call::new("close"));
    assert_eq!(hint, "close, with your own --project, --label where that applies");
}

#[test]
fn repeated_flags_keep_their_values_and_take_no_more() {
    let tool = with_list([Command::new("show")]).flag_needs("--reason", "--force").args([
        option("hosts").num_args(1..).action(ArgAction::Append),
        option("exec").num_args(1..).value_terminator("end"),
        option("verbose").short('v').action(ArgAction::Count),
        option("password").default_value("postgres"),
        option("url"),
        option("reason"),
        switch("force"),
    ]);
    let (next, matches) = followed(&tool, "tool -v -v --url main/db --hosts a --verbose list", Call::new("show"));
    assert_eq!((matches.subcommand_name(), matches.get_count("verbose")), (Some("show"), 3), "{next}");
    assert_eq!(["url", "hosts"].map(|id| values(&matches, "", id).join(" ")), ["main/db", "a"], "{next}");
    assert_eq!(followed(&tool, "tool -vvvv list", Call::new("show")).1.get_count("verbose"), 4);
    for (line, names) in [
        ("--exec x y end list", "--exec"),
        ("--url postgres/db list", "--url"),
        ("--url postgres://h/db list", "--url where that applies"),
        ("--reason why --force list", "--reason, --force where that applies"),
    ] {
        assert_eq!(hinted(&tool, line, Call::new("show")), format!("show, with your own {names}"));
    }
}

#[test]
fn a_flag_that_may_confirm_is_not_passed_on_with_a_value() {
    let tool = with_list([Command::new("show")]).args([
        option("yes").value_parser(clap::value_parser!(bool)),
        option("force").num_args(0..=1).require_equals(true),
    ]);
    for (line, name) in [("--yes true list", "--yes"), ("--force=all list", "--force")] {
        assert_eq!(hinted(&tool, line, Call::new("show")), format!("show, with your own {name} where that applies"));
    }
}

#[test]
fn a_command_is_built_only_when_a_reply_suggests_it() {
    let costly = Command::new("costly").defer(|_| panic!("built for no reason"));
    let tool = with_list([Command::new("show"), costly]).arg(option("store"));
    let (_, out) = run(&tool, "tool --store a list --agent-out").unwrap();
    assert_eq!(written(&out, Reply::done("x")), "ok x\nstatus done\n");
    assert_eq!(followed(&tool, "tool list", Call::new("show")).0, "tool show --agent-out");
}

#[test]
fn what_cannot_be_repeated_exactly_is_named_in_a_hint() {
    let db = || option("db").env("AGENT_HELP_TEST_DB");
    let fix = || switch("fix").env("AGENT_HELP_TEST_FIX");
    let stash = Command::new("stash").args_conflicts_with_subcommands(true).arg(db());
    let tool = with_list([
        Command::new("lint").args([db(), fix()]).flag_effect("--fix", Effect::Write),
        Command::new("fmt").args([db().conflicts_with("file"), option("file"), fix()]),
        Command::new("pick").arg(db().value_parser(["a", "b"])),
        stash.subcommand(Command::new("pop").arg(db())),
        Command::new("open").args([db().conflicts_with("path"), Arg::new("path")]),
        Command::new("node").arg(db().global(true)).subcommand(Command::new("ls")),
    ]);
    let loose = |name| option(name).num_args(0..=1);
    let tool = tool.args([option("token"), option("store"), loose("opt"), loose("color").global(true)]);
    let (external, rooted) = (tool.clone().allow_external_subcommands(true), tool.clone().arg(Arg::new("dir")));
    let call = Call::new;
    for (tool, line, call, expected) in [
        (&tool, "lint --fix", call("fmt"), "fmt, with your own --fix where that applies"),
        (&tool, "lint --db x", call("open").arg("f"), "open f, with your own --db where that applies"),
        (&tool, "node --db x ls --db y", call("fmt"), "fmt, with your own --db where that applies"),
        (&tool, "lint --db x", call("pick"), "pick, with your own --db where that applies"),
        (&tool, "stash --db x", call("stash pop"), "stash pop, with your own --db"),
        (&tool, "list", call("fmt").switch("--opt"), "fmt --opt"),
        (&tool, "--token SENTINEL list", call("fmt SENTINEL"), "fmt _, with your own --token where that applies"),
        (&tool, "list", call("fmt").switch("--file=a://u:pw@h"), "fmt _"),
        (&external, "--store a list", call("ext"), "ext, with your own --store"),
        (&rooted, "-- -d", call("list"), "list, with your own dir"),
        (&rooted, "a list", call("unlisted"), "unlisted"),
    ] {
        assert_eq!(hinted(tool, line, call), expected);
    }
}
