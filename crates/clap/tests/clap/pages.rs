//! What clap knows, on the page.

use agent_help_clap::{Annotate, Effect, Options, Type};
use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgGroup, Command, CommandFactory, Parser, ValueHint, value_parser};

use crate::{number, option, run, said, switch, transcript};

#[test]
fn types_and_forms() {
    let megabytes = |text: &str| text.trim_end_matches("MB").parse::<u64>();
    let tool = Command::new("tool").about("Do things. Then more.").args([
        Arg::new("mode").required(true).value_parser(["fast", "very slow"]).help("How to go"),
        Arg::new("files").num_args(0..).value_parser(value_parser!(std::path::PathBuf)),
        option("ratio").value_parser(value_parser!(f32)).default_value("0.5"),
        option("site").value_hint(ValueHint::Url).default_value("https://me:hunter2@example.com/"),
        option("size").value_parser(megabytes).default_value("10MB").value_name("BYTES"),
        option("cache").value_parser(value_parser!(bool)),
        option("color").num_args(0..=1).require_equals(true).value_name("WHEN").value_parser(["always", "never"]),
        option("tags").value_delimiter(',').default_values(["a", "b c"]),
        option("point").value_names(["X", "Y"]).value_parser(value_parser!(i32)),
        option("inputs").num_args(1..),
        option("exec").num_args(1..).value_terminator(";"),
        option("label").action(ArgAction::Append).required(true).env("TOOL_LABEL"),
        option("rev").short('r').value_name("REVSET").visible_alias("revision"),
        option("verbose").short('v').action(ArgAction::Count),
        Arg::new("long").short('l').action(ArgAction::SetTrue).help("Like -r, but long"),
        switch("a").conflicts_with("b"),
        switch("b").conflicts_with("a"),
        switch("list").exclusive(true),
    ]);
    insta::assert_snapshot!(transcript(&tool, &["tool --agent-help"]));
}

#[test]
fn places_in_the_use_line() {
    let rest = || Arg::new("args").num_args(1..);
    let tool = Command::new("tool").subcommand_required(true).arg(option("profile").required(true)).subcommands([
        Command::new("last").arg(Arg::new("target").required(true)).arg(rest().last(true)).arg(switch("release")),
        Command::new("exec").arg(rest().required(true).trailing_var_arg(true)).arg(option("env").num_args(1..)),
        Command::new("pick")
            .args([switch("all"), number("id"), Arg::new("name")])
            .group(ArgGroup::new("which").args(["all", "id", "name"]).required(true)),
        Command::new("either").args([switch("x").required(true).conflicts_with("y"), switch("y").required(true)]),
        Command::new("remote")
            .arg(switch("verbose"))
            .arg(option("host").required(true))
            .subcommand(Command::new("add")),
        Command::new("stash")
            .args_conflicts_with_subcommands(true)
            .arg(option("message"))
            .subcommand(Command::new("pop")),
        Command::new("plugin").allow_external_subcommands(true),
    ]);
    let commands = ["", "last", "exec", "pick", "either", "remote", "remote add", "stash", "stash pop", "plugin"];
    let lines = commands.map(|path| format!("tool {path} --agent-help"));
    insta::assert_snapshot!(transcript(&tool, &lines.each_ref().map(String::as_str)));
    agent_help_clap::verify(tool, &Options::new()).unwrap();
}

#[test]
fn nothing_hidden_shows() {
    let tool = Command::new("tool").subcommand(Command::new("zz-command").hide(true)).subcommand(
        Command::new("go").alias("zz-alias").args([
            switch("zz-flag").hide(true),
            switch("zz-nowhere").hide_short_help(true).hide_long_help(true),
            switch("long-help-only").hide_short_help(true).alias("zz-old").conflicts_with("zz-flag"),
            option("kind")
                .value_parser([PossibleValue::new("plain"), PossibleValue::new("zz-value").hide(true)])
                .default_value("zz-value"),
            option("format").value_parser(["zz-listed"]).hide_possible_values(true),
            option("region").default_value("zz-default").hide_default_value(true).env("ZZ_ENV").hide_env(true),
        ]),
    );
    for line in ["tool --agent-help", "tool go --agent-help", "tool --agent-help=all", "tool --agent-catalog"] {
        let page = said(&tool, line);
        assert!(page.contains("--long-help-only") && !page.to_lowercase().contains("zz"), "{page}");
    }
}

