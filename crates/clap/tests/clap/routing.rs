//! A word is ours only where the program's parser would read it as a flag.

use agent_help_clap::{BREADCRUMB, Options};
use clap::{Arg, ArgMatches, Command};

use crate::{option, run, said, switch};

fn tool() -> Command {
    Command::new("tool").arg(option("profile").required(true)).subcommands([
        Command::new("scan").alias("look").short_flag('S').long_flag("scan-now").args([
            option("pattern").allow_hyphen_values(true),
            option("files").num_args(1..),
            switch("deep").short('d'),
            Arg::new("target"),
        ]),
        Command::new("push"),
        Command::new("run").args([Arg::new("name"), Arg::new("args").num_args(0..).last(true)]),
    ])
}

/// The values of `id` in the innermost matches, once the word has been passed through.
#[track_caller]
fn passed(command: &Command, line: &str, id: &str) -> Vec<String> {
    let (matches, out) = run(command, line).unwrap();
    assert!(!out.is_agent());
    let mut matches: &ArgMatches = &matches;
    while let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    matches.get_raw(id).unwrap().map(|word| word.to_string_lossy().into_owned()).collect()
}

#[test]
fn the_word_is_data_in_a_trailing_command() {
    let command =
        Arg::new("command").num_args(1..).trailing_var_arg(true).value_hint(clap::ValueHint::CommandWithArguments);
    let timeout = Command::new("timeout").args([Arg::new("duration"), command]);
    assert_eq!(passed(&timeout, "timeout 5 child --agent-help", "command"), ["child", "--agent-help"]);
    assert!(said(&timeout, "timeout 5 --agent-help").starts_with("ah2 timeout\n"));
}

#[test]
fn the_word_is_data_after_an_escape_and_as_a_value() {
    assert_eq!(passed(&tool(), "tool --profile p run x -- --agent-help", "args"), ["--agent-help"]);
    assert_eq!(passed(&tool(), "tool --profile p scan --pattern --agent-out", "pattern"), ["--agent-out"]);
}

#[test]
fn the_word_is_data_in_an_external_subcommand() {
    let tool = Command::new("tool").allow_external_subcommands(true).subcommand(Command::new("own"));
    assert_eq!(passed(&tool, "tool plugin --agent-help", ""), ["--agent-help"]);
}

#[test]
fn the_program_wins_a_name_clash() {
    let tool = Command::new("tool").arg(option("agent-out"));
    assert_eq!(passed(&tool, "tool --agent-out file", "agent-out"), ["file"]);
    assert!(said(&tool, "tool --agent-help").starts_with("ah2"));
}

#[test]
fn help_finds_its_command() {
    for (line, header) in [
        ("tool --profile push scan --agent-help", "ah2 tool scan"),
        ("tool scan --agent-help", "ah2 tool scan"),
        ("tool --agent-help scan", "ah2 tool scan"),
        ("tool help scan --agent-help", "ah2 tool scan"),
        ("tool scan --bogus --agent-help", "ah2 tool scan"),
        ("tool scan --help --agent-out", "ah2 tool scan"),
        ("tool look --agent-help", "ah2 tool scan alias=look"),
        ("tool -Sd --agent-help", "ah2 tool scan"),
        ("tool --scan-now --agent-help", "ah2 tool scan alias=--scan-now"),
        ("tool nosuch --agent-help", "ah1 tool :: _"),
        ("tool nosuch scan --agent-help", "ah1 tool :: _"),
        ("tool --bogus x scan --agent-help", "ah2 tool scan"),
        ("tool sc --agent-help", "ah1 tool :: _"),
    ] {
        assert_eq!(said(&tool(), line).lines().next(), Some(header), "{line}");
    }
}

#[test]
fn prefixes_count_only_where_clap_infers_them() {
    let inferring = tool().infer_subcommands(true).infer_long_args(true);
    assert!(said(&inferring, "tool --prof push sc --agent-help").starts_with("ah2 tool scan"));
    assert_eq!(passed(&inferring, "tool --profile p scan --patt --agent-out", "pattern"), ["--agent-out"]);
    assert!(said(&tool(), "tool --profile p scan --patt --agent-out").starts_with("err unknown_flag flag=--patt"));
}

#[test]
fn removing_our_word_never_reinterprets_the_rest() {
    for line in ["tool --profile p scan --files a b --agent-out c", "tool --profile --agent-out p scan"] {
        assert!(said(&tool(), line).starts_with("err misplaced_flag flag=--agent-out\n"), "{line}");
    }
    assert!(run(&tool(), "tool --profile p scan --files a b --agent-out --deep c").unwrap().1.is_agent());
}

#[test]
fn agent_out_breaks_none_of_claps_rules() {
    let exclusive = Command::new("tool").args([switch("list").exclusive(true), Arg::new("name").required(true)]);
    assert!(run(&exclusive, "tool --list --agent-out").is_ok());
    let apart = Command::new("tool").args_conflicts_with_subcommands(true).subcommand(Command::new("go"));
    assert!(run(&apart, "tool --agent-out go").is_ok());
    let needy = Command::new("tool").arg_required_else_help(true).arg(Arg::new("file"));
    assert!(said(&needy, "tool --agent-out").starts_with("err missing_arg arg=file\n"));
}

#[test]
fn every_human_help_page_ends_with_the_breadcrumb() {
    let custom = tool().after_help("Bye").arg_required_else_help(true).version("1");
    for line in ["tool --help", "tool -h", "tool scan --help", "tool help scan", "tool"] {
        let exit = run(&custom, line).unwrap_err();
        let page = if exit.code() == 0 { exit.stdout() } else { exit.stderr() };
        assert_eq!(page.lines().last(), Some(BREADCRUMB), "{line}");
    }
    assert_eq!(run(&custom, "tool --version").unwrap_err().stdout(), "tool 1\n");
    let exit = agent_help_clap::try_get_matches_from(custom, ["tool", "-h"], &Options::new().breadcrumb(false));
    assert!(exit.unwrap_err().stdout().ends_with("Bye\n"));
}

#[test]
fn help_teaches_asking_once_the_program_outgrows_a_page() {
    let teaches = |more: usize| {
        let name = |number: usize| &*format!("c{number}").leak();
        let leaves = (0..16).map(|number| Command::new(name(number)).arg(switch("all")));
        let tool = Command::new("tool").subcommands(leaves).subcommands((16..16 + more).map(name).map(Command::new));
        run(&tool, "tool c0 --help").unwrap_err().stdout().contains("\nAsk in words")
    };
    assert_eq!([0, 1, 100].map(teaches), [false, true, true]);
}
