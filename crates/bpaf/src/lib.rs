//! `--agent-help`, `--agent-out`, a JSON catalog and OpenCLI for a [bpaf] program, from one
//! changed line.
//!
//! ```no_run
#![doc = include_str!("../examples/greet-bpaf.rs")]
//! ```
//!
//! Every function takes the function that builds the parser, because reading a parser's metadata
//! consumes it. Put [`verify`] in a test.

mod describe;
mod meta;
mod older;
mod parser;

use std::ffi::OsString;

use agent_help_core::adapter;
#[cfg(feature = "out")]
use agent_help_core::adapter::Strictness;
pub use agent_help_core::vocabulary::*;
use bpaf::OptionParser;

use parser::Bpaf;

/// [`OptionParser::run`], with the agent flags.
pub fn run<T: 'static>(build: impl Fn() -> OptionParser<T>) -> (T, Out) {
    run_with(build, &Options::new())
}

/// [`run`] with annotations and other options.
pub fn run_with<T: 'static>(build: impl Fn() -> OptionParser<T>, options: &Options) -> (T, Out) {
    route(&mut Bpaf::new(&build), std::env::args_os().collect(), options).unwrap_or_else(|exit| exit.exit())
}

/// [`run_with`] on a given command line, the program's path first.
///
/// # Errors
///
/// Whenever no handler should run: for help of any kind, a version, completions or a refusal.
pub fn try_run_from<T: 'static>(
    build: impl Fn() -> OptionParser<T>,
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(T, Out), Exit> {
    route(&mut Bpaf::new(&build), argv.into_iter().map(Into::into).collect(), options)
}

fn route<T: 'static>(parser: &mut Bpaf<'_, T>, argv: Vec<OsString>, options: &Options) -> Result<(T, Out), Exit> {
    // A shell that asks for completions passes the line typed so far, our flags included.
    if argv.get(1).is_some_and(|word| word.as_encoded_bytes().starts_with(b"--bpaf-complete-")) {
        return adapter::pass_through(parser, argv);
    }
    adapter::route(parser, argv, options)
}

/// Checks that every annotation names something real, that every example and `use` line passes
/// the real parser, and that every command answers `--agent-help`.
///
/// It runs no handler. bpaf has no dry parse, so it does run the functions given to `parse`, `map`
/// and `guard`, on values such as `sample`.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify<T: 'static>(build: impl Fn() -> OptionParser<T>, options: &Options) -> Result<(), Error> {
    check(&build, options, Strictness::Truthful)
}

/// [`verify`], and every command must have a description, an effect and an answer on auth.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify_strict<T: 'static>(build: impl Fn() -> OptionParser<T>, options: &Options) -> Result<(), Error> {
    check(&build, options, Strictness::Complete)
}

/// The JSON catalog, for a test or a build step to write to a file. bpaf does not know the
/// program's name, so give it with [`Options::name`].
///
/// # Errors
///
/// When an annotation names nothing real, a shape is not JSON, or bpaf's metadata cannot be read.
#[cfg(feature = "json")]
pub fn catalog<T: 'static>(build: impl Fn() -> OptionParser<T>, options: &Options) -> Result<String, Error> {
    adapter::catalog(&mut Bpaf::new(&build), options)
}

/// The OpenCLI document. bpaf does not know the program's name, so give it with [`Options::name`].
///
/// # Errors
///
/// When an annotation names nothing real, or bpaf's metadata cannot be read.
#[cfg(feature = "json")]
pub fn opencli<T: 'static>(
    build: impl Fn() -> OptionParser<T>,
    options: &Options,
    form: &OpenCli,
) -> Result<String, Error> {
    adapter::opencli(&mut Bpaf::new(&build), options, form)
}

#[cfg(feature = "out")]
fn check<T: 'static>(
    build: &dyn Fn() -> OptionParser<T>,
    options: &Options,
    strictness: Strictness,
) -> Result<(), Error> {
    let parse = |argv: &[OsString]| Bpaf::new(build).run(argv).map(drop);
    adapter::verify(&mut Bpaf::new(build), Some(&parse), options, strictness)
}
