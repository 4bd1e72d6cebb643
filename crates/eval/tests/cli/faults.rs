//! The chat driver tells a service's fault from a model's failure, in each service's own words.

use serde_json::{Value, json};

use crate::Desk;
use crate::chat::{chat, events, solution};
use crate::server::{Act, Server, completion, response, says, status};

fn error(code: u16, message: &str) -> Act {
    status(code, &json!({ "error": { "message": message } }).to_string())
}

fn ok(body: Value) -> Act {
    status(200, &body.to_string())
}

/// Gemini's 429, whose words are the same for a minute's quota and a day's.
fn gemini_quota(id: &str, delay: &str) -> Act {
    let details = json!([{ "violations": [{ "quotaId": id }] }, { "retryDelay": delay }]);
    let message = "You exceeded your current quota, please check your plan and billing details.";
    status(429, &json!([{ "error": { "code": 429, "message": message, "details": details } }]).to_string())
}

/// Runs one exam in which every act but the last must be retried, and returns the progress notes.
fn retried(mut script: Vec<Act>) -> String {
    script.push(says(solution()));
    let (acts, desk, server) = (script.len(), Desk::new(), Server::start(script));
    let ran = chat(&desk, &server, "--retries 30");
    assert!(ran.is_ok, "{}", ran.stderr);
    assert_eq!(server.requests().len(), acts, "{}", ran.stderr);
    assert_eq!((events(&desk.results()[0]), &desk.results()[0]["total_tokens"]), (vec!["solved"], &json!(110)));
    ran.stderr
}

#[test]
fn a_reply_that_the_service_ended_is_asked_for_again() {
    let endings = ["error", "content_filter", "insufficient_system_resource", "abort", "SAFETY", "never_seen"];
    // Even a right command line is not run, since it may be the start of another.
    let notes = retried(endings.map(|ending| completion(solution().into(), ending, Value::Null)).into());
    assert!(notes.contains("HTTP 200 with finish_reason content_filter; trying again"), "{notes}");
}

#[test]
fn an_error_or_nothing_inside_a_200_is_asked_for_again() {
    let choice = json!({ "message": { "content": "the context length" }, "finish_reason": "stop" });
    retried(vec![
        ok(json!({ "error": { "code": 502, "message": "Provider returned error" } })),
        ok(json!({ "error": { "code": "429", "message": "Slow down" }, "choices": [choice] })),
        ok(json!({ "error": "overloaded", "choices": [choice] })),
        ok(json!({ "choices": [{ "message": choice["message"], "error": { "message": "disconnected" } }] })),
        ok(json!({ "choices": [{ "message": null, "finish_reason": "stop" }] })),
        ok(json!({ "choices": [{ "message": { "content": "" }, "finish_reason": null }] })),
        completion("".into(), "stop", json!({ "prompt_tokens": 90, "completion_tokens": 0 })),
    ]);
}

#[test]
fn a_filter_that_never_lets_up_gives_no_result() {
    let filtered = || completion(Value::Null, "content_filter", Value::Null);
    let (desk, server) = (Desk::new(), Server::start(vec![says("hello"), filtered(), filtered()]));
    let ran = chat(&desk, &server, "--retries 1");
    assert!(!ran.is_ok && ran.stderr.contains("1 retries: HTTP 200 with finish_reason content_f"), "{}", ran.stderr);
    assert_eq!(desk.stored(), "");
}

#[test]
fn each_services_ordinary_reply_is_the_models() {
    let reply = |finish: Value, error: Value| {
        ok(json!({ "choices": [{ "message": { "content": "hello" }, "finish_reason": finish }], "error": error }))
    };
    let script = vec![
        reply(Value::Null, Value::Null),
        reply("eos".into(), "".into()),
        reply("eos_token".into(), json!({})),
        reply("end_turn".into(), json!({ "code": 0, "message": "" })),
        reply("STOP".into(), false.into()),
        says("insufficient_quota: the context length"),
    ];
    let (desk, server) = (Desk::new(), Server::start(script));
    assert!(chat(&desk, &server, "--retries 0 --max-calls 6").is_ok);
    assert_eq!(events(&desk.results()[0]), ["refused"; 6]);
}

