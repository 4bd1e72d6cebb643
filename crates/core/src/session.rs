//! What is known of a run under `--agent-out`.

use crate::argv::Line;
use crate::chain::Chain;
use crate::program::Program;
use crate::toon::{Dialect, Layout};

pub(crate) struct Session {
    pub(crate) program: Program,
    pub(crate) line: Line,
    /// The columns that `--agent-fields` asks for; empty for all.
    pub(crate) fields: Vec<String>,
    pub(crate) dialect: Dialect,
}

impl Session {
    pub(crate) fn chain(&self) -> Chain<'_> {
        self.program.chain(&self.line.path)
    }

    pub(crate) fn layout<'a>(session: Option<&'a Self>, kind: &'a str) -> Layout<'a> {
        let (dialect, fields) = session.map(|session| (session.dialect, &session.fields[..])).unwrap_or_default();
        Layout { kind, dialect, fields }
    }
}
