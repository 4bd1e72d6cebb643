//! The reader gives back what the writer was given, and survives anything else.

use agent_help_core::read::{self, Record, lint};
use agent_help_core::{Call, Failure, Out, Reply, toon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn written<'a>(reply: impl Into<Reply<'a>>) -> String {
    let mut bytes = Vec::new();
    Out::default().write(reply, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn first(text: &str) -> Record<'_> {
    read::records(text).next().unwrap()
}

#[test]
fn a_record_has_words_pairs_and_a_purpose() {
    let record = first(r#"flag --at:enum("a :: b"|c:1) req  repeat default="x \"y\""|_ :: when :: exactly"#);
    let flag = record.parameter().unwrap();
    assert_eq!(
        (&*flag.name(), flag.type_name(), flag.is_required(), flag.is_repeatable()),
        ("--at", "enum", true, true)
    );
    assert_eq!(flag.choices().map(|choice| choice.text()).collect::<Vec<_>>(), ["a :: b", "c:1"]);
    let defaults: Vec<_> = record.get("default").unwrap().items().collect();
    assert_eq!((&*defaults[0].text(), defaults[1].is_unknown()), ("x \"y\"", true));
    assert_eq!(record.purpose(), Some("when :: exactly"));
}

#[test]
fn a_name_may_hold_a_colon_and_a_switch_needs_no_type() {
    let parts = |text| first(text).parameter().map(|parameter| (parameter.name(), parameter.type_name())).unwrap();
    assert_eq!(parts("arg host:port:str req :: _"), ("host:port".into(), "str"));
    assert_eq!(parts("flag --yes :: _"), ("--yes".into(), "bool"));
}

#[test]
fn a_body_never_passes_for_records() {
    let text = "ok next\nnext[#1]{a}:\n  next x\n\"a b\": 1\nerr: 2\n\nnext \"x\"";
    let records: Vec<_> = read::records(text).map(|record| (record.line(), record.prefix())).collect();
    assert_eq!(records, [(1, "ok"), (7, "next")]);
}

/// Short text made of what the format gives a meaning to, and of anything else.
fn awkward() -> impl Strategy<Value = String> {
    let syntax = ["\"", "\\", " ", "|", ",", "=", "::", ":", "_", "\n", "\r", "\t", "[", "]", "{", "- ", "1", "a", "é"];
    let piece = prop_oneof![
        4 => prop::sample::select(syntax.to_vec()).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

fn data() -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![Just(Value::Null), any::<i8>().prop_map(Value::from), awkward().prop_map(Value::from)];
    scalar.prop_recursive(4, 40, 4, |inner| {
        // Few keys, so that objects often agree and become tables.
        let key = prop_oneof![6 => "[ab]", 1 => awkward()];
        let object = prop::collection::vec((key, inner.clone()), 0..4).prop_map(Value::from_iter).boxed();
        let rows = prop::collection::vec(object.clone(), 1..4).prop_map(Value::from);
        prop_oneof![prop::collection::vec(inner, 0..4).prop_map(Value::from), object, rows]
    })
}

/// Lines that start as records and bodies do, and go on anyhow.
fn noise() -> impl Strategy<Value = String> {
    let starts =
        "(ah1|ah2|ok|err|cmd|use|arg|flag|ex|more\\?|warn|next) | {0,5}(- )?(k(\\[#?[0-2]:?\\](\\{a,b\\})?)?:)?";
    let line = (starts, awkward()).prop_map(|(start, rest)| start + &rest.replace(char::is_control, "") + "\n");
    ("(ah1 x|ah2 x|ok x|err x|)\n", prop::collection::vec(line, 0..8)).prop_map(|(head, lines)| head + &lines.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn words_and_values_read_back(kind in awkward(), value in awkward(), label in awkward(), arg in awkward()) {
        let reply = Reply::done(&kind).field("v", &value).warn(&value, &[("k", &kind)]);
        let text = written(reply.next(&label, Call::new("show").arg(&arg)));
        let [ok, warn, _, hint] = read::records(&text).collect::<Vec<_>>()[..] else { panic!("{text}") };
        prop_assert_eq!(ok.words().map(|word| word.text()).collect::<Vec<_>>(), [kind.as_str()]);
        prop_assert_eq!(ok.get("v").unwrap().text(), value.as_str());
        prop_assert!(!ok.get("v").unwrap().is_unknown());
        prop_assert_eq!(warn.words().next().unwrap().text(), value.as_str());
        prop_assert_eq!(warn.get("k").unwrap().text(), kind.as_str());
        prop_assert_eq!(hint.prefix(), "hint");
        prop_assert_eq!(lint(&text, false), []);
    }

    #[test]
    fn errors_read_back(code in awkward(), value in awkward()) {
        let text = written(Failure::new(&code).field("got", &value).hint(format!("try {value}")));
        prop_assert_eq!(first(&text).words().next().unwrap().text(), code);
        prop_assert_eq!(first(&text).get("got").unwrap().text(), value);
        prop_assert_eq!(lint(&text, true), []);
    }

    #[test]
    fn every_body_passes_in_both_dialects(kind in awkward(), data in data()) {
        let standard = format!("ok data\n{}", toon::to_string(&json!({ &kind: &data })).unwrap());
        for text in [written(Reply::item(&kind, &data)), standard] {
            prop_assert_eq!(lint(&text, false), [], "{}", text);
            prop_assert_eq!(read::records(&text).filter(|record| !["rows", "status"].contains(&record.prefix())).count(), 1);
        }
    }

    #[test]
    fn a_lost_row_is_noticed(rows in prop::collection::vec((awkward(), any::<u8>()), 1..5)) {
        let rows: Vec<_> = rows.iter().map(|(text, n)| json!({ "text": text, "n": n })).collect();
        let text = written(Reply::list("rows", &rows));
        let (cut, _) = text.trim_end_matches('\n').rsplit_once('\n').unwrap();
        prop_assert_eq!(lint(cut, false)[0].rule, read::Rule::TableLength);
    }

    #[test]
    fn no_text_panics_and_findings_point_into_it(text in prop_oneof![4 => noise(), 1 => any::<String>()]) {
        for record in read::records(&text) {
            prop_assert!(record.fields().all(|field| field.value().text().len() <= field.raw().len()));
            prop_assert!(record.parameter().is_none_or(|parameter| parameter.name().len() <= record.head().len()));
        }
        let (lenient, strict) = (lint(&text, false), lint(&text, true));
        prop_assert!(lenient.iter().all(|finding| strict.contains(finding)));
        prop_assert!(strict.iter().all(|finding| (1..=text.split('\n').count()).contains(&finding.line)));
    }

    #[test]
    fn the_way_a_file_was_saved_changes_nothing(text in noise()) {
        let saved = format!("\u{feff}{}", text.trim_end_matches('\n').replace('\n', " \t\r\n"));
        prop_assert_eq!(lint(&saved, false), lint(&text, false));
    }
}
