//! The page of one command.

use super::{ArgRecords, End, Style, push_examples, push_extra_help, push_header, push_notes, push_out_note, push_use};
use crate::model::Arg;
use crate::text::{self, Records};
use crate::tree::{Path, Place};

/// A page has all of the author's text if that fits in this many bytes.
const BUDGET: usize = 3_000;

/// The bytes for the later paragraphs of the command's description, and for those of each argument's.
type Room = (usize, usize);
const LEAST_ROOM: Room = (400, 0);
const MORE_ROOM: [Room; 3] = [(usize::MAX, usize::MAX), (1_200, 300), (800, 0)];

/// A summary of no more words than this is a label, which the index has given.
const LABEL_WORDS: usize = 3;

/// How to write a command's page.
#[derive(Clone, Copy, Default)]
pub(crate) struct Detail<'a> {
    /// The name that the command was asked about by.
    pub(crate) alias: &'a str,
    /// The page is part of an answer, which has no index before it and ends with the root's flags.
    pub(crate) is_in_answer: bool,
    /// See [`ArgRecords::focus`].
    pub(crate) focus: Option<&'a dyn Fn(&Arg) -> bool>,
}

impl Detail<'_> {
    /// Adds the page, with as many of the author's paragraphs as fit.
    #[inline(never)]
    pub(crate) fn push(&self, out: &mut Records, path: &Path<'_>) {
        let start = out.len();
        // Most commands have no second paragraph, so the least room is tried first.
        let (is_cut, least) = (self.push_with(out, path, LEAST_ROOM), out.len() - start);
        if !is_cut || least > BUDGET {
            return;
        }
        for room in MORE_ROOM.into_iter().chain([LEAST_ROOM]) {
            out.truncate(start);
            self.push_with(out, path, room);
            if out.len() - start <= BUDGET {
                return;
            }
        }
    }

    /// Returns whether anything was left out.
    #[inline(never)]
    fn push_with(&self, out: &mut Records, path: &Path<'_>, (own_room, room): Room) -> bool {
        let (prose, top) = (path.leaf().prose(), path.tree.top());
        push_header(out, "ah2", path, self.alias);
        let is_label = |text: &str| {
            let is_lower_case = text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b' ');
            is_lower_case && text::parts(text, b' ').count() <= LABEL_WORDS
        };
        let is_on_index =
            path.depth() == top + 1 && !self.is_in_answer && matches!(prose.texts(), [text, ""] if is_label(text));
        let mut is_cut = prose.len() > 0 && !is_on_index && out.purpose(prose, own_room);
        push_use(out, path, Style::Use, End::Run, false);

        let mut args = ArgRecords { room, from: top + 1, focus: self.focus, ..ArgRecords::default() };
        args.offers_out = path.has_output();
        if !self.is_in_answer {
            push_root_flags(out, path, &args.places(path));
        }
        is_cut |= args.push(out, path);
        // What is true of a group is true of each command in it.
        for depth in 0..=path.depth() {
            push_notes(out, path, depth, "");
        }
        is_cut |= push_extra_help(out, path, own_room);
        if path.depth() <= top && !path.has_output() {
            push_out_note(out);
        }
        push_examples(out, path);
        if is_cut {
            out.start("more?").text(&path.title()).put(" --agent-help=all :: for what was left out");
        }
        is_cut
    }
}

/// Names the flags of the program itself that work here and have no record on the page.
fn push_root_flags(out: &mut Records, path: &Path<'_>, described: &[Place]) {
    for depth in 0..path.depth().min(path.tree.top() + 1) {
        for is_global in [true, false] {
            let mut names = Vec::new();
            for (index, arg) in path.at(depth).args.iter().enumerate() {
                let place = Place { depth, index };
                let is_flag = arg.is_visible() && !arg.positional && arg.global == is_global;
                if is_flag && path.can_take(place) && !described.contains(&place) && !path.is_redeclared(place) {
                    text::add(&mut names, &arg.name);
                }
            }
            if names.is_empty() {
                continue;
            }
            out.start("note");
            if is_global {
                out.items("inherited", &names);
            } else {
                out.pair("before", &path.at(depth + 1).name).items("flags", &names);
            }
        }
    }
}
