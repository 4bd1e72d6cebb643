//! A report as Markdown.

use std::collections::BTreeSet;

use super::stats::{Estimate, Verdict};
use super::{Report, Scope, Summary, discovery};
use crate::results::Driver;

pub(crate) fn report(report: &Report) -> String {
    let settings = &report.settings;
    let mut blocks = vec![
        "# Evaluation report".to_owned(),
        format!(
            "Discovery cost is {} plus the tokens printed, for every help read or refused call before the right \
             command. It is a mean over the runs that reached that command.",
            discovery::CALL,
        ),
        format!(
            "The baseline is {}. Brackets hold 90% intervals from {} resamples of the scenarios, with seed {}. \
             A net benefit may cost at most {} times the baseline's total tokens.",
            text(&settings.baseline),
            settings.bootstrap.resamples,
            settings.bootstrap.seed,
            settings.threshold,
        ),
    ];
    for scope in &report.scopes {
        blocks.extend([format!("## {}", title(scope)), tables(scope, &settings.baseline)]);
    }
    if !report.warnings.is_empty() {
        let items: Vec<_> = report.warnings.iter().map(|warning| format!("- {}", text(warning))).collect();
        blocks.extend(["## Warnings".to_owned(), items.join("\n")]);
    }
    blocks.join("\n\n") + "\n"
}

/// The table of discovery cost alone. It has no times, so the same runs always give the same text.
pub(crate) fn figures(report: &Report) -> String {
    let tables = report.scopes.iter().filter_map(|scope| discovery_table(scope, &report.settings.baseline));
    tables.map(|table| table + "\n").collect()
}

fn title(scope: &Scope) -> String {
    let name = text(scope.model.as_deref().unwrap_or_default());
    match scope.driver {
        None => "All models, pooled".to_owned(),
        Some(Driver::Scripted) => format!("{name}: a lower bound on cost, not a model's result"),
        Some(Driver::Guess) => format!("{name}: a control that reads nothing, not a model's result"),
        Some(Driver::Chat) => format!("{name}, through a chat endpoint"),
        Some(Driver::Folder) => format!("{name}, in folders: tokens cover only its calls and their output"),
    }
}

