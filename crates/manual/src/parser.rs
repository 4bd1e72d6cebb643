//! A description as core's [`Adapter`]. The real parser runs afterwards, in the program.

use std::ffi::OsString;
use std::fmt::Display;

use agent_help_core::adapter::{Adapter, Evidence, Fault, Parser, Program, Reason, Stop, Syntax, Verdict};
use agent_help_core::{Arg, Error};

use crate::Description;

pub(crate) struct Manual<'a> {
    describe: &'a dyn Fn() -> Description,
    /// Known once the program has been read, which human help does before it asks.
    size: usize,
}

impl<'a> Manual<'a> {
    pub(crate) fn new(describe: &'a dyn Fn() -> Description) -> Self {
        Self { describe, size: 0 }
    }
}

impl Parser for Manual<'_> {
    fn program(&mut self) -> Result<Program, Error> {
        let Description { command: mut root, syntax, .. } = (self.describe)();
        self.size = root.size();
        if !root.declares("--help") {
            root = root.arg(Arg::switch("--help").about("print help").global(true).builtin(true));
        }
        Ok(Program { root, syntax, name: None, source: None })
    }

    fn size(&mut self, _: usize) -> usize {
        self.size
    }

    fn rehearse(&mut self, argv: Vec<OsString>) -> Verdict {
        match (self.describe)().parse.map(|parse| parse(without_program(argv))) {
            Some(Ok(())) => Verdict::Accepted(Evidence::Accepted),
            Some(Err(error)) => Verdict::Stopped(Refusal::boxed(error)),
            None => Verdict::CannotSay,
        }
    }
}

impl Adapter for Manual<'_> {
    type Parsed = Vec<OsString>;

    fn parse(&mut self, argv: Vec<OsString>, evidence: Option<&mut Evidence>) -> Result<Vec<OsString>, Box<dyn Stop>> {
        if let Some(evidence) = evidence {
            *evidence = Evidence::Unparsed;
        }
        Ok(without_program(argv))
    }
}

fn without_program(mut argv: Vec<OsString>) -> Vec<OsString> {
    argv.drain(..argv.len().min(1));
    argv
}

/// A parser's complaint, in its own words.
pub(crate) struct Refusal(String);

impl Refusal {
    pub(crate) fn boxed(error: impl Display) -> Box<dyn Stop> {
        Box::new(Self(error.to_string()))
    }
}

impl Stop for Refusal {
    fn reason(&self) -> Reason {
        Reason::Refused
    }

    fn text(&self) -> String {
        ["error: ", &self.0, "\n"].concat()
    }

    fn code(&self) -> i32 {
        Syntax::GNU.refusal_code
    }

    fn complaint(&self) -> (String, Option<Fault>) {
        (self.0.clone(), None)
    }
}
