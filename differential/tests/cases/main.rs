//! Chosen command lines for each rule of `docs/SAFETY.md`, on every parser that can express the program.

mod errors;
mod gate;
mod help;
mod next;
mod preview;
mod secrets;

use std::process::Command;

use agent_help_core::{Call, More, Reply};
use agent_help_differential::{Cmd, Outcome, Parsed, Parser, Setting};
use agent_help_testkit::{answer, words, written};

/// A program on one parser. Each `line` is a whole command line, as typed in a shell.
#[derive(Clone, Copy)]
struct Tool<'a> {
    parser: Parser,
    program: &'a Cmd,
}

/// Runs `check` on every parser that can express `program`.
#[track_caller]
fn on_each(program: &Cmd, check: impl Fn(Tool<'_>)) {
    let parsers: Vec<_> = Parser::ALL.into_iter().filter(|parser| parser.can_express(program)).collect();
    assert!(!parsers.is_empty(), "no parser can express {program:?}");
    for parser in parsers {
        println!("on {parser:?}");
        check(Tool { parser, program });
    }
}

/// A program's root.
fn root(settings: &[Setting]) -> Cmd {
    Cmd::new("tool", settings)
}

/// Runs `check` in a copy of this test's process that has the variable set.
fn with_variable(name: &str, value: &str, check: impl Fn()) {
    if std::env::var(name).is_ok_and(|found| found == value) {
        return check();
    }
    let test = std::thread::current().name().expect("a test's thread has its name").to_owned();
    let output = Command::new(std::env::current_exe().unwrap()).args(["--exact", &test]).env(name, value).output();
    let printed = String::from_utf8(output.unwrap().stdout).unwrap();
    assert!(printed.contains(" 1 passed"), "{printed}");
}

impl Tool<'_> {
    fn run(self, line: &str) -> Outcome {
        self.parser.run(self.program, &words(line))
    }

    /// What is printed in place of running a handler.
    #[track_caller]
    fn answer(self, line: &str) -> String {
        answer(self.run(line))
    }

    /// What the handler is given.
    #[track_caller]
    fn parsed(self, line: &str) -> Parsed {
        self.run(line).unwrap_or_else(|exit| panic!("{line}: {}{}", exit.stdout(), exit.stderr())).0
    }

    /// What the parser makes of `line` without this library.
    fn alone(self, line: &str) -> Result<Parsed, String> {
        self.parser.parse(self.program, &words(line))
    }

    /// What a handler prints by sending `reply`.
    #[track_caller]
    fn reply<'r>(self, line: &str, reply: impl Into<Reply<'r>>) -> String {
        written(&self.run(line).unwrap_or_else(|exit| panic!("{line}: {}{}", exit.stdout(), exit.stderr())).1, reply)
    }

    /// The record that continues a list.
    #[track_caller]
    fn more(self, line: &str, more: More) -> String {
        last_record(&self.reply(line, Reply::list("rows", [1]).more(more)))
    }

    /// The record that suggests `call`.
    #[track_caller]
    fn call(self, line: &str, call: Call) -> String {
        last_record(&self.reply(line, Reply::list("rows", [1]).next("then", call)))
    }
}

fn last_record(text: &str) -> String {
    text.lines().last().unwrap_or_default().to_owned()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in\n{text}");
}

#[track_caller]
fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} in\n{text}");
}
