//! The end of a run without a handler.

use std::fmt;
use std::io::{self, Write};

use crate::model::{Error, Options};
use crate::text::{self, Records};
use crate::tree::{Parser, Stop, Tree};

/// The line that follows every human help page.
pub const BREADCRUMB: &str = "LLM agent? Use --agent-help for token-optimized usage.";

/// A program with more commands, flags and arguments than this is too large for one page.
const ONE_PAGE: usize = 32;

/// What to print after human help.
pub(super) fn breadcrumb(parser: &mut dyn Parser, options: &Options) -> &'static str {
    const BOTH_LINES: &str = "\nLLM agent? Use --agent-help for token-optimized usage.\n\
        Ask in words: --agent-help=\"what you want to do\"\n";
    match options.settings.breadcrumb {
        false => "",
        true if parser.size(ONE_PAGE) > ONE_PAGE => BOTH_LINES,
        true => BOTH_LINES.get(..BREADCRUMB.len() + 2).unwrap_or_default(),
    }
}

/// A run that ends without a handler: a page, an error, or the parser's own help or complaint.
pub struct Exit {
    kind: Kind,
    /// Held so that a process that is about to end spends no time on freeing it.
    _model: Option<Box<Tree>>,
}

enum Kind {
    Answer {
        text: String,
        code: i32,
    },
    Parser {
        stop: Box<dyn Stop>,
        /// What follows the parser's own text.
        ending: &'static str,
    },
    #[cfg(feature = "bridge")]
    Bridge(Box<crate::bridge::Run>),
}

impl Exit {
    fn of(kind: Kind) -> Self {
        Self { kind, _model: None }
    }

    pub(super) fn holding(self, tree: Box<Tree>) -> Self {
        Self { _model: Some(tree), ..self }
    }

    pub(super) fn answer(text: String, code: i32) -> Self {
        Self::of(Kind::Answer { text, code })
    }

    pub(super) fn parser(stop: Box<dyn Stop>, ending: &'static str) -> Self {
        Self::of(Kind::Parser { stop, ending })
    }

    #[cfg(feature = "bridge")]
    pub(super) fn bridge(run: crate::bridge::Run) -> Self {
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
            Kind::Answer { text, code } => text::print(text, *code),
            Kind::Parser { stop, ending } => {
                // Parsers do not report a failure to print their own messages either.
                let _ = stop.print().and_then(|()| match stop.code() {
                    0 => io::stdout().write_all(ending.as_bytes()),
                    _ => io::stderr().write_all(ending.as_bytes()),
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
            Kind::Parser { stop, ending } if (stop.code() != 0) == stderr => stop.text() + ending,
            _ => String::new(),
        }
    }
}

impl From<Error> for Exit {
    fn from(error: Error) -> Self {
        let mut out = Records::default();
        let mut message = String::new();
        for problem in &error.problems {
            let gap = if message.is_empty() { "" } else { "; " };
            text::append(&mut message, gap);
            text::append(&mut message, problem);
        }
        out.start("err ").put(error.code).pair("msg", &message);
        out.start("hint this is a fault in the program; --help still works");
        Self::answer(out.finish(), 1)
    }
}

impl fmt::Debug for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut exit = f.debug_struct("Exit");
        exit.field("code", &self.code()).field("stdout", &self.stdout()).field("stderr", &self.stderr()).finish()
    }
}
