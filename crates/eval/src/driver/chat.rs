//! A model behind a chat endpoint.
//!
//! It answers in plain text, which every such service supports; tool calls vary between them.

use anyhow::{Result, ensure};
use serde_json::{Map, Value, json};

use super::http::Client;
use super::response::Answer;
use crate::results::Ending;
use crate::session::{RULES, Session};

pub(crate) struct Chat {
    pub(crate) client: Client,
    /// The name in the results.
    pub(crate) label: String,
    /// The request's fields other than `messages`.
    pub(crate) fields: Map<String, Value>,
    pub(crate) max_calls: u32,
}

impl Chat {
    pub(super) fn converse(&self, session: &mut Session<'_>) -> Result<()> {
        let mut billed = Some(0_u64);
        while session.ending() == Ending::Unsolved && session.turns.len() < self.max_calls as usize {
            let Answer::Reply { text, is_cut, tokens } = self.client.complete(&self.request(session))? else {
                // The first request is tiny, so this is a setting's fault and must not count against the model.
                ensure!(!session.turns.is_empty(), "the service says that the task alone is too long; check --param");
                session.overflowed = true;
                break;
            };
            billed = billed.zip(tokens).map(|(sum, tokens)| sum.saturating_add(tokens));
            if is_cut {
                // The start of a command line can be another valid command.
                session.refuse(text, "the reply was cut off");
            } else {
                session.reply(text);
            }
        }
        session.billed = billed;
        // Only now: a local server's dummy key, such as `x`, must not alter the commands that run.
        session.turns.iter_mut().for_each(|turn| turn.said = self.client.redact(&turn.said));
        Ok(())
    }

    fn request(&self, session: &Session<'_>) -> Map<String, Value> {
        let mut messages = vec![message("system", RULES), message("user", &session.program.prompt())];
        for turn in &session.turns {
            messages.extend([message("assistant", &turn.said), message("user", &turn.shown)]);
        }
        let mut request = self.fields.clone();
        request.insert("messages".to_owned(), messages.into());
        request
    }
}

/// Some services reject a message with no text.
fn message(role: &str, text: &str) -> Value {
    json!({ "role": role, "content": if text.trim().is_empty() { "(nothing)" } else { text } })
}