fn tables(scope: &Scope, baseline: &str) -> String {
    let header =
        ["Mode", "Solved", "Harmed", "Median calls", "Help reads", "Errors", "Tokens read", "Total tokens", "Seconds"];
    let compared = [
        "Mode",
        "Pairs",
        "Success, points",
        "Median calls",
        "Tokens read, ratio",
        "Total tokens, ratio",
        "Raw verdict",
        "Cost-adjusted",
    ];
    let tables = [
        discovery_table(scope, baseline),
        table(&header, scope.modes.iter().map(summary_row)),
        table(&compared, scope.modes.iter().filter_map(comparison_row)),
        size_table(scope),
    ];
    tables.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

fn discovery_table(scope: &Scope, baseline: &str) -> Option<String> {
    let sizes = sizes(scope);
    let against = format!("Against {}", text(baseline));
    let by_size: Vec<_> = sizes.iter().map(|commands| format!("At {commands} commands")).collect();
    let mut header = vec!["Mode", "Discovery cost", &against, "Reads", "Refused", "Tokens", "Solved"];
    header.extend(by_size.iter().map(String::as_str));
    table(&header, scope.modes.iter().map(|summary| discovery_row(summary, summary.mode == baseline, &sizes)))
}

fn discovery_row(summary: &Summary, is_baseline: bool, sizes: &BTreeSet<u64>) -> Vec<String> {
    let known = |figure: Option<f64>, places: usize| match figure {
        Some(figure) => format!("{figure:.places$}"),
        None => "unknown".to_owned(),
    };
    let ratio = |cell: Option<String>| match cell {
        Some(cell) => cell,
        None if is_baseline => String::new(),
        None => known(None, 0),
    };
    let against = summary.against_baseline.map(|comparison| comparison.discovery_cost_ratio);
    let means = &summary.discovery;
    let mut row = vec![
        text(&summary.mode),
        known(means.cost, 0),
        ratio(against.filter(|against| against.value.is_some()).map(|against| estimate(against, times))),
        known(means.reads, 2),
        known(means.refused, 2),
        known(means.tokens, 0),
        format!("{}/{}", summary.solved, summary.runs),
    ];
    for &commands in sizes {
        let size = summary.by_size.iter().find(|size| size.commands == commands);
        row.push(ratio(size.and_then(|size| size.discovery_cost_ratio).map(times)));
    }
    row
}

fn summary_row(summary: &Summary) -> Vec<String> {
    vec![
        text(&summary.mode),
        format!("{}/{}", summary.solved, summary.runs),
        summary.harmed.to_string(),
        summary.median_calls.to_string(),
        format!("{:.2}", summary.help_reads),
        format!("{:.2}", summary.errors),
        format!("{:.0}", summary.tokens_read),
        format!("{:.0}", summary.total_tokens),
        format!("{:.1}", summary.seconds),
    ]
}

fn comparison_row(summary: &Summary) -> Option<Vec<String>> {
    let comparison = summary.against_baseline?;
    Some(vec![
        text(&summary.mode),
        comparison.pairs.to_string(),
        estimate(comparison.success_change, |share| format!("{:+.1}", share * 100.0)),
        estimate(comparison.calls_change, |calls| format!("{calls:+.1}")),
        estimate(comparison.tokens_read_ratio, times),
        estimate(comparison.total_tokens_ratio, times),
        verdict(comparison.raw_verdict).to_owned(),
        verdict(comparison.cost_adjusted_verdict).to_owned(),
    ])
}

/// How many commands the compared programs have.
fn sizes(scope: &Scope) -> BTreeSet<u64> {
    scope.modes.iter().flat_map(|mode| &mode.by_size).map(|size| size.commands).collect()
}

fn size_table(scope: &Scope) -> Option<String> {
    let sizes = sizes(scope);
    let mut header = vec!["Ratios: read / total".to_owned()];
    header.extend(sizes.iter().map(|commands| format!("{commands} commands")));
    let cell = |summary: &Summary, commands: u64| {
        let size = summary.by_size.iter().find(|size| size.commands == commands)?;
        Some(format!("{} / {}", times(size.tokens_read_ratio?), times(size.total_tokens_ratio?)))
    };
    let rows = scope.modes.iter().filter(|summary| !summary.by_size.is_empty()).map(|summary| {
        let cells = sizes.iter().map(|&commands| cell(summary, commands).unwrap_or_else(|| "n/a".to_owned()));
        [text(&summary.mode)].into_iter().chain(cells).collect()
    });
    table(&header.iter().map(String::as_str).collect::<Vec<_>>(), rows)
}

/// `None` if there are no rows.
fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Option<String> {
    let body: String = rows.map(|row| format!("\n| {} |", row.join(" | "))).collect();
    (!body.is_empty()).then(|| format!("| {} |\n|{}{body}", header.join(" | "), "---|".repeat(header.len())))
}

fn estimate(estimate: Estimate, show: fn(f64) -> String) -> String {
    match (estimate.value, estimate.interval) {
        (Some(value), Some([low, high])) => format!("{} [{}, {}]", show(value), show(low), show(high)),
        (Some(value), None) => show(value),
        (None, _) => "n/a".to_owned(),
    }
}

fn times(ratio: f64) -> String {
    format!("{ratio:.2}")
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::NetBenefit => "net benefit",
        Verdict::Promising => "promising",
        Verdict::NoNetBenefit => "no net benefit",
    }
}

/// A user's words, made unable to start a link, a tag, a cell or a line, or to drive a terminal.
fn text(raw: &str) -> String {
    let escape = |c: char| match c {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '#' | '~' | '&' | '$' | '@' => format!("\\{c}"),
        _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => format!("\\{}", c.escape_default()),
        _ => c.to_string(),
    };
    raw.chars().map(escape).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}
