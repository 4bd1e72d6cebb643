//! `--agent-help=all`: everything at and under a command, on one page.

use super::args::{Prose, describe};
use super::detail::{push_examples, run_end};
use super::index::{index, push_head, push_uses};
use super::{push_header, push_more, push_use, summary};
use crate::chain::Chain;
use crate::program::{Program, Reach};
use crate::prose;
use crate::record::Records;
use crate::signature::Style;
use crate::source::Source;

pub(crate) fn all(program: &mut Program, source: &mut dyn Source, path: &[usize], budget: usize) -> String {
    let is_group = program.at(path).is_group();
    if program.expand_under(source, path, Reach::Visible { bytes: budget }) {
        let chain = program.chain(path);
        for prose in [Prose::Whole, Prose::FirstSentence] {
            let mut page = Page { out: Records::default(), prose, budget, top: path.len(), stated: Vec::new() };
            let fits = page.push_tree(&chain);
            let gap = if prose == Prose::Whole { "" } else { "long help was left out; =all on a command gives it" };
            if is_group {
                push_more(&mut page.out, program, gap);
            } else if prose == Prose::FirstSentence {
                page.out.start("note").text("long help was left out; --help gives it");
                return page.out.finish();
            }
            if fits && page.out.len() <= budget {
                return page.out.finish();
            }
        }
    }
    let gaps = ["for descriptions; =all on a command for everything", "for flags; =all on a command for everything"];
    index(program, source, path, budget, gaps).finish()
}

struct Page<'a> {
    out: Records,
    prose: Prose,
    budget: usize,
    /// The depth of the command that was asked about.
    top: usize,
    /// Each flag described so far, sorted by name, with the records that it was last given.
    stated: Vec<(&'a str, Records)>,
}

impl<'a> Page<'a> {
    /// Returns whether the page is still within its budget.
    fn push_tree(&mut self, chain: &Chain<'a>) -> bool {
        let command = chain.leaf();
        self.push_command(chain);
        self.out.len() <= self.budget && command.visible_commands().all(|child| self.push_tree(&chain.child(child)))
    }

    fn push_command(&mut self, chain: &Chain<'a>) {
        let command = chain.leaf();
        let is_top = chain.depth() == self.top;
        let purpose = summary(command);
        if is_top && command.is_group() {
            push_head(&mut self.out, chain, &purpose, Style::Use);
        } else {
            push_header(&mut self.out, "ah2", chain);
            self.out.purpose(&purpose);
            if command.is_group() {
                push_uses(&mut self.out, chain, Style::Use);
            } else {
                push_use(&mut self.out, chain, Style::Use, run_end(chain));
            }
        }
        // This may be the first page that an agent reads, so it starts with the root's flags too.
        self.push_args(chain, if is_top { 0 } else { chain.depth() });
        if self.prose == Prose::Whole {
            self.push_notes(chain, &purpose);
        }
        if is_top {
            self.out.start("note").text("--agent-out gives compact results and errors;");
            self.out.text("--agent-fields a,b keeps only those columns");
        }
        push_examples(&mut self.out, chain);
    }

    fn push_args(&mut self, chain: &Chain<'a>, from: usize) {
        let mut shared = Vec::new();
        for described in describe(chain, from, self.prose) {
            let name = described.arg.name.as_str();
            let known = self.stated.binary_search_by_key(&name, |&(stated, _)| stated);
            if known.is_ok_and(|at| self.stated[at].1.as_str() == described.records.as_str()) {
                shared.push(name);
                continue;
            }
            self.out.append(&described.records);
            match known {
                Ok(at) => self.stated[at].1 = described.records,
                Err(_) if described.arg.positional => {}
                Err(at) => self.stated.insert(at, (name, described.records)),
            }
        }
        if !shared.is_empty() {
            self.out.start("note").list("flags", &shared).purpose("as above");
        }
    }

    fn push_notes(&mut self, chain: &Chain<'_>, purpose: &str) {
        let command = chain.leaf();
        let whole = prose::whole(&command.about, &command.long_about);
        let rest = whole.strip_prefix(purpose).unwrap_or(&whole).trim_start_matches(['.', ';', ':', '。', ' ']);
        let notes = command.notes.iter().map(|note| prose::one_line(&chain.program.fill_in(note)));
        for note in [rest.to_owned()].into_iter().chain(notes).filter(|note| !note.is_empty()) {
            self.out.start("note").purpose(&note);
        }
        for (code, meaning) in &command.exit_codes {
            self.out.start("note").pair("exit", itoa::Buffer::new().format(*code)).purpose(&prose::one_line(meaning));
        }
    }
}
