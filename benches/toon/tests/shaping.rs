//! Shaped tables, decoded officially and unshaped by the rules of the manual, give the rows back.

mod dialect;

use agent_help_core::{Out, Reply};
use fastrand::Rng;
use serde_json::{Value, json};

#[test]
fn shaping_loses_nothing_but_absence() {
    let mut joined_tables = 0;
    for seed in 0..10_000 {
        let mut rng = Rng::with_seed(seed);
        let rows: Value = (0..rng.usize(1..4)).map(|_| row(&mut rng, true)).collect();
        joined_tables += usize::from(check(&rows).contains(" lists="));
    }
    assert!(joined_tables > 1000);
}

#[test]
fn values_on_one_line_lose_nothing() {
    let mut on_one_line = 0;
    for seed in 0..10_000 {
        let mut rng = Rng::with_seed(seed);
        let rows: Value = (0..rng.usize(1..6)).map(|id| json!({"id": id, "v": deep(&mut rng, 4)})).collect();
        on_one_line += usize::from(check(&rows).contains(":{"));
    }
    assert!(on_one_line > 1000);
}

/// Returns the reply, having read it back.
fn check(rows: &Value) -> String {
    let mut reply = Vec::new();
    Out::default().write(Reply::list("k", rows), &mut reply).unwrap();
    let reply = String::from_utf8(reply).unwrap();
    assert_eq!(without_nulls(&read(&reply)), without_nulls(rows), "{reply}");
    assert_eq!(agent_help_core::read::lint(&reply, false), [], "{reply}");
    reply
}

fn deep(rng: &mut Rng, levels: usize) -> Value {
    let keys = ["a", "b", "c d", "e:]"];
    match rng.u8(..5) {
        _ if levels == 0 => scalar(rng),
        0 => scalar(rng),
        1 => (0..rng.usize(..4)).map(|_| deep(rng, levels - 1)).collect(),
        // The later keys need quotes, so they stay out of the names in `lists=`.
        _ => keys[..rng.usize(..if levels == 1 { 5 } else { 3 })]
            .iter()
            .map(|&key| (key, deep(rng, levels - 1)))
            .collect(),
    }
}

fn row(rng: &mut Rng, has_owner: bool) -> Value {
    let tags = match rng.u8(..12) {
        0 => scalar(rng),
        _ => (0..rng.usize(..3)).map(|_| scalar(rng)).collect(),
    };
    let owner = if has_owner { row(rng, false) } else { Value::Null };
    let fields = [("id", scalar(rng)), ("tags", tags), ("owner", owner)];
    fields.into_iter().filter(|_| rng.u8(..8) > 0).collect()
}

fn scalar(rng: &mut Rng) -> Value {
    let pool = json!([
        1, -2.5, true, null, "a", "b c", " d", "e,f", "-g", "h\"\\\n", "7", "05", "true", "null", "", "i|j", "\"7\"",
        "{k}", "]"
    ]);
    pool[rng.usize(..pool.as_array().unwrap().len())].clone()
}

fn read(reply: &str) -> Value {
    let (record, body) = reply.split_once('\n').unwrap();
    let mut document = dialect::decode(body);
    let lists = record.split(' ').find_map(|word| word.strip_prefix("lists="));
    for name in lists.into_iter().flat_map(|names| names.split('|')) {
        for row in document["k"].as_array_mut().unwrap() {
            let cell = name.split('.').fold(row, |value, key| &mut value[key]);
            *cell = split(cell.take());
        }
    }
    document["k"].take()
}

fn split(cell: Value) -> Value {
    // What JSON can read is a number, a boolean or a string that kept its quotes.
    let element = |text: &str| serde_json::from_str(text).unwrap_or_else(|_| Value::from(text));
    match cell {
        Value::Null => cell,
        Value::String(text) => text.split_terminator('|').map(element).collect(),
        _ => json!([cell]),
    }
}

/// A table writes an absent field, and each field of an absent object, as null.
fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(fields) => {
            let fields = fields.iter().map(|(key, value)| (key, without_nulls(value)));
            fields.filter(|(_, value)| !value.is_null() && *value != json!({})).collect()
        }
        _ => value.clone(),
    }
}
