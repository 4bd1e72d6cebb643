//! The answers that a program need not give, but must get right if it does.

use super::page::Page;
use super::{AGENT_HELP, Check, opencli};
use crate::catalog::{Catalog, Parameter};
use crate::process::plain;
use crate::trouble::Trouble;

pub(super) const ALL: &str = "--agent-help=all";
/// How the report names the question, and how a page invites one.
const QUESTION: &str = "--agent-help=QUESTION";
const INVITATION: &str = "--agent-help=\"";
/// How many characters of a purpose the question repeats.
const LONGEST_QUESTION: usize = 60;
const CATALOG: &str = "--agent-catalog";
const PRETTY_CATALOG: &str = "--agent-catalog=pretty";
const OPENCLI: [&str; 2] = ["--jelp", "--help-dump-opencli"];

impl Check<'_> {
    pub(super) fn documents(&mut self, root: &Page) -> Result<(), Trouble> {
        if let Some(text) = self.offered(ALL, Page::is_page)? {
            self.lint(&[ALL.to_owned()], &text);
        }
        self.ask(root)?;
        self.read_catalog()?;
        OPENCLI.into_iter().try_for_each(|flag| self.read_opencli(flag))
    }

    fn read_opencli(&mut self, flag: &'static str) -> Result<(), Trouble> {
        let Some(text) = self.offered(flag, is_json)? else { return Ok(()) };
        if let Err(flaw) = opencli::validate(&text) {
            self.report.add(self.runner.shown(&[flag.to_owned()]), "invalid-opencli", flaw, "follow OpenCLI's schema");
        } else if let (Some(catalog), Some(document)) = (&self.catalog, json(&text)) {
            // Only OpenCLI has the hidden flags, and the parser's own for help and the version.
            self.withheld.extend(opencli::optional_flags(&document));
            for command in &catalog.commands {
                for name in command.flags.iter().flat_map(Parameter::spellings) {
                    self.withheld.remove(&(command.path.clone(), name.to_owned()));
                }
            }
        }
        Ok(())
    }

    fn read_catalog(&mut self) -> Result<(), Trouble> {
        let Some(text) = self.offered(CATALOG, is_json)? else { return Ok(()) };
        match Catalog::parse(&text) {
            Ok(catalog) => self.catalog = Some(catalog),
            Err(trouble) => {
                let call = self.runner.shown(&[CATALOG.to_owned()]);
                self.report.add(call, "invalid-catalog", trouble.message, "follow the catalog's JSON Schema");
                return Ok(());
            }
        }
        if self.offered(PRETTY_CATALOG, is_json)?.is_some_and(|pretty| json(&pretty) != json(&text)) {
            let (call, message) =
                (self.runner.shown(&[PRETTY_CATALOG.to_owned()]), format!("it differs from {CATALOG}"));
            self.report.add(call, "invalid-catalog", message, "print the same JSON, laid out for reading");
        }
        Ok(())
    }

    /// Asks one question. A program owes an answer only if its own page tells agents to ask.
    fn ask(&mut self, root: &Page) -> Result<(), Trouble> {
        let words = [format!("{AGENT_HELP}={}", question(root))];
        let Some(output) = self.call(&words)? else { return Ok(()) };
        if output.status.success() && Page::is_page(&plain(&output.stdout)) {
            self.report.offered.push(QUESTION);
            if let Some(text) = self.stdout(&words, output) {
                self.lint(&words, &text);
            }
        } else if root.records("more?").any(|more| more.text().contains(INVITATION)) {
            let mend = "answer a question with a page, or take the offer off `more?`";
            self.report.add(self.runner.shown(&words), "missing-answer", output.complaint(), mend);
        }
        Ok(())
    }

    /// The answer to `flag`, unless the program refuses it or answers with something else, such as help.
    fn offered(&mut self, flag: &'static str, is_answer: fn(&str) -> bool) -> Result<Option<String>, Trouble> {
        let words = [flag.to_owned()];
        let output = self.call(&words)?.filter(|output| output.status.success() && is_answer(&plain(&output.stdout)));
        self.report.offered.extend(output.is_some().then_some(flag));
        Ok(output.and_then(|output| self.stdout(&words, output)))
    }
}

/// A question that the program should find a match for: the purpose of its first command, or of its first flag.
fn question(root: &Page) -> String {
    let records = root.records("cmd").chain(root.records("flag"));
    let purpose = records.filter_map(|record| record.purpose()).find(|&purpose| purpose != "_");
    let start: String = purpose.unwrap_or("use this").chars().take(LONGEST_QUESTION).collect();
    // The first words keep it from being `all`, which is no question.
    format!("how to {start}")
}

fn json(text: &str) -> Option<serde_json::Value> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()
}

fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '['])
}
