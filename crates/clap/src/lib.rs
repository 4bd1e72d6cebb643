//! `--agent-help`, `--agent-out`, a JSON catalog and OpenCLI for a [clap] program, from one
//! changed line.
//!
//! ```no_run
#![doc = include_str!("../examples/greet-clap.rs")]
//! ```
//!
//! Each entry point has a `_with` form that takes [`Options`], and a `try_` twin that takes the
//! command line and returns an [`Exit`] instead of printing. Put [`verify`] in a test.

mod annotate;
mod describe;
mod optional;
mod parser;
mod source;
mod stop;

use std::ffi::OsString;

use agent_help_core::adapter;
#[cfg(feature = "out")]
use agent_help_core::adapter::Strictness;
pub use agent_help_core::vocabulary::*;
use clap::{ArgMatches, Command, Parser};

pub use annotate::Annotate;
use parser::Clap;

/// [`Parser::parse`], with the agent flags.
pub fn parse<T: Parser>() -> (T, Out) {
    parse_with(&Options::new())
}

/// [`parse`] with annotations by path and other options.
pub fn parse_with<T: Parser>(options: &Options) -> (T, Out) {
    derived().run(options)
}

/// [`parse_with`] on a given command line, the program's path first.
///
/// # Errors
///
/// Whenever no handler should run: for help of any kind, a version, or a refusal.
pub fn try_parse_from<T: Parser>(
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(T, Out), Exit> {
    adapter::route(&mut derived(), argv.into_iter().map(Into::into).collect(), options)
}

/// [`Command::get_matches`], with the agent flags.
pub fn get_matches(command: Command) -> (ArgMatches, Out) {
    get_matches_with(command, &Options::new())
}

/// [`get_matches`] with annotations by path and other options.
pub fn get_matches_with(command: Command, options: &Options) -> (ArgMatches, Out) {
    Clap::new(command, Ok).run(options)
}

/// [`get_matches_with`] on a given command line, the program's path first.
///
/// # Errors
///
/// Whenever no handler should run: for help of any kind, a version, or a refusal.
pub fn try_get_matches_from(
    command: Command,
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(ArgMatches, Out), Exit> {
    adapter::route(&mut Clap::new(command, Ok), argv.into_iter().map(Into::into).collect(), options)
}

/// Checks that every annotation names something real, that every example and `use` line passes
/// the real parser, and that every command answers `--agent-help`. Runs no handler.
///
/// ```
/// # use clap::CommandFactory;
/// # #[derive(clap::Parser)]
/// # struct Cli {}
/// agent_help_clap::verify(Cli::command(), &agent_help_clap::Options::new()).unwrap();
/// ```
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify(command: Command, options: &Options) -> Result<(), Error> {
    adapter::verify(&mut Clap::new(command, Ok), None, options, Strictness::Truthful)
}

/// [`verify`], and every command must have a description, an effect and an answer on auth.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify_strict(command: Command, options: &Options) -> Result<(), Error> {
    adapter::verify(&mut Clap::new(command, Ok), None, options, Strictness::Complete)
}

/// The JSON catalog, for a test or a build step to write to a file.
///
/// # Errors
///
/// When an annotation names nothing real, or a shape is not JSON.
#[cfg(feature = "json")]
pub fn catalog(command: Command, options: &Options) -> Result<String, Error> {
    adapter::catalog(&mut Clap::new(command, Ok), options)
}

/// The OpenCLI document.
///
/// # Errors
///
/// When an annotation names nothing real.
#[cfg(feature = "json")]
pub fn opencli(command: Command, options: &Options, form: &OpenCli) -> Result<String, Error> {
    adapter::opencli(&mut Clap::new(command, Ok), options, form)
}

fn derived<T: Parser>() -> Clap<T> {
    Clap::new(T::command(), |mut matches| {
        T::from_arg_matches_mut(&mut matches).map_err(|error| error.format(&mut T::command()))
    })
}
