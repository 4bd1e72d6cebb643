//! Finds the flags that a `--help` page declares, whichever parser or person laid it out.
//!
//! Layouts agree on little but this: a flag's row starts with the flag, and its description is
//! further right, on that line or below. Anything else that looks like a flag is only a mention.

use std::collections::BTreeSet;

use crate::process::{Output, plain};

/// The width of `-h, `. A row without a short flag is often indented by this much more.
const SHORT_COLUMN: usize = 4;
const TAB: usize = 8;

#[derive(Default)]
pub(super) struct Help {
    pub(super) text: String,
    /// The spellings of each flag that has a row.
    pub(super) rows: Vec<Vec<String>>,
    /// The flags in the usage lines.
    pub(super) usage: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Usage,
    Options,
    Examples,
    Other,
}

impl Help {
    /// `None` if the program refused. Some print their help on stderr, or exit with an error after it.
    pub(super) fn read(output: &Output) -> Option<Self> {
        let text = plain(if output.stdout.trim_ascii().is_empty() { &output.stderr } else { &output.stdout });
        let is_help = output.status.success() || starts_with(text.trim_start(), "usage");
        (is_help && !text.trim().is_empty()).then(|| Self::parse(text))
    }

    fn parse(text: String) -> Self {
        let mut scanner = Scanner { help: Self::default(), section: Section::Other, column: None, is_in_table: false };
        text.lines().for_each(|line| scanner.line(line));
        Self { text, ..scanner.help }
    }

    /// Every spelling of every flag.
    pub(super) fn flags(&self) -> impl Iterator<Item = &String> {
        self.rows.iter().flatten().chain(&self.usage)
    }
}

struct Scanner {
    help: Help,
    section: Section,
    /// A line indented further than this goes on with the description above it.
    column: Option<usize>,
    /// Whether there has been a flag's row since the last blank line or heading.
    is_in_table: bool,
}

impl Scanner {
    fn line(&mut self, line: &str) {
        let (indent, text) = (indent(line), line.trim());
        if text.is_empty() {
            self.is_in_table = false;
            if self.section == Section::Usage {
                self.section = Section::Other;
            }
        } else if self.column.is_some_and(|column| indent > column) {
            // A description.
        } else if starts_with_flag(text) {
            self.flag_line(indent, text);
        } else if indent == 0 || text.ends_with(':') || starts_with(text, "usage:") {
            self.heading(text);
        } else if self.section == Section::Usage {
            self.help.usage.extend(flags_in(term(text)));
        } else {
            // A command, a positional argument or prose.
            self.column = Some(indent + SHORT_COLUMN);
        }
    }

    fn heading(&mut self, text: &str) {
        let lower = text.to_lowercase();
        (self.column, self.is_in_table) = (None, false);
        self.section = if lower.starts_with("usage") || lower.starts_with("synopsis") {
            self.help.usage.extend(flags_in(text));
            Section::Usage
        } else if lower.starts_with("example") {
            Section::Examples
        } else if (lower.contains("option") || lower.contains("flag")) && lower.split(' ').count() <= 4 {
            Section::Options
        } else {
            Section::Other
        };
    }

    fn flag_line(&mut self, indent: usize, text: &str) {
        let term = term(text);
        let has_description = term.len() < text.len();
        let is_row = match self.section {
            Section::Examples => false,
            // A long flag may leave room for only one space before its description.
            _ if self.is_in_table && indent > 0 => true,
            Section::Usage if !has_description => return self.help.usage.extend(flags_in(text)),
            Section::Options if indent > 0 => true,
            _ => has_description && is_bare_term(term) || indent > 0 && is_bare_term(text),
        };
        if is_row {
            self.help.rows.push(spellings(term));
            (self.column, self.is_in_table) = (Some(indent + long_offset(term)), true);
        }
    }
}

