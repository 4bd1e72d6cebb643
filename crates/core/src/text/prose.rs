//! An author's description, as paragraphs on one line. No word of it is ever changed.

use super::escape::is_unsafe;
use super::{append, parts, split, trim};

/// A description: a short text and a long one, read one after the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prose<'a> {
    head: &'a str,
    tail: &'a str,
}

impl<'a> Prose<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { head: text, tail: "" }
    }

    /// The long text alone if it starts with the short one, as it usually does, and else both.
    #[inline(never)]
    pub(crate) fn of(about: &'a str, long_about: &'a str) -> Self {
        let (about, long_about) = (trim(about), trim(long_about));
        let rest = long_about.strip_prefix(about).map(str::as_bytes);
        let ends_with_a_word = |rest: &[u8]| about.is_empty() || !rest.first().is_some_and(u8::is_ascii_alphanumeric);
        if rest.is_some_and(ends_with_a_word) { Self::new(long_about) } else { Self { head: about, tail: long_about } }
    }

    /// The first paragraph alone.
    #[inline(never)]
    pub(crate) fn first(mut self) -> Self {
        Self::new(self.next_paragraph())
    }

    /// All but the first paragraph.
    pub(crate) fn rest(mut self) -> Self {
        self.next_paragraph();
        self
    }

    /// The bytes of the author's text.
    #[inline(never)]
    pub(crate) fn len(self) -> usize {
        trim(self.head).len() + trim(self.tail).len()
    }

    pub(crate) fn texts(self) -> [&'a str; 2] {
        [self.head, self.tail]
    }

    /// Takes the lines up to the next blank one. Empty at the end.
    #[inline(never)]
    pub(crate) fn next_paragraph(&mut self) -> &'a str {
        if trim(self.head).is_empty() {
            self.head = std::mem::take(&mut self.tail);
        }
        let text = trim(self.head);
        let mut rest = split(text, b'\n').1;
        while let Some(lines) = rest {
            let (line, after) = split(lines, b'\n');
            if trim(line).is_empty() {
                break;
            }
            rest = after;
        }
        self.head = rest.unwrap_or_default();
        trim(text.get(..text.len() - self.head.len()).unwrap_or_default())
    }

    /// Appends the first paragraph, and the later ones while they fit in `room` bytes. Returns whether
    /// any was dropped.
    ///
    /// A line break is written as `line_break`. It is a space where the line ends with punctuation,
    /// or where the paragraph goes on in lower case, since there it parts nothing.
    #[inline(never)]
    pub(crate) fn write(mut self, out: &mut String, mut room: usize, line_break: &str) -> bool {
        // Most descriptions are one plain line, which need not be searched for breaks.
        if self.tail.is_empty() && is_plain(self.head) {
            append(out, trim(self.head));
            return false;
        }
        let start = out.len();
        let (mut paragraph, mut is_first) = (self.next_paragraph(), true);
        while !paragraph.is_empty() {
            let mut may_be_wrapped = false;
            for line in parts(paragraph, b'\n') {
                // After the first paragraph, an indented line is code or an item of a list.
                let is_set_apart = !is_first && line.starts_with("  ");
                let line = trim(line);
                let goes_on = line.starts_with(|c: char| c.is_lowercase() || matches!(c, '(' | '[' | '`'));
                let is_closed = out.ends_with(['.', '!', '?', ':', ';', ',', '。']);
                let gap = if is_closed || may_be_wrapped && goes_on && !is_set_apart { " " } else { line_break };
                push_line(out, line, if out.len() == start { "" } else { gap });
                may_be_wrapped = true;
            }
            (paragraph, is_first) = (self.next_paragraph(), false);
            match room.checked_sub(paragraph.len()) {
                Some(left) => room = left,
                None => return true,
            }
        }
        false
    }

    /// All of it, with `line_break` where the author broke a line.
    pub(crate) fn to_text(self, line_break: &str) -> String {
        let mut text = String::new();
        self.write(&mut text, usize::MAX, line_break);
        text
    }
}

/// Where a scan stands in a terminal's escape sequence.
#[derive(Clone, Copy)]
enum Escape {
    Outside,
    Started,
    /// `ESC [`, such as a colour, which a letter ends.
    Control,
    /// `ESC ]`, such as a link, which a bell or another escape ends.
    Command,
}

/// Whether `text` is printable ASCII with no two spaces together.
#[inline(never)]
fn is_plain(text: &str) -> bool {
    // Folds and not `all`, which the compiler would not vectorise.
    let bytes = text.as_bytes();
    let is_printable = bytes.iter().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    is_printable && !pairs.fold(false, |any, (&a, &b)| any | (a == b' ') & (b == b' '))
}

/// Appends `gap` and the words of `line`, without colour codes, or nothing if it has no words.
fn push_line<'a>(out: &mut String, line: &str, mut gap: &'a str) {
    if is_plain(line) {
        append(out, gap);
        return append(out, line);
    }
    let (mut escape, start) = (Escape::Outside, out.len());
    for c in line.chars() {
        escape = match (escape, c) {
            (_, '\u{1b}') => Escape::Started,
            (Escape::Started, '[') => Escape::Control,
            (Escape::Started, ']') => Escape::Command,
            (Escape::Started, ' '..='/') | (Escape::Control, ' '..='?') => escape,
            (Escape::Command, c) if c != '\u{7}' => escape,
            (Escape::Outside, c) if c.is_whitespace() || is_unsafe(c) => {
                gap = if out.len() > start { " " } else { gap };
                escape
            }
            (Escape::Outside, c) => {
                append(out, std::mem::take::<&'a str>(&mut gap));
                append(out, c.encode_utf8(&mut [0; 4]));
                escape
            }
            _ => Escape::Outside,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_stays_and_a_break_that_parts_sentences_shows() {
        for (text, expected) in [
            ("DANGER. Deletes every record.", "DANGER. Deletes every record."),
            ("Löscht z. B.  alle Dateien", "Löscht z. B. alle Dateien"),
            ("Keep this many\n   copies (0 deletes them all)", "Keep this many copies (0 deletes them all)"),
            ("Delete the cache\r\nThis cannot be undone", "Delete the cache | This cannot be undone"),
            ("One.\n\nTwo\n \nthree", "One. Two | three"),
            ("Run it\n\nFor example:\n  x a\n  x b", "Run it | For example: x a | x b"),
            ("\u{1b}[1;31mred\u{1b}[0m \u{1b}]8;;http://x\u{1b}\\link\u{1b}]8;;\u{7}\u{2028}end", "red link end"),
        ] {
            assert_eq!(Prose::new(text).to_text(" | "), expected);
        }
    }

    #[test]
    fn a_long_text_repeats_the_short_one_or_follows_it() {
        for (about, long_about, expected) in [
            ("Max rows", "Max rows.\n\nZero means all", "Max rows. Zero means all"),
            ("List", "Listen closely", "List | Listen closely"),
            ("", "Only long", "Only long"),
            ("Only short", "", "Only short"),
        ] {
            assert_eq!(Prose::of(about, long_about).to_text(" | "), expected);
        }
    }
}
