//! An exam in a folder, for any agent that has a shell.
//!
//! The folder holds the task, the scenario's name and seed, and a script that calls back into this
//! program. The log holds only command lines: grading runs them again, so writing a flag into the
//! log gains nothing.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::exam::{Exam, scenarios};
use crate::mode::Mode;
use crate::program::{Output, Program};
use crate::results::{self, Run, Taker};
use crate::session::Session;

const TASK: &str = "TASK.md";
const TICKET: &str = ".exam.json";
const LOG: &str = ".calls.jsonl";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// Which exam a folder is.
#[derive(Serialize, Deserialize)]
struct Ticket {
    harness: String,
    scenario: String,
    mode: String,
    seed: u64,
}

#[derive(Serialize, Deserialize)]
struct Call {
    /// Milliseconds since 1970.
    at: u64,
    words: Vec<String>,
}

/// Writes the folder, and returns the path of the task.
pub(crate) fn setup(program: Program<'_>, folder: &Path) -> Result<PathBuf> {
    let harness = std::env::current_exe().context("cannot find this program's own path")?;
    let script = script(&harness)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let mut entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    ensure!(entries.next().is_none(), "{} is not empty; give a new folder", folder.display());

    let (name, exam) = (program.name(), program.exam);
    let ticket = Ticket {
        harness: RELEASE.to_owned(),
        scenario: exam.scenario.name.to_owned(),
        mode: program.mode.to_string(),
        seed: exam.seed,
    };
    let place = format!("It is in this folder: run it as `./{name}`, and learn about it only by running it.");
    create(&folder.join(TASK), &format!("{}\n{place}\n", program.prompt()), 0o666)?;
    create(&folder.join(TICKET), &(serde_json::to_string(&ticket)? + "\n"), 0o666)?;
    create(&folder.join(LOG), "", 0o666)?;
    create(&folder.join(name), &script, 0o777)?;
    Ok(folder.join(TASK))
}

/// Logs one call and runs it. A call that cannot be logged does not run.
pub(crate) fn call(folder: &Path, words: Vec<String>) -> Result<Output> {
    let (exam, mode) = open(folder)?;
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let call = Call { at: now.as_millis().try_into().unwrap_or(u64::MAX), words };
    let line = serde_json::to_string(&call)? + "\n";
    let path = folder.join(LOG);
    // One write, because agents make calls side by side.
    let logged = File::options().append(true).open(&path).and_then(|mut log| log.write_all(line.as_bytes()));
    logged.with_context(|| format!("cannot write to {}", path.display()))?;
    Ok(Program { exam: &exam, mode }.run(&call.words))
}

pub(crate) fn grade(folder: &Path, taker: &Taker) -> Result<Run> {
    let (exam, mode) = open(folder)?;
    let calls = calls(&folder.join(LOG))?;
    let mut session = Session::new(Program { exam: &exam, mode });
    for call in &calls {
        session.call(&call.words);
    }
    let millis = calls.last().zip(calls.first()).map_or(0, |(last, first)| last.at.saturating_sub(first.at));
    session.grade(taker, Duration::from_millis(millis))
}

fn calls(path: &Path) -> Result<Vec<Call>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let parse = |(number, line)| {
        serde_json::from_slice(line).with_context(|| format!("{}, line {number}: not a logged call", path.display()))
    };
    results::lines(&bytes).map(parse).collect()
}

fn open(folder: &Path) -> Result<(Exam, Mode)> {
    let alien = || format!("{} is not a folder that `setup` wrote: cannot read {TICKET}", folder.display());
    let ticket: Ticket =
        serde_json::from_slice(&fs::read(folder.join(TICKET)).with_context(alien)?).with_context(alien)?;
    ensure!(
        ticket.harness == RELEASE,
        "{} was set up by release {:?}, whose help pages may differ; use that release",
        folder.display(),
        ticket.harness,
    );
    let mode = Mode::from_str(&ticket.mode, false).map_err(|_| anyhow!("there is no mode {:?}", ticket.mode))?;
    Ok((Exam::new(scenarios::find(&ticket.scenario)?, ticket.seed)?, mode))
}

/// It finds its folder from `$0`, so the folder can be moved.
fn script(harness: &Path) -> Result<String> {
    let harness = harness.to_str().context("this program's own path is not UTF-8; move it")?;
    Ok(format!("#!/bin/sh\nexec {} call --folder=\"$(dirname -- \"$0\")\" -- \"$@\"\n", shlex::try_quote(harness)?))
}

fn create(path: &Path, text: &str, #[cfg_attr(not(unix), expect(unused_variables))] permissions: u32) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, permissions);
    let written = options.write(true).create_new(true).open(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.with_context(|| format!("cannot write {}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_in_the_script_stays_one_word() {
        let path = "/a b/it's $(x) `y` \"z\";\n/eval";
        let script = script(Path::new(path)).unwrap();
        assert_eq!(shlex::split(&script).unwrap()[..3], ["exec", path, "call"]);
    }

    #[test]
    fn no_folder_gives_away_a_name_or_the_flag() {
        for scenario in &scenarios::SCENARIOS {
            let (exam, folder) = (Exam::new(scenario, 1).unwrap(), tempfile::tempdir().unwrap());
            setup(Program { exam: &exam, mode: Mode::Help }, folder.path()).unwrap();
            let files = fs::read_dir(folder.path()).unwrap();
            let text: String = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
            assert!(text.contains(&exam.task));
            let flags = exam.goal.settings.iter().map(|setting| &setting.arg.name);
            for secret in flags.chain([&exam.flag, &exam.goal.path.last().unwrap().name]) {
                assert!(!text.contains(secret), "{}: {secret}", scenario.name);
            }
            assert_eq!(text.contains(&exam.target), exam.lookup.is_none());
        }
    }
}
