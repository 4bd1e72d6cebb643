//! Answers `--agent-out` for a handler that knows nothing of it, by running the program again.

mod process;

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;

use agent_help_toon::payload::{Head, Json, Layout, Payload, Text, Unsent};

use crate::echo::Edit;
use crate::reply::{self, Failure, Reply, Session};
use crate::text;

/// What hand-written parsers commonly exit with when they refuse a command line.
const USAGE_CODES: [i32; 3] = [1, 2, 64];

/// A run that is still to be made.
pub(crate) struct Run {
    session: Box<Session>,
    /// The command line without our flags, which is why the child cannot recurse.
    pub(crate) argv: Vec<OsString>,
    prints_json: bool,
    /// What the model finds wrong with the command line, where no parser could be asked first.
    mistake: Option<String>,
}

impl Run {
    pub(crate) fn new(session: Box<Session>, mistake: Option<String>) -> Self {
        let (path, line) = (session.tree.path(&session.line.steps), &session.line);
        let mut edit = Edit::new(line);
        let prints_json = path.json_flag().is_some_and(|(place, value)| {
            let arg = path.arg(place);
            // What the caller chose stays, on the line or in the environment, and so does a valid line.
            if let Some(given) = line.items.iter().rfind(|item| item.place() == Some(place)) {
                return line.values(given).next().unwrap_or_default().eq_ignore_ascii_case(value.unwrap_or_default());
            }
            let is_free = !arg.is_in_env() && !line.given.iter().any(|&given| path.excludes(given, place));
            if is_free {
                edit.add(&path, place, &arg.name, value);
            }
            is_free
        });
        for item in line.items.iter().filter(|item| item.request().is_some()) {
            edit.remove(&item.words);
        }
        let argv = edit.argv();
        Self { session, argv, prints_json, mistake }
    }

    /// Runs the child, prints the reply, and returns the exit code.
    pub(crate) fn run(&self) -> i32 {
        let session = &*self.session;
        let (code, stdout) = match process::run(&session.line.argv, &self.argv) {
            Ok(ended) => ended,
            Err(error) => {
                return reply::print(&Failure::new("bridge_failed").field("msg", error).into(), Some(session)).into();
            }
        };
        let is_silent = stdout.metadata().is_ok_and(|file| file.len() == 0);
        let is_refusal = is_silent && (code == session.tree.syntax.refusal_code || USAGE_CODES.contains(&code));
        if let Some(mistake) = self.mistake.as_ref().filter(|_| is_refusal) {
            return text::print(mistake, code);
        }
        let mut reply = match code {
            0 => Reply::done(&session.tree.path(&session.line.steps).leaf().name),
            _ => Failure::new("failed").field("exit", code).into(),
        };
        reply.is_bridged = true;
        let reply = if is_silent { reply } else { reply.with(Printed { file: &stdout, is_json: self.prints_json }) };
        let printed = reply::print(&reply, Some(session));
        if code == 0 { printed.into() } else { code }
    }
}

/// What the child printed: JSON if it should be and is, and else text.
struct Printed<'a> {
    file: &'a File,
    is_json: bool,
}

impl Payload for Printed<'_> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        if !self.is_json {
            return Text(self.file).write(layout, head, out);
        }
        let error = match Json(self.file).write(layout, head, out) {
            Err(Unsent::Encode(error)) => error,
            sent => return sent,
        };
        let mut warning = text::Records::default();
        warning.start("warn not_json").pair("msg", &error.to_string());
        let warning = warning.finish();
        Text(self.file).write(
            layout,
            &mut |summary, out| head(summary, out).and_then(|()| out.write_all(warning.as_bytes())),
            out,
        )
    }
}
