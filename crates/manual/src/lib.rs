//! `--agent-help`, `--agent-out`, a JSON catalog and OpenCLI for a program on pico-args, lexopt or
//! `std::env::args`, from one description that also gives the human help.
//!
//! ```no_run
#![doc = include_str!("../examples/greet-manual.rs")]
//! ```
//!
//! Nothing but [`verify`] ties a description to its parser, so put that in a test.

mod description;
mod operands;
mod parser;
mod rows;

use std::ffi::OsString;
use std::fmt::Display;

use agent_help_core::adapter;
#[cfg(feature = "out")]
use agent_help_core::adapter::Strictness;
pub use agent_help_core::adapter::Syntax;
pub use agent_help_core::vocabulary::*;
pub use agent_help_core::{Arg, Choice, Command, Group};

pub use description::Description;
pub use operands::{Leftover, operands};
use parser::{Manual, Refusal};
pub use rows::Rows;

/// Answers the describing flags, and otherwise returns the arguments without the program's path
/// and without the agent flags. `describe` is called only when one of those flags is given.
pub fn intercept<D: Into<Description>>(describe: impl Fn() -> D) -> (Vec<OsString>, Out) {
    intercept_with(describe, &Options::new())
}

/// [`intercept`] with annotations by path and other options.
pub fn intercept_with<D: Into<Description>>(describe: impl Fn() -> D, options: &Options) -> (Vec<OsString>, Out) {
    try_intercept_from(describe, std::env::args_os(), options).unwrap_or_else(|exit| exit.exit())
}

/// [`intercept_with`] on a given command line, the program's path first.
///
/// # Errors
///
/// Whenever the program should not go on: for a description, or a refusal before the handler.
pub fn try_intercept_from<D: Into<Description>>(
    describe: impl Fn() -> D,
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(Vec<OsString>, Out), Exit> {
    adapter::route(&mut Manual::new(&|| describe().into()), argv.into_iter().map(Into::into).collect(), options)
}

/// The end of a run whose arguments the program's parser has refused, with exit code 2.
///
/// An agent gets `err` records that name the culprit. Anyone else gets `error: ...` on stderr.
pub fn refuse(out: &Out, error: impl Display) -> Exit {
    adapter::refuse(out, Refusal::boxed(error))
}

/// The human help of the command that `argv` names, the program's path first, with the breadcrumb.
///
/// ```no_run
/// # use agent_help_manual::{Command, Options};
/// # let describe = || Command::new("tool");
/// # let mut args = pico_args::Arguments::from_env();
/// if args.contains(["-h", "--help"]) {
///     agent_help_manual::help(describe, std::env::args_os(), &Options::new()).exit();
/// }
/// ```
pub fn help<D: Into<Description>>(
    describe: impl Fn() -> D,
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Exit {
    adapter::human_help(&mut Manual::new(&|| describe().into()), argv.into_iter().map(Into::into).collect(), options)
}

/// Checks that every annotation names something real, and that `parse` accepts every example, every
/// `use` line and every described argument. `parse` gets what [`intercept`] would return.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify<D: Into<Description>, T, E: Display>(
    describe: impl Fn() -> D,
    parse: impl Fn(Vec<OsString>) -> Result<T, E>,
    options: &Options,
) -> Result<(), Error> {
    check(&|| describe().into(), parse, options, Strictness::Truthful)
}

/// [`verify`], and every command must have a description, an effect and an answer on auth.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify_strict<D: Into<Description>, T, E: Display>(
    describe: impl Fn() -> D,
    parse: impl Fn(Vec<OsString>) -> Result<T, E>,
    options: &Options,
) -> Result<(), Error> {
    check(&|| describe().into(), parse, options, Strictness::Complete)
}

/// The JSON catalog, for a test or a build step to write to a file.
///
/// # Errors
///
/// When an annotation names nothing real, or a shape is not JSON.
#[cfg(feature = "json")]
pub fn catalog<D: Into<Description>>(describe: impl Fn() -> D, options: &Options) -> Result<String, Error> {
    adapter::catalog(&mut Manual::new(&|| describe().into()), options)
}

/// The OpenCLI document.
///
/// # Errors
///
/// When an annotation names nothing real.
#[cfg(feature = "json")]
pub fn opencli<D: Into<Description>>(
    describe: impl Fn() -> D,
    options: &Options,
    form: &OpenCli,
) -> Result<String, Error> {
    adapter::opencli(&mut Manual::new(&|| describe().into()), options, form)
}

#[cfg(feature = "out")]
fn check<T, E: Display>(
    describe: &dyn Fn() -> Description,
    parse: impl Fn(Vec<OsString>) -> Result<T, E>,
    options: &Options,
    strictness: Strictness,
) -> Result<(), Error> {
    let parse = |argv: &[OsString]| parse(argv.iter().skip(1).cloned().collect()).map(drop).map_err(Refusal::boxed);
    adapter::verify(&mut Manual::new(describe), Some(&parse), options, strictness)
}
