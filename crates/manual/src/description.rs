use agent_help_core::Command;
use agent_help_core::adapter::Syntax;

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
}

impl Description {
    /// For a parser with switches of its own.
    pub fn new(command: Command, syntax: Syntax) -> Self {
        Self { command, syntax }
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
        description
    }
}

impl From<Command> for Description {
    fn from(command: Command) -> Self {
        let mut syntax = Syntax::GNU;
        syntax.equals = false;
        syntax.clusters = false;
        syntax.any_next_word = true;
        syntax.repeated_switches = true;
        syntax.skips_cargo_word = true;
        Self { command, syntax }
    }
}

impl Default for Description {
    fn default() -> Self {
        Command::default().into()
    }
}
