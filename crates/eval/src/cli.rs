//! The command line.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use agent_help_clap::{Annotate, Effect};
use anyhow::Context;
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, value_parser};
use serde_json::Value;

use crate::exam::scenarios::{self, SCENARIOS, Scenario};
use crate::mode::Mode;
use crate::report::Settings;

const RESULTS: &str = "results.jsonl";

/// Measure what each kind of help costs an agent on programs that it has never seen
#[derive(Debug, Parser)]
#[command(name = "agent-help-eval", version)]
pub(crate) enum Cli {
    /// List the scenarios
    #[command(effect = Effect::Read, requires_auth = false, output = "Scenarios")]
    List,
    /// Run exams with a driver that needs no model, and append the results
    #[command(effect = Effect::Write, requires_auth = false, output = "Tally", example = "run --seeds 5")]
    Run {
        /// Who sits the exams
        #[arg(long, default_value = "scripted")]
        driver: Builtin,
        #[command(flatten)]
        plan: Plan,
    },
    /// Run exams with a model behind an OpenAI-compatible endpoint, and append the results
    #[command(effect = Effect::Write, requires_auth = true, output = "Tally")]
    #[command(example = "chat --base-url https://llm.example/v1 --model NAME --key-env LLM_KEY")]
    Chat {
        #[command(flatten)]
        service: Service,
        #[command(flatten)]
        plan: Plan,
    },
    /// Write one exam to a folder, for an agent that has a shell
    #[command(effect = Effect::Write, requires_auth = false, output = "Folder")]
    #[command(example = "setup --scenario paging --mode agent-help --seed 7 exam-7")]
    Setup {
        /// The scenario
        #[arg(long, value_parser = scenario())]
        scenario: &'static Scenario,
        /// The kind of help that the program offers
        #[arg(long)]
        mode: Mode,
        /// Decides every name and value
        #[arg(long)]
        seed: u64,
        /// A new or empty folder
        dir: PathBuf,
    },
    /// Grade folders from their call logs, and append the results
    #[command(effect = Effect::Write, requires_auth = false, output = "Tally", example = "grade exam-7 --model NAME")]
    Grade {
        /// Folders that setup wrote
        #[arg(required = true)]
        dirs: Vec<PathBuf>,
        /// The agent's name in the results
        #[arg(long, default_value = "agent", value_parser = NonEmptyStringValueParser::new())]
        model: String,
        /// The results file
        #[arg(long, value_name = "FILE", default_value = RESULTS)]
        results: PathBuf,
    },
    /// Compare each mode with the baseline, for each model and pooled
    #[command(effect = Effect::Read, requires_auth = false, output = "Report", example = "report --format json")]
    Report(Analysis),
    /// Print the scripted driver's discovery costs from fresh runs
    #[command(effect = Effect::Read, requires_auth = false, output = "Figures", flag_effect("--into", Effect::Write))]
    Figures {
        #[command(flatten)]
        seeds: Seeds,
        /// Put them between the figure markers of this Markdown file instead
        #[arg(long, value_name = "FILE")]
        into: Option<PathBuf>,
    },
    /// Log and run one call of a folder's program
    #[command(hide = true)]
    Call {
        #[arg(long)]
        folder: PathBuf,
        #[arg(last = true)]
        words: Vec<OsString>,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Builtin {
    /// Reads the shortest help path, then solves
    Scripted,
    /// Reads nothing
    Guess,
}

// Which exams to run. Not a doc comment, which clap would take for the command's description.
#[derive(Debug, Args)]
pub(crate) struct Plan {
    /// Only these scenarios
    #[arg(long = "scenario", value_name = "NAME", value_delimiter = ',', value_parser = scenario())]
    pub(crate) scenarios: Vec<&'static Scenario>,
    /// Only these modes
    #[arg(long = "mode", value_name = "MODE", value_delimiter = ',')]
    pub(crate) modes: Vec<Mode>,
    #[command(flatten)]
    pub(crate) seeds: Seeds,
    /// The results file, whose runs are not repeated
    #[arg(long, value_name = "FILE", default_value = RESULTS)]
    pub(crate) results: PathBuf,
}

#[derive(Debug, Args)]
pub(crate) struct Seeds {
    /// How many seeds to run
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    seeds: u32,
    /// The seed to count from
    #[arg(long, default_value_t = 1)]
    first_seed: u64,
}

impl Seeds {
    pub(crate) fn range(&self) -> anyhow::Result<RangeInclusive<u64>> {
        let last = self.first_seed.checked_add(u64::from(self.seeds.saturating_sub(1)));
        Ok(self.first_seed..=last.context("--first-seed is too large for that many seeds")?)
    }
}

#[derive(Debug, Args)]
pub(crate) struct Service {
    /// The endpoint, up to but without /chat/completions
    #[arg(long, value_name = "URL")]
    pub(crate) base_url: String,
    /// The model to ask for
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub(crate) model: String,
    /// The environment variable that holds the key, if the service needs one
    #[arg(long, value_name = "VARIABLE")]
    pub(crate) key_env: Option<String>,
    /// The name in the results, to keep apart two settings of one model
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    pub(crate) label: Option<String>,
    /// A field to add to each request, such as temperature=0
    #[arg(long = "param", value_name = "NAME=JSON", value_parser = field)]
    pub(crate) params: Vec<(String, Value)>,
    /// Give up on an exam after this many calls
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u32).range(1..))]
    pub(crate) max_calls: u32,
    /// Seconds to wait for each reply
    #[arg(long, default_value_t = 120, value_parser = value_parser!(u32).range(1..))]
    pub(crate) timeout: u32,
    /// How often to try a failed request again
    #[arg(long, default_value_t = 6)]
    pub(crate) retries: u32,
    /// Milliseconds before the first retry, doubled for each later one
    #[arg(long, default_value_t = 1_000)]
    pub(crate) backoff: u32,
}

