//! A description beside a parser that knows nothing of it.

use std::ffi::OsString;

use agent_help_manual::{Arg, BREADCRUMB, Command, Description, Effect, Exit, More, Options, Out, Reply, Rows, Type};
use agent_help_testkit::{transcript, words, written};
use lexopt::prelude::*;

fn command() -> Command {
    Command::new("greet")
        .about("Greet someone")
        .effect(Effect::Read)
        .arg(Arg::positional("name", Type::Str).required(true).about("who to greet"))
        .arg(Arg::option("--times", Type::Int).short('n').default_value("1").about("how often"))
        .arg(Arg::option("--token", Type::Str).env("GREET_TOKEN").default_value("SENTINEL").about("a login"))
        .arg(Arg::switch("--shout").about("in capitals"))
        .example("Ada -n 2")
}

fn describe() -> Description {
    Description::lexopt(command())
}

fn parse(args: Vec<OsString>) -> Result<(), lexopt::Error> {
    let (mut parser, mut name) = (lexopt::Parser::from_args(args), None);
    while let Some(arg) = parser.next()? {
        match arg {
            Short('n') | Long("times") => drop(parser.value()?.parse::<u8>()?),
            Long("token") => drop(parser.value()?),
            Long("shout") => {}
            Value(value) if name.is_none() => name = Some(value),
            _ => return Err(arg.unexpected()),
        }
    }
    name.map(drop).ok_or_else(|| "missing name".into())
}

fn run(argv: Vec<String>) -> Result<Out, Exit> {
    let (args, out) = agent_help_manual::try_intercept_from(describe, argv, &Options::new())?;
    parse(args).map_err(|error| agent_help_manual::refuse(&out, error))?;
    Ok(out)
}

#[test]
fn pages_and_errors() {
    let lines = [
        "greet --agent-help",
        "greet --agent-out",
        "greet Ada -n300 --agent-out",
        "greet Ada --tims=2 --agent-out",
        "greet Ada Bob --agent-out",
        "greet Ada --shout=yes --agent-out",
        "greet --agent-out Ada --times",
        "greet Ada --token --agent-help",
    ];
    insta::assert_snapshot!(transcript(run, &lines));
}

#[test]
fn a_person_gets_the_parsers_words_and_help_from_the_description() {
    let exit = run(words("greet Ada --bogus")).unwrap_err();
    assert_eq!((exit.code(), exit.stderr().as_str()), (2, "error: invalid option '--bogus'\n"));
    let help = agent_help_manual::help(describe, ["greet", "--help"], &Options::new()).stdout();
    assert_eq!(help.lines().last(), Some(BREADCRUMB));
    insta::assert_snapshot!(help);
}

#[test]
fn help_teaches_asking_once_the_program_outgrows_a_page() {
    let teaches = |count| {
        let describe = || Command::new("tool").subcommands((0..count).map(|number| Command::new(format!("c{number}"))));
        agent_help_manual::help(describe, ["tool", "--help"], &Options::new()).stdout().contains("\nAsk in words")
    };
    assert_eq!([32, 33].map(teaches), [false, true]);
}

#[test]
fn an_ordinary_run_builds_no_description() {
    let never = || -> Command { panic!("described for a person") };
    let (args, out) = agent_help_manual::try_intercept_from(never, ["greet", "Ada"], &Options::new()).unwrap();
    assert!(args == ["Ada"] && !out.is_agent());
}

#[test]
fn a_secret_is_known_in_a_syntax_that_the_description_did_not_declare() {
    let argv = words("greet Ada --token=SENTINEL --agent-out");
    let (_, out) = agent_help_manual::try_intercept_from(command, argv, &Options::new()).unwrap();
    let reply = written(&out, Reply::done("greeted").more(More::option("--times", 2)));
    assert!(reply.ends_with("hint run your command again with --times 2\n"), "{reply}");
}

#[test]
fn verify_runs_the_programs_own_parser() {
    agent_help_manual::verify(describe, parse, &Options::new()).unwrap();
    let drifted = || command().arg(Arg::switch("--whisper"));
    let error = agent_help_manual::verify(drifted, parse, &Options::new()).unwrap_err();
    assert!(error.problems().len() == 1 && error.to_string().contains("invalid option '--whisper'"), "{error}");
}

#[test]
fn verify_tries_a_default_and_otherwise_asks_for_the_type() {
    let parse = |args: Vec<OsString>| match args.get(1).map(|value| value.to_string_lossy().parse::<u8>()) {
        Some(Err(_)) => Err("--indent expects an integer"),
        _ => Ok(()),
    };
    let verify = |row| agent_help_manual::verify(|| Command::new("tool").rows(row), parse, &Options::new());
    verify("--indent <N>  Spaces [default: 2]").unwrap();
    verify("--indent <N>  Spaces [type: int]").unwrap();
    let error = verify("--indent <N>  Spaces").unwrap_err();
    assert!(error.to_string().contains("give its type with `value_type`"), "{error}");
}
