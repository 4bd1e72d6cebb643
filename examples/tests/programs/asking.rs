//! Questions, on one large program that is written for each parser.

use agent_help_core::{Arg, Command, Exit, Options};
use agent_help_testkit::{answer, words};
use bpaf::Parser;

/// The name, summary and one switch of each command.
fn commands() -> Vec<[&'static str; 3]> {
    let mut commands = vec![
        ["prune", "Delete the snapshots that are older than a limit", "--older"],
        ["qingli", "删除旧的快照", "--a"],
        ["fukugen", "バックアップから復元する", "--b"],
        ["vosstanovit", "Восстановить резервную копию", "--c"],
    ];
    let filler = |n| [&*format!("part{n}").leak(), "Adjust one piece of the machinery, with care", "--gently"];
    commands.extend((0..60).map(filler));
    commands
}

fn on_clap(argv: Vec<String>) -> Option<Exit> {
    let command = |[name, about, flag]: [&'static str; 3]| {
        let switch = clap::Arg::new("flag").long(&flag[2..]).action(clap::ArgAction::SetTrue);
        clap::Command::new(name).about(about).arg(switch)
    };
    let hidden = clap::Command::new("teleport").about("Teleport").hide(true);
    let root = clap::Command::new("x").subcommand_required(true).subcommands(commands().into_iter().map(command));
    agent_help_clap::try_get_matches_from(root.subcommand(hidden), argv, &Options::new()).err()
}

fn on_argh(argv: Vec<String>) -> Option<Exit> {
    fn info() -> argh::CommandInfoWithArgs {
        let command = |[name, description, long]: [&'static str; 3]| {
            let (kind, optionality) = (argh::FlagInfoKind::Switch, argh::Optionality::Optional);
            let flag = argh::FlagInfo { kind, optionality, long, short: None, description: "", hidden: false };
            let command =
                argh::CommandInfoWithArgs { name, description, flags: vec![flag].leak(), ..Default::default() };
            argh::SubCommandInfo { name, command }
        };
        argh::CommandInfoWithArgs {
            name: "x",
            commands: commands().into_iter().map(command).collect(),
            ..Default::default()
        }
    }
    agent_help_argh::try_from_info(info, |_, _| Ok(()), argv, &Options::new()).err()
}

fn on_bpaf(argv: Vec<String>) -> Option<Exit> {
    let command = |[name, about, flag]: [&'static str; 3]| {
        bpaf::long(&flag[2..]).switch().to_options().descr(about).command(name)
    };
    let build = move || {
        let hidden = command(["teleport", "Teleport", "--far"]).hide().boxed();
        bpaf::choice(commands().into_iter().map(move |row| command(row).boxed()).chain([hidden])).to_options()
    };
    agent_help_bpaf::try_run_from(build, argv, &Options::new()).err()
}

fn by_hand(argv: Vec<String>) -> Option<Exit> {
    let command = |[name, about, flag]: [&'static str; 3]| Command::new(name).about(about).arg(Arg::switch(flag));
    let hidden = || Command::new("teleport").about("Teleport").hidden(true);
    let describe = || Command::new("x").subcommands(commands().into_iter().map(command)).subcommand(hidden());
    agent_help_manual::try_intercept_from(describe, argv, &Options::new()).err()
}

/// The answer to `argv`, which is the same on every parser.
#[track_caller]
fn asked(argv: Vec<String>) -> String {
    let answers = [on_clap, on_argh, on_bpaf, by_hand].map(|run| answer::<()>(Err(run(argv.clone()).unwrap())));
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:#?}");
    answers[0].clone()
}

#[test]
fn the_best_command_comes_first_and_whole_in_any_script() {
    for (line, name) in [
        ("--agent-help='remove old snapshots'", "prune"),
        ("--agent-help remove old snapshots", "prune"),
        ("--agent-help=删除快照", "qingli"),
        ("--agent-help=バックアップを復元したい", "fukugen"),
        ("--agent-help='ВОССТАНОВИТЬ копию'", "vosstanovit"),
    ] {
        let page = asked(words(&format!("x {line}")));
        assert!(
            page.starts_with(&format!("ah2 x {name} :: ")) && page.contains("\nflag --") && page.len() < 1_000,
            "{page}"
        );
    }
}

#[test]
fn no_match_says_so_and_gives_the_index_and_hidden_things_never_match() {
    for question in ["teleport", "weather", "???"] {
        let page = asked(words(&format!("x --agent-help={question}")));
        assert!(
            page.starts_with("ah1 x :: _\nnote no match") && page.contains("\ncmd prune") && !page.contains("teleport"),
            "{page}"
        );
    }
}

#[test]
fn a_small_scope_is_given_whole_whatever_the_question() {
    assert_eq!(asked(words("x prune --agent-help=weather")), asked(words("x prune --agent-help=all")));
}

#[test]
fn a_huge_question_is_refused() {
    for question in [
        vec![format!("--agent-help={}", "word ".repeat(200_000))],
        [vec!["--agent-help".into()], vec!["word".into(); 200_000]].concat(),
    ] {
        let error = asked([vec!["x".to_owned()], question].concat());
        assert_eq!(
            error,
            "err invalid_value flag=--agent-help\nhint a question has at most 2000 bytes; ask in a few words\n"
        );
    }
}