#[derive(Debug, Args)]
pub(crate) struct Analysis {
    /// Results files
    #[arg(default_value = RESULTS)]
    pub(crate) files: Vec<PathBuf>,
    /// The form of the report
    #[arg(long, default_value = "markdown")]
    pub(crate) format: Format,
    /// The mode that the others are compared with
    #[arg(long, default_value_t = Mode::Help)]
    pub(crate) baseline: Mode,
    /// The highest ratio of total tokens that is still a net benefit
    #[arg(long, default_value_t = Settings::default().threshold, value_parser = positive)]
    pub(crate) threshold: f64,
    /// Seeds the bootstrap
    #[arg(long, default_value_t = Settings::default().bootstrap.seed)]
    pub(crate) seed: u64,
    /// How many resamples the bootstrap draws
    #[arg(long, default_value_t = Settings::default().bootstrap.resamples)]
    #[arg(value_parser = value_parser!(u32).range(100..=1_000_000))]
    pub(crate) resamples: u32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Format {
    Markdown,
    Json,
}

fn scenario() -> impl TypedValueParser<Value = &'static Scenario> {
    PossibleValuesParser::new(SCENARIOS.iter().map(|scenario| scenario.name)).try_map(|name| scenarios::find(&name))
}

/// A value that is not JSON is a string, so that `reasoning_effort=low` needs no quotes.
fn field(text: &str) -> Result<(String, Value), &'static str> {
    match text.split_once('=') {
        Some(("model" | "messages" | "stream", _)) => Err("the harness sets that field itself"),
        Some(("", _)) | None => Err("write it as NAME=JSON"),
        Some((name, value)) => Ok((name.to_owned(), serde_json::from_str(value).unwrap_or_else(|_| value.into()))),
    }
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio > 0.0).ok_or("give a number above 0, like 1.75")
}

#[test]
fn annotations_and_examples_hold() {
    use clap::CommandFactory;
    agent_help_clap::verify_strict(Cli::command(), &agent_help_clap::Options::new()).unwrap();
}
