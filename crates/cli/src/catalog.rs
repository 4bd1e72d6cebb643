//! A catalog of version 1, as it is read back.
//!
//! These types are apart from the ones that write a catalog, because a stored file has to open in
//! every later release. Unknown keys are ignored for the same reason.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::trouble::Trouble;

const VERSION: &str = "1";
const HINT: &str = "give the JSON that `PROGRAM --agent-catalog` prints";

// `deserialize_with` makes a key that may be null one that must still be there.
#[derive(Debug, Deserialize)]
pub(crate) struct Catalog {
    #[serde(default)]
    pub(crate) name: String,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) cli_version: Option<String>,
    /// Whether the program answers `--agent-check`, which parses a command line and runs nothing.
    #[serde(default)]
    pub(crate) agent_check: bool,
    pub(crate) commands: Vec<Command>,
    pub(crate) shapes: BTreeMap<String, Value>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Command {
    pub(crate) path: Vec<String>,
    pub(crate) summary: String,
    pub(crate) description: Option<String>,
    pub(crate) runnable: bool,
    pub(crate) args: Vec<Parameter>,
    pub(crate) flags: Vec<Parameter>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) output_shape: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) destructive: Option<bool>,
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) requires_auth: Option<bool>,
    pub(crate) agent_friendly: bool,
    pub(crate) effect: Option<Effect>,
    pub(crate) confirm: Option<String>,
    /// The flag that makes the command show what it would do, and do nothing.
    pub(crate) preview: Option<String>,
    #[serde(default)]
    pub(crate) notes: Vec<String>,
    #[serde(default)]
    pub(crate) interactive: bool,
    #[serde(default)]
    pub(crate) aliases: BTreeSet<String>,
    #[serde(default)]
    pub(crate) examples: BTreeSet<String>,
    #[serde(default)]
    pub(crate) exit_codes: Vec<ExitCode>,
    #[serde(default)]
    pub(crate) groups: Vec<Group>,
}

/// A positional argument or a flag.
#[derive(Debug, Deserialize)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) r#type: Type,
    pub(crate) description: String,
    pub(crate) required: bool,
    pub(crate) short: Option<String>,
    #[serde(default)]
    pub(crate) aliases: BTreeSet<String>,
    default: Option<Defaults>,
    #[serde(default)]
    pub(crate) choices: BTreeSet<String>,
    #[serde(default)]
    pub(crate) repeatable: bool,
    pub(crate) env: Option<String>,
    #[serde(default)]
    pub(crate) global: bool,
    #[serde(default)]
    pub(crate) secret: bool,
    pub(crate) form: Option<String>,
    #[serde(default)]
    pub(crate) conflicts: BTreeSet<String>,
    #[serde(default)]
    pub(crate) needs: BTreeSet<String>,
    pub(crate) effect: Option<Effect>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum Defaults {
    One(String),
    Many(Vec<String>),
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Type {
    String,
    Integer,
    Number,
    Boolean,
    Path,
    Url,
    Id,
    Timestamp,
    Date,
    Duration,
    KeyValue,
    Enum,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    Read,
    Write,
    Destructive,
}

#[derive(Debug, Deserialize)]
pub(crate) struct ExitCode {
    pub(crate) code: i64,
    pub(crate) description: String,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Group {
    pub(crate) members: BTreeSet<String>,
    pub(crate) required: bool,
    pub(crate) exclusive: bool,
}

impl Catalog {
    pub(crate) fn parse(text: &str) -> Result<Self, Trouble> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        check_version(text)?;
        let catalog: Self = deserialize(text)?;
        catalog.flaw().map_or(Ok(catalog), |flaw| Err(invalid(flaw)))
    }

    /// What the types alone cannot rule out.
    fn flaw(&self) -> Option<String> {
        if self.commands.is_empty() {
            return Some("`commands` is empty".to_owned());
        }
        if let Some((name, _)) = self.shapes.iter().find(|(_, shape)| !shape.is_object() && !shape.is_boolean()) {
            return Some(format!("the shape `{name}` is not a JSON Schema"));
        }
        let mut paths = HashSet::new();
        self.commands.iter().zip(0..).find_map(|(command, n): (_, usize)| {
            if !paths.insert(&command.path) {
                return Some(format!("commands[{n}]: `{}` is listed twice", command.path.join(" ")));
            }
            let lost = command.output_shape.as_ref().filter(|name| !self.shapes.contains_key(*name));
            lost.map(|name| format!("commands[{n}]: the shape `{name}` is not in `shapes`"))
        })
    }
}

impl Parameter {
    pub(crate) fn defaults(&self) -> &[String] {
        match &self.default {
            Some(Defaults::One(value)) => std::slice::from_ref(value),
            Some(Defaults::Many(values)) => values,
            None => &[],
        }
    }

    /// Every way to write it, its name first.
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.short).chain(&self.aliases).map(String::as_str)
    }
}

impl Type {
    /// As the catalog spells it.
    pub(crate) fn word(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

/// Read first and alone, since another version may differ in everything else.
fn check_version(text: &str) -> Result<(), Trouble> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Value>,
    }
    if !text.trim_start().starts_with('{') {
        return Err(invalid(if text.trim().is_empty() { "it is empty" } else { "it is not a JSON object" }));
    }
    let read = serde_json::from_str(text).map_err(|error| invalid(format!("it is not valid JSON: {error}")));
    match read? {
        Versioned { version: None } => Err(invalid("it has no `version`")),
        Versioned { version: Some(version) } if version == VERSION => Ok(()),
        Versioned { version: Some(version) } => {
            let message = format!("the catalog's version is {version}, and this release reads \"{VERSION}\"");
            Err(Trouble::new("wrong_version", message, "correct the version, or install a newer agent-help"))
        }
    }
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<T, Trouble> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(invalid)
}

fn invalid(cause: impl std::fmt::Display) -> Trouble {
    Trouble::new("invalid_catalog", format!("not a catalog: {cause}"), HINT)
}
