//! `--agent-help=all`: everything at and under a command, on one page.

use super::index::{index, push_more, push_uses};
use super::{ArgRecords, End, Style, push_examples, push_extra_help, push_header, push_notes, push_use};
use crate::text::Records;
use crate::tree::Path;

/// As much as fits the budget, with a note at the top if that is not everything.
pub(crate) fn all(path: &mut Path<'_>, alias: &str) -> String {
    let budget = path.tree.settings.all_budget;
    let (remark, limit) = if path.leaf().is_group() {
        ("later paragraphs were left out; =all on a command gives them", budget)
    } else {
        ("later paragraphs were left out; --help gives them", usize::MAX)
    };
    let page = whole(path, budget, alias).or_else(|| render(path, limit, alias, 0, remark));
    page.unwrap_or_else(|| index(path, budget, alias, "too large for one page, so descriptions of flags were left out"))
}

/// The page with every word of the author's, if that fits in `budget` bytes.
pub(crate) fn whole(path: &mut Path<'_>, budget: usize, alias: &str) -> Option<String> {
    render(path, budget, alias, usize::MAX, "")
}

/// `room` is the bytes that the later paragraphs of one description may take.
#[inline(never)]
fn render(path: &mut Path<'_>, budget: usize, alias: &str, room: usize, remark: &str) -> Option<String> {
    let (mut out, top) = (Records::default(), path.depth());
    let mut args = ArgRecords { room, stated: Some(Vec::new()), ..ArgRecords::default() };
    let fits = path.walk(&mut |path| {
        let (command, is_top) = (path.leaf(), path.depth() == top);
        push_header(
            &mut out,
            if is_top && command.is_group() { "ah1" } else { "ah2" },
            path,
            if is_top { alias } else { "" },
        );
        out.purpose(command.prose(), room);
        if is_top && !remark.is_empty() {
            out.start("note ").put(remark);
        }
        if command.is_group() {
            push_uses(&mut out, path, Style::Use, false);
        } else {
            push_use(&mut out, path, Style::Use, End::Run, path.has_output());
        }
        // This may be the first page that an agent reads, so it starts with the root's flags too.
        args.is_own_only = !is_top;
        args.push(&mut out, path);
        for depth in if is_top { 0 } else { path.depth() }..=path.depth() {
            push_notes(&mut out, path, depth, "");
        }
        push_extra_help(&mut out, path, room);
        if is_top && cfg!(feature = "out") {
            out.start("note --agent-out gives compact errors, and compact results where a use line has it;");
            out.put(" --agent-fields a,b keeps only those columns");
        }
        push_examples(&mut out, path);
        out.len() < budget
    });
    if path.leaf().is_group() {
        push_more(&mut out, path, "");
    }
    (fits && out.len() < budget).then(|| out.finish())
}
