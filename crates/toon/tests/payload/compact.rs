//! Values that would cost more as lines of TOON than as JSON.

use crate::*;

/// `count` copies of `row` as a list, each with its number for `N`.
fn list(row: &str, count: usize) -> String {
    let rows: Vec<String> = (0..count).map(|n| row.replace('N', &n.to_string())).collect();
    format!("[{}]", rows.join(","))
}

#[test]
fn a_deep_object_goes_on_one_line() {
    let json = r#"{"a":{"b":{"c":[1,2,3],"d":{"e f":"x,y","g":null}},"h":[[1],[2,"3"]],"i":{},"j":[]},"z":"end"}"#;
    assert_eq!(ahf(json), "k: {a:{b:{c:[1,2,3],d:{\"e f\":\"x,y\",g:null}},h:[[1],[2,\"3\"]],i:{},j:[]},z:end}\n");
    assert!(encode(json, &STANDARD).0.starts_with("k:\n  a:\n    b:\n"));
}

#[test]
fn a_small_value_stays_toon_unless_it_is_deep() {
    assert_eq!(ahf(r#"{"a":{"b":1}}"#), "k:\n  a:\n    b: 1\n");
    assert_eq!(ahf(r#"{"a":{"b":{"c":1}}}"#), "k: {a:{b:{c:1}}}\n");
    assert_eq!(ahf(r#"[{"a":{"b":{"c":1}}},2]"#), "k[#2]: {a:{b:{c:1}}},2\n");
}

#[test]
fn an_irregular_column_does_not_undo_a_table() {
    let text = ahf(&list(r#"{"id":N,"tags":["a"],"env":{"vN":1},"at":[[N]]}"#, 4));
    assert_eq!(
        text.lines().take(3).collect::<Vec<_>>(),
        ["k[#4]{id,tags,env,at}:", "  0,a,{v0:1},[[0]]", "  1,a,{v1:1},[[1]]"]
    );
}

#[test]
fn rows_that_hold_long_tables_stay_items() {
    let text = ahf(&list(&format!(r#"{{"id":1,"lines":{}}}"#, list(r#"{"sku":N,"qty":1,"price":2}"#, 9)), 2));
    assert!(text.starts_with("k[#2]:\n  - id: 1\n    lines[#9]{sku,qty,price}:\n      0,1,2\n"), "{text}");
}

#[test]
fn short_unlike_rows_share_a_line_and_long_ones_have_their_own() {
    assert_eq!(ahf(&list("[N,1]", 6)), "k[#6]: [0,1],[1,1],[2,1],[3,1],[4,1],[5,1]\n");
    assert!(ahf(&list(r#"{"kN":1}"#, 9)).starts_with("k[#9]: {k0:1},{k1:1},"));
    let fields: Vec<String> = ('a'..='z').map(|c| format!(r#""{c}N":1"#)).collect();
    assert!(ahf(&list(&format!("{{{}}}", fields.join(",")), 3)).starts_with("k[#3]:\n  - {a0:1,b0:1,"));
}

#[test]
fn an_object_keeps_its_lines_around_a_table() {
    let json = format!(r#"{{"page":{{"of":[1,2]}},"few":[{{"x":1}}],"rows":{}}}"#, list(r#"{"a":N,"b":[N]}"#, 9));
    let (text, summary) = encode(&json, &AHF);
    assert!(text.starts_with("k:\n  page: {of:[1,2]}\n  few: [{x:1}]\n  rows[#9]{a,b}:\n    0,0\n"), "{text}");
    assert_eq!(summary.lists, ["rows.b"]);
}

#[test]
fn a_flat_object_is_a_table_of_keys_while_it_is_short() {
    let object = |count| Value::from_iter((10..10 + count).map(|n| (format!("k{n}"), n)));
    assert!(held(object(15), &AHF).0.starts_with("k[#15]{key,value}:\n  k10,10\n"));
    assert!(held(object(16), &AHF).0.starts_with("k: {k10:10,k11:11,"));
}

#[test]
fn lists_of_strings_that_read_as_numbers_are_not_joined() {
    let (text, summary) = encode(&list(r#"{"ports":["80","N"],"tags":["a","b"]}"#, 4), &AHF);
    assert!(text.starts_with("k[#4]{ports,tags}:\n  [\"80\",\"0\"],a|b\n"), "{text}");
    assert_eq!(summary.lists, ["tags"]);
}
