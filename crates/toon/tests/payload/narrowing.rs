//! Fields and ranges of rows, at the top and inside an object.

use crate::*;

const HOSTS: &str = r#"{"total":3,"meta":{"took":5},"hosts":[
    {"id":1,"os":{"name":"bsd","bits":64},"ports":[{"n":22,"up":true}]},
    {"id":2,"os":null,"ports":[]},
    {"id":3,"os":{"name":"linux","bits":32},"ports":[{"n":80,"up":false}],"note":"old"}]}"#;

#[test]
fn fields_select_columns_and_keys() {
    assert_eq!(
        select(r#"[{"a":1,"deep":[[1]],"b":2},{"a":3,"deep":0,"b":4}]"#, "b,a").0,
        "k[#2]{a,b}:\n  1,2\n  3,4\n"
    );
    assert_eq!(select(r#"{"a":[1],"b":2}"#, "b").0, "k[#1]{key,value}:\n  b,2\n");
    assert_eq!(select(r#"[{"a.b":1,"a":{"c":2,"d":3}}]"#, "a.b,a.c").0, "k[#1]{a.b,a{c}}:\n  1,2\n");
}

#[test]
fn fields_reach_wrapped_rows_and_leave_the_scalars_beside_them() {
    let (text, summary) = select(HOSTS, "id");
    assert_eq!(text, "k:\n  total: 3\n  hosts[#3]{id}:\n    1\n    2\n    3\n");
    assert_eq!(summary.unknown_fields, names(""));
    let deep = r#"{"data":{"next":"c2","items":[{"a":1,"b":2}]},"errors":[]}"#;
    assert_eq!(select(deep, "b").0, "k:\n  data:\n    next: c2\n    items[#1]{b}:\n      2\n");
}

#[test]
fn a_path_from_the_top_keeps_only_what_it_names() {
    assert_eq!(select(HOSTS, "hosts.id").0, "k:\n  hosts[#3]{id}:\n    1\n    2\n    3\n");
    let (text, summary) = select(HOSTS, "meta.took");
    assert_eq!((text.as_str(), summary.rows, summary.is_wrapped), ("k:\n  meta:\n    took: 5\n", None, false));
}

#[test]
fn dotted_paths_pass_through_objects_and_lists() {
    assert_eq!(select(HOSTS, "os.name").0, "k:\n  total: 3\n  hosts[#3]{os{name}}:\n    bsd\n    null\n    linux\n");
    let ports = narrow(HOSTS, "hosts.ports.n", Some(0..1)).0;
    assert_eq!(ports, "k:\n  hosts[#1]:\n    - ports[#1]{n}:\n        22\n");
    assert_eq!(select(HOSTS, "os,os.name"), select(HOSTS, "os"));
}

#[test]
fn a_key_of_the_object_wins_and_the_columns_say_how_to_pass_it() {
    let json = r#"{"id":"r1","rows":[{"id":1,"n":2}]}"#;
    assert_eq!(select(json, "id").0, "k[#1]{key,value}:\n  id,r1\n");
    assert_eq!(select(json, "x").1.columns, names("rows.id,n,id,rows"));
}

#[test]
fn an_unknown_field_is_named_and_drops_nothing() {
    for json in [r#"[{"a":1},{"a":1,"b":2}]"#, r#"{"a":1,"b":2}"#] {
        let (text, summary) = select(json, "a,x,a.y,x");
        assert_eq!((text, summary.unknown_fields, summary.columns), (ahf(json), names("x"), names("a,b")));
    }
    let (text, summary) = select(HOSTS, "id,os.nme");
    assert_eq!((text, summary.unknown_fields), (ahf(HOSTS), names("os.nme")));
    assert_eq!(summary.columns, names("id,os.name,os.bits,ports.n,ports.up,note,total,meta.took,hosts"));
    for name in summary.columns {
        assert_eq!(select(HOSTS, &name).1.unknown_fields, names(""));
    }
}

#[test]
fn an_empty_result_has_no_unknown_field() {
    for json in ["[]", r#"{"total":0,"hosts":[]}"#] {
        let (text, summary) = select(json, "id");
        assert_eq!((text, summary.unknown_fields), (ahf(json), names("")));
    }
    assert_eq!(select(r#"{"name":"a","tags":[]}"#, "nme").1.unknown_fields, ["nme"]);
}

#[test]
fn a_range_shows_its_rows_and_counts_them_all() {
    let rows = r#"[{"a":1},{"a":2,"b":"x"},{"a":3},{"a":4}]"#;
    let cases = [
        (0..1, "k[#1]{a}:\n  1\n", 1),
        (1..3, "k[#2]{a,b}:\n  2,x\n  3,null\n", 2),
        (3..usize::MAX, "k[#1]{a}:\n  4\n", 1),
        (4..9, "", 0),
    ];
    for (range, expected, shown) in cases {
        let (text, summary) = narrow(rows, "", Some(range));
        assert_eq!((text.as_str(), summary.rows, summary.shown), (expected, Some(4), shown));
    }
    assert_eq!(narrow(rows, "a,b", Some(2..3)).1.unknown_fields, names(""));
    assert_eq!(narrow("[1,2,3]", "", Some(1..2)).0, "k[#1]: 2\n");
}

#[test]
fn a_range_cuts_only_the_largest_list() {
    assert_eq!(narrow(HOSTS, "id", Some(1..2)).0, "k:\n  total: 3\n  hosts[#1]{id}:\n    2\n");
    assert_eq!(narrow(HOSTS, "id", Some(7..8)).0, "k:\n  total: 3\n  hosts: []\n");
    let (text, summary) = narrow(r#"{"t":[0],"a":{"x":[1,2,3]},"b":{"x":[4,5,6]}}"#, "", Some(1..9));
    assert_eq!(text, "k:\n  t[#1]: 0\n  a:\n    x[#2]: 2,3\n  b:\n    x[#3]: 4,5,6\n");
    assert_eq!((summary.rows, summary.shown), (Some(3), 2));
    assert_eq!(narrow(r#"{"a":1}"#, "", Some(1..2)).0, ahf(r#"{"a":1}"#));
}

#[test]
fn wrapped_rows_are_counted_if_they_are_cut_or_many() {
    let counts = |summary: Summary| (summary.rows, summary.shown, summary.is_wrapped);
    assert_eq!(counts(select(HOSTS, "").1), (None, 0, false));
    assert_eq!(counts(narrow(HOSTS, "", Some(0..2)).1), (Some(3), 2, true));
    assert_eq!(counts(held(json!({"ids": vec![1234; 2000]}), &AHF).1), (Some(2000), 2000, true));
}

#[test]
fn a_large_body_lists_its_columns_but_not_keys_that_are_data() {
    let rows: Vec<Value> = (0..900).map(|n| json!({"id": n, "seen": {format!("job{n}"): true}})).collect();
    assert_eq!(held(&rows, &AHF).1.columns, ["id", "seen"]);
    assert_eq!(held(&rows[..9], &AHF).1.columns, names(""));
}

const BY_NAME: &str = r#"{"web":{"id":1,"os":{"name":"bsd","bits":64}},"db":{"id":2,"os":{"name":"linux","bits":32}}}"#;

#[test]
fn fields_and_ranges_reach_the_entries_of_a_map() {
    assert_eq!(select(BY_NAME, "id").0, "k[#2:]{id}:\n  web: 1\n  db: 2\n");
    assert_eq!(select(BY_NAME, "db.id").0, "k:\n  db:\n    id: 2\n");
    assert_eq!(select(BY_NAME, "nme").1.columns, names("id,os.name,os.bits"));
    let wrapped = format!(r#"{{"id":"r1","hosts":{BY_NAME}}}"#);
    assert_eq!(select(&wrapped, "os.name").0, "k:\n  id: r1\n  hosts[#2:]{os{name}}:\n    web: bsd\n    db: linux\n");
    for name in select(&wrapped, "nme").1.columns {
        assert_eq!(select(&wrapped, &name).1.unknown_fields, names(""));
    }
    let (text, summary) = narrow(BY_NAME, "id", Some(1..2));
    assert_eq!((text.as_str(), summary.rows, summary.shown), ("k:\n  db:\n    id: 2\n", Some(2), 1));
}

#[test]
fn an_entry_that_lacks_the_field_stays() {
    let (text, summary) = select(r#"{"a":{"id":1,"n":2},"b":{"id":2}}"#, "n");
    assert_eq!((text.as_str(), summary.unknown_fields), ("k:\n  a:\n    n: 2\n  b:\n", names("")));
}

#[test]
fn many_values_of_one_kind_are_rows_and_a_few_fields_are_not() {
    for value in [json!(1), json!(["a"]), json!([{"id": 1}]), json!({})] {
        let rows = |count| {
            let map = Value::from_iter((10..10 + count).map(|n| (format!("x{n}"), value.clone())));
            let (text, summary) = held(map, &Layout { rows: Some(20..22), ..AHF });
            (text.matches('x').count(), summary.rows == Some(count))
        };
        assert_eq!((rows(33), rows(32)), ((2, true), (32, false)), "{value}");
    }
}

#[test]
fn a_list_that_is_most_of_a_map_is_its_rows() {
    let json = r#"{"new":{"items":[1,2,3,4,5,6]},"old":{"items":[7]}}"#;
    assert_eq!(narrow(json, "", Some(0..1)).1.rows, Some(6));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_range_is_the_same_as_those_rows_alone(rows in prop::collection::vec(values(), 3..6), start in 0..3usize) {
        // Columns stand in the order that the whole list has them, so only their size is compared.
        let cut = held(&rows, &Layout { rows: Some(start..3), ..AHF }).1;
        let alone = held(&rows[start..3], &AHF).1;
        prop_assert_eq!((cut.bytes, cut.shown), (alone.bytes, alone.shown));
    }
}
