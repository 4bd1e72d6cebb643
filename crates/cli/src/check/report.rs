//! What `check` found, and what each page costs.

use std::collections::{BTreeSet, HashSet};

use agent_help_clap::Reply;
use agent_help_core::read;
use schemars::JsonSchema;
use serde::Serialize;
use tiktoken_rs::CoreBPE;

use super::human::Help;
use super::page::Page;
use super::signature::Target;
use crate::output::{Report, counted};
use crate::trouble::Trouble;

/// The sizes that AHF v0.1 suggests for pages, in tokens.
const INDEX_TARGET: usize = 300;
const DETAIL_TARGET: usize = 150;

/// The verdict on a program.
#[derive(Default, JsonSchema, Serialize)]
pub(crate) struct CheckReport {
    pages: Vec<Cost>,
    /// The optional flags that the program answers.
    pub(super) offered: Vec<&'static str>,
    /// How many examples were run.
    pub(super) examples: usize,
    /// How many examples the program was asked to parse, with --agent-check.
    pub(super) parsed_examples: usize,
    /// What was not checked, and why.
    skipped: BTreeSet<String>,
    findings: Vec<Finding>,
}

/// The size of a page, in o200k_base tokens.
#[derive(JsonSchema, Serialize)]
struct Cost {
    /// The command's path. Empty for the program itself.
    command: String,
    tokens: usize,
    /// The size of the same command's --help.
    help_tokens: Option<usize>,
    /// The size that AHF v0.1 suggests for this kind of page. Nothing is judged by it.
    target: usize,
}

#[derive(JsonSchema, Serialize)]
struct Finding {
    /// The command line that shows it.
    call: String,
    /// The line of the output, where one is at fault.
    line: Option<usize>,
    rule: &'static str,
    message: String,
    /// How to put it right.
    mend: String,
}

/// Counts tokens. The vocabulary is slow to load, so that waits for the first page.
#[derive(Default)]
pub(super) struct Tokens(Option<CoreBPE>);

impl Tokens {
    fn count(&mut self, text: &str) -> Result<usize, Trouble> {
        let failed = |error| Trouble::new("cannot_count", format!("cannot count tokens: {error}"), "shorten the page");
        let encoder = match &mut self.0 {
            Some(encoder) => encoder,
            empty => empty.insert(tiktoken_rs::o200k_base().map_err(failed)?),
        };
        encoder.count(text, &HashSet::new()).map_err(failed)
    }
}

impl CheckReport {
    pub(super) fn add(
        &mut self,
        call: impl Into<String>,
        rule: &'static str,
        message: impl Into<String>,
        mend: impl Into<String>,
    ) {
        self.findings.push(Finding { call: call.into(), line: None, rule, message: message.into(), mend: mend.into() });
    }

    pub(super) fn add_lint(&mut self, call: String, finding: &read::Finding) {
        let (line, message, mend) = (Some(finding.line), finding.message.clone(), finding.mend.to_owned());
        self.findings.push(Finding { call, line, rule: finding.rule.name(), message, mend });
    }

    pub(super) fn skip(&mut self, what: impl Into<String>) {
        self.skipped.insert(what.into());
    }

    pub(super) fn measure(
        &mut self,
        command: &Target,
        page: &Page,
        help: Option<&Help>,
        tokens: &mut Tokens,
    ) -> Result<(), Trouble> {
        self.pages.push(Cost {
            command: command.names().join(" "),
            tokens: tokens.count(&page.text)?,
            help_tokens: help.map(|help| tokens.count(&help.text)).transpose()?,
            target: if page.is_index { INDEX_TARGET } else { DETAIL_TARGET },
        });
        Ok(())
    }

    fn table(&self) -> Vec<String> {
        let row = |tokens: &str, help: &str, page: &str| format!("{tokens:>6}  {help:>6}  {page}");
        let mut lines = vec![row("tokens", "--help", "page")];
        for Cost { command, tokens, help_tokens, .. } in &self.pages {
            let help = help_tokens.map_or_else(|| "-".to_owned(), |tokens| tokens.to_string());
            let command = if command.is_empty() { "(root)" } else { command };
            lines.push(row(&tokens.to_string(), &help, command));
        }
        let tokens: usize = self.pages.iter().map(|page| page.tokens).sum();
        let help: Option<usize> = self.pages.iter().map(|page| page.help_tokens).sum();
        let help = help.map_or_else(|| "-".to_owned(), |tokens| tokens.to_string());
        lines.extend([row(&tokens.to_string(), &help, "(total)"), String::new()]);
        lines
    }
}

impl Report for CheckReport {
    fn is_clean(&self) -> bool {
        self.findings.is_empty()
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = if self.pages.is_empty() { Vec::new() } else { self.table() };
        lines.extend((!self.offered.is_empty()).then(|| format!("also checked: {}", self.offered.join(" "))));
        lines
            .extend((self.parsed_examples > 0).then(|| format!("parsed {}", counted(self.parsed_examples, "example"))));
        lines.extend((self.examples > 0).then(|| format!("ran {}", counted(self.examples, "example"))));
        lines.extend(self.skipped.iter().map(|what| format!("skipped {what}")));
        for Finding { call, line, rule, message, mend } in &self.findings {
            let line = line.map(|line| format!(":{line}")).unwrap_or_default();
            lines.push(format!("{call}{line}: {rule}: {message}; {mend}"));
        }
        lines.push(format!("{} in {}", counted(self.findings.len(), "finding"), counted(self.pages.len(), "page")));
        lines
    }

    fn reply(&self) -> Reply<'_> {
        Reply::item("check", self).field("findings", self.findings.len())
    }
}
