//! Published programs, run through the adapters.

pub mod checks;
pub mod discovery;
mod programs;
mod shown;
pub mod tasks;

pub use programs::{Node, PROGRAMS, Parser, Program, find, localized};

/// The `o200k_base` tokens of `text`.
pub fn count_tokens(text: &str) -> usize {
    tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len()
}
