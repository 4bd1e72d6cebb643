//! The child's side: finding the letter, and tying its life to the parent's.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};
use std::os::unix::fs::FileExt;

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::poll::PollFlags;
use nix::sys::signal::Signal;
use nix::unistd::{close, dup2, getppid};

use super::super::{Letter, Stage};
use super::{Address, LETTER_DESCRIPTORS, MAGIC, is_ready};

/// A letter that has not been taken yet.
pub(in super::super) struct Found {
    descriptor: RawFd,
    file: File,
    address: Address,
}

/// Every run pays for this: two system calls that fail.
pub(in super::super) fn find_letter() -> Option<Found> {
    // A descriptor that the program opened itself is marked to close on exec.
    LETTER_DESCRIPTORS.into_iter().filter(|&number| fcntl(number, FcntlArg::F_GETFD) == Ok(0)).find_map(open_letter)
}

#[cold]
fn open_letter(descriptor: RawFd) -> Option<Found> {
    let file = copy_of(descriptor).ok()?;
    let (mut magic, mut address) = ([0; MAGIC.len()], [0; Address::BYTES]);
    file.read_exact_at(&mut magic, 0).ok().filter(|()| magic == MAGIC)?;
    file.read_exact_at(&mut address, MAGIC.len() as u64).ok()?;
    let address = Address::read(&address);
    // A program that the prelude starts inherits the letter too. If the parent is dead, `join` ends the run.
    let is_for_us = address.parent == getppid().as_raw() || has_ended(&copy_of(address.permission).ok()?);
    is_for_us.then_some(Found { descriptor, file, address })
}

fn has_ended(permission: &File) -> bool {
    is_ready(permission.as_fd(), PollFlags::POLLIN, 0)
}

/// An inherited descriptor as a file. Owning the number itself would take `unsafe`.
fn copy_of(descriptor: RawFd) -> io::Result<File> {
    let copy = io::stdout().as_fd().try_clone_to_owned()?;
    dup2(descriptor, copy.as_raw_fd())?;
    fcntl(copy.as_raw_fd(), FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC))?;
    Ok(copy.into())
}

impl Found {
    pub(in super::super) fn read(&self) -> Option<Letter> {
        let start = (MAGIC.len() + Address::BYTES) as u64;
        let mut bytes = vec![0; usize::try_from(self.file.metadata().ok()?.len() - start).ok()?];
        self.file.read_exact_at(&mut bytes, start).ok()?;
        Letter::read(&bytes)
    }

    /// Waits for the parent's word, and fails if the child may not go on.
    pub(in super::super) fn join(self, stage: Stage) -> io::Result<Parent> {
        let Address { stages, permission, stderr, .. } = self.address;
        let (parent, mut lifeline) = (Parent(copy_of(stages)?), copy_of(permission)?);
        // A process that the prelude left running still has the file, and must find nothing in it.
        self.file.set_len(0)?;
        dup2(stderr, io::stderr().as_raw_fd())?;
        for descriptor in [self.descriptor, stages, permission, stderr] {
            close(descriptor)?;
        }
        // This is set before the parent answers, so it cannot have died unnoticed in between. It
        // also holds for a program that the handler replaces itself with.
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
        parent.tell(stage);
        lifeline.read_exact(&mut [0])?;
        #[cfg(not(target_os = "linux"))]
        std::thread::Builder::new().spawn(move || {
            if lifeline.read_to_end(&mut Vec::new()).is_ok() {
                let _ = nix::sys::signal::raise(Signal::SIGKILL);
            }
        })?;
        Ok(parent)
    }
}

pub(in super::super) struct Parent(File);

impl Parent {
    pub(in super::super) fn tell(&self, stage: Stage) {
        // This fails only if the parent is gone.
        let _ = (&self.0).write_all(&[stage as u8]);
    }
}
