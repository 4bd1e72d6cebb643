//! One outcome, for an agent, a script or a person.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use agent_help_clap::{Failure, Out, Reply};
use serde::Serialize;

use crate::trouble::Trouble;

pub(crate) const FINDINGS: u8 = 1;
pub(crate) const TROUBLE: u8 = 2;

/// What a command found. Its `Serialize` is the `--json` output.
pub(crate) trait Report: Serialize {
    fn is_clean(&self) -> bool;

    /// The lines that a person reads.
    fn lines(&self) -> Vec<String>;

    fn reply(&self) -> Reply<'_>;
}

/// Prints `result` in the form that was asked for, and gives the exit code.
pub(crate) fn show(result: Result<impl Report, Trouble>, json: bool, out: &Out) -> ExitCode {
    let report = match result {
        Ok(report) => report,
        Err(trouble) => return show_trouble(&trouble, json, out),
    };
    let code = if report.is_clean() { 0 } else { FINDINGS };
    let mut stdout = BufWriter::new(io::stdout().lock());
    let written = if out.is_agent() {
        out.write(report.reply().exit_code(code), &mut stdout).map(drop)
    } else if json {
        write_json(&report, &mut stdout)
    } else {
        report.lines().iter().try_for_each(|line| writeln!(stdout, "{}", printable(line)))
    };
    exit_code(written.and_then(|()| stdout.flush()), code)
}

/// Prints why a command could not run, in the form that was asked for, and gives the exit code.
pub(crate) fn show_trouble(trouble: &Trouble, json: bool, out: &Out) -> ExitCode {
    let mut stdout = io::stdout().lock();
    let written = if out.is_agent() {
        out.write(failure(trouble), &mut stdout).map(drop)
    } else if json {
        write_json(&serde_json::json!({ "error": trouble }), &mut stdout)
    } else {
        tell(&format!("error: {}; {}", trouble.message, trouble.hint));
        Ok(())
    };
    exit_code(written.and_then(|()| stdout.flush()), TROUBLE)
}

fn exit_code(written: io::Result<()>, code: u8) -> ExitCode {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            tell(&format!("error: cannot write to stdout: {error}"));
            ExitCode::from(TROUBLE)
        }
        _ => ExitCode::from(code),
    }
}

/// Prints a line on stderr. If that fails there is nowhere left to say so.
pub(crate) fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// `1 file`, `2 files`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn failure(trouble: &Trouble) -> Failure {
    Failure::new(trouble.code).field("msg", &trouble.message).hint(trouble.hint)
}

fn write_json(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Names come from other people's files and programs, and must not drive the terminal.
fn printable(line: &str) -> String {
    let mut safe = String::with_capacity(line.len());
    for c in line.chars() {
        if c.is_control() { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}
