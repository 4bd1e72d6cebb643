//! The adapter and core together, through clap.

mod calls;
mod errors;
mod gates;
mod json;
mod ladder;
mod pages;
mod pass_through;
mod replies;
mod routing;
mod verify;
mod words;

use agent_help_clap::{Exit, Options, Out};
use agent_help_testkit::{answer, words};
use clap::{Arg, ArgAction, ArgMatches, Command};

fn run(command: &Command, line: &str) -> Result<(ArgMatches, Out), Exit> {
    agent_help_clap::try_get_matches_from(command.clone(), words(line), &Options::new())
}

/// The records that answer `line`.
#[track_caller]
fn said(command: &Command, line: &str) -> String {
    answer(run(command, line))
}

fn transcript(command: &Command, lines: &[&str]) -> String {
    agent_help_testkit::transcript(
        |argv| agent_help_clap::try_get_matches_from(command.clone(), argv, &Options::new()),
        lines,
    )
}

fn option(name: &'static str) -> Arg {
    Arg::new(name).long(name)
}

fn switch(name: &'static str) -> Arg {
    option(name).action(ArgAction::SetTrue)
}

fn number(name: &'static str) -> Arg {
    option(name).value_parser(clap::value_parser!(u32))
}
