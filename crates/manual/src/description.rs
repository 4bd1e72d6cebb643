use std::error::Error;
use std::ffi::OsString;

use agent_help_core::Command;
use agent_help_core::adapter::Syntax;

type Parse = fn(Vec<OsString>) -> Result<(), Box<dyn Error>>;

/// A program's commands, and how its parser reads a command line.
///
/// A bare [`Command`] converts into one that assumes the least: a flag takes the next word, there
/// is no `--k=v` or `-abc`, and a command's flags come before its subcommand.
///
/// ```
/// use agent_help_manual::{Command, Description};
///
/// fn describe() -> Description {
///     Description::lexopt(Command::new("tool"))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Description {
    pub(crate) command: Command,
    pub(crate) syntax: Syntax,
    pub(crate) parse: Option<Parse>,
}

impl Description {
    /// For a parser with switches of its own.
    pub fn new(command: Command, syntax: Syntax) -> Self {
        Self { command, syntax, parse: None }
    }

    /// For pico-args with its default features: a flag is found wherever it stands.
    pub fn pico_args(command: Command) -> Self {
        let mut description = Self::from(command);
        description.syntax.parent_flags_after = true;
        description.syntax.repeated_switches = false;
        description
    }

    /// For lexopt: `--k=v` and `-abc` are understood.
    pub fn lexopt(command: Command) -> Self {
        let mut description = Self::from(command);
        description.syntax.equals = true;
        description.syntax.clusters = true;
        description.syntax.attached_values = true;
        description
    }

    /// The parser reads `--name=value`, as pico-args does with its `eq-separator` feature.
    #[must_use]
    pub fn eq_separator(mut self, yes: bool) -> Self {
        self.syntax.equals = yes;
        self
    }

    /// The parser reads `-abc` as three switches, as pico-args does with its `combined-flags` feature.
    #[must_use]
    pub fn combined_flags(mut self, yes: bool) -> Self {
        self.syntax.clusters = yes;
        self
    }

    /// The parser reads `-n5` as `-n 5`, as pico-args does with its `short-space-opt` feature.
    #[must_use]
    pub fn short_space_opt(mut self, yes: bool) -> Self {
        self.syntax.attached_values = yes;
        self
    }

    /// Lets `--agent-check` ask the program's own parser, as in `.checked_by(|args| parse(args).map(drop))`.
    ///
    /// `parse` gets the arguments after the program's path, and must run no handler. Without it a
    /// check goes by the description, and so passes a value that only the parser would refuse.
    #[must_use]
    pub fn checked_by(mut self, parse: Parse) -> Self {
        self.parse = Some(parse);
        self
    }
}

impl From<Command> for Description {
    fn from(command: Command) -> Self {
        let mut syntax = Syntax::GNU;
        syntax.equals = false;
        syntax.clusters = false;
        syntax.attached_values = false;
        syntax.any_next_word = true;
        syntax.repeated_switches = true;
        syntax.skips_cargo_word = true;
        Self::new(command, syntax)
    }
}
