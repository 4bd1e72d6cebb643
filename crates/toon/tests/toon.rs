//! How Rust values become standard TOON.

use std::collections::BTreeMap;
use std::io;

use agent_help_toon::{to_string, to_writer};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

fn toon(value: impl Serialize) -> String {
    to_string(&value).unwrap()
}

fn raw(json: &str) -> Box<RawValue> {
    RawValue::from_string(json.to_owned()).unwrap()
}

#[test]
fn wide_integers_are_exact() {
    assert_eq!(toon(u128::MAX), u128::MAX.to_string());
    assert_eq!(toon(i128::MIN), i128::MIN.to_string());
}

#[test]
fn floats_are_shortest_and_canonical() {
    assert_eq!(toon([0.1f32, 1e20, f32::NAN]), "[3]: 0.1,100000000000000000000,null");
    assert_eq!(toon([-0.0, 100.0, 1e-6, 1.5e-7, -1e21, f64::INFINITY]), "[6]: 0,100,0.000001,1.5e-7,-1e+21,null");
}

#[test]
fn raw_numbers_keep_every_digit() {
    let long = "123456789012345678901234567890.123456789012345678901234567891";
    assert_eq!(toon(raw(long)), long);
    assert_eq!(
        toon(raw("[1.50,-0.0,0e9,12.5E+1,0.0012e2,1e999,1e99999999999]")),
        "[7]: 1.5,0,0,125,0.12,1e+999,1e99999999999"
    );
}

