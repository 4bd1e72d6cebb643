//! The list of commands, at the richest level that fits the budget.

use super::signature::Signature;
use super::{ArgRecords, End, Style, push_examples, push_extra_help, push_header, push_notes, push_out_note, push_use};
use crate::model::Effect;
use crate::text::Records;
use crate::tree::Path;

/// Agent harnesses cut longer output.
const LONGEST_INDEX: usize = 8_000;
/// What the last level leaves for the records that follow the names.
const TAIL: usize = 600;

/// The bytes of a summary in a list of commands, and in a list that has run out of room.
const SUMMARY: usize = 200;
const SHORT_SUMMARY: usize = 60;

/// The bytes of a `cmd` line besides its name and summary.
const BARE_LINE: usize = "cmd  :: \n".len();

/// The bytes for the later paragraphs of the group's own description.
const OWN_ROOM: usize = 300;

/// How to ask, after the program's name.
const QUESTION: &str = " --agent-help=\"what you want to do\"";

/// How the commands are listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Commands {
    /// A line for each that runs.
    Each(Style),
    /// A line for each at the top, and one for the names in each group, with summaries of this length.
    Folded(usize),
    /// A line for each at the top, with summaries of this length.
    Top(usize),
    /// The names at the top.
    Named,
}

/// How the group's own flags are given.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flags {
    Described,
    InUse,
    Named,
}

/// Which commands are known to answer `--agent-out` with a result.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Replies {
    All,
    Marked,
    Unsaid,
}

/// The index of a group. `remark` is a note for its top.
pub(crate) fn index(path: &mut Path<'_>, budget: usize, alias: &str, remark: &str) -> String {
    let budget = budget.min(LONGEST_INDEX);
    let levels = [
        (Commands::Each(Style::Full), Flags::Described, budget),
        (Commands::Each(Style::Full), Flags::InUse, if is_only_page(path) { 0 } else { budget }),
        // An index without flags is read together with a detail page, so it leaves room for one.
        (Commands::Each(Style::Key), Flags::Described, budget),
        (Commands::Folded(SUMMARY), Flags::Described, LONGEST_INDEX),
        (Commands::Folded(SHORT_SUMMARY), Flags::Described, LONGEST_INDEX),
        (Commands::Folded(SHORT_SUMMARY), Flags::Named, LONGEST_INDEX),
        (Commands::Named, Flags::Named, usize::MAX),
    ];
    first_that_fits(path, &levels, alias, remark)
}

/// The index for an agent that is expected to ask next. Unless every signature fits, it stops at the top level.
pub(crate) fn short_index(path: &mut Path<'_>, alias: &str) -> String {
    let budget = path.tree.settings.index_budget.min(LONGEST_INDEX);
    let levels = [
        (Commands::Each(Style::Full), Flags::Described, budget),
        (Commands::Top(SUMMARY), Flags::Described, budget),
        (Commands::Top(SHORT_SUMMARY), if is_only_page(path) { Flags::Described } else { Flags::Named }, LONGEST_INDEX),
        (Commands::Named, Flags::Named, usize::MAX),
    ];
    first_that_fits(path, &levels, alias, "")
}

/// The index at the first level that is within its limit of bytes.
#[inline(never)]
fn first_that_fits(path: &mut Path<'_>, levels: &[(Commands, Flags, usize)], alias: &str, remark: &str) -> String {
    let replies = survey(path, levels.first().map_or(0, |&(_, _, budget)| budget));
    let mut out = Records::default();
    for &(commands, flags, limit) in levels {
        let replies = match commands {
            Commands::Each(_) if replies.is_none() || limit == 0 => continue,
            _ => replies.unwrap_or(if path.is_bridged() { Replies::All } else { Replies::Unsaid }),
        };
        out.truncate(0);
        let is_in_budget = Index { out: &mut out, path, commands, flags, replies, limit }.push(alias, remark);
        if is_in_budget {
            break;
        }
    }
    out.finish()
}

/// Which commands reply, or `None` if not even their shortest lines would fit in `budget`.
fn survey(path: &mut Path<'_>, mut budget: usize) -> Option<Replies> {
    // Counting names is cheap, while a summary has to be read from the parser.
    room_after_names(path, budget)?;
    let (depth, mut some_reply, mut all_reply) = (path.depth(), false, true);
    let fits = path.walk(&mut |path| {
        let command = path.leaf();
        if path.depth() == depth || !command.is_runnable() {
            return true;
        }
        some_reply |= path.has_output();
        all_reply &= path.has_output();
        let shortest = BARE_LINE + command.name.len() + command.summary().len().min(SUMMARY);
        budget.checked_sub(shortest).map(|left| budget = left).is_some()
    });
    fits.then_some(if all_reply {
        Replies::All
    } else if some_reply {
        Replies::Marked
    } else {
        Replies::Unsaid
    })
}

