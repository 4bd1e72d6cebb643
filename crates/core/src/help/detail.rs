//! The page of one command.

use super::args::{Prose, describe};
use super::{push_header, push_use, summary};
use crate::chain::Chain;
use crate::record::Records;
use crate::signature::{End, Style};
use crate::{example, prose};

pub(super) fn page(chain: &Chain<'_>) -> Records {
    let command = chain.leaf();
    let mut out = Records::default();
    let purpose = summary(command);
    push_header(&mut out, "ah2", chain);
    // Every level of the index gives the purpose of a top-level command.
    let top = chain.program.top();
    if !purpose.is_empty() && chain.depth() != top + 1 {
        out.purpose(&purpose);
    }
    push_use(&mut out, chain, Style::Use, run_end(chain));
    let mut is_cut = prose::is_cut(&purpose, &command.about, &command.long_about)
        || !command.notes.is_empty()
        || !command.exit_codes.is_empty();
    for described in describe(chain, top + 1, Prose::fitting(command)) {
        out.append(&described.records);
        is_cut |= described.is_cut;
    }
    if chain.has_output() {
        out.start("flag").text("--agent-out:bool opt").purpose("compact result");
    }
    push_examples(&mut out, chain);
    if is_cut {
        out.start("more?").text("--agent-help=all");
    }
    out
}

/// A program with no index mentions `--agent-out` in its `use` line.
pub(super) fn run_end(chain: &Chain<'_>) -> End {
    if chain.depth() <= chain.program.top() { End::RunWithOut } else { End::Run }
}

pub(super) fn push_examples(out: &mut Records, chain: &Chain<'_>) {
    for line in &chain.leaf().examples {
        out.start("ex").text(&example::with_name(chain.program, line));
    }
}
