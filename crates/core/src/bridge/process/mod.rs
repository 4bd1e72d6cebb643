//! Runs the program a second time, so that its stdout can be kept and everything else left alone.
//!
//! The parent starts the child and leaves it a [`Letter`]. The child repeats whatever the program
//! does before its parse call, here called its prelude, and finds the letter in [`resume`]. From
//! there on it is the run that was asked for. This module knows nothing of parsers or records.

mod folder;
mod letter;
#[cfg(not(unix))]
mod portable;
mod resume;
pub(super) mod scratch;
#[cfg(unix)]
mod unix;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use letter::Letter;
pub(crate) use letter::Lines;
#[cfg(not(unix))]
use portable as system;
pub(crate) use resume::{answer_directly, resume};
#[cfg(unix)]
use unix as system;

/// How far a child came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// It ended without asking for the letter.
    Prelude,
    /// Its prelude took it to another folder than the parent's, and it was stopped there.
    Astray,
    /// It reached the parse call. What it printed from there on is the handler's.
    Parse,
    /// What it printed is a finished answer, such as the records of a refusal.
    Answer,
}

impl From<u8> for Stage {
    fn from(byte: u8) -> Self {
        [Self::Astray, Self::Parse, Self::Answer]
            .into_iter()
            .find(|&stage| stage as u8 == byte)
            .unwrap_or(Self::Prelude)
    }
}

/// Whether a child that reaches the parse call goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Permit {
    Always,
    /// Only if its prelude ended in the parent's folder.
    InPlace,
    /// It was started to see where its prelude ends.
    Never,
}

impl Permit {
    fn allows(self, stage: Stage) -> bool {
        self == Self::Always || (self == Self::InPlace && stage == Stage::Parse)
    }
}

/// A child that has ended.
pub(super) struct Ended {
    pub(super) stage: Stage,
    pub(super) status: ExitStatus,
    pub(super) stdout: File,
    /// Why `stdout` has only the start of what was printed.
    pub(super) unsaved: Option<io::Error>,
    /// What the prelude wrote to stderr, which the parent's own prelude has usually said already.
    held_stderr: Vec<u8>,
    watch: system::Watch,
}

impl Ended {
    /// The signal that ended the child.
    pub(super) fn signal(&self) -> Option<i32> {
        system::signal(self.status)
    }

    /// The exit code, as a shell reports it.
    pub(super) fn code(&self) -> i32 {
        self.signal().map(|signal| 128 + signal).or(self.status.code()).unwrap_or(1)
    }

    /// The real stdout, unbuffered. A signal ends a write to it that nobody reads.
    pub(super) fn output(&self) -> impl Write {
        self.watch.output()
    }

    /// Ends this process by the signal that ended the child, if one did.
    pub(super) fn finish(self) {
        self.watch.finish(self.status);
    }
}

/// Runs a command line in a child, to its end.
pub(super) fn run(lines: Lines) -> io::Result<Ended> {
    let real: Vec<_> = env::args_os().collect();
    let shown = shown_argv(&real, &lines);
    let letter = Letter { folder: env::current_dir().unwrap_or_default(), is_shown: shown.is_some(), lines };
    let start = |folder: &Path, permit| {
        // A trial keeps our flags, so that it cannot run a handler in a program that skips the
        // parse call without them.
        let mut command = command(shown.as_ref().filter(|_| permit != Permit::Never).unwrap_or(&real))?;
        if folder != letter.folder {
            command.current_dir(folder);
        }
        if permit == Permit::Never {
            command.stdin(Stdio::null());
        }
        system::run(command, &letter, permit)
    };

    let folders = folder::possible_starts(&letter.folder);
    let is_in_doubt = folders.len() > 1;
    let mut ended = start(&folders[0], if is_in_doubt { Permit::InPlace } else { Permit::Always })?;
    if is_in_doubt && matches!(ended.stage, Stage::Prelude | Stage::Astray) {
        let fits = |folder: &Path| start(folder, Permit::Never).is_ok_and(|trial| trial.stage == Stage::Parse);
        match folders.iter().position(|folder| fits(folder)) {
            Some(index) if index > 0 => ended = start(&folders[index], Permit::Always)?,
            _ if ended.stage == Stage::Astray => ended = start(&folders[0], Permit::Always)?,
            // The folder was not at fault, and the first child may have done the work.
            _ => {}
        }
    }
    if ended.stage == Stage::Prelude {
        // Nobody can be told if stderr fails.
        let _ = io::stderr().write_all(&ended.held_stderr);
    }
    Ok(ended)
}

/// The child's own command line, or `None` if it has to be this process's, word for word.
fn shown_argv(real: &[OsString], lines: &Lines) -> Option<Vec<OsString>> {
    let given = arguments(&lines.given);
    let expands = |word: &OsString| is_our_flag(word) || word.as_encoded_bytes().starts_with(b"@");
    let kept = if arguments(real).ends_with(given) {
        // A cargo plugin drops a word or two before it parses, and the child will do the same.
        real.len() - given.len()
    } else if arguments(real).iter().any(expands) {
        // The program added words, perhaps secret ones from a file, and `ps` must not show them.
        return None;
    } else {
        // The line is from a prompt or a script, which the child must not start again.
        real.len().min(1)
    };
    Some([&real[..kept], arguments(&lines.edited)].concat())
}

fn arguments(argv: &[OsString]) -> &[OsString] {
    argv.get(1..).unwrap_or_default()
}

fn command(argv: &[OsString]) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(arguments(argv));
    #[cfg(unix)]
    unix::start_as_this_process_did(&mut command, argv.first());
    Ok(command)
}

fn is_our_flag(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"--agent-")
}
