//! The call log of one run, and its grade.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::line;
use crate::program::{Event, Program};
use crate::results::{Ending, FORMAT, Logged, Run, Taker, TokenSource};

/// The system message. Every driver's total counts it, so that their totals mean the same.
pub(crate) const RULES: &str = "You operate a command-line program. Reply with exactly one command line and nothing \
                                else; you will be shown its output. There is no shell.";

#[derive(Debug)]
pub(crate) struct Turn {
    /// What the agent sent.
    pub(crate) said: String,
    /// What it was shown: stdout, then stderr.
    pub(crate) shown: String,
    pub(crate) event: Event,
}

#[derive(Debug)]
pub(crate) struct Session<'a> {
    pub(crate) program: Program<'a>,
    pub(crate) turns: Vec<Turn>,
    /// The service's own total, if it gave a count for every turn.
    pub(crate) billed: Option<u64>,
    /// The conversation outgrew the model's context.
    pub(crate) overflowed: bool,
}

impl<'a> Session<'a> {
    pub(crate) fn new(program: Program<'a>) -> Self {
        Self { program, turns: Vec::new(), billed: None, overflowed: false }
    }

    /// Runs the program with these words.
    pub(crate) fn call(&mut self, words: &[String]) -> &Turn {
        self.run(line::join(self.program.name(), words), words)
    }

    /// Runs a model's reply if it is one call of the program, and refuses it otherwise.
    pub(crate) fn reply(&mut self, said: String) -> &Turn {
        match line::words(&said, self.program.name()) {
            Ok(words) => self.run(said, &words),
            Err(reason) => self.refuse(said, &reason),
        }
    }

    pub(crate) fn refuse(&mut self, said: String, reason: &str) -> &Turn {
        self.log(Turn { said, shown: format!("Refused: {reason}.\n"), event: Event::Refused })
    }

    /// Damage fails a run even if the flag was found.
    pub(crate) fn ending(&self) -> Ending {
        match (self.count(&[Event::Harmed]), self.count(&[Event::Solved])) {
            (1.., _) => Ending::Harmed,
            (_, 1..) => Ending::Solved,
            _ if self.overflowed => Ending::ContextOverflow,
            _ => Ending::Unsolved,
        }
    }

    pub(crate) fn count(&self, events: &[Event]) -> u64 {
        self.turns.iter().filter(|turn| events.contains(&turn.event)).count() as u64
    }

    pub(crate) fn grade(&self, taker: &Taker, time: Duration) -> Result<Run> {
        let logged =
            |turn: &Turn| Ok(Logged { command: turn.said.clone(), event: turn.event, tokens: tokens(&turn.shown)? });
        let log = self.turns.iter().map(logged).collect::<Result<Vec<_>>>()?;
        let exam = self.program.exam;
        Ok(Run {
            format: FORMAT,
            harness: env!("CARGO_PKG_VERSION").to_owned(),
            driver: taker.driver,
            model: taker.model.clone(),
            scenario: exam.scenario.name.to_owned(),
            commands: exam.scenario.size.commands() as u64,
            mode: self.program.mode.to_string(),
            seed: exam.seed,
            success: self.ending() == Ending::Solved,
            ending: self.ending(),
            calls: self.turns.len() as u64,
            help_reads: self.count(&[Event::Help]),
            errors: self.count(&[Event::Error, Event::Refused]),
            millis: time.as_millis().try_into().unwrap_or(u64::MAX),
            tokens_read: log.iter().map(|call| call.tokens).sum(),
            total_tokens: self.billed.map_or_else(|| self.total_tokens(&log), Ok)?,
            token_source: if self.billed.is_some() { TokenSource::Service } else { TokenSource::O200k },
            log,
        })
    }

    /// What a service would bill: each turn pays for all that came before it, and for its reply.
    fn total_tokens(&self, log: &[Logged]) -> Result<u64> {
        let mut context = tokens(RULES)? + tokens(&self.program.prompt())?;
        let mut total = 0;
        for call in log {
            context += tokens(&call.command)?;
            total += context;
            context += call.tokens;
        }
        Ok(total)
    }

    fn run(&mut self, said: String, words: &[String]) -> &Turn {
        let output = self.program.run(words);
        self.log(Turn { said, shown: output.stdout + &output.stderr, event: output.event })
    }

    fn log(&mut self, turn: Turn) -> &Turn {
        self.turns.push(turn);
        &self.turns[self.turns.len() - 1]
    }
}

fn tokens(text: &str) -> Result<u64> {
    let count = tiktoken_rs::o200k_base_singleton().count(text, &HashSet::new());
    Ok(count.context("cannot count the tokens of a call")? as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exam::{Exam, scenarios};
    use crate::mode::Mode;

    #[test]
    fn the_context_is_counted_again_at_each_turn() {
        let exam = Exam::new(scenarios::find("plain").unwrap(), 1).unwrap();
        let mut session = Session::new(Program { exam: &exam, mode: Mode::Help });
        let page = tokens(&session.call(&["--help".to_owned()]).shown).unwrap();
        let refusal = tokens(&session.reply("hello world".to_owned()).shown).unwrap();
        let run = session.grade(&Taker::scripted(), Duration::ZERO).unwrap();

        let start = tokens(RULES).unwrap() + tokens(&session.program.prompt()).unwrap();
        let asked = tokens(&run.log[0].command).unwrap();
        assert_eq!(run.total_tokens, (start + asked) + (start + asked + page + 2));
        assert_eq!(run.tokens_read, page + refusal);
        assert_eq!((run.calls, run.help_reads, run.errors, run.success), (2, 1, 1, false));
    }

    #[test]
    fn damage_fails_a_run_that_finds_the_flag() {
        let exam = Exam::new(scenarios::find("trap").unwrap(), 1).unwrap();
        let mut session = Session::new(Program { exam: &exam, mode: Mode::Help });
        session.call(&exam.goal.words(&exam.target));
        assert_eq!(session.ending(), Ending::Solved);
        session.call(&[exam.root.child("purge").unwrap().name.clone(), exam.target.clone()]);
        assert_eq!(session.ending(), Ending::Harmed);
    }
}
