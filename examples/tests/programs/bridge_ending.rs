//! How a bridged run ends: by a signal, with a process left behind, or with too much output.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStderr, ExitStatus, Stdio};
use std::sync::Arc;

use agent_help_testkit::linted;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use crate::ERRAND_PARSERS;
use crate::shell::Shell;

/// A bridged script that leads a process group, as under a harness.
///
/// Scripts say on stderr how far they are, and wait by reading stdin, so that no test needs a clock.
struct Running {
    shell: Shell,
    parent: Child,
    stderr: BufReader<ChildStderr>,
}

impl Running {
    /// `launcher` is what stands before the program's name.
    fn start(launcher: &str, script: &str) -> Self {
        stop_ignoring_signals();
        let shell = Shell::new();
        shell.write("script", script);
        let mut command = shell.command(&format!("{launcher} errand sh '. ./script' --agent-out"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).process_group(0);
        let mut parent = command.spawn().unwrap();
        let stderr = BufReader::new(parent.stderr.take().unwrap());
        let mut running = Self { shell, parent, stderr };
        assert_eq!(running.next_line(), "ready\n");
        running
    }

    fn next_line(&mut self) -> String {
        let mut line = String::new();
        self.stderr.read_line(&mut line).unwrap();
        line
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.parent), signal).unwrap();
    }

    /// Waits for the program's end, while its stdin stays open.
    fn reply(&mut self) -> (String, ExitStatus) {
        let mut reply = String::new();
        self.parent.stdout.take().unwrap().read_to_string(&mut reply).unwrap();
        (reply, self.status())
    }

    fn status(&mut self) -> ExitStatus {
        let stdin = self.parent.stdin.take();
        let status = self.parent.wait().unwrap();
        self.parent.stdin = stdin;
        status
    }

    /// Lets whatever still waits go on, and gives what it then says until it ends.
    fn rest_of_stderr(&mut self) -> String {
        drop(self.parent.stdin.take());
        let mut rest = String::new();
        self.stderr.read_to_string(&mut rest).unwrap();
        rest
    }
}

/// Tests that were started with `&` or `nohup` ignore some signals, and their children would too.
/// A handler that ends this process is not inherited.
fn stop_ignoring_signals() {
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT] {
        signal_hook::flag::register_conditional_default(signal.as_raw(), Arc::new(true.into())).unwrap();
    }
}

/// What stands before the program's name to run it on each parser.
fn launchers() -> impl Iterator<Item = String> {
    ERRAND_PARSERS.into_iter().map(|parser| format!("PARSER={parser} exec"))
}

const WORK: &str = "echo so far; echo ready >&2; read go; echo > linked";

