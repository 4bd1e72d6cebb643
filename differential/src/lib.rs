//! One description of a program, from which a real parser of each kind is built.
//!
//! `tests/cases` holds chosen command lines, and `tests/generated` holds rules that every generated
//! program and command line must keep. Both compare this library with the parser alone.

mod parsed;
mod parsers;
mod program;

pub use parsed::{Given, Parsed};
pub use parsers::{Outcome, Parser};
pub use program::{Arg, CHOICES, Cmd, Setting, Trait};
