//! The same command line, defined for each parser.

pub mod with_argh;
pub mod with_bpaf;
pub mod with_clap;
pub mod with_pico;

use std::path::PathBuf;

const DEFAULT_LIMIT: usize = 20;

/// The notes file, for the parsers that read no environment themselves.
fn store_or_default(given: Option<PathBuf>) -> PathBuf {
    given.or_else(|| std::env::var_os("MEM_STORE").map(PathBuf::from)).unwrap_or_else(|| "mem.json".into())
}
