//! A scratch folder, and a shell in it that finds the examples.

use std::path::Path;
use std::process::{Command, Stdio};

pub(crate) struct Shell(tempfile::TempDir);

#[derive(Debug, PartialEq)]
pub(crate) struct Ran {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) code: i32,
}

impl Shell {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Option<String> {
        std::fs::read_to_string(self.0.path().join(name)).ok()
    }

    /// A shell for `line` with nothing in its environment but `PATH` and `HOME`.
    pub(crate) fn command(&self, line: &str) -> Command {
        let examples = Path::new(env!("CARGO_BIN_EXE_tool")).parent().unwrap();
        let path = format!("{}:{}", examples.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).env_clear().env("PATH", path).env("HOME", "/home/nobody");
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        let output = self.command(line).stdin(Stdio::null()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { stdout: text(output.stdout), stderr: text(output.stderr), code: output.status.code().unwrap() }
    }

    /// The linted records that `line` prints.
    #[track_caller]
    pub(crate) fn records(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!((ran.stderr.as_str(), ran.code != 0), ("", ran.stdout.starts_with("err ")), "{line}: {ran:?}");
        agent_help_testkit::linted(ran.stdout)
    }
}
