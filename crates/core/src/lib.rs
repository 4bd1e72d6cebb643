//! The model and renderers behind `--agent-help` and `--agent-out`.
//!
//! Programs depend on the adapter for their parser, which re-exports what they need from here:
//! `agent-help-clap`, `agent-help-argh`, `agent-help-bpaf` or `agent-help-manual`. Depend on this
//! crate directly to share handlers between programs, or to write an [adapter].
//!
//! # Features
//!
//! With none, a program has the help pages and answers questions.
//!
//! - `out` (default): errors as records, the gate, replies, and `verify`.
//! - `json` (default): the command catalog and OpenCLI.
//! - `read` (default): the reader and linter of records. No adapter turns it on.
//! - `bridge`: answers `--agent-out` by running the program with its own JSON flag.
//! - `schemars`: output shapes from Rust types.

// Each module imports only from those before it in `docs/ARCHITECTURE.md`.
mod ask;
#[cfg(feature = "bridge")]
mod bridge;
#[cfg(feature = "out")]
mod diagnose;
#[cfg(feature = "out")]
mod echo;
mod help;
#[cfg(feature = "json")]
mod json;
mod model;
#[cfg(feature = "out")]
mod reply;
mod run;
mod scan;
mod text;
mod tree;
#[cfg(feature = "out")]
mod verify;

#[cfg(feature = "read")]
pub use agent_help_read as read;
pub use model::{Arg, Choice, Command, Group};
pub use vocabulary::*;

/// What every adapter re-exports, so that a program needs one dependency.
#[doc(hidden)]
pub mod vocabulary {
    #[cfg(feature = "out")]
    pub use agent_help_toon::{self as toon, Dialect};

    #[cfg(feature = "out")]
    pub use crate::echo::{Call, More};
    #[cfg(feature = "json")]
    pub use crate::json::OpenCli;
    pub use crate::model::{Annotations, Effect, Error, Facts, Options, Surface, Type};
    #[cfg(feature = "out")]
    pub use crate::reply::{Failure, Reply};
    pub use crate::run::{BREADCRUMB, Exit, Out};
    #[cfg(feature = "json")]
    pub use crate::scan::Metadata;
}

/// For the authors of adapters: implement [`Parser`](adapter::Parser) and
/// [`Adapter`](adapter::Adapter) for a parser, then call [`route`](adapter::route).
pub mod adapter {
    #[cfg(feature = "json")]
    pub use crate::json::{catalog, opencli};
    #[doc(hidden)]
    pub use crate::model::{Annotation, Fact};
    pub use crate::model::{FirstWord, Syntax};
    pub use crate::run::{human_help, pass_through, refuse, route};
    pub use crate::tree::{
        Adapter, Bindings, EXPLAINS, Evidence, Fault, Meaning, Parser, Program, Reason, Source, Stop, Values, Verdict,
    };
    #[cfg(feature = "out")]
    pub use crate::verify::{Parse, Strictness, verify};
}
