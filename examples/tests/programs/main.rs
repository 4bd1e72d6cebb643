//! The example programs, run as an agent runs them: through a shell.

#![cfg(unix)]

mod asking;
mod bridge;
mod bridge_ending;
mod bridge_same_run;
mod check;
mod docs;
mod guides;
mod in_process;
mod json;
mod large;
mod mem;
mod process;
mod shell;

const MEMS: [&str; 4] = ["mem-clap", "mem-argh", "mem-bpaf", "mem-pico"];

/// What the fixture `errand` takes for `PARSER`.
const ERRAND_PARSERS: [&str; 4] = ["clap", "argh", "bpaf", "pico"];
