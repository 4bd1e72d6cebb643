//! The pages that answer `--agent-help`.

mod all;
mod args;
mod conflicts;
mod detail;
mod human;
mod index;

pub(crate) use all::all;
pub(crate) use human::human_help;

use crate::argv::AGENT_HELP;
use crate::chain::Chain;
use crate::model::{Command, Effect};
use crate::program::Program;
use crate::prose;
use crate::record::Records;
use crate::signature::{End, Style, signature};
use crate::source::Source;

/// The index of a command that has subcommands, else its detail page.
pub(crate) fn page(program: &mut Program, source: &mut dyn Source, path: &[usize], budget: usize) -> String {
    if program.at(path).is_group() {
        index::index(program, source, path, budget, ["", "for flags; =all for everything"]).finish()
    } else {
        detail::page(&program.chain(path)).finish()
    }
}

/// Adds a `use` record.
pub(crate) fn push_use(out: &mut Records, chain: &Chain<'_>, style: Style, end: End) {
    out.start("use").text(&chain.program.typed_name()).text(&signature(chain, style, end));
}

/// Starts an `ah1` or `ah2` record: the path, and what an agent should know before running it.
fn push_header(out: &mut Records, prefix: &'static str, chain: &Chain<'_>) {
    let command = chain.leaf();
    out.start(prefix).text(&chain.title());
    if let Some(effect) = command.effect.filter(|&effect| effect > Effect::Read) {
        out.pair("effect", effect.word());
    }
    if command.requires_auth == Some(true) {
        out.pair("auth", "1");
    }
    if command.interactive {
        out.pair("interactive", "1");
    }
}

/// Adds the record that ends an index. `gap` says what the page left out, if anything.
fn push_more(out: &mut Records, program: &Program, gap: &str) {
    out.start("more?").text(&program.typed_name()).text("<cmd>").text(AGENT_HELP);
    if !gap.is_empty() {
        out.purpose(gap);
    }
}

fn summary(command: &Command) -> String {
    prose::summary(&command.about, &command.long_about)
}
