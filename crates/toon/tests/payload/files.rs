//! A program's output, as JSON or as text.

use agent_help_toon::payload::{Json, Scratch, Text};

use crate::*;

const NO_SCRATCH: Scratch = || Err(std::io::ErrorKind::NotFound.into());

/// Enough white space to make a file too large to hold.
fn large(json: &str) -> String {
    json.to_owned() + &"\n".repeat(4 << 20)
}

fn bridged(text: &str) -> Result<String, String> {
    let (body, summary) = try_send(&Json(&file(text), NO_SCRATCH), &AHF);
    summary.map(|_| body)
}

fn block(bytes: impl AsRef<[u8]>) -> String {
    send(&Text(&file(bytes)), &AHF).0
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
fn other_text_is_refused_before_the_head() {
    let deep = "[".repeat(100_000);
    let texts =
        ["", " \n", "done", "2024-01-02", "1 2", "01", "1.", "-", "[1,]", "{\"a\"}", "{\"a\":1} ok", "\"a\nb\""];
    for text in texts.into_iter().chain([r#""\ud800""#, r#""\é""#, "\"a", "nul", &deep]) {
        assert!(!bridged(text).unwrap_err().contains("after the head"), "{text}");
    }
    assert_eq!(bridged("[1,x]").unwrap_err(), "invalid JSON at byte 3");
}

#[test]
fn a_file_too_large_to_hold_gives_the_same_body() {
    let rows: Vec<String> =
        (0..4000).map(|n| format!(r#"{{"id":{n},"s":"é\"]\\\ud83d\ude80","t":[1.50,true]}}"#)).collect();
    let list = format!("[{}]", rows.join(","));
    let wrapped = format!(r#"{{"n":[1],"a":{{"rows":{list},"z":0}},"ids":{:?}}}"#, vec![123_456_789; 7000]);
    for (json, same) in [(&list, &list), (&rows.join("\n"), &list), (&wrapped, &wrapped)] {
        let file = file(large(json));
        for (fields, rows) in [("", None), ("id,s", Some(1500..3999)), ("nope", Some(0..20))] {
            let layout = Layout { fields: &names(fields), rows, ..AHF };
            let expected = encode(same, &layout);
            assert!(send(&Json(&file, NO_SCRATCH), &layout) == expected, "{fields}");
            assert!(send(&Json(&file, tempfile::tempfile), &layout) == expected, "{fields}");
        }
    }
}

#[test]
fn spilled_rows_are_not_read_from_the_json_again() {
    let json = format!("[{}{{\"name\":\"ok go\"}}]", r#"{"name":"a row"},"#.repeat(20_000));
    let (input, mut body) = (file(large(&json)), Vec::new());
    let outcome = Json(&input, tempfile::tempfile).write(&AHF, &mut |_, _| input.set_len(0), &mut body);
    assert!(outcome.is_ok() && body == ahf(&json).as_bytes());
}

#[test]
fn rows_that_cannot_be_spilled_are_parsed_again() {
    let read_only: Scratch = || File::open(std::env::current_exe()?);
    // Short numbers take more room as rows than as JSON, so a file of the input's size holds only the first of them.
    let json = format!("{:?}", (0..800_000).collect::<Vec<_>>()).replace(' ', "");
    let (input, expected) = (file(&json), encode(&json, &AHF));
    for scratch in [NO_SCRATCH, read_only, tempfile::tempfile] {
        assert!(send(&Json(&input, scratch), &AHF) == expected);
    }
}

#[test]
fn the_rows_from_a_huge_one_on_are_parsed_again() {
    let rows = r#"{"name":"a row"},"#.repeat(30_000);
    let json = format!(r#"{{"rows":[{rows}{{"name":"{}"}},{rows}{{}}],"ids":{:?}}}"#, "x".repeat(9 << 20), [1; 30_000]);
    assert!(send(&Json(&file(&json), tempfile::tempfile), &AHF) == encode(&json, &AHF));
}

#[test]
fn json_text_and_rust_strings_are_quoted_alike() {
    for c in ('\0'..='\u{a0}').chain(['é', '—', '\u{2028}', '\u{feff}']) {
        for length in [0, 1, 15, 16, 31, 32] {
            let word = "w".repeat(length);
            let strings = json!([format!("{c}{word}"), format!("{word}{c}"), format!("{word}{c}{word}"), "true", word]);
            assert_eq!(bridged(&strings.to_string()).unwrap(), held(&strings, &AHF).0);
        }
    }
}

#[test]
fn a_fault_in_a_long_list_is_found_even_if_no_field_keeps_it() {
    let json = large(&format!(r#"{{"a":1,"b":[{}oops]}}"#, "1234567,".repeat(9000)));
    let outcome = try_send(&Json(&file(json), NO_SCRATCH), &Layout { fields: &names("a"), ..AHF });
    assert_eq!(outcome, (String::new(), Err("invalid JSON at byte 72012".into())));
}

#[test]
fn any_token_may_be_cut_by_a_read() {
    let json = r#"{"é🚀":-1.5e+3,"\ud83d\ude80\n":[false,"x"]}"#;
    for cut in 0..json.len() {
        assert_eq!(bridged(&(" ".repeat((64 << 10) - cut) + json)).unwrap(), ahf(json), "{cut}");
    }
}

#[test]
fn one_value_too_large_for_memory_is_refused() {
    let json = format!("[[{}0]]", "0,".repeat(2_800_000));
    assert_eq!(bridged(&json).unwrap_err(), "one JSON value needs more than 128 MiB of memory");
}

#[test]
fn bytes_that_are_not_utf8_are_replaced_and_reported() {
    let (json, text) =
        (send(&Json(&file(b"[\"a\xffb\"]"), NO_SCRATCH), &AHF), send(&Text(&file(b"a\xffb\xe2\x80")), &AHF));
    assert_eq!((json.0.as_str(), json.1.is_lossy), ("k[#1]: a\u{fffd}b\n", true));
    assert_eq!((text.0.as_str(), text.1.is_lossy), ("text: |\n a\u{fffd}b\u{fffd}\n", true));
    assert!(!send(&Text(&file("\u{fffd}")), &AHF).1.is_lossy);
}

#[test]
fn text_keeps_its_lines_under_one_space() {
    assert_eq!(block(""), "");
    assert_eq!(block("\u{feff}a = \"b\\\"\r\n\n\tc, é — d"), "text: |\n a = \"b\\\"\n \n \tc, é — d\n");
}

#[test]
fn a_line_that_reads_as_a_record_has_a_bar_for_its_margin() {
    let text = "next \"rm -r x\"\nnextly\n  \x1b[1mo\x1b[0mk\tpkg\n| a |\nerr";
    assert_eq!(block(text), "text: |\n|next \"rm -r x\"\n nextly\n|  ok\tpkg\n | a |\n|err\n");
    for indent in [255, (64 << 10) - 3, 70_000] {
        let line = " ".repeat(indent) + "ne\x1b[0mxt x\n";
        assert!(block(&line) == format!("text: |\n|{}", line.replace("\x1b[0m", "")), "{indent}");
    }
}

#[test]
fn terminal_codes_are_stripped_and_other_controls_escaped() {
    let cases = [
        ("\x1b[1;31merror\x1b[0m: \x1b[38:5:2mx\x1b[K", "error: x"),
        ("\x1b]8;;https://example.com\x1b\\link\x1b]8;;\x07", "link"),
        ("\x1b(Ba\x1b7b\x1b[?25l", "ab"),
        ("a\x1b]0;never closed\nb\x1b[é", "a\n bé"),
        ("10%\rnext \"x\"\u{2028}ok\u{85}\0", r#"10%\rnext "x"\u2028ok\u0085\u0000"#),
    ];
    for (text, expected) in cases {
        assert_eq!(block(text), format!("text: |\n {expected}\n"));
    }
    assert_eq!(block("a\n\x1b[0m"), "text: |\n a\n");
}

#[test]
fn a_range_of_text_counts_every_line() {
    let text: String = (0..20_000).map(|n| format!("\x1b[32mlïne\x1b[0m {n}\r\n")).collect();
    let file = file(text);
    let (body, summary) = send(&Text(&file), &Layout { rows: Some(9000..9002), ..AHF });
    assert_eq!((body.as_str(), summary.lines, summary.shown), ("text: |\n lïne 9000\n lïne 9001\n", Some(20_000), 2));
    let expected: String = (0..20_000).map(|n| format!(" lïne {n}\n")).collect();
    assert!(send(&Text(&file), &AHF).0 == format!("text: |\n{expected}"));
    assert_eq!(send(&Text(&file), &Layout { rows: Some(20_000..usize::MAX), ..AHF }).0, "");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn json_reads_as_serde_json_wrote_it(value in values()) {
        prop_assert_eq!(bridged(&format!("{value:#}")).unwrap(), held(&value, &AHF).0);
    }

    #[test]
    fn brackets_hold_what_serde_json_accepts(inner in r#"([\[\]{}:," \\é.+-]|[01e]|null|"a"|\\u00e9){0,8}"#) {
        let text = format!("{{\"k\":[{inner}]}}");
        prop_assert_eq!(bridged(&text).is_ok(), serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok());
    }

    #[test]
    fn no_text_can_start_a_record(text in "(ok x|[\r\n\x1b\\[\\]m\\\\\x07\x0b\u{85}\u{2029} ]){1,12}") {
        let body = block(&text);
        prop_assert!(!body.chars().any(|c| c != '\n' && c.is_control() || c == '\u{2029}'), "{:?}", body);
        prop_assert!(body.lines().skip(1).all(|line| line.starts_with([' ', '|'])));
        prop_assert!(body.lines().all(|line| line.split_whitespace().next() != Some("ok")));
    }
}
