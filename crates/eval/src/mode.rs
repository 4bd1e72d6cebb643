//! The kinds of help that are compared.

use std::fmt;

use clap::ValueEnum;

pub(crate) const HELP: &str = "--help";
pub(crate) const AGENT_HELP: &str = "--agent-help";
pub(crate) const AGENT_HELP_ALL: &str = "--agent-help=all";
/// How a task and a page say that help can be asked for in words.
pub(crate) const QUESTION: &str = "--agent-help=\"what you want to do\"";
pub(crate) const AGENT_OUT: &str = "--agent-out";

/// What a scenario's program offers, and what the agent is told. `--help` always works.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Mode {
    /// Only --help, with every agent flag refused
    Help,
    /// The agent is told that it can ask --agent-help in words
    Ask,
    /// --help ends with the lines that point to --agent-help
    Breadcrumb,
    /// --help detects the agent and answers with an agent page
    Detect,
    /// The agent is told of --agent-help
    AgentHelp,
    /// The agent is told of --agent-help=all, and every agent page is that one
    WholeTree,
    /// The agent is told of --agent-catalog
    Catalog,
    /// The agent is told of --jelp, which gives OpenCLI with metadata
    Opencli,
    /// The agent is told of --jelp-no-meta, which gives OpenCLI alone
    OpencliNoMeta,
}

impl Mode {
    pub(crate) fn all() -> &'static [Self] {
        Self::value_variants()
    }

    /// The flag that the task tells the agent to start with.
    pub(crate) fn told(self) -> &'static str {
        match self {
            Self::Help | Self::Breadcrumb | Self::Detect => HELP,
            Self::Ask => QUESTION,
            Self::AgentHelp => AGENT_HELP,
            Self::WholeTree => AGENT_HELP_ALL,
            Self::Catalog => "--agent-catalog",
            Self::Opencli => "--jelp",
            Self::OpencliNoMeta => "--jelp-no-meta",
        }
    }

    /// Whether the program answers `--agent-help` and `--agent-out`.
    pub(crate) fn has_agent_help(self) -> bool {
        matches!(self, Self::Ask | Self::Breadcrumb | Self::Detect | Self::AgentHelp | Self::WholeTree)
    }

    /// Whether `word` is one of the library's flags, and one that this mode does not have.
    pub(crate) fn withholds(self, word: &str) -> bool {
        let flag = word.split('=').next().unwrap_or(word);
        if [AGENT_HELP, AGENT_OUT, "--agent-fields", "--agent-rows", "--agent-check"].contains(&flag) {
            return !self.has_agent_help();
        }
        ["--agent-", "--jelp", "--help-"].iter().any(|prefix| flag.starts_with(prefix)) && flag != self.told()
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
