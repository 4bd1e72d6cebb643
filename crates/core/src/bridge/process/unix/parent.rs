//! The parent's side: starting the child, and keeping its output until it ends.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::process::{Child, Command, Stdio};

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::unistd::{Pid, close};

use super::super::{Ended, Letter, Permit, Stage, scratch};
use super::signals::{Relay, Watch};
use super::{Address, LETTER_DESCRIPTORS, MAGIC, cat, is_ready, pipe};

/// What a pipe usually holds, and so the most that one read gives.
const PIPE_BYTES: usize = 64 * 1024;

/// Reads that empty a pipe, even one that the child has grown to Linux's limit of 1 MiB.
const READS_TO_EMPTY: usize = 16;

/// How often to look whether the child has ended, for when no signal or closed pipe says so.
const TICK_MILLISECONDS: u16 = 50;

pub(in super::super) fn run(command: Command, letter: &Letter, permit: Permit) -> io::Result<Ended> {
    let mut run = Run::start(command, letter)?;
    let status = loop {
        run.wait_for_news();
        run.read_output(1);
        run.read_stage(permit)?;
        if let Some(relay) = &mut run.relay {
            relay.pass_on(Pid::from_raw(run.child.id() as i32));
        }
        if let Some(status) = run.child.try_wait()? {
            break status;
        }
    };
    run.read_stage(Permit::Never)?;
    run.read_output(READS_TO_EMPTY);
    // A background process still has the pipe, and would die of writing to it once we are gone.
    for (pipe, onward) in [(run.stdout, Stdio::null()), (run.early_stderr, io::stderr().into())] {
        if let Some(pipe) = pipe {
            drop(cat(pipe.into(), onward));
        }
    }
    let Run { stage, kept: stdout, unsaved, held_stderr, relay, .. } = run;
    Ok(Ended { stage, status, stdout, unsaved, held_stderr, watch: Watch::new(relay, status) })
}

/// A running child. Each pipe is `None` once it has ended.
struct Run {
    child: Child,
    stage: Stage,
    stages: Option<File>,
    permission: Option<File>,
    stdout: Option<File>,
    /// The prelude's stderr. A logger that copied the descriptor there goes on writing to it.
    early_stderr: Option<File>,
    held_stderr: Vec<u8>,
    kept: File,
    unsaved: Option<io::Error>,
    /// There is one from when the child is let past its prelude.
    relay: Option<Relay>,
    buffer: Vec<u8>,
}

impl Run {
    fn start(mut command: Command, letter: &Letter) -> io::Result<Self> {
        let kept = scratch::for_output()?;
        let (stages, childs_stages) = pipe()?;
        let (childs_permission, permission) = pipe()?;
        let inherited = [childs_stages.into(), childs_permission.into(), io::stderr().as_fd().try_clone_to_owned()?];
        // A logger that the prelude sets up must still find a terminal there.
        if !io::stderr().is_terminal() {
            command.stderr(Stdio::piped());
        }
        let posted = post(letter, &inherited)?;
        let spawned = command.stdout(Stdio::piped()).spawn();
        let _ = close(posted);
        let mut child = spawned?;
        Ok(Self {
            stdout: child.stdout.take().map(|pipe| OwnedFd::from(pipe).into()),
            early_stderr: child.stderr.take().map(|pipe| OwnedFd::from(pipe).into()),
            child,
            stage: Stage::Prelude,
            stages: Some(stages),
            permission: Some(permission),
            held_stderr: Vec::new(),
            kept,
            unsaved: None,
            relay: None,
            buffer: vec![0; PIPE_BYTES],
        })
    }

    fn wait_for_news(&self) {
        let signals = self.relay.as_ref().map(Relay::bell);
        let mut pipes = Vec::new();
        for pipe in
            [self.stages.as_ref(), self.stdout.as_ref(), self.early_stderr.as_ref(), signals].into_iter().flatten()
        {
            pipes.push(PollFd::new(pipe.as_fd(), PollFlags::POLLIN));
        }
        // With nothing left to listen to, the child is in the middle of exiting.
        let milliseconds = if pipes.is_empty() { 1 } else { TICK_MILLISECONDS };
        // An interruption is news too.
        let _ = poll(&mut pipes, milliseconds);
    }

    fn read_output(&mut self, most_reads: usize) {
        for _ in 0..most_reads {
            let printed = read_ready(&mut self.stdout, &mut self.buffer);
            // A full disk must not disturb the work, so the rest is read and dropped.
            if self.unsaved.is_none() {
                self.unsaved = self.kept.write_all(printed).err();
            }
            let has_printed = !printed.is_empty();
            let said = read_ready(&mut self.early_stderr, &mut self.buffer);
            self.held_stderr.extend_from_slice(said);
            if self.relay.is_some() || self.held_stderr.len() > READS_TO_EMPTY * PIPE_BYTES {
                // Nobody can be told if stderr fails.
                let _ = io::stderr().write_all(&self.held_stderr);
                self.held_stderr.clear();
            }
            if !has_printed && said.is_empty() {
                break;
            }
        }
    }

    fn read_stage(&mut self, permit: Permit) -> io::Result<()> {
        let Some(&byte) = read_ready(&mut self.stages, &mut self.buffer).last() else { return Ok(()) };
        self.stage = Stage::from(byte);
        if self.relay.is_some() {
            return Ok(());
        }
        if !permit.allows(self.stage) {
            self.permission = None;
            return Ok(());
        }
        // What the prelude printed, this process's own prelude has printed already.
        self.read_output(READS_TO_EMPTY);
        self.held_stderr.clear();
        self.kept.set_len(0)?;
        io::Seek::rewind(&mut self.kept)?;
        self.unsaved = None;
        // Signals are caught only now, so that the child has inherited any that the caller ignores.
        self.relay = Some(Relay::start()?);
        self.stage = Stage::Parse;
        self.permission.as_ref().map_or(Ok(()), |mut permission| permission.write_all(&[1]))
    }
}

/// Leaves the letter and `inherited` open for the next child. Gives the letter's descriptor.
fn post(letter: &Letter, inherited: &[OwnedFd; 3]) -> io::Result<RawFd> {
    let [stages, permission, stderr] = inherited.each_ref().map(AsRawFd::as_raw_fd);
    for descriptor in [stages, permission, stderr] {
        fcntl(descriptor, FcntlArg::F_SETFD(FdFlag::empty()))?;
    }
    let mut bytes = MAGIC.to_vec();
    Address { parent: std::process::id() as i32, stages, permission, stderr }.write(&mut bytes);
    letter.write(&mut bytes);
    let mut file = scratch::in_memory().map_or_else(scratch::on_disk, Ok)?;
    file.write_all(&bytes)?;
    for wanted in LETTER_DESCRIPTORS {
        // This gives the lowest free number from `wanted` on, and so closes nothing of the program's.
        match fcntl(file.as_raw_fd(), FcntlArg::F_DUPFD(wanted)) {
            Ok(descriptor) if descriptor == wanted => return Ok(descriptor),
            Ok(other) => close(other)?,
            Err(_) => {}
        }
    }
    Err(io::Error::other("descriptors 29 and 249 are both unavailable"))
}

/// What `pipe` has at this moment. A pipe that has ended is closed.
fn read_ready<'a>(pipe: &mut Option<File>, buffer: &'a mut [u8]) -> &'a [u8] {
    let Some(file) = pipe.as_mut().filter(|file| is_ready(file.as_fd(), PollFlags::POLLIN, 0)) else { return &[] };
    let length = file.read(buffer).unwrap_or(0);
    if length == 0 {
        *pipe = None;
    }
    &buffer[..length]
}
