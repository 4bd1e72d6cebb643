//! Bodies of replies. `tests/toon.rs` covers the public functions.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::*;

const AHF: Layout<'_> = Layout { kind: "k", dialect: Dialect::Ahf, fields: &[], rows: None };
const STANDARD: Layout<'_> = Layout { dialect: Dialect::Standard, ..AHF };

/// Raw JSON keeps its keys in order, where `json!` would sort them.
fn encode(json: &str, layout: &Layout<'_>) -> (String, Summary) {
    let body = body(&RawValue::from_string(json.to_owned()).unwrap(), layout).unwrap();
    (body.to_text().unwrap(), body.summary)
}

fn ahf(json: &str) -> String {
    encode(json, &AHF).0
}

fn select(json: &str, fields: &[&str]) -> (String, Option<Vec<String>>) {
    let fields: Vec<String> = fields.iter().map(|&field| field.to_owned()).collect();
    let (text, summary) = encode(json, &Layout { fields: &fields, ..AHF });
    (text, (!summary.unknown_fields.is_empty()).then_some(summary.columns))
}

fn streamed(first: &[Value], second: &[Value], layout: &Layout<'_>) -> (String, Result<Summary, Error>) {
    let (survey, mut out) = (survey(first.iter(), layout).unwrap(), Vec::new());
    let outcome = stream(second.iter(), &survey, layout, &mut out);
    (String::from_utf8(out).unwrap(), outcome.map(|()| survey.summary))
}

