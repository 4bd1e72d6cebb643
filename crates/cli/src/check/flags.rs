//! Compares the flags that people are told about with those that agents are.

use std::collections::{BTreeSet, HashSet};

use super::human::Help;
use super::page::Page;
use super::signature::Target;
use super::{AGENT_HELP, Check, HELP};
use crate::process::Ending;
use crate::trouble::Trouble;

/// Flags about the program and not its work, which either kind of help may leave out.
const DESCRIBING: [&str; 8] =
    [HELP, "--version", AGENT_HELP, "--agent-out", "--agent-fields", "--agent-catalog", "--help-dump-opencli", "-help"];

#[derive(Clone, Copy)]
enum Reader {
    Agent,
    Person,
}

impl Check<'_> {
    pub(super) fn compare_flags(&mut self, target: &Target, page: &Page, help: &Help) -> Result<(), Trouble> {
        let on_page = page.flags();
        let in_help: HashSet<_> = help.flags().cloned().collect();
        let call = self.runner.shown(&target.with(AGENT_HELP));
        for flag in &on_page {
            let flag = std::slice::from_ref(flag);
            if !in_help.contains(&flag[0]) && !self.is_excused(flag, target, Reader::Person)? {
                let message = format!("{} is on the page, but not in --help", flag[0]);
                self.report.add(&call, "flag-not-in-help", message, "take it off the page, or add it to --help");
            }
        }
        // A hand-written program may have one help page for all its commands.
        let is_shared = !target.is_root() && self.root_help == help.text;
        for spellings in unstated(page, &on_page, help).into_iter().filter(|_| !is_shared) {
            if !self.is_excused(&spellings, target, Reader::Agent)? {
                let message = format!("{} is in --help, but not on the page", spellings.join(", "));
                self.report.add(&call, "flag-not-on-page", message, "add it to the page, or pass --ignore-flag");
            }
        }
        if target.is_root() {
            self.root_help.clone_from(&help.text);
        }
        self.pages.insert(target.clone(), on_page.into_iter().collect());
        self.helps.insert(target.clone(), in_help);
        Ok(())
    }

    /// Whether `reader` needs no word of this flag here: it is exempt, or a parent's help has it.
    fn is_excused(&mut self, spellings: &[String], target: &Target, reader: Reader) -> Result<bool, Trouble> {
        let is_exempt = |flag: &String| {
            DESCRIBING.contains(&flag.as_str()) || flag.starts_with("--jelp") || self.args.ignore_flag.contains(flag)
        };
        if spellings.iter().any(is_exempt) || matches!(spellings, [only] if ["-h", "-?", "-V"].contains(&only.as_str()))
        {
            return Ok(true);
        }
        for ancestor in target.ancestors() {
            let declared = self.declared(&ancestor, reader)?;
            if spellings.iter().any(|flag| declared.contains(flag)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A group that no index lists owes no help, so it is asked only now, and its silence is no fault.
    fn declared(&mut self, group: &Target, reader: Reader) -> Result<&HashSet<String>, Trouble> {
        let (known, flag) = match reader {
            Reader::Agent => (&mut self.pages, AGENT_HELP),
            Reader::Person => (&mut self.helps, HELP),
        };
        if !known.contains_key(group) {
            let flags = match (self.runner.run(&group.with(flag))?, reader) {
                (Ending::Exited(output), Reader::Agent) => {
                    Page::read(&output, group).iter().flat_map(Page::flags).collect()
                }
                (Ending::Exited(output), Reader::Person) => {
                    Help::read(&output).iter().flat_map(Help::flags).cloned().collect()
                }
                _ => HashSet::new(),
            };
            known.insert(group.clone(), flags);
        }
        Ok(&known[group])
    }
}

/// The flags in `help` that `page` does not have, each with all its spellings.
fn unstated(page: &Page, on_page: &BTreeSet<String>, help: &Help) -> Vec<Vec<String>> {
    // A v0.1 index has no record in which the program's own flags could stand.
    if page.is_index && page.records("use").next().is_none() {
        return Vec::new();
    }
    // A group's help may cover its commands' flags too.
    let listed: HashSet<_> = page.signature_flags("cmd").collect();
    let has_row: HashSet<_> = help.rows.iter().flatten().collect();
    // In a usage line, nothing tells which long flag `-v` stands for.
    let only_in_usage =
        help.usage.iter().filter(|flag| !page.is_index && flag.starts_with("--") && !has_row.contains(flag));
    let declared = help.rows.iter().cloned().chain(only_in_usage.map(|flag| vec![flag.clone()]));
    declared.filter(|spellings| !spellings.iter().any(|flag| on_page.contains(flag) || listed.contains(flag))).collect()
}
