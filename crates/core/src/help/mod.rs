//! The pages that answer `--agent-help`.

mod all;
mod args;
mod conflicts;
mod detail;
mod human;
mod index;
mod signature;
#[cfg(test)]
mod tests;
mod usage;

pub(crate) use all::{all, whole};
pub(crate) use args::ArgRecords;
pub(crate) use detail::Detail;
pub(crate) use human::human_help;
pub(crate) use index::{Listing, index, push_more, short_index};
pub(crate) use signature::{End, Style, push_use};
#[cfg(any(feature = "json", feature = "out"))]
pub(crate) use usage::push_usage;
#[cfg(feature = "json")]
pub(crate) use usage::{form, placeholder};

use crate::model::Effect;
use crate::text::{Prose, Records};
use crate::tree::Path;

/// The index of a command that has subcommands, else its detail page. `alias` is the name that the
/// command was asked about by.
pub(crate) fn page(path: &mut Path<'_>, alias: &str) -> String {
    if path.leaf().is_group() {
        return index(path, path.tree.settings.index_budget, alias, "");
    }
    let mut out = Records::default();
    Detail { alias, ..Detail::default() }.push(&mut out, path);
    out.finish()
}

/// Starts an `ah1` or `ah2` record: the path, and what an agent should know before running it.
#[inline(never)]
pub(crate) fn push_header(out: &mut Records, prefix: &str, path: &Path<'_>, alias: &str) {
    let command = path.leaf();
    out.start(prefix).text(&path.title());
    // The word may also be a cluster of letters, or the path of an applet.
    let is_a_name =
        command.is_named(alias) || alias.starts_with(char::is_alphanumeric) && !crate::text::has_any(alias, "/\\.");
    if is_a_name && alias != command.name {
        out.pair("alias", alias);
    }
    if let Some(effect) = path.effect().filter(|&effect| effect > Effect::Read) {
        out.pair("effect", effect.word());
    }
    for (key, flag) in [("confirm", path.guard_name()), ("preview", path.preview_name())] {
        if let Some(flag) = flag.filter(|_| command.is_runnable()) {
            out.pair(key, flag);
        }
    }
    for (key, holds) in [("auth", command.requires_auth == Some(true)), ("interactive", command.interactive)] {
        if holds {
            out.pair(key, "1");
        }
    }
}

/// Adds the author's notes on the command at `depth`, which no page drops. `name` is for a page that
/// is about more than that command.
#[inline(never)]
fn push_notes(out: &mut Records, path: &Path<'_>, depth: usize, name: &str) {
    for note in &path.at(depth).notes {
        out.start("note");
        if !name.is_empty() {
            out.pair("cmd", name);
        }
        out.purpose(Prose::new(&path.tree.fill_in(note)), usize::MAX);
    }
}

/// Adds the text around the parser's own help, and the exit codes. Returns whether a paragraph was dropped.
#[inline(never)]
fn push_extra_help(out: &mut Records, path: &Path<'_>, room: usize) -> bool {
    let (command, mut is_cut) = (path.leaf(), false);
    for text in
        path.tree.custom_help(&path.steps).iter().chain(&command.extra_help).filter(|text| Prose::new(text).len() > 0)
    {
        is_cut |= out.start("note").purpose(Prose::new(&path.tree.fill_in(text)), room);
    }
    for exit in &command.exit_codes {
        let (code, meaning) = crate::text::split(exit, b' ');
        out.start("note").pair("exit", code).purpose(Prose::new(meaning.unwrap_or_default()), usize::MAX);
    }
    is_cut
}

#[inline(never)]
fn push_examples(out: &mut Records, path: &Path<'_>) {
    for line in &path.leaf().examples {
        out.start("ex").text(&path.tree.example(line));
    }
}

/// Says what `--agent-out` gives, on a page that cannot promise a result for every command.
pub(crate) fn push_out_note(out: &mut Records) {
    if cfg!(feature = "out") {
        out.start(
            "note --agent-out gives compact errors; a compact result is promised only where a page lists the flag",
        );
    }
}
