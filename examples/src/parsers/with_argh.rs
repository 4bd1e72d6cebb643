//! `mem` on argh. `ArgTypes` recovers the types, defaults and choices that argh does not reveal.

use std::path::PathBuf;

use agent_help_argh::{Annotations, ArgTypes, Facts, Options};
use argh::{ArgsInfo, FromArgs};

use crate::{Action, Invocation, Kind, Paging, Tag};

/// The shared options, and what only the source of this file knows.
pub fn options() -> Options {
    let store = || Facts::new().value_default("--store", "mem.json").value_env("--store", "MEM_STORE");
    crate::options().annotations(Cli::arg_types).annotations(move || Annotations::new().command("", store()))
}

/// project memory
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
pub struct Cli {
    /// notes file
    #[argh(option)]
    store: Option<PathBuf>,
    #[argh(subcommand)]
    command: Command,
}

#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand)]
enum Command {
    Node(Node),
    Search(Search),
    Show(Show),
}

/// manage notes
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "node")]
struct Node {
    #[argh(subcommand)]
    command: NodeCommand,
}

#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand)]
enum NodeCommand {
    Add(Add),
    List(List),
    Rm(Rm),
}

/// store a note
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "add")]
struct Add {
    /// the note's text
    #[argh(positional)]
    text: String,
    /// kind of note
    #[argh(option, long = "type")]
    kind: Kind,
    /// label as key:value
    #[argh(option)]
    tag: Vec<Tag>,
    /// print JSON
    #[argh(switch)]
    json: bool,
}

/// list notes
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "list")]
struct List {
    /// only this kind
    #[argh(option, long = "type")]
    kind: Option<Kind>,
    /// max rows
    #[argh(option, default = "20")]
    limit: usize,
    /// start at this note
    #[argh(option)]
    cursor: Option<String>,
    /// print JSON
    #[argh(switch)]
    json: bool,
}

/// delete a note
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "rm", short = 'd')]
struct Rm {
    /// the note's id
    #[argh(positional)]
    id: String,
    /// do not ask first
    #[argh(switch)]
    yes: bool,
    /// print JSON
    #[argh(switch)]
    json: bool,
}

/// search notes
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "search")]
struct Search {
    /// text to look for
    #[argh(positional)]
    query: String,
    /// max rows
    #[argh(option, default = "20")]
    limit: usize,
    /// start at this note
    #[argh(option)]
    cursor: Option<String>,
    /// print JSON
    #[argh(switch)]
    json: bool,
}

/// display one note
#[derive(ArgTypes, ArgsInfo, Debug, FromArgs)]
#[argh(subcommand, name = "show")]
struct Show {
    /// the note's id
    #[argh(positional)]
    id: String,
    /// print JSON
    #[argh(switch)]
    json: bool,
}

impl From<Cli> for Invocation {
    fn from(cli: Cli) -> Self {
        let (action, json) = match cli.command {
            Command::Node(node) => match node.command {
                NodeCommand::Add(Add { text, kind, tag, json }) => (Action::Add { text, kind, tags: tag }, json),
                NodeCommand::List(List { kind, limit, cursor, json }) => {
                    (Action::List { kind, paging: Paging { limit, cursor } }, json)
                }
                NodeCommand::Rm(Rm { id, yes, json }) => (Action::Remove { id, yes }, json),
            },
            Command::Search(Search { query, limit, cursor, json }) => {
                (Action::Search { query, paging: Paging { limit, cursor } }, json)
            }
            Command::Show(Show { id, json }) => (Action::Show { id }, json),
        };
        Self { store: super::store_or_default(cli.store), json, action }
    }
}
