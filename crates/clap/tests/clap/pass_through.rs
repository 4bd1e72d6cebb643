//! Properties over generated command trees and command lines.

use std::ffi::OsString;

use agent_help_clap::{Annotate, Effect, Exit, Options};
use agent_help_testkit::argv::{seeded, with_ours, without_breadcrumb, words};
use agent_help_testkit::{answer, next_commands};
use clap::builder::ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Command};
use proptest::prelude::*;

const OWN: [&str; 18] = [
    "go", "stop", "g", "st", "--a", "--b", "--c", "--root", "--a=x", "--b=7", "-a", "-ab", "-bx", "-r", "-G", "x", "7",
    "commands",
];

/// A flag of one of these kinds.
fn flag(name: &'static str, kind: u8) -> Arg {
    let arg = Arg::new(name).long(name).short(name.chars().next());
    match kind {
        0 => arg.action(ArgAction::SetTrue),
        1 => arg.action(ArgAction::Count),
        2 => arg.value_parser(ValueParser::os_string()),
        3 => arg.value_parser(clap::value_parser!(i32)).allow_negative_numbers(true),
        4 => arg.value_parser(["x", "y"]).action(ArgAction::Append),
        5 => arg.num_args(1..),
        6 => arg.num_args(0..=1).require_equals(true),
        7 => arg.allow_hyphen_values(true),
        8 => arg.num_args(0..=1),
        _ => arg.num_args(1..).allow_hyphen_values(true).value_terminator("7"),
    }
}

fn positionals(kind: u8) -> Vec<Arg> {
    let (one, many) = (Arg::new("one"), Arg::new("many").num_args(1..));
    match kind {
        0 => vec![one],
        1 => vec![one.required(true), many],
        2 => vec![one, many.trailing_var_arg(true)],
        3 => vec![many.allow_hyphen_values(true)],
        4 => vec![one, many.last(true)],
        5 => vec![many.required(true), one.required(true)],
        _ => Vec::new(),
    }
}

/// The kinds of a command's two flags and of its positionals, and its one setting.
type Node = (u8, u8, u8, u8);

fn node(name: &'static str, (a, b, places, setting): Node) -> Command {
    Command::new(name)
        .args([flag("a", a), flag("b", b).required(setting == 0)])
        .args(positionals(places))
        .arg_required_else_help(setting == 1)
        .allow_external_subcommands(setting == 2)
        .args_conflicts_with_subcommands(setting == 3)
        .subcommand_precedence_over_arg(setting == 4)
        .infer_subcommands(setting == 5)
        .infer_long_args(setting == 6)
        .effect(Effect::Read)
}

/// Numbers and not a `Command`, so that a failing case is short to read.
type Tree = ([Node; 4], u8, u8);

fn trees() -> impl Strategy<Value = Tree> {
    (prop::array::uniform4((0..10_u8, 0..10_u8, 0..9_u8, 0..14_u8)), 0..10_u8, 0..4_u8)
}

fn build(([root, go, inner, stop], kind, shape): Tree) -> Command {
    let root = node("tool", root).version("1").arg(flag("root", kind).global(shape % 2 == 0));
    let go = node("go", go).short_flag('G').subcommand(node("stop", inner));
    if shape == 3 { root } else { root.subcommands([go, node("stop", stop)]) }
}

type Seen = Result<ArgMatches, (String, String, i32)>;

fn plain(command: Command, argv: &[OsString]) -> Seen {
    command.try_get_matches_from(argv).map_err(|error| match error.use_stderr() {
        true => (String::new(), error.to_string(), error.exit_code()),
        false => (error.to_string(), String::new(), error.exit_code()),
    })
}

fn ours(command: Command, argv: &[OsString]) -> Result<(ArgMatches, bool), Exit> {
    agent_help_clap::try_get_matches_from(command, argv, &Options::new())
        .map(|(matches, out)| (matches, out.is_agent()))
}

fn named(words: Vec<OsString>) -> Vec<OsString> {
    [vec!["tool".into()], words].concat()
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn without_our_flags_a_run_is_claps_own(tree in trees(), argv in words(&OWN, 5).prop_map(named)) {
        let command = build(tree);
        let seen = ours(command.clone(), &argv).map(|(matches, _)| matches).map_err(|exit| {
            (without_breadcrumb(&exit.stdout()).to_owned(), without_breadcrumb(&exit.stderr()).to_owned(), exit.code())
        });
        prop_assert_eq!(seen, plain(command, &argv));
    }

    /// The oracle is clap itself, with the word declared as a global flag.
    #[test]
    fn a_word_is_ours_wherever_clap_would_read_a_flag(
        tree in trees(),
        (before, after) in (words(&OWN, 3), words(&OWN, 2)),
    ) {
        let command = build(tree);
        let argv = named([before, vec!["--agent-help".into()], after].concat());
        let declared = command.clone().arg(Arg::new("probe").long("agent-help").global(true).action(ArgAction::SetTrue));
        // Before any `--`, a trailing positional that is no known child command does not get the word.
        let is_escaped = argv.iter().take_while(|word| *word != "--agent-help").any(|word| word == "--");
        let is_ambiguous = argv.iter().any(|word| word == "--agent" || word == "--a" || word == "--a=x" || word == "--=");
        let Some(oracle) = plain(declared, &argv).ok().filter(|_| !is_ambiguous) else { return Ok(()) };
        match ours(command.clone(), &argv) {
            Ok((matches, _)) => prop_assert!(!oracle.get_flag("probe") && Ok(matches) == plain(command, &argv)),
            Err(exit) => prop_assert!(exit.stdout().starts_with("ah") && (oracle.get_flag("probe") || !is_escaped), "{exit:?}"),
        }
    }

    #[test]
    fn with_our_flags_nothing_panics_and_every_answer_is_sound(
        tree in trees(),
        argv in with_ours(words(&OWN, 5)).prop_map(named),
    ) {
        let command = build(tree);
        let Err(exit) = ours(command.clone(), &argv) else { return Ok(()) };
        if ["ah", "err "].iter().any(|start| exit.stdout().starts_with(start)) {
            for retry in next_commands(&answer::<()>(Err(exit)), "retry").iter() {
                prop_assert!(crate::run(&command, retry).is_ok(), "{retry}");
            }
        }
    }
}
