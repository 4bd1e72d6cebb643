//! Turns a reply into records.

use std::io::{self, Write};

use super::payload::Unsent;
use super::{Failure, Fields, More, Reply};
use crate::argv::AGENT_OUT;
use crate::chain::Chain;
use crate::record::Records;
use crate::secret::Secrets;
use crate::session::Session;
use crate::toon::payload::Summary;
use crate::{prose, shell};

/// Writes `reply` and returns its exit code. `session` is absent on a run without our flags.
pub(crate) fn write(reply: &Reply<'_>, session: Option<&Session>, out: &mut dyn Write) -> io::Result<u8> {
    let chain = session.map(Session::chain);
    let live = session.zip(chain.as_ref()).map(|(session, chain)| session.line.live_secrets(chain)).unwrap_or_default();
    let secrets = live.clone().with_defaults(chain.iter().flat_map(Chain::places).map(|(_, arg)| arg));
    let writer = Writer { reply, session, secrets, live };

    let head = |summary: Option<&Summary>, out: &mut dyn Write| out.write_all(writer.head(summary).as_bytes());
    let sent = match &reply.payload {
        Some(payload) => {
            let layout = Session::layout(session, &reply.envelope.head.word);
            payload.write(&layout, &mut |summary, out| head(Some(summary), out), out)
        }
        None => head(None, out).map_err(Unsent::Write),
    };
    match sent {
        Ok(()) => out.write_all(writer.tail().as_bytes()).map(|()| reply.envelope.exit_code),
        Err(Unsent::Write(error)) => Err(error),
        Err(Unsent::Encode(error)) => {
            let failure = Failure::new("encode_failed").field("msg", error);
            write(&failure.hint("the command ran, but its result could not be written").into(), session, out)
        }
    }
}

struct Writer<'a> {
    reply: &'a Reply<'a>,
    session: Option<&'a Session>,
    secrets: Secrets,
    /// Those of `secrets` that are not defaults.
    live: Secrets,
}

impl Writer<'_> {
    fn head(&self, summary: Option<&Summary>) -> String {
        let Reply { envelope, more, truncated, total, .. } = self.reply;
        let mut out = Records::default();
        out.start(if envelope.is_error { "err" } else { "ok" }).word(&envelope.head.word);
        let rows = summary.and_then(|summary| summary.rows).filter(|_| !envelope.is_error);
        if let Some(rows) = rows {
            let count = total.or((more.is_none() && truncated.is_none()).then_some(rows));
            count.map(|count| out.number("count", count));
            if count != Some(rows) {
                out.number("shown", rows);
            }
        }
        if rows.is_some() || more.is_some() {
            out.number("more", usize::from(more.is_some()));
        }
        if truncated.is_some() {
            out.number("truncated", 1);
        }
        let cursor = more.iter().chain(truncated).find_map(|more| more.cursor.as_deref());
        out.list("cursor", cursor.as_slice());
        self.push_pairs(&mut out, &envelope.head, envelope.is_error);
        out.list("lists", &summary.map(|summary| as_strs(&summary.lists)).unwrap_or_default());

        for warning in &envelope.warnings {
            self.push_pairs(out.start("warn").word(&warning.word), warning, true);
        }
        if let Some(summary) = summary.filter(|summary| !summary.unknown_fields.is_empty()) {
            out.start("warn").word("unknown_field").list("valid", &as_strs(&summary.columns));
        }
        out.finish()
    }

    /// A result is the handler's to disclose. Errors and warnings quote things by accident.
    fn push_pairs(&self, out: &mut Records, fields: &Fields, mask: bool) {
        for (key, value) in &fields.pairs {
            if mask {
                out.pair(key, &self.secrets.mask(value));
            } else {
                out.pair(key, value);
            }
        }
    }

    fn tail(&self) -> String {
        let Reply { envelope, more, truncated, .. } = self.reply;
        let mut out = Records::default();
        for hint in &envelope.hints {
            out.start("hint").text(&prose::one_line(&self.secrets.mask(hint)));
        }
        for more in more.iter().chain(truncated) {
            self.push_continuation(&mut out, more);
        }
        if let Some(push_calls) = envelope.push_calls {
            push_calls(&mut out, &envelope.calls, self.session, &self.secrets, &self.live);
        }
        out.finish()
    }

    fn push_continuation(&self, out: &mut Records, more: &More) {
        if let Some(session) = self.session {
            return more.typed(&session.chain(), &session.line, &self.live).push_next(out, "");
        }
        // Without our flag the command line was never read, so its secrets are unknown.
        let flags = more.flags.iter().flat_map(|(flag, value)| [Some(flag), value.as_ref()]).flatten();
        let words: Vec<_> = flags.map(Into::into).chain([AGENT_OUT.into()]).collect();
        out.start("hint").text("for the rest, run it again with").text(&shell::join(&words));
    }
}

fn as_strs(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}
