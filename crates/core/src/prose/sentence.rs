//! Where the first sentence of a description is.

use super::{one_line, without_stop};

/// Past this many bytes, a first sentence is cut at the end of a clause.
const LONG_SENTENCE: usize = 160;

/// The first sentence of a description, without its full stop.
pub(crate) fn summary(about: &str, long_about: &str) -> String {
    let text = if about.trim().is_empty() { long_about } else { about };
    let text = text.trim();
    let mut line =
        one_line(if text.contains('\n') { caption(text).unwrap_or_else(|| first_block(text)) } else { text });
    let mut end = sentence_end(&line).unwrap_or(line.len());
    if line[end..].starts_with('.') && is_preamble(&line[..end]) {
        end = sentence_end(&line[end + 1..]).map_or(line.len(), |more| end + 1 + more);
    }
    line.truncate(clause_end(&line[..end]));
    line.truncate(without_stop(&line).len());
    line
}

/// Whether a first sentence leaves it to the next one to say what the flag does: it only gives a
/// label, or what happens without the flag.
fn is_preamble(sentence: &str) -> bool {
    const LABELS: [&str; 5] = ["deprecated", "experimental", "unstable", "optional", "required"];
    sentence.starts_with("By default")
        || sentence.ends_with(" by default")
        || LABELS.iter().any(|label| sentence.eq_ignore_ascii_case(label))
}

/// The first words beside or under a logo drawn in characters, if `text` starts with one.
fn caption(text: &str) -> Option<&str> {
    let (first, rest) = text.split_once('\n')?;
    if first.contains(char::is_alphanumeric) {
        return None;
    }
    let is_words = |run: &&str| {
        let letters = run.chars().filter(|c| c.is_alphabetic()).count();
        letters > 3 && letters * 2 > run.chars().count()
    };
    rest.lines().flat_map(|line| line.split("  ")).find(is_words)
}

/// The text up to the first blank line, list item, or line that starts a sentence of its own.
fn first_block(text: &str) -> &str {
    let (mut end, mut last) = (0, "");
    for line in text.split_inclusive('\n') {
        let next = line.trim();
        let is_item = next.starts_with("- ") || next.starts_with("* ");
        if end > 0 && (next.is_empty() || is_item || starts_afresh(last, next)) {
            return text[..end].trim_end().trim_end_matches(':');
        }
        (end, last) = (end + line.len(), next);
    }
    text
}

/// Whether the break between two lines stands for a full stop. A capital alone may be a name in
/// wrapped text, so the word must be one that opens sentences, or have had room on the line above.
fn starts_afresh(last: &str, next: &str) -> bool {
    const OPENERS: [&str; 10] = ["The", "This", "If", "When", "With", "It", "Can", "Use", "Defaults", "By"];
    let word = next.split(' ').next().unwrap_or_default();
    let is_capitalised = matches!(word.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', ..]);
    let had_room = last.len() + word.len() < next.len();
    is_capitalised && last.ends_with(char::is_alphanumeric) && (had_room || OPENERS.contains(&word))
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
            (
                "Dead code is stripped by default. This keeps it. Slow",
                "Dead code is stripped by default. This keeps it",
            ),
            ("Deprecated. Renamed to --dev. Goes soon", "Deprecated. Renamed to --dev"),
            ("Where to write\nRelative paths start from the current directory", "Where to write"),
            ("Where to write the whole book\nDefaults to out", "Where to write the whole book"),
            ("Push each branch to the remote\nGit repository", "Push each branch to the remote Git repository"),
            ("\n  __   _\n / _| |o|\n\n A tiny ORM    \\_/\n ====\n More", "A tiny ORM"),
            ("???\n!!!", "??? !!!"),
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
}
