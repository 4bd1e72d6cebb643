//! A client for OpenAI-compatible chat completions.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Map, Value};
use ureq::http::{HeaderValue, Uri};
use ureq::tls::TlsConfig;

const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// How long to wait, and how often to try again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    pub(crate) timeout: Duration,
    pub(crate) retries: u32,
    /// The first pause. Each later one is twice as long.
    pub(crate) backoff: Duration,
}

/// Has no `Debug`, because it holds the key.
pub(crate) struct Client {
    agent: ureq::Agent,
    url: Uri,
    key: Option<String>,
    patience: Patience,
}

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

enum Fault {
    /// Worth another try, and no sooner than the service asked.
    Passing(String, Duration),
    Lasting(String),
}

impl Client {
    pub(crate) fn new(base_url: &str, key: Option<String>, patience: Patience) -> Result<Self> {
        let url = endpoint(base_url)?;
        let is_sendable = key.as_deref().is_none_or(|key| HeaderValue::from_str(key).is_ok());
        ensure!(is_sendable, "the key holds a character that cannot go in an HTTP header");
        #[allow(deprecated, reason = "only for lacking post-quantum key exchange; the other provider is slow to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let config = ureq::Agent::config_builder()
            .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build())
            .timeout_global(Some(patience.timeout))
            .http_status_as_error(false)
            // The conversation and the key go only where the user said.
            .max_redirects(0);
        let config = if is_local(&url) { config.proxy(None) } else { config };
        Ok(Self { agent: config.build().into(), url, key, patience })
    }

    /// Services quote a rejected key, so whatever they send passes through here before it is kept.
    pub(super) fn redact(&self, text: &str) -> String {
        self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"))
    }

    pub(super) fn complete(&self, request: &Map<String, Value>) -> Result<Answer> {
        let body = serde_json::to_string(request)?;
        let mut retry = 0;
        loop {
            let (reason, asked) = match self.attempt(&body) {
                Ok(answer) => return Ok(answer),
                Err(Fault::Lasting(reason)) => bail!("the service refused the request: {}", self.excerpt(&reason)),
                Err(Fault::Passing(reason, asked)) => (self.excerpt(&reason), asked),
            };
            ensure!(retry < self.patience.retries, "no answer after {retry} retries: {reason}");
            let pause = self.patience.pause(retry, asked);
            crate::note(&format!("  {reason}; trying again in {pause:?}"));
            std::thread::sleep(pause);
            retry += 1;
        }
    }

    fn attempt(&self, body: &str) -> Result<Answer, Fault> {
        let mut request = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let broken = |error: ureq::Error| Fault::Passing(error.to_string(), Duration::ZERO);
        let mut response = request.send(body).map_err(broken)?;
        let asked = response.headers().get("retry-after").and_then(|value| value.to_str().ok()?.parse().ok());
        let bytes = response.body_mut().read_to_vec().map_err(broken)?;
        interpret(response.status().as_u16(), &bytes, Duration::from_secs(asked.unwrap_or(0)))
    }

    /// One short line. Redacted first, or the cut could leave a part of the key.
    fn excerpt(&self, text: &str) -> String {
        self.redact(text).chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
    }
}

impl Patience {
    fn pause(&self, retry: u32, asked: Duration) -> Duration {
        self.backoff.saturating_mul(2_u32.saturating_pow(retry)).max(asked).min(LONGEST_WAIT)
    }
}

/// No error repeats the URL, which may hold a secret.
fn endpoint(base_url: &str) -> Result<Uri> {
    const FORM: &str = "--base-url must look like https://host/v1";
    let (base, query) = base_url.split_at(base_url.find('?').unwrap_or(base_url.len()));
    let base = base.trim_end_matches('/').trim_end_matches("/chat/completions");
    let url: Uri = format!("{base}/chat/completions{query}").parse().context(FORM)?;
    let authority = url.authority().filter(|_| matches!(url.scheme_str(), Some("http" | "https")));
    let has_password = authority.ok_or(anyhow!(FORM))?.as_str().contains('@');
    ensure!(!has_password, "--base-url must hold no credentials; put the key in the variable that --key-env names");
    Ok(url)
}

/// A proxy from the environment could not reach a server on this machine.
fn is_local(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

fn interpret(status: u16, bytes: &[u8], asked: Duration) -> Result<Answer, Fault> {
    let json: Option<Value> = serde_json::from_slice(bytes).ok();
    // Printed from its parsed form, so that no needless escape hides the key from redaction.
    let body = json.as_ref().map_or_else(|| String::from_utf8_lossy(bytes).into_owned(), Value::to_string);
    let reason = format!("HTTP {status} {body}");
    match status {
        200..300 => json.as_ref().and_then(reply).ok_or(Fault::Passing(format!("no completion in {reason}"), asked)),
        400 | 413 | 422 if is_overflow(&body) => Ok(Answer::Overflow),
        408 | 409 | 429 | 500.. => Err(Fault::Passing(reason, asked)),
        _ => Err(Fault::Lasting(reason)),
    }
}

/// Services share no code for this, only turns of phrase.
fn is_overflow(body: &str) -> bool {
    let body = body.to_lowercase().replace('_', " ");
    ["context length", "context size", "context window", "prompt is too long"].iter().any(|words| body.contains(words))
}

fn reply(json: &Value) -> Option<Answer> {
    let choice = json.get("choices")?.get(0)?;
    let text = match &choice.get("message")?["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        content => content.as_str().unwrap_or_default().to_owned(),
    };
    let count = |key: &str| json["usage"][key].as_u64();
    let tokens = count("total_tokens").or_else(|| count("prompt_tokens")?.checked_add(count("completion_tokens")?));
    // Some servers that do not count send zeros.
    Some(Answer::Reply { text, is_cut: choice["finish_reason"] == "length", tokens: tokens.filter(|&n| n > 0) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_obey_the_service_and_have_a_limit() {
        let patience = Patience { timeout: Duration::ZERO, retries: 0, backoff: Duration::from_secs(1) };
        let pause = |retry, asked| patience.pause(retry, Duration::from_secs(asked)).as_secs();
        assert_eq!([pause(0, 0), pause(1, 0), pause(3, 0), pause(1, 30)], [1, 2, 8, 30]);
        assert_eq!([pause(u32::MAX, 0), pause(0, u64::MAX)], [120, 120]);
    }

    #[test]
    fn a_base_url_is_taken_as_people_paste_it() {
        for base in ["https://host/v1", "https://host/v1/", "https://host/v1/chat/completions"] {
            assert_eq!(endpoint(base).unwrap(), "https://host/v1/chat/completions");
        }
        assert_eq!(endpoint("http://host/v1?v=2").unwrap(), "http://host/v1/chat/completions?v=2");
        for base in ["", "host/v1", "ftp://host", "http://a b", "https://me:hunter2@host/v1"] {
            let error = format!("{:#}", endpoint(base).unwrap_err());
            assert!(error.starts_with("--base-url must") && !error.contains("hunter2"), "{error}");
        }
    }
}
