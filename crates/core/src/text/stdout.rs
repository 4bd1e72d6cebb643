//! Putting a finished page on stdout.

use std::io::{self, Write};

/// Stdout with plain writes only. As a `dyn Write`, the lock itself would bring its vectored writes into the
/// host, and one more symbol for the loader to bind on every run.
#[cfg(feature = "out")]
pub(crate) struct Stdout(pub(crate) io::StdoutLock<'static>);

#[cfg(feature = "out")]
impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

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
