//! What each command does, apart from how it was parsed and how it is shown.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use serde::Serialize;

use crate::store::{Kind, Note, Store, Tag, id_number};

/// A parsed command line.
#[derive(Debug)]
pub struct Invocation {
    /// The notes file.
    pub store: PathBuf,
    /// Whether to print JSON.
    pub json: bool,
    /// What to do.
    pub action: Action,
}

/// A command and its arguments.
#[derive(Debug)]
#[expect(missing_docs, reason = "the help of each command says what these are")]
pub enum Action {
    Add { text: String, kind: Kind, tags: Vec<Tag> },
    List { kind: Option<Kind>, paging: Paging },
    Remove { id: String, yes: bool },
    Search { query: String, paging: Paging },
    Show { id: String },
}

/// Which page of a list to give.
#[derive(Debug)]
pub struct Paging {
    /// The most rows.
    pub limit: usize,
    /// The id to start at.
    pub cursor: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct NotePage {
    pub(crate) notes: Vec<Note>,
    /// How many notes match, on all pages.
    pub(crate) total: usize,
    /// Where the next page starts.
    pub(crate) cursor: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Outcome {
    Added(Note),
    Removed(Note),
    Shown(Note),
    Listed(NotePage),
    Found(NotePage),
}

pub(crate) enum Problem {
    NotFound(String),
    BadCursor(String),
    ZeroLimit,
    Unconfirmed,
    Store(io::Error),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Store(error)
    }
}

pub(crate) fn handle(store: &std::path::Path, action: Action) -> Result<Outcome, Problem> {
    let mut store = Store::open(store)?;
    match action {
        Action::Add { text, kind, tags } => {
            let note = store.add(kind, tags, text);
            store.save()?;
            Ok(Outcome::Added(note))
        }
        Action::List { kind, paging } => {
            page(store, &paging, |note| kind.is_none_or(|kind| note.kind == kind)).map(Outcome::Listed)
        }
        Action::Remove { id, yes } => {
            let at = position(&store, id)?;
            if !yes && !confirmed(&store.notes[at])? {
                return Err(Problem::Unconfirmed);
            }
            let note = store.notes.remove(at);
            store.save()?;
            Ok(Outcome::Removed(note))
        }
        Action::Search { query, paging } => {
            let query = query.to_lowercase();
            page(store, &paging, |note| note.text.to_lowercase().contains(&query)).map(Outcome::Found)
        }
        Action::Show { id } => position(&store, id).map(|at| Outcome::Shown(store.notes.swap_remove(at))),
    }
}

fn position(store: &Store, id: String) -> Result<usize, Problem> {
    store.notes.iter().position(|note| note.id == id).ok_or(Problem::NotFound(id))
}

fn page(store: Store, paging: &Paging, wanted: impl Fn(&Note) -> bool) -> Result<NotePage, Problem> {
    if paging.limit == 0 {
        return Err(Problem::ZeroLimit);
    }
    let start =
        paging.cursor.as_ref().map(|id| id_number(id).ok_or_else(|| Problem::BadCursor(id.clone()))).transpose()?;
    let mut notes = store.notes;
    notes.retain(wanted);
    let total = notes.len();
    notes.retain(|note| id_number(&note.id) >= start);
    let cursor = notes.get(paging.limit).map(|note| note.id.clone());
    notes.truncate(paging.limit);
    Ok(NotePage { notes, total, cursor })
}

/// Asks a person. Under `--agent-out` the library has refused before this could wait on anyone.
fn confirmed(note: &Note) -> io::Result<bool> {
    if !io::stdin().is_terminal() {
        return Ok(false);
    }
    eprint!("Delete {} ({})? [y/N] ", note.id, note.text);
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(answer.trim().eq_ignore_ascii_case("y"))
}
