//! Parses or runs the `ex` records, when asked to.

use agent_help_core::read::{self, Record};

use super::Check;
use super::page::Page;
use crate::process::{Output, plain};
use crate::trouble::Trouble;

const AGENT_CHECK: &str = "--agent-check";
const FLAGS_THAT_ASK_FOR_RECORDS: [&str; 3] = ["--agent-out", "--agent-fields", "--agent-rows"];

/// The errors that a command line gets on any machine. A refused value, by contrast, may be a file that is not here.
const SYNTAX_ERRORS: [&str; 11] = [
    "conflict",
    "duplicate_flag",
    "invalid_enum",
    "misplaced_flag",
    "missing_arg",
    "missing_command",
    "missing_flag",
    "missing_value",
    "unexpected_arg",
    "unknown_command",
    "unknown_flag",
];

/// What `--agent-check` says of an example.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Parses,
    /// It parses, and is destructive or interactive.
    Barred,
    /// It has been reported.
    Wrong,
    Unknown,
}

impl Check<'_> {
    pub(super) fn try_examples(&mut self, page: &Page, root: &Page) -> Result<(), Trouble> {
        for example in page.records("ex").map(|record| record.text()) {
            if let Some(reason) = self.try_example(example, page, root)? {
                self.report.skip(format!("the example `{example}`: {reason}"));
            }
        }
        Ok(())
    }

    /// Returns why the example was not tried as far as the user asked, if it was not.
    fn try_example(&mut self, example: &str, page: &Page, root: &Page) -> Result<Option<&'static str>, Trouble> {
        let Some(words) = arguments(example, &root.title) else {
            return Ok(Some("it needs a shell, or does not start with the program's name"));
        };
        // A program that does not know the flag might ignore it, and do the work.
        let can_parse = self.catalog.as_ref().is_some_and(|catalog| catalog.agent_check);
        let verdict = if can_parse { self.parse_example(&words)? } else { Verdict::Unknown };
        if verdict == Verdict::Wrong {
            return Ok(None);
        }
        if !self.args.examples {
            return Ok(match verdict {
                Verdict::Unknown if can_parse => Some("its refusal may be due to this machine's files or variables"),
                Verdict::Unknown => Some("the program's catalog does not offer --agent-check"),
                _ => None,
            });
        }
        if verdict == Verdict::Barred || is_barred(page, &words) {
            return Ok(Some("it is destructive or interactive"));
        }
        self.run_example(&words).map(|()| None)
    }

    fn parse_example(&mut self, words: &[String]) -> Result<Verdict, Trouble> {
        // Only in first place is the flag sure not to be taken for a value or a child command's word.
        let words = [&[AGENT_CHECK.to_owned()], words].concat();
        self.report.parsed_examples += 1;
        let Some(output) = self.call(&words)? else { return Ok(Verdict::Wrong) };
        let text = plain(&output.stdout);
        let Some(status) = read::records(&text).next() else { return Ok(Verdict::Unknown) };
        let code = status.words().next().map_or("", |word| word.raw());
        Ok(match (status.prefix(), code) {
            ("ok", _) if says_destructive(&status) => Verdict::Barred,
            ("err", "confirmation_required" | "interactive_only") => Verdict::Barred,
            ("err", _) if SYNTAX_ERRORS.contains(&code) && !self.may_come_from_environment(&status) => {
                self.report_example(&words, &output);
                Verdict::Wrong
            }
            _ if output.status.success() => Verdict::Parses,
            _ => Verdict::Unknown,
        })
    }

    /// Whether all that `error` misses has an environment variable, which the example may take for granted.
    fn may_come_from_environment(&self, error: &Record<'_>) -> bool {
        if !error.text().starts_with("missing_flag") && !error.text().starts_with("missing_arg") {
            return false;
        }
        let commands = self.catalog.iter().flat_map(|catalog| &catalog.commands);
        let parameters = commands.flat_map(|command| command.args.iter().chain(&command.flags));
        let with_variable: Vec<_> = parameters.filter(|it| it.env.is_some()).map(|it| it.name.as_str()).collect();
        let mut missing = ["flag", "arg"].into_iter().filter_map(|key| error.get(key)).flat_map(|names| names.items());
        missing.all(|name| with_variable.contains(&&*name.text()))
    }

    fn run_example(&mut self, words: &[String]) -> Result<(), Trouble> {
        self.report.examples += 1;
        let Some(output) = self.call(words)? else { return Ok(()) };
        if !output.status.success() {
            self.report_example(words, &output);
        } else if asks_for_records(words)
            && let Some(text) = self.stdout(words, output)
        {
            self.lint(words, &text);
        }
        Ok(())
    }

    fn report_example(&mut self, words: &[String], output: &Output) {
        let mend = "correct the example, or remove it";
        self.report.add(self.runner.shown(words), "example-failed", output.complaint(), mend);
    }
}

fn asks_for_records(words: &[String]) -> bool {
    let mut own = words.iter().take_while(|word| *word != "--");
    own.any(|word| FLAGS_THAT_ASK_FOR_RECORDS.contains(&without_value(word)))
}

fn without_value(word: &str) -> &str {
    word.split_once('=').map_or(word, |(name, _)| name)
}

fn says_destructive(record: &Record<'_>) -> bool {
    record.get("effect").is_some_and(|effect| effect.text() == "destructive")
}

/// Whether the page marks its command as destructive or interactive, or a flag in `words` as destructive.
fn is_barred(page: &Page, words: &[String]) -> bool {
    if page.fact("effect").as_deref() == Some("destructive") || page.fact("interactive").is_some() {
        return true;
    }
    // A page leaves out short spellings, so any short flag could be the marked one.
    let has_short = words.iter().any(|word| word.starts_with('-') && !word.starts_with("--"));
    for flag in page.records("flag").filter(says_destructive) {
        let aliases = flag.get("alias").into_iter().flat_map(|aliases| aliases.items()).map(|alias| alias.text());
        let mut spellings = flag.parameter().map(|flag| flag.name()).into_iter().chain(aliases);
        if has_short || spellings.any(|name| words.iter().any(|word| without_value(word) == name)) {
            return true;
        }
    }
    false
}

/// The words after the program's name. No shell is started, so that a page can run only its own program.
fn arguments(example: &str, name: &[String]) -> Option<Vec<String>> {
    let words = shlex::split(example).filter(|_| !needs_shell(example))?;
    words.strip_prefix(name).map(<[String]>::to_vec)
}

/// Whether a shell would do more than split `line` into words.
fn needs_shell(line: &str) -> bool {
    let (mut quote, mut is_escaped) = (None, false);
    line.chars().any(|c| {
        match (quote, c) {
            _ if is_escaped => is_escaped = false,
            (Some(open), _) if open == c => quote = None,
            (Some('\''), _) => {}
            (_, '\\') => is_escaped = true,
            (_, '$' | '`') => return true,
            (None, '"' | '\'') => quote = Some(c),
            (None, _) => return "|&;<>()*?~".contains(c),
            (Some(_), _) => {}
        }
        false
    })
}

#[test]
fn only_a_plain_call_of_the_program_is_run() {
    let words = |example| arguments(example, &["t".to_owned()]).map(|words| words.join("/"));
    assert_eq!(words(r#"t add "a | b" '$c' \*"#).as_deref(), Some("add/a | b/$c/*"));
    for example in ["t list | head", "t add \"$HOME\"", "t add *.txt", "A=1 t list", "other list", "t add 'open"] {
        assert_eq!(words(example), None, "{example}");
    }
}
