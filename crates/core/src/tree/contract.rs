//! What core asks of a parser.
//!
//! `steps` is the index of a subcommand at each level, in the order in which they were described.

use std::ffi::OsString;
use std::fmt;
use std::io::{self, Write};

use crate::model::{Command, Error, Syntax};

/// Whether this build explains refusals. If it does not, nothing asks for a [dry parse](Source::dry_run) or
/// a [complaint](Stop::complaint), and an adapter that tests this first keeps their code out of the host.
pub const EXPLAINS: bool = cfg!(feature = "out");

/// The questions that only the live parser can answer. An ordinary run asks none of them.
pub trait Parser {
    /// Describes the program.
    ///
    /// # Errors
    ///
    /// When the parser's metadata cannot be read.
    fn program(&mut self) -> Result<Program, Error>;

    /// How many commands, flags and arguments the program has in all, without describing any. The count
    /// may stop once it has passed `enough`.
    fn size(&mut self, enough: usize) -> usize;

    /// What the parser takes `word` for after the subcommands `names`, where the model would say
    /// otherwise: an abbreviation, or an alias that the metadata leaves out.
    fn resolve(&mut self, _names: &[&str], _word: &str) -> Option<Meaning> {
        None
    }

    /// Runs a parser that would otherwise run [afterwards](Evidence::Unparsed), for a check that ends before then.
    fn rehearse(&mut self, _argv: Vec<OsString>) -> Verdict {
        Verdict::CannotSay
    }
}

/// A parser, with the parse itself.
pub trait Adapter: Parser {
    /// What the program gets from a successful parse.
    type Parsed;

    /// Runs the program's parser, untouched. If there is `evidence`, says there what was parsed.
    ///
    /// # Errors
    ///
    /// What the parser stopped with: help, a version or a refusal.
    fn parse(&mut self, argv: Vec<OsString>, evidence: Option<&mut Evidence>) -> Result<Self::Parsed, Box<dyn Stop>>;
}

/// A parser's metadata. It outlives the parse, since a reply may suggest any command.
pub trait Source: Send + Sync {
    /// Describes the stub at `steps`. Its parent has been described already.
    fn describe(&self, steps: &[usize]) -> Option<Command>;

    /// The text that the command at `steps` prints in place of the parser's own help, if it has one.
    /// It is asked for apart, because finding it is slow and only a page shows it.
    fn custom_help(&self, _steps: &[usize]) -> Option<String> {
        None
    }

    /// Parses a command line that leads to `steps` and runs none of the program's code. No real
    /// parse follows a dry one.
    fn dry_run(&self, _argv: &[OsString], _steps: &[usize], _values: Values) -> Verdict {
        Verdict::CannotSay
    }
}

/// A program as its parser knows it.
pub struct Program {
    /// The root. Its subcommands may be [stubs](Command::stub).
    pub root: Command,
    /// How the parser splits a command line.
    pub syntax: Syntax,
    /// The name that the parser prints for the program, if that does not come from argv.
    pub name: Option<String>,
    /// Where the stubs are described.
    pub source: Option<Box<dyn Source>>,
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("root", &self.root).field("syntax", &self.syntax).finish_non_exhaustive()
    }
}

/// What a parser takes a word for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// The flag or subcommand with this proper name.
    Named(String),
    /// A plain value, and neither `help` nor the alias of a subcommand.
    Value,
}

/// What a parser can tell of a command line that it did not refuse.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    /// Nothing: the program parses it afterwards.
    Unparsed,
    /// Only that it is valid.
    #[default]
    Accepted,
    /// Which commands and flags it found.
    Parsed(Bindings),
}

/// The commands and flags that a parser found. A flag is a depth, the root's being 0, and a name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bindings {
    /// The proper name of each subcommand.
    pub commands: Vec<String>,
    /// The flags that were typed and still count.
    pub typed: Vec<(usize, String)>,
    /// The flags that the environment or another flag set.
    pub implied: Vec<(usize, String)>,
}

/// The outcome of a dry parse.
pub enum Verdict {
    /// The command line is valid, as far as that can be told without the program's code.
    Accepted(Evidence),
    /// What the parser would stop with.
    Stopped(Box<dyn Stop>),
    /// The parser has no dry parse.
    CannotSay,
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted(_) => "Accepted",
            Self::Stopped(_) => "Stopped",
            Self::CannotSay => "CannotSay",
        })
    }
}

/// Where the values in a dry parse come from.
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

/// A parser's early exit. Its text goes to stderr unless its code is 0.
pub trait Stop: Send + Sync {
    /// Why it stopped.
    fn reason(&self) -> Reason;

    /// The parser's exit code.
    fn code(&self) -> i32;

    /// Everything that the parser would print, without colour.
    fn text(&self) -> String;

    /// Prints as the parser would.
    ///
    /// # Errors
    ///
    /// When the stream cannot be written.
    fn print(&self) -> io::Result<()> {
        let text = self.text();
        if self.code() == 0 { io::stdout().write_all(text.as_bytes()) } else { io::stderr().write_all(text.as_bytes()) }
    }

    /// For a refusal, the parser's own words without usage or suggestions, and what they come to.
    fn complaint(&self) -> (String, Option<Fault>) {
        (self.text(), None)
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
