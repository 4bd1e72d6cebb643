//! `mem` on clap, which knows every type, default and choice itself.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::{Action, Invocation, Kind, Paging, Tag};

/// project memory
#[derive(Debug, Parser)]
#[command(name = "mem-clap", version)]
pub struct Cli {
    /// notes file
    #[arg(long, env = "MEM_STORE", default_value = "mem.json")]
    store: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// manage notes
    #[command(subcommand)]
    Node(Node),
    /// search notes
    Search {
        /// text to look for
        query: String,
        #[command(flatten)]
        page: Page,
        #[command(flatten)]
        format: Format,
    },
    /// display one note
    Show {
        /// the note's id
        id: String,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(Debug, Subcommand)]
enum Node {
    /// store a note
    Add {
        /// the note's text
        text: String,
        /// kind of note
        #[arg(long)]
        r#type: Kind,
        /// label as key:value
        #[arg(long)]
        tag: Vec<Tag>,
        #[command(flatten)]
        format: Format,
    },
    /// list notes
    List {
        /// only this kind
        #[arg(long)]
        r#type: Option<Kind>,
        #[command(flatten)]
        page: Page,
        #[command(flatten)]
        format: Format,
    },
    /// delete a note
    #[command(alias = "d")]
    Rm {
        /// the note's id
        id: String,
        /// do not ask first
        #[arg(long)]
        yes: bool,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(Args, Debug)]
struct Page {
    /// max rows
    #[arg(long, default_value_t = 20)]
    limit: usize,
    /// start at this note
    #[arg(long)]
    cursor: Option<String>,
}

#[derive(Args, Debug)]
struct Format {
    /// print JSON
    #[arg(long)]
    json: bool,
}

impl From<Cli> for Invocation {
    fn from(cli: Cli) -> Self {
        let paging = |Page { limit, cursor }| Paging { limit, cursor };
        let (action, Format { json }) = match cli.command {
            Command::Node(Node::Add { text, r#type, tag, format }) => {
                (Action::Add { text, kind: r#type, tags: tag }, format)
            }
            Command::Node(Node::List { r#type, page, format }) => {
                (Action::List { kind: r#type, paging: paging(page) }, format)
            }
            Command::Node(Node::Rm { id, yes, format }) => (Action::Remove { id, yes }, format),
            Command::Search { query, page, format } => (Action::Search { query, paging: paging(page) }, format),
            Command::Show { id, format } => (Action::Show { id }, format),
        };
        Self { store: cli.store, json, action }
    }
}
