//! Answers `--agent-out` for a handler that knows nothing of it, by running the program again.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::{Command, ExitStatus, Output, Stdio};

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::argv::Edit;
use crate::chain::bridge_flag;
use crate::exit::Exit;
use crate::model::Bridge;
use crate::out::Out;
use crate::reply::{Failure, Head, Payload, Reply, Unsent, Value};
use crate::session::Session;
use crate::toon;

/// How many bytes from the end of stderr an `err` record gives.
const STDERR_TAIL: usize = 1_000;

/// What hand-written parsers commonly exit with when they refuse a command line.
const USAGE_CODES: [i32; 3] = [1, 2, 64];

pub(crate) struct Run {
    out: Out,
    pub(crate) argv: Vec<OsString>,
    /// What the model finds wrong with the command line, where no parser could be asked first.
    suspicion: Option<String>,
}

/// The JSON flag and its value. There is none if an argument that was given excludes it, so that a
/// valid command line stays valid, and is answered as text.
fn json_flag(session: &Session) -> Option<(&str, Option<&str>)> {
    let chain = session.chain();
    let Some(Bridge::Json(words)) = chain.bridge() else { return None };
    let (flag, value) = bridge_flag(words);
    let place = chain.find(flag)?;
    session.line.args().all(|(given, _)| !chain.excludes(given, place)).then_some((flag, value))
}

/// The command line with the JSON flag and without ours, which is why the child cannot recurse.
fn child_argv(session: &Session) -> Vec<OsString> {
    let chain = session.chain();
    let mut edit = Edit::new(&session.line);
    if let Some((flag, value)) = json_flag(session) {
        edit.set(&chain, flag, value);
    }
    session.line.requests().for_each(|(_, item)| edit.remove(item));
    edit.argv()
}

impl Run {
    pub(crate) fn new(session: Session, suspicion: Option<String>) -> Self {
        Self { argv: child_argv(&session), out: Out::new(session), suspicion }
    }

    /// Runs the child, prints the reply, and returns the exit code.
    pub(crate) fn run(&self) -> i32 {
        let Some(session) = self.out.session.as_deref() else { return 1 };
        let output = match self.spawn(&session.line.argv) {
            Ok(output) => output,
            Err(error) => return self.out.print(&Failure::new("bridge_failed").field("msg", error).into()).into(),
        };
        let code = exit_code(output.status);
        let is_refusal = code == session.program.syntax.refusal_code || USAGE_CODES.contains(&code);
        if let Some(text) = self.suspicion.as_ref().filter(|_| is_refusal && output.stdout.is_empty()) {
            return Exit::answer(text.clone(), code).print();
        }
        let chain = session.chain();
        let stderr = session.line.secrets(&chain).mask(&String::from_utf8_lossy(&output.stderr));
        let reply = if code == 0 {
            // Warnings and progress stay where the program put them; losing them is no reason to fail.
            let _ = io::stderr().write_all(stderr.as_bytes());
            Reply::done(&chain.leaf().name)
        } else {
            failure(code, &stderr).into()
        };
        let stdout = String::from_utf8_lossy(&output.stdout);
        let is_lossy = matches!(stdout, std::borrow::Cow::Owned(_));
        let reply = if is_lossy { reply.warn("not_utf8", &[]) } else { reply };
        let printed = self.out.print(&with_body(reply, session, &stdout));
        if code == 0 { printed.into() } else { code }
    }

    fn spawn(&self, given: &[OsString]) -> io::Result<Output> {
        let real: Vec<_> = env::args_os().collect();
        // A cargo plugin drops a word or two before it parses, and the child will do the same.
        let args = given.get(1..).unwrap_or_default();
        let lead = if real.ends_with(args) { real.len() - args.len() } else { 1 };
        let mut command = Command::new(env::current_exe()?);
        #[cfg(unix)]
        if let Some(argv0) = real.first() {
            std::os::unix::process::CommandExt::arg0(&mut command, argv0);
        }
        command.args(real.iter().take(lead).skip(1)).args(self.argv.iter().skip(1));
        // `output` drains both pipes together, so neither can fill and stall the child.
        command.stdin(Stdio::inherit()).output()
    }
}

fn failure(code: i32, stderr: &str) -> Failure {
    let plain: String = anstream::adapter::strip_str(stderr).collect();
    let plain = plain.trim();
    let start = (plain.len().saturating_sub(STDERR_TAIL)..).find(|&at| plain.is_char_boundary(at)).unwrap_or_default();
    let failure = Failure::new("failed").field("exit", code);
    match (start, &plain[start..]) {
        (_, "") => failure,
        (0, all) => failure.field("msg", all),
        (_, tail) => failure.field("msg", ["...", tail].concat()),
    }
}

fn with_body<'a>(reply: Reply<'a>, session: &Session, stdout: &'a str) -> Reply<'a> {
    let chain = session.chain();
    let layout = Session::layout(Some(session), &chain.leaf().name);
    match json_flag(session) {
        _ if stdout.trim_start_matches('\u{feff}').trim().is_empty() => reply,
        Some(_) => match toon::json_body(stdout, &layout) {
            Ok(body) => reply.with(body),
            Err(error) => reply.warn("not_json", &[("msg", &error)]).with(Text(stdout)),
        },
        None => reply.with(Text(stdout)),
    }
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}

/// Text as a table of one column, so that no line of it can pass for a record.
struct Text<'a>(&'a str);

impl Payload for Text<'_> {
    fn write(&self, layout: &toon::payload::Layout<'_>, head: Head<'_>, out: &mut dyn Write) -> Result<(), Unsent> {
        let layout = toon::payload::Layout { kind: "text", ..layout.clone() };
        let lines: Vec<_> = self.0.lines().map(TextLine).collect();
        Value(lines).write(&layout, head, out)
    }
}

struct TextLine<'a>(&'a str);

impl Serialize for TextLine<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut row = serializer.serialize_struct("TextLine", 1)?;
        row.serialize_field("line", self.0)?;
        row.end()
    }
}