#[test]
fn each_kind_of_value_goes_under_the_key() {
    assert_eq!(ahf("[]"), "");
    assert_eq!(ahf("{}"), "k:\n");
    assert_eq!(ahf("7"), "k: 7\n");
    assert_eq!(ahf("[1,null]"), "k[#2]: 1,null\n");
    assert_eq!(ahf(r#"{"id":1,"7":"a,b"}"#), "k[#2]{key,value}:\n  id,1\n  \"7\",\"a,b\"\n");
    assert_eq!(ahf(r#"{"id":1,"t":["a"]}"#), "k:\n  id: 1\n  t[#1]: a\n");
    assert_eq!(encode(r#"{"id":1}"#, &STANDARD).0, "k:\n  id: 1\n");
}

#[test]
fn absent_fields_become_null_in_their_declared_place() {
    let rows = r#"[{"a":1,"c":3},{"a":4,"b":5,"c":6}]"#;
    assert_eq!(ahf(rows), "k[#2]{a,b,c}:\n  1,null,3\n  4,5,6\n");
    assert!(encode(rows, &STANDARD).0.starts_with("k[2]:\n  - a: 1\n"));
}

#[test]
fn sparse_rows_are_left_alone() {
    assert_eq!(ahf(r#"[{"a":1},{"b":2},{"c":3}]"#), "k[#3]:\n  - a: 1\n  - b: 2\n  - c: 3\n");
}

#[test]
fn joined_lists_can_be_read_back() {
    let cases = [
        (r#"["a","b c"]"#, "a|b c"),
        (r#"["a","b,c\n"]"#, r#""a|b,c\n""#),
        ("[1,true]", "1|true"),
        (r#"["1","true"]"#, r#""\"1\"|\"true\"""#),
        ("[]", r#""""#),
    ];
    for (list, cell) in cases {
        let (text, summary) = encode(&format!(r#"[{{"t":{list}}},{{"t":null}}]"#), &AHF);
        assert_eq!(text, format!("k[#2]{{t}}:\n  {cell}\n  null\n"));
        assert_eq!(summary.lists, ["t"]);
    }
}

#[test]
fn lists_that_would_be_misread_are_not_joined() {
    for value in [r#"["a|b"]"#, r#"[""]"#, "[null]", r#"["\"1\""]"#, "[[1]]", r#""a|b""#] {
        let (text, summary) = encode(&format!(r#"[{{"t":["a"]}},{{"t":{value}}}]"#), &AHF);
        assert!(text.starts_with("k[#2]:\n  - t[#1]: a\n"), "{text}");
        assert!(summary.lists.is_empty());
    }
}

#[test]
fn joined_columns_are_named_by_their_path() {
    let lists = |json| encode(json, &AHF).1.lists;
    assert_eq!(lists(r#"[{"a":{"b":[1]},"a.b":[2]}]"#), ["a.b", "\"a.b\""]);
    assert_eq!(lists(r#"{"a":{"x":[{"t":[1]}]},"y":[{"t":[1]}]}"#), ["a.x.t", "y.t"]);
    assert_eq!(ahf(r#"[{"in":[{"t":[1]}]}]"#), "k[#1]:\n  - in[#1]:\n      - t[#1]: 1\n");
}

#[test]
fn lists_under_keys_keep_their_own_rows() {
    let twins = r#"{"a":{"x":[{"n":1}]},"b":{"x":[{"n":2},3]},"c":4}"#;
    assert_eq!(ahf(twins), "k:\n  a:\n    x[#1]{n}:\n      1\n  b:\n    x[#2]:\n      - n: 2\n      - 3\n  c: 4\n");
    let repeated = r#"{"a":[{"n":1}],"b":[{"n":2}],"a":[{"n":3}]}"#;
    assert_eq!(ahf(repeated), "k:\n  a[#1]{n}:\n    3\n  b[#1]{n}:\n    2\n");
    assert_eq!(select(repeated, &["b"]), ("k:\n  b[#1]{n}:\n    2\n".into(), None));
}

#[test]
fn only_long_lists_keep_earning_tapes() {
    let groups = |rows: usize| Value::from_iter((0..30).map(|n| (format!("g{n}"), vec![json!({"n": n}); rows])));
    for (rows, tapes) in [(1, 8), (40, 30)] {
        assert_eq!(record(&groups(rows)).unwrap().lists.len(), tapes);
        assert_eq!(to_string(&groups(rows)).unwrap(), on_one_tape(&groups(rows)));
    }
}

/// The standard document of an object. Inside a list, nothing gets a tape of its own.
fn on_one_tape(object: &Value) -> String {
    let item = to_string(&json!([object, 0])).unwrap();
    let lines: Vec<&str> = item.lines().skip(1).map(|line| &line["  - ".len()..]).collect();
    lines[..lines.len() - 1].join("\n")
}

#[test]
fn a_missing_object_is_never_confused_with_one_of_nulls() {
    assert_eq!(ahf(r#"[{"o":{"x":1,"y":2}},{"o":null}]"#), "k[#2]{o{x,y}}:\n  1,2\n  null,null\n");
    assert_eq!(ahf(r#"[{"o":{"x":null}},{"o":null}]"#), "k[#2]:\n  - o:\n      x: null\n  - o: null\n");
}

#[test]
fn fields_select_columns_and_keys() {
    let rows = r#"[{"a":1,"deep":[[1]],"b":2},{"a":3,"deep":0,"b":4}]"#;
    assert_eq!(select(rows, &["b", "a"]), ("k[#2]{a,b}:\n  1,2\n  3,4\n".into(), None));
    assert_eq!(select(r#"{"a":[1],"b":2}"#, &["b"]), ("k[#1]{key,value}:\n  b,2\n".into(), None));
    assert_eq!(select("[]", &["x"]), (String::new(), None));
}

#[test]
fn an_unknown_field_gives_the_full_result_and_the_names() {
    for json in [r#"[{"a":1},{"a":1,"b":2}]"#, r#"{"a":1,"b":2}"#] {
        assert_eq!(select(json, &["a", "x"]), (ahf(json), Some(vec!["a".into(), "b".into()])));
    }
}

#[test]
fn a_kind_cannot_forge_a_record() {
    let layout = Layout { kind: "next \"x\"\nok", ..AHF };
    assert_eq!(encode("1", &layout).0, "\"next \\\"x\\\"\\nok\": 1\n");
}

#[test]
fn a_stream_outlives_its_memory_of_shapes() {
    let row = |n: u32| (0..16).filter(|bit| n >> bit & 1 == 0).map(|bit| (format!("key{bit}"), json!(n))).collect();
    let rows: Vec<Value> = (0..6000).map(|n| Value::Object(row(n))).collect();
    for layout in [AHF, STANDARD] {
        assert!(streamed(&rows, &rows, &layout).0 == body(&rows, &layout).unwrap().to_text().unwrap());
    }
}

#[test]
fn keys_that_are_data_leave_a_list_or_the_chosen_columns() {
    let rows: Vec<Value> = (0..12_000).map(|n| json!({"id": n, "seen": {n.to_string(): 1}})).collect();
    let id = Layout { fields: &["id".to_owned()], ..AHF };
    for (layout, header) in [(AHF, "k[#12000]:\n"), (id, "k[#12000]{id}:\n")] {
        let text = body(&rows, &layout).unwrap().to_text().unwrap();
        assert!(text.starts_with(header) && streamed(&rows, &rows, &layout).0 == text);
    }
}

#[test]
fn a_stream_fails_on_whole_lines_when_its_rows_change() {
    let first = [json!({"a": 1}), json!({"a": 2})];
    let seconds = [
        json!([{"a": 1}]),
        json!([{"a": 1}, {"a": 2}, {"a": 3}]),
        json!([{"a": 1}, {"b": 2}]),
        json!([{"a": 1}, {"a": [2]}]),
        json!([{"a": 1}, 2]),
    ];
    for second in seconds {
        let (text, outcome) = streamed(&first, second.as_array().unwrap(), &AHF);
        assert!(outcome.unwrap_err().to_string().contains("changed"));
        assert!(text.ends_with('\n'));
    }
}

mod bridge {
    use super::*;

    fn bridged(text: &str) -> Result<String, Error> {
        json_body(text, &AHF)?.to_text()
    }

    #[test]
    fn layout_of_the_json_makes_no_difference() {
        let texts = [
            r#"[{"b":1,"a":2},{"b":3,"a":4}]"#,
            "\u{feff}[\r\n {\"b\": 1, \"a\": 2},\r\n {\"b\": 3, \"a\": 4}\r\n]\r\n",
            "{\"b\":1,\"a\":2}\r\n\n{\"b\":3,\"a\":4}",
        ];
        for text in texts {
            assert_eq!(bridged(text).unwrap(), "k[#2]{b,a}:\n  1,2\n  3,4\n");
        }
        assert_eq!(bridged("[1]\n[2]\n").unwrap(), "k[#2]:\n  - [#1]: 1\n  - [#1]: 2\n");
    }

    #[test]
    fn other_text_is_refused() {
        let deep = "[".repeat(100_000);
        let texts = [
            "",
            " \n",
            "done",
            "2024-01-02",
            "1 2",
            "01",
            "1.",
            "-",
            "[1,]",
            "{\"a\"}",
            "{\"a\":1} ok",
            "\"a\nb\"",
            r#""\ud800""#,
            r#""\é""#,
            "nul",
            &deep,
        ];
        for text in texts {
            assert!(bridged(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn json_reads_as_serde_json_wrote_it(value in values()) {
            let expected = body(&value, &AHF).unwrap().to_text().unwrap();
            prop_assert_eq!(bridged(&format!("{value:#}")).unwrap(), expected);
        }

        #[test]
        fn brackets_hold_what_serde_json_accepts(inner in r#"([\[\]{}:," \\é.+-]|[01e]|null|"a"|\\u00e9){0,8}"#) {
            let text = format!("{{\"k\":[{inner}]}}");
            let is_json = serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
            prop_assert_eq!(json::record_value(&mut Tape::new(false), &text).is_ok(), is_json);
        }
    }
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

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_data_can_start_a_record(value in values()) {
        for layout in [AHF, STANDARD] {
            let text = body(&value, &layout).unwrap().to_text().unwrap();
            prop_assert!(!text.chars().any(|c| c != '\n' && crate::escape::is_unsafe(c)));
            prop_assert!(text.lines().skip(1).all(|line| line.starts_with("  ")));
            prop_assert!(text.is_empty() || text.ends_with('\n'));
        }
    }

    #[test]
    fn a_stream_matches_the_buffered_body(rows in prop::collection::vec(values(), 0..4)) {
        for layout in [AHF, STANDARD] {
            let (body, (text, summary)) = (body(&rows, &layout).unwrap(), streamed(&rows, &rows, &layout));
            prop_assert_eq!(text, body.to_text().unwrap());
            prop_assert_eq!(summary.unwrap(), body.summary);
        }
    }

    #[test]
    fn a_tape_of_its_own_does_not_change_a_list(rows in prop::collection::vec(values(), 0..4), other in values()) {
        let object = json!({"a": rows, "b": {"c": other, "d": [{"e": other}]}});
        prop_assert_eq!(to_string(&object).unwrap(), on_one_tape(&object));
    }

    #[test]
    fn a_list_is_shaped_alike_at_the_top_and_under_a_key(rows in prop::collection::vec(values(), 1..4)) {
        let (top, nested) = (body(&rows, &AHF).unwrap(), body(&json!({"k": rows}), &AHF).unwrap());
        let lines: String = top.to_text().unwrap().lines().map(|line| format!("  {line}\n")).collect();
        prop_assert_eq!(nested.to_text().unwrap(), format!("k:\n{lines}"));
        let names: Vec<String> = top.summary.lists.iter().map(|name| format!("k.{name}")).collect();
        prop_assert_eq!(nested.summary.lists, names);
    }

    #[test]
    fn a_standard_body_is_the_document_under_its_key(row in values()) {
        let rows = [&row, &row];
        let text = body(&rows, &STANDARD).unwrap().to_text().unwrap();
        prop_assert_eq!(text, to_string(&json!({"k": rows})).unwrap() + "\n");
    }
}
