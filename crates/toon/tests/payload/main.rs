//! Bodies of replies. `tests/toon.rs` covers the public functions.

mod compact;
mod files;
mod narrowing;
mod streams;
mod tables;

use std::fs::File;
use std::io::Write;
use std::ops::Range;

use agent_help_toon::Dialect;
use agent_help_toon::payload::{self, Layout, Payload, Summary, Unsent};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

const AHF: Layout<'_> = Layout { kind: "k", dialect: Dialect::Ahf, fields: &[], rows: None };
const STANDARD: Layout<'_> = Layout { dialect: Dialect::Standard, ..AHF };

/// What was written, and the summary or the error. Checks that the summary gives the true size.
fn try_send(payload: &dyn Payload, layout: &Layout<'_>) -> (String, Result<Summary, String>) {
    let (mut body, mut seen) = (Vec::new(), None);
    let mut head = |summary: &Summary, _: &mut dyn Write| {
        assert_eq!(seen.replace(summary.clone()), None);
        Ok(())
    };
    let outcome = match (payload.write(layout, &mut head, &mut body), seen) {
        (Ok(()), Some(summary)) => {
            assert_eq!(summary.bytes, body.len());
            Ok(summary)
        }
        (Err(Unsent::Encode(error)), None) => Err(error.to_string()),
        (Err(Unsent::Encode(error)), Some(_)) => Err(format!("{error}, after the head")),
        other => panic!("{other:?}"),
    };
    (String::from_utf8(body).unwrap(), outcome)
}

fn send(payload: &dyn Payload, layout: &Layout<'_>) -> (String, Summary) {
    let (body, summary) = try_send(payload, layout);
    (body, summary.unwrap())
}

fn held(value: impl Serialize, layout: &Layout<'_>) -> (String, Summary) {
    send(&payload::Value(value), layout)
}

/// Raw JSON keeps its keys in order, where `json!` would sort them.
fn encode(json: &str, layout: &Layout<'_>) -> (String, Summary) {
    held(RawValue::from_string(json.to_owned()).unwrap(), layout)
}

fn ahf(json: &str) -> String {
    encode(json, &AHF).0
}

fn names(list: &str) -> Vec<String> {
    list.split_terminator(',').map(str::to_owned).collect()
}

fn narrow(json: &str, fields: &str, rows: Option<Range<usize>>) -> (String, Summary) {
    encode(json, &Layout { fields: &names(fields), rows, ..AHF })
}

fn select(json: &str, fields: &str) -> (String, Summary) {
    narrow(json, fields, None)
}

fn file(bytes: impl AsRef<[u8]>) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes.as_ref()).unwrap();
    file
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn values() -> impl Strategy<Value = Value> {
    let text = "(next \"x\"|ok |42|[a|,\\\\\n\r\u{1b}\u{85}\u{2028}🚀]){0,3}";
    let scalar = prop_oneof![
        Just(Value::Null),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        text.prop_map(Value::from)
    ];
    scalar.prop_recursive(4, 40, 4, move |inner| {
        let entry = (prop_oneof![4 => "[ab]", 1 => text], inner.clone());
        prop_oneof![
            1 => prop::collection::vec(inner, 0..4).prop_map(Value::from),
            2 => prop::collection::vec(entry, 0..4).prop_map(Value::from_iter),
        ]
    })
}
