//! The record writer. All text reaches a record through here, so none can start another.

use super::append;
use super::escape::{is_unsafe, push_escaped, push_quoted};
use super::prose::Prose;

/// What stands for a line break that the author made.
const LINE_BREAK: &str = " ¶ ";

/// A page of records under construction.
#[derive(Debug, Default)]
pub(crate) struct Records {
    /// Whole lines, but for the last newline.
    text: String,
    /// The key of a list that has no item yet.
    pending_key: &'static str,
}

impl Records {
    /// Starts a record. `start` is our own text: the prefix, and perhaps more.
    #[inline(never)]
    pub(crate) fn start(&mut self, start: &str) -> &mut Self {
        if !self.text.is_empty() {
            self.put("\n");
        }
        self.put(start)
    }

    /// Appends our own text as it is.
    pub(crate) fn put(&mut self, ours: &str) -> &mut Self {
        append(&mut self.text, ours);
        self
    }

    /// Appends someone else's text, without quotes and with no space before it.
    pub(crate) fn safe(&mut self, text: &str) -> &mut Self {
        push_escaped(&mut self.text, text, false);
        self
    }

    /// Adds text that may be several words, such as an example.
    #[inline(never)]
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        if text.is_empty() { self } else { self.put(" ").safe(text) }
    }

    /// Appends a value, quoted unless it is one word that means only itself.
    #[inline(never)]
    pub(crate) fn value(&mut self, value: &str) -> &mut Self {
        let is_special = |c: char| matches!(c, ',' | '"' | '\'' | '\\' | '|') || c.is_whitespace() || is_unsafe(c);
        // Most values are names, which need not be decoded.
        let is_name = value.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        if matches!(value, "" | "_" | "::") || !is_name && value.chars().any(is_special) {
            self.quoted(value)
        } else {
            self.put(value)
        }
    }

    /// Appends a value in quotes.
    pub(crate) fn quoted(&mut self, value: &str) -> &mut Self {
        push_quoted(&mut self.text, value);
        self
    }

    /// Adds one word, quoted if it could be read as more, or as a pair.
    #[inline(never)]
    pub(crate) fn word(&mut self, word: &str) -> &mut Self {
        if super::has_any(word, "=") { self.put(" ").quoted(word) } else { self.put(" ").value(word) }
    }

    /// Adds `key=value`.
    #[inline(never)]
    pub(crate) fn pair(&mut self, key: &'static str, value: &str) -> &mut Self {
        self.list(key).item(value)
    }

    /// Adds `key=value` for a key that a handler chose.
    #[cfg(feature = "out")]
    pub(crate) fn field(&mut self, key: &str, value: &str) -> &mut Self {
        self.put(if key.is_empty() { " _" } else { " " });
        for c in key.chars() {
            let plain = if c.is_alphanumeric() || c == '-' || c == '.' { c } else { '_' };
            self.put(plain.encode_utf8(&mut [0; 4]));
        }
        self.put("=").value(value)
    }

    /// Appends a number.
    #[inline(never)]
    pub(crate) fn number(&mut self, number: usize) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    /// Opens `key=a|b`. Nothing is written unless an [`item`](Self::item) follows.
    pub(crate) fn list(&mut self, key: &'static str) -> &mut Self {
        self.pending_key = key;
        self
    }

    /// Adds to the open list.
    #[inline(never)]
    pub(crate) fn item(&mut self, value: &str) -> &mut Self {
        match std::mem::take(&mut self.pending_key) {
            "" => self.put("|").value(value),
            key => self.put(" ").put(key).put("=").value(value),
        }
    }

    /// Adds `key=a|b`, or nothing for an empty list.
    #[inline(never)]
    pub(crate) fn items(&mut self, key: &'static str, values: &[String]) -> &mut Self {
        self.list(key);
        for value in values {
            self.item(value);
        }
        self
    }

    /// Ends the record with a description, `_` if there is none: the first paragraph, and the later
    /// ones while they fit in `room` bytes. Marks the record, and returns true, if any was dropped.
    #[inline(never)]
    pub(crate) fn purpose(&mut self, prose: Prose<'_>, room: usize) -> bool {
        let keys_end = self.len();
        self.put(" :: ");
        let start = self.len();
        let is_cut = prose.write(&mut self.text, room, LINE_BREAK);
        if self.len() == start {
            self.put("_");
        }
        if is_cut {
            self.insert(keys_end, " cut=1");
        }
        is_cut
    }

    /// Ends a line in a list of commands with the first paragraph, cut between words after `limit`
    /// bytes and then marked.
    #[inline(never)]
    pub(crate) fn summary(&mut self, prose: Prose<'_>, limit: usize) {
        let start = self.len() + " :: ".len();
        self.purpose(prose.first(), 0);
        if self.len() - start > limit {
            let head = self.text.as_bytes().get(start..=start + limit).unwrap_or_default();
            // Some scripts have no spaces, so a cut may have to fall between two characters.
            let mut end = start + head.iter().rposition(|&byte| byte == b' ').unwrap_or(limit);
            while !self.text.is_char_boundary(end) {
                end -= 1;
            }
            self.truncate(end);
            self.put(" ...");
        }
    }

    /// Puts our own text at `at`, which was once the [`len`](Self::len).
    #[inline(never)]
    pub(crate) fn insert(&mut self, at: usize, ours: &str) {
        self.text.insert_str(at, ours);
    }

    /// Takes back what was written since the [`len`](Self::len) was `len`.
    #[inline(never)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.text.truncate(len);
    }

    /// The bytes written so far.
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    /// What was written since the [`len`](Self::len) was `start`.
    #[inline(never)]
    pub(crate) fn since(&self, start: usize) -> &str {
        self.text.get(start..).unwrap_or_default()
    }

    /// The page, with its last newline.
    pub(crate) fn finish(mut self) -> String {
        self.start("");
        self.text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_quoted_only_where_they_could_be_misread() {
        let mut out = Records::default();
        out.start("ok").word("a=b").pair("plain", "n_1").pair("empty", "").pair("unknown", "_");
        out.list("none").list("list").item("a|b").item("c");
        assert_eq!(out.since(0), r#"ok "a=b" plain=n_1 empty="" unknown="_" list="a|b"|c"#);
    }

    #[test]
    fn no_text_ends_a_line_or_drives_a_terminal() {
        let hostile = "a\nnext \"x\"\u{2028}\u{1b}[2J\u{85}\u{7f}";
        let mut out = Records::default();
        out.start("ok").word(hostile).pair("key", hostile).text(hostile).purpose(Prose::new(hostile), usize::MAX);
        assert!(!out.since(0).contains(is_unsafe), "{out:?}");
    }

    #[test]
    fn what_is_shortened_is_marked() {
        let prose = Prose::new("First of all.\n\nSecond.");
        let mut out = Records::default();
        assert!(out.start("flag").purpose(prose, 0) && !out.start("flag").purpose(prose, 7));
        out.start("cmd").summary(prose, 10);
        out.start("cmd").summary(Prose::new("删除旧的快照"), 10);
        let expected =
            "flag cut=1 :: First of all.\nflag :: First of all. Second.\ncmd :: First of ...\ncmd :: 删除旧 ...\n";
        assert_eq!(out.finish(), expected);
    }
}