#[test]
fn a_deferred_subcommand_shows_its_arguments() {
    let nested = |command: Command| command.subcommand(Command::new("deep").arg(number("depth")));
    let tool = Command::new("tool")
        .subcommand(Command::new("lazy").defer(|command| command.about("Late").arg(number("jobs"))))
        .subcommand(Command::new("group").defer(nested));
    assert!(said(&tool, "tool lazy --agent-help").contains("flag --jobs:int opt"));
    let index = said(&tool, "tool --agent-help");
    assert!(
        index.contains("cmd lazy [--jobs int] :: Late\n") && index.contains("cmd group deep [--depth int]"),
        "{index}"
    );
}

#[test]
fn a_global_shows_under_its_own_command_and_not_under_a_sibling() {
    let tool = Command::new("tool")
        .arg(switch("root").global(true))
        .subcommand(Command::new("a").arg(switch("shared").global(true)).subcommand(Command::new("b")))
        .subcommand(Command::new("sibling"));
    assert_eq!(
        said(&tool, "tool a b --agent-help"),
        "ah2 tool a b\nuse tool a b [--shared]\nnote inherited=--root\nflag --shared:bool opt :: _\n"
    );
    assert_eq!(said(&tool, "tool sibling --agent-help"), "ah2 tool sibling\nuse tool sibling\nnote inherited=--root\n");
}

#[test]
fn a_global_may_conflict_with_a_group() {
    let tool = Command::new("tool")
        .args([switch("a"), switch("quiet").global(true).conflicts_with("loud")])
        .group(ArgGroup::new("loud").arg("a"));
    assert!(said(&tool, "tool --agent-help").contains("flag --quiet:bool opt conflicts=--a ::"));
}

#[test]
fn a_hostile_description_stays_one_clean_record() {
    let tool =
        Command::new("tool").arg(switch("x").help("\u{1b}[1;31mred\u{1b}[0m\nnext \"rm -rf\" :: more\u{2028}err x"));
    let page = said(&tool, "tool --agent-help");
    assert_eq!(page.lines().nth(2), Some("flag --x:bool opt :: red next \"rm -rf\" :: more err x"));
    assert_eq!(page.lines().filter(|line| !line.starts_with("note --agent-out")).count(), 3);
}

#[test]
fn a_multicall_applet_is_the_program() {
    let busybox =
        Command::new("busybox").multicall(true).subcommand(Command::new("ls").about("List").arg(switch("all")));
    insta::assert_snapshot!(transcript(
        &busybox,
        &["/bin/ls --agent-help", "/bin/ls --al --agent-out", "other --agent-help"]
    ));
}

#[test]
fn a_cargo_plugin_is_the_program() {
    #[derive(Parser)]
    #[command(name = "cargo", bin_name = "cargo")]
    enum Cargo {
        /// Tidy the workspace
        #[command(effect = Effect::Write, example = "cargo tidy --check")]
        Tidy {
            /// Change nothing
            #[arg(long)]
            check: bool,
        },
    }
    let lines = ["cargo-tidy tidy --agent-help", "cargo-tidy tidy --chek --agent-out"];
    insta::assert_snapshot!(transcript(&Cargo::command(), &lines));
    agent_help_clap::verify(Cargo::command(), &Options::new()).unwrap();
}

