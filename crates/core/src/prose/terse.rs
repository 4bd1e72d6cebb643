//! Sentences made shorter, for a page that is long already.

/// A clause shorter than this many bytes says too little to stand alone.
const SHORT_CLAUSE: usize = 20;

/// The main clause of a first sentence: without what only
/// explains, compares or gives examples. What qualifies it, such as `but` or `except`, stays,
/// and so does the word that a switch is the default or implies another, which no key can say.
pub(crate) fn main_clause(sentence: &str) -> &str {
    const ASIDES: [&str; 12] = [
        "; ",
        " (",
        " [",
        " - ",
        " e.g.",
        " eg ",
        " i.e.",
        " such as ",
        ", like ",
        ", which ",
        " instead of ",
        " rather than ",
    ];
    let is_fact = |rest: &str| rest.ends_with("default)") || rest.contains("implies ");
    let mut depth = 0_usize;
    for (at, &byte) in sentence.as_bytes().iter().enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            b' ' | b';' | b',' if depth == 0 && at >= SHORT_CLAUSE => {
                let rest = &sentence[at..];
                // A bracket in the middle may stand before the main verb.
                let is_inner = (rest.starts_with(" (") || rest.starts_with(" [")) && !ends_with_bracket(rest);
                if ASIDES.iter().any(|aside| rest.starts_with(aside)) && !is_inner && !is_fact(rest) {
                    return sentence[..at].trim_end_matches([',', ' ']);
                }
            }
            _ => {}
        }
    }
    sentence
}

/// Whether the bracket that `text` starts with closes at the end of a clause.
fn ends_with_bracket(text: &str) -> bool {
    text.split_once([')', ']']).is_some_and(|(_, after)| after.is_empty() || after.starts_with(';'))
}

/// A sentence without the emoji that decorate its start, and without "the" outside quotes.
/// "a" stays, since it gives a number and is a different word in other languages.
pub(crate) fn terse(sentence: &str) -> String {
    let words = match sentence.split_once(' ') {
        Some((first, rest))
            if first.starts_with(|c| matches!(c, '\u{1f300}'..='\u{1faff}'))
                && !first.contains(char::is_alphanumeric) =>
        {
            rest
        }
        _ => sentence,
    };
    let mut rest = words.strip_prefix("The ").or_else(|| words.strip_prefix("the ")).unwrap_or(words);
    if !rest.contains(" the ") {
        return rest.to_owned();
    }
    let mut kept = String::with_capacity(rest.len());
    let mut open = None;
    while let Some((word, after)) = rest.split_once(' ') {
        if word != "the" || open.is_some() {
            kept.extend([word, " "]);
        }
        open = quote_after(word, open);
        rest = after;
    }
    kept + rest
}

/// The quote mark that is open after `word`, given the one that was open before it.
fn quote_after(word: &str, mut open: Option<u8>) -> Option<u8> {
    let bytes = word.as_bytes();
    for (at, &byte) in bytes.iter().enumerate().filter(|(_, byte)| matches!(byte, b'`' | b'"' | b'\'')) {
        let follows_letter = at > 0 && bytes[at - 1].is_ascii_alphanumeric();
        let precedes_letter = bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric);
        match open {
            None if byte != b'\'' || !follows_letter => open = Some(byte),
            Some(mark) if mark == byte && !(byte == b'\'' && precedes_letter) => open = None,
            _ => {}
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_clause_keeps_what_qualifies_it() {
        for (sentence, expected) in [
            ("merge already sorted files; do not sort", "merge already sorted files"),
            ("Sort by SemVer version number, eg 1.12.2 > 1.1.2", "Sort by SemVer version number"),
            ("Do not ignore hidden files (names that start with a dot)", "Do not ignore hidden files"),
            ("If the long listing format (e.g., -l) is used, print ctime", ""),
            ("Do not follow symlinks except on the command line", ""),
            ("Same as --classify in all, but append no star", ""),
            ("Do not sort; list in stored order", ""),
            ("Update all of the snapshots; implies --accept", ""),
            ("Compile it all in release mode (default)", ""),
        ] {
            assert_eq!(main_clause(sentence), if expected.is_empty() { sentence } else { expected });
        }
    }

    #[test]
    fn only_the_article_and_the_decoration_go() {
        for (sentence, expected) in [
            ("The name of the theme", "name of theme"),
            ("🐑 create the project", "create project"),
            ("Don't read the users' files in the cache", "Don't read users' files in cache"),
            ("Print `on the way` or 'it's the end' to the log", "Print `on the way` or 'it's the end' to log"),
            ("Match \"in the body\" of The Times", ""),
            ("Skip words like the", ""),
            ("Añadir a la lista", ""),
            ("≥ 5 rows", ""),
            ("🐑", ""),
        ] {
            assert_eq!(terse(sentence), if expected.is_empty() { sentence } else { expected });
        }
    }
}
