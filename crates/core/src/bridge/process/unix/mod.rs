//! The two processes on Unix.
//!
//! The child's stdout is a pipe, as it is under a harness. It inherits the letter under a fixed
//! descriptor, so its environment has no mark of ours. Only pipes and files are used, because some
//! agents' sandboxes forbid writing to any socket.

mod child;
mod parent;
mod signals;

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{BorrowedFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};

use nix::poll::{PollFd, PollFlags, poll};

pub(super) use child::{Found, Parent, find_letter};
pub(super) use parent::run;
pub(super) use signals::Watch;

/// Where a child looks for its letter. The first is under macOS's usual limit of 256 open files,
/// and the second is for a lower limit.
const LETTER_DESCRIPTORS: [RawFd; 2] = [249, 29];

/// How the letter's file starts. An [`Address`] follows, and then the letter.
const MAGIC: [u8; 16] = *b"agent-help\0to-v1";

/// The parent's process id, and the descriptors that the child inherits besides the letter's.
struct Address {
    parent: i32,
    /// The child writes each [`Stage`](super::Stage) that it reaches here.
    stages: RawFd,
    /// The parent writes one byte here to let the child go on, and keeps it open while it lives.
    permission: RawFd,
    /// The real stderr.
    stderr: RawFd,
}

impl Address {
    const BYTES: usize = 16;

    fn write(&self, out: &mut Vec<u8>) {
        for number in [self.parent, self.stages, self.permission, self.stderr] {
            out.extend_from_slice(&number.to_ne_bytes());
        }
    }

    fn read(bytes: &[u8; Self::BYTES]) -> Self {
        let number = |at: usize| i32::from_ne_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]);
        Self { parent: number(0), stages: number(4), permission: number(8), stderr: number(12) }
    }
}

pub(super) fn signal(status: ExitStatus) -> Option<i32> {
    status.signal()
}

/// Gives the child this process's name and, on Linux, the environment from before its prelude.
pub(super) fn start_as_this_process_did(command: &mut Command, name: Option<&OsString>) {
    if let Some(name) = name {
        command.arg0(name);
    }
    let Ok(environment) = fs::read("/proc/self/environ") else { return };
    command.env_clear();
    for entry in environment.split(|&byte| byte == 0) {
        if let Some(at) = entry.iter().position(|&byte| byte == b'=') {
            command.env(OsStr::from_bytes(&entry[..at]), OsStr::from_bytes(&entry[at + 1..]));
        }
    }
}

/// The reading and the writing end of a pipe that no child inherits.
#[cfg(target_os = "linux")]
fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = nix::unistd::pipe2(nix::fcntl::OFlag::O_CLOEXEC)?;
    Ok((reader.into(), writer.into()))
}

/// The same in two steps, since macOS has no `pipe2`.
#[cfg(not(target_os = "linux"))]
fn pipe() -> io::Result<(File, File)> {
    use std::os::fd::AsRawFd;

    use nix::fcntl::{FcntlArg, FdFlag, fcntl};

    let (reader, writer) = nix::unistd::pipe()?;
    for end in [&reader, &writer] {
        fcntl(end.as_raw_fd(), FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
    }
    Ok((reader.into(), writer.into()))
}

/// Whether `descriptor` is ready, or closed at its other end, within so many milliseconds.
fn is_ready(descriptor: BorrowedFd<'_>, purpose: PollFlags, milliseconds: u16) -> bool {
    loop {
        match poll(&mut [PollFd::new(descriptor, purpose)], milliseconds) {
            Err(nix::Error::EINTR) => {}
            ready => return ready != Ok(0),
        }
    }
}

/// A process that reads its stdin to the end, and holds nothing else of ours open.
fn cat(stdin: Stdio, stdout: Stdio) -> io::Result<std::process::Child> {
    Command::new("/bin/cat").current_dir("/").env_clear().stdin(stdin).stdout(stdout).stderr(Stdio::null()).spawn()
}
