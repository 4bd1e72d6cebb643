use std::fmt;
use std::io::{self, Write};

use crate::error::Error;
use crate::out::unwritten;
use crate::program::Program;
use crate::record::Records;
use crate::source::Stop;

/// The last line of every human help page.
pub const BREADCRUMB: &str = "LLM agent? Use --agent-help for token-optimized usage.";

/// A run that ends without a handler: a page, an error, or the parser's own help or complaint.
pub struct Exit {
    kind: Kind,
    /// Held so that a process that is about to end spends no time on freeing it.
    _model: Option<Box<Program>>,
}

enum Kind {
    Answer {
        text: String,
        code: i32,
    },
    Parser {
        stop: Box<dyn Stop>,
        breadcrumb: bool,
    },
    #[cfg(feature = "bridge")]
    Bridge(Box<crate::bridge::Run>),
}

impl Exit {
    fn of(kind: Kind) -> Self {
        Self { kind, _model: None }
    }

    pub(crate) fn holding(self, program: Program) -> Self {
        Self { _model: Some(Box::new(program)), ..self }
    }

    pub(crate) fn answer(text: String, code: i32) -> Self {
        Self::of(Kind::Answer { text, code })
    }

    pub(crate) fn parser(stop: Box<dyn Stop>, breadcrumb: bool) -> Self {
        Self::of(Kind::Parser { stop, breadcrumb })
    }

    #[cfg(feature = "bridge")]
    pub(crate) fn bridge(run: crate::bridge::Run) -> Self {
        Self::of(Kind::Bridge(Box::new(run)))
    }

    /// What [`exit`](Self::exit) would print on stdout, without colour.
    pub fn stdout(&self) -> String {
        self.text(false)
    }

    /// What [`exit`](Self::exit) would print on stderr, without colour.
    pub fn stderr(&self) -> String {
        self.text(true)
    }

    /// The exit code.
    pub fn code(&self) -> i32 {
        match &self.kind {
            Kind::Answer { code, .. } => *code,
            Kind::Parser { stop, .. } => stop.code(),
            #[cfg(feature = "bridge")]
            Kind::Bridge(_) => 0,
        }
    }

    /// The command line that a bridged command would be run with. Nothing runs until
    /// [`exit`](Self::exit) or [`print`](Self::print), so until then there is no output or code.
    #[cfg(feature = "bridge")]
    pub fn bridged(&self) -> Option<&[std::ffi::OsString]> {
        match &self.kind {
            Kind::Bridge(run) => Some(&run.argv),
            _ => None,
        }
    }

    /// Prints, and returns the exit code.
    #[must_use = "end the process with this code"]
    pub fn print(&self) -> i32 {
        match &self.kind {
            Kind::Answer { text, code } => {
                let mut stdout = io::stdout().lock();
                let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
                written.err().and_then(|error| unwritten(&error)).map_or(*code, i32::from)
            }
            Kind::Parser { stop, .. } => {
                let ending = self.ending();
                // Parsers do not report a failure to print their own messages either.
                let _ = stop.print().and_then(|()| match stop.uses_stderr() {
                    true => io::stderr().write_all(ending.as_bytes()),
                    false => io::stdout().write_all(ending.as_bytes()),
                });
                stop.code()
            }
            #[cfg(feature = "bridge")]
            Kind::Bridge(run) => run.run(),
        }
    }

    /// Prints, and ends the process.
    pub fn exit(&self) -> ! {
        std::process::exit(self.print())
    }

    fn text(&self, stderr: bool) -> String {
        match &self.kind {
            Kind::Answer { text, .. } if !stderr => text.clone(),
            Kind::Parser { stop, .. } if stop.uses_stderr() == stderr => stop.text() + &self.ending(),
            _ => String::new(),
        }
    }

    fn ending(&self) -> String {
        match self.kind {
            Kind::Parser { breadcrumb: true, .. } => ["\n", BREADCRUMB, "\n"].concat(),
            _ => String::new(),
        }
    }
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        let mut out = Records::default();
        out.start("err").word(error.code).pair("msg", &error.problems.join("; "));
        out.start("hint").text("this is a fault in the program; --help still works");
        Self::answer(out.finish(), 1)
    }
}

impl fmt::Debug for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut exit = f.debug_struct("Exit");
        exit.field("code", &self.code()).field("stdout", &self.stdout()).field("stderr", &self.stderr()).finish()
    }
}
