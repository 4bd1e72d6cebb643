//! Runs another program, within limits.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use crate::trouble::Trouble;

/// The longest wait between two looks at the clock and at signals.
const TICK: Duration = Duration::from_millis(20);
/// How long output is awaited after the program's end, when something that it started holds a pipe.
const LINGER: Duration = Duration::from_secs(1);
/// How many characters of a program's own message a finding repeats.
const LONGEST_MESSAGE: usize = 80;

pub(crate) struct Runner {
    program: OsString,
    lead: Vec<OsString>,
    timeout: Duration,
    max_output: u64,
    is_interrupted: Arc<AtomicBool>,
}

/// What a run has besides its words.
pub(crate) struct Job<'a> {
    /// The standard input, which is closed after this text.
    pub(crate) stdin: &'a str,
    /// Where the time limit counts from, so that several runs can share it.
    pub(crate) start: Instant,
    pub(crate) is_cancelled: &'a dyn Fn() -> bool,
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

/// What a program has printed so far, on stdout and on stderr.
pub(crate) type Printed = [Vec<u8>; 2];

impl Runner {
    pub(crate) fn new(argv: &[OsString], timeout: Duration, max_output: u64) -> Result<Self, Trouble> {
        let (program, lead) = argv.split_first().ok_or_else(|| cannot_run(&io::ErrorKind::NotFound.into()))?;
        let is_interrupted = Arc::default();
        group::watch_signals(&is_interrupted).map_err(|error| cannot_run(&error))?;
        Ok(Self { program: program.clone(), lead: lead.to_vec(), timeout, max_output, is_interrupted })
    }

    /// Calls `then` on a signal to end, for a caller that may be running no program at that time.
    pub(crate) fn on_signal(&self, then: impl FnOnce() + Send + 'static) -> io::Result<()> {
        group::on_signal(Arc::clone(&self.is_interrupted), then)
    }

    /// The call as a person would type it.
    pub(crate) fn shown(&self, words: &[String]) -> String {
        let given = [&self.program].into_iter().chain(&self.lead).map(|word| word.to_string_lossy());
        let all: Vec<_> = given.chain(words.iter().map(Into::into)).map(|word| quoted(&word)).collect();
        all.join(" ")
    }

    /// Runs the program with `words` after its own, and with nothing on stdin.
    pub(crate) fn run(&self, words: &[String]) -> Result<Ending, Trouble> {
        let job = Job { stdin: "", start: Instant::now(), is_cancelled: &|| false };
        self.run_job(words, &job, &mut Printed::default()).map_err(|trouble| trouble.about(&self.shown(words)))
    }

    /// Runs the program with `words` after its own. If it passes a limit, `printed` has its output until then.
    pub(crate) fn run_job(&self, words: &[String], job: &Job<'_>, printed: &mut Printed) -> Result<Ending, Trouble> {
        let mut command = Command::new(&self.program);
        let stdin = if job.stdin.is_empty() { Stdio::null() } else { Stdio::piped() };
        command.args(&self.lead).args(words).stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        let ending = self.go_on(job).and_then(|()| group::spawn(&mut command)).and_then(|mut child| {
            let ending = self.watch(&mut child, job, printed);
            if !matches!(ending, Ok(Ending::Exited(_))) {
                group::end(&mut child);
            }
            ending
        });
        ending.map_err(|error| cannot_run(&error))
    }

