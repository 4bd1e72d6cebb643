//! Notes in a JSON file.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a note is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize, agent_help_argh::ArgTypes, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a doc comment would become help text in one parser and not the others")]
pub enum Kind {
    Fact,
    Decision,
    Task,
}

impl Kind {
    /// Every kind, as it is typed.
    pub const NAMES: [&str; 3] = ["fact", "decision", "task"];
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        clap::ValueEnum::from_str(text, false).map_err(|_| format!("expected one of {}", Self::NAMES.join(", ")))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

/// A label, as `key:value`.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
pub struct Tag(pub(crate) String);

impl FromStr for Tag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':') {
            Some((key, value)) if !key.is_empty() && !value.is_empty() => Ok(Self(text.to_owned())),
            _ => Err("expected key:value"),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Note {
    pub(crate) id: String,
    #[serde(rename = "type")]
    pub(crate) kind: Kind,
    #[serde(default)]
    pub(crate) tags: Vec<Tag>,
    pub(crate) text: String,
}

/// The number in an id such as `n_12`.
pub(crate) fn id_number(id: &str) -> Option<u64> {
    id.strip_prefix("n_")?.parse().ok()
}

/// Unknown fields are refused, because saving would drop them.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Store {
    /// The number of the last id given out. Ids are never reused, so a cursor stays valid.
    #[serde(default)]
    last_id: u64,
    pub(crate) notes: Vec<Note>,
    #[serde(skip)]
    path: PathBuf,
}

impl Store {
    /// Reads the file, or starts from the sample notes if there is none yet.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        let mut store = match std::fs::read_to_string(path) {
            Ok(text) if !text.trim().is_empty() => serde_json::from_str(text.trim_start_matches('\u{feff}'))?,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => Self::sample(),
        };
        store.path = path.to_owned();
        store.notes.sort_by_key(|note| id_number(&note.id));
        store.last_id = store.last_id.max(store.notes.last().and_then(|note| id_number(&note.id)).unwrap_or_default());
        Ok(store)
    }

    pub(crate) fn add(&mut self, kind: Kind, tags: Vec<Tag>, text: String) -> Note {
        self.last_id += 1;
        let note = Note { id: format!("n_{}", self.last_id), kind, tags, text };
        self.notes.push(note.clone());
        note
    }

    /// Replaces the file in one step, so that a crash leaves the old notes or the new.
    pub(crate) fn save(&self) -> io::Result<()> {
        let path = self.path.canonicalize().or_else(|_| std::path::absolute(&self.path))?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        file.write_all((serde_json::to_string_pretty(self)? + "\n").as_bytes())?;
        file.persist(path).map(drop).map_err(|error| error.error)
    }

    fn sample() -> Self {
        let mut store = Self { last_id: 0, notes: Vec::new(), path: PathBuf::new() };
        for (kind, tags, text) in [
            (Kind::Fact, "area:db team:ops", "postgres 15 required"),
            (Kind::Task, "", "migrate, then verify"),
            (Kind::Decision, "area:db", "keep the read model in postgres"),
            (Kind::Fact, "area:api", "requests time out after 30 seconds"),
            (Kind::Task, "team:ops", "rotate the cache nodes"),
            (Kind::Decision, "area:api", "version the API by path"),
            (Kind::Fact, "team:ops", "backups run at 02:00 UTC"),
            (Kind::Task, "area:db", "add an index on orders"),
        ] {
            store.add(kind, tags.split_whitespace().map(|tag| Tag(tag.to_owned())).collect(), text.to_owned());
        }
        store
    }
}
