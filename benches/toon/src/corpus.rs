//! Tokens of the bodies that the bridge would make of any files.

use std::fs::{self, File};

use agent_help_core::toon::Dialect;
use agent_help_core::toon::payload::{Json, Text};
use anyhow::{Context, Result};
use serde_json::Value;

/// Counts o200k tokens for each file: against compact JSON if it is JSON, and otherwise against its text.
pub fn corpus(paths: &[String]) -> Result<String> {
    let tokenizer = tiktoken_rs::o200k_base()?;
    let mut rows = Vec::new();
    for path in paths {
        let file = File::open(path).with_context(|| path.clone())?;
        let text = String::from_utf8_lossy(&fs::read(path)?).into_owned();
        let texts = match serde_json::from_str::<Value>(&text) {
            Ok(value) => [value.to_string(), crate::body(&Json(&file, tempfile::tempfile), Dialect::Ahf)?],
            Err(_) => [text, crate::body(&Text(&file), Dialect::Ahf)?],
        };
        let [plain, body] = texts.map(|text| tokenizer.encode_ordinary(&text).len() as f64);
        rows.push(format!("{path} | {plain} | {body} | {:.2}", body / plain));
    }
    Ok(crate::table("File | Tokens | As a body | Ratio", &rows))
}
