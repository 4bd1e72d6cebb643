//! A description as core's [`Adapter`]. The real parser runs afterwards, in the program.

use std::ffi::OsString;

use agent_help_core::adapter::{Adapter, Reason, Source, Stop, Syntax, Values};
use agent_help_core::{Arg, Command, Error};

use crate::Description;

type Parse<'a> = &'a dyn Fn(Vec<OsString>) -> Result<(), String>;

pub(crate) struct Manual<'a> {
    describe: &'a dyn Fn() -> Description,
    /// The program's own parser, which only a test hands over.
    parse: Option<Parse<'a>>,
    /// Known once the root has been described.
    syntax: Syntax,
}

impl<'a> Manual<'a> {
    pub(crate) fn new(describe: &'a dyn Fn() -> Description) -> Self {
        Self { describe, parse: None, syntax: Syntax::GNU }
    }

    pub(crate) fn parsed_by(self, parse: Parse<'a>) -> Self {
        Self { parse: Some(parse), ..self }
    }
}

impl Source for Manual<'_> {
    fn syntax(&self) -> Syntax {
        self.syntax
    }

    fn root(&mut self) -> Result<Command, Error> {
        let Description { command, syntax } = (self.describe)();
        self.syntax = syntax;
        Ok(command.arg(Arg::switch("--help").about("print help").global(true).builtin(true)))
    }

    fn judges(&self) -> bool {
        false
    }

    fn has_safe_trial(&self) -> bool {
        false
    }

    fn trial(&mut self, argv: &[OsString], _: &[usize], _: Values) -> Result<(), Box<dyn Stop>> {
        let verdict = self.parse.map_or(Ok(()), |parse| parse(argv.iter().skip(1).cloned().collect()));
        verdict.map_err(|message| Box::new(Refusal(message)) as Box<dyn Stop>)
    }
}

impl Adapter for Manual<'_> {
    type Parsed = Vec<OsString>;

    fn parse(&mut self, mut argv: Vec<OsString>) -> Result<Vec<OsString>, Box<dyn Stop>> {
        argv.drain(..argv.len().min(1));
        Ok(argv)
    }
}

/// A parser's complaint, in its own words.
pub(crate) struct Refusal(pub(crate) String);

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

    fn message(&self) -> String {
        self.0.clone()
    }
}
