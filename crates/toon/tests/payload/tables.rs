//! The form that each kind of value takes.

use agent_help_toon::to_string;

use crate::*;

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
    let rows = vec![json!({"n": 1, "t": [1]}); 9];
    assert_eq!(held(json!({"a": {"x": rows}, "y": rows}), &AHF).1.lists, ["a.x.t", "y.t"]);
    assert_eq!(ahf(r#"[{"in":[{"t":[1]}]}]"#), "k[#1]:\n  - in[#1]:\n      - t[#1]: 1\n");
}

#[test]
fn lists_under_keys_keep_their_own_rows() {
    let twins = r#"{"a":{"x":[{"n":1}]},"b":{"x":[{"n":2},3]},"c":4}"#;
    assert_eq!(ahf(twins), "k: {a:{x:[{n:1}]},b:{x:[{n:2},3]},c:4}\n");
    let lines = "k:\n  a:\n    x[1]{n}:\n      1\n  b:\n    x[2]:\n      - n: 2\n      - 3\n  c: 4\n";
    assert_eq!(encode(twins, &STANDARD).0, lines);
    let repeated = r#"{"a":[{"n":1}],"b":[{"n":2}],"a":[{"n":3}]}"#;
    assert_eq!(ahf(repeated), "k:\n  a[#1]{n}:\n    3\n  b[#1]{n}:\n    2\n");
    assert_eq!(select(repeated, "b").0, "k:\n  b[#1]{n}:\n    2\n");
}

#[test]
fn many_lists_are_written_alike_with_or_without_tapes() {
    let groups = |rows: usize| Value::from_iter((0..30).map(|n| (format!("g{n}"), vec![json!({"n": n}); rows])));
    for rows in [1, 40] {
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
fn the_size_of_a_long_list_is_exact_in_every_form() {
    let rows: [fn(usize) -> serde_json::Value; 7] = [
        |n| json!({"a": n, "b": "x y"}),
        |n| json!({"a": if n == 8000 { "ok" } else { "fine" }}),
        |n| json!({"a": if n == 8000 { "next x" } else { "fine" }, "b": n}),
        |n| if n % 3 == 0 { json!({"b": "next x"}) } else { json!({"a": n, "b": ["c,d", "7"], "o": {"p": n}}) },
        |n| json!({"a": n, "rows": [{"x": "ok", "y": 1}, {"x": "next x", "y": n}, {"x": "b", "y": 3}]}),
        |n| json!({"a": n, "o": {format!("k{n}"): true}}),
        |n| json!(format!("word {n}")),
    ];
    for row in rows {
        let list: Vec<_> = (0..9000).map(row).collect();
        for layout in [&AHF, &STANDARD] {
            for (text, summary) in [held(&list, layout), held(json!({"total": 1, "list": list}), layout)] {
                assert_eq!(summary.bytes, text.len(), "{}", row(1));
            }
        }
    }
}

#[test]
fn the_size_of_a_long_table_counts_the_quotes_that_keep_rows_from_being_records() {
    let (text, summary) = held(vec![json!({"a": "next x", "b": 1}); 9000], &AHF);
    assert!(text.ends_with("\n  \"next x\",1\n") && summary.bytes == text.len());
    let (text, summary) = held(vec![json!({"a": "next x", "b": ["c,d", "7"]}); 9000], &AHF);
    assert!(text.ends_with("\n  \"next x\",\"c,d|\\\"7\\\"\"\n") && summary.bytes == text.len());
}

#[test]
fn a_kind_cannot_forge_a_record() {
    let layout = Layout { kind: "next \"x\"\nok", ..AHF };
    assert_eq!(encode("1", &layout).0, "\"next \\\"x\\\"\\nok\": 1\n");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_data_can_start_a_record(value in values()) {
        for layout in [AHF, STANDARD] {
            let text = held(&value, &layout).0;
            prop_assert!(!text.chars().any(|c| c != '\n' && c.is_control() || c == '\u{2028}'), "{:?}", text);
            prop_assert!(text.lines().skip(1).all(|line| line.starts_with("  ")));
            prop_assert!(text.is_empty() || text.ends_with('\n'));
        }
    }

    #[test]
    fn a_tape_of_its_own_does_not_change_a_list(rows in prop::collection::vec(values(), 0..4), other in values()) {
        let object = json!({"a": rows, "b": {"c": other, "d": [{"e": other}]}});
        prop_assert_eq!(to_string(&object).unwrap(), on_one_tape(&object));
    }

    #[test]
    fn a_table_is_shaped_alike_at_the_top_and_under_a_key(a in values(), b in values(), count in 1..12usize) {
        let rows = vec![json!({"a": a, "b": b, "c": 1}); count];
        let ((top, summary), nested) = (held(&rows, &AHF), held(json!({"k": rows}), &AHF));
        if count > 2 && top.starts_with(&format!("k[#{count}]{{")) {
            let lines: String = top.lines().map(|line| format!("  {line}\n")).collect();
            prop_assert_eq!(nested.0, format!("k:\n{lines}"));
            let names: Vec<String> = summary.lists.iter().map(|name| format!("k.{name}")).collect();
            prop_assert_eq!(nested.1.lists, names);
        }
    }

    #[test]
    fn a_standard_body_is_the_document_under_its_key(row in values()) {
        let rows = [&row, &row];
        let text = held(rows, &STANDARD).0;
        prop_assert_eq!(text, to_string(&json!({"k": rows})).unwrap() + "\n");
    }
}

#[test]
fn rows_that_differ_only_in_their_nulls_are_one_table() {
    let json = r#"[{"a":null,"b":1},{"a":"next x","b":null},{"a":null,"b":null},{"a":"c,d","b":2}]"#;
    assert_eq!(ahf(json), "k[#4]{a,b}:\n  null,1\n  \"next x\",null\n  null,null\n  \"c,d\",2\n");
    assert_eq!(ahf(r#"[{"a":null},{"b":1}]"#), "k[#2]{b,a}:\n  null,null\n  1,null\n");
}
