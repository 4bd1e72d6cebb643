//! `agent-help mcp`, over its pipes. `.ci/agents` also drives it with the official client.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::Desk;
use crate::catalogs::{catalog, command, flag, large, small, tokens};

const READS: &str = "echo 'ok check cmd=search effect=read'; echo 'ran nothing'";

struct Client {
    desk: Desk,
    server: Child,
    replies: BufReader<ChildStdout>,
}

/// A program whose check says `read`, and whose handler is `handler`.
fn desk(handler: &str) -> Desk {
    let desk = Desk::new().with("t", include_str!("../fixtures/served.sh")).with("catalog.json", small().to_string());
    desk.with("verdict", READS).with("handler", handler)
}

impl Client {
    fn new(desk: Desk, flags: &[&str]) -> Self {
        Self::of(desk, &[flags, &["--", "sh", "t"]].concat())
    }

    fn of(desk: Desk, args: &[&str]) -> Self {
        let mut command = desk.command(&[&["mcp"], args].concat());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { desk, server, replies };
        let hello = json!({ "name": "test", "version": "1" });
        client.ask("initialize", json!({ "protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": hello }));
        client.send(json!({ "method": "notifications/initialized" }));
        client
    }

    fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        writeln!(self.server.stdin.as_mut().unwrap(), "{message}").unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({ "id": 1, "method": method, "params": params }));
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        let reply: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(reply["id"], 1);
        reply
    }

    /// The texts of a result, each followed by `;`, after `error:` if it is one.
    fn call(&mut self, tool: &str, input: Value) -> String {
        let result = &self.ask("tools/call", json!({ "name": tool, "arguments": input }))["result"];
        let mut all = if result["isError"] == true { "error: " } else { "" }.to_owned();
        for block in result["content"].as_array().unwrap() {
            all.extend([block["text"].as_str().unwrap(), ";"]);
        }
        all
    }

    /// The runs of the program since this was last asked, but for the one that gave the catalog.
    fn calls(&self) -> String {
        let calls = self.desk.read("calls").replace("[--agent-catalog]\n", "");
        std::fs::write(self.desk.0.path().join("calls"), "").unwrap();
        calls
    }

    /// Starts a call whose grandchild ignores TERM and holds a named pipe, which ends only when it is dead.
    fn hang() -> (Self, File) {
        let desk = desk("(trap '' TERM; sleep 60; echo survived) > pipe & wait");
        assert!(Command::new("mkfifo").arg("pipe").current_dir(&desk.0).status().unwrap().success());
        let mut client = Self::new(desk, &[]);
        client
            .send(json!({ "id": 7, "method": "tools/call", "params": { "name": "run", "arguments": { "args": [] } } }));
        let pipe = File::open(client.desk.0.path().join("pipe")).unwrap();
        (client, pipe)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // This closes its input first.
        let status = self.server.wait().unwrap();
        assert!(status.success() || std::thread::panicking(), "{status}");
    }
}

#[track_caller]
fn assert_starts(text: &str, start: &str) {
    assert!(text.starts_with(start), "{text}");
}

#[test]
fn the_tools_are_few_marked_and_small_whatever_the_program() {
    let mut client = Client::new(desk("").with("catalog.json", large(" ", |_| false).to_string()), &[]);
    let tools = client.ask("tools/list", json!({}))["result"]["tools"].take();
    let marks: Vec<_> =
        tools.as_array().unwrap().iter().map(|tool| json!([tool["name"], tool["annotations"]])).collect();
    let reads = json!({ "readOnlyHint": true });
    let destroys = json!({ "readOnlyHint": false, "destructiveHint": true });
    assert_eq!(json!(marks), json!([["help", reads], ["read", reads], ["run", destroys]]));
    assert!(tokens(&tools.to_string()) <= 400, "{tools}");
}

#[test]
fn a_read_only_server_has_no_run() {
    let mut client = Client::new(desk("echo ok"), &["--read-only"]);
    assert_eq!(client.ask("tools/list", json!({}))["result"]["tools"].as_array().unwrap().len(), 2);
    let reply = client.ask("tools/call", json!({ "name": "run", "arguments": { "args": [] } }));
    assert_eq!((&reply["error"]["code"], client.calls().as_str()), (&json!(-32602), ""));
}

#[test]
fn read_checks_and_then_runs_the_same_words_and_input_after_our_flag() {
    let mut client = Client::new(desk("echo ok; cat"), &[]);
    let args = ["$(id)", "; x", "--", "--agent-out", "a\nb", "", "*", "'\""];
    assert_eq!(client.call("read", json!({ "args": args, "stdin": "piped" })), "ok\npiped;");
    let words: String = args.map(|word| format!("[{word}]")).concat();
    assert_eq!(client.calls(), format!("[--agent-check]{words}\n[--agent-out]{words}\n"));
    assert_eq!(client.desk.read("checked-input"), "piped");
    // Were stdin the server's own, `cat` would wait for it.
    assert_eq!(client.call("run", json!({ "args": ["x"] })), "ok\n;");
    assert_eq!(client.calls(), "[--agent-out][x]\n");
}

