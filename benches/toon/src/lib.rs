//! Measures the TOON encoder beside its peers. [`tokens`], [`corpus`] and [`speed`] return Markdown tables.

mod corpus;
mod probe;
mod rows;
mod speed;
mod tokens;

use std::io::Write;

use agent_help_core::toon::Dialect;
use agent_help_core::toon::payload::{Layout, Payload};
use anyhow::{Result, anyhow};

pub use corpus::corpus;
pub use probe::{PROBE, probe};
pub use speed::speed;
pub use tokens::tokens;

/// Writes the body of a reply, without its records.
fn write_body(payload: &dyn Payload, dialect: Dialect, out: &mut dyn Write) -> Result<()> {
    let layout = Layout { kind: "items", dialect, fields: &[], rows: None };
    payload.write(&layout, &mut |_, _| Ok(()), out).map_err(|error| anyhow!("{error:?}"))
}

/// The same as a string.
fn body(payload: &dyn Payload, dialect: Dialect) -> Result<String> {
    let mut bytes = Vec::new();
    write_body(payload, dialect, &mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

/// A Markdown table. `head` and each of `rows` have ` | ` between their cells.
fn table(head: &str, rows: &[String]) -> String {
    let rule = "|---".repeat(head.split(" | ").count());
    let rows: String = rows.iter().map(|row| format!("| {row} |\n")).collect();
    format!("| {head} |\n{rule}|\n{rows}")
}
