//! Authors' descriptions, made fit for one line.

/// Past this many bytes, a first sentence is cut at the end of a clause.
const LONG_SENTENCE: usize = 160;

/// A clause shorter than this many bytes says too little to stand alone.
const SHORT_CLAUSE: usize = 20;

/// `text` on one line, without ANSI codes, control characters or the purpose separator.
pub(crate) fn one_line(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
    let mut line = String::with_capacity(text.len());
    if text.contains('\u{1b}') {
        let plain: String = anstream::adapter::strip_str(text).collect();
        push_words(&mut line, &plain);
    } else {
        push_words(&mut line, text);
    }
    line
}

/// Whether `text` is printable ASCII with single spaces between its words, as most descriptions are.
fn is_plain(text: &str) -> bool {
    let bytes = text.as_bytes();
    // Folds and not `all`, which the compiler would not vectorise.
    let is_printable = bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let has_double = pairs.fold(false, |any, (&a, &b)| any | (a == b) & ((a == b' ') | (a == b':')));
    is_printable && !has_double && !text.starts_with(' ') && !text.ends_with(' ')
}

fn push_words(line: &mut String, text: &str) {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    for word in words.filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(if word == "::" { "-" } else { word });
    }
}

/// The first sentence of a description, without its full stop.
pub(crate) fn summary(about: &str, long_about: &str) -> String {
    let text = if about.trim().is_empty() { long_about } else { about };
    let mut line = one_line(first_block(text.trim_start()));
    let mut end = sentence_end(&line).unwrap_or(line.len());
    // Such a sentence says what happens without the flag, and the next one what it does.
    if line.starts_with("By default") && line[end..].starts_with('.') {
        end = sentence_end(&line[end + 1..]).map_or(line.len(), |more| end + 1 + more);
    }
    line.truncate(clause_end(&line[..end]));
    line.truncate(without_stop(&line).len());
    line
}

/// The main clause of a first sentence, for a page that is long already: without what only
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

/// The whole of a description. A long one usually repeats the short one, but need not.
pub(crate) fn whole(about: &str, long_about: &str) -> String {
    let (short, long) = (one_line(about), one_line(long_about));
    let short = without_stop(&short);
    match without_stop(&long) {
        "" => short.to_owned(),
        long if long.starts_with(short) => long.to_owned(),
        long => [short, ". ", long].concat(),
    }
}

/// Whether `summary` leaves out some of the description.
pub(crate) fn is_cut(summary: &str, about: &str, long_about: &str) -> bool {
    let longest = about.len().max(long_about.len());
    longest > summary.len() && whole(about, long_about).len() > summary.len()
}

fn without_stop(text: &str) -> &str {
    if text.ends_with("..") { text } else { text.trim_end_matches(['.', ',', '。']) }
}

/// The text up to the first blank line or list item.
fn first_block(text: &str) -> &str {
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = line.trim_start();
        if end > 0 && (start.is_empty() || start.starts_with("- ") || start.starts_with("* ")) {
            return text[..end].trim_end().trim_end_matches(':');
        }
        end += line.len();
    }
    text
}

/// Where the first sentence stops: not inside brackets, and not at an abbreviation.
fn sentence_end(line: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, byte) in line.bytes().enumerate() {
        match byte {
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            0xe3 if line[at..].starts_with('。') => return Some(at),
            b'.' if depth == 0 && line[at + 1..].starts_with(' ') && !is_abbreviated(&line[..at], &line[at + 2..]) => {
                return Some(at);
            }
            _ => {}
        }
    }
    None
}

fn is_abbreviated(before_stop: &str, after: &str) -> bool {
    let word = before_stop.rsplit(' ').next().unwrap_or_default();
    let known = ["", "e.g", "i.e", "eg", "ie", "vs", "etc", "cf", "approx", "incl", "max", "min", "no"];
    let runs_on = word.len() <= 3 && after.starts_with(|c: char| c.is_ascii_lowercase());
    runs_on || word.ends_with('.') || known.iter().any(|short| word.eq_ignore_ascii_case(short))
}

/// Where to cut a sentence that runs on: at its last break, outside brackets, within the limit.
fn clause_end(sentence: &str) -> usize {
    if sentence.len() <= LONG_SENTENCE {
        return sentence.len();
    }
    let bytes = sentence.as_bytes();
    let (mut depth, mut end) = (0_usize, sentence.len());
    for at in 1..LONG_SENTENCE {
        match (bytes[at - 1], bytes[at]) {
            (b';' | b':', b' ') | (b' ', b'(') if depth == 0 && at > LONG_SENTENCE / 8 => end = at - 1,
            _ => {}
        }
        match bytes[at] {
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_is_the_first_sentence() {
        for (about, expected) in [
            ("Max rows. Zero means all.", "Max rows"),
            ("A unit, e.g. MB or GB. Case matters", "A unit, e.g. MB or GB"),
            ("Use v1.2 (not v1. It is old). Really", "Use v1.2 (not v1. It is old)"),
            ("Wrapped\n  over lines\n\nSecond paragraph", "Wrapped over lines"),
            ("One of:\n- a\n- b", "One of"),
            ("Defaults to . when absent", "Defaults to . when absent"),
            ("Search the abs. path. Slower", "Search the abs. path"),
            ("By default, it recurses. This stops that. Rare", "By default, it recurses. This stops that"),
            ("And so on...", "And so on..."),
            ("\u{1b}[1mbold\u{1b}[0m\u{2028}a :: b", "bold a - b"),
            ("行数。次の文", "行数"),
        ] {
            assert_eq!(summary(about, ""), expected);
        }
    }

    #[test]
    fn a_sentence_that_runs_on_is_cut_at_a_clause() {
        let about = format!("Choose how the entries are sorted; {}", "and more ".repeat(30));
        assert_eq!(summary(&about, ""), "Choose how the entries are sorted");
    }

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
    fn only_dropped_words_count_as_a_cut() {
        assert!(!is_cut("Max rows", "Max  rows.\n", ""));
        assert!(is_cut("Max rows", "Max rows", "Max rows\n\nZero means all"));
        assert_eq!(whole("Short.", "Other words."), "Short. Other words");
    }
}
