//! Turns a reply into records.

use std::io::{self, BufWriter, Write};

use agent_help_toon::Dialect;
use agent_help_toon::payload::{Layout, Summary, Unsent};

use super::{Failure, Fields, Reply, Session};
use crate::diagnose::accepts;
use crate::echo::{Echo, More};
use crate::scan::AGENT_ROWS;
use crate::text::{self, Prose, Records};

/// Agent harnesses cut output from this many bytes on.
const LARGE: usize = 8_000;
/// The warning about a large reply names no more columns than this.
const MOST_COLUMNS: usize = 40;

/// Writes `reply` to stdout and returns its exit code.
pub(crate) fn print(reply: &Reply<'_>, session: Option<&Session>) -> u8 {
    print_to(reply, session, &mut text::Stdout(io::stdout().lock()))
}

/// [`print`], for a caller with its own way to stdout.
pub(crate) fn print_to(reply: &Reply<'_>, session: Option<&Session>, stdout: &mut dyn Write) -> u8 {
    let mut stdout = BufWriter::new(stdout);
    let written = write(reply, session, &mut stdout).and_then(|code| stdout.flush().map(|()| code));
    written.unwrap_or_else(|error| text::report_unwritten(&error).unwrap_or(reply.envelope.exit_code))
}

/// Writes `reply` and returns its exit code. `session` is absent on a run without our flags.
pub(crate) fn write(reply: &Reply<'_>, session: Option<&Session>, out: &mut dyn Write) -> io::Result<u8> {
    let echo = session.map(|session| Echo::accepted(&session.tree, &session.line, accepts));
    let layout = Layout {
        kind: &reply.envelope.head.word,
        dialect: session.map_or(Dialect::Ahf, |session| session.tree.settings.dialect),
        fields: session.map_or(&[], |session| &session.fields),
        rows: session.and_then(|session| session.rows.clone()),
    };
    let writer =
        Writer { reply, layout: &layout, echo: echo.as_ref(), is_read: session.is_some_and(|session| session.is_read) };
    let mut tail = String::new();
    let mut head = |summary: &Summary, out: &mut dyn Write| {
        tail = writer.tail(summary);
        out.write_all(writer.head(summary, tail.len()).as_bytes())
    };
    let sent = match &reply.payload {
        Some(payload) => payload.write(&layout, &mut head, out),
        None => head(&Summary::default(), out).map_err(Unsent::Write),
    };
    match sent {
        Ok(()) => out.write_all(tail.as_bytes()).map(|()| reply.envelope.exit_code),
        Err(Unsent::Write(error)) => Err(error),
        Err(Unsent::Encode(error)) => {
            let failure = Failure::new("encode_failed").field("msg", error);
            write(&failure.hint("the command ran, but its result could not be written").into(), session, out)
        }
    }
}

struct Writer<'a> {
    reply: &'a Reply<'a>,
    layout: &'a Layout<'a>,
    echo: Option<&'a Echo<'a>>,
    is_read: bool,
}

