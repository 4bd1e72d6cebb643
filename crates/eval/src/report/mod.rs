//! Results, summed up for each model and for all of them.

mod discovery;
pub(crate) mod markdown;
mod stats;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::mode::Mode;
use crate::results::{Driver, Ending, Key, Results, Run, Taker};
pub(crate) use stats::Bootstrap;
use stats::{Comparison, Pair, discovery_ratio, mean, median, ratio};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Settings {
    pub(crate) baseline: String,
    /// The highest ratio of total tokens that can still be a net benefit.
    pub(crate) threshold: f64,
    pub(crate) bootstrap: Bootstrap,
}

impl Default for Settings {
    fn default() -> Self {
        Self { baseline: Mode::Help.to_string(), threshold: 1.75, bootstrap: Bootstrap { seed: 1, resamples: 2_000 } }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    format: u32,
    settings: Settings,
    scopes: Vec<Scope>,
    warnings: Vec<String>,
}

/// One model, or all of them pooled.
#[derive(Debug, Serialize)]
struct Scope {
    /// Both are `None` for the pool.
    model: Option<String>,
    driver: Option<Driver>,
    modes: Vec<Summary>,
}

/// One mode's runs. Each figure is a mean, unless its name says otherwise.
#[derive(Debug, Serialize)]
struct Summary {
    mode: String,
    discovery: discovery::Means,
    runs: usize,
    solved: usize,
    harmed: usize,
    median_calls: f64,
    help_reads: f64,
    errors: f64,
    seconds: f64,
    tokens_read: f64,
    total_tokens: f64,
    /// `None` for the baseline, and for a mode that shares no exam with it.
    against_baseline: Option<Comparison>,
    by_size: Vec<SizeRatios>,
}

/// The ratios on programs of one size.
#[derive(Debug, Serialize)]
struct SizeRatios {
    commands: u64,
    discovery_cost_ratio: Option<f64>,
    tokens_read_ratio: Option<f64>,
    total_tokens_ratio: Option<f64>,
}

impl Report {
    pub(crate) fn new(results: &Results, settings: Settings) -> Result<Self> {
        ensure!(!results.runs.is_empty(), "there are no results to report");
        let analysis = Analysis { results, settings: &settings };
        let takers: BTreeSet<_> = results.runs.keys().map(|key| &key.taker).collect();
        let mut scopes: Vec<_> = takers.iter().map(|&taker| analysis.scope(&[taker])).collect();
        // The scripted and guessing drivers are no models, and would only dilute the pool.
        let models: Vec<_> = takers.into_iter().filter(|t| matches!(t.driver, Driver::Chat | Driver::Folder)).collect();
        scopes.extend((models.len() > 1).then(|| analysis.scope(&models)));
        let warnings = [results.warnings.clone(), analysis.warnings()].concat();
        Ok(Self { format: 1, settings, scopes, warnings })
    }
}

struct Analysis<'a> {
    results: &'a Results,
    settings: &'a Settings,
}

impl<'a> Analysis<'a> {
    fn scope(&self, takers: &[&Taker]) -> Scope {
        let mut modes: BTreeMap<_, Vec<&Run>> = BTreeMap::new();
        for (_, run) in self.results.runs.iter().filter(|(key, _)| takers.contains(&&key.taker)) {
            let place = Mode::all().iter().position(|mode| mode.to_string() == run.mode).unwrap_or(usize::MAX);
            modes.entry((run.mode != self.settings.baseline, place, &run.mode)).or_default().push(run);
        }
        let only = takers.first().filter(|_| takers.len() == 1);
        Scope {
            model: only.map(|taker| taker.model.clone()),
            driver: only.map(|taker| taker.driver),
            modes: modes.into_iter().map(|((.., mode), runs)| self.summary(mode, &runs)).collect(),
        }
    }

    fn summary(&self, mode: &str, runs: &[&'a Run]) -> Summary {
        let average = |figure: fn(&Run) -> u64| mean(runs.iter().map(|run| figure(run) as f64)).unwrap_or_default();
        let pairs: Vec<_> = runs.iter().filter_map(|run| self.pair(run)).collect();
        let scenarios: Vec<_> = grouped(&pairs, |run| &run.scenario).into_values().collect();
        let compare = || Comparison::of(&scenarios, self.settings.bootstrap, self.settings.threshold);
        Summary {
            mode: mode.to_owned(),
            discovery: discovery::Means::of(runs),
            runs: runs.len(),
            solved: runs.iter().filter(|run| run.success).count(),
            harmed: runs.iter().filter(|run| run.ending == Ending::Harmed).count(),
            median_calls: median(runs.iter().map(|run| run.calls as f64)).unwrap_or_default(),
            help_reads: average(|run| run.help_reads),
            errors: average(|run| run.errors),
            seconds: average(|run| run.millis) / 1_000.0,
            tokens_read: average(|run| run.tokens_read),
            total_tokens: average(|run| run.total_tokens),
            against_baseline: (!pairs.is_empty()).then(compare),
            by_size: grouped(&pairs, |run| run.commands).into_iter().map(sized).collect(),
        }
    }

    fn pair(&self, run: &'a Run) -> Option<Pair<'a>> {
        let baseline = self.results.runs.get(&Key { mode: self.settings.baseline.clone(), ..run.key() })?;
        (run.mode != baseline.mode).then_some(Pair { baseline, mode: run })
    }

    /// What makes a comparison less than it looks.
    fn warnings(&self) -> Vec<String> {
        let others = || self.results.runs.values().filter(|run| run.mode != self.settings.baseline);
        let pairs = || others().filter_map(|run| self.pair(run));
        let is_unknown = |run: &&Run| discovery::cost(run).is_none();
        let counts = [
            (
                self.results.runs.values().filter(is_unknown).count(),
                "runs of unknown discovery cost, for want of the right command or of a whole log",
            ),
            (others().count() - pairs().count(), "runs with no baseline run to pair with, left out of comparisons"),
            (
                pairs().filter(|pair| pair.mode.token_source != pair.baseline.token_source).count(),
                "pairs that set a service's token count against a local one",
            ),
            (
                pairs().filter(|pair| pair.mode.harness != pair.baseline.harness).count(),
                "pairs whose runs come from different releases",
            ),
        ];
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("{what}: {count}")).collect()
    }
}

fn grouped<'a, K: Ord>(pairs: &[Pair<'a>], key: fn(&'a Run) -> K) -> BTreeMap<K, Vec<Pair<'a>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &pair in pairs {
        groups.entry(key(pair.mode)).or_default().push(pair);
    }
    groups
}

fn sized((commands, pairs): (u64, Vec<Pair<'_>>)) -> SizeRatios {
    SizeRatios {
        commands,
        discovery_cost_ratio: discovery_ratio(&pairs),
        tokens_read_ratio: ratio(&pairs, |run| run.tokens_read),
        total_tokens_ratio: ratio(&pairs, |run| run.total_tokens),
    }
}
