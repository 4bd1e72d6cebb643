//! Time and memory, as ratios within one run.

use anyhow::Result;

use crate::probe::{Cost, Data, Subject, measure};
use crate::table;

const MILLION: usize = 1_000_000;
const ROUNDS: usize = 5;
/// After this much CPU time, noise no longer matters and a job is not repeated.
const LONG_SECONDS: f64 = 2.0;

/// Measures encoding, the bridge and scaling. The program must answer [`PROBE`](crate::PROBE).
pub fn speed() -> Result<String> {
    Ok([encoding()?, bridge()?, scaling()?].join("\n"))
}

fn encoding() -> Result<String> {
    let cases = [
        ("1M flat rows", Data::Flat, MILLION),
        ("1M rows of floats, strings and options", Data::Mixed, MILLION),
        ("1M rows with optional fields", Data::Optional, MILLION),
        ("1M nested rows", Data::Nested, MILLION),
        ("100k flat rows under a key", Data::WrappedFlat, MILLION / 10),
        ("100k rows with optional fields under a key", Data::WrappedOptional, MILLION / 10),
        ("100k rows, no two with the same keys", Data::Irregular, MILLION / 10),
        ("50 flat rows", Data::Flat, 50),
        ("50 rows of floats, strings and options", Data::Mixed, 50),
        ("50 flat rows under a key", Data::WrappedFlat, 50),
        ("50 rows with optional fields", Data::Optional, 50),
        ("50 nested rows", Data::Nested, 50),
        ("1 flat row", Data::Flat, 1),
    ];
    let head = "Time against `serde_json::to_writer` (extra memory against the output) | Standard | AHF reply | `serde_toon` | `toon-format`";
    tabulate(head, &cases, |(name, data, size)| {
        let subjects = [Subject::SerdeJson, Subject::Standard, Subject::Reply, Subject::SerdeToon, Subject::ToonFormat];
        let [json, others @ ..] = best(subjects.map(|subject| (subject, data, size)))?;
        let cells = others.map(|cost| against_json(cost, json));
        Ok(format!("{name} | {}", cells.join(" | ")))
    })
}

fn against_json(cost: Cost, json: Cost) -> String {
    let time = cost.seconds / json.seconds;
    // Memory is counted in pages, which says nothing about a short output.
    if cost.output < MILLION as f64 {
        return format!("{time:.2}x");
    }
    format!("{time:.2}x ({:.2}x)", cost.memory / cost.output)
}

fn bridge() -> Result<String> {
    let cases = [
        ("flat rows", Data::Flat, MILLION),
        ("nested rows", Data::Nested, MILLION),
        ("optional fields under a key", Data::WrappedOptional, 1_150_000),
        ("no two rows with the same keys", Data::Irregular, 1_150_000),
    ];
    tabulate(
        "A file of JSON to a reply, against parsing it to a `Value` | Time | Extra memory, MB",
        &cases,
        |(name, data, size)| {
            let [value, ours] = best([Subject::ParseValue, Subject::Bridge].map(|subject| (subject, data, size)))?;
            let (time, [memory, of_value]) =
                (ours.seconds / value.seconds, [ours, value].map(|cost| cost.memory / 1e6));
            Ok(format!("{:.0} MB, {name} | {time:.2}x | {memory:.1} against {of_value:.0}", value.output / 1e6))
        },
    )
}

fn scaling() -> Result<String> {
    let cases = [
        ("1M flat rows", Subject::Reply, Data::Flat, MILLION),
        ("1M flat rows, streamed", Subject::Stream, Data::Flat, MILLION),
        ("1M nested rows", Subject::Reply, Data::Nested, MILLION),
        ("1M nested rows, streamed", Subject::Stream, Data::Nested, MILLION),
        ("1M rows, no two with the same keys", Subject::Reply, Data::Irregular, MILLION),
        ("10k columns", Subject::Reply, Data::Columns, 10_000),
        ("1M keys, sorted", Subject::Reply, Data::Keys, MILLION),
        ("1M keys, shuffled", Subject::Reply, Data::ShuffledKeys, MILLION),
    ];
    tabulate("Against a tenth as many | Time | Extra memory", &cases, |(name, subject, data, size)| {
        let [small, large] = best([size / 10, size].map(|size| (subject, data, size)))?;
        let (time, [before, after]) = (large.seconds / small.seconds, [small, large].map(|cost| cost.memory / 1024.0));
        Ok(format!("{name} | {time:.1}x | {before} KiB to {after} KiB"))
    })
}

fn tabulate<C: Copy>(head: &str, cases: &[C], row: impl Fn(C) -> Result<String>) -> Result<String> {
    let rows: Result<Vec<_>> = cases.iter().copied().map(row).collect();
    Ok(table(head, &rows?))
}

/// The fastest run of each job. They take turns, so that a busy moment slows them all.
fn best<const N: usize>(jobs: [(Subject, Data, usize); N]) -> Result<[Cost; N]> {
    let mut best = [Cost { seconds: f64::INFINITY, memory: 0.0, output: 0.0 }; N];
    for round in 0..ROUNDS {
        for (best, (subject, data, size)) in best.iter_mut().zip(jobs) {
            if round == 0 || best.seconds < LONG_SECONDS {
                let cost = measure(subject, data, size)?;
                if cost.seconds < best.seconds {
                    *best = cost;
                }
            }
        }
    }
    Ok(best)
}
