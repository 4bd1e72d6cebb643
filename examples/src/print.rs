//! One outcome, for an agent, a script or a person.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use agent_help_core::{Call, Failure, More, Out, Reply};

use crate::handlers::{Invocation, NotePage, Outcome, Problem, handle};
use crate::store::Note;

const NOT_FOUND: u8 = 3;

/// Runs a command and shows its outcome.
pub fn run(invocation: Invocation, out: &Out) -> ExitCode {
    let Invocation { store, json, action } = invocation;
    let result = handle(&store, action);
    if out.is_agent() {
        return out.send(result.as_ref().map(reply).map_err(|problem| failure(problem, &store)));
    }
    let printed = match &result {
        Ok(outcome) if json => serde_json::to_string(outcome).map_err(io::Error::from).and_then(|json| print(&json)),
        Ok(outcome) => print(&prose(outcome)),
        Err(problem) => {
            eprintln!("error: {}", complaint(problem, &store));
            return ExitCode::from(if matches!(problem, Problem::NotFound(_)) { NOT_FOUND } else { 1 });
        }
    };
    match printed {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn reply(outcome: &Outcome) -> Reply<'_> {
    let inspect = |note: &Note| Call::new("show").arg(&note.id);
    match outcome {
        Outcome::Added(note) => Reply::done("added").field("id", &note.id).next("inspect", inspect(note)),
        Outcome::Removed(note) => Reply::done("removed").field("id", &note.id),
        Outcome::Shown(note) => Reply::item("note", note),
        Outcome::Listed(page) => table(page),
        Outcome::Found(page) => {
            page.notes.iter().take(1).fold(table(page), |reply, note| reply.next("inspect", inspect(note)))
        }
    }
}

fn table(page: &NotePage) -> Reply<'_> {
    let more = page.cursor.as_ref().map(|id| More::cursor("--cursor", id));
    Reply::list("notes", &page.notes).total(page.total).more(more)
}

fn failure(problem: &Problem, store: &Path) -> Failure {
    match problem {
        Problem::NotFound(id) => {
            Failure::new("not_found").field("id", id).next("list", Call::new("node list")).exit_code(NOT_FOUND)
        }
        Problem::BadCursor(_) => {
            Failure::new("invalid_value").field("flag", "--cursor").hint(complaint(problem, store))
        }
        Problem::ZeroLimit => Failure::new("invalid_value").field("flag", "--limit").hint(complaint(problem, store)),
        Problem::Unconfirmed | Problem::Store(_) => Failure::from(complaint(problem, store)),
    }
}

fn complaint(problem: &Problem, store: &Path) -> String {
    match problem {
        Problem::NotFound(id) => format!("there is no note {id}"),
        Problem::BadCursor(cursor) => format!("a cursor is an id such as n_3, not {cursor}"),
        Problem::ZeroLimit => "the limit must be at least 1".to_owned(),
        Problem::Unconfirmed => "not deleted; confirm with --yes".to_owned(),
        Problem::Store(error) => format!("cannot use {}: {error}", store.display()),
    }
}

fn prose(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Added(note) => format!("Stored {}", note.id),
        Outcome::Removed(note) => format!("Deleted {}", note.id),
        Outcome::Shown(note) => line(note),
        Outcome::Listed(page) | Outcome::Found(page) => {
            let rest = page.cursor.as_ref().map(|id| format!("; continue with --cursor {id}")).unwrap_or_default();
            let count = format!("{} of {} notes{rest}", page.notes.len(), page.total);
            page.notes.iter().map(line).chain([count]).collect::<Vec<_>>().join("\n")
        }
    }
}

fn line(note: &Note) -> String {
    let tags: String = note.tags.iter().map(|tag| format!(" #{}", tag.0)).collect();
    format!("{:6} {:9} {}{tags}", note.id, note.kind, note.text)
}

fn print(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}
