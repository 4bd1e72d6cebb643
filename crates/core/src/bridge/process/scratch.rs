//! Temporary files that leave nothing behind, however the process ends.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, io};

/// A file for output of any size.
pub(super) fn for_output() -> io::Result<File> {
    // A sandbox may allow no writing at all.
    on_disk().or_else(|error| in_memory().ok_or(error))
}

/// A file in the folder for temporary files.
pub(in crate::bridge) fn on_disk() -> io::Result<File> {
    // `/tmp` is often held in memory, and `/var/tmp` is not.
    let prefers_var = cfg!(unix) && env::var_os("TMPDIR").is_none();
    let created = prefers_var.then(|| create(Path::new("/var/tmp")).ok()).flatten();
    created.map_or_else(|| create(&env::temp_dir()), Ok).map(|(file, _)| file)
}

/// A file that no disk holds, on a system that has such files.
pub(super) fn in_memory() -> Option<File> {
    #[cfg(target_os = "linux")]
    {
        use nix::sys::memfd::{MemFdCreateFlag, memfd_create};
        memfd_create(c"agent-help", MemFdCreateFlag::MFD_CLOEXEC).ok().map(File::from)
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// A new file in `folder`. On Unix it has lost its name already; on Windows it has it until it is closed.
pub(super) fn create(folder: &Path) -> io::Result<(File, PathBuf)> {
    // Each `RandomState` has keys of its own, which nobody can guess to take the name first.
    let path = folder.join(format!("agent-help-{}", RandomState::new().hash_one(0_u8)));
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    #[cfg(windows)]
    {
        const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
        std::os::windows::fs::OpenOptionsExt::custom_flags(&mut options, FILE_FLAG_DELETE_ON_CLOSE);
    }
    let file = options.open(&path)?;
    #[cfg(unix)]
    std::fs::remove_file(&path)?;
    Ok((file, path))
}
