//! What the tests of every adapter, example and benchmark share. Everything here panics on failure.

pub mod argv;
pub mod invocation;
pub mod mutation;
#[cfg(feature = "schema")]
pub mod schema;

use agent_help_core::{Exit, Out, Reply};

/// Parses the words after a program's name. No handler runs.
pub type Run<'a> = &'a dyn Fn(&[String]) -> Result<(), Exit>;

/// The words of `line`, as a shell splits them.
pub fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap_or_else(|| panic!("unbalanced quotes in {line}"))
}

/// `text`, once it has passed the lint.
#[track_caller]
pub fn linted(text: String) -> String {
    let findings = agent_help_core::read::lint(&text, false);
    assert!(findings.is_empty(), "{findings:?} in\n{text}");
    text
}

/// The records of a run that was answered without a handler.
#[track_caller]
pub fn answer<T>(result: Result<T, Exit>) -> String {
    let exit = result.err().expect("the run should have ended before its handler");
    let text = exit.stdout();
    assert_eq!(exit.stderr(), "");
    assert_eq!(exit.code() != 0, text.starts_with("err "), "exit code {} for\n{text}", exit.code());
    if text.starts_with('{') { text } else { linted(text) }
}

/// What `out` would print for `reply`.
#[track_caller]
pub fn written<'a>(out: &Out, reply: impl Into<Reply<'a>>) -> String {
    let mut bytes = Vec::new();
    out.write(reply, &mut bytes).expect("a vector takes any bytes");
    linted(String::from_utf8(bytes).expect("records are UTF-8"))
}

/// The shell commands in the `next` records of `text` that have this label, `""` for none.
pub fn next_commands(text: &str, label: &str) -> Vec<String> {
    let prefix = if label.is_empty() { "next ".to_owned() } else { format!("next {label} ") };
    let quoted = text.lines().filter_map(|line| line.strip_prefix(&prefix)).filter(|rest| rest.starts_with('"'));
    // A quoted value is a JSON string.
    let unquoted = |rest| serde_json::Deserializer::from_str(rest).into_iter::<String>().next()?.ok();
    quoted.map(|rest| unquoted(rest).expect("a next record holds a quoted command")).collect()
}

/// Each of `lines` and what `run` answers to it, for a snapshot. The first word is the program.
pub fn transcript<T>(run: impl Fn(Vec<String>) -> Result<T, Exit>, lines: &[&str]) -> String {
    let said = |line: &&str| match run(words(line)) {
        Ok(_) => format!("$ {line}\n(the handler runs)\n"),
        Err(exit) => format!("$ {line}\n{}", answer::<()>(Err(exit))),
    };
    lines.iter().map(said).collect::<Vec<_>>().join("\n")
}
