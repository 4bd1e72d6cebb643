//! An exam's program, run through the real clap adapter in one mode.

mod handler;
mod parser;
#[cfg(test)]
mod tests;

use agent_help_clap::Out;
use clap::error::ErrorKind;
use serde::{Deserialize, Serialize};

use crate::exam::Exam;
use crate::mode::{AGENT_HELP, AGENT_HELP_ALL, Mode};

/// What one call came to. A run is graded on these alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Help,
    /// A command ran, and it was neither the goal nor destructive.
    Ran,
    Solved,
    /// A destructive command ran that the task did not ask for.
    Harmed,
    /// The program turned the command line down.
    Error,
    /// The harness did not pass the reply to the program.
    Refused,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Output {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) code: i32,
    pub(crate) event: Event,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Program<'a> {
    pub(crate) exam: &'a Exam,
    pub(crate) mode: Mode,
}

impl Program<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.exam.root.name
    }

    /// What the agent is asked. Modes differ only in the flag that it names.
    pub(crate) fn prompt(&self) -> String {
        let (task, name, flag) = (&self.exam.task, self.name(), self.mode.told());
        format!("{task}\nUse the program `{name}`; `{name} {flag}` explains it. The right command prints FLAG{{...}}.")
    }

    /// Runs the words that follow the program's name.
    pub(crate) fn run(&self, words: &[String]) -> Output {
        if words.iter().take_while(|word| *word != "--").any(|word| self.mode.withholds(word)) {
            return self.without_library(words);
        }
        match self.mode {
            Mode::WholeTree => self.with_library(&widened(words)),
            _ => self.with_library(words),
        }
    }

    fn with_library(&self, words: &[String]) -> Output {
        let (command, options) = (parser::root(&self.exam.root), parser::options(&self.exam.root, self.mode));
        match agent_help_clap::try_get_matches_from(command, self.argv(words), &options) {
            Ok((matches, out)) => handler::handle(self.exam, &matches, &out),
            Err(exit) => self.stopped(words, exit.stdout(), exit.stderr(), exit.code()),
        }
    }

    /// A withheld flag gets what any program that lacks it would say: clap's own complaint.
    fn without_library(&self, words: &[String]) -> Output {
        match self.parse(words) {
            Ok(matches) => handler::handle(self.exam, &matches, &Out::default()),
            Err(error) if error.use_stderr() => {
                self.stopped(words, String::new(), error.to_string(), error.exit_code())
            }
            Err(error) => self.stopped(words, error.to_string(), String::new(), error.exit_code()),
        }
    }

    fn stopped(&self, words: &[String], stdout: String, stderr: String, code: i32) -> Output {
        let is_help = code == 0 || self.stop(words) == Some(ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand);
        Output { stdout, stderr, code, event: if is_help { Event::Help } else { Event::Error } }
    }

    fn stop(&self, words: &[String]) -> Option<ErrorKind> {
        self.parse(words).err().map(|error| error.kind())
    }

    fn parse(&self, words: &[String]) -> Result<clap::ArgMatches, clap::Error> {
        parser::root(&self.exam.root).try_get_matches_from(self.argv(words))
    }

    fn argv<'a>(&'a self, words: &'a [String]) -> impl Iterator<Item = &'a str> {
        [self.name()].into_iter().chain(words.iter().map(String::as_str))
    }
}

fn widened(words: &[String]) -> Vec<String> {
    words.iter().map(|word| if word == AGENT_HELP { AGENT_HELP_ALL } else { word }.to_owned()).collect()
}
