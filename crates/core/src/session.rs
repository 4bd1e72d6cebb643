//! What is known of a run under `--agent-out`.

use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use crate::argv::Line;
use crate::chain::Chain;
use crate::gate::may_carry_a_flag;
use crate::model::State;
use crate::program::{Program, Reach};
use crate::source::Source;
use crate::toon::Dialect;
use crate::toon::payload::Layout;

pub(crate) struct Session {
    pub(crate) program: Program,
    pub(crate) line: Line,
    /// The columns that `--agent-fields` asks for; empty for all.
    pub(crate) fields: Vec<String>,
    pub(crate) dialect: Dialect,
    /// Where to read the commands that the run did not enter, unless they have been read.
    pub(crate) source: Option<Mutex<Box<dyn Source + Send>>>,
}

impl Session {
    pub(crate) fn chain(&self) -> Chain<'_> {
        self.program.chain(&self.line.path)
    }

    /// Prepares for a handler, whose reply may suggest any command.
    pub(crate) fn keep(&mut self, source: &mut dyn Source) {
        self.source = source.detach().map(Mutex::new);
        if self.source.is_none() {
            self.program.expand_under(source, &[], Reach::Hidden);
        }
    }

    /// The program, read as far as it takes to suggest the commands that `names` lead to.
    pub(crate) fn program_for<'n>(&self, names: impl Iterator<Item = &'n str>) -> Cow<'_, Program> {
        let mut program = Cow::Borrowed(&self.program);
        let Some(source) = &self.source else { return program };
        let source = &mut **source.lock().unwrap_or_else(PoisonError::into_inner);
        if may_carry_a_flag(&self.chain(), &self.line) {
            program.to_mut().expand_under(source, &[], Reach::Hidden);
            return program;
        }
        for names in names {
            let mut path = program.implied_path(&self.line.path, names);
            for name in names.split_whitespace() {
                path.extend(program.at(&path).find_command(name));
                if program.at(&path).state != State::Ready {
                    program.to_mut().expand(source, &path);
                }
            }
        }
        program
    }

    pub(crate) fn layout<'a>(session: Option<&'a Self>, kind: &'a str) -> Layout<'a> {
        let (dialect, fields) = session.map(|session| (session.dialect, &session.fields[..])).unwrap_or_default();
        Layout { kind, dialect, fields, rows: None }
    }
}
