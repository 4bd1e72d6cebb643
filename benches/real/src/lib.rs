//! Published programs, run through the adapters.

pub mod checks;
mod programs;
pub mod tokens;

pub use programs::{Node, PROGRAMS, Parser, Program, find, localized};
