//! The results file: JSON Lines, one run a line, only ever appended to.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::program::Event;

/// Raised when a key is removed or changes its meaning. Every earlier format must stay readable.
pub(crate) const FORMAT: u64 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) format: u64,
    /// The release that wrote the help pages.
    pub(crate) harness: String,
    pub(crate) driver: Driver,
    pub(crate) model: String,
    pub(crate) scenario: String,
    /// How many commands the scenario's program has.
    pub(crate) commands: u64,
    pub(crate) mode: String,
    pub(crate) seed: u64,
    pub(crate) success: bool,
    pub(crate) ending: Ending,
    pub(crate) calls: u64,
    pub(crate) help_reads: u64,
    pub(crate) errors: u64,
    pub(crate) millis: u64,
    pub(crate) tokens_read: u64,
    pub(crate) total_tokens: u64,
    pub(crate) token_source: TokenSource,
    pub(crate) log: Vec<Logged>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Logged {
    pub(crate) command: String,
    pub(crate) event: Event,
    /// Of the output.
    pub(crate) tokens: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Driver {
    Scripted,
    Guess,
    Chat,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    Solved,
    Harmed,
    Unsolved,
    ContextOverflow,
}

/// Who counted `total_tokens`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TokenSource {
    Service,
    O200k,
}

/// Who sat an exam.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Taker {
    pub(crate) driver: Driver,
    pub(crate) model: String,
}

impl Taker {
    pub(crate) fn scripted() -> Self {
        Self { driver: Driver::Scripted, model: "scripted".to_owned() }
    }
}

/// What makes two lines the same run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    pub(crate) taker: Taker,
    pub(crate) scenario: String,
    pub(crate) seed: u64,
    pub(crate) mode: String,
}

impl Run {
    pub(crate) fn key(&self) -> Key {
        let taker = Taker { driver: self.driver, model: self.model.clone() };
        Key { taker, scenario: self.scenario.clone(), seed: self.seed, mode: self.mode.clone() }
    }
}

/// The runs of one file or several.
#[derive(Debug, Default)]
pub(crate) struct Results {
    pub(crate) runs: BTreeMap<Key, Run>,
    /// Each line that does not count, and why.
    pub(crate) warnings: Vec<String>,
}

impl Results {
    pub(crate) fn read(paths: &[PathBuf]) -> Result<Self> {
        let mut results = Self::default();
        for path in paths {
            let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            results.add(path, &bytes)?;
        }
        Ok(results)
    }

    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        for (number, line) in lines(bytes) {
            let place = || format!("{}, line {number}", path.display());
            let Some(run) = parse(line).with_context(place)? else {
                self.warnings.push(format!("{}: cut off, so skipped", place()));
                continue;
            };
            if self.runs.get(&run.key()).is_some_and(|earlier| *earlier != run) {
                self.warnings.push(format!("{}: replaces an earlier result of the same run", place()));
            }
            self.runs.insert(run.key(), run);
        }
        Ok(())
    }
}

/// The lines that are not blank, numbered. They stay bytes, since a crash can cut a character.
pub(crate) fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    // On any line, because files get joined with `cat`.
    let lines = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(line));
    (1..).zip(lines.map(<[u8]>::trim_ascii)).filter(|(_, line)| !line.is_empty())
}

/// `None` for a line that stops before its end.
fn parse(line: &[u8]) -> Result<Option<Run>> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    const ALIEN: &str = "not a result; the file must be UTF-8 with one JSON object a line";
    match serde_json::from_slice(line) {
        Ok(Header { format: FORMAT }) => Ok(Some(serde_json::from_slice(line).context(ALIEN)?)),
        Ok(Header { format }) => bail!("format {format} is not one that this release reads; upgrade agent-help-eval"),
        Err(error) if error.is_eof() && line.starts_with(b"{") => Ok(None),
        Err(error) => Err(error).context(ALIEN),
    }
}

/// A results file that is open for more runs.
#[derive(Debug)]
pub(crate) struct Store {
    path: PathBuf,
    file: File,
    /// The last line has no newline, and the next run must not be joined to it.
    is_mid_line: bool,
    pub(crate) results: Results,
}

