//! The tools as a client sees them. Every word here is in a model's context at every turn.

use rmcp::model::{self, JsonObject, ToolAnnotations};
use serde::Deserialize;
use serde_json::json;

use super::Served;
use crate::installed::{Installed, shortened};

/// How many bytes of the program's name, and of its summary, the list repeats.
const LONGEST_NAME: usize = 40;
const LONGEST_SUMMARY: usize = 160;
const GO_ON: &str = "Follow a reply's `next` or `hint` to go on.";

#[derive(Clone, Copy)]
pub(super) enum Tool {
    Help,
    Read,
    Run,
}

/// The input of `help`. An unknown key is refused, since to ignore it would answer another question.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    pub(super) question: Option<String>,
    pub(super) command: Option<String>,
}

/// The input of `read` and `run`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Line {
    pub(super) args: Vec<String>,
    pub(super) stdin: Option<String>,
}

impl Tool {
    pub(super) fn offered(served: &Served) -> impl Iterator<Item = Self> {
        [Self::Help, Self::Read].into_iter().chain((!served.is_read_only).then_some(Self::Run))
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Help => "help",
            Self::Read => "read",
            Self::Run => "run",
        }
    }

    /// A right input, for the error that a wrong one gets.
    pub(super) fn example(self) -> &'static str {
        match self {
            Self::Help => r#"{"question":"what you want to do"} or {"command":"group name"}"#,
            Self::Read | Self::Run => r#"{"args":["command","--flag","one value"]}"#,
        }
    }

    fn description(self, program: &Installed) -> String {
        let name = shortened(&program.name(), LONGEST_NAME);
        let words = format!("args are the words after `{name}`, with no shell quoting.");
        match self {
            Self::Help => {
                let summary = shortened(&program.top().summary, LONGEST_SUMMARY);
                let subject = if summary.is_empty() { name } else { format!("{name} ({summary})") };
                format!("Learn {subject}. Start here: ask in words, name a command, or give neither for the index.")
            }
            // To say so here saves the model a refused call.
            Self::Read if !program.declares_a_read() => {
                format!("Refuses every {name} command: none is declared to only read.")
            }
            Self::Read => format!("Run a {name} command that only reads; any other is refused. {words} {GO_ON}"),
            Self::Run => format!("Run any {name} command. It may change or destroy data. {words} {GO_ON}"),
        }
    }

    fn input(self) -> JsonObject {
        let text = json!({ "type": "string" });
        model::object(match self {
            Self::Help => json!({ "type": "object", "properties": { "question": text, "command": text } }),
            Self::Read | Self::Run => json!({
                "type": "object",
                "properties": { "args": { "type": "array", "items": text }, "stdin": text },
                "required": ["args"],
            }),
        })
    }

    fn annotations(self) -> ToolAnnotations {
        match self {
            Self::Help | Self::Read => ToolAnnotations::new().read_only(true),
            Self::Run => ToolAnnotations::new().read_only(false).destructive(true),
        }
    }
}

pub(super) fn list(served: &Served) -> Vec<model::Tool> {
    let mut tools = Vec::new();
    for tool in Tool::offered(served) {
        let described = model::Tool::new(tool.name(), tool.description(&served.program), tool.input());
        tools.push(described.with_annotations(tool.annotations()));
    }
    tools
}
