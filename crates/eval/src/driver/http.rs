//! A client for OpenAI-compatible chat completions.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde_json::{Map, Value};
use ureq::http::{HeaderValue, Uri};
use ureq::tls::TlsConfig;

use super::patience::{self, Patience};
use super::response::{self, Answer, Fault};

/// Has no `Debug`, because it holds the key.
pub(crate) struct Client {
    agent: ureq::Agent,
    url: Uri,
    key: Option<String>,
    patience: Patience,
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
            let Some(pause) = self.patience.pause(retry, asked) else {
                bail!("the service asks for a pause of {} s, which is too long to wait: {reason}", asked.as_secs());
            };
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
        let mut received = request.send(body).map_err(|error| Fault::Passing(error.to_string(), Duration::ZERO))?;
        let asked = patience::asked(received.headers(), SystemTime::now());
        let bytes = received.body_mut().read_to_vec().map_err(|error| Fault::Passing(error.to_string(), asked))?;
        response::interpret(received.status().as_u16(), &bytes, asked)
    }

    /// One short line. Redacted first, or the cut could leave a part of the key.
    fn excerpt(&self, text: &str) -> String {
        self.redact(text).chars().take(300).map(|c| if c.is_control() { ' ' } else { c }).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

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
