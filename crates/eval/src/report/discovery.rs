//! What it cost to find the right command.

use serde::Serialize;

use super::stats::mean;
use crate::program::Event;
use crate::results::Run;

/// An agent reads its whole context again at every call, so a call costs about this many tokens of page.
pub(super) const CALL: u64 = 1_000;

/// The help reads and refused calls of one run, before its right command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Discovery {
    reads: u64,
    refused: u64,
    /// What those calls printed.
    tokens: u64,
}

impl Discovery {
    /// `None` if the run never reached the right command, since giving up early must not look
    /// cheap, or if its stored log lacks some of its calls.
    pub(super) fn of(run: &Run) -> Option<Self> {
        if run.log.len() as u64 != run.calls {
            return None;
        }
        let mut discovery = Self::default();
        for call in &run.log {
            match call.event {
                Event::Solved => return Some(discovery),
                Event::Help => discovery.reads += 1,
                Event::Error | Event::Refused => discovery.refused += 1,
                // Listing things to find an id is the task's own work, whatever the help.
                Event::Ran | Event::Harmed => continue,
            }
            discovery.tokens = discovery.tokens.saturating_add(call.tokens);
        }
        None
    }

    fn cost(self) -> u64 {
        ((self.reads + self.refused) * CALL).saturating_add(self.tokens)
    }
}

/// The discovery cost of a run, if it is known.
pub(super) fn cost(run: &Run) -> Option<u64> {
    Discovery::of(run).map(Discovery::cost)
}

/// Means over the runs whose discovery cost is known. Each is `None` if there is no such run.
#[derive(Debug, Serialize)]
pub(super) struct Means {
    pub(super) runs: usize,
    pub(super) cost: Option<f64>,
    pub(super) reads: Option<f64>,
    pub(super) refused: Option<f64>,
    pub(super) tokens: Option<f64>,
}

impl Means {
    pub(super) fn of(runs: &[&Run]) -> Self {
        let known: Vec<_> = runs.iter().copied().filter_map(Discovery::of).collect();
        let average = |figure: fn(Discovery) -> u64| mean(known.iter().map(|&one| figure(one) as f64));
        Self {
            runs: known.len(),
            cost: average(Discovery::cost),
            reads: average(|one| one.reads),
            refused: average(|one| one.refused),
            tokens: average(|one| one.tokens),
        }
    }
}
