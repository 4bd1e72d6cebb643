//! What a call returns: the program's output, within the limit.

use agent_help_clap::{Failure, Out};

use crate::process::{Output, plain};

/// Each text is a content block of its own, so that stderr cannot pass for a record of the reply.
pub(super) struct Answer {
    pub(super) texts: Vec<String>,
    pub(super) is_error: bool,
}

impl Answer {
    pub(super) fn of(output: &Output, limit: usize) -> Self {
        let is_err = output.stdout.starts_with(b"err ");
        let mut answer = Self { texts: Vec::new(), is_error: is_err || !output.status.success() };
        answer = answer.with_output(&output.stdout, &output.stderr, limit);
        // An `err` says more than its exit code does. Without one, the code may be all that there is to say.
        if (answer.is_error && !is_err) || answer.texts.is_empty() {
            answer.texts.push(output.status.to_string());
        }
        answer
    }

    /// Adds both streams, which share `limit`. Where both are long, stderr gets a quarter.
    pub(super) fn with_output(mut self, stdout: &[u8], stderr: &[u8], limit: usize) -> Self {
        let (stdout, stderr) = (String::from_utf8_lossy(stdout), String::from_utf8_lossy(stderr));
        let for_stderr = stderr.len().min(limit.saturating_sub(stdout.len()).max(limit / 4));
        if !stdout.is_empty() {
            self.texts.push(cut(&stdout, limit - for_stderr));
        }
        if !stderr.is_empty() {
            self.texts.push(format!("stderr:\n{}", cut(&stderr, for_stderr)));
        }
        self
    }
}

impl From<Failure> for Answer {
    fn from(failure: Failure) -> Self {
        let mut bytes = Vec::new();
        // Writing to memory does not fail.
        let _ = Out::default().write(failure, &mut bytes);
        Self { texts: vec![plain(&bytes)], is_error: true }
    }
}

/// Takes out the middle, because a reply ends with how to go on, and a log with what went wrong.
///
/// Colours go last, and from each part alone, so that a colour code that is cut in two cannot hide the mark.
fn cut(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return plain(text.as_bytes());
    }
    let (for_start, for_end) = (limit - limit / 4, limit / 4);
    let is_boundary = |&at: &usize| text.is_char_boundary(at);
    let start = &text[..(0..=for_start).rfind(is_boundary).unwrap_or(0)];
    let end = &text[(text.len() - for_end..).find(is_boundary).unwrap_or(text.len())..];
    // Whole lines are kept, unless that would waste half of the room.
    let start = start.rfind('\n').filter(|&at| at >= for_start / 2).map_or(start, |at| &start[..at]);
    // The rest of a line is marked as such, or text inside a cell could come to start a record.
    let (mark, end) = match end.split_once('\n') {
        Some((part, lines)) if part.len() <= for_end / 2 => ("", lines),
        _ => ("...", end),
    };
    let lost = text.len() - start.len() - end.len();
    let (start, end) = (plain(start.as_bytes()), plain(end.as_bytes()));
    let advice = "this much is left out here; narrow a result with --agent-fields a,b or --agent-rows N";
    format!("{start}\nwarn cut bytes={lost} :: {advice}\n{mark}{end}")
}
