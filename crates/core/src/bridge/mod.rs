//! Answers `--agent-out` for a handler that knows nothing of it, by running the program again.

mod json_flag;
mod process;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};

use agent_help_toon::payload::{Head, Json, Layout, Payload, Text, Unsent};

use crate::reply::{self, Failure, Reply, Session};
use crate::text;
use json_flag::json_line;
use process::{Ended, Stage};
pub(crate) use process::{Lines, answer_directly, resume};

/// What hand-written parsers commonly exit with when they refuse a command line.
const USAGE_CODES: [i32; 3] = [1, 2, 64];

/// A run that is still to be made.
pub(crate) struct Run {
    session: Box<Session>,
    /// The command line without our flags, and with the JSON flag if that could be added.
    pub(crate) argv: Vec<OsString>,
    prints_json: bool,
    /// What the model finds wrong with the command line, where no parser could be asked first.
    mistake: Option<String>,
}

impl Run {
    pub(crate) fn new(session: Box<Session>, mistake: Option<String>) -> Self {
        let (argv, prints_json) = match json_line(&session) {
            Some(argv) => (argv, true),
            None => (session.line.stripped(), false),
        };
        Self { session, argv, prints_json, mistake }
    }

    /// Runs the child, prints the reply, and returns the exit code.
    pub(crate) fn run(&self) -> i32 {
        match process::run(Lines { given: self.session.line.argv.clone(), edited: self.argv.clone() }) {
            Ok(ended) => {
                let code = self.answer(&ended);
                ended.finish();
                code
            }
            Err(error) => {
                let failure = Failure::new("bridge_failed").field("msg", error);
                let failure = failure.hint("the program could not start itself again; try it without --agent-out");
                reply::print(&failure.into(), Some(&self.session)).into()
            }
        }
    }

    fn answer(&self, ended: &Ended) -> i32 {
        let (session, code, mut file) = (&*self.session, ended.code(), &ended.stdout);
        if ended.stage == Stage::Answer {
            let copied = file.rewind().and_then(|()| io::copy(&mut file, &mut ended.output()));
            return copied.err().and_then(|error| text::report_unwritten(&error)).map_or(code, i32::from);
        }
        let is_silent = is_blank(file);
        let is_refusal = is_silent && (code == session.tree.syntax.refusal_code || USAGE_CODES.contains(&code));
        if let Some(mistake) = self.mistake.as_ref().filter(|_| is_refusal) {
            return text::print(mistake, code);
        }
        let kind = &session.tree.path(&session.line.steps).leaf().name;
        let mut reply = failure(ended).map_or_else(|| Reply::done(kind), Reply::from);
        reply.is_bridged = true;
        let reply = if is_silent { reply } else { reply.with(Printed { file, kind, is_json: self.prints_json }) };
        let printed = reply::print_to(&reply, Some(session), &mut ended.output());
        if code == 0 { printed.into() } else { code }
    }
}

/// What went wrong, if anything did. The cause is on stderr, which is the program's own.
fn failure(ended: &Ended) -> Option<Failure> {
    if let Some(error) = &ended.unsaved {
        let failure = Failure::new("bridge_failed").field("exit", ended.code()).field("msg", error);
        return Some(failure.hint("the command ran, but only the start of its output could be kept"));
    }
    if ended.status.success() {
        return None;
    }
    let failure = Failure::new("failed").field("exit", ended.code());
    Some(match ended.signal() {
        Some(signal) => failure.field("signal", signal),
        None if ended.stage == Stage::Prelude => {
            failure.hint("the program started itself again and failed before its parse; try it without --agent-out")
        }
        None => failure,
    })
}

/// Whether the file has nothing but a little white space, as when a program ends every run with a newline.
fn is_blank(mut file: &File) -> bool {
    let mut start = [0; 64];
    let Ok(length) = file.rewind().and_then(|()| file.read(&mut start)) else { return false };
    let text = start.get(..length).unwrap_or_default();
    length < start.len() && text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii().is_empty()
}

/// What the child printed: JSON if it should be and is, and else text.
struct Printed<'a> {
    file: &'a File,
    /// The command's name, which the data goes under even in a failure.
    kind: &'a str,
    is_json: bool,
}

impl Payload for Printed<'_> {
    fn write(&self, layout: &Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        let layout = &Layout { kind: self.kind, ..layout.clone() };
        if !self.is_json {
            return Text(self.file).write(layout, head, out);
        }
        let error = match Json(self.file, process::scratch::on_disk).write(layout, head, out) {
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