#[test]
fn each_services_words_for_a_full_context_end_the_run() {
    let full = [
        error(400, "Your input exceeds the context window of this model"),
        error(400, "prompt is too long: 9000 tokens > 8000 maximum"),
        error(400, "input length and `max_tokens` exceed context limit"),
        error(400, "Input is too long for requested model."),
        status(
            400,
            r#"[{"error":{"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)"}}]"#,
        ),
        status(400, r#"{"object":"error","message":"too large for model with 8000 maximum context length"}"#),
        error(400, "This model's maximum prompt length is 8000 but the request contains 9000 tokens"),
        error(400, "Please reduce the length of the messages or completion."),
        error(400, "Prompt length of 9000 is longer than the maximum model length of 8000"),
        error(400, "Input prompt (9000 tokens) is too long and exceeds limit of 8000"),
        error(400, "Input length 9000 exceeds the maximum allowed input length of 8000 tokens"),
        status(400, r#"{"error":{"code":400,"type":"exceed_context_size_error"}}"#),
        status(422, r#"{"error":"Input validation error: `inputs` tokens + `max_new_tokens` must be <= 8000"}"#),
        error(400, "Your request exceeded model token limit: 8000"),
        error(400, "prompt token count of 9000 exceeds the limit of 8000"),
        status(400, r#"{"message":"too many tokens: total number of tokens (prompt and prediction) cannot exceed 8"}"#),
        error(400, "Range of input length should be [1, 8000]"),
        error(400, "Prompt too long"),
        error(400, "Prompt exceeds max length"),
        ok(json!({ "error": { "code": 400, "message": "This endpoint's maximum context length is 8000 tokens" } })),
        completion(Value::Null, "model_length", Value::Null),
        completion(Value::Null, "model_context_window_exceeded", Value::Null),
    ];
    let exams = full.len();
    let (desk, server) = (Desk::new(), Server::start(full.into_iter().flat_map(|act| [says("hello"), act]).collect()));
    desk.ok(&format!(
        "chat --base-url {} --model m --scenario plain --mode help --retries 0 --seeds {exams}",
        server.url
    ));
    let endings: Vec<_> = desk.results().iter().map(|run| run["ending"].clone()).collect();
    assert_eq!(endings, vec!["context_overflow"; exams]);
}

#[test]
fn a_busy_service_that_speaks_of_tokens_is_not_a_full_context() {
    retried(vec![
        error(429, "Too many tokens, please wait before trying again."),
        error(429, "Rate limit reached; reduce the length of the messages or wait"),
        error(500, "Context size has been exceeded."),
        ok(json!({ "error": { "code": 503, "message": "no provider has room for that context length" } })),
    ]);
}

#[test]
fn what_no_pause_mends_stops_at_once_with_no_result() {
    let lasting = [
        status(429, r#"{"error":{"type":"insufficient_quota","code":"insufficient_quota"}}"#),
        status(429, r#"{"error":{"code":"credit_balance_exhausted"}}"#),
        status(429, r#"{"error":{"code":"project_spend_limit_exceeded"}}"#),
        status(429, r#"{"error":{"code":"organization_usage_limit_exceeded"}}"#),
        status(429, r#"{"error":{"type":"exceeded_current_quota_error"}}"#),
        gemini_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "36s"),
        error(402, "Payment required"),
        error(413, "Request too large for model on tokens per minute (TPM): Limit 6000, Requested 9000"),
        ok(json!({ "error": { "code": 401, "message": "No auth credentials found" } })),
        ok(json!({ "error": { "message": "Insufficient credits" } })),
        ok(json!({ "choices": null, "base_resp": { "status_code": 1008, "status_msg": "insufficient balance" } })),
    ];
    for act in lasting {
        let (desk, server) = (Desk::new(), Server::start(vec![says("hello"), act]));
        let ran = chat(&desk, &server, "");
        assert!(!ran.is_ok && ran.stderr.contains("the service refused the request"), "{}", ran.stderr);
        assert_eq!((server.requests().len(), desk.stored().as_str()), (2, ""), "{}", ran.stderr);
    }
}

#[test]
fn each_way_of_asking_for_a_pause_is_heeded() {
    let notes = retried(vec![
        response(429, "retry-after-ms: 40\r\nretry-after: 9\r\n", "a"),
        response(429, "retry-after: 0.25\r\n", "b"),
        response(503, "date: Sun, 06 Nov 1994 08:49:37 GMT\r\nretry-after: Sun, 06 Nov 1994 08:49:38 GMT\r\n", "c"),
        response(503, "retry-after: Sun, 06 Nov 1994 08:49:38 GMT\r\n", "d"),
        gemini_quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", "0.125s"),
    ]);
    let pauses: Vec<_> = notes.lines().filter_map(|line| Some(line.split_once("; trying again in ")?.1)).collect();
    assert_eq!(pauses, ["40ms", "250ms", "1s", "8ms", "125ms"]);
}

#[test]
fn a_pause_of_hours_stops_the_command() {
    for header in ["retry-after: 7200\r\n", "retry-after: Fri, 31 Dec 9999 23:59:59 GMT\r\n"] {
        let (desk, server) = (Desk::new(), Server::start(vec![response(429, header, "")]));
        let ran = chat(&desk, &server, "");
        assert!(!ran.is_ok && ran.stderr.contains("which is too long to wait: HTTP 429"), "{}", ran.stderr);
        assert_eq!((server.requests().len(), desk.stored().as_str()), (1, ""));
    }
}