    fn go_on(&self, job: &Job<'_>) -> io::Result<()> {
        let is_stopped = self.is_interrupted.load(Ordering::Relaxed) || (job.is_cancelled)();
        if is_stopped { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    /// The child is reaped last, so that its id still names its group whenever that must be ended.
    fn watch(&self, child: &mut Child, job: &Job<'_>, printed: &mut Printed) -> io::Result<Ending> {
        let (sender, receiver) = mpsc::sync_channel(16);
        drain(child.stdout.take(), 0, sender.clone())?;
        drain(child.stderr.take(), 1, sender)?;
        feed(child.stdin.take(), job.stdin)?;
        let mut pause = Duration::from_micros(100);
        let mut exit_time = None;
        loop {
            self.go_on(job)?;
            let mut is_closed = false;
            match receiver.recv_timeout(TICK) {
                Ok((index, bytes)) => printed[index].extend(bytes?),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => is_closed = true,
            }
            if (printed[0].len() + printed[1].len()) as u64 > self.max_output {
                return Ok(Ending::Overflowed);
            }
            if group::has_exited(child)? {
                if is_closed || exit_time.get_or_insert_with(Instant::now).elapsed() >= LINGER {
                    let [stdout, stderr] = std::mem::take(printed);
                    return Ok(Ending::Exited(Output { status: child.wait()?, stdout, stderr }));
                }
            } else if job.start.elapsed() >= self.timeout {
                return Ok(Ending::TimedOut);
            } else if is_closed {
                // Most programs exit just after their pipes close.
                thread::sleep(pause);
                pause = TICK.min(pause * 2);
            }
        }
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

/// Reads a pipe to its end, on a thread of its own.
///
/// The thread is never joined: a daemon could hold the pipe for ever. It reads on when nobody
/// listens any more, because closing the pipe would kill that daemon at its next line.
fn drain(
    pipe: Option<impl Read + Send + 'static>,
    index: usize,
    sender: mpsc::SyncSender<(usize, io::Result<Vec<u8>>)>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let read = move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Ok(0) => return,
                Ok(length) => drop(sender.send((index, Ok(buffer[..length].to_vec())))),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return drop(sender.send((index, Err(error)))),
            }
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

/// Writes `text` to a pipe and closes it, on a thread of its own, since the program may never read.
fn feed(pipe: Option<impl Write + Send + 'static>, text: &str) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let text = text.to_owned();
    // A program is free to end without reading its input.
    thread::Builder::new().spawn(move || drop(pipe.write_all(text.as_bytes()))).map(drop)
}

/// One word as a shell takes it.
pub(crate) fn quoted(word: &str) -> String {
    // The quoter is wary of `=`, which would make `--agent-help=all` harder to read.
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_=./:".contains(c));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or_else(|| word.to_owned(), Into::into)
}

fn cannot_run(error: &io::Error) -> Trouble {
    match error.kind() {
        io::ErrorKind::Interrupted => Trouble::new("interrupted", "stopped by a signal", "run it again"),
        io::ErrorKind::ArgumentListTooLong => Trouble::new("cannot_run", error.to_string(), "give shorter arguments"),
        _ => Trouble::new("cannot_run", error.to_string(), "give the path of a program, or a name on PATH"),
    }
}

/// The child leads a process group, so that whatever it started ends with it.
#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    use super::{Arc, AtomicBool, Child, Command, Duration, Instant, Ordering, io, thread};

    const SIGNALS: [i32; 3] = [SIGHUP, SIGINT, SIGTERM];
    /// How long a program gets to remove its lock files before it is killed.
    const GRACE: Duration = Duration::from_millis(500);

    /// Ctrl-C does not reach another group, so this process has to outlive it and end the child.
    pub(super) fn watch_signals(flag: &Arc<AtomicBool>) -> io::Result<()> {
        SIGNALS.into_iter().try_for_each(|signal| {
            // Registered first, so that it acts on a second signal only.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(flag))?;
            signal_hook::flag::register(signal, Arc::clone(flag)).map(drop)
        })
    }

    pub(super) fn on_signal(flag: Arc<AtomicBool>, then: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new(SIGNALS)?;
        let wait = move || {
            // The flag tells of a signal that came before this began to listen.
            if flag.load(Ordering::Relaxed) || signals.forever().next().is_some() {
                then();
            }
        };
        thread::Builder::new().spawn(wait).map(drop)
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
        command.process_group(0).spawn()
    }

    /// Does not reap the child.
    pub(super) fn has_exited(child: &mut Child) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
    }

    pub(super) fn end(child: &mut Child) {
        // A signal fails only if the group is gone already, or is not ours to end.
        let _ = kill_process_group(Pid::from_child(child), Signal::TERM);
        let start = Instant::now();
        while start.elapsed() < GRACE && matches!(has_exited(child), Ok(false)) {
            thread::sleep(GRACE / 100);
        }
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

    pub(super) fn on_signal(_: Arc<AtomicBool>, _: impl FnOnce()) -> io::Result<()> {
        Ok(())
    }

    pub(super) fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub(super) fn has_exited(child: &mut Child) -> io::Result<bool> {
        Ok(child.try_wait()?.is_some())
    }

    pub(super) fn end(child: &mut Child) {
        let _ = child.kill().and_then(|()| child.wait());
    }
}
