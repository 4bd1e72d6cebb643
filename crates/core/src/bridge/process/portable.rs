//! The two processes where there are no signals or numbered descriptors, as on Windows.
//!
//! The child prints straight into a file. The letter is a second file, which a variable names and
//! whose first byte the child overwrites with how far it came.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::{env, fs};

use super::{Ended, Letter, Permit, Stage, scratch};

const LETTER_PATH: &str = "AGENT_HELP_BRIDGE";

pub(super) fn run(mut command: Command, letter: &Letter, permit: Permit) -> io::Result<Ended> {
    let (mut file, path) = scratch::create(&env::temp_dir())?;
    let mut bytes = vec![Stage::Prelude as u8, permit.allows(Stage::Parse).into(), permit.allows(Stage::Astray).into()];
    letter.write(&mut bytes);
    file.write_all(&bytes)?;
    let stdout = scratch::for_output()?;
    if permit == Permit::Never {
        command.stderr(Stdio::null());
    }
    let status = command.env(LETTER_PATH, path).stdout(stdout.try_clone()?).status()?;
    let mut stage = [0];
    file.rewind().and_then(|()| file.read_exact(&mut stage))?;
    Ok(Ended { stage: Stage::from(stage[0]), status, stdout, unsaved: None, held_stderr: Vec::new(), watch: Watch })
}

pub(super) fn signal(_: ExitStatus) -> Option<i32> {
    None
}

pub(super) struct Watch;

impl Watch {
    pub(super) fn output(&self) -> impl Write {
        io::stdout().lock()
    }

    pub(super) fn finish(self, _: ExitStatus) {}
}

/// A letter that no process has taken yet.
pub(super) struct Found {
    parent: Parent,
    goes_on_in_place: bool,
    goes_on_astray: bool,
    letter: Vec<u8>,
}

pub(super) fn find_letter() -> Option<Found> {
    let path = env::var_os(LETTER_PATH)?;
    let bytes = fs::read(&path).ok()?;
    let (&[stage, in_place, astray], letter) = bytes.split_first_chunk()?;
    // The child's descendants inherit the variable, and find the letter taken.
    let file = File::options().write(true).open(path).ok().filter(|_| stage == Stage::Prelude as u8)?;
    Some(Found {
        parent: Parent(file),
        goes_on_in_place: in_place != 0,
        goes_on_astray: astray != 0,
        letter: letter.to_vec(),
    })
}

impl Found {
    pub(super) fn read(&self) -> Option<Letter> {
        Letter::read(&self.letter)
    }

    /// Fails if the child may not go on.
    pub(super) fn join(self, stage: Stage) -> io::Result<Parent> {
        if self.goes_on_astray || (self.goes_on_in_place && stage == Stage::Parse) {
            self.parent.tell(Stage::Parse);
            #[cfg(windows)]
            {
                // What the prelude printed, the parent's own prelude has printed already.
                let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
                let mut stdout = File::from(handle);
                stdout.set_len(0).and_then(|()| stdout.rewind())?;
            }
            return Ok(self.parent);
        }
        self.parent.tell(stage);
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

pub(super) struct Parent(File);

impl Parent {
    pub(super) fn tell(&self, stage: Stage) {
        // If this fails, the parent wraps the output as it would any other.
        let _ = (&self.0).rewind().and_then(|()| (&self.0).write_all(&[stage as u8]));
    }
}
