//! Runs the `ex` records, when asked to.

use super::Check;
use super::page::Page;
use crate::trouble::Trouble;

impl Check<'_> {
    pub(super) fn run_examples(&mut self, page: &Page, root: &Page) -> Result<(), Trouble> {
        let is_barred = page.fact("effect").as_deref() == Some("destructive") || page.fact("interactive").is_some();
        for example in page.records("ex").map(|record| record.text()) {
            let words = match arguments(example, &root.title) {
                Some(words) if is_barred || is_destructive(page, &words) => Err("it is destructive or interactive"),
                Some(words) => Ok(words),
                None => Err("it needs a shell, or does not start with the program's name"),
            };
            match words {
                Ok(words) => self.run_example(&words)?,
                Err(reason) => self.report.skip(format!("the example `{example}`: {reason}")),
            }
        }
        Ok(())
    }

    fn run_example(&mut self, words: &[String]) -> Result<(), Trouble> {
        self.report.examples += 1;
        let Some(output) = self.call(words)? else { return Ok(()) };
        if !output.status.success() {
            let mend = "correct the example, or remove it";
            self.report.add(self.runner.shown(words), "example-failed", output.complaint(), mend);
        } else if words.iter().take_while(|word| *word != "--").any(|word| word == "--agent-out")
            && let Some(text) = self.stdout(words, output)
        {
            self.lint(words, &text);
        }
        Ok(())
    }
}

/// Whether `words` give a flag that the page marks as destructive.
fn is_destructive(page: &Page, words: &[String]) -> bool {
    let marked = page.records("flag").filter(|flag| flag.get("effect").is_some_and(|it| it.text() == "destructive"));
    let mut names = marked.filter_map(|flag| flag.parameter()).map(|flag| flag.name()).peekable();
    // A page leaves out short spellings, so any short flag could be the marked one.
    let has_short = words.iter().any(|word| word.starts_with('-') && !word.starts_with("--"));
    names.peek().is_some() && has_short
        || names.any(|name| words.iter().any(|word| word.split('=').next() == Some(&name)))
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
