//! Paired comparison of a mode with the baseline.

use serde::Serialize;

use super::discovery;
use crate::results::Run;
use crate::rng::Rng;

/// The same exam, sat by the same model in two modes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair<'a> {
    pub(super) baseline: &'a Run,
    pub(super) mode: &'a Run,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Bootstrap {
    pub(crate) seed: u64,
    pub(crate) resamples: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) struct Estimate {
    /// `None` for a ratio to a baseline of zero, or of no known figures.
    pub(super) value: Option<f64>,
    /// The 90% interval. `None` where there is only one scenario to resample.
    pub(super) interval: Option<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    NetBenefit,
    Promising,
    NoNetBenefit,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Comparison {
    pub(super) pairs: usize,
    /// Over the pairs in which both costs are known.
    pub(super) discovery_cost_ratio: Estimate,
    /// The share of runs solved, minus the baseline's.
    pub(super) success_change: Estimate,
    /// The median number of calls, minus the baseline's.
    pub(super) calls_change: Estimate,
    pub(super) tokens_read_ratio: Estimate,
    pub(super) total_tokens_ratio: Estimate,
    pub(super) raw_verdict: Verdict,
    pub(super) cost_adjusted_verdict: Verdict,
}

impl Comparison {
    /// `scenarios` holds the pairs of each scenario.
    pub(super) fn of(scenarios: &[Vec<Pair<'_>>], bootstrap: Bootstrap, threshold: f64) -> Self {
        let success_change = bootstrap.estimate(scenarios, success_change);
        let calls_change = bootstrap.estimate(scenarios, calls_change);
        let total_tokens_ratio = bootstrap.estimate(scenarios, |pairs| ratio(pairs, |run| run.total_tokens));
        let is_affordable = total_tokens_ratio.value.is_some_and(|ratio| ratio <= threshold);
        // A scenario with no known cost is left out, or a resample might hold nothing else.
        let costed: Vec<_> = scenarios.iter().filter(|pairs| discovery_ratio(pairs).is_some()).cloned().collect();
        Self {
            pairs: scenarios.iter().map(Vec::len).sum(),
            discovery_cost_ratio: bootstrap.estimate(&costed, discovery_ratio),
            success_change,
            calls_change,
            tokens_read_ratio: bootstrap.estimate(scenarios, |pairs| ratio(pairs, |run| run.tokens_read)),
            total_tokens_ratio,
            raw_verdict: verdict(success_change, calls_change, true),
            cost_adjusted_verdict: verdict(success_change, calls_change, is_affordable),
        }
    }
}

fn verdict(success: Estimate, calls: Estimate, is_affordable: bool) -> Verdict {
    let is_better = success.value.is_some_and(|change| change >= 0.0) && calls.value.is_some_and(|c| c <= -0.5);
    let intervals_agree =
        success.interval.is_some_and(|[low, _]| low >= 0.0) && calls.interval.is_some_and(|[_, high]| high < 0.0);
    match (is_better, intervals_agree && is_affordable) {
        (true, true) => Verdict::NetBenefit,
        (true, false) => Verdict::Promising,
        (false, _) => Verdict::NoNetBenefit,
    }
}

impl Bootstrap {
    /// A percentile interval from resampling whole clusters. The seeds of one scenario differ only
    /// in their names, so treating them as independent would make every interval too narrow.
    fn estimate<T: Copy>(self, clusters: &[Vec<T>], statistic: impl Fn(&[T]) -> Option<f64>) -> Estimate {
        let value = statistic(&clusters.concat());
        if clusters.len() < 2 {
            return Estimate { value, interval: None };
        }
        let mut rng = Rng::new(self.seed, "bootstrap");
        let mut resample =
            || -> Vec<T> { clusters.iter().flat_map(|_| &clusters[rng.below(clusters.len())]).copied().collect() };
        let draws: Option<Vec<f64>> = (0..self.resamples).map(|_| statistic(&resample())).collect();
        let interval = draws.and_then(|mut draws| Some([quantile(&mut draws, 0.05)?, quantile(&mut draws, 0.95)?]));
        Estimate { value, interval }
    }
}

fn success_change(pairs: &[Pair<'_>]) -> Option<f64> {
    mean(pairs.iter().map(|pair| f64::from(i8::from(pair.mode.success) - i8::from(pair.baseline.success))))
}

fn calls_change(pairs: &[Pair<'_>]) -> Option<f64> {
    let (mode, baseline) = (pairs.iter().map(|pair| pair.mode), pairs.iter().map(|pair| pair.baseline));
    Some(median(mode.map(|run| run.calls as f64))? - median(baseline.map(|run| run.calls as f64))?)
}

/// A ratio of sums, which is the ratio of the two bills.
pub(super) fn ratio(pairs: &[Pair<'_>], tokens: fn(&Run) -> u64) -> Option<f64> {
    let baseline: f64 = pairs.iter().map(|pair| tokens(pair.baseline) as f64).sum();
    (baseline > 0.0).then(|| pairs.iter().map(|pair| tokens(pair.mode) as f64).sum::<f64>() / baseline)
}

/// The ratio of summed discovery costs, over the pairs in which both are known.
pub(super) fn discovery_ratio(pairs: &[Pair<'_>]) -> Option<f64> {
    let is_known = |pair: &Pair<'_>| discovery::cost(pair.baseline).and(discovery::cost(pair.mode)).is_some();
    let known: Vec<_> = pairs.iter().copied().filter(is_known).collect();
    ratio(&known, |run| discovery::cost(run).unwrap_or_default())
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    quantile(&mut values.collect::<Vec<_>>(), 0.5)
}

/// Interpolates between neighbours, as R and NumPy do by default.
fn quantile(values: &mut [f64], share: f64) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let rank = share * values.len().checked_sub(1)? as f64;
    let (below, above) = (values.get(rank.floor() as usize)?, values.get(rank.ceil() as usize)?);
    Some(below + (above - below) * rank.fract())
}

#[cfg(test)]
mod tests {
    use super::Verdict::{NetBenefit, NoNetBenefit, Promising};
    use super::*;
    use crate::results::tests::sample;

    const BOOTSTRAP: Bootstrap = Bootstrap { seed: 1, resamples: 2_000 };

    /// Success, calls and total tokens.
    type Score = (bool, u64, u64);

    /// Compares one pair a scenario with a baseline that always succeeds in 4 calls and 100 tokens.
    fn compare(scores: &[Score]) -> Comparison {
        let run = |&(success, calls, total_tokens): &Score| Run { success, calls, total_tokens, ..sample() };
        let (baseline, runs) = (run(&(true, 4, 100)), scores.iter().map(run).collect::<Vec<_>>());
        let scenarios: Vec<_> = runs.iter().map(|mode| vec![Pair { baseline: &baseline, mode }]).collect();
        Comparison::of(&scenarios, BOOTSTRAP, 1.75)
    }

    fn verdicts(scores: &[Score]) -> (Verdict, Verdict) {
        let comparison = compare(scores);
        (comparison.raw_verdict, comparison.cost_adjusted_verdict)
    }

    fn interval_of_mean(clusters: &[Vec<f64>], bootstrap: Bootstrap) -> [f64; 2] {
        bootstrap.estimate(clusters, |values| mean(values.iter().copied())).interval.unwrap()
    }

    #[test]
    fn quantiles_interpolate() {
        assert_eq!(median([3.0, 1.0, 2.0].into_iter()), Some(2.0));
        assert_eq!(median([4.0, 1.0, 2.0, 9.0].into_iter()), Some(3.0));
        assert_eq!(quantile(&mut [10.0, 20.0, 30.0, 40.0], 0.25), Some(17.5));
        assert_eq!(median(std::iter::empty()), None);
    }

    #[test]
    fn estimates_are_the_known_ones() {
        let comparison = compare(&[(true, 1, 50), (true, 2, 50), (true, 3, 100), (false, 9, 400)]);
        assert_eq!(comparison.success_change.value, Some(-0.25));
        assert_eq!(comparison.calls_change.value, Some(-1.5));
        assert_eq!(comparison.total_tokens_ratio.value, Some(1.5));
        // Failures in a resample are Binomial(4, 1/4): none in 32% of them, four in 0.4%.
        let [low, high] = comparison.success_change.interval.unwrap();
        assert!((-0.75..=-0.5).contains(&low) && high == 0.0);
    }

    /// Heads in 10 fair tosses: 1.1% of draws are under 2 and 5.5% under 3, so the ends are 2 and 8.
    #[test]
    fn the_interval_of_a_share_is_the_binomial_one() {
        let tosses: Vec<_> = (0..10).map(|toss| vec![f64::from(toss % 2)]).collect();
        assert_eq!(interval_of_mean(&tosses, Bootstrap { seed: 1, resamples: 50_000 }), [0.2, 0.8]);
    }

    /// 0 to 99 have mean 49.5 and deviation 28.87, so theory gives 49.5 ± 1.645 × 2.887.
    #[test]
    fn the_interval_of_a_mean_is_the_normal_one_and_follows_the_seed() {
        let values: Vec<_> = (0..100).map(|value| vec![f64::from(value)]).collect();
        let [low, high] = interval_of_mean(&values, BOOTSTRAP);
        assert!((low - 44.75).abs() < 0.4 && (high - 54.25).abs() < 0.4, "{low} {high}");
        assert_eq!(interval_of_mean(&values, BOOTSTRAP), [low, high]);
        assert_ne!(interval_of_mean(&values, Bootstrap { seed: 2, ..BOOTSTRAP }), [low, high]);
    }

    #[test]
    fn repeating_a_scenario_does_not_narrow_the_interval() {
        let clusters = |copies| (0..10).map(|value| vec![f64::from(value); copies]).collect::<Vec<_>>();
        assert_eq!(interval_of_mean(&clusters(8), BOOTSTRAP), interval_of_mean(&clusters(1), BOOTSTRAP));
    }

    #[test]
    fn each_condition_decides_its_verdict() {
        assert_eq!(verdicts(&[(true, 3, 175); 4]), (NetBenefit, NetBenefit));
        assert_eq!(verdicts(&[(true, 3, 176); 4]), (NetBenefit, Promising));
        // The median falls by exactly a half, and its interval reaches zero.
        assert_eq!(verdicts(&[(true, 3, 50), (true, 3, 50), (true, 4, 50), (true, 4, 50)]), (Promising, Promising));
        assert_eq!(verdicts(&[(true, 3, 50)]), (Promising, Promising));
        assert_eq!(verdicts(&[(true, 4, 50); 4]), (NoNetBenefit, NoNetBenefit));
        assert_eq!(verdicts(&[(true, 1, 50), (true, 1, 50), (false, 1, 50)]), (NoNetBenefit, NoNetBenefit));
    }

    #[test]
    fn success_that_may_have_fallen_is_only_promising() {
        let estimate = |value, interval| Estimate { value: Some(value), interval: Some(interval) };
        assert_eq!(verdict(estimate(0.0, [-0.1, 0.1]), estimate(-2.0, [-2.0, -1.0]), true), Promising);
    }
}
