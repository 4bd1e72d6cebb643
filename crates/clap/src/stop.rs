//! clap's errors, as core's faults.

use std::error::Error as _;
use std::io;

use agent_help_core::adapter::{EXPLAINS, Fault, Reason, Stop};
use clap::error::ErrorKind;

#[allow(unused_imports, reason = "unused whenever the host turns on clap's `error-context` feature")]
use crate::optional::WithoutContext;

struct Stopped(clap::Error);

pub(crate) fn boxed(error: clap::Error) -> Box<dyn Stop> {
    Box::new(Stopped(error))
}

impl Stop for Stopped {
    fn reason(&self) -> Reason {
        match self.0.kind() {
            ErrorKind::DisplayHelp => Reason::Help,
            ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Reason::HelpInstead,
            ErrorKind::DisplayVersion => Reason::Answered,
            _ => Reason::Refused,
        }
    }

    fn text(&self) -> String {
        self.0.render().to_string()
    }

    fn code(&self) -> i32 {
        self.0.exit_code()
    }

    fn print(&self) -> io::Result<()> {
        self.0.print()
    }

    fn complaint(&self) -> (String, Option<Fault>) {
        if !EXPLAINS {
            return Default::default();
        }
        (self.message(), self.fault())
    }
}

impl Stopped {
    /// One piece of the error's context, by clap's label for it: its types may not exist.
    fn piece(&self, label: &str) -> Option<String> {
        self.0.context().find(|(kind, _)| kind.to_string() == label).map(|(_, value)| value.to_string())
    }

    fn arg(&self) -> Option<String> {
        self.piece("Invalid Argument").map(|shown| name(&shown))
    }

    fn message(&self) -> String {
        // What follows the first paragraph, and any list of subcommands, can name hidden things.
        let text = self.text();
        let lines = text.lines().take_while(|line| !line.trim().is_empty() && !line.contains("[subcommands:"));
        lines.collect::<Vec<_>>().join("\n").trim_start_matches("error: ").to_owned()
    }

    fn fault(&self) -> Option<Fault> {
        Some(match self.0.kind() {
            ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => Fault::UnknownWord,
            ErrorKind::MissingSubcommand => Fault::MissingCommand,
            ErrorKind::MissingRequiredArgument => {
                let shown = self.piece("Invalid Argument")?;
                Fault::Missing(shown.split(", ").map(alternatives).collect())
            }
            ErrorKind::NoEquals
            | ErrorKind::TooFewValues
            | ErrorKind::TooManyValues
            | ErrorKind::WrongNumberOfValues => Fault::ValueCount(self.arg()?),
            ErrorKind::InvalidValue | ErrorKind::ValueValidation => match self.piece("Invalid Value")? {
                value if value.is_empty() && self.0.kind() == ErrorKind::InvalidValue => Fault::ValueCount(self.arg()?),
                value => {
                    let reason = self.0.source().map(ToString::to_string).unwrap_or_default();
                    Fault::BadValue { arg: self.arg(), value, reason }
                }
            },
            ErrorKind::ArgumentConflict => {
                let (arg, others): (_, Vec<_>) =
                    (self.arg()?, self.piece("Prior Argument")?.split(", ").map(name).collect());
                if others == [arg.as_str()] { Fault::Duplicate(arg) } else { Fault::Conflict(arg, others) }
            }
            _ => return None,
        })
    }
}

/// The members of a group as clap shows it, `<--a|--b <B>>`, or else the one argument.
fn alternatives(shown: &str) -> Vec<String> {
    let is_group = shown.starts_with('<') && shown.contains('|');
    if is_group { shown.split('|').map(name).collect() } else { vec![name(shown)] }
}

/// The name in `--color[=<WHEN>]`, `-v...` or `<FILE>...`.
fn name(shown: &str) -> String {
    let shown = shown.trim_start_matches(['<', '[']);
    let ends: &[char] = if shown.starts_with('-') { &[' ', '=', '[', '>'] } else { &['>', ']'] };
    shown.split(ends).next().unwrap_or_default().trim_end_matches("...").to_owned()
}
