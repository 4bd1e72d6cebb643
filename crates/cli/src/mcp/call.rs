//! What each tool runs, and what it refuses to.
//!
//! Our flag always goes first. There no word of the caller's can turn it into a value, put it after
//! `--`, or hand it to a child command.

use std::time::Instant;

use agent_help_clap::Failure;
use agent_help_core::read;
use rmcp::model::JsonObject;
use serde::de::DeserializeOwned;

use super::answer::Answer;
use super::tools::{Line, Question, Tool};
use super::{AGENT_CHECK, AGENT_HELP, AGENT_OUT, Served};
use crate::installed::{LARGEST_OUTPUT, shortened};
use crate::output;
use crate::process::{Ending, Job, Output, Printed};

/// How many bytes of a caller's own text an error repeats.
const LONGEST_ECHO: usize = 200;

impl Served {
    pub(super) fn call(&self, tool: Tool, input: JsonObject, is_cancelled: &dyn Fn() -> bool) -> Answer {
        let job = Job { stdin: "", start: Instant::now(), is_cancelled };
        let result = match tool {
            Tool::Help => parse(tool, input).and_then(|question| self.help(&question, &job)),
            Tool::Read | Tool::Run => parse(tool, input).and_then(|Line { args, stdin }| {
                let job = Job { stdin: stdin.as_deref().unwrap_or_default(), ..job };
                if matches!(tool, Tool::Read) { self.read(&args, &job) } else { self.start(AGENT_OUT, &args, &job) }
            }),
        };
        result.map_or_else(|refusal| refusal, |output| Answer::of(&output, self.max_output))
    }

    fn help(&self, input: &Question, job: &Job<'_>) -> Result<Output, Answer> {
        let mut words = match input.question.as_deref().map(str::trim) {
            None | Some("") => vec![AGENT_HELP.to_owned()],
            Some(question) => vec![format!("{AGENT_HELP}={question}")],
        };
        words.extend(self.path_of(input.command.as_deref().unwrap_or_default())?);
        // With this flag no handler runs, however the program reads the rest.
        self.start(AGENT_CHECK, &words, job)
    }

    /// The catalog's words for `command`, so that none of the caller's reaches the program.
    fn path_of(&self, command: &str) -> Result<Vec<String>, Answer> {
        let program = &self.program;
        let mut reached = program.top();
        // Pages show a command after the program's name, and a caller may copy both.
        let name = program.name();
        let is_also_command = program.children(reached).iter().any(|child| child.answers_to(&name));
        let rest = command.trim().strip_prefix(&name).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        for word in rest.filter(|_| !is_also_command).unwrap_or(command).split_whitespace() {
            let Some(child) = program.children(reached).into_iter().find(|child| child.answers_to(word)) else {
                let failure = Failure::new("unknown_command").field("got", shortened(word, LONGEST_ECHO));
                return Err(failure.hint("give only the names of a command, or leave `command` out and ask").into());
            };
            reached = child;
        }
        Ok(reached.path[program.start().path.len()..].to_vec())
    }

    /// The check gets the same words and the same input as the run, since a parser may read either.
    fn read(&self, args: &[String], job: &Job<'_>) -> Result<Output, Answer> {
        let checked = self.start(AGENT_CHECK, args, job)?;
        let text = String::from_utf8_lossy(&checked.stdout);
        let first = read::lines(&text).next().map(|line| line.record());
        match first {
            Some(Some(record)) if record.prefix() == "ok" => {}
            None if checked.status.success() => {}
            Some(Some(record)) if record.prefix() == "err" => {
                return Ok(Output { stdout: as_if_run(&text).into_bytes(), ..checked });
            }
            // A page that the words asked for is the whole answer.
            _ => return Ok(checked),
        }
        let effect = effect_in(&text).filter(|_| checked.status.success());
        if effect == Some("read") {
            return self.start(AGENT_OUT, args, job);
        }
        let hint = if self.is_read_only {
            "nothing ran; this server runs only commands that are declared to read"
        } else {
            "nothing ran; the command is not declared to only read, so it needs the tool `run`"
        };
        let effect = effect.filter(|&effect| effect != "_").unwrap_or("unknown");
        Err(Failure::new("not_read").field("effect", effect).hint(hint).into())
    }

    /// Runs the program with `flag` and then `args`, to its end.
    fn start(&self, flag: &str, args: &[String], job: &Job<'_>) -> Result<Output, Answer> {
        if args.iter().any(|word| word.contains('\0')) {
            let failure = Failure::new("invalid_input").field("msg", "a command line cannot hold the character NUL");
            return Err(failure.hint("remove it, or send the text as `stdin`").into());
        }
        let words = [&[flag.to_owned()], args].concat();
        let mut printed = Printed::default();
        let failure = match self.runner.run_job(&words, job, &mut printed) {
            Ok(Ending::Exited(output)) => return Ok(output),
            Ok(Ending::TimedOut) => Failure::new("timeout").field("limit", humantime::format_duration(self.timeout)),
            Ok(Ending::Overflowed) => Failure::new("endless_output").field("limit", LARGEST_OUTPUT),
            Err(trouble) => return Err(output::failure(&trouble).into()),
        };
        let failure = failure.hint("the program was stopped, and may have done part of its work");
        Err(Answer::from(failure).with_output(&printed[0], &printed[1], self.max_output))
    }
}

/// The effect that an answer of `--agent-check` gives, if `text` is that answer and nothing else.
fn effect_in(text: &str) -> Option<&str> {
    let mut lines = read::lines(text);
    let (Some(first), Some(second), None) = (lines.next(), lines.next(), lines.next()) else { return None };
    let record = first.record().filter(|record| record.prefix() == "ok" && second.text() == "ran nothing")?;
    let mut effects = record.fields().filter(|field| field.key() == Some("effect"));
    let (Some(effect), None) = (effects.next(), effects.next()) else { return None };
    record.words().map(|word| word.raw()).eq(["check"]).then(|| effect.value().raw())
}

/// A check's error suggests another check, but the caller of `read` wants a result and never typed that flag.
fn as_if_run(error: &str) -> String {
    let (check, out) = (format!(" {AGENT_CHECK}"), format!(" {AGENT_OUT}"));
    let mended = |line: &str| if line.starts_with("next ") { line.replacen(&check, &out, 1) } else { line.to_owned() };
    error.split_inclusive('\n').map(mended).collect()
}

/// A wrong input is a tool's error and not the protocol's, so that the model sees it and can mend it.
fn parse<T: DeserializeOwned>(tool: Tool, input: JsonObject) -> Result<T, Answer> {
    serde_path_to_error::deserialize(serde_json::Value::Object(input)).map_err(|error| {
        let failure = Failure::new("invalid_input").field("msg", shortened(&error.to_string(), LONGEST_ECHO));
        failure.hint(format!("give {}", tool.example())).into()
    })
}
