//! The answers that a program need not give, but must get right if it does.

use super::page::Page;
use super::{Check, opencli};
use crate::catalog::Catalog;
use crate::process::plain;
use crate::trouble::Trouble;

const ALL: &str = "--agent-help=all";
const CATALOG: &str = "--agent-catalog";
const OPENCLI: [&str; 2] = ["--jelp", "--help-dump-opencli"];

impl Check<'_> {
    pub(super) fn documents(&mut self) -> Result<(), Trouble> {
        if let Some(text) = self.offered(ALL, Page::is_page)? {
            self.lint(&[ALL.to_owned()], &text);
        }
        if let Some(Err(trouble)) = self.offered(CATALOG, is_json)?.as_deref().map(Catalog::parse) {
            let call = self.runner.shown(&[CATALOG.to_owned()]);
            self.report.add(call, "invalid-catalog", trouble.message, "follow the catalog's JSON Schema");
        }
        for flag in OPENCLI {
            if let Some(Err(flaw)) = self.offered(flag, is_json)?.as_deref().map(opencli::validate) {
                self.report.add(
                    self.runner.shown(&[flag.to_owned()]),
                    "invalid-opencli",
                    flaw,
                    "follow OpenCLI's schema",
                );
            }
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

fn is_json(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(['{', '['])
}
