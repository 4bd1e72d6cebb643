//! The model and renderers behind `--agent-help` and `--agent-out`.

mod escape;
pub mod toon;
