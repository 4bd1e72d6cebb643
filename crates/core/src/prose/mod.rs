//! Authors' descriptions, made fit for one line.

mod sentence;
mod terse;

pub(crate) use sentence::summary;
pub(crate) use terse::{main_clause, terse};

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_dropped_words_count_as_a_cut() {
        assert!(!is_cut("Max rows", "Max  rows.\n", ""));
        assert!(is_cut("Max rows", "Max rows", "Max rows\n\nZero means all"));
        assert_eq!(whole("Short.", "Other words."), "Short. Other words");
    }
}
