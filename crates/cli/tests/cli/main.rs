//! The `agent-help` program, run as its users run it.

#[cfg(unix)]
mod catalogs;
#[cfg(unix)]
mod check;
mod diff;
mod lint;
#[cfg(unix)]
mod mcp;
#[cfg(unix)]
mod skill;

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_agent-help");

/// A folder to run in.
struct Desk(TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The file `stdin`, if there is one, is the standard input.
    fn command(&self, args: &[&str]) -> Command {
        let stdin = fs::File::open(self.0.path().join("stdin")).map_or_else(|_| Stdio::null(), Stdio::from);
        let mut command = Command::new(PROGRAM);
        command.args(args).current_dir(&self.0).stdin(stdin);
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        let output = self.command(args).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Run {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    #[track_caller]
    fn assert_trouble(&self, cause: &str) {
        assert!(self.code == 2 && self.stdout.is_empty() && self.stderr.contains(cause), "{cause}: {self:?}");
    }
}

/// `text` as some Windows editors would save it.
fn as_saved(text: &str) -> String {
    format!("\u{feff}{}", text.trim_end().replace('\n', "  \r\n"))
}

#[test]
fn its_own_output_for_agents_passes_its_own_linter() {
    let desk = Desk::new().with("bad.ahf", "ah2 t\nflag --n:\"integer\n").with("a.json", diff::STORED);
    let desk = desk.with("b.json", diff::STORED.replace("--limit", "--most"));
    for (args, code, start) in [
        (&["lint", "bad.ahf", "--agent-out"][..], 1, "ok findings count=2 "),
        (&["lint", "none.ahf", "--agent-out"], 2, "err unreadable "),
        (&["diff", "a.json", "b.json", "--agent-out"], 1, "ok changes count=5 more=0 breaking=2\n"),
        (&["diff", "a.json", "--agent-out"], 2, "err missing_arg "),
        (&["check", "--agent-out", "--max-pages", "1", "--", PROGRAM], 1, "ok check findings=1"),
    ] {
        let run = desk.run(args);
        assert!(run.code == code && run.stdout.starts_with(start), "{run:?}");
        assert_eq!(agent_help_core::read::lint(&run.stdout, false), []);
    }
}