/// Every flag in a usage pattern. `--[no-]color` gives both of its spellings.
pub(super) fn flags_in(pattern: &str) -> Vec<String> {
    let is_edge = |c: char| c.is_whitespace() || "[](){}|,/".contains(c);
    let pattern = pattern.replace("--[no-]", "--\0");
    let words = pattern.split(is_edge).flat_map(|word| match word.strip_prefix("--\0") {
        Some(name) => vec![format!("--{name}"), format!("--no-{name}")],
        None => vec![word.to_owned()],
    });
    words.filter(|word| starts_with_flag(word)).map(|word| flag_name(&word).to_owned()).collect()
}

/// How far into `term` its long flag stands, or would.
fn long_offset(term: &str) -> usize {
    let after_short = term.split_once(',').filter(|(short, _)| short.len() == 2).map(|(_, rest)| rest.trim_start());
    match after_short {
        Some(rest) => term.len() - rest.len(),
        None if term.starts_with("--") => 0,
        None => SHORT_COLUMN,
    }
}

/// The flags of a row, up to where a description with only one space before it starts.
fn spellings(term: &str) -> Vec<String> {
    let mut plain_words = 0;
    let words = term.split_whitespace().take_while(|word| {
        plain_words = if is_prose(word) { plain_words + 1 } else { 0 };
        plain_words < 2
    });
    words.flat_map(flags_in).collect()
}

/// The text before the gap that sets a description apart. `-h,  --help` has no such gap.
fn term(text: &str) -> &str {
    let is_gap =
        |&(at, c): &(usize, char)| (c == '\t' || text[at..].starts_with("  ")) && !text[..at].ends_with([',', ' ']);
    &text[..text.char_indices().find(is_gap).map_or(text.len(), |(at, _)| at)]
}

/// Flags and their placeholders, and not a sentence that starts with a flag.
fn is_bare_term(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let ends_sentence = text.ends_with('.') && !text.ends_with("..");
    !ends_sentence && !words.windows(2).any(|pair| pair.iter().all(|word| is_prose(word)))
}

/// One such word may be a placeholder, as in `--limit int`. Two in a row are a sentence.
fn is_prose(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.contains(char::is_lowercase)
}

fn starts_with_flag(text: &str) -> bool {
    let name = text.strip_prefix("--").or_else(|| text.strip_prefix('-'));
    name.is_some_and(|name| name.starts_with(|c: char| c.is_alphanumeric() || c == '?') || name.starts_with("[no-]"))
}

fn flag_name(word: &str) -> &str {
    let end = word.find(|c: char| !c.is_alphanumeric() && !"-_.?+".contains(c)).unwrap_or(word.len());
    word[..end].trim_end_matches('.')
}

fn starts_with(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn indent(line: &str) -> usize {
    line.chars().map_while(|c| c.is_whitespace().then_some(if c == '\t' { TAB } else { 1 })).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each fixture declares the same flags in its own way, and mentions `--decoy` where it can.
    #[test]
    fn every_layout_gives_its_declared_flags_and_no_others() {
        let layouts = include_str!("../../tests/fixtures/help-layouts.txt").split("=== ").skip(1);
        let layouts: Vec<_> = layouts.filter_map(|layout| layout.split_once('\n')).collect();
        assert_eq!(layouts.len(), 11);
        for (name, text) in layouts {
            let help = Help::parse(text.to_owned());
            let long: BTreeSet<_> = help.flags().map(String::as_str).filter(|flag| flag.starts_with("--")).collect();
            assert_eq!(Vec::from_iter(long), ["--dry-run", "--help", "--limit"], "{name}");
        }
    }

    #[test]
    fn a_row_holds_all_the_spellings_of_a_flag() {
        let help = Help::parse("Options:\n  -n N, --num N  rows\n  -c,  --[no-]color[=WHEN]\n  -v...\n".to_owned());
        assert_eq!(help.rows, [vec!["-n", "--num"], vec!["-c", "--color", "--no-color"], vec!["-v"]]);
    }
}
