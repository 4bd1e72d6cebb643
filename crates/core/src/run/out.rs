//! A handler's way to an agent.

use std::fmt;
#[cfg(feature = "out")]
use std::{io, process::ExitCode, sync::Arc};

#[cfg(feature = "out")]
use crate::reply::{self, Reply, Session};

/// Says whether an agent asked for the result, and sends it.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Out {
    #[cfg(feature = "out")]
    pub(super) session: Option<Arc<Session>>,
}

impl Out {
    /// Whether `--agent-out`, or a flag that implies it, was given. Never, without the `out` feature.
    #[inline]
    pub fn is_agent(&self) -> bool {
        #[cfg(feature = "out")]
        return self.agents_session().is_some();
        #[cfg(not(feature = "out"))]
        false
    }
}

#[cfg(feature = "out")]
impl Out {
    pub(super) fn new(session: Box<Session>) -> Self {
        Self { session: Some(session.into()) }
    }

    #[inline]
    fn agents_session(&self) -> Option<&Session> {
        self.session.as_deref().filter(|session| !session.is_child)
    }

    /// Prints a [`Reply`], a [`Failure`](crate::Failure) or a `Result` of them on stdout.
    ///
    /// Return the code from `main`. A reader that has gone away, as in `| head -1`, is no error.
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
    #[must_use = "return the exit code from `main`"]
    pub fn send<'a>(&self, reply: impl Into<Reply<'a>>) -> ExitCode {
        ExitCode::from(reply::print(&reply.into(), self.agents_session()))
    }

    /// Writes a reply to any writer, and returns its exit code.
    ///
    /// # Errors
    ///
    /// When `writer` fails. A reply that cannot be encoded is written as an `err` instead.
    pub fn write<'a>(&self, reply: impl Into<Reply<'a>>, writer: &mut dyn io::Write) -> io::Result<u8> {
        reply::write(&reply.into(), self.agents_session(), writer)
    }
}

/// Shows nothing of the command line, which may hold secrets.
impl fmt::Debug for Out {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Out").field("is_agent", &self.is_agent()).finish()
    }
}