impl Writer<'_> {
    /// The records before the body. `tail` is the bytes of those after it.
    fn head(&self, summary: &Summary, tail: usize) -> String {
        let Reply { envelope, more, truncated, .. } = self.reply;
        let mut out = Records::default();
        out.start(if envelope.is_error { "err" } else { "ok" }).word(&envelope.head.word);
        // An error starts with its own fields, whatever its body holds.
        if envelope.is_error {
            self.push_pairs(&mut out, &envelope.head, true);
        }
        self.push_counts(&mut out, summary);
        if let Some(cursor) = more.iter().chain(truncated).find_map(|more| more.cursor.as_deref()) {
            out.pair("cursor", cursor);
        }
        if !envelope.is_error {
            self.push_pairs(&mut out, &envelope.head, false);
        }
        out.items("lists", &summary.lists);

        // The last record has no line break yet.
        let bytes = out.len() + 1 + summary.bytes + tail;
        if bytes > LARGE {
            self.push_large(&mut out, summary, bytes);
        }
        for warning in &envelope.warnings {
            self.push_pairs(out.start("warn").word(&warning.word), warning, true);
        }
        if summary.is_lossy {
            out.start("warn not_utf8");
        }
        if !summary.unknown_fields.is_empty() {
            out.start("warn unknown_field").items("field", &summary.unknown_fields).items("valid", &summary.columns);
        }
        out.finish()
    }

    fn push_counts(&self, out: &mut Records, summary: &Summary) {
        let Reply { envelope, more, truncated, total, is_bridged, .. } = self.reply;
        let is_narrowed = narrowed(summary).is_some();
        // Only a handler's own list is known to be all that there is.
        let is_own_list = summary.rows.is_some() && !summary.is_wrapped && !is_bridged && !envelope.is_error;
        let count = total.or(summary.rows.filter(|_| more.is_none() && truncated.is_none())).filter(|_| is_own_list);
        if let Some(count) = count {
            out.put(" count=").number(count);
        }
        if let Some(lines) = summary.lines {
            out.put(" lines=").number(lines);
        }
        if is_narrowed
            || summary.rows.is_some() && !summary.is_wrapped && !envelope.is_error && count != Some(summary.shown)
        {
            out.put(" shown=").number(summary.shown);
        }
        if is_own_list || more.is_some() {
            out.put(if more.is_some() { " more=1" } else { " more=0" });
        }
        out.put(if truncated.is_some() || is_narrowed { " truncated=1" } else { "" });
    }

    /// Says at the top what an agent would lose if its harness cut the reply.
    fn push_large(&self, out: &mut Records, summary: &Summary, bytes: usize) {
        out.start("warn large bytes=").number(bytes);
        out.items("columns", summary.columns.get(..MOST_COLUMNS).unwrap_or(&summary.columns));
        out.put(" :: the end may be cut off").put(if self.is_read { "" } else { "; the command has run" });
        // A flag is offered only where it would narrow something.
        let (has_columns, has_rows) = (!summary.columns.is_empty(), summary.rows.or(summary.lines).is_some());
        if has_columns || has_rows {
            out.put(if self.is_read { "; narrow it with" } else { "; narrow a later run with" });
            out.put(if has_columns { " --agent-fields a,b" } else { "" });
            out.put(if has_columns && has_rows { " or" } else { "" });
            out.put(if has_rows { " --agent-rows 20, and continue with --agent-rows 21-40" } else { "" });
        }
        for more in self.reply.more.iter().chain(&self.reply.truncated) {
            more.push_flags(out.put("; the next page takes"), self.echo);
        }
    }

    /// A result is the handler's to disclose. Errors and warnings quote things by accident.
    #[inline(never)]
    fn push_pairs(&self, out: &mut Records, fields: &Fields, is_masked: bool) {
        for (key, value) in &fields.pairs {
            match self.echo.filter(|_| is_masked) {
                Some(echo) => out.field(key, &echo.secrets().mask(value)),
                None => out.field(key, value),
            };
        }
    }

    /// The records after the body.
    fn tail(&self, summary: &Summary) -> String {
        let Reply { envelope, more, truncated, .. } = self.reply;
        let mut out = Records::default();
        // In agent-help's format a result has a table or at least one `key value` line.
        if !envelope.is_error && self.layout.dialect == Dialect::Ahf {
            if summary.rows.is_some() && summary.shown == 0 {
                out.start("rows 0");
            } else if summary.bytes == 0 {
                out.start("status done");
            }
        }
        for hint in &envelope.hints {
            let masked = self.echo.map(|echo| echo.secrets().mask(hint));
            out.start("hint").text(&Prose::new(masked.as_ref().unwrap_or(hint)).to_text(" "));
        }
        // The next page would skip the rows of this one that are not shown.
        if !self.push_other_rows(&mut out, summary) {
            for more in more.iter().chain(truncated) {
                more.push(&mut out, self.echo, "");
            }
        }
        if let Some(push_call) = envelope.push_call {
            for (label, call) in &envelope.calls {
                push_call(call, &mut out, self.echo, label);
            }
        }
        if out.len() == 0 { String::new() } else { out.finish() }
    }

    /// Says how to see the rows that `--agent-rows` left out. Returns whether some come after those shown.
    fn push_other_rows(&self, out: &mut Records, summary: &Summary) -> bool {
        let (Some(all), Some(range)) = (narrowed(summary), &self.layout.rows) else { return false };
        let are_more = range.end < all;
        if !self.is_read {
            out.start("hint there are ")
                .number(all)
                .put(" rows; the command is not declared to read, so do not run it again just to see them");
        } else if are_more && !range.is_empty() {
            let mut next = Records::default();
            next.number(range.end + 1).put("-").number(range.end.saturating_add(range.len()).min(all));
            More::option(AGENT_ROWS, next.since(0)).push(out, self.echo, "");
        } else {
            out.start("hint there are ").number(all).put(" rows; --agent-rows with another range shows the others");
        }
        are_more
    }
}

/// How many rows or lines there are, if `--agent-rows` left some out.
fn narrowed(summary: &Summary) -> Option<usize> {
    summary.rows.or(summary.lines).filter(|&all| summary.shown < all)
}
