//! Finds the flags that a `--help` page declares, whichever parser or person laid it out.
//!
//! Layouts agree on little but this: a flag's row starts with the flag, and its description is
//! further right, on that line or below. Anything else that looks like a flag is only a mention.
//!
//! No reading of a layout is certain, so doubt goes in the program's favour. Only a flag that is
//! surely declared must be on the page, and only one that starts no line is missing from the help.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::term::{SHORT_COLUMN, flags_in_usage, is_bare_term, long_offset, spellings, starts_with_flag, term};
use crate::process::{Output, plain};

pub(super) const HELP_COMMAND: &str = "help";

const TAB: usize = 8;
/// A line of fewer words, in one column, may be a flag's row although a description holds the same words: `--limit N`.
const SHORTEST_PROSE: usize = 3;

#[derive(Default)]
pub(super) struct Help {
    pub(super) text: String,
    /// The spellings of each flag that has a row.
    pub(super) rows: Vec<Vec<String>>,
    /// The flags in the usage lines.
    pub(super) usage: BTreeSet<String>,
    /// The flags at the start of any line, whether or not that was taken for a row.
    line_starts: BTreeSet<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Section {
    Usage,
    Options,
    Examples,
    #[default]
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
        let mut scanner = Scanner::default();
        text.lines().for_each(|line| scanner.line(&unboxed(line)));
        Self { text, ..scanner.help }
    }

    /// The same help, read without the lines that are part of the author's `prose`.
    ///
    /// A description may quote another program's usage or flags, which no layout tells from its own.
    pub(super) fn without<'a>(&self, prose: impl Iterator<Item = &'a str>) -> Self {
        let prose = prose.flat_map(words).collect::<Vec<_>>().join(" ");
        let is_prose = |line: &str| {
            let words: Vec<_> = words(line).collect();
            let is_telling = words.len() >= SHORTEST_PROSE || term(line.trim()).len() < line.trim().len();
            line.contains('-') && is_telling && prose.contains(&words.join(" "))
        };
        Self::parse(self.text.lines().filter(|line| !is_prose(line)).collect::<Vec<_>>().join("\n"))
    }

    /// Every spelling of every flag that the help may declare.
    pub(super) fn flags(&self) -> impl Iterator<Item = &String> {
        self.line_starts.iter().chain(&self.usage)
    }

    /// Whether one row has `-h` and `--help`. Elsewhere `-h` may be an order, as it is to `shutdown`.
    pub(super) fn has_short_form(&self) -> bool {
        self.rows.iter().any(|row| ["-h", "--help"].iter().all(|flag| row.iter().any(|spelling| spelling == flag)))
    }
}

/// Whether a root's help has a row for a command that gives help. Elsewhere the word may be an argument.
pub(super) fn lists_help_command(text: &str) -> bool {
    let is_row = |line: &str| line.starts_with(' ') && term(line.trim()) == HELP_COMMAND && line.trim() != HELP_COMMAND;
    text.lines().any(is_row)
}

#[derive(Default)]
struct Scanner {
    help: Help,
    section: Section,
    /// A line indented further than this goes on with the description above it.
    column: Option<usize>,
    /// Whether there has been a flag's row since the last blank line or heading.
    is_in_table: bool,
    /// Whether `column` comes from a sentence. bpaf puts its rows right under one, further in.
    is_under_prose: bool,
    /// Whether the last line ended in a backslash, as an example that goes on does.
    is_continued: bool,
}

impl Scanner {
    fn line(&mut self, line: &str) {
        let (indent, text) = (indent(line), line.trim());
        let is_continued = std::mem::replace(&mut self.is_continued, text.ends_with('\\'));
        let is_flag_line = starts_with_flag(text);
        if is_flag_line {
            self.help.line_starts.extend(spellings(term(text)));
        }
        let has_description = term(text).len() < text.len();
        let is_row_under_prose = self.is_under_prose && is_flag_line && has_description;
        // bpaf wraps a usage line without indenting the rest.
        let is_wrapped_usage = self.section == Section::Usage && text.starts_with(['[', ']', '(', ')', '<', '|', '=']);
        if text.is_empty() {
            self.is_in_table = false;
            if self.section == Section::Usage {
                self.section = Section::Other;
            }
        } else if self.column.is_some_and(|column| indent > column) && !is_row_under_prose {
            // A description.
        } else if is_continued && self.section != Section::Usage && !has_description {
            // The rest of an example.
        } else if is_flag_line {
            self.flag_line(indent, text);
        } else if indent == 0 && !is_wrapped_usage || text.ends_with(':') || starts_with(text, "usage:") {
            self.heading(text);
        } else if self.section == Section::Usage {
            self.help.usage.extend(flags_in_usage(term(text)));
        } else {
            // A command, a positional argument or prose.
            self.column = Some(indent + SHORT_COLUMN);
            self.is_under_prose = !has_description && !is_bare_term(text);
        }
    }

