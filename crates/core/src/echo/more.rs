//! The caller's own command again, with some flags changed.

use std::fmt::Display;

use super::{Echo, Edit, binding, bindings, takes_each};
use crate::scan::{AGENT_OUT, AGENT_ROWS, Request};
use crate::text::{self, Records, concat};

/// How to get the rest of a result: this command line with some flags changed.
///
/// ```
/// use agent_help_core::More;
///
/// let by_cursor = More::cursor("--cursor", "n_3");
/// let by_page = More::option("--page", 3).and("--per-page", 50);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct More {
    pub(crate) cursor: Option<String>,
    flags: Vec<(String, Option<String>)>,
}

impl More {
    /// Sets `flag` to a cursor, which the `ok` record gives too.
    pub fn cursor(flag: impl Into<String>, cursor: impl Display) -> Self {
        let cursor = cursor.to_string();
        Self { cursor: Some(cursor.clone()), ..Self::option(flag, cursor) }
    }

    /// Sets `flag` to a value, such as a page number or an offset.
    pub fn option(flag: impl Into<String>, value: impl Display) -> Self {
        Self { cursor: None, flags: Vec::new() }.and(flag, value)
    }

    /// Adds a flag that takes no value, such as `--all`.
    pub fn switch(flag: impl Into<String>) -> Self {
        Self { cursor: None, flags: vec![(flag.into(), None)] }
    }

    /// Sets another flag too.
    pub fn and(mut self, flag: impl Into<String>, value: impl Display) -> Self {
        self.flags.push((flag.into(), Some(value.to_string())));
        self
    }

    /// Adds the exact command, or else a hint. `echo` is absent on a run without our flags.
    #[inline(never)]
    pub(crate) fn push(&self, out: &mut Records, echo: Option<&Echo<'_>>, label: &str) {
        if let Some(command) = echo.and_then(|echo| self.command(echo)) {
            out.start("next").text(label).put(" ").quoted(&command);
            return;
        }
        out.start("hint").text(label).put(if label.is_empty() { "" } else { ":" }).put(" run your command again with");
        self.push_flags(out, echo);
        let Some(Echo { path, line, .. }) = echo else {
            out.word(AGENT_OUT);
            return;
        };
        let mut lead = " and without";
        for &given in line.given.iter().filter(|&&given| path.arg(given).is_visible()) {
            if self.flags.iter().filter_map(|(flag, _)| path.find(flag)).any(|new| path.excludes(new, given)) {
                out.put(std::mem::take(&mut lead)).word(&path.arg(given).name);
            }
        }
    }

    /// Adds the flags that change, as words of a sentence.
    #[inline(never)]
    pub(crate) fn push_flags(&self, out: &mut Records, echo: Option<&Echo<'_>>) {
        for (flag, value) in &self.flags {
            out.word(flag);
            if let Some(value) = value {
                super::call::push_hinted(out, echo, value);
            }
        }
    }

    fn command(&self, echo: &Echo<'_>) -> Option<String> {
        let (path, line) = (&echo.path, echo.line);
        let (mut edit, mut changed, mut wanted, mut rows) = (Edit::new(line), Vec::new(), Vec::new(), Vec::new());
        for (flag, value) in &self.flags {
            if flag == AGENT_ROWS {
                rows = vec![concat(&[AGENT_ROWS]), value.clone()?];
                continue;
            }
            let place =
                path.find(flag).filter(|_| !value.as_ref().is_some_and(|value| echo.secrets.withholds(value)))?;
            let mut given = line.items.iter().filter(|item| item.place() == Some(place)).peekable();
            match given.peek() {
                Some(first) => {
                    let mut words = Vec::new();
                    super::flag_words(&mut words, path.tree.syntax, flag, path.arg(place), value.as_deref());
                    edit.insert(first.words.start, &words);
                }
                None => edit.add(path, place, flag, value.as_deref()),
            }
            // A flag that shares its word takes the others with it, and the comparison below fails.
            given.for_each(|item| edit.remove(&item.words));
            changed.push(place);
            wanted.push(binding(place, &mut value.as_deref().into_iter()));
        }
        // The rows that were asked for are those of this page.
        if rows.is_empty() && !line.asks(Request::Out) && !line.asks(Request::Fields) {
            text::add(&mut rows, AGENT_OUT);
        }
        for item in line.items.iter().filter(|item| matches!(item.request(), Some(Request::Rows | Request::Check))) {
            edit.remove(&item.words);
            edit.insert(item.words.start, &std::mem::take(&mut rows));
        }
        if !rows.is_empty() {
            edit.insert(line.items.iter().find(|item| item.request().is_some())?.words.start, &rows);
        }
        let draft = echo.read(edit.argv())?;
        let mut found = bindings(&draft, &[]);
        let is_same = line.is_certain(path)
            && draft.steps == line.steps
            && takes_each(&mut found, &wanted)
            && found == bindings(line, &changed);
        if is_same && echo.is_repeatable(&draft, &changed) { echo.typed(&draft) } else { None }
    }
}
