//! Signals to the parent, which belong to the child while it lives.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use nix::poll::PollFlags;
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::Signal::{self, SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXFSZ};
use nix::sys::signal::kill;
use nix::unistd::{Pid, getpgid};
use signal_hook::{flag, low_level};

use super::{cat, is_ready, pipe};

/// What a caller sends a program, each of which would otherwise end the parent.
const PASSED_ON: [Signal; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM];

/// How long, after a signal, the reply waits for its reader to take more.
const PATIENCE_MILLISECONDS: u16 = 1_000;

/// What a pipe that is ready takes without blocking.
const READY_BYTES: usize = if cfg!(target_os = "linux") { 4096 } else { 512 };

/// Catches signals on any thread, and passes them on.
pub(super) struct Relay {
    /// Whether each of [`PASSED_ON`] has come and not been dealt with.
    pending: [Arc<AtomicBool>; PASSED_ON.len()],
    /// Has a byte for each signal, so that a wait for output ends.
    bell: File,
    /// A process in our group that nobody signals by its id. A signal that ends it went to the
    /// whole group, as Ctrl-C does, so the child has it already and must not get it twice.
    bystander: Option<Child>,
    last: Option<Signal>,
}

impl Relay {
    pub(super) fn start() -> io::Result<Self> {
        let (bell, ringer) = pipe()?;
        let pending = PASSED_ON.map(|_| Arc::new(AtomicBool::new(false)));
        for (signal, flag) in PASSED_ON.into_iter().zip(&pending) {
            flag::register(signal as i32, Arc::clone(flag))?;
        }
        // Catching XFSZ makes a limit on file size an error in writing, not the end of the parent.
        for signal in PASSED_ON.into_iter().chain([SIGCHLD, SIGXFSZ]) {
            low_level::pipe::register(signal as i32, OwnedFd::from(ringer.try_clone()?))?;
        }
        Ok(Self { pending, bell, bystander: bystander(), last: None })
    }

    pub(super) fn bell(&self) -> &File {
        &self.bell
    }

    /// `child` must not have been waited for, so that its id is still its own.
    pub(super) fn pass_on(&mut self, child: Pid) {
        if !is_ready(self.bell.as_fd(), PollFlags::POLLIN, 0) {
            return;
        }
        // The bytes mean nothing; any that are left ring again.
        let _ = self.bell.read(&mut [0; 64]);
        let has_ended = self.bystander.as_mut().is_some_and(|process| matches!(process.try_wait(), Ok(Some(_))));
        let mut seen_by_bystander = None;
        while let Some(signal) = self.take_pending() {
            self.last = Some(signal);
            let seen = *seen_by_bystander.get_or_insert_with(|| self.replace_bystander());
            if seen != Some(signal as i32) || getpgid(Some(child)) != getpgid(None) {
                // This fails only if the child has changed its user.
                let _ = kill(child, signal);
            }
        }
        if has_ended && seen_by_bystander.is_none() {
            // It was killed alone, and must not vouch for a later signal.
            let was_killed = self.dismiss_bystander().is_some();
            self.bystander = was_killed.then(bystander).flatten();
        }
    }

    fn take_pending(&self) -> Option<Signal> {
        let index = self.pending.iter().position(|flag| flag.swap(false, Ordering::SeqCst))?;
        Some(PASSED_ON[index])
    }

    fn replace_bystander(&mut self) -> Option<i32> {
        let seen = self.dismiss_bystander();
        self.bystander = bystander();
        seen
    }

    /// Closes the bystander's stdin, and gives the signal that ended it first, if one did.
    fn dismiss_bystander(&mut self) -> Option<i32> {
        self.bystander.take()?.wait().ok()?.signal()
    }
}

fn bystander() -> Option<Child> {
    cat(Stdio::piped(), Stdio::null()).ok()
}

/// Signals once the child has ended: they let the reply out, unless nobody is reading it.
pub(in super::super) struct Watch {
    relay: Option<Relay>,
    told_to_end: Option<Signal>,
}

impl Watch {
    pub(super) fn new(mut relay: Option<Relay>, status: ExitStatus) -> Self {
        let last = relay.as_mut().and_then(|relay| {
            relay.dismiss_bystander();
            relay.last
        });
        // A child that went on to succeed has ignored the signal, as under `nohup`.
        Self { relay, told_to_end: last.filter(|_| !status.success()) }
    }

    pub(in super::super) fn output(&self) -> impl Write {
        // What the prelude printed goes first. If that fails, so will the reply.
        let _ = io::stdout().flush();
        self
    }

    pub(in super::super) fn finish(self, status: ExitStatus) {
        if let Some(signal) = status.signal() {
            end_by(signal);
        }
        if self.relay.is_some() {
            // A handler cannot be taken away again, so a program that goes on gets one that ends it.
            for signal in PASSED_ON {
                let _ = flag::register_conditional_default(signal as i32, Arc::new(AtomicBool::new(true)));
            }
        }
    }
}

impl Write for &Watch {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let stdout = io::stdout();
        while !is_ready(stdout.as_fd(), PollFlags::POLLOUT, PATIENCE_MILLISECONDS) {
            if let Some(signal) = self.told_to_end.or_else(|| self.relay.as_ref()?.take_pending()) {
                end_by(signal as i32);
            }
        }
        Ok(nix::unistd::write(stdout, &bytes[..bytes.len().min(READY_BYTES)])?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Returns only for a signal that it does not know, such as a real-time one.
fn end_by(signal: i32) {
    // A core of the parent would overwrite the child's.
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
    let _ = low_level::emulate_default_handler(signal);
}
