//! `agent-help check`: asks a program for its help, as an agent would, and judges the answers.

mod documents;
mod examples;
mod flags;
mod human;
mod opencli;
mod page;
mod report;
mod signature;
mod term;

use std::collections::{HashMap, HashSet, VecDeque};
use std::ffi::OsString;
use std::time::Duration;

use agent_help_core::{BREADCRUMB, read};

use crate::catalog::Catalog;
use crate::process::{Ending, Output, Runner};
use crate::trouble::Trouble;
use crate::{input, output};
use human::Help;
use page::Page;
pub(crate) use report::CheckReport;
use report::Tokens;
use signature::Target;

const AGENT_HELP: &str = "--agent-help";
const HELP: &str = "--help";

/// A line of progress is printed after every so many pages.
const PROGRESS_STEP: usize = 25;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Also report what the validator of AHF v0.1 rejects
    #[arg(long)]
    strict: bool,
    /// Also run each page's examples, for real
    #[arg(long)]
    examples: bool,
    /// Also have the program parse each page's examples, with --agent-check
    #[arg(long)]
    parse_examples: bool,
    /// A flag that need not be in both kinds of help
    #[arg(long, value_name = "FLAG", allow_hyphen_values = true)]
    ignore_flag: Vec<String>,
    /// Time allowed for each call
    #[arg(long, default_value = "10s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// Bytes allowed from each call
    #[arg(long, default_value_t = 16 << 20, value_name = "BYTES")]
    max_output: u64,
    /// Most pages to ask for
    #[arg(long, default_value_t = 2_000, value_name = "COUNT")]
    max_pages: usize,
    /// The program, and any words that start it
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

pub(crate) fn run(args: &Args) -> Result<CheckReport, Trouble> {
    let runner = Runner::new(&args.program, args.timeout, args.max_output)?;
    let (report, tokens) = (CheckReport::default(), Tokens::default());
    let (catalog, withheld, pages, helps, unstated_by_groups, root_help) = Default::default();
    let mut check =
        Check { args, runner, report, tokens, catalog, withheld, pages, helps, unstated_by_groups, root_help };
    if let Some(root) = check.root()? {
        // The walk needs the catalog, for examples and for the commands that no index lists.
        check.documents(&root)?;
        check.walk(&root)?;
    }
    Ok(check.report)
}

struct Check<'a> {
    args: &'a Args,
    runner: Runner,
    report: CheckReport,
    tokens: Tokens,
    catalog: Option<Catalog>,
    /// The optional flags that the program knows and keeps off its pages, each with the path of its command.
    withheld: HashSet<(Vec<String>, String)>,
    /// The flags that each command declares to agents, and to people. Its subcommands may repeat them.
    pages: HashMap<Target, HashSet<String>>,
    helps: HashMap<Target, HashSet<String>>,
    /// Each flag that is in a group's help and not on its index, with all its spellings.
    unstated_by_groups: Vec<(Target, Vec<String>)>,
    root_help: String,
}

