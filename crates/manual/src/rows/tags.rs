//! The second column of a row: a description, and the tags that end it.

use agent_help_core::{Arg, Type};

/// Whether what stands in square brackets is a tag, known or not, and not the name of an argument.
pub(super) fn is_tag(inner: &str) -> bool {
    inner.contains(": ") || matches!(inner, "required" | "global")
}

/// Gives `arg` its description and what the tags say. A tag that is not ours stays in the description.
pub(super) fn describe(mut arg: Arg, description: &str, takes_value: bool) -> Result<Arg, String> {
    let (mut text, mut kept) = (description.trim_end(), Vec::new());
    while let Some((before, tag)) = text.strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
        let (key, value) = tag.split_once(':').map_or((tag, ""), |(key, value)| (key, value.trim()));
        let key = key.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase();
        arg = match (&*key, literal(value).filter(|_| takes_value)) {
            ("required", _) if value.is_empty() => arg.required(true),
            ("global", _) if value.is_empty() => arg.global(true),
            ("default", Some(value)) => arg.default_value(value),
            ("env", _) if literal(value).is_some() => arg.env(value.trim_end_matches('=')),
            ("type" | "possible values", _) if !takes_value => {
                return Err(["has `[", tag, "]` but takes no value; name one, as in `--flag <VALUE>`"].concat());
            }
            ("type", _) => arg.value_type(Type::from_word(value).ok_or_else(|| unknown_type(value))?),
            ("possible values", _) if value.split(',').all(|word| literal(word.trim()).is_some()) => {
                arg.choices(value.split(',').filter_map(|word| literal(word.trim())))
            }
            _ if is_tag(tag) && !tag.contains(']') => {
                kept.push(&text[before.len()..]);
                arg
            }
            _ => break,
        };
        text = before.trim_end();
    }
    kept.push(text);
    kept.reverse();
    Ok(arg.about(kept.join(" ").trim_start()))
}

/// The value that `text` spells. Words with no quotes around them, as in `one for each CPU`, only describe one.
fn literal(text: &str) -> Option<&str> {
    let quoted = ['"', '\'', '`'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    quoted.or((!text.is_empty() && !text.contains(char::is_whitespace)).then_some(text))
}

fn unknown_type(word: &str) -> String {
    ["has the unknown type `", word, "`; use str, int, num, bool, path, url, id, ts, date, dur or kv"].concat()
}
