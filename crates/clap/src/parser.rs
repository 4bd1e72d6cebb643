//! A clap command as core's [`Adapter`].

use std::ffi::OsString;
use std::mem::take;

use agent_help_core::adapter::{self, Adapter, Evidence, FirstWord, Meaning, Parser, Program, Stop, Syntax};
use agent_help_core::{Error, Options, Out};
use clap::{ArgMatches, Command};

use crate::source::{self, Shared};
use crate::{describe, stop};

pub(crate) struct Clap<T> {
    holder: Holder,
    /// Turns the matches into what the program wants.
    finish: fn(ArgMatches) -> Result<T, clap::Error>,
}

/// The part that is the same for every `T`.
struct Holder {
    command: Command,
    /// Where the command is kept once it has been described.
    shared: Option<Shared>,
}

impl<T> Clap<T> {
    pub(crate) fn new(command: Command, finish: fn(ArgMatches) -> Result<T, clap::Error>) -> Self {
        Self { holder: Holder { command, shared: None }, finish }
    }

    /// Parses the process's own arguments.
    pub(crate) fn run(mut self, options: &Options) -> (T, Out) {
        adapter::route(&mut self, std::env::args_os().collect(), options).unwrap_or_else(|exit| exit.exit())
    }
}

impl Holder {
    fn with<R>(&mut self, work: impl FnOnce(&mut Command) -> R) -> R {
        let mut guard = self.shared.as_ref().map(Shared::lock);
        work(guard.as_deref_mut().unwrap_or(&mut self.command))
    }

    fn program(&mut self) -> Program {
        let shared = self.shared.get_or_insert_with(|| Shared::new(take(&mut self.command)));
        let (mut command, mut syntax) = (shared.lock(), Syntax::GNU);
        source::build(&mut command);
        if command.is_multicall_set() {
            syntax.first_word = FirstWord::Applet;
        } else if command.is_no_binary_name_set() {
            syntax.first_word = FirstWord::Argument;
        }
        let name = command.get_bin_name().map(str::to_owned);
        Program { root: describe::command(&command, None), syntax, name, source: Some(Box::new(shared.clone())) }
    }
}

impl<T> Parser for Clap<T> {
    fn program(&mut self) -> Result<Program, Error> {
        Ok(self.holder.program())
    }

    fn size(&mut self, enough: usize) -> usize {
        self.holder.with(|root| root.get_arguments().filter(|arg| arg.is_global_set()).count() + size(root, enough))
    }

    fn resolve(&mut self, names: &[&str], word: &str) -> Option<Meaning> {
        self.holder.with(|root| source::abbreviated(root, names, word)).map(Meaning::Named)
    }
}

impl<T> Adapter for Clap<T> {
    type Parsed = T;

    fn parse(&mut self, argv: Vec<OsString>, evidence: Option<&mut Evidence>) -> Result<T, Box<dyn Stop>> {
        self.holder.with(|root| source::matches(root, argv, evidence)).and_then(self.finish).map_err(stop::boxed)
    }
}

/// Leaves out globals, which clap copies into each subcommand.
fn size(command: &Command, enough: usize) -> usize {
    let args = command.get_arguments().filter(|arg| !arg.is_global_set() && describe::is_described(arg));
    let children = command.get_subcommands().filter(|child| !child.is_hide_set() && child.get_name() != "help");
    children.fold(args.count(), |count, child| count + if count > enough { 0 } else { 1 + size(child, enough) })
}