/// What is left of `budget` after lines with only the names of the commands that have none under them.
fn room_after_names(path: &mut Path<'_>, mut budget: usize) -> Option<usize> {
    for (index, child) in path.leaf().commands.iter().enumerate().filter(|(_, child)| !child.hidden) {
        budget = if child.is_stub && !child.may_nest {
            budget.checked_sub(BARE_LINE + child.name.len())?
        } else {
            path.enter(index);
            let left = room_after_names(path, budget);
            path.leave();
            left?
        };
    }
    Some(budget)
}

/// Whether the group also runs alone with arguments of its own, which no other page describes.
fn is_only_page(path: &Path<'_>) -> bool {
    path.leaf().is_runnable() && path.leaf().args.iter().any(|arg| arg.is_visible() && !arg.global)
}

struct Index<'i, 'a> {
    out: &'i mut Records,
    path: &'i mut Path<'a>,
    commands: Commands,
    flags: Flags,
    replies: Replies,
    limit: usize,
}

impl Index<'_, '_> {
    /// Returns whether the page is within its limit.
    fn push(&mut self, alias: &str, remark: &str) -> bool {
        self.push_head(alias, remark);
        let (start, under) = (self.out.len(), self.path.depth());
        let marks_out = self.replies == Replies::Marked;
        let (fits, limit) = match self.commands {
            Commands::Each(style) => {
                let (out, limit) = (&mut *self.out, self.limit);
                let listing = Listing { under, style, summary: SUMMARY, marks_out };
                let fits = self.path.walk(&mut |path| {
                    if path.depth() > under && path.leaf().is_runnable() {
                        listing.push(out, path, "");
                    }
                    out.len() - start <= limit
                });
                (fits && (style == Style::Full || out.len() - start <= limit - limit / 3), limit)
            }
            Commands::Folded(summary) | Commands::Top(summary) => {
                (self.push_folded(Listing { under, style: Style::Key, summary, marks_out }), self.limit)
            }
            Commands::Named => (self.push_names(), self.limit),
        };
        let lines = self.out.len() - start;
        match self.replies {
            Replies::All => {}
            Replies::Marked if matches!(self.commands, Commands::Each(_)) => {
                self.out.start("note --agent-out gives compact errors, and compact results where out=1");
            }
            _ => push_out_note(self.out),
        }
        if self.commands != Commands::Named {
            push_examples(self.out, self.path);
        }
        push_more(
            self.out,
            self.path,
            if self.commands == Commands::Each(Style::Full) { "" } else { "for flags; or ask" },
        );
        let is_exempt =
            self.commands == Commands::Each(Style::Full) && self.flags == Flags::Described && is_only_page(self.path);
        fits && if is_exempt { lines < limit && self.out.len() < LONGEST_INDEX } else { self.out.len() < limit }
    }

    fn push_head(&mut self, alias: &str, remark: &str) {
        let (out, path) = (&mut *self.out, &*self.path);
        let (command, is_last_level) = (path.leaf(), self.commands == Commands::Named);
        push_header(out, "ah1", path, alias);
        if is_last_level {
            out.summary(command.prose(), TAIL);
        } else {
            out.purpose(command.prose(), OWN_ROOM);
        }
        if !remark.is_empty() {
            out.start("note ").put(remark);
        }
        // Told only at the end of the page, an agent walks down the groups instead.
        if matches!(self.commands, Commands::Top(_)) {
            out.start("note ask next, to get the right command and its flags in one call:").text(&path.typed_title());
            out.put(QUESTION);
        }
        let style = if self.flags == Flags::InUse { Style::Full } else { Style::Use };
        push_uses(out, path, style, self.replies == Replies::All);
        match self.flags {
            Flags::Described => _ = ArgRecords { from: path.depth(), ..ArgRecords::default() }.push(out, path),
            Flags::InUse => {}
            Flags::Named => {
                let mut start = "note flags=";
                for arg in command.args.iter().filter(|arg| arg.is_visible() && !arg.positional) {
                    if out.len() < LONGEST_INDEX / 2 {
                        if start.is_empty() { out.put("|") } else { out.start(std::mem::take(&mut start)) }
                            .value(&arg.name);
                    }
                }
                out.put(if start.is_empty() { " :: named only" } else { "" });
            }
        }
        push_notes(out, path, path.depth(), "");
        if !is_last_level {
            push_extra_help(out, path, OWN_ROOM);
        }
    }

