/// How a parser splits a command line into flags, values and commands.
///
/// Start from [`Syntax::GNU`] and change the switches that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Syntax {
    /// `--name=value` is read as a flag and its value.
    pub equals: bool,
    /// `-abc` is read as `-a -b -c`.
    pub clusters: bool,
    /// `-n5` is read as `-n 5`.
    pub attached_values: bool,
    /// A flag that needs a value takes the next word, even one that starts with a dash.
    pub any_next_word: bool,
    /// Every flag of a command is also accepted after its subcommand.
    pub parent_flags_after: bool,
    /// A lone `-` is a value.
    pub dash_is_value: bool,
    /// `--` ends the flags.
    pub escape: bool,
    /// A subcommand is still recognised after `--`, and takes flags again.
    pub commands_after_escape: bool,
    /// The words after `--` go to the positional that is kept for them, even if another is still empty.
    pub escape_skips_positionals: bool,
    /// The parser accepts flags that it does not describe, such as hidden ones and aliases.
    pub has_unlisted_flags: bool,
    /// A switch may be given twice.
    pub repeated_switches: bool,
    /// What the first word of the command line is.
    pub first_word: FirstWord,
    /// `cargo-foo foo --flag` is read as `cargo-foo --flag`, unless `foo` is a subcommand.
    pub skips_cargo_word: bool,
    /// The exit code of a command line that is refused.
    pub refusal_code: i32,
}

/// What the first word of a command line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstWord {
    /// The path of the program.
    Program,
    /// A path whose file stem names a subcommand, as in BusyBox.
    Applet,
    /// Already an argument, as in a REPL.
    Argument,
}

impl Syntax {
    /// The conventions of `getopt_long`, which most parsers follow.
    pub const GNU: Self = Self {
        equals: true,
        clusters: true,
        attached_values: true,
        any_next_word: false,
        parent_flags_after: false,
        dash_is_value: true,
        escape: true,
        commands_after_escape: false,
        escape_skips_positionals: true,
        has_unlisted_flags: false,
        repeated_switches: false,
        first_word: FirstWord::Program,
        skips_cargo_word: false,
        refusal_code: 2,
    };

    /// Whether a command's `arg` may be typed after one of its subcommands.
    pub(crate) fn inherits(self, arg: &super::Arg) -> bool {
        !arg.positional && (arg.global || self.parent_flags_after)
    }
}
