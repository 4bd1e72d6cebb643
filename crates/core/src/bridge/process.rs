//! Starts the program again, and keeps what it prints.

use std::ffi::OsString;
use std::fs::{self, File};
use std::process::{self, Command, ExitStatus};
use std::{env, io};

/// Runs the program with `argv` in place of `given`. Returns its exit code and its stdout.
pub(super) fn run(given: &[OsString], argv: &[OsString]) -> io::Result<(i32, File)> {
    let real: Vec<_> = env::args_os().collect();
    // A cargo plugin drops a word or two before it parses, and the child will do the same.
    let args = given.get(1..).unwrap_or_default();
    let lead = if real.ends_with(args) { real.len() - args.len() } else { 1 };
    let mut command = Command::new(env::current_exe()?);
    #[cfg(unix)]
    if let Some(argv0) = real.first() {
        std::os::unix::process::CommandExt::arg0(&mut command, argv0);
    }
    let stdout = scratch_file()?;
    let status =
        command.args(real.iter().take(lead).skip(1)).args(argv.iter().skip(1)).stdout(stdout.try_clone()?).status()?;
    Ok((exit_code(status), stdout))
}

/// A file with no name, which only this user could open while it had one.
fn scratch_file() -> io::Result<File> {
    let path = env::temp_dir().join(format!("agent-out-{}", process::id()));
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).append(true).create_new(true).open(&path)?;
    fs::remove_file(path).map(|()| file)
}

fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}