#[test]
fn read_runs_nothing_on_any_other_verdict() {
    let mut client = Client::new(desk("echo ok"), &[]);
    let says = |line: &str| format!("echo '{line}'; echo 'ran nothing'");
    for (verdict, start) in [
        (says("ok check cmd=a effect=write"), "error: err not_read effect=write\n"),
        (says("ok check cmd=a effect=destructive"), "error: err not_read effect=destructive\n"),
        (says("ok check cmd=a effect=_"), "error: err not_read effect=unknown\n"),
        (says("ok check cmd=a"), "error: err not_read"),
        (says("ok check cmd=a effect=reader"), "error: err not_read"),
        (says(r#"ok check cmd="a effect=read b" effect=write"#), "error: err not_read effect=write\n"),
        (says("ok check cmd=a effect=read effect=write"), "error: err not_read"),
        (says("ok rows effect=read"), "error: err not_read"),
        ("echo 'ok check cmd=a effect=read'".to_owned(), "error: err not_read"),
        (format!("{READS}; exit 1"), "error: err not_read"),
        (format!("{READS}; echo more"), "error: err not_read"),
        (format!("({READS}) >&2"), "error: err not_read"),
        (String::new(), "error: err not_read"),
        ("echo 'err unknown_flag'; exit 2".to_owned(), "error: err unknown_flag\n;"),
        (format!("echo 'ah2 mem'; {READS}"), "ah2 mem\n"),
    ] {
        std::fs::write(client.desk.0.path().join("verdict"), &verdict).unwrap();
        assert_starts(&client.call("read", json!({ "args": ["a"] })), start);
        assert_eq!(client.calls(), "[--agent-check][a]\n", "{verdict}");
    }
}

#[test]
fn the_retry_of_a_refused_read_gives_a_result_and_not_a_check() {
    let error = |flag| format!("err typo got=\" --agent-check\"\nnext retry \"mem {flag} search -- --agent-check\"\n");
    let mut client = Client::new(desk("").with("error", error("--agent-check")).with("verdict", "cat error"), &[]);
    assert_eq!(client.call("read", json!({ "args": ["a"] })), format!("error: {};", error("--agent-out")));
}

#[test]
fn help_passes_on_only_the_catalogs_words() {
    let mut client = Client::new(desk("").with("verdict", "echo ah2"), &[]);
    for (input, words) in [
        (json!({}), "[--agent-help]"),
        (json!({ "question": " ", "command": null }), "[--agent-help]"),
        (json!({ "command": " mem node  remove" }), "[--agent-help][node][rm]"),
        (json!({ "question": "-- node rm\n--yes", "command": "node" }), "[--agent-help=-- node rm\n--yes][node]"),
    ] {
        assert_eq!(client.call("help", input), "ah2\n;");
        assert_eq!(client.calls(), format!("[--agent-check]{words}\n"));
    }
    for command in ["node rm n_1", "node rm --", "-- node", "--agent-out", "memnode", "node\0"] {
        assert_starts(&client.call("help", json!({ "command": command })), "error: err unknown_command got=");
    }
    assert_eq!(client.calls(), "");
}

#[test]
fn help_goes_on_from_the_words_that_start_a_plugin() {
    let plugin = catalog("cargo", "", [command("lint", "", ""), command("lint fix", "", "read")]).to_string();
    for lead in [&["--", "sh", "t"][..], &["--", "sh", "t", "lint"]] {
        let script = "case $* in *--agent-catalog) cat catalog.json ;; *) echo \"$@\" ;; esac";
        let mut client = Client::of(Desk::new().with("t", script).with("catalog.json", &plugin), lead);
        let words = client.call("help", json!({ "command": "fix" }));
        assert!(words.matches("lint").count() == 1 && words.ends_with(" fix\n;"), "{words}");
    }
}

#[test]
fn bad_input_is_a_tool_error_and_starts_nothing() {
    let mut client = Client::new(desk(""), &[]);
    for (tool, input, cause) in [
        ("read", json!({}), "missing field `args`"),
        ("run", json!({ "args": "node rm" }), "args: invalid type"),
        ("run", json!({ "args": ["--limit", 5] }), "args[1]"),
        ("run", json!({ "args": [], "cwd": "/" }), "unknown field `cwd`"),
        ("read", json!({ "args": ["a\0b"] }), "NUL"),
        ("help", json!({ "question": "a\0b" }), "NUL"),
        ("run", json!({ "args": ["a".repeat(3 << 20)] }), "give shorter arguments"),
    ] {
        let text = client.call(tool, input);
        assert!(text.starts_with("error: err ") && text.contains(cause), "{text}");
    }
    assert_eq!(client.calls(), "");
}

#[test]
fn stderr_and_failures_are_returned() {
    for (handler, expected) in [
        ("echo ok; printf '\\033[31mslow\\377' >&2", "ok\n;stderr:\nslow\u{fffd};"),
        ("echo 'err not_found'; exit 3", "error: err not_found\n;"),
        ("echo 'err not_found'", "error: err not_found\n;"),
        ("echo boom >&2; exit 4", "error: stderr:\nboom\n;exit status: 4;"),
        ("kill -9 $$", "error: signal: 9 (SIGKILL);"),
        ("", "exit status: 0;"),
    ] {
        let input = json!({ "args": [], "stdin": "unread ".repeat(100_000) });
        assert_eq!(Client::new(desk(handler), &[]).call("run", input), expected);
    }
}

#[test]
fn long_output_is_cut_and_marked_and_the_program_still_finishes() {
    let handler = "echo ok; seq 100000; seq 100000 >&2; echo next; echo done > finished";
    let mut client = Client::new(desk(handler), &["--max-output", "1000"]);
    let text = client.call("run", json!({ "args": [] }));
    let (stdout, stderr) = text.split_once(";stderr:\n").unwrap();
    assert!(stdout.starts_with("ok\n1\n") && stdout.ends_with("\n100000\nnext\n"), "{text}");
    assert!(stderr.contains("\nwarn cut bytes=") && stderr.ends_with("\n100000\n;") && text.len() < 1_300, "{text}");
    assert_eq!(client.desk.read("finished"), "done\n");

    let mut client = Client::new(desk("cat"), &["--max-output", "101"]);
    let text = client.call("run", json!({ "args": [], "stdin": "é".repeat(500) }));
    let lines: Vec<_> = text.lines().collect();
    assert_eq!([lines[0], lines[2]], ["é".repeat(38), format!("...{};", "é".repeat(12))]);
    assert_starts(lines[1], "warn cut bytes=900 ");
}

#[test]
fn a_call_past_a_limit_is_stopped_and_keeps_what_it_printed() {
    let handler = "trap 'echo clean > cleaned' TERM; echo begun; sleep 60 & wait";
    let mut client = Client::new(desk(handler), &["--timeout", "2s"]);
    let text = client.call("run", json!({ "args": [] }));
    assert!(text.starts_with("error: err timeout limit=2s\n") && text.ends_with(";begun\n;"), "{text}");
    assert_eq!(client.desk.read("cleaned"), "clean\n");

    let text = Client::new(desk("yes"), &[]).call("run", json!({ "args": [] }));
    assert!(text.starts_with("error: err endless_output ") && text.len() < 41_000);
}

#[test]
fn a_call_ends_with_its_program_and_leaves_a_daemon_alone() {
    let desk = desk("(read -r line < go; echo late; echo alive > pipe) & echo ok");
    assert!(Command::new("mkfifo").args(["go", "pipe"]).current_dir(&desk.0).status().unwrap().success());
    let mut client = Client::new(desk, &[]);
    assert_eq!(client.call("run", json!({ "args": [] })), "ok\n;");
    std::fs::write(client.desk.0.path().join("go"), "\n").unwrap();
    assert_eq!(client.desk.read("pipe"), "alive\n");
}

#[test]
fn cancelling_disconnecting_and_a_signal_each_end_the_process_group() {
    let (mut client, mut pipe) = Client::hang();
    assert_starts(&client.call("help", json!({})), "ok check");
    client.send(json!({ "method": "notifications/cancelled", "params": { "requestId": 7 } }));
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
    // The next reply is this one's: a cancelled call gets none.
    assert_starts(&client.call("help", json!({})), "ok check");

    let (mut client, mut pipe) = Client::hang();
    client.server.stdin.take();
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0);

    let (mut client, mut pipe) = Client::hang();
    let _open = client.server.stdin.take();
    kill_process(Pid::from_child(&client.server), Signal::TERM).unwrap();
    assert_eq!(pipe.read(&mut [0]).unwrap(), 0);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn a_program_that_lacks_our_flags_is_refused_at_the_start() {
    let (mut older, mut clashing) = (small(), small());
    older.as_object_mut().unwrap().remove("agent_check");
    clashing["commands"][0]["flags"] = json!([flag("--agent-check", "write")]);
    for (desk, cause) in [
        (desk("").with("t", "echo 'no such flag' >&2; exit 2"), "needs the agent-help library"),
        (desk("").with("catalog.json", older.to_string()), "does not answer --agent-check"),
        (desk("").with("catalog.json", clashing.to_string()), "defines --agent-check itself"),
    ] {
        desk.run(&["mcp", "--", "sh", "t"]).assert_trouble(cause);
    }
    assert_eq!(desk("").run(&["mcp", "--", "sh", "t"]).code, 0, "a client may leave without a word");
}
