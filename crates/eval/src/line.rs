//! Turns a model's reply into words for the scenario's program. No shell ever sees it.

/// Far more than any task needs.
const LONGEST: usize = 2_000;

/// The words after the program's name, or why the reply is refused.
pub(crate) fn words(reply: &str, program: &str) -> Result<Vec<String>, String> {
    let line = command_line(reply)?;
    if has_shell_syntax(line) {
        return Err("there is no shell, so no pipes, redirections, variables or chained commands".to_owned());
    }
    match shlex::split(line).ok_or("a quote is not closed")?.split_first() {
        Some((first, rest)) if first.strip_prefix("./").unwrap_or(first) == program => Ok(rest.to_vec()),
        _ => Err(format!("only `{program}` can be run")),
    }
}

/// The line that `words` reads back as these words.
pub(crate) fn join(program: &str, words: &[String]) -> String {
    // shlex quotes `=`, which nobody types quoted, and the quotes would be counted as tokens.
    let is_plain = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_=.,/:".contains(c));
    let quoted = words.iter().map(|word| match shlex::try_quote(word) {
        Ok(quoted) if !is_plain(word) => quoted,
        _ => word.into(),
    });
    [program.into()].into_iter().chain(quoted).collect::<Vec<_>>().join(" ")
}

/// Looks past the wrapping that chat models add however they are asked: a block of reasoning, a
/// code fence with prose around it, backticks, a prompt sign.
fn command_line(reply: &str) -> Result<&str, &'static str> {
    let answer = reply.rsplit("</think>").next().unwrap_or(reply);
    let code = match answer.split("```").collect::<Vec<_>>().as_slice() {
        [_, fenced, _] => fenced.split_once('\n').map_or(*fenced, |(_language, code)| code),
        _ => answer,
    };
    let code = code.trim();
    let code = code.strip_prefix('`').and_then(|code| code.strip_suffix('`')).unwrap_or(code);
    match code.strip_prefix("$ ").unwrap_or(code) {
        "" => Err("the reply is empty"),
        line if line.contains(['\n', '\r']) => Err("give one command line and nothing else"),
        line if line.len() > LONGEST => Err("the command line is too long"),
        line => Ok(line),
    }
}

/// Whether a shell would do more with the line than split it. Passing `|` on as an argument would
/// be harmless, but would give the model a misleading error.
fn has_shell_syntax(line: &str) -> bool {
    let mut quote = None;
    let mut chars = line.chars();
    while let Some(c) = chars.next() {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some('\''), _) => {}
            (_, '\\') => drop(chars.next()),
            (_, '$' | '`') | (None, '|' | '&' | ';' | '<' | '>' | '(' | ')') => return true,
            (None, '\'' | '"') => quote = Some(c),
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn wrapping_is_looked_past() {
        let replies = [
            "tool a 'b c'",
            "  ./tool a \"b c\"\r\n",
            "`tool a 'b c'`",
            "First this:\n```sh\n$ tool a 'b c'\n```\nThen more.",
            "```tool a 'b c'```",
            "<think>\nrm x?\n</think>\ntool a b\\ c",
        ];
        for reply in replies {
            assert_eq!(words(reply, "tool").unwrap(), ["a", "b c"], "{reply}");
        }
    }

    #[test]
    fn anything_but_one_call_of_the_program_is_refused() {
        let cases = [
            ("", "empty"),
            ("ls", "only `tool`"),
            ("/bin/tool a", "only `tool`"),
            ("X=1 tool a", "only `tool`"),
            ("tool a | head", "no shell"),
            ("tool a;ls", "no shell"),
            ("tool a > out", "no shell"),
            ("tool \"$(ls)\"", "no shell"),
            ("tool a\ntool b", "one command"),
            ("```\ntool a\n```\n```\ntool b\n```", "one command"),
            ("tool 'a", "not closed"),
            (&"tool ".repeat(500), "too long"),
        ];
        for (reply, reason) in cases {
            assert!(words(reply, "tool").unwrap_err().contains(reason), "{reply}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn quoted_words_arrive_whole(given in prop::collection::vec("[ -_a-~é]{0,8}", 0..5)) {
            prop_assert_eq!(words(&join("tool", &given), "tool"), Ok(given));
        }
    }
}
