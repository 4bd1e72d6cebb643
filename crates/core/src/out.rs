use std::fmt;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::Arc;

use crate::reply::{self, Reply};
use crate::session::Session;

/// Says whether an agent asked for the result, and sends it.
///
/// ```
/// # use std::process::ExitCode;
/// use agent_help_core::{Out, Reply};
///
/// fn list(notes: &[String], out: &Out) -> ExitCode {
///     if out.is_agent() {
///         return out.send(Reply::list("notes", notes));
///     }
///     notes.iter().for_each(|note| println!("{note}"));
///     ExitCode::SUCCESS
/// }
/// ```
#[derive(Clone, Default)]
pub struct Out {
    pub(crate) session: Option<Arc<Session>>,
}

impl Out {
    pub(crate) fn new(session: Session) -> Self {
        Self { session: Some(Arc::new(session)) }
    }

    /// Whether `--agent-out` or `--agent-fields` was given.
    #[inline]
    pub fn is_agent(&self) -> bool {
        self.session.is_some()
    }

    /// Prints a [`Reply`], a [`Failure`](crate::Failure) or a `Result` of them on stdout.
    ///
    /// Return the code from `main`. A reader that has gone away, as in `| head -1`, is no error.
    #[must_use = "return the exit code from `main`"]
    pub fn send<'a>(&self, reply: impl Into<Reply<'a>>) -> ExitCode {
        ExitCode::from(self.print(&reply.into()))
    }

    /// Writes a reply to any writer, and returns its exit code.
    ///
    /// # Errors
    ///
    /// When `writer` fails. A reply that cannot be encoded is written as an `err` instead.
    pub fn write<'a>(&self, reply: impl Into<Reply<'a>>, writer: &mut dyn Write) -> io::Result<u8> {
        reply::write(&reply.into(), self.session.as_deref(), writer)
    }

    pub(crate) fn print(&self, reply: &Reply<'_>) -> u8 {
        let mut stdout = BufWriter::new(io::stdout().lock());
        let written = reply::write(reply, self.session.as_deref(), &mut stdout);
        let flushed = written.and_then(|code| stdout.flush().map(|()| code));
        flushed.unwrap_or_else(|error| unwritten(&error).unwrap_or(reply.envelope.exit_code))
    }
}

/// Reports output that was lost, and gives the exit code for that. A closed pipe loses nothing.
pub(crate) fn unwritten(error: &io::Error) -> Option<u8> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return None;
    }
    // If stderr fails too, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "error: cannot write to stdout: {error}");
    Some(1)
}

/// Shows nothing of the command line, which may hold secrets.
impl fmt::Debug for Out {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Out").field("is_agent", &self.is_agent()).finish()
    }
}