impl Check<'_> {
    /// The root's page, if it is sound. A program that gives none may take any word for an order.
    fn root(&mut self) -> Result<Option<Page>, Trouble> {
        let root = Target::default();
        let page = self.page(&root, true)?.filter(|page| page.is_sound);
        if page.is_none() {
            self.report.skip("everything past the root, which gives no valid page");
            self.help(&root, None)?;
        }
        Ok(page)
    }

    fn walk(&mut self, root: &Page) -> Result<(), Trouble> {
        let mut seen = HashSet::from([Target::default()]);
        let mut queue = VecDeque::from([Target::default()]);
        let mut listed = HashSet::new();
        let mut done = 0;
        while let Some(target) = queue.pop_front() {
            if done == self.args.max_pages {
                let message = format!("there are more than {done} pages");
                self.report.add(self.runner.shown(&[]), "too-many-pages", message, "raise --max-pages");
                // A page that was not read may have a group's flag, so those are not judged.
                return Ok(());
            }
            let page =
                if target.is_root() { Some(root.clone()) } else { self.page(&target, listed.contains(&target))? };
            if let Some(page) = page {
                self.examine(&target, &page, root)?;
                for child in page.commands(&target).into_iter().chain(self.unlisted(&target, &page)) {
                    // `cmd node add` does not list the group `node`, which may have a page all the same.
                    queue.extend(child.ancestors().chain([child.clone()]).filter(|it| seen.insert(it.clone())));
                    listed.insert(child);
                }
            }
            done += 1;
            if done % PROGRESS_STEP == 0 {
                output::tell(&format!("checked {done} of {} pages", seen.len()));
            }
        }
        self.compare_flags_of_groups();
        Ok(())
    }

    /// The commands under `target` by the catalog's account, if its index had no room for them all.
    fn unlisted(&mut self, target: &Target, page: &Page) -> Vec<Target> {
        let Some(count) = page.records("note").find_map(|note| note.get("unlisted")) else { return Vec::new() };
        let Some(catalog) = &self.catalog else {
            let call = self.runner.shown(&target.with(AGENT_HELP));
            self.report.skip(format!("{} unlisted by `{call}`: there is no catalog to name them", count.text()));
            return Vec::new();
        };
        target.descendants(catalog)
    }

    fn examine(&mut self, target: &Target, page: &Page, root: &Page) -> Result<(), Trouble> {
        let help = self.help(target, Some(page))?;
        self.report.measure(target, page, help.as_ref(), &mut self.tokens)?;
        if let Some(help) = help.filter(|_| page.is_sound) {
            self.compare_flags(target, page, &help)?;
        }
        if (self.args.examples || self.args.parse_examples) && page.is_sound {
            self.try_examples(page, root)?;
        }
        Ok(())
    }

    /// Asks for a command's page and lints it. To give none is a finding only if one `is_owed`.
    fn page(&mut self, target: &Target, is_owed: bool) -> Result<Option<Page>, Trouble> {
        let words = target.with(AGENT_HELP);
        let Some(output) = self.call(&words)? else { return Ok(None) };
        let mend = if target.is_root() {
            "answer it with an ah1 or ah2 page on stdout, and exit with 0"
        } else {
            "give the command its own page, or take it off the index"
        };
        match Page::read(&output, target) {
            Ok(mut page) => {
                page.is_sound = self.lint(&words, &page.text);
                Ok(Some(page))
            }
            Err(_) if !is_owed => Ok(None),
            Err(cause) => {
                self.report.add(self.runner.shown(&words), "missing-page", cause, mend);
                Ok(None)
            }
        }
    }

    /// Asks for a command's help for people. The root's must have the breadcrumb.
    fn help(&mut self, target: &Target, page: Option<&Page>) -> Result<Option<Help>, Trouble> {
        let words = target.with(HELP);
        let Some(output) = self.call(&words)? else { return Ok(None) };
        let (call, help) = (self.runner.shown(&words), Help::read(&output));
        match &help {
            // bpaf, for one, gives a command's help only once its parents have what they require.
            None if !target.is_root() && page.is_some_and(Page::needs_values_above) => {
                self.report
                    .skip(format!("`{call}`: it was refused, perhaps for a value that a parent command requires"));
            }
            None => self.report.add(call, "missing-help", output.complaint(), "answer --help with a help page"),
            Some(help) if Page::is_page(&help.text) => {
                self.report.skip("comparing flags: --help answers with the page for agents in this environment");
                return Ok(None);
            }
            Some(help) if target.is_root() && !help.text.contains(AGENT_HELP) => {
                let mend = format!("end it with `{BREADCRUMB}`");
                self.report.add(call, "missing-breadcrumb", "it does not mention --agent-help", mend);
            }
            Some(_) => {}
        }
        Ok(help)
    }

    /// Runs the program. `None` says that it passed a limit, which is then a finding.
    fn call(&mut self, words: &[String]) -> Result<Option<Output>, Trouble> {
        let (rule, message, mend) = match self.runner.run(words)? {
            Ending::Exited(output) => return Ok(Some(output)),
            Ending::TimedOut => {
                let message = format!("it did not end within {}", humantime::format_duration(self.args.timeout));
                ("timeout", message, "answer without waiting for anything, or raise --timeout")
            }
            Ending::Overflowed => {
                let message = format!("it printed more than {} bytes", self.args.max_output);
                ("endless-output", message, "print one answer and exit, or raise --max-output")
            }
        };
        self.report.add(self.runner.shown(words), rule, message, mend);
        Ok(None)
    }

    /// Returns whether `text` has no mistakes. An extension is a finding, but not a mistake.
    fn lint(&mut self, words: &[String], text: &str) -> bool {
        let findings = read::lint(text, self.args.strict);
        findings.iter().for_each(|finding| self.report.add_lint(self.runner.shown(words), finding));
        findings.iter().all(|finding| finding.rule == read::Rule::Extension)
    }

    /// The text on stdout. `None` says that it is not UTF-8, which is then a finding.
    fn stdout(&mut self, words: &[String], output: Output) -> Option<String> {
        let report =
            |Trouble { message, hint, .. }| self.report.add(self.runner.shown(words), "not-text", message, hint);
        input::text(output.stdout).map_err(report).ok()
    }
}