#[test]
fn attributes_annotate_without_changing_human_help() {
    /// Wipe a disk
    #[derive(Parser)]
    #[command(name = "wipe", destructive = true, requires_auth = true, interactive = true, output = "Report")]
    #[command(effect = Effect::Destructive, example = "sda", value_type("disk", Type::Id), exit_code(3, "Busy"))]
    struct Annotated {
        disk: String,
    }
    /// Wipe a disk
    #[derive(Parser)]
    #[command(name = "wipe")]
    struct Plain {
        disk: String,
    }
    insta::assert_snapshot!(transcript(&Annotated::command(), &["wipe --agent-help=all"]));
    for line in ["wipe --help", "wipe", "wipe a b"] {
        let shown = |command| run(&command, line).map(drop).map_err(|exit| (exit.stdout(), exit.stderr()));
        assert_eq!(shown(Annotated::command()), shown(Plain::command()));
    }
}

#[test]
fn a_large_exclusive_group_is_stated_once_and_not_pair_by_pair() {
    let formats = ["csv", "json", "yaml", "zz-xml", "toml"];
    let tool = Command::new("tool")
        .args(formats.map(|name| switch(name).hide(name.starts_with("zz"))))
        .arg(switch("pretty").conflicts_with("csv"))
        .group(ArgGroup::new("format").args(formats));
    let page = said(&tool, "tool --agent-help");
    let rules: Vec<_> = page.lines().filter(|line| line.contains('=')).collect();
    assert_eq!(rules, ["note at_most_one=--csv|--json|--yaml|--toml", "flag --pretty:bool opt conflicts=--csv :: _"]);
}

#[test]
fn an_index_states_each_root_flag_once() {
    let flags = ["a", "b", "c", "d"].map(switch);
    let tool = Command::new("tool").subcommand_required(true).args(flags).arg(option("tag").num_args(0..=1));
    let tool = tool.subcommand(Command::new("run"));
    let index = said(&tool, "tool --agent-help");
    assert!(index.contains("\nuse tool [flags] [--tag[=str]] <cmd>\nflag --a:bool opt"), "{index}");
    assert!(run(&tool, "tool --a --tag=x run").is_ok());

    let no_room = Options::new().index_budget(250);
    let index =
        agent_help_testkit::answer(agent_help_clap::try_get_matches_from(tool, ["tool", "--agent-help"], &no_room));
    assert!(index.contains("[--a] [--b] [--c] [--d] [--tag[=str]] <cmd>") && !index.contains("\nflag "), "{index}");
}

#[test]
fn a_folded_index_keeps_what_a_group_requires_and_leaves_long_enums_to_the_detail_page() {
    let pick = |name, values: &[&'static str]| Arg::new(name).required(true).value_parser(values.to_vec());
    let tool = Command::new("tool").subcommand_required(true).subcommands([
        Command::new("init").about("Print the script").arg(pick("shell", &["a", "b", "c", "d", "e"])),
        Command::new("env")
            .subcommand_required(true)
            .arg(pick("stage", &["dev", "prod"]))
            .subcommands(["up", "down"].map(Command::new)),
    ]);
    let options = Options::new().index_budget(0);
    let index =
        agent_help_testkit::answer(agent_help_clap::try_get_matches_from(tool, ["tool", "--agent-help"], &options));
    assert!(
        index.contains("\ncmd init <shell> :: Print the script\ncmd env <stage:enum(dev|prod)> <up|down> ::"),
        "{index}"
    );
}

#[test]
fn a_letter_is_given_when_a_description_has_it_in_a_cluster() {
    let flags = [switch("ends").short('E'), switch("tabs").short('T'), switch("number").short('n')];
    let tool = Command::new("tool").args(flags).arg(switch("all").help("Same as -ET, unlike find -not"));
    let page = said(&tool, "tool --agent-help");
    assert!(page.contains("short=-E") && page.contains("short=-T") && !page.contains("short=-n"), "{page}");
}