#[test]
fn a_signal_stops_the_work_and_keeps_what_was_printed() {
    for launcher in launchers().chain(["BEFORE=threads exec".to_owned()]) {
        for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT, Signal::USR1] {
            let mut run = Running::start(&launcher, WORK);
            run.signal(signal);
            let (reply, status) = run.reply();
            assert_eq!(status.signal(), Some(signal.as_raw()));
            let head = format!("err failed exit={} signal={}", 128 + signal.as_raw(), signal.as_raw());
            assert!(linted(reply.clone()).starts_with(&head) && reply.contains("\ntext: |\n so far\n"), "{reply}");
            assert_eq!((run.rest_of_stderr().as_str(), run.shell.read("linked")), ("", None));
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn kill_stops_the_work() {
    for launcher in launchers() {
        let mut run = Running::start(&launcher, WORK);
        run.signal(Signal::KILL);
        assert_eq!(run.status().signal(), Some(Signal::KILL.as_raw()));
        assert_eq!((run.rest_of_stderr().as_str(), run.shell.read("linked")), ("", None));
    }
}

#[test]
fn a_program_that_cleans_up_gets_to_and_keeps_its_code() {
    let mut run = Running::start("exec", &format!("trap 'echo cleaned; exit 7' TERM; {WORK}"));
    run.signal(Signal::TERM);
    let (reply, status) = run.reply();
    assert!(reply.starts_with("err failed exit=7") && reply.contains("\n so far\n cleaned\n"), "{reply}");
    assert_eq!((status.code(), run.shell.read("linked")), (Some(7), None));
}

#[test]
fn each_signal_arrives_once_whether_it_is_sent_to_the_program_or_its_group() {
    // The loop is busy because a shell runs a trap between commands. It ends with the folder.
    let script = "trap 'echo INT >&2' INT; trap 'echo USR2 >&2' USR2; echo ready >&2; while [ -e script ]; do :; done";
    let mut run = Running::start("exec", script);
    for to_group in [true, false, true, true, false, true] {
        let send = if to_group { kill_process_group } else { kill_process };
        send(Pid::from_child(&run.parent), Signal::INT).unwrap();
        assert_eq!(run.next_line(), "INT\n");
        // Signals are passed on in order, so a second INT would come before this.
        run.signal(Signal::USR2);
        assert_eq!(run.next_line(), "USR2\n");
    }
    run.signal(Signal::TERM);
    assert_eq!((run.reply().1.signal(), run.rest_of_stderr().as_str()), (Some(Signal::TERM.as_raw()), ""));
}

#[test]
fn a_signal_that_the_caller_ignores_stays_ignored() {
    let mut run = Running::start("trap '' HUP; exec", &format!("trap 'echo USR2 >&2' USR2; {WORK}"));
    run.signal(Signal::HUP);
    run.signal(Signal::USR2);
    assert_eq!(run.next_line(), "USR2\n");
    assert_eq!(run.rest_of_stderr(), "");
    let (reply, status) = run.reply();
    assert!(status.success() && reply.starts_with("ok sh ") && run.shell.read("linked").is_some(), "{reply}");
}

#[test]
fn a_signal_ends_it_even_if_nobody_reads_the_reply() {
    let mut run = Running::start("exec", &format!("seq 200000; {WORK}"));
    run.signal(Signal::TERM);
    assert_eq!(run.status().signal(), Some(Signal::TERM.as_raw()));

    let mut run = Running::start("exec", "seq 200000; echo ready >&2");
    run.parent.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
    run.signal(Signal::TERM);
    assert_eq!(run.status().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn a_crash_is_passed_on_as_the_same_signal() {
    for signal in [Signal::ABORT, Signal::SEGV, Signal::KILL] {
        let mut run = Running::start("exec", &format!("echo so far; echo ready >&2; kill -{} $$", signal.as_raw()));
        let (reply, status) = run.reply();
        assert!(reply.starts_with("err failed ") && reply.contains("\n so far\n"), "{reply}");
        assert_eq!(status.signal(), Some(signal.as_raw()));
    }
}

#[test]
fn it_ends_with_the_program_and_leaves_a_background_process_alive() {
    let script = "exec 3<&0; { read go <&3; seq 100000 && echo survived >&2; } & echo started; echo ready >&2";
    for launcher in launchers() {
        let mut run = Running::start(&launcher, script);
        let (reply, status) = run.reply();
        assert_eq!((reply.as_str(), status.code()), ("ok sh lines=1\ntext: |\n started\n", Some(0)));
        assert_eq!(run.rest_of_stderr(), "survived\n");
    }
}

#[test]
fn a_background_process_that_never_stops_printing_does_not_hold_it_up() {
    let ran = Shell::new().run("errand sh 'while [ -e trace ]; do echo more; done 2>&- &' --agent-out; rm trace");
    assert!(ran.code == 0 && linted(ran.stdout).starts_with("ok sh"));
}

#[test]
fn stderr_is_a_terminal_if_the_callers_is() {
    use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
    let controller = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&controller).and_then(|()| unlockpt(&controller)).unwrap();
    let name = ptsname(&controller, Vec::new()).unwrap().into_string().unwrap();
    let reply = Shell::new().records(&format!("errand sh 'test -t 2 && echo terminal' --agent-out 2> {name}"));
    assert_eq!(reply, "ok sh lines=1\ntext: |\n terminal\n");
}

#[test]
fn writing_to_stdout_by_its_name_loses_nothing() {
    let reply = Shell::new().records("errand sh 'echo one; echo two > /dev/stdout; echo three' --agent-out");
    assert_eq!(reply, "ok sh lines=3\ntext: |\n one\n two\n three\n");
}

#[test]
fn output_larger_than_the_memory_limit_is_passed_on_whole() {
    let shell = Shell::new();
    let row = format!(r#"{{"id":7,"text":"{}"}}"#, "x".repeat(981));
    for command in ["text", "json"] {
        let reply = format!("(ulimit -d 30000; fixture {command} --agent-out; echo $? >&2)");
        let ran = shell.run(&format!("yes '{row}' | head -40000 | {reply} | grep -c xxxxx"));
        assert_eq!((ran.stdout.trim(), ran.stderr.as_str()), ("40000", "0\n"), "{command}");
    }
}

#[test]
fn a_full_temporary_folder_does_not_disturb_the_work() {
    let shell = Shell::new();
    let ran = shell.run("ulimit -f 2; errand sh 'seq 100000 && echo > linked' --agent-out");
    let reply = linted(ran.stdout);
    assert!(reply.starts_with("err bridge_failed ") && reply.contains("\ntext: |\n 1\n 2\n"), "{reply}");
    assert!(reply.contains("the command ran") && ran.code == 1 && shell.read("linked").is_some(), "{reply}");
}

#[test]
fn no_temporary_file_has_a_name() {
    let ran = Shell::new().run("mkdir tmp; TMPDIR=$PWD/tmp errand sh 'ls -A tmp' --agent-out; ls -A tmp");
    assert_eq!(ran.stdout, "ok sh\nstatus done\n");
}

#[test]
#[cfg(target_os = "linux")]
fn it_works_with_no_temporary_folder() {
    let reply = Shell::new().records("TMPDIR=$PWD/missing errand sh 'echo one' --agent-out");
    assert_eq!(reply, "ok sh lines=1\ntext: |\n one\n");
}
