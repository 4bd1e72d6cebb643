//! A bpaf parser as core's [`Adapter`].

use std::cell::OnceCell;
use std::ffi::OsString;
use std::io;
use std::path::Path;

use agent_help_core::adapter::{Adapter, Reason, Source, Stop, Syntax, Values};
use agent_help_core::{Command, Error};
use bpaf::{Args, OptionParser, ParseFailure};

use crate::{describe, meta};

/// The width that bpaf wraps at unless the author sets another.
const DEFAULT_WIDTH: usize = 100;

pub(crate) struct Bpaf<'a, T> {
    build: &'a dyn Fn() -> OptionParser<T>,
    /// Where the text that `root` borrows from is kept.
    text: &'a OnceCell<String>,
    root: Option<meta::Command<'a>>,
}

impl<'a, T: 'static> Bpaf<'a, T> {
    pub(crate) fn new(build: &'a dyn Fn() -> OptionParser<T>, text: &'a OnceCell<String>) -> Self {
        Self { build, text, root: None }
    }

    fn run(&self, argv: &[OsString]) -> Result<T, Box<dyn Stop>> {
        let mut args = Args::from(argv.get(1..).unwrap_or_default());
        if let Some(name) = argv.first().and_then(|path| Path::new(path).file_name()?.to_str()) {
            args = args.set_name(name);
        }
        let parser = (self.build)();
        parser.run_inner(args).map_err(|failure| {
            let is_prose = !matches!(failure, ParseFailure::Completion(_));
            let width = is_prose.then(|| meta::max_width(&meta::text(parser))).flatten();
            Stopped::boxed(failure, argv, width.unwrap_or(DEFAULT_WIDTH))
        })
    }
}

impl<T: 'static> Source for Bpaf<'_, T> {
    fn syntax(&self) -> Syntax {
        let mut syntax = Syntax::GNU;
        syntax.parent_flags_after = true;
        syntax.skips_cargo_word = true;
        syntax.refusal_code = 1;
        syntax
    }

    fn root(&mut self) -> Result<Command, Error> {
        let text = self.text.get_or_init(|| meta::text((self.build)()));
        Ok(describe::command(self.root.insert(meta::read(text)?)))
    }

    fn describe(&mut self, path: &[usize]) -> Option<Command> {
        path.iter().try_fold(self.root.as_ref()?, |command, &index| command.commands.get(index)).map(describe::command)
    }

    /// The metadata has no long aliases, but a command's help starts with its proper path.
    fn unalias(&mut self, names: &[&str], word: &str) -> Option<String> {
        let words = [names, &[word, "--help"]].concat();
        let Err(ParseFailure::Stdout(help, _)) = (self.build)().run_inner(Args::from(words.as_slice())) else {
            return None;
        };
        let help = help.monochrome(false);
        help.split_once("Usage: ")?.1.split_whitespace().nth(names.len()).map(str::to_owned)
    }

    fn has_safe_trial(&self) -> bool {
        false
    }

    fn trial(&mut self, argv: &[OsString], _: &[usize], _: Values) -> Result<(), Box<dyn Stop>> {
        self.run(argv).map(drop)
    }
}

impl<T: 'static> Adapter for Bpaf<'_, T> {
    type Parsed = T;

    fn parse(&mut self, argv: Vec<OsString>) -> Result<T, Box<dyn Stop>> {
        self.run(&argv)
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

    fn message(&self) -> String {
        match &self.failure {
            // Unwrapped, so that a value that it quotes stays whole.
            ParseFailure::Stderr(doc) => format!("{doc:65535}"),
            _ => String::new(),
        }
    }

    /// The metadata has no long aliases or hidden flags, but bpaf quotes a flag that it rejects.
    fn may_be_about(&self, flag: &str) -> bool {
        let message = self.message();
        let is_quoted = message.contains(&["`", flag].concat());
        self.reason != Reason::Refused || is_quoted && !message.contains("at the same time as")
    }
}
