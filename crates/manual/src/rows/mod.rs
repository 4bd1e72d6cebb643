//! Flags and arguments, read from the rows of a help text.

mod layout;
mod tags;
mod term;

use agent_help_core::Command;

use layout::{Piece, Row};

/// Describes a command by the help text that people read.
///
/// ```
/// use agent_help_manual::{Command, Options, Rows};
///
/// const HELP: &str = "
/// Count lines
///
/// Options:
///   -j, --jobs <N>  Number of jobs [default: 4] [type: int]
///       --all       Count hidden files too
///   [FILE]...       What to count
/// ";
///
/// let describe = || Command::new("count").rows(HELP);
/// let answer = agent_help_manual::try_intercept_from(describe, ["count", "--agent-help"], &Options::new());
/// assert!(answer.unwrap_err().stdout().contains("flag --jobs:int opt default=4 :: Number of jobs"));
/// ```
///
/// A row is a term, two spaces or more, and a description, which may go on in lines indented under it.
///
/// | Term | Means |
/// |---|---|
/// | `-v, --verbose, --loud` | a switch, with each of its spellings |
/// | `--jobs <N>`, `--jobs N`, `--jobs=N` | a flag that takes a value |
/// | `--size <W> <H>` | one that takes two |
/// | `--color[=WHEN]`, `--color [WHEN]` | one whose value may be left out |
/// | `--sort <name\|size>`, `--sort {name,size}` | one of these values |
/// | `--tag <TAG>...`, `-v...` | a flag that may be given again |
/// | `<FILE>`, `[FILE]`, `<FILE>...` | a required, an optional and a repeated positional |
///
/// A description may end with the tags `[default: 4]`, `[env: JOBS]`, `[possible values: a, b]`,
/// `[type: int]`, `[required]` and `[global]`.
///
/// A section headed `Usage:` is left out, since pages write their own, and so is one headed `Commands:`, whose
/// commands are added with [`Command::subcommand`]. Other text is kept as prose.
pub trait Rows {
    /// Adds an argument for each row of `help`. A row that cannot be read is reported by `verify`
    /// and by the agent flags, and never stops an ordinary run.
    #[must_use]
    fn rows(self, help: &str) -> Self;
}

impl Rows for Command {
    fn rows(mut self, help: &str) -> Self {
        let mut has_rows = false;
        for piece in layout::pieces(help) {
            self = match piece {
                Piece::Introduction(text) => self.long_about(text),
                Piece::Prose(text) => self.extra_help(text),
                Piece::Row(row) => {
                    has_rows = true;
                    add(self, &row)
                }
            };
        }
        if has_rows { self } else { self.complaint("its help has no row; write one as `-j, --jobs <N>  what it does`") }
    }
}

fn add(command: Command, row: &Row<'_>) -> Command {
    let described = term::read(row.term, row.has_gap).and_then(|term| {
        if let Some(name) = term.names().find(|name| command.declares(name)) {
            return Err(["repeats `", name, "`; describe it once"].concat());
        }
        tags::describe(term.to_arg(), &row.description, term.takes_value())
    });
    match described {
        Ok(arg) => command.arg(arg.heading(row.heading)),
        // The row stays in the human help, so that a mistake in it costs people nothing.
        Err(fault) => command
            .complaint(["the row `", row.term, "` ", &fault].concat())
            .extra_help([row.term, "  ", &row.description].concat()),
    }
}
