//! What a parser accepts, in terms that name no parser.

mod arg;
mod command;
mod syntax;
mod value;

pub use arg::Arg;
pub(crate) use arg::positional_name;
pub(crate) use command::{Bridge, State};
pub use command::{Command, Effect, Group};
pub use syntax::{FirstWord, Syntax};
pub use value::{Choice, Type};

/// Another spelling of a command or flag.
#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub(crate) name: String,
    pub(crate) hidden: bool,
}

/// The spellings that may be shown.
pub(crate) fn visible_aliases(aliases: &[Alias]) -> impl Iterator<Item = &str> {
    aliases.iter().filter(|alias| !alias.hidden).map(|alias| alias.name.as_str())
}
