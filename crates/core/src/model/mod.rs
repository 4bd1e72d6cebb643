//! What a parser accepts and what an author adds to that, in terms that name no parser.

mod annotation;
mod arg;
mod command;
mod error;
mod facts;
mod methods;
mod options;
mod secret;
mod syntax;
mod value;

pub use annotation::{Annotation, Fact};
pub use arg::Arg;
pub(crate) use arg::positional_name;
pub(crate) use command::{Bridge, Pending};
pub use command::{Command, Effect, Group};
pub use error::Error;
pub(crate) use facts::Entry;
#[cfg(feature = "json")]
pub(crate) use facts::Shape;
pub use facts::{Annotations, Facts};
pub(crate) use options::Settings;
pub use options::{Options, Surface};
#[cfg(feature = "out")]
pub(crate) use secret::{holds_password, is_token_shaped};
pub use syntax::{FirstWord, Syntax};
pub use value::{Choice, Type};

/// The confirming flag that this library lends to a command that has none.
pub(crate) const AGENT_YES: &str = "--agent-yes";
