//! The skill's file. Only one that is as this program left it is ever replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::{State, front};
use crate::trouble::Trouble;

pub(super) fn compare(path: &Path, text: &str) -> Result<State, Trouble> {
    Ok(match read(path)? {
        None => State::Missing,
        Some(old) if front::lines(&old).eq(front::lines(text)) => State::Current,
        Some(old) if front::is_sealed(&old) => State::Outdated,
        Some(_) => State::Foreign,
    })
}

pub(super) fn write(path: &Path, text: &str) -> Result<State, Trouble> {
    match compare(path, text)? {
        State::Missing => create(path, text).map_err(unusable)?,
        State::Outdated => replace(path, text).map_err(unusable)?,
        State::Foreign => {
            let message = "agent-help did not write this file, or it has been edited since";
            return Err(Trouble::new("not_ours", message, "move it away, or choose another --dir"));
        }
        state => return Ok(state),
    }
    Ok(State::Written)
}

fn read(path: &Path) -> Result<Option<String>, Trouble> {
    // Unlike `exists`, this sees a link that leads nowhere.
    if path.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
        return Ok(None);
    }
    fs::read(path).map(|bytes| Some(String::from_utf8_lossy(&bytes).into_owned())).map_err(unusable)
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let written = File::create_new(path)?.write_all(text.as_bytes());
    // Half a skill would pass for somebody else's at the next run.
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

/// Swaps the file in one step. Skills are often shared between folders by a link, which stays one.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    create(&draft, text)?;
    fs::rename(&draft, &path).inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn unusable(error: io::Error) -> Trouble {
    Trouble::new("unusable_file", error.to_string(), "give --dir a folder that you can read and write")
}
