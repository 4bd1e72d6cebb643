//! Compares the flags that people are told about with those that agents are.

use std::collections::{HashMap, HashSet};

use super::documents::ALL;
use super::human::{HELP_COMMAND, Help, lists_help_command};
use super::page::Page;
use super::signature::Target;
use super::{AGENT_HELP, Check, HELP};
use crate::process::Ending;
use crate::trouble::Trouble;

/// Flags about the program and not its work, which either kind of help may leave out.
const DESCRIBING: [&str; 11] = [
    HELP,
    "-help",
    "--version",
    AGENT_HELP,
    "--agent-out",
    "--agent-fields",
    "--agent-rows",
    "--agent-check",
    "--agent-yes",
    "--agent-catalog",
    "--help-dump-opencli",
];

#[derive(Clone, Copy)]
enum Reader {
    Agent,
    Person,
}

impl Check<'_> {
    pub(super) fn compare_flags(&mut self, target: &Target, page: &Page, help: &Help) -> Result<(), Trouble> {
        let on_page = page.flags();
        let mut in_help: HashSet<_> = help.flags().cloned().collect();
        let mut absent = Vec::new();
        for flag in &on_page {
            if !in_help.contains(flag) && !self.is_excused(std::slice::from_ref(flag), target, Reader::Person)? {
                absent.push(flag);
            }
        }
        // clap can keep a flag out of the long help and show it in the short one.
        if !absent.is_empty() && help.has_short_form() {
            in_help.extend(self.flags_in_help(&target.with("-h"))?);
        }
        // Where `--help` is made the short form, the long one is left to a command.
        let root_help = if target.is_root() { &help.text } else { &self.root_help };
        if absent.iter().any(|flag| !in_help.contains(*flag)) && lists_help_command(root_help) {
            let words = Vec::from_iter([HELP_COMMAND].into_iter().chain(target.names()).map(str::to_owned));
            in_help.extend(self.flags_in_help(&words)?);
        }
        for flag in absent.into_iter().filter(|flag| !in_help.contains(*flag)) {
            let call = self.runner.shown(&target.with(AGENT_HELP));
            let message = format!("{flag} is on the page, but not in --help");
            self.report.add(call, "flag-not-in-help", message, "take it off the page, or add it to --help");
        }
        // A hand-written program may have one help page for all its commands.
        let is_shared = !target.is_root() && self.root_help == help.text;
        let lacking = if is_shared { Vec::new() } else { self.lacking(target, page, help)? };
        for spellings in lacking {
            if page.is_index {
                self.unstated_by_groups.push((target.clone(), spellings));
            } else {
                self.report_unstated(target, &spellings);
            }
        }
        if target.is_root() {
            self.root_help.clone_from(&help.text);
        }
        self.pages.insert(target.clone(), on_page.into_iter().collect());
        self.helps.insert(target.clone(), in_help);
        Ok(())
    }

    /// The flags that `help` declares and `page` should have too, each with all its spellings.
    fn lacking(&mut self, target: &Target, page: &Page, help: &Help) -> Result<Vec<Vec<String>>, Trouble> {
        let mut lacking = Vec::new();
        for spellings in unstated(page, &help.without(page.prose().chain(self.description(target)))) {
            if !self.is_withheld(target, &spellings) && !self.is_excused(&spellings, target, Reader::Agent)? {
                lacking.push(spellings);
            }
        }
        // The text around a parser's help may list another program's flags, and a long page leaves it out.
        if !lacking.is_empty()
            && page.is_cut()
            && let Some(whole) = self.quiet_page(target, ALL)?
        {
            let declared = help.without(whole.prose());
            lacking.retain(|spellings| declared.flags().any(|flag| spellings.contains(flag)));
        }
        Ok(lacking)
    }

    /// Whether the command, or one above it, keeps this flag off its page on purpose.
    fn is_withheld(&self, target: &Target, spellings: &[String]) -> bool {
        let path: Vec<_> = target.names().into_iter().map(str::to_owned).collect();
        let is_at =
            |depth| spellings.iter().any(|flag| self.withheld.contains(&(path[..depth].to_vec(), flag.clone())));
        (0..=path.len()).any(is_at)
    }

    /// The command's description in the catalog, which has the paragraphs that a long page leaves out.
    fn description(&self, target: &Target) -> Option<&str> {
        let names = target.names();
        self.catalog.as_ref()?.commands.iter().find(|command| command.path == names)?.description.as_deref()
    }

    /// A group's help may cover its commands' flags too, so it is judged once their pages have been read.
    pub(super) fn compare_flags_of_groups(&mut self) {
        let mut below: HashMap<Target, HashSet<&String>> = HashMap::new();
        for (target, flags) in &self.pages {
            for group in target.ancestors() {
                below.entry(group).or_default().extend(flags);
            }
        }
        let mut unstated = std::mem::take(&mut self.unstated_by_groups);
        unstated.retain(|(group, spellings)| {
            below.get(group).is_none_or(|flags| !spellings.iter().any(|flag| flags.contains(flag)))
        });
        for (group, spellings) in unstated {
            self.report_unstated(&group, &spellings);
        }
    }

    fn report_unstated(&mut self, target: &Target, spellings: &[String]) {
        let call = self.runner.shown(&target.with(AGENT_HELP));
        let message = format!("{} is in --help, but not on the page", spellings.join(", "));
        self.report.add(call, "flag-not-on-page", message, "add it to the page, or pass --ignore-flag");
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
        match reader {
            Reader::Agent => {
                if !self.pages.contains_key(group) {
                    let page = self.quiet_page(group, AGENT_HELP)?;
                    self.pages.insert(group.clone(), page.iter().flat_map(Page::flags).collect());
                }
                Ok(&self.pages[group])
            }
            Reader::Person => {
                if !self.helps.contains_key(group) {
                    self.helps.insert(group.clone(), self.flags_in_help(&group.with(HELP))?);
                }
                Ok(&self.helps[group])
            }
        }
    }

    /// The page that `flag` gives, if any. Nothing about it is a finding.
    fn quiet_page(&self, target: &Target, flag: &str) -> Result<Option<Page>, Trouble> {
        let Ending::Exited(output) = self.runner.run(&target.with(flag))? else { return Ok(None) };
        Ok(Page::read(&output, target).ok())
    }

    fn flags_in_help(&self, words: &[String]) -> Result<HashSet<String>, Trouble> {
        let Ending::Exited(output) = self.runner.run(words)? else { return Ok(HashSet::new()) };
        Ok(Help::read(&output).iter().flat_map(Help::flags).cloned().collect())
    }
}

/// The flags in `help` that `page` does not have, each with all its spellings.
fn unstated(page: &Page, help: &Help) -> Vec<Vec<String>> {
    // A v0.1 index has no record in which the program's own flags could stand.
    if page.is_index && page.records("use").next().is_none() {
        return Vec::new();
    }
    // A group's help may cover its commands' flags too.
    let stated: HashSet<_> = page.signature_flags("cmd").chain(page.flags()).collect();
    let has_row: HashSet<_> = help.rows.iter().flatten().collect();
    // In a usage line, nothing tells which long flag `-v` stands for.
    let only_in_usage =
        help.usage.iter().filter(|flag| !page.is_index && flag.starts_with("--") && !has_row.contains(flag));
    let declared = help.rows.iter().cloned().chain(only_in_usage.map(|flag| vec![flag.clone()]));
    declared.filter(|spellings| !spellings.iter().any(|flag| stated.contains(flag))).collect()
}
