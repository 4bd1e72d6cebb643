//! Measures the TOON encoder beside its peers. [`tokens`] and [`speed`] return Markdown tables.

mod probe;
mod rows;
mod speed;
mod tokens;

pub use probe::{PROBE, probe};
pub use speed::speed;
pub use tokens::tokens;

/// A Markdown table. `head` and each of `rows` have ` | ` between their cells.
fn table(head: &str, rows: &[String]) -> String {
    let rule = "|---".repeat(head.split(" | ").count());
    let rows: String = rows.iter().map(|row| format!("| {row} |\n")).collect();
    format!("| {head} |\n{rule}|\n{rows}")
}
