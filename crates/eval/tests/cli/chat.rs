//! The chat driver against a service that misbehaves.

use serde_json::{Value, json};

use crate::server::{Act, Server, completion, response, says, status};
use crate::{Desk, KEY, Ran, answer};

pub(crate) fn chat(desk: &Desk, server: &Server, more: &str) -> Ran {
    let exam = "--scenario plain --mode help --seeds 1";
    let ran =
        desk.run(&format!("chat --base-url {} --model m --key-env TEST_KEY --backoff 1 {exam} {more}", server.url));
    let secret_part = KEY.rsplit('/').next().unwrap();
    for text in [&ran.stdout, &ran.stderr, &desk.stored()] {
        assert!(!text.contains(secret_part), "the key is in: {text}");
    }
    ran
}

pub(crate) fn solution() -> &'static str {
    answer("plain").0
}

pub(crate) fn events(run: &Value) -> Vec<&str> {
    run["log"].as_array().unwrap().iter().map(|call| call["event"].as_str().unwrap()).collect()
}

#[test]
fn a_model_reads_help_and_solves() {
    let help = format!("{} --help", solution().split(' ').next().unwrap());
    let (desk, server) = (Desk::new(), Server::start(vec![says(&help), says(&format!("```sh\n{}\n```", solution()))]));
    assert!(chat(&desk, &server, "--param temperature=0 --param effort=low").is_ok);

    let run = &desk.results()[0];
    assert_eq!(events(run), ["help", "solved"]);
    assert_eq!(json!([run["success"], run["total_tokens"], run["token_source"]]), json!([true, 220, "service"]));
    let last = server.requests().pop().unwrap();
    assert!(last.head.starts_with("POST /v1/chat/completions ") && last.head.contains(&format!("Bearer {KEY}")));
    assert_eq!(json!([last.body["model"], last.body["temperature"], last.body["effort"]]), json!(["m", 0, "low"]));
    assert_eq!(last.body["messages"][2], json!({ "role": "assistant", "content": help }));
    assert!(last.body["messages"][3]["content"].as_str().unwrap().contains("Usage:"));
}

#[test]
fn passing_faults_are_retried_and_cost_the_model_nothing() {
    let script = vec![
        response(429, "retry-after: 1\r\n", "slow down"),
        status(500, &format!("cannot check {KEY}")),
        status(503, "<html>"),
        status(200, ""),
        status(200, r#"{"choices":[]}"#),
        status(200, r#"{"choices":[{"message":{"content":"a"#),
        response(200, "content-length: 999\r\n", "{"),
        Act::Send(String::new()),
        says(solution()),
    ];
    let (desk, server) = (Desk::new(), Server::start(script));
    let ran = chat(&desk, &server, "--retries 8");
    assert!(ran.stderr.contains("HTTP 429 slow down; trying again in 1s"), "{}", ran.stderr);
    assert!(ran.stderr.contains("HTTP 503 <html>; trying again in 4ms"), "{}", ran.stderr);
    assert_eq!(server.requests().len(), 9);
    assert_eq!((events(&desk.results()[0]), &desk.results()[0]["total_tokens"]), (vec!["solved"], &json!(110)));
}

#[test]
fn a_service_that_stays_down_gives_no_result_and_the_run_resumes() {
    let (desk, server) = (Desk::new(), Server::start(vec![status(502, ""), status(502, ""), says(solution())]));
    let ran = chat(&desk, &server, "--retries 1");
    assert!(!ran.is_ok && ran.stderr.contains("resumes there: no answer after 1 retries: HTTP 502"), "{}", ran.stderr);
    assert_eq!(desk.stored(), "");
    assert_eq!(chat(&desk, &server, "").stdout, "1 added, of which 1 solved; 0 already in the file\n");
    assert_eq!(chat(&desk, &server, "").stdout, "0 added, of which 0 solved; 1 already in the file\n");
}

#[test]
fn a_silent_service_times_out() {
    let ran = chat(&Desk::new(), &Server::start(vec![Act::Stall]), "--timeout 1 --retries 0");
    assert!(!ran.is_ok && ran.stderr.contains("timeout"), "{}", ran.stderr);
}

#[test]
fn a_rejected_key_is_neither_retried_nor_shown() {
    let quoted = format!(r#"{{"error":{{"message":"bad key {}"}}}}"#, KEY.replace('/', "\\/"));
    let server = Server::start(vec![status(401, &quoted)]);
    let ran = chat(&Desk::new(), &server, "");
    assert!(!ran.is_ok && ran.stderr.contains("HTTP 401") && ran.stderr.contains("bad key [key]"), "{}", ran.stderr);

    let mistaken = Desk::new().fails(&format!("chat --base-url {} --model m --key-env {KEY}", server.url));
    assert!(mistaken.contains("must name an environment variable") && !mistaken.contains(KEY), "{mistaken}");
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Server::start(vec![says(solution())]);
    let server = Server::start(vec![response(307, &format!("location: {}\r\n", elsewhere.url), "")]);
    assert!(chat(&Desk::new(), &server, "").stderr.contains("HTTP 307"));
    assert_eq!(elsewhere.requests().len(), 0);
}

#[test]
fn replies_that_are_not_one_whole_command_are_refused_and_logged() {
    let script = vec![
        completion(Value::Null, "stop", Value::Null),
        completion(solution().into(), "length", Value::Null),
        says("touch made"),
        says(&format!("{} > made", solution())),
        says(&format!("echo {KEY}")),
    ];
    let (desk, server) = (Desk::new(), Server::start(script));
    assert!(chat(&desk, &server, "--max-calls 5").is_ok);

    let run = &desk.results()[0];
    assert_eq!(events(run), ["refused"; 5]);
    assert_eq!(json!([run["ending"], run["errors"], run["token_source"]]), json!(["unsolved", 5, "o200k"]));
    assert_eq!(json!([run["log"][2]["command"], run["log"][4]["command"]]), json!(["touch made", "echo [key]"]));
    assert!(!desk.path("made").exists());
}

#[test]
fn outgrowing_the_context_is_a_failed_run() {
    let full = || status(400, r#"{"error":{"code":"context_length_exceeded"}}"#);
    let (desk, server) = (Desk::new(), Server::start(vec![full(), says("hello"), full()]));
    assert!(chat(&desk, &server, "").stderr.contains("the task alone is too long"));
    assert!(chat(&desk, &server, "").is_ok);
    assert_eq!(desk.results()[0]["ending"], "context_overflow");
}