    fn heading(&mut self, text: &str) {
        let lower = text.to_lowercase();
        (self.column, self.is_in_table) = (None, false);
        // `Usage reporting:` is a heading of the author's, over flags.
        let is_longer_title = lower.ends_with(':') && lower.contains(' ');
        self.section = if lower.starts_with("usage") && !is_longer_title || lower.starts_with("synopsis") {
            self.help.usage.extend(flags_in_usage(text));
            Section::Usage
        } else if lower.trim_start_matches("usage ").starts_with("example") {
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
            Section::Usage if !has_description => return self.help.usage.extend(flags_in_usage(text)),
            Section::Options if indent > 0 => true,
            _ => has_description && is_bare_term(term) || indent > 0 && is_bare_term(text),
        };
        if is_row {
            self.help.rows.push(spellings(term));
            (self.column, self.is_in_table) = (Some(indent + long_offset(term)), true);
            self.is_under_prose = false;
        }
    }
}

/// `line` without the frame that Typer and rich-click draw around a section, or their star for a required flag.
fn unboxed(line: &str) -> Cow<'_, str> {
    let is_frame = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let text = line.trim();
    if !text.starts_with(is_frame) {
        return line.into();
    }
    let inside = text.replace(is_frame, " ");
    if !text.starts_with(['│', '┃']) {
        // The frame's top holds the section's heading.
        return inside.trim().to_owned().into();
    }
    if inside.trim_start().starts_with("* ") { inside.replacen('*', " ", 1).into() } else { inside.into() }
}

/// The words of `text`, without the mark that a page has for a line break.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|&word| word != "¶")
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
        assert_eq!(layouts.len(), 18);
        for (name, text) in layouts {
            let help = Help::parse(text.to_owned());
            let declared = help.rows.iter().flatten().chain(&help.usage);
            let long: BTreeSet<_> = declared.map(String::as_str).filter(|flag| flag.starts_with("--")).collect();
            assert_eq!(Vec::from_iter(long), ["--dry-run", "--help", "--limit"], "{name}");
        }
    }

    #[test]
    fn a_row_holds_all_the_spellings_of_a_flag() {
        let help = Help::parse("Options:\n  -n N, --num N  rows\n  -c,  --[no-]color[=WHEN]\n  -v...\n".to_owned());
        assert_eq!(help.rows, [vec!["-n", "--num"], vec!["-c", "--color", "--no-color"], vec!["-v"]]);
    }

    #[test]
    fn a_letter_may_be_any_mark() {
        for letter in ".#@:!*/,|([>=+_?\"€".chars() {
            let help = Help::parse(format!("Options:\n  -{letter}, --long  all\n\n  -{letter}\n          alone\n"));
            let short = format!("-{letter}");
            assert_eq!(help.rows, [vec![&short, "--long"], vec![&short]]);
        }
        let help = Help::parse("Usage: t [-.] [-#=N]\n\nOptions:\n  - a bullet\n  -> an arrow\n  -----\n".to_owned());
        assert_eq!(Vec::from_iter(help.flags()), ["-#", "-."]);
    }

    #[test]
    fn a_mark_inside_a_name_gives_both_readings() {
        let help = Help::parse("Options:\n  --log:level <N>  a\n  --a/b  b\n  --_c...  c\n  -d/--dd  d\n".to_owned());
        assert_eq!(help.rows, [vec!["--log", "--log:level"], vec!["--a", "--a/b"], vec!["--_c"], vec!["-d", "--dd"]]);
    }

    #[test]
    fn a_flag_that_starts_a_doubtful_line_may_be_declared() {
        let help = Help::parse("Examples to print:\n      --all  every one, unlike --few\n".to_owned());
        assert!(help.rows.is_empty());
        assert_eq!(Vec::from_iter(help.flags()), ["--all"]);
    }
}
