//! `agent-help diff`: what an agent that learnt one catalog would get wrong under another.

mod change;
mod command;
mod parameter;
mod shape;
mod tree;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use agent_help_clap::Reply;
use schemars::JsonSchema;
use serde::Serialize;

use crate::catalog::Catalog;
use crate::input;
use crate::output::{Report, counted};
use crate::trouble::Trouble;
use change::{Change, Changes, is_now};
use shape::Shapes;
use tree::Tree;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The earlier catalog, as --agent-catalog printed it
    old: PathBuf,
    /// The later catalog, or - for stdin
    new: PathBuf,
}

/// The changes between two catalogs.
#[derive(JsonSchema, Serialize)]
pub(crate) struct DiffReport {
    /// The program's version in the earlier catalog.
    old_version: Option<String>,
    /// The program's version in the later catalog.
    new_version: Option<String>,
    /// How many of the changes are breaking.
    breaking: usize,
    /// The breaking ones first.
    changes: Vec<Change>,
}

pub(crate) fn run(args: &Args) -> Result<DiffReport, Trouble> {
    let (old, new) = (open(&args.old)?, open(&args.new)?);
    let changes = compare(&old, &new)?;
    let breaking = changes.iter().filter(|change| change.breaking).count();
    Ok(DiffReport { old_version: old.cli_version, new_version: new.cli_version, breaking, changes })
}

fn open(path: &Path) -> Result<Catalog, Trouble> {
    Catalog::parse(&input::read(path)?).map_err(|trouble| trouble.about(&input::name(path)))
}

fn compare(old: &Catalog, new: &Catalog) -> Result<Vec<Change>, Trouble> {
    let (old_tree, new_tree) = (Tree::new(old)?, Tree::new(new)?);
    let (mut changes, mut shapes) = (Changes::default(), Shapes::new(old, new));
    let message = format_args!("--agent-check {} answered", is_now(new.agent_check));
    changes.of(&[]).level((!old.agent_check, !new.agent_check), ["agent-check-removed", "agent-check-added"], message);
    for before in old_tree.commands() {
        let log = &mut changes.of(&before.command.path);
        match new_tree.find(&before.command.path) {
            Some(after) => {
                command::compare(before, after, log);
                shapes.compare(before.command, after.command, log)?;
            }
            None => log.breaks("command-removed", "the command is gone"),
        }
    }
    let kept = old_tree.commands().filter_map(|node| new_tree.find(&node.command.path));
    let kept: HashSet<_> = kept.map(|node| &node.command.path).collect();
    for path in new_tree.commands().map(|node| &node.command.path).filter(|path| !kept.contains(path)) {
        match old_tree.find(path) {
            Some(_) => changes.of(path).breaks("command-replaced", "this was an alias of another command"),
            None => changes.of(path).keeps("command-added", "the command is new"),
        }
    }
    Ok(changes.sorted())
}

impl Report for DiffReport {
    fn is_clean(&self) -> bool {
        self.breaking == 0
    }

    fn lines(&self) -> Vec<String> {
        let compatible = self.changes.len() - self.breaking;
        let total = format!("{}, {compatible} compatible", counted(self.breaking, "breaking change"));
        self.changes.iter().map(Change::to_string).chain([total]).collect()
    }

    fn reply(&self) -> Reply<'_> {
        Reply::list("changes", &self.changes).field("breaking", self.breaking)
    }
}
