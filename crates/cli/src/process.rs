//! Runs the program under test, within limits.

use std::ffi::OsString;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::trouble::Trouble;

/// The longest wait between two looks at the clock and at signals.
const TICK: Duration = Duration::from_millis(20);
/// How many characters of a program's own message a finding repeats.
const LONGEST_MESSAGE: usize = 80;

pub(crate) struct Runner<'a> {
    program: &'a OsString,
    lead: &'a [OsString],
    timeout: Duration,
    max_output: u64,
    is_interrupted: Arc<AtomicBool>,
}

pub(crate) enum Ending {
    Exited(Output),
    TimedOut,
    Overflowed,
}

pub(crate) struct Output {
    pub(crate) status: ExitStatus,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(argv: &'a [OsString], timeout: Duration, max_output: u64) -> Result<Self, Trouble> {
        let (program, lead) = argv.split_first().ok_or_else(|| cannot_run(&io::ErrorKind::NotFound.into()))?;
        let is_interrupted = Arc::default();
        group::watch_signals(&is_interrupted).map_err(|error| cannot_run(&error))?;
        Ok(Self { program, lead, timeout, max_output, is_interrupted })
    }

    /// The call as a person would type it.
    pub(crate) fn shown(&self, words: &[String]) -> String {
        let given = [self.program].into_iter().chain(self.lead).map(|word| word.to_string_lossy());
        let all: Vec<_> = given.chain(words.iter().map(Into::into)).map(|word| quoted(&word)).collect();
        all.join(" ")
    }

    /// Runs the program with `words` after its own, and with nothing on stdin.
    pub(crate) fn run(&self, words: &[String]) -> Result<Ending, Trouble> {
        let mut command = Command::new(self.program);
        command.args(self.lead).args(words).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let ending = group::spawn(&mut command).and_then(|mut child| {
            let ending = self.watch(&mut child);
            if !matches!(ending, Ok(Ending::Exited(_))) {
                group::kill(&mut child);
            }
            ending
        });
        ending.map_err(|error| cannot_run(&error).about(&self.shown(words)))
    }

    /// The child is reaped last, so that its id still names its group whenever that must be killed.
    fn watch(&self, child: &mut Child) -> io::Result<Ending> {
        let start = Instant::now();
        let (sender, receiver) = mpsc::channel();
        drain(child.stdout.take(), 0, self.max_output, sender.clone())?;
        drain(child.stderr.take(), 1, self.max_output, sender)?;
        let (mut streams, mut pause) = ([Vec::new(), Vec::new()], Duration::from_micros(100));
        while start.elapsed() < self.timeout {
            if self.is_interrupted.load(Ordering::Relaxed) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            match receiver.recv_timeout(TICK) {
                Ok((index, bytes)) => streams[index] = bytes?,
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => {
                    if let Some(status) = child.try_wait()? {
                        let [stdout, stderr] = streams;
                        return Ok(Ending::Exited(Output { status, stdout, stderr }));
                    }
                    // Most programs exit just after their pipes close.
                    thread::sleep(pause);
                    pause = TICK.min(pause * 2);
                }
            }
            if streams.iter().map(Vec::len).sum::<usize>() as u64 > self.max_output {
                return Ok(Ending::Overflowed);
            }
        }
        Ok(Ending::TimedOut)
    }
}

impl Output {
    /// How the program ended, with the first line that it printed.
    pub(crate) fn complaint(&self) -> String {
        let text = plain(if self.stderr.is_empty() { &self.stdout } else { &self.stderr });
        let Some(line) = text.lines().map(str::trim).find(|line| !line.is_empty()) else {
            return format!("it printed nothing ({})", self.status);
        };
        let stream = if self.stderr.is_empty() { "" } else { " on stderr" };
        let line: String = line.chars().take(LONGEST_MESSAGE).collect();
        format!("it printed `{line}`{stream} ({})", self.status)
    }
}

/// Text for people, without its colours. It need not be UTF-8.
pub(crate) fn plain(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

/// Reads a pipe to its end, or to one byte past `limit`, on a thread of its own.
///
/// The thread is never joined: a daemon that left the group could hold the pipe for ever.
fn drain(
    pipe: Option<impl Read + Send + 'static>,
    index: usize,
    limit: u64,
    sender: mpsc::Sender<(usize, io::Result<Vec<u8>>)>,
) -> io::Result<()> {
    let Some(pipe) = pipe else { return Ok(()) };
    let read = move || {
        let mut bytes = Vec::new();
        let read = pipe.take(limit.saturating_add(1)).read_to_end(&mut bytes);
        // Nobody listens once a limit has passed.
        let _ = sender.send((index, read.map(|_| bytes)));
    };
    thread::Builder::new().spawn(read).map(drop)
}

fn quoted(word: &str) -> String {
    // The quoter is wary of `=`, which would make `--agent-help=all` harder to read.
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_=./:".contains(c));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or_else(|| word.to_owned(), Into::into)
}

fn cannot_run(error: &io::Error) -> Trouble {
    match error.kind() {
        io::ErrorKind::Interrupted => Trouble::new("interrupted", "stopped by a signal", "run the check again"),
        _ => Trouble::new("cannot_run", error.to_string(), "give the path of a program, or a name on PATH"),
    }
}

/// The child leads a process group, so that whatever it started ends with it.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use super::{Arc, AtomicBool, Child, Command, io};

    /// Ctrl-C does not reach another group, so this process has to outlive it and end the child.
    pub(super) fn watch_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
        [SIGHUP, SIGINT, SIGTERM].into_iter().try_for_each(|signal| {
            // Registered first, so that it acts on a second signal only.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(flag))?;
            signal_hook::flag::register(signal, Arc::clone(flag)).map(drop)
        })
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    pub(super) fn kill(child: &mut Child) {
        // This fails only if the group is gone already, or is not ours to end.
        let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
        let _ = child.kill().and_then(|()| child.wait());
    }
}

/// Elsewhere only the child itself is ended. It shares the console, so Ctrl-C reaches it.
#[cfg(not(unix))]
mod group {
    use super::{Arc, AtomicBool, Child, Command, io};

    pub(super) fn watch_signals(_: &Arc<AtomicBool>) -> io::Result<()> {
        Ok(())
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub(super) fn kill(child: &mut Child) {
        let _ = child.kill().and_then(|()| child.wait());
    }
}