    /// Lists the commands in the last one. Returns whether the page is still within its limit.
    fn push_folded(&mut self, listing: Listing) -> bool {
        let (is_top, descends) = (self.path.depth() == listing.under, matches!(self.commands, Commands::Folded(_)));
        for (index, child) in self.path.leaf().commands.iter().enumerate() {
            // Below the top only groups have lines, so the others need not be read from the parser.
            if child.hidden || !is_top && child.is_stub && !child.may_nest {
                continue;
            }
            self.path.enter(index);
            let is_group = self.path.leaf().is_group();
            if is_group {
                self.push_group(listing);
            } else if is_top {
                listing.push(self.out, self.path, "");
            }
            let fits = self.out.len() <= self.limit && (!(is_group && descends) || self.push_folded(listing));
            self.path.leave();
            if !fits {
                return false;
            }
        }
        true
    }

    /// One line for a group, with the names in it unless the index stops at the top.
    fn push_group(&mut self, listing: Listing) {
        let (command, start) = (self.path.leaf(), self.out.len());
        Signature { out: self.out.start("cmd"), path: self.path, style: Style::Key }.push(
            Some(listing.under),
            End::Folded,
            false,
        );
        let (mut before, after) = if command.is_runnable() { (" [", "]") } else { (" <", ">") };
        if matches!(self.commands, Commands::Top(_)) {
            return self.out.put(before).put("cmd").put(after).summary(command.summary(), listing.summary);
        }
        for (index, child) in command.commands.iter().enumerate().filter(|(_, child)| !child.hidden) {
            let mut is_runnable = child.is_stub && !child.may_nest;
            if !is_runnable {
                self.path.enter(index);
                is_runnable = self.path.leaf().is_runnable();
                self.path.leave();
            }
            if is_runnable {
                self.out.put(std::mem::replace(&mut before, "|")).value(&child.name);
            }
        }
        if before != "|" && !command.is_runnable() {
            return self.out.truncate(start);
        }
        self.out.put(if before == "|" { after } else { "" }).summary(command.summary(), listing.summary);
    }

    /// As many of the names at the top as fit.
    fn push_names(&mut self) -> bool {
        let (mut before, mut unlisted) = ("\ncmd <", 0);
        for child in self.path.leaf().commands.iter().filter(|child| !child.hidden) {
            if unlisted == 0 && self.out.len() + child.name.len() < LONGEST_INDEX - TAIL {
                self.out.put(std::mem::replace(&mut before, "|")).value(&child.name);
            } else {
                unlisted += 1;
            }
        }
        self.out.put(if before == "|" { "> :: _" } else { "" });
        if unlisted > 0 {
            self.out.start("note unlisted=").number(unlisted).put(" :: more commands; ask for them in words");
        }
        true
    }
}

/// How to write `cmd` records.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    /// The depth of the group whose `use` record they complete.
    pub(crate) under: usize,
    pub(crate) style: Style,
    /// The most bytes of a summary.
    pub(crate) summary: usize,
    /// Marks the commands that answer `--agent-out` with a result.
    pub(crate) marks_out: bool,
}

impl Listing {
    /// Adds the line of the last command, and its author's notes. `alias` is the name that it was asked about by.
    #[inline(never)]
    pub(crate) fn push(self, out: &mut Records, path: &Path<'_>, alias: &str) {
        Signature { out: out.start("cmd"), path, style: self.style }.push(Some(self.under), End::Run, false);
        if !alias.is_empty() {
            out.pair("alias", alias);
        }
        if path.effect() == Some(Effect::Destructive) {
            out.put(" effect=destructive");
        }
        out.put(if self.marks_out && path.has_output() { " out=1" } else { "" });
        out.summary(path.leaf().summary(), self.summary);
        if !path.leaf().notes.is_empty() {
            push_notes(out, path, path.depth(), &path.names_below(self.under));
        }
    }
}

/// A `use` record for each way of calling a group.
#[inline(never)]
pub(super) fn push_uses(out: &mut Records, path: &Path<'_>, style: Style, offers_out: bool) {
    push_use(out, path, style, End::Subcommand, offers_out);
    if path.leaf().is_runnable() {
        push_use(out, path, Style::Use, End::Run, false);
    }
    if path.leaf().external {
        out.start("note any other <cmd> is passed on as an external command");
    }
}

/// Adds the record that ends an index. Unless `lead` is empty, it goes on to teach asking.
#[inline(never)]
pub(crate) fn push_more(out: &mut Records, path: &Path<'_>, lead: &str) {
    let title = path.typed_title();
    out.start("more?").text(&title).put(" <cmd> --agent-help");
    if !lead.is_empty() {
        out.put(" :: ").put(lead).put(":").text(&title).put(QUESTION);
    }
}
