use serde_json::{Value, json};

use super::*;
use crate::program::Event;
use crate::results::tests::sample;
use crate::results::{Logged, TokenSource};

/// A run of these calls, each with the tokens that it printed.
fn logged(calls: &[(Event, u64)]) -> Run {
    let log = calls.iter().map(|&(event, tokens)| Logged { command: String::new(), event, tokens }).collect();
    Run { calls: calls.len() as u64, log, ..sample() }
}

/// A baseline of 4 calls and 1,000 tokens on two scenarios, and the same exams in `agent-help`.
fn exams(driver: Driver, model: &str, calls: usize, total_tokens: u64) -> Vec<Run> {
    let run = |scenario: &str, mode: &str, calls: usize, total_tokens| {
        let (model, scenario, mode) = (model.to_owned(), scenario.to_owned(), mode.to_owned());
        let mut events = vec![(Event::Help, 100); calls - 1];
        events.push((Event::Solved, 10));
        Run { driver, model, scenario, mode, total_tokens, tokens_read: total_tokens / 4, ..logged(&events) }
    };
    ["a", "b"].iter().flat_map(|s| [run(s, "help", 4, 1_000), run(s, "agent-help", calls, total_tokens)]).collect()
}

fn report(runs: Vec<Run>) -> Report {
    let results = Results { runs: runs.into_iter().map(|run| (run.key(), run)).collect(), warnings: Vec::new() };
    Report::new(&results, Settings::default()).unwrap()
}

#[test]
fn models_are_reported_apart_and_pooled_without_the_scripted_driver() {
    let runs =
        [exams(Driver::Scripted, "s", 1, 10), exams(Driver::Chat, "x", 2, 500), exams(Driver::Folder, "y", 3, 2_000)];
    let json = serde_json::to_value(report(runs.concat())).unwrap();
    let outcome = |scope: &Value| {
        let against = &scope["modes"][1]["against_baseline"];
        let figures = [&against["calls_change"]["value"], &against["total_tokens_ratio"]["value"]];
        json!([scope["model"], against["pairs"], figures, against["cost_adjusted_verdict"]])
    };
    assert_eq!(
        json["scopes"].as_array().unwrap().iter().map(outcome).collect::<Vec<_>>(),
        [
            json!(["s", 2, [-3.0, 0.01], "net_benefit"]),
            json!(["x", 2, [-2.0, 0.5], "net_benefit"]),
            json!(["y", 2, [-1.0, 2.0], "promising"]),
            json!([null, 4, [-1.5, 1.25], "net_benefit"]),
        ]
    );
}

#[test]
fn only_the_same_exam_makes_a_pair() {
    let mut runs = exams(Driver::Chat, "x", 2, 500);
    runs[1].seed += 1;
    runs[3].token_source = TokenSource::Service;
    let report = report(runs);
    assert_eq!(report.scopes[0].modes[1].against_baseline.unwrap().pairs, 1);
    assert_eq!(
        report.warnings,
        [
            "runs with no baseline run to pair with, left out of comparisons: 1",
            "pairs that set a service's token count against a local one: 1"
        ]
    );
}

#[test]
fn a_baseline_of_no_tokens_gives_no_ratio() {
    let runs = exams(Driver::Folder, "x", 2, 500).into_iter().map(|run| Run { total_tokens: 0, ..run });
    assert!(markdown::report(&report(runs.collect())).contains("| n/a | net benefit | promising |"));
}

#[test]
fn a_name_stays_text() {
    let page = markdown::report(&report(exams(Driver::Chat, "<b>|[a](http://b)\n# *c*\u{1b}", 2, 500)));
    assert!(page.contains(r"## \<b\>\|\[a\](http\://b)\\n\# \*c\*\\u{1b}, through"), "{page}");
}

#[test]
fn discovery_cost_counts_reads_and_refusals_before_the_right_command() {
    use Event::{Error, Harmed, Help, Ran, Refused, Solved};
    let calls = [(Help, 200), (Ran, 7), (Error, 30), (Refused, 4), (Harmed, 9), (Solved, 15), (Help, 500), (Solved, 1)];
    assert_eq!(discovery::cost(&logged(&calls)), Some(3_234));
    assert_eq!(discovery::cost(&logged(&[(Solved, 15)])), Some(0));
    assert_eq!(discovery::cost(&logged(&[(Help, u64::MAX), (Help, 1), (Solved, 1)])), Some(u64::MAX));
}

#[test]
fn a_run_that_gives_up_makes_its_mode_no_cheaper() {
    let mut runs = exams(Driver::Chat, "x", 3, 500);
    runs[3].log = logged(&[(Event::Help, 1); 3]).log;
    let report = report(runs);
    let summary = &report.scopes[0].modes[1];
    assert_eq!((summary.discovery.runs, summary.discovery.cost), (1, Some(2_200.0)));
    assert_eq!(summary.against_baseline.unwrap().discovery_cost_ratio.value, Some(2_200.0 / 3_300.0));
    assert!(report.warnings[0].starts_with("runs of unknown discovery cost"), "{:?}", report.warnings);
}

#[test]
fn a_log_that_lacks_calls_gives_an_unknown_cost() {
    let mut runs = exams(Driver::Chat, "x", 3, 500);
    runs[1].log.clear();
    runs[3].log.remove(0);
    let page = markdown::report(&report(runs));
    assert!(page.contains("| help | 3300 |  | 3.00 | 0.00 | 300 | 2/2 |  |\n"), "{page}");
    assert!(
        page.contains("| agent-help | unknown | unknown | unknown | unknown | unknown | 2/2 | unknown |"),
        "{page}"
    );
}
