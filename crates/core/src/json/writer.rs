//! A JSON writer with no generic code, so that it is in a host once.

use crate::text::{Prose, append, push_quoted};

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

    /// Writes a value that is JSON already.
    #[inline(never)]
    pub(super) fn raw(&mut self, value: &str) -> &mut Self {
        if !self.pending_key.is_empty() {
            let key = std::mem::take(&mut self.pending_key);
            self.key(key).open("[");
        }
        if self.after == After::Value {
            self.text.push(',');
        }
        if self.after != After::Key {
            self.new_line();
        }
        if !value.is_empty() {
            append(&mut self.text, value);
        }
        self.after = After::Value;
        self
    }

    #[inline(never)]
    pub(super) fn open(&mut self, bracket: &str) -> &mut Self {
        self.raw(bracket).depth += 1;
        self.after = After::Opening;
        self
    }

    #[inline(never)]
    pub(super) fn close(&mut self, bracket: &str) -> &mut Self {
        self.depth = self.depth.saturating_sub(1);
        if self.after == After::Value {
            self.new_line();
        }
        append(&mut self.text, bracket);
        self.after = After::Value;
        self
    }

    /// Starts a member whose name is our own.
    #[inline(never)]
    pub(super) fn key(&mut self, key: &str) -> &mut Self {
        append(&mut self.raw("\"").text, key);
        append(&mut self.text, if self.is_pretty { "\": " } else { "\":" });
        self.after = After::Key;
        self
    }

    /// Starts a member whose name is an author's.
    pub(super) fn any_key(&mut self, key: &str) -> &mut Self {
        self.string(key).colon()
    }

    /// Makes a key of the string just written.
    #[inline(never)]
    pub(super) fn colon(&mut self) -> &mut Self {
        append(&mut self.text, if self.is_pretty { ": " } else { ":" });
        self.after = After::Key;
        self
    }

    #[inline(never)]
    pub(super) fn string(&mut self, value: &str) -> &mut Self {
        push_quoted(&mut self.raw("").text, value);
        self
    }

    /// Writes all of a description, with the line breaks that part its sentences.
    #[inline(never)]
    pub(super) fn prose(&mut self, prose: Prose<'_>) -> &mut Self {
        self.scratch.clear();
        prose.write(&mut self.raw("").scratch, usize::MAX, "\n");
        push_quoted(&mut self.text, &self.scratch);
        self
    }

    #[inline(never)]
    pub(super) fn strings(&mut self, values: &[String]) -> &mut Self {
        self.open("[");
        for value in values {
            self.string(value);
        }
        self.close("]")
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
        if std::mem::take(&mut self.pending_key).is_empty() { self.close("]") } else { self }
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
