//! The record writer. All text reaches a record through here, so none can start another.

use crate::escape::{is_unsafe, push_quoted, push_safe};

/// A page of records under construction.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    /// Whole lines, but for the last newline.
    text: String,
}

impl Records {
    /// Starts a record.
    pub(crate) fn start(&mut self, prefix: &'static str) -> &mut Self {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text.push_str(prefix);
        self
    }

    /// Adds text that may be several words, such as a signature or an example.
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        if !text.is_empty() {
            self.text.push(' ');
            push_safe(&mut self.text, text);
        }
        self
    }

    /// Adds one word, quoted if it could be read as more, or as a pair.
    pub(crate) fn word(&mut self, word: &str) -> &mut Self {
        if word.contains('=') {
            return self.quoted(word);
        }
        self.text.push(' ');
        push_value(&mut self.text, word);
        self
    }

    /// Adds one word, always quoted.
    pub(crate) fn quoted(&mut self, word: &str) -> &mut Self {
        self.text.push(' ');
        push_quoted(&mut self.text, word);
        self
    }

    pub(crate) fn pair(&mut self, key: &str, value: &str) -> &mut Self {
        self.list(key, &[value])
    }

    pub(crate) fn number(&mut self, key: &str, value: usize) -> &mut Self {
        self.pair(key, itoa::Buffer::new().format(value))
    }

    /// Adds `key=a|b`, or nothing for an empty list.
    pub(crate) fn list(&mut self, key: &str, values: &[&str]) -> &mut Self {
        if !values.is_empty() {
            let plain = |c: char| if c.is_alphanumeric() || "-.".contains(c) { c } else { '_' };
            self.text.push(' ');
            self.text.extend(key.chars().map(plain));
            self.text.push_str(if key.is_empty() { "_=" } else { "=" });
            push_list(&mut self.text, values);
        }
        self
    }

    /// Ends the record with a purpose, `_` if there is none.
    pub(crate) fn purpose(&mut self, text: &str) -> &mut Self {
        self.text("::").text(if text.is_empty() { "_" } else { text })
    }

    pub(crate) fn append(&mut self, other: &Self) {
        if !other.text.is_empty() {
            self.start("").text.push_str(&other.text);
        }
    }

    /// The size of the finished page in bytes.
    pub(crate) fn len(&self) -> usize {
        self.text.len() + 1
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    pub(crate) fn finish(mut self) -> String {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.text
    }
}

/// Appends a value, quoted unless it is one word that means only itself.
pub(crate) fn push_value(out: &mut String, value: &str) {
    let special = |c: char| matches!(c, ',' | '"' | '\'' | '\\' | '|') || c.is_whitespace() || is_unsafe(c);
    if matches!(value, "" | "_" | "::") || value.contains(special) {
        push_quoted(out, value);
    } else {
        out.push_str(value);
    }
}

/// Appends `a|b`.
pub(crate) fn push_list(out: &mut String, values: &[&str]) {
    for (n, value) in values.iter().enumerate() {
        if n > 0 {
            out.push('|');
        }
        push_value(out, value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_quoted_only_where_they_could_be_misread() {
        let mut records = Records::default();
        records.start("ok").word("a=b").pair("plain", "n_1").pair("empty", "").pair("unknown", "_");
        records.pair("bad key", "a,b").list("list", &["a|b", "c"]).list("none", &[]);
        let expected = r#"ok "a=b" plain=n_1 empty="" unknown="_" bad_key="a,b" list="a|b"|c"#;
        assert_eq!(records.as_str(), expected);
    }

    #[test]
    fn no_text_ends_a_line_or_drives_a_terminal() {
        let hostile = "a\nnext \"x\"\u{2028}\u{1b}[2J\u{85}\u{7f}";
        let mut records = Records::default();
        records.start("ok").word(hostile).pair(hostile, hostile).text(hostile).purpose(hostile);
        assert!(!records.as_str().contains(is_unsafe), "{records:?}");
    }
}
