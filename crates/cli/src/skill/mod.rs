//! `agent-help skill`: a SKILL.md, to the Agent Skills specification, from a program's catalog.

mod commands;
mod dangers;
mod file;
mod front;
mod room;
mod text;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use agent_help_clap::Reply;
use schemars::JsonSchema;
use serde::Serialize;

use crate::installed::{Installed, LARGEST_OUTPUT, one_line};
use crate::output::Report;
use crate::process::Runner;
use crate::trouble::Trouble;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write NAME/SKILL.md in this skills folder, such as .agents/skills
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
    /// Write nothing, and fail if the skill in --dir is missing or out of date
    #[arg(long, requires = "dir")]
    check: bool,
    /// Print three lines for an AGENTS.md instead
    #[arg(long, conflicts_with_all = ["dir", "check"])]
    agents_md: bool,
    /// What agents type to start the program, if not its own name
    #[arg(long, value_name = "WORDS", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    call: Option<String>,
    /// Time allowed for the program to describe itself
    #[arg(long, default_value = "10s", value_parser = humantime::parse_duration)]
    timeout: Duration,
    /// The program, and any words that start it
    #[arg(last = true, required = true)]
    program: Vec<OsString>,
}

/// A skill, and what became of it.
#[derive(JsonSchema, Serialize)]
pub(crate) struct SkillReport {
    name: String,
    state: State,
    /// Its file, with `--dir`.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    /// Its text, without `--dir`.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

#[derive(Clone, Copy, JsonSchema, Serialize)]
#[serde(rename_all = "snake_case")]
enum State {
    Printed,
    Written,
    Current,
    Missing,
    Outdated,
    Foreign,
}

pub(crate) fn run(args: &Args) -> Result<SkillReport, Trouble> {
    let runner = Runner::new(&args.program, args.timeout, LARGEST_OUTPUT)?;
    let program = Installed::ask(&runner, &args.program)?;
    if program.name().is_empty() {
        let trouble = Trouble::new("no_name", "its catalog gives it no name", "start it by the name of one applet");
        return Err(trouble.about(&runner.shown(&[])));
    }
    let call = args.call.as_deref().map_or_else(|| program.name(), one_line);
    let name = front::skill_name(&program.name());
    let text = if args.agents_md { text::agents_md(&program, &call) } else { text::skill(&program, &name, &call) };
    let Some(dir) = &args.dir else {
        return Ok(SkillReport { name, state: State::Printed, path: None, text: Some(text) });
    };
    let path = dir.join(&name).join("SKILL.md");
    let shown = path.display().to_string();
    let state = if args.check { file::compare(&path, &text) } else { file::write(&path, &text) };
    Ok(SkillReport { name, state: state.map_err(|trouble| trouble.about(&shown))?, path: Some(shown), text: None })
}

impl Report for SkillReport {
    fn is_clean(&self) -> bool {
        matches!(self.state, State::Printed | State::Written | State::Current)
    }

    fn lines(&self) -> Vec<String> {
        let outcome = match self.state {
            State::Printed => return self.text.iter().flat_map(|text| text.lines()).map(str::to_owned).collect(),
            State::Written => "written",
            State::Current => "up to date",
            State::Missing => "missing; run this again without --check",
            State::Outdated => "out of date; run this again without --check",
            State::Foreign => "differs, and was written or edited by someone else; move it away and write it again",
        };
        vec![format!("{}: {outcome}", self.path.as_deref().unwrap_or_default())]
    }

    fn reply(&self) -> Reply<'_> {
        Reply::item("skill", self)
    }
}
