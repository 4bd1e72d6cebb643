//! Where this process started, which no system records once the program has moved.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// How many folders down a program is taken to have moved, when nothing else says where from.
const DEEPEST_MOVE: usize = 4;

/// The folders that this process may have started in, the likeliest first. There is at least one.
pub(super) fn possible_starts(current: &Path) -> Vec<PathBuf> {
    let named = env::var_os("PWD").filter(|folder| Path::new(folder).is_absolute()).and_then(resolved);
    // A shell keeps `PWD` right, and most shells set `_` to the program that they start. Any other
    // caller hands down both from a shell further up.
    if let Some(named) = named.as_ref().filter(|&named| named == current || is_started_by_a_shell()) {
        return vec![named.clone()];
    }
    let mut folders = vec![current.to_owned()];
    let above = current.ancestors().skip(1).take(DEEPEST_MOVE).map(Path::to_owned);
    for folder in named.into_iter().chain(callers_folder()).chain(above) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    folders
}

fn is_started_by_a_shell() -> bool {
    let Some(started) = env::var_os("_").map(PathBuf::from) else { return false };
    // A path such as `./tool` is relative to the folder that the shell was in.
    let started = Path::new(&env::var_os("PWD").unwrap_or_default()).join(started);
    resolved(started).is_some_and(|started| Some(started) == env::current_exe().ok().and_then(resolved))
}

fn callers_folder() -> Option<PathBuf> {
    #[cfg(target_os = "linux")]
    return fs::read_link(format!("/proc/{}/cwd", std::os::unix::process::parent_id())).ok();
    #[cfg(not(target_os = "linux"))]
    None
}

fn resolved(path: impl AsRef<Path>) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}
