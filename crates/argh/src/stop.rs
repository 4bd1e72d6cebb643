//! argh's early exits, as core's faults.

use agent_help_core::adapter::{EXPLAINS, Fault, Reason, Stop};
use argh::EarlyExit;

use crate::text::split;

pub(crate) struct Stopped {
    exit: EarlyExit,
    /// What argh prints after the message.
    ending: String,
}

impl Stopped {
    /// `name` is absent for a cargo plugin, whose last line names no program.
    pub(crate) fn early(exit: EarlyExit, name: Option<&str>) -> Box<dyn Stop> {
        let ending = match (exit.status, name) {
            (Ok(()), _) => "\n".to_owned(),
            (Err(()), Some(name)) => ["\nRun ", name, " --help for more information.\n"].concat(),
            (Err(()), None) => "\nRun --help for more information.\n".to_owned(),
        };
        Box::new(Self { exit, ending })
    }

    pub(crate) fn before_parsing(message: &[&str]) -> Box<dyn Stop> {
        Box::new(Self { exit: message.concat().into(), ending: "\n".to_owned() })
    }
}

impl Stop for Stopped {
    fn reason(&self) -> Reason {
        if self.exit.status.is_ok() { Reason::Help } else { Reason::Refused }
    }

    fn text(&self) -> String {
        [self.exit.output.as_str(), &self.ending].concat()
    }

    fn code(&self) -> i32 {
        i32::from(self.exit.status.is_err())
    }

    fn complaint(&self) -> (String, Option<Fault>) {
        if !EXPLAINS {
            return Default::default();
        }
        // Its suggestions can name hidden flags.
        let message = split(&self.exit.output, ". Did you mean").map_or(&*self.exit.output, |(message, _)| message);
        (message.trim().to_owned(), self.fault())
    }
}

impl Stopped {
    /// The model knows what is missing as well as argh does, so only the rest is read.
    fn fault(&self) -> Option<Fault> {
        let message = self.exit.output.trim_end();
        if message.starts_with("Unrecognized argument") {
            return Some(Fault::UnknownWord);
        }
        if let Some(rest) = message.strip_prefix("No value provided for option '") {
            return Some(Fault::ValueCount(rest.strip_suffix("'.").unwrap_or(rest).to_owned()));
        }
        let (_, rest) = split(message.strip_prefix("Error parsing ")?, "'")?;
        let (arg, rest) = split(rest, "' with value '")?;
        Some(match split(rest, "': ")? {
            (_, "duplicate values provided") => Fault::Duplicate(arg.to_owned()),
            (value, reason) => {
                Fault::BadValue { arg: Some(arg.to_owned()), value: value.into(), reason: reason.into() }
            }
        })
    }
}
