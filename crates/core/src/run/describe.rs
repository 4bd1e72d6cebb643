//! The answers that need no parse: pages, questions and JSON.

use std::ffi::OsString;

use super::{Exit, exit};
use crate::ask::{self, LONGEST_QUESTION, SMALL_SCOPE};
use crate::help;
use crate::model::Options;
use crate::scan::{AGENT_HELP, Item, Line, Request, Role, scan};
use crate::text::{self, Records};
use crate::tree::{Parser, Tree};

/// Answers `request`, which `item` made if it was typed.
#[inline(never)]
pub(super) fn answer(tree: &Tree, line: &Line, request: Request, item: Option<&Item>) -> Exit {
    let mut value = String::new();
    for word in item.into_iter().flat_map(|item| line.values(item)) {
        if value.len() + word.len() > LONGEST_QUESTION {
            let mut out = Records::default();
            out.start("err invalid_value").pair("flag", AGENT_HELP);
            out.start("hint a question has at most ").number(LONGEST_QUESTION).put(" bytes; ask in a few words");
            return Exit::answer(out.finish(), tree.syntax.refusal_code);
        }
        text::append(&mut value, word);
        text::append(&mut value, " ");
    }
    let mut steps = line.named_steps();
    // jelp reads `tool --jelp sub` as a question about `tool`.
    if let (Request::Jelp { .. }, Some(item), false) = (request, item, tree.settings.inverted_order) {
        steps = steps.get(..item.depth).unwrap_or(steps);
    }
    let (path, alias) = (&mut tree.path(steps), alias(line, steps.len()));
    let page = match (request, text::trim(&value)) {
        (Request::Help, "") => Ok(help::page(path, alias)),
        (Request::Help, "all") => Ok(help::all(path, alias)),
        (Request::Help, question) => Ok(ask::answer(path, question, alias)),
        #[cfg(feature = "json")]
        (_, value) => crate::json::answer(path, request, value),
        #[cfg(not(feature = "json"))]
        _ => Ok(String::new()),
    };
    tree.check().and(page).map_or_else(Exit::from, |page| Exit::answer(page, 0))
}

/// The word that entered the command at `depth`.
fn alias(line: &Line, depth: usize) -> &str {
    line.items.iter().find(|item| item.role == Role::Command && item.depth == depth).map_or("", |item| line.word(item))
}

/// What `--help` gives an agent: everything if that is little, and else a short index or the command's page.
pub(super) fn detected(parser: &mut dyn Parser, argv: Vec<OsString>, options: &Options) -> Option<Exit> {
    let tree = Tree::load(parser, options, &argv).ok()?;
    let line = scan(&tree, Some(parser), argv);
    let (path, alias) = (&mut tree.path(line.named_steps()), alias(&line, line.named_steps().len()));
    let abridged = if path.leaf().is_group() { help::short_index } else { help::page };
    let page = help::whole(path, SMALL_SCOPE, alias).unwrap_or_else(|| abridged(path, alias));
    tree.check().ok().map(|()| Exit::answer(page, 0))
}

/// The help that a person gets for the command that `argv` names, for a parser that prints none.
pub fn human_help(parser: &mut dyn Parser, argv: Vec<OsString>, options: &Options) -> Exit {
    #[cfg(feature = "bridge")]
    crate::bridge::answer_directly();
    if options.detects_agent() {
        if let Some(exit) = detected(parser, argv.clone(), options) {
            return exit;
        }
    }
    let tree = match Tree::load(parser, options, &argv) {
        Ok(tree) => tree,
        Err(error) => return error.into(),
    };
    let mut page = help::human_help(&tree.path(&scan(&tree, Some(parser), argv).steps));
    text::append(&mut page, exit::breadcrumb(parser, options));
    Exit::answer(page, 0).holding(tree)
}
