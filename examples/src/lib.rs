//! `mem`, a small notes program: one store and one set of handlers behind four parsers.

mod annotations;
mod handlers;
pub mod parsers;
mod print;
mod store;

pub use annotations::options;
pub use handlers::{Action, Invocation, Paging};
pub use print::run;
pub use store::{Kind, Tag};
