//! The model and renderers behind `--agent-help` and `--agent-out`.
//!
//! Programs depend on the adapter for their parser, which re-exports what they need from here:
//! `agent-help-clap`, `agent-help-argh`, `agent-help-bpaf` or `agent-help-manual`. Depend on this
//! crate directly to share handlers between programs, to encode [TOON](toon), or to write an
//! [adapter].
//!
//! # Features
//!
//! - `json` (default): the command catalog and OpenCLI. Without it, `serde_json` is not linked.
//! - `bridge`: answers `--agent-out` by running the program with its own JSON flag.
//! - `schemars`: output shapes from Rust types.

mod annotate;
mod argv;
#[cfg(feature = "bridge")]
mod bridge;
mod chain;
mod detect;
mod diagnose;
mod error;
mod escape;
mod example;
mod exit;
mod gate;
mod help;
#[cfg(feature = "json")]
mod json;
mod model;
mod options;
mod out;
mod program;
mod prose;
pub use agent_help_read as read;
mod record;
mod reply;
mod route;
mod secret;
mod session;
mod shell;
mod signature;
mod source;
pub use agent_help_toon as toon;
mod verify;

pub use annotate::Annotation;
pub use model::{Arg, Choice, Command, Group};
pub use vocabulary::*;

/// What every adapter re-exports, so that a program needs one dependency.
#[doc(hidden)]
pub mod vocabulary {
    pub use crate::annotate::{Annotations, Facts};
    #[cfg(feature = "json")]
    pub use crate::argv::Metadata;
    pub use crate::error::Error;
    pub use crate::exit::{BREADCRUMB, Exit};
    #[cfg(feature = "json")]
    pub use crate::json::OpenCli;
    pub use crate::model::{Effect, Type};
    pub use crate::options::{Options, Surface};
    pub use crate::out::Out;
    pub use crate::reply::{Call, Failure, More, Reply};
    pub use crate::toon::{self, Dialect};
}

/// For the authors of adapters: implement [`Source`](adapter::Source) and
/// [`Adapter`](adapter::Adapter) for a parser, then call [`route`](adapter::route).
pub mod adapter {
    #[cfg(feature = "json")]
    pub use crate::json::{catalog, opencli};
    pub use crate::model::{FirstWord, Syntax};
    pub use crate::route::{human_help, pass_through, refuse, route};
    pub use crate::source::{Adapter, Fault, Reason, Source, Stop, Values};
    pub use crate::verify::{Rigor, verify};
}
