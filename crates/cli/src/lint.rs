//! `agent-help lint`. The rules are in [`agent_help_core::read`].

use std::path::PathBuf;

use agent_help_clap::Reply;
use agent_help_core::read;
use schemars::JsonSchema;
use serde::Serialize;

use crate::input;
use crate::output::{Report, counted};
use crate::trouble::Trouble;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Files with one page or reply each, or - for stdin
    #[arg(default_value = input::STDIN)]
    files: Vec<PathBuf>,
    /// Also report what the validator of AHF v0.1 rejects
    #[arg(long)]
    strict: bool,
}

/// The mistakes in some files.
#[derive(JsonSchema, Serialize)]
pub(crate) struct LintReport {
    /// How many files were read.
    files: usize,
    findings: Vec<Finding>,
}

#[derive(JsonSchema, Serialize)]
struct Finding {
    file: String,
    line: usize,
    rule: &'static str,
    message: String,
    /// How to put it right.
    mend: &'static str,
}

pub(crate) fn run(args: &Args) -> Result<LintReport, Trouble> {
    let mut findings = Vec::new();
    for path in &args.files {
        let file = input::name(path);
        for read::Finding { line, rule, message, mend, .. } in read::lint(&input::read(path)?, args.strict) {
            findings.push(Finding { file: file.clone(), line, rule: rule.name(), message, mend });
        }
    }
    Ok(LintReport { files: args.files.len(), findings })
}

impl Report for LintReport {
    fn is_clean(&self) -> bool {
        self.findings.is_empty()
    }

    fn lines(&self) -> Vec<String> {
        let line =
            |Finding { file, line, rule, message, mend }: &_| format!("{file}:{line}: {rule}: {message}; {mend}");
        let total = format!("{} in {}", counted(self.findings.len(), "finding"), counted(self.files, "file"));
        self.findings.iter().map(line).chain([total]).collect()
    }

    fn reply(&self) -> Reply<'_> {
        Reply::list("findings", &self.findings).field("files", self.files)
    }
}
