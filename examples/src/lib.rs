//! `mem`, a small notes program: everything but its parser, which each `mem-*` binary brings.

mod annotations;
mod handlers;
mod print;
mod store;

pub use annotations::{annotations, options};
pub use handlers::{Action, Invocation, Paging};
pub use print::run;
pub use store::{Kind, Tag};
