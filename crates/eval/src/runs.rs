//! The commands that add to a results file.

use std::collections::BTreeSet;
use std::env::{self, VarError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::{Plan, Service};
use crate::driver::chat::Chat;
use crate::driver::http::Client;
use crate::driver::patience::Patience;
use crate::driver::{Player, folder};
use crate::exam::Exam;
use crate::exam::scenarios::SCENARIOS;
use crate::mode::Mode;
use crate::note;
use crate::program::Program;
use crate::results::{Driver, Key, Run, Store, Taker};

#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) added: u64,
    /// Among those added.
    pub(crate) solved: u64,
    /// Already in the file.
    pub(crate) skipped: u64,
}

impl Tally {
    fn record(&mut self, store: &mut Store, run: Run, total: u64) -> Result<()> {
        self.added += 1;
        self.solved += u64::from(run.success);
        let (done, outcome) = (self.added + self.skipped, if run.success { "solved" } else { "failed" });
        let progress = format!(
            "[{done}/{total}] {} {} seed {}: {outcome}, {} calls, {} tokens",
            run.scenario, run.mode, run.seed, run.calls, run.total_tokens
        );
        store.append(run).inspect(|()| note(&progress))
    }
}

/// Runs what the file lacks. Modes vary fastest, so that a run stopped early still has pairs.
pub(crate) fn run(player: &Player, plan: &Plan) -> Result<Tally> {
    let scenarios = if plan.scenarios.is_empty() { SCENARIOS.iter().collect() } else { plan.scenarios.clone() };
    let modes = if plan.modes.is_empty() { Mode::all() } else { &plan.modes };
    let seeds = plan.seeds.range()?;
    let total = (seeds.end() - seeds.start() + 1).saturating_mul((scenarios.len() * modes.len()) as u64);

    let (mut store, mut tally) = (open(&plan.results)?, Tally::default());
    for (seed, scenario) in seeds.flat_map(|seed| scenarios.iter().map(move |&scenario| (seed, scenario))) {
        let exam = Exam::new(scenario, seed)?;
        for &mode in modes {
            let key = Key { taker: player.taker(), scenario: scenario.name.to_owned(), seed, mode: mode.to_string() };
            if store.results.runs.contains_key(&key) {
                tally.skipped += 1;
                continue;
            }
            let stopped = || format!("stopped at {} {mode} seed {seed}; the same command resumes there", scenario.name);
            tally.record(&mut store, player.sit(Program { exam: &exam, mode }).with_context(stopped)?, total)?;
        }
    }
    Ok(tally)
}

/// Grades every folder before it writes any result, so that a bad one changes nothing.
pub(crate) fn grade(folders: &[PathBuf], model: String, results: &Path) -> Result<Tally> {
    let taker = Taker { driver: Driver::Folder, model };
    let runs = folders.iter().map(|path| folder::grade(path, &taker)).collect::<Result<Vec<_>>>()?;
    let mut seen = BTreeSet::new();
    for (run, path) in runs.iter().zip(folders) {
        let path = path.display();
        ensure!(seen.insert(run.key()), "{path} repeats another folder's exam; grade it under another --model");
        if run.calls == 0 {
            note(&format!("warning: {path} has no calls, and counts as a failure"));
        }
    }
    let (mut store, mut tally) = (open(results)?, Tally::default());
    for run in runs {
        if store.results.runs.get(&run.key()) == Some(&run) {
            tally.skipped += 1;
        } else {
            tally.record(&mut store, run, folders.len() as u64)?;
        }
    }
    Ok(tally)
}

pub(crate) fn chat(service: Service) -> Result<Player> {
    let patience = Patience {
        timeout: Duration::from_secs(service.timeout.into()),
        retries: service.retries,
        backoff: Duration::from_millis(service.backoff.into()),
    };
    let key = service.key_env.as_deref().map(key).transpose()?;
    Ok(Player::Chat(Box::new(Chat {
        client: Client::new(&service.base_url, key, patience)?,
        label: service.label.unwrap_or_else(|| service.model.clone()),
        fields: service.params.into_iter().chain([("model".to_owned(), service.model.into())]).collect(),
        max_calls: service.max_calls,
    })))
}

/// No error repeats `variable`, since people give the key itself there by mistake.
fn key(variable: &str) -> Result<String> {
    match env::var(variable) {
        Ok(key) if !key.trim().is_empty() => Ok(key.trim().to_owned()),
        Ok(_) | Err(VarError::NotPresent) => bail!("--key-env must name an environment variable that holds the key"),
        Err(VarError::NotUnicode(_)) => bail!("the key in the variable that --key-env names is not UTF-8"),
    }
}

fn open(path: &Path) -> Result<Store> {
    let store = Store::open(path)?;
    store.results.warnings.iter().for_each(|warning| note(&format!("warning: {warning}")));
    Ok(store)
}
