//! Narrowing a large result, whether a handler or the bridge gives it.

use serde_json::json;

use crate::MEMS;
use crate::shell::Shell;

/// A shell in which the file `hosts` has that many rows, wrapped in an object.
fn with_hosts(count: usize) -> Shell {
    let host = |id| json!({ "id": id, "name": format!("host {id}"), "net": { "ip": format!("ip{id}"), "port": 22 } });
    let shell = Shell::new();
    shell
        .write("hosts", format!(r#"{{"total":{count},"hosts":{}}}"#, json!((1..=count).map(host).collect::<Vec<_>>())));
    shell
}

/// The command of the reply's `next` record that has no label.
fn continuation(reply: &str) -> Option<&str> {
    reply.lines().find_map(|line| line.strip_prefix("next \"")?.strip_suffix('"'))
}

#[test]
fn fields_reach_wrapped_rows_and_nested_columns() {
    let reply = |fields| with_hosts(2).records(&format!("fixture json --agent-fields {fields} < hosts"));
    assert_eq!(reply("id"), "ok json\njson:\n  total: 2\n  hosts[#2]{id}:\n    1\n    2\n");
    assert_eq!(reply("id,net.ip"), "ok json\njson:\n  total: 2\n  hosts[#2]{id,net{ip}}:\n    1,ip1\n    2,ip2\n");
}

#[test]
fn an_unknown_field_is_named_and_nothing_is_dropped() {
    let bridged = (with_hosts(2), "fixture json < hosts", "id");
    for (shell, line, known) in [bridged, (Shell::new(), "fixture rows", "n")] {
        let reply = shell.records(&format!("{line} --agent-fields {known},nope"));
        let (warning, rest): (Vec<_>, Vec<_>) = reply.lines().partition(|line| line.starts_with("warn "));
        assert!(warning[0].starts_with(&format!("warn unknown_field field=nope valid={known}|")), "{reply}");
        let whole = shell.records(&format!("{line} --agent-out"));
        let body = |lines: Vec<&str>| lines.into_iter().filter(|line| !line.starts_with("next ")).collect::<String>();
        assert_eq!(body(rest), body(whole.lines().collect()));
    }
}

#[test]
fn a_large_reply_says_so_at_its_top_and_is_whole() {
    let shell = with_hosts(1_000);
    for (line, columns, last) in [
        ("fixture json < hosts", " columns=id|name|net.ip|net.port", "1000,host 1000,ip1000,22"),
        ("fixture rows --limit 1000", " columns=n|filters", "1998,"),
        ("seq 5000 | fixture text", " ::", "\n 5000\n"),
    ] {
        let reply = shell.records(&format!("{line} --agent-out"));
        let warning = reply.lines().nth(1).unwrap();
        // The size is that of the reply without the warning.
        assert!(
            warning.starts_with(&format!("warn large bytes={}{columns}", reply.len() - warning.len() - 1)),
            "{warning}"
        );
        assert!(warning.contains("--agent-rows 21-40") && reply.contains(last), "{warning}");
        assert_eq!(warning.contains("--agent-fields"), columns.contains("columns"), "{warning}");
        assert!(!shell.records(&format!("{line} --agent-rows 20")).contains("warn large"));
    }
}

#[test]
fn a_large_map_is_narrowed_by_the_flags_that_its_warning_offers() {
    let shell = Shell::new();
    let hosts = (1000..2000).map(|id| (format!("h{id}"), json!({ "id": id, "os": "bsd" })));
    shell.write("hosts", serde_json::Value::from_iter(hosts).to_string());
    let reply = |flags| shell.records(&format!("fixture json {flags} < hosts"));
    assert!(reply("--agent-out").contains(" columns=id|os :: "));
    let narrowed = reply("--agent-fields id --agent-rows 2-3");
    assert!(narrowed.starts_with("ok json shown=2 truncated=1\njson[#2:]{id}:\n  h1001: 1001\n  h1002: 1002\nhint "));
}

#[test]
fn a_large_reply_without_rows_does_not_offer_to_cut_them() {
    let shell = Shell::new();
    shell.write("in", json!({ "id": 1, "body": "x".repeat(9_000) }).to_string());
    let reply = shell.records("fixture json --agent-out < in");
    assert!(reply.lines().nth(1).unwrap().ends_with("narrow a later run with --agent-fields a,b"), "{reply}");
}

#[test]
fn a_field_of_text_is_unknown() {
    let reply = Shell::new().records("echo one | fixture text --agent-fields id");
    assert_eq!(reply, "ok text lines=1\nwarn unknown_field field=id\ntext: |\n one\n");
}

#[test]
fn the_warning_starts_past_8000_bytes() {
    let reply = |bytes: usize| {
        let shell = Shell::new();
        shell.write("in", "x".repeat(bytes - "ok text lines=1\ntext: |\n \n".len()));
        shell.records("fixture text --agent-out < in")
    };
    assert_eq!(reply(8_000).len(), 8_000);
    assert!(reply(8_001).starts_with("ok text lines=1\nwarn large bytes=8001 "));
}

#[test]
fn following_the_reruns_of_a_command_that_reads_shows_every_row_once() {
    let rows = |reply: &str| reply.lines().filter(|line| line.starts_with("  ")).map(str::to_owned).collect::<Vec<_>>();
    for program in MEMS {
        let shell = Shell::new();
        let (mut seen, mut line) = (Vec::new(), Some(format!("{program} node list --agent-rows 3")));
        while let Some(command) = line {
            let reply = shell.records(&command);
            assert!(reply.lines().next().unwrap().contains(" truncated=1"), "{reply}");
            seen.extend(rows(&reply));
            line = continuation(&reply).map(str::to_owned);
        }
        assert_eq!(seen, rows(&shell.records(&format!("{program} node list --agent-out"))), "{program}");
    }
}

#[test]
fn a_bridged_command_that_reads_offers_the_next_rows() {
    let shell = Shell::new();
    let reply = shell.records("touch a b c; lines count a b c --agent-rows 2");
    assert!(reply.starts_with("ok count shown=2 truncated=1\n"), "{reply}");
    assert!(shell.records(continuation(&reply).unwrap()).contains("\ncount[#1]{file,lines}:\n  c,0\n"));
}

#[test]
fn a_command_that_may_write_offers_no_rerun() {
    let shell = with_hosts(5);
    for (line, shown) in [
        (
            "fixture json < hosts",
            "\n  total: 5\n  hosts[#2]{id,name,net{ip,port}}:\n    2,host 2,ip2,22\n    3,host 3,",
        ),
        ("seq 5 | fixture text", "\ntext: |\n 2\n 3\nhint "),
        ("fixture rows --limit 5", "\nrows[#2]{n,filters}:\n  2,"),
    ] {
        let reply = shell.records(&format!("{line} --agent-rows 2-3"));
        assert!(reply.lines().next().unwrap().contains(" truncated=1") && reply.contains(shown), "{reply}");
        assert_eq!(continuation(&reply), None, "{reply}");
    }
}

#[test]
fn rows_that_all_fit_are_not_truncated() {
    let shell = with_hosts(2);
    let whole = shell.records("fixture json --agent-out < hosts");
    for rows in ["2", "100", "1-2", "1-"] {
        assert_eq!(shell.records(&format!("fixture json --agent-rows {rows} < hosts")), whole);
    }
}

#[test]
fn a_bad_range_runs_nothing() {
    for rows in ["x", "3-2", "0-4", "-1", "1-2-3", "1.5", "99999999999999999999999"] {
        let shell = Shell::new();
        let reply = shell.records(&format!("errand backup --agent-rows={rows}"));
        assert!(reply.starts_with("err invalid_value flag=--agent-rows\n") && shell.read("trace").is_none(), "{reply}");
    }
}
