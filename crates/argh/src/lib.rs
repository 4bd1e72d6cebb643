//! `--agent-help`, `--agent-out`, a JSON catalog and OpenCLI for an [argh] program.
//!
//! Derive `argh::ArgsInfo` beside `FromArgs` on every command type, and change one line:
//!
//! ```no_run
#![doc = include_str!("../examples/greet-argh.rs")]
//! ```
//!
//! Each entry point has a `_with` form that takes [`Options`], and a `try_` twin that takes the
//! command line and returns an [`Exit`] instead of printing. Put [`verify`] in a test. argh reveals
//! no types or defaults; the `derive` feature recovers them from the same structs.

mod describe;
mod parser;
mod short_name;
mod stop;
mod text;
#[cfg(feature = "derive")]
mod types;

use std::ffi::OsString;

use agent_help_core::adapter;
#[cfg(feature = "out")]
use agent_help_core::adapter::Strictness;
pub use agent_help_core::vocabulary::*;
use argh::{ArgsInfo, CommandInfoWithArgs, EarlyExit, TopLevelCommand};

#[cfg(feature = "derive")]
pub use agent_help_argh_derive::ArgTypes;
use parser::Argh;
#[cfg(feature = "derive")]
pub use types::{ArgTypes, private};

/// [`argh::from_env`], with the agent flags.
pub fn from_env<T: TopLevelCommand + ArgsInfo>() -> (T, Out) {
    from_env_with(&Options::new())
}

/// [`from_env`] with annotations and other options.
pub fn from_env_with<T: TopLevelCommand + ArgsInfo>(options: &Options) -> (T, Out) {
    adapter::route(&mut Argh::derived(), std::env::args_os().collect(), options).unwrap_or_else(|exit| exit.exit())
}

/// [`from_env_with`] on a given command line, the program's path first.
///
/// # Errors
///
/// Whenever no handler should run: for help of any kind, or a refusal.
pub fn try_from_args<T: TopLevelCommand + ArgsInfo>(
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(T, Out), Exit> {
    adapter::route(&mut Argh::derived(), argv.into_iter().map(Into::into).collect(), options)
}

/// [`argh::cargo_from_env`], with the agent flags.
pub fn cargo_from_env<T: TopLevelCommand + ArgsInfo>() -> (T, Out) {
    cargo_from_env_with(&Options::new())
}

/// [`cargo_from_env`] with annotations and other options.
pub fn cargo_from_env_with<T: TopLevelCommand + ArgsInfo>(options: &Options) -> (T, Out) {
    try_cargo_from_args(std::env::args_os(), options).unwrap_or_else(|exit| exit.exit())
}

/// [`cargo_from_env_with`] on a given command line: the program's path, its name, its arguments.
///
/// # Errors
///
/// Whenever no handler should run: for help of any kind, or a refusal.
pub fn try_cargo_from_args<T: TopLevelCommand + ArgsInfo>(
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(T, Out), Exit> {
    let argv: Vec<OsString> = argv.into_iter().skip(1).map(Into::into).collect();
    let mut parser = Argh::derived();
    parser.plugin = Some(argv.first().cloned().unwrap_or_default());
    adapter::route(&mut parser, argv, options)
}

/// [`try_from_args`] for a program that has the info value and a parse function, not a type.
///
/// `parse` has the signature of [`argh::FromArgs::from_args`].
///
/// # Errors
///
/// Whenever no handler should run: for help of any kind, or a refusal.
pub fn try_from_info<T>(
    info: fn() -> CommandInfoWithArgs,
    parse: fn(&[&str], &[&str]) -> Result<T, EarlyExit>,
    argv: impl IntoIterator<Item: Into<OsString>>,
    options: &Options,
) -> Result<(T, Out), Exit> {
    adapter::route(&mut Argh::new(info, parse), argv.into_iter().map(Into::into).collect(), options)
}

/// Checks that every annotation names something real, that every example and `use` line passes
/// the real parser, and that every command answers `--agent-help`. Runs no handler.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify<T: TopLevelCommand + ArgsInfo>(options: &Options) -> Result<(), Error> {
    adapter::verify(&mut Argh::<T>::derived(), None, options, Strictness::Truthful)
}

/// [`verify`], and every command must have a description, an effect and an answer on auth.
///
/// # Errors
///
/// With one sentence for each thing to change.
#[cfg(feature = "out")]
pub fn verify_strict<T: TopLevelCommand + ArgsInfo>(options: &Options) -> Result<(), Error> {
    adapter::verify(&mut Argh::<T>::derived(), None, options, Strictness::Complete)
}

/// The JSON catalog, for a test or a build step to write to a file. argh does not know the
/// program's name, so give it with [`Options::name`].
///
/// # Errors
///
/// When an annotation names nothing real, or a shape is not JSON.
#[cfg(feature = "json")]
pub fn catalog<T: TopLevelCommand + ArgsInfo>(options: &Options) -> Result<String, Error> {
    adapter::catalog(&mut Argh::<T>::derived(), options)
}

/// The OpenCLI document. argh does not know the program's name, so give it with [`Options::name`].
///
/// # Errors
///
/// When an annotation names nothing real.
#[cfg(feature = "json")]
pub fn opencli<T: TopLevelCommand + ArgsInfo>(options: &Options, form: &OpenCli) -> Result<String, Error> {
    adapter::opencli(&mut Argh::<T>::derived(), options, form)
}