#[test]
fn raw_json_is_data_in_its_own_order() {
    let rows = [raw(r#"{"z":"\ud83d\ude80","a":1}"#), raw(r#"{ "z": "\/", "a": 2 }"#)];
    assert_eq!(toon(rows), "[2]{z,a}:\n  🚀,1\n  /,2");
}

#[test]
fn strings_that_read_as_something_else_are_quoted() {
    for text in ["42", "true", "+861", ".622", "5.", "1E5", "a,b", "[2]: x", "#x", "-", "", " a", "\u{feff}a"] {
        assert_eq!(toon(text), format!("\"{text}\""));
    }
    for text in ["1.2.3", ".git", "1e", "a b", "a|b", "True", "—é©"] {
        assert_eq!(toon(text), text);
    }
}

#[test]
fn nothing_can_end_a_line_or_drive_a_terminal() {
    for (c, escape) in
        [('\n', r"\n"), ('\u{1b}', r"\u001b"), ('\u{7f}', r"\u007f"), ('\u{9b}', r"\u009b"), ('\u{2028}', r"\u2028")]
    {
        assert_eq!(toon(BTreeMap::from([(c, c)])), format!("\"{escape}\": \"{escape}\""));
    }
}

#[test]
fn every_enum_form_matches_json() {
    #[derive(Serialize)]
    enum External {
        Unit,
        Newtype(u8),
        Tuple(u8, u8),
        Struct { a: u8 },
    }
    #[derive(Serialize)]
    #[serde(tag = "t")]
    enum Internal {
        Struct { a: u8 },
    }
    #[derive(Serialize)]
    #[serde(tag = "t", content = "c")]
    enum Adjacent {
        Tuple(u8, u8),
    }
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Untagged {
        Newtype(u8),
    }

    let external = [External::Unit, External::Newtype(1), External::Tuple(1, 2), External::Struct { a: 1 }];
    let value = (external, Internal::Struct { a: 1 }, Adjacent::Tuple(1, 2), Untagged::Newtype(1), (), 'c');
    assert_eq!(toon(&value), toon(serde_json::value::to_raw_value(&value).unwrap()));
}

#[test]
fn a_repeated_key_keeps_its_first_place_and_last_value() {
    #[derive(Serialize)]
    struct Row {
        id: u8,
        name: char,
        #[serde(flatten)]
        extra: Value,
    }
    let row = Row { id: 1, name: 'a', extra: json!({"id": 2}) };
    assert_eq!(toon(&row), "id: 2\nname: a");
    assert_eq!(toon([&row, &row]), "[2]{id,name}:\n  2,a\n  2,a");
}

#[test]
fn scalar_map_keys_become_text() {
    assert_eq!(toon(BTreeMap::from([(-1, 1)])), "\"-1\": 1");
    assert_eq!(toon(BTreeMap::from([(None, 1), (Some(true), 2)])), "null: 1\ntrue: 2");
    let error = to_string(&BTreeMap::from([((1, 2), 3)])).unwrap_err();
    assert!(error.to_string().contains("map key"));
}

#[test]
fn a_table_in_a_list_in_a_list_survives() {
    assert_eq!(toon(json!([[{"a": 1}]])), "[1]:\n  - [1]:\n    - a: 1");
}

#[test]
fn nesting_stops_at_the_limit() {
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!({"a": inner}));
    assert!(to_string(&nested(128)).is_ok());
    assert!(to_string(&nested(129)).unwrap_err().to_string().contains("128"));
    assert!(to_string(&json!({"rows": [nested(126)]})).is_ok());
    assert!(to_string(&json!({"rows": [nested(127)]})).is_err());
}

#[test]
fn rows_are_indented_at_any_depth() {
    for depth in 1..12 {
        let value = (0..depth).fold(json!([{"n": 1}, {"n": 2}]), |inner, _| json!({"a": inner}));
        let indent = "  ".repeat(depth);
        assert!(toon(value).ends_with(&format!("a[2]{{n}}:\n{indent}1\n{indent}2")), "{depth}");
    }
}

#[test]
fn a_repeated_key_is_found_among_many_sorted_ones() {
    let entries: Vec<String> = (10..40).map(|n| format!(r#""k{n}":0"#)).collect();
    let text = toon(raw(&format!(r#"{{{},"k39":1}}"#, entries.join(","))));
    assert!(text.ends_with("k38: 0\nk39: 1"), "{text}");
}

struct Failing;

impl Serialize for Failing {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(S::Error::custom("poisoned"))
    }
}

#[test]
fn a_failing_serialize_writes_nothing() {
    let mut out = Vec::new();
    let error = to_writer(&mut out, &(vec![1; 50_000], Failing)).unwrap_err();
    assert_eq!((error.to_string(), error.io_kind()), ("poisoned".into(), None));
    assert!(out.is_empty());
}

#[test]
fn an_ignored_failure_is_still_an_error() {
    struct Careless;
    impl Serialize for Careless {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let mut map = serializer.serialize_map(None)?;
            let _ = map.serialize_entry("a", &[Failing]);
            map.end()
        }
    }
    assert!(to_string(&Careless).is_err());
    assert!(to_string(&BTreeMap::from([("rows", [Careless])])).is_err());
}

#[test]
fn a_failing_writer_is_told_apart() {
    let error = to_writer(&mut [0; 2][..], "too long").unwrap_err();
    assert_eq!(error.io_kind(), Some(io::ErrorKind::WriteZero));
}

#[test]
fn cells_of_any_length_keep_their_places() {
    for length in (250..260).chain([509, 510, 100_000]) {
        let long = "x".repeat(length);
        assert!(toon(json!({"a": long, "b": 1})) == format!("a: {long}\nb: 1"), "{length}");
    }
}

#[test]
fn long_output_crosses_buffers_intact() {
    let numbers: Vec<u32> = (0..30_000).collect();
    let cells: Vec<String> = numbers.iter().map(u32::to_string).collect();
    assert!(toon(&numbers) == format!("[30000]: {}", cells.join(",")));
    let rows: Vec<Value> = numbers.iter().map(|n| json!({"n": n})).collect();
    let table = format!("[30000]{{n}}:\n  {}", cells.join("\n  "));
    assert!(toon(&rows) == table);
    assert!(toon(json!({"a": rows, "b": 1})) == format!("a{table}\nb: 1"));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn floats_read_back_exactly(digits in -1e3..1e3f64, power in -30..30) {
        let number = digits * 10f64.powi(power);
        let text = toon(number);
        prop_assert_eq!(text.parse(), Ok(number));
        prop_assert_eq!(text.contains('e'), !(1e-6..1e21).contains(&number.abs()));
    }
}
