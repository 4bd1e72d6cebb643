//! What a chat service's response means: the model's answer, or a fault of the service.
//!
//! Only an answer is graded, so whatever is in doubt is a fault.

use std::time::Duration;

use serde_json::Value;

use super::patience;

/// Services share no code for a full context, only turns of phrase. "Too many tokens" is left out,
/// because Bedrock says that of its rate limit.
const FULL_CONTEXT: [&str; 19] = [
    "context length",                    // OpenAI, Mistral, OpenRouter, vLLM, LM Studio, Together
    "context window",                    // OpenAI, MiniMax, LiteLLM
    "context size",                      // llama.cpp
    "context limit",                     // Anthropic
    "prompt is too long",                // Anthropic
    "input is too long",                 // Bedrock
    "number of tokens allowed",          // Gemini
    "maximum prompt length",             // xAI
    "reduce the length of the messages", // Groq
    "maximum model length",              // vLLM
    "is too long and exceeds limit",     // vLLM
    "maximum allowed input length",      // OpenRouter
    "tokens + `max new tokens` must be", // Text Generation Inference, Together
    "exceeded model token limit",        // Moonshot
    "prompt token count of",             // GitHub Copilot
    "total number of tokens",            // Cohere
    "range of input length",             // DashScope
    "prompt too long",                   // Ollama
    "prompt exceeds max length",         // Z.ai
];

/// These come with 429, as a rate limit does, but no pause mends them. "You exceeded your current
/// quota" is left out, because Gemini says that of its limits for each minute too.
const SPENT_ACCOUNT: [&str; 8] = [
    "insufficient quota",           // OpenAI
    "credit balance",               // OpenAI, Anthropic
    "spend limit exceeded",         // OpenAI
    "usage limit exceeded",         // OpenAI
    "exceeded current quota error", // Moonshot
    "insufficient balance",         // Moonshot, MiniMax
    "insufficient credits",         // OpenRouter
    "perday",                       // Gemini, in the id of a daily quota
];

#[derive(Debug)]
pub(super) enum Answer {
    Reply {
        text: String,
        is_cut: bool,
        tokens: Option<u64>,
    },
    /// The conversation no longer fits the model. That is a result, not a fault of the service.
    Overflow,
}

pub(super) enum Fault {
    /// Worth another try, and no sooner than the service asked.
    Passing(String, Duration),
    Lasting(String),
}

/// `asked` is the pause that the headers asked for.
pub(super) fn interpret(status: u16, bytes: &[u8], asked: Duration) -> Result<Answer, Fault> {
    let Ok(json) = serde_json::from_slice::<Value>(bytes) else {
        return complaint(status, &String::from_utf8_lossy(bytes), &Value::Null, asked);
    };
    // Gemini wraps an error in a list.
    let body = json.get(0).unwrap_or(&json);
    let choice = &body["choices"][0];
    // A gateway sends its 200 before the model starts, so a later error can only go in the body.
    let error = [&body["error"], &choice["error"]].into_iter().find(|error| is_given(error));
    // Text is printed from its parsed form, so that no needless escape hides the key from redaction.
    match error {
        // The error alone, since a part of the model's own words may stand beside it.
        Some(error) if is_success(status) => complaint(status, &error.to_string(), error, asked),
        None if is_success(status) && choice.is_object() => {
            completion(choice, &body["usage"]).map_err(|why| Fault::Passing(format!("HTTP {status} {why}"), asked))
        }
        _ => complaint(status, &body.to_string(), error.unwrap_or(body), asked),
    }
}

fn is_success(status: u16) -> bool {
    (200..300).contains(&status)
}

/// Some services put an empty `error` in every response.
fn is_given(error: &Value) -> bool {
    match error {
        Value::Null | Value::Bool(false) => false,
        Value::String(text) => !text.is_empty(),
        Value::Object(fields) => fields.values().any(|field| is_given(field) && *field != 0),
        _ => true,
    }
}

/// A response that holds no completion. `text` is what it says, and `error` its error object.
fn complaint(status: u16, text: &str, error: &Value, asked: Duration) -> Result<Answer, Fault> {
    let (reason, status) = match is_success(status) {
        true => (format!("no completion in HTTP {status} {text}"), inner_status(error).unwrap_or(status)),
        false => (format!("HTTP {status} {text}"), status),
    };
    let words = text.to_lowercase().replace('_', " ");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    match status {
        _ if says(&SPENT_ACCOUNT) => Err(Fault::Lasting(reason)),
        // Not 5xx: a server that runs out of memory speaks of its context too.
        200..300 | 400 | 413 | 422 if says(&FULL_CONTEXT) => Ok(Answer::Overflow),
        200..300 | 408 | 409 | 429 | 500.. => Err(Fault::Passing(reason, asked.max(retry_delay(error)))),
        _ => Err(Fault::Lasting(reason)),
    }
}

/// The HTTP status that an error would have had, which OpenRouter gives as its code.
fn inner_status(error: &Value) -> Option<u16> {
    let code = match &error["code"] {
        Value::String(code) => code.parse().ok()?,
        code => u16::try_from(code.as_u64()?).ok()?,
    };
    (400..600).contains(&code).then_some(code)
}

/// Gemini asks for its pause in the error's details, and sends no header.
fn retry_delay(error: &Value) -> Duration {
    let mut details = error["details"].as_array().into_iter().flatten();
    details.find_map(|detail| patience::seconds(detail["retryDelay"].as_str()?.strip_suffix('s')?)).unwrap_or_default()
}

/// The model's answer, or why the choice is not one.
fn completion(choice: &Value, usage: &Value) -> Result<Answer, String> {
    let finish = choice["finish_reason"].as_str().unwrap_or_default();
    // The good endings are few, while each service has its own words for a filter, an abort or an overload.
    let is_cut = match finish.to_lowercase().as_str() {
        "" | "stop" | "stop_sequence" | "end_turn" | "eos" | "eos_token" | "tool_calls" | "function_call" => false,
        "length" | "max_tokens" => true,
        "model_length" | "model_context_window_exceeded" => return Ok(Answer::Overflow),
        _ => return Err(format!("with finish_reason {finish}")),
    };
    let Some(message) = choice.get("message").filter(|message| message.is_object()) else {
        return Err("with no message".to_owned());
    };
    let text: String = match &message["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().unwrap_or_default().to_owned(),
    };
    let count = |key: &str| usage[key].as_u64();
    // An empty reply is the model's own only if the model is known to have run.
    let model_ran = !finish.is_empty() && (is_cut || count("completion_tokens") != Some(0));
    if text.trim().is_empty() && !model_ran {
        return Err("with nothing generated".to_owned());
    }
    let tokens = count("total_tokens").or_else(|| count("prompt_tokens")?.checked_add(count("completion_tokens")?));
    // Some servers that do not count send zeros.
    Ok(Answer::Reply { text, is_cut, tokens: tokens.filter(|&tokens| tokens > 0) })
}
