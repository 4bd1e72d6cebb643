//! The list of commands, at the richest of three levels that fits the budget.

use super::args::{Prose, describe};
use super::detail::push_examples;
use super::{push_header, push_more, push_use, summary};
use crate::chain::Chain;
use crate::model::{Command, Effect};
use crate::program::{Program, Reach};
use crate::prose::terse;
use crate::record::{Records, push_list};
use crate::signature::{End, Style, signature};
use crate::source::Source;

/// `gaps` say what the page leaves out when it has every flag, and when it has not.
pub(super) fn index(
    program: &mut Program,
    source: &mut dyn Source,
    path: &[usize],
    budget: usize,
    gaps: [&str; 2],
) -> Records {
    let could_fit = program.expand_under(source, path, Reach::Visible { bytes: budget });
    // An index without flags is read together with a detail page, so it leaves room for one.
    let levels = [(Style::Full, gaps[0], budget), (Style::Key, gaps[1], budget - budget / 3)];
    for (style, gap, limit) in levels.into_iter().filter(|_| could_fit) {
        let chain = program.chain(path);
        let mut lines = Records::default();
        if push_commands(&mut lines, &chain, style, limit) {
            // No other page describes the root's flags, so they give way only to keep an index complete.
            let page = assemble(&chain, &lines, gap, (style == Style::Full).then_some(budget));
            if page.len() <= budget {
                return page;
            }
        }
    }
    program.expand_under(source, path, Reach::Groups { top: path.len() });
    let chain = program.chain(path);
    let mut lines = Records::default();
    for command in chain.leaf().visible_commands() {
        push_folded(&mut lines, &chain.child(command));
    }
    assemble(&chain, &lines, gaps[1], None)
}

/// The command's own arguments get records, unless that takes a complete index past its `room`.
fn assemble(chain: &Chain<'_>, lines: &Records, gap: &str, room: Option<usize>) -> Records {
    let command = chain.leaf();
    let purpose = summary(command);
    let mut tail = lines.clone();
    push_examples(&mut tail, chain);
    push_more(&mut tail, chain.program, gap);

    // This is the only page of a command that also runs alone, so its own arguments always show.
    let is_only_page = command.is_runnable() && command.visible_args().any(|arg| arg.positional || !arg.global);
    let prose = if room.is_some() { Prose::fitting(command) } else { Prose::MainClause };
    let mut head = Records::default();
    push_head(&mut head, chain, &purpose, Style::Use);
    describe(chain, chain.depth(), prose).iter().for_each(|arg| head.append(&arg.records));
    if !is_only_page && room.is_some_and(|room| head.len() + tail.len() > room) {
        head = Records::default();
        push_head(&mut head, chain, &purpose, Style::Full);
    }
    head.append(&tail);
    head
}

/// The `ah1` record, and a `use` record for each way of calling the command.
pub(super) fn push_head(out: &mut Records, chain: &Chain<'_>, purpose: &str, style: Style) {
    push_header(out, "ah1", chain);
    out.purpose(purpose);
    push_uses(out, chain, style);
}

pub(super) fn push_uses(out: &mut Records, chain: &Chain<'_>, style: Style) {
    push_use(out, chain, style, End::Subcommand);
    if chain.leaf().is_runnable() {
        push_use(out, chain, Style::Use, End::Run);
    }
    if chain.leaf().external {
        out.start("note").text("any other <cmd> is passed on as an external command");
    }
}

/// A line for every runnable command under `chain`. Returns whether they fit `budget`.
fn push_commands(out: &mut Records, chain: &Chain<'_>, style: Style, budget: usize) -> bool {
    chain.leaf().visible_commands().all(|command| {
        let chain = chain.child(command);
        if command.is_runnable() {
            push_command(out, &chain, style);
        }
        out.len() <= budget && push_commands(out, &chain, style, budget)
    })
}

fn push_command(out: &mut Records, chain: &Chain<'_>, style: Style) {
    let command = chain.leaf();
    out.start("cmd").text(&signature(chain, style, End::Listed));
    if command.effect == Some(Effect::Destructive) {
        out.pair("effect", Effect::Destructive.word());
    }
    let purpose = summary(command);
    out.purpose(&if style == Style::Full { purpose } else { terse(&purpose) });
}

/// A command's own line, or one line for the names in a group and one for each group in it.
fn push_folded(out: &mut Records, chain: &Chain<'_>) {
    let command = chain.leaf();
    if !command.is_group() {
        return push_command(out, chain, Style::Key);
    }
    let runnable = command.visible_commands().filter(|child| child.is_runnable());
    let names: Vec<_> = runnable.map(|child: &Command| child.name.as_str()).collect();
    if !names.is_empty() || command.is_runnable() {
        let mut line = signature(chain, Style::Key, End::Folded) + " ";
        let (open, close) = if command.is_runnable() { ('[', ']') } else { ('<', '>') };
        if !names.is_empty() {
            line.push(open);
            push_list(&mut line, &names);
            line.push(close);
        }
        out.start("cmd").text(line.trim_end()).purpose(&terse(&summary(command)));
    }
    for group in command.visible_commands().filter(|child| child.is_group()) {
        push_folded(out, &chain.child(group));
    }
}
