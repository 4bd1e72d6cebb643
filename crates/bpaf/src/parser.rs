//! A bpaf parser as core's [`Adapter`].

use std::any::Any;
use std::cell::Cell;
use std::ffi::OsString;
use std::path::Path;
use std::{fmt, io};

use agent_help_core::adapter::{
    Adapter, EXPLAINS, Evidence, Fault, Meaning, Parser, Program, Reason, Source, Stop, Syntax,
};
use agent_help_core::{Command, Error};
use bpaf::{Args, OptionParser, ParseFailure};

#[allow(unused_imports, reason = "unused whenever the host's bpaf has the method")]
use crate::older::WithoutPrintMessage;
use crate::{describe, meta};

/// The width that bpaf wraps at unless the author sets another.
const DEFAULT_WIDTH: usize = 100;

pub(crate) struct Bpaf<'a, T> {
    build: &'a dyn Fn() -> OptionParser<T>,
    /// Known once a parse has stopped.
    size: Cell<usize>,
    /// Held so that a process that is about to end spends no time on freeing it.
    spent: Cell<Option<Box<dyn Any>>>,
}

impl<'a, T: 'static> Bpaf<'a, T> {
    pub(crate) fn new(build: &'a dyn Fn() -> OptionParser<T>) -> Self {
        Self { build, size: Cell::new(0), spent: Cell::new(None) }
    }

    fn print(&self, parser: OptionParser<T>, out: &mut dyn fmt::Write) {
        self.spent.set(Some(meta::print(parser, out)));
    }

    pub(crate) fn run(&self, argv: &[OsString]) -> Result<T, Box<dyn Stop>> {
        let mut args = Args::from(argv.get(1..).unwrap_or_default());
        if let Some(name) = argv.first().and_then(|path| Path::new(path).file_name()?.to_str()) {
            args = args.set_name(name);
        }
        let parser = (self.build)();
        parser.run_inner(args).map_err(|failure| {
            let mut glance = meta::Glance::default();
            if !matches!(failure, ParseFailure::Completion(_)) {
                self.print(parser, &mut glance);
            }
            self.size.set(glance.size());
            Stopped::boxed(failure, argv, glance.max_width.unwrap_or(DEFAULT_WIDTH))
        })
    }
}

impl<T: 'static> Parser for Bpaf<'_, T> {
    fn program(&mut self) -> Result<Program, Error> {
        let mut text = String::new();
        self.print((self.build)(), &mut text);
        program(text)
    }

    fn size(&mut self, _: usize) -> usize {
        self.size.get()
    }

    /// The metadata has no long aliases, but a command's help starts with its proper path.
    fn resolve(&mut self, names: &[&str], word: &str) -> Option<Meaning> {
        if word.starts_with('-') {
            return None;
        }
        let help_after = |words: &[&str]| match (self.build)().run_inner(Args::from(&*[names, words].concat())) {
            Err(ParseFailure::Stdout(help, _)) => Some(help.monochrome(false)),
            // A required flag that is missing comes before any help.
            _ => None,
        };
        let help = help_after(&[word, "--help"])?;
        if help_after(&["--help"]).is_some_and(|above| above == help) {
            return Some(Meaning::Value);
        }
        help.split_once("Usage: ")?.1.split_whitespace().nth(names.len()).map(|name| Meaning::Named(name.to_owned()))
    }
}

impl<T: 'static> Adapter for Bpaf<'_, T> {
    type Parsed = T;

    fn parse(&mut self, argv: Vec<OsString>, _: Option<&mut Evidence>) -> Result<T, Box<dyn Stop>> {
        self.run(&argv)
    }
}

fn program(text: String) -> Result<Program, Error> {
    let mut syntax = Syntax::GNU;
    syntax.parent_flags_after = true;
    syntax.escape_skips_positionals = false;
    syntax.has_unlisted_flags = true;
    syntax.skips_cargo_word = true;
    syntax.refusal_code = 1;
    let source = Metadata { root: meta::read(&text)?, text };
    Ok(Program {
        root: describe::command(&source.root, &source.text),
        syntax,
        name: None,
        source: Some(Box::new(source)),
    })
}

struct Metadata {
    root: meta::Command,
    text: String,
}

impl Source for Metadata {
    fn describe(&self, steps: &[usize]) -> Option<Command> {
        let command = steps.iter().try_fold(&self.root, |command, &index| command.commands.get(index))?;
        Some(describe::command(command, &self.text))
    }
}

struct Stopped {
    failure: ParseFailure,
    reason: Reason,
    width: usize,
}

impl Stopped {
    fn boxed(failure: ParseFailure, argv: &[OsString], width: usize) -> Box<dyn Stop> {
        // `fallback_to_usage` fires on a command with nothing after it, and looks just like help.
        let is_bare = argv.last().is_none_or(|word| !word.as_encoded_bytes().starts_with(b"-"))
            && !argv.iter().any(|word| word == "--help" || word == "-h");
        let reason = match &failure {
            ParseFailure::Stdout(doc, _) if doc.monochrome(false).starts_with("Version: ") => Reason::Answered,
            ParseFailure::Stdout(..) if is_bare => Reason::HelpInstead,
            ParseFailure::Stdout(..) => Reason::Help,
            ParseFailure::Completion(_) => Reason::Answered,
            ParseFailure::Stderr(_) => Reason::Refused,
        };
        Box::new(Self { failure, reason, width })
    }
}

impl Stop for Stopped {
    fn reason(&self) -> Reason {
        self.reason
    }

    fn text(&self) -> String {
        let width = self.width.min(u16::MAX.into());
        match &self.failure {
            ParseFailure::Stdout(doc, true) => format!("{doc:width$}\n"),
            ParseFailure::Stdout(doc, false) => doc.monochrome(false) + "\n",
            ParseFailure::Completion(text) => text.clone(),
            ParseFailure::Stderr(doc) => format!("Error: {doc:width$}\n"),
        }
    }

    fn code(&self) -> i32 {
        i32::from(self.reason == Reason::Refused)
    }

    fn print(&self) -> io::Result<()> {
        self.failure.print_message(self.width);
        Ok(())
    }

    fn complaint(&self) -> (String, Option<Fault>) {
        if !EXPLAINS {
            return Default::default();
        }
        let ParseFailure::Stderr(doc) = &self.failure else { return (String::new(), None) };
        // Unwrapped, so that a value that it quotes stays whole.
        let message = format!("{doc:65535}");
        let conflict = message.split_once("` cannot be used at the same time as `").map(|(later, earlier)| {
            Fault::Conflict(
                earlier.trim_end().trim_end_matches('`').to_owned(),
                vec![later.trim_start_matches('`').to_owned()],
            )
        });
        let named = |ending| Some(message.split_once(ending)?.0.rsplit('`').next()?.to_owned());
        let fault = conflict
            .or_else(|| named("` requires an argument").map(Fault::ValueCount))
            .or_else(|| named("` cannot be used multiple times").map(Fault::Duplicate));
        (message, fault)
    }
}
