//! A JSON writer with no generic code, so that it is in a host once.

use crate::text::{Prose, append, append_ascii, push_quoted};

/// A document under construction.
#[derive(Default)]
pub(super) struct Json {
    text: String,
    is_pretty: bool,
    depth: usize,
    after: After,
    /// The key of a list that has no item yet.
    pending_key: &'static str,
    /// Where a description is put together before it is quoted.
    scratch: String,
}

/// What was written last, which decides what must come before a value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    #[default]
    Key,
    Opening,
    Value,
}

impl Json {
    pub(super) fn new(is_pretty: bool) -> Self {
        Self { is_pretty, ..Self::default() }
    }

    /// Writes what must come before a value, and gives the text to add the value to.
    #[inline(never)]
    fn start_value(&mut self) -> &mut String {
        if !self.pending_key.is_empty() {
            let key = std::mem::take(&mut self.pending_key);
            self.key(key).open(b'[');
        }
        if self.after == After::Value {
            append_ascii(&mut self.text, b',');
        }
        if self.after != After::Key {
            self.new_line();
        }
        self.after = After::Value;
        &mut self.text
    }

    /// Writes a value that is JSON already.
    #[inline(never)]
    pub(super) fn raw(&mut self, value: &str) -> &mut Self {
        append(self.start_value(), value);
        self
    }

    #[inline(never)]
    pub(super) fn open(&mut self, bracket: u8) -> &mut Self {
        append_ascii(self.start_value(), bracket);
        self.depth += 1;
        self.after = After::Opening;
        self
    }

    #[inline(never)]
    pub(super) fn close(&mut self, bracket: u8) -> &mut Self {
        self.depth = self.depth.saturating_sub(1);
        if self.after == After::Value {
            self.new_line();
        }
        append_ascii(&mut self.text, bracket);
        self.after = After::Value;
        self
    }

    /// Starts a member whose name is our own.
    #[inline(never)]
    pub(super) fn key(&mut self, key: &str) -> &mut Self {
        self.own_string("", key).colon()
    }

    /// Writes a string in two parts, which are our own and need no escapes.
    pub(super) fn own_string(&mut self, start: &str, rest: &str) -> &mut Self {
        let text = self.start_value();
        append_ascii(text, b'"');
        if !start.is_empty() {
            append(text, start);
        }
        append(text, rest);
        append_ascii(text, b'"');
        self
    }

    /// Starts a member whose name is an author's.
    pub(super) fn any_key(&mut self, key: &str) -> &mut Self {
        self.string(key).colon()
    }

    /// Makes a key of the string just written.
    pub(super) fn colon(&mut self) -> &mut Self {
        append_ascii(&mut self.text, b':');
        if self.is_pretty {
            append(&mut self.text, " ");
        }
        self.after = After::Key;
        self
    }

    #[inline(never)]
    pub(super) fn string(&mut self, value: &str) -> &mut Self {
        push_quoted(self.start_value(), value);
        self
    }

    /// Writes all of a description, with the line breaks that part its sentences.
    #[inline(never)]
    pub(super) fn prose(&mut self, prose: Prose<'_>) -> &mut Self {
        self.scratch.clear();
        prose.write(&mut self.scratch, usize::MAX, "\n");
        self.start_value();
        push_quoted(&mut self.text, &self.scratch);
        self
    }

    #[inline(never)]
    pub(super) fn strings(&mut self, values: &[String]) -> &mut Self {
        self.open(b'[');
        for value in values {
            self.string(value);
        }
        self.close(b']')
    }

    #[inline(never)]
    pub(super) fn number(&mut self, number: usize) -> &mut Self {
        self.raw(itoa::Buffer::new().format(number))
    }

    /// Adds a member that is `true`, `false` or, where that is unknown, `null`.
    #[inline(never)]
    pub(super) fn truth(&mut self, key: &str, value: impl Into<Option<bool>>) -> &mut Self {
        self.key(key).raw(value.into().map_or("null", |yes| if yes { "true" } else { "false" }))
    }

    /// Adds a member that is a string or `null`.
    #[inline(never)]
    pub(super) fn nullable(&mut self, key: &str, value: Option<&str>) -> &mut Self {
        match value {
            Some(value) => self.key(key).string(value),
            None => self.key(key).raw("null"),
        }
    }

    /// Adds a member that is a string, or nothing.
    #[inline(never)]
    pub(super) fn optional(&mut self, key: &str, value: Option<&str>) -> &mut Self {
        if value.is_some() { self.nullable(key, value) } else { self }
    }

    /// Adds a member that is a description, or nothing if there is none.
    #[inline(never)]
    pub(super) fn optional_prose(&mut self, key: &str, prose: Prose<'_>) -> &mut Self {
        if prose.len() > 0 { self.key(key).prose(prose) } else { self }
    }

    /// Adds a member that is `true`, or nothing.
    #[inline(never)]
    pub(super) fn mark(&mut self, key: &str, yes: bool) -> &mut Self {
        if yes { self.truth(key, true) } else { self }
    }

    /// Starts a member that is a list. Nothing is written unless an item comes before [`end_list`](Self::end_list).
    pub(super) fn list(&mut self, key: &'static str) -> &mut Self {
        self.pending_key = key;
        self
    }

    #[inline(never)]
    pub(super) fn end_list(&mut self) -> &mut Self {
        if std::mem::take(&mut self.pending_key).is_empty() { self.close(b']') } else { self }
    }

    /// Adds a member that is a list of strings, or nothing if there are none.
    #[inline(never)]
    pub(super) fn optional_strings(&mut self, key: &str, values: &[String]) -> &mut Self {
        if values.is_empty() { self } else { self.key(key).strings(values) }
    }

    /// The document, with a last newline.
    pub(super) fn finish(mut self) -> String {
        append(&mut self.text, "\n");
        self.text
    }

    fn new_line(&mut self) {
        if self.is_pretty {
            append(&mut self.text, "\n");
            for _ in 0..self.depth {
                append(&mut self.text, "  ");
            }
        }
    }
}
