//! Putting a finished page on stdout.

use std::io::{self, Write};

/// Prints `page`, and returns `code` unless the page was lost.
pub(crate) fn print(page: &str, code: i32) -> i32 {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(page.as_bytes()).and_then(|()| stdout.flush());
    written.err().and_then(|error| report_unwritten(&error)).map_or(code, i32::from)
}

/// Reports output that was lost, and gives the exit code for that. A closed pipe loses nothing.
pub(crate) fn report_unwritten(error: &io::Error) -> Option<u8> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return None;
    }
    // If stderr fails too, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "error: cannot write to stdout: {error}");
    Some(1)
}
