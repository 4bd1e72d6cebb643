//! Lists that are read twice instead of being held.

use std::cell::Cell;

use agent_help_toon::payload::Stream;

use crate::*;

/// Checks that streaming gives what holding does, and returns the body and the number of passes.
fn passes(rows: &[Value], layout: &Layout<'_>) -> (String, usize) {
    let count = Cell::new(0);
    let stream = Stream(|| {
        count.set(count.get() + 1);
        rows
    });
    let sent = send(&stream, layout);
    assert!(sent == held(rows, layout));
    (sent.0, count.get())
}

#[test]
fn a_stream_of_many_shapes_is_read_twice() {
    let row = |n: u32| (0..16).filter(|bit| n >> bit & 1 == 0).map(|bit| (format!("key{bit}"), json!(n))).collect();
    let rows: Vec<Value> = (0..6000).map(|n| Value::Object(row(n))).collect();
    for layout in [AHF, STANDARD, Layout { rows: Some(2500..5900), ..STANDARD }] {
        assert_eq!(passes(&rows, &layout).1, 2);
    }
}

#[test]
fn a_late_column_costs_a_pass_and_keeps_the_size_exact() {
    let mut rows: Vec<Value> = (0..9000).map(|n| json!({"id": n, "name": "a name of some length"})).collect();
    rows.push(json!({"id": 0, "late": true}));
    let (text, count) = passes(&rows, &AHF);
    assert!(text.starts_with("k[#9001]{id,late,name}:\n  0,null,") && count == 3);
}

#[test]
fn keys_that_are_data_become_one_cell() {
    let rows: Vec<Value> = (0..12_000).map(|n| json!({"id": n, "seen": {n.to_string(): 1}})).collect();
    assert!(passes(&rows, &AHF).0.starts_with("k[#12000]{id,seen}:\n  0,{\"0\":1}\n"));
    assert!(passes(&rows, &Layout { fields: &names("id"), ..AHF }).0.starts_with("k[#12000]{id}:\n"));
}

#[test]
fn a_held_list_of_many_shapes_takes_the_form_that_all_its_rows_ask_for() {
    let mut rows: Vec<Value> = (0..3000).map(|n| json!({"id": n, "seen": {n.to_string(): 1}})).collect();
    let (text, summary) = held(&rows, &AHF);
    assert!(text.starts_with("k[#3000]{id,seen}:\n  0,{\"0\":1}\n") && summary.bytes == text.len());
    rows.push(json!({"id": 0, "late": true}));
    let (text, summary) = held(&rows, &AHF);
    assert!(text.starts_with("k[#3001]{id,late,seen}:\n  0,null,{\"0\":1}\n") && summary.bytes == text.len());
}

#[test]
fn a_stream_fails_on_whole_lines_when_its_rows_change() {
    let seconds = [
        json!([{"a": 1}]),
        json!([{"a": 1}, {"a": 2}, {"a": 3}]),
        json!([{"a": 1}, {"b": 2}]),
        json!([{"a": 1}, {"a": [2]}]),
        json!([{"a": 1}, 2]),
    ];
    for second in seconds {
        let first = Cell::new(Some(json!([{"a": 1}, {"a": 2}])));
        let stream = Stream(|| first.take().as_ref().unwrap_or(&second).as_array().unwrap().clone());
        let (text, outcome) = try_send(&stream, &AHF);
        assert!(outcome.unwrap_err().contains("changed"));
        assert!(text.ends_with('\n'));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_stream_matches_the_held_body(rows in prop::collection::vec(values(), 0..5), fields in "(a,|b,|a\\.b,){0,2}", start in 0..3usize) {
        for layout in [AHF, STANDARD] {
            passes(&rows, &Layout { fields: &names(&fields), rows: Some(start..4), ..layout });
        }
    }
}