impl Store {
    /// Reads the file first, so that nothing is ever appended to a file of another kind.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let failed = || format!("cannot open {}", path.display());
        let mut file = File::options().read(true).append(true).create(true).open(path).with_context(failed)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).with_context(failed)?;
        let mut results = Results::default();
        results.add(path, &bytes)?;
        Ok(Self { path: path.to_owned(), file, is_mid_line: bytes.last().is_some_and(|&b| b != b'\n'), results })
    }

    pub(crate) fn append(&mut self, run: Run) -> Result<()> {
        let line = format!("{}{}\n", if self.is_mid_line { "\n" } else { "" }, serde_json::to_string(&run)?);
        // One write, so that runs which share a file do not interleave.
        self.file.write_all(line.as_bytes()).with_context(|| format!("cannot write to {}", self.path.display()))?;
        self.is_mid_line = false;
        self.results.runs.insert(run.key(), run);
        Ok(())
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// Written by the first release. Never edit it: add a file for a new format.
    const FORMAT_1: &str = include_str!("../tests/fixtures/results-1.jsonl");

    fn read(bytes: impl AsRef<[u8]>) -> Result<Results> {
        let mut results = Results::default();
        results.add(Path::new("r.jsonl"), bytes.as_ref()).map(|()| results)
    }

    pub(crate) fn sample() -> Run {
        serde_json::from_str(FORMAT_1.lines().next().unwrap()).unwrap()
    }

    #[test]
    fn format_1_opens_whole() {
        let results = read(FORMAT_1).unwrap();
        assert_eq!((results.runs.len(), results.warnings.len()), (FORMAT_1.lines().count(), 0));
        let kept: Vec<_> = results.runs.values().map(|run| serde_json::to_value(run).unwrap()).collect();
        for line in FORMAT_1.lines() {
            let stored: BTreeMap<String, serde_json::Value> = serde_json::from_str(line).unwrap();
            assert!(kept.iter().any(|run| stored.iter().all(|(key, value)| run[key] == *value)), "{line}");
        }
    }

    #[test]
    fn the_way_a_file_was_saved_changes_nothing() {
        let saved = format!("\u{feff}{}", FORMAT_1.trim_end().replace('\n', "\r\n\r\n  \n"));
        let results = read(saved).unwrap();
        assert_eq!((results.runs, results.warnings.len()), (read(FORMAT_1).unwrap().runs, 0));
    }

    #[test]
    fn a_line_cut_at_any_byte_loses_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("r.jsonl");
        let line = |seed| serde_json::to_string(&Run { seed, model: "é\u{1}\"".to_owned(), ..sample() }).unwrap();
        for cut in 1..line(2).len() {
            fs::write(&path, [line(1).as_bytes(), b"\n", &line(2).as_bytes()[..cut]].concat()).unwrap();
            Store::open(&path).unwrap().append(Run { seed: 3, ..sample() }).unwrap();
            let results = read(fs::read(&path).unwrap()).unwrap();
            let mut seeds: Vec<_> = results.runs.keys().map(|key| key.seed).collect();
            seeds.sort_unstable();
            assert_eq!(seeds, [1, 3], "cut at {cut}");
            assert_eq!(results.warnings, ["r.jsonl, line 2: cut off, so skipped"]);
        }
    }

    #[test]
    fn a_bad_line_is_named() {
        let error = |text: &str| format!("{:#}", read(text).unwrap_err());
        assert!(error("\n{\"format\":2}").starts_with("r.jsonl, line 2: format 2 is not"));
        assert!(error("{\"format\":1}").contains("missing field `harness`"));
        assert!(error("a,b\n").starts_with("r.jsonl, line 1: not a result"));
    }

    #[test]
    fn a_later_line_replaces_an_earlier_one_and_says_so() {
        let lines = [1, 1, 2].map(|calls| serde_json::to_string(&Run { calls, ..sample() }).unwrap());
        let results = read(lines.join("\n")).unwrap();
        assert_eq!(results.runs.values().map(|run| run.calls).collect::<Vec<_>>(), [2]);
        assert_eq!(results.warnings, ["r.jsonl, line 3: replaces an earlier result of the same run"]);
    }
}
