//! A clap command as core's [`Adapter`].

use std::ffi::OsString;
use std::mem::take;

use agent_help_core::adapter::{self, Adapter, FirstWord, Source, Stop, Syntax, Values};
use agent_help_core::{Error, Options, Out, Type};
use clap::builder::ValueParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command};

use crate::{describe, stop};

pub(crate) struct Clap<T> {
    command: Command,
    /// Turns the matches into what the program wants.
    finish: fn(ArgMatches) -> Result<T, clap::Error>,
}

impl<T> Clap<T> {
    pub(crate) fn new(command: Command, finish: fn(ArgMatches) -> Result<T, clap::Error>) -> Self {
        Self { command, finish }
    }

    /// Parses the process's own arguments.
    pub(crate) fn run(mut self, options: &Options) -> (T, Out) {
        adapter::route(&mut self, std::env::args_os().collect(), options).unwrap_or_else(|exit| exit.exit())
    }
}

impl<T> Source for Clap<T> {
    fn syntax(&self) -> Syntax {
        let mut syntax = Syntax::GNU;
        if self.command.is_multicall_set() {
            syntax.first_word = FirstWord::Applet;
        } else if self.command.is_no_binary_name_set() {
            syntax.first_word = FirstWord::Argument;
        }
        syntax
    }

    fn root(&mut self) -> Result<agent_help_core::Command, Error> {
        build(&mut self.command);
        Ok(describe::command(&self.command, None))
    }

    fn describe(&mut self, path: &[usize]) -> Option<agent_help_core::Command> {
        let (&index, above) = path.split_last()?;
        let parent = node(&mut self.command, above)?;
        build(node(parent, &[index])?);
        Some(describe::command(parent.get_subcommands().nth(index)?, Some(parent)))
    }

    fn detach(&mut self) -> Option<Box<dyn Source + Send>> {
        Some(Box::new(Clap::new(take(&mut self.command), Ok)))
    }

    fn program_name(&self) -> Option<String> {
        self.command.get_bin_name().map(str::to_owned)
    }

    fn infers(&mut self, path: &[usize], prefix: &str) -> bool {
        node(&mut self.command, path).is_some_and(|command| infers(command, prefix))
    }

    fn trial(&mut self, argv: &[OsString], path: &[usize], values: Values) -> Result<(), Box<dyn Stop>> {
        for depth in 0..=path.len() {
            if let Some(command) = node(&mut self.command, &path[..depth]) {
                *command = take(command).mut_args(|arg| disarmed(arg, values));
            }
        }
        matches(&mut self.command, argv.to_vec()).map(drop).map_err(stop::boxed)
    }
}

impl<T> Adapter for Clap<T> {
    type Parsed = T;

    fn parse(&mut self, argv: Vec<OsString>) -> Result<T, Box<dyn Stop>> {
        matches(&mut self.command, argv).and_then(self.finish).map_err(stop::boxed)
    }
}

fn matches(command: &mut Command, argv: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    command.try_get_matches_from_mut(argv)
}

fn node<'a>(root: &'a mut Command, path: &[usize]) -> Option<&'a mut Command> {
    path.iter().try_fold(root, |command, &index| command.get_subcommands_mut().nth(index))
}

/// Builds this one command, exactly as parsing would. `Command::build` does the whole tree.
fn build(command: &mut Command) {
    command.render_usage();
}

/// clap has no getter for `infer_long_args` or `infer_subcommands`, so a copy is asked.
fn infers(command: &Command, prefix: &str) -> bool {
    let plain = |arg| disarmed(arg, Values::Made).allow_hyphen_values(false);
    let mut copy = command.clone().multicall(false).no_binary_name(true).mut_args(plain);
    if prefix.starts_with("--") {
        return !matches(&mut copy, vec![prefix.into()]).is_err_and(|error| error.kind() == ErrorKind::UnknownArgument);
    }
    let mut copy = copy.ignore_errors(true).subcommand(Command::new("agent-help-probe"));
    let found = matches(&mut copy, vec!["agent-help-prob".into()]);
    found.is_ok_and(|found| found.subcommand_name() == Some("agent-help-probe"))
}

/// Takes away a value parser that could read stdin or create a file. Numbers and enums do neither.
fn disarmed(arg: Arg, values: Values) -> Arg {
    let is_pure = || {
        matches!(describe::value_type(&arg), Type::Int | Type::Num | Type::Bool)
            || !arg.get_possible_values().is_empty()
    };
    if !arg.get_action().takes_values() || values == Values::Real && is_pure() {
        arg
    } else {
        arg.value_parser(ValueParser::os_string())
    }
}
