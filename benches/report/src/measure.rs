//! Builds the subjects and measures one run of one.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The subjects, built with one set of features.
pub struct Build(PathBuf);

impl Build {
    pub fn new(profile: &str, features: &str) -> Result<Self> {
        eprintln!("building the subjects: profile {profile}, features [{features}]");
        let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        // A folder for each, so that a second run builds nothing.
        let target = benches.join("target/subjects").join(format!("{features:_<8}"));
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "-p", "subjects", "--profile", profile, "--features", features]);
        if features == "peers" {
            cargo.args(["--bin", "usage", "--bin", "bridge"]);
        }
        match cargo.arg("--target-dir").arg(&target).current_dir(benches).status()?.success() {
            true => Ok(Self(target.join(profile))),
            false => Err("the subjects did not build".into()),
        }
    }

    pub fn kibibytes(&self, program: &str) -> Result<f64> {
        Ok(std::fs::metadata(self.0.join(program))?.len() as f64 / 1024.0)
    }

    /// The instructions of the whole process, the loader's included.
    pub fn instructions(&self, run: Run<'_>) -> Result<f64> {
        number_after(
            &self.under(&["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"], run)?,
            "Collected :",
        )
    }

    /// The most bytes on the heap at once.
    pub fn peak_heap(&self, run: Run<'_>) -> Result<f64> {
        number_after(&self.under(&["valgrind", "--tool=dhat", "--dhat-out-file=/dev/null"], run)?, "At t-gmax:")
    }

    /// Processor seconds with any child's, and peak resident KiB.
    pub fn seconds_and_memory(&self, run: Run<'_>) -> Result<(f64, f64)> {
        let report = self.under(&["/usr/bin/time", "-f", "user %U system %S memory %M"], run)?;
        Ok((number_after(&report, "user")? + number_after(&report, "system")?, number_after(&report, "memory")?))
    }

    /// What `tool` reports on stderr about a run that succeeded.
    fn under(&self, tool: &[&str], run: Run<'_>) -> Result<String> {
        let mut command = Command::new(tool[0]);
        command.args(&tool[1..]).arg(format!("./{}", run.program)).args(run.args).current_dir(&self.0);
        command.env_clear().env("PATH", std::env::var("PATH")?).env("SHAPE", run.shape).stdout(Stdio::null());
        command.envs(run.annotated.map(|how| ("ANNOTATED", how)));
        let output = command.output().map_err(|error| format!("cannot run {}: {error}", tool[0]))?;
        let report = String::from_utf8(output.stderr)?;
        if output.status.success() {
            Ok(report)
        } else {
            Err(format!("{} {:?} failed: {report}", run.program, run.args).into())
        }
    }
}

#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub program: &'a str,
    /// `groups,commands,flags`.
    pub shape: &'a str,
    pub args: &'a [&'a str],
    pub annotated: Option<&'a str>,
}

fn number_after(report: &str, label: &str) -> Result<f64> {
    let word = report.rsplit_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(word.ok_or_else(|| format!("no `{label}` in {report}"))?.replace(',', "").parse()?)
}
