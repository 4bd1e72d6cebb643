//! Builds the subjects and measures one run of one.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The folder of this workspace.
pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// What cargo prints on stdout for `args`. `configure` may add to the command.
pub fn cargo(args: &[&str], configure: impl FnOnce(&mut Command)) -> Result<String> {
    let mut command = Command::new(env!("CARGO"));
    command.args(args).current_dir(workspace()).stderr(Stdio::inherit());
    configure(&mut command);
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("cargo {} failed", args.join(" ")).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The folder of the subjects, built with one feature or none.
pub struct Build(PathBuf);

impl Build {
    pub fn new(feature: &str) -> Result<Self> {
        let programs: &[&str] = match feature {
            "peers" => &["usage"],
            _ => &["clap", "argh-small", "argh-large", "bpaf", "pico"],
        };
        // Every build shares one target folder, so the programs are copied out before the next replaces them.
        let target = workspace().join("target/subjects");
        cargo(&["build", "-p", "subjects", "--profile", "shipped", "--features", feature], |cargo| {
            cargo.arg("--target-dir").arg(&target).args(programs.iter().flat_map(|program| ["--bin", program]));
        })?;
        // The loader's instructions depend on the length of the path, so every name is as long.
        let folder = target.join(format!("{feature:_<8}"));
        std::fs::create_dir_all(&folder)?;
        for program in programs {
            std::fs::copy(target.join("shipped").join(program), folder.join(program))?;
        }
        Ok(Self(folder))
    }

    /// The instructions of the whole process, the loader's included.
    pub fn instructions(&self, run: Run<'_>) -> Result<f64> {
        self.count(&[], run)
    }

    /// The same without the runtime's reading of `/proc/self/maps` at the start. That takes some thousands of
    /// instructions more or fewer by where the binary's sections happen to end, which would drown a small difference.
    pub fn steady_instructions(&self, run: Run<'_>) -> Result<f64> {
        self.count(&["--toggle-collect=pthread_getattr_np*", "--collect-atstart=yes"], run)
    }

    fn count(&self, options: &[&str], run: Run<'_>) -> Result<f64> {
        let tool = [&["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"], options].concat();
        number_after(&self.under(&tool, run)?, "Collected :")
    }

    /// The most bytes on the heap at once.
    pub fn peak_heap(&self, run: Run<'_>) -> Result<f64> {
        number_after(&self.under(&["valgrind", "--tool=dhat", "--dhat-out-file=/dev/null"], run)?, "At t-gmax:")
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

pub fn number_after(report: &str, label: &str) -> Result<f64> {
    let word = report.rsplit_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(word.ok_or_else(|| format!("no `{label}` in {report}"))?.replace(',', "").parse()?)
}
