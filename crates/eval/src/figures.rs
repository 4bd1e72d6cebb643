//! The scripted figures of the manual.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};

use crate::driver::Player;
use crate::exam::Exam;
use crate::exam::scenarios::SCENARIOS;
use crate::mode::Mode;
use crate::program::Program;
use crate::report::{Report, Settings, markdown};
use crate::results::Results;

const START: &str = "<!-- figures -->";
const END: &str = "<!-- /figures -->";

/// Always from fresh runs: a results file would resume, and keep the costs of older pages.
pub(crate) fn tables(seeds: RangeInclusive<u64>) -> Result<String> {
    let (first, last) = (*seeds.start(), *seeds.end());
    let mut results = Results::default();
    for seed in seeds {
        crate::note(&format!("seed {seed}: every scenario in every mode"));
        for scenario in &SCENARIOS {
            let exam = Exam::new(scenario, seed)?;
            for &mode in Mode::all() {
                let run = Player::Scripted.sit(Program { exam: &exam, mode })?;
                results.runs.insert(run.key(), run);
            }
        }
    }
    let tables = markdown::figures(&Report::new(&results, Settings::default())?);
    Ok(format!("These are the scripted driver's figures for seeds {first} to {last}, not a model's.\n\n{tables}"))
}

/// Replaces what stands between the markers with what `tables` gives, and keeps the rest.
pub(crate) fn update(path: &Path, tables: impl FnOnce() -> Result<String>) -> Result<()> {
    let page = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let parts = page.split_once(START).and_then(|(before, rest)| Some((before, rest.split_once(END)?.1)));
    let (before, after) = parts.with_context(|| format!("{} needs {START} and then {END}", path.display()))?;
    let page = format!("{before}{START}\n\n{}\n{END}{after}", tables()?);
    fs::write(path, page).with_context(|| format!("cannot write {}", path.display()))
}

#[test]
fn only_the_text_between_the_markers_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.md");
    fs::write(&path, format!("a\n{START}old{END}\nz")).unwrap();
    update(&path, || Ok("new\n".to_owned())).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), format!("a\n{START}\n\nnew\n\n{END}\nz"));

    fs::write(&path, START).unwrap();
    assert!(update(&path, || Ok(String::new())).unwrap_err().to_string().contains("needs"));
    assert_eq!(fs::read_to_string(&path).unwrap(), START);
}
