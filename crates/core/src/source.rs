//! What core asks of a parser.

use std::ffi::OsString;
use std::io::{self, Write};

use crate::error::Error;
use crate::model::{Command, Syntax};

/// A parser's metadata. Nothing here is called on an ordinary run.
///
/// A `path` is the index of a subcommand at each level, in the order in which they were described.
pub trait Source {
    /// How the parser splits a command line. Asked after [`root`](Self::root).
    fn syntax(&self) -> Syntax;

    /// Describes the program. Its subcommands may be [stubs](Command::stub).
    ///
    /// # Errors
    ///
    /// When the parser's metadata cannot be read.
    fn root(&mut self) -> Result<Command, Error>;

    /// Describes the stub at `path`. Its parent has been described already.
    fn describe(&mut self, _path: &[usize]) -> Option<Command> {
        None
    }

    /// Gives up the metadata after a parse, so that a reply can [`describe`](Self::describe) the
    /// commands that it suggests. If it cannot, every command is read before the handler runs.
    fn detach(&mut self) -> Option<Box<dyn Source + Send>> {
        None
    }

    /// The name that the parser prints for the program, if that does not come from argv.
    fn program_name(&self) -> Option<String> {
        None
    }

    /// Whether the command at `path` takes `prefix` for the one flag or subcommand that starts so.
    fn infers(&mut self, _path: &[usize], _prefix: &str) -> bool {
        false
    }

    /// The proper name of the subcommand that `word` enters after those in `names`, for a parser
    /// whose metadata leaves out some aliases.
    fn unalias(&mut self, _names: &[&str], _word: &str) -> Option<String> {
        None
    }

    /// Whether [`Adapter::parse`] is the real parser. If not, the program parses afterwards.
    fn judges(&self) -> bool {
        true
    }

    /// Whether a [trial](Self::trial) runs none of the program's code. If not, only tests make one.
    fn has_safe_trial(&self) -> bool {
        true
    }

    /// Asks the parser about a command line that leads to `path`, with as few side effects as it
    /// allows. No real parse follows a trial, and no trial with real values follows one without.
    ///
    /// # Errors
    ///
    /// What the parser would have stopped with.
    fn trial(&mut self, argv: &[OsString], path: &[usize], values: Values) -> Result<(), Box<dyn Stop>>;
}

/// A parser: its metadata, and the parse itself.
pub trait Adapter: Source {
    /// What the program gets from a successful parse.
    type Parsed;

    /// Runs the program's parser, untouched.
    ///
    /// # Errors
    ///
    /// What the parser stopped with: help, a version or a refusal.
    fn parse(&mut self, argv: Vec<OsString>) -> Result<Self::Parsed, Box<dyn Stop>>;
}

/// Where the values in a trial come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// A person or an agent wrote them, so they are worth checking.
    Real,
    /// They are placeholders, which the program's own value parsers should not see.
    Made,
}

/// Why a parser did not hand the program its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Help was asked for.
    Help,
    /// Something is missing, and the parser shows its help instead of a message.
    HelpInstead,
    /// It answered a request of its own, such as a version or shell completions.
    Answered,
    /// The command line is wrong.
    Refused,
}

/// A parser's early exit.
pub trait Stop: Send + Sync {
    /// Why it stopped.
    fn reason(&self) -> Reason;

    /// Everything that the parser would print, without colour.
    fn text(&self) -> String;

    /// The parser's exit code.
    fn code(&self) -> i32;

    /// Whether the text goes to stderr.
    fn uses_stderr(&self) -> bool {
        self.code() != 0
    }

    /// Prints as the parser would.
    ///
    /// # Errors
    ///
    /// When the stream cannot be written.
    fn print(&self) -> io::Result<()> {
        if self.uses_stderr() {
            io::stderr().write_all(self.text().as_bytes())
        } else {
            io::stdout().write_all(self.text().as_bytes())
        }
    }

    /// The parser's own words for a refusal, without usage or suggestions.
    fn message(&self) -> String;

    /// Whether a flag that the model lacks could be the cause. Only a parser that accepts flags
    /// which it does not describe has reason to say no.
    fn may_be_about(&self, _flag: &str) -> bool {
        true
    }

    /// What the parser says is wrong, where that can be told.
    fn fault(&self) -> Option<Fault> {
        None
    }
}

/// A parser's own account of a refusal. Arguments go by any of their names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A word is no known flag, command or argument.
    UnknownWord,
    /// A subcommand is required.
    MissingCommand,
    /// Each inner list is one requirement, which any of its arguments would meet.
    Missing(Vec<Vec<String>>),
    /// This argument has too few or too many values, or they are not attached as they must be.
    ValueCount(String),
    /// A value was rejected.
    BadValue {
        /// The argument, if the parser names it.
        arg: Option<String>,
        /// The value.
        value: String,
        /// Why, in the parser's words; may be empty.
        reason: String,
    },
    /// This argument was given twice.
    Duplicate(String),
    /// This argument cannot be given with any of the others, of which at least one was given.
    Conflict(String, Vec<String>),
}
