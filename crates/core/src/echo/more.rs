//! The caller's own command again, with some flags changed.

use std::fmt::Display;

use super::{Echo, Edit, binding, bindings, flag_words, takes_each};
use crate::scan::{AGENT_OUT, AGENT_ROWS, Item, Request};
use crate::text::{Records, concat};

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
            return super::push_next(out, label, &command);
        }
        self.push_flags(super::start_hint(out, label).put(" your command again with"), echo);
        let Some(Echo { path, line, .. }) = echo else { return super::push_hinted(out, None, AGENT_OUT) };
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
            [flag].into_iter().chain(value).for_each(|word| super::push_hinted(out, echo, word));
        }
    }

    fn command(&self, echo: &Echo<'_>) -> Option<String> {
        let (path, line) = (&echo.path, echo.line);
        let (mut edit, mut changed, mut wanted) = (Edit::new(line), Vec::new(), Vec::new());
        // The rows that were asked for are those of this page, so that flag goes, and another may have to come.
        let mut ours =
            Vec::from_iter((!line.asks(Request::Out) && !line.asks(Request::Fields)).then(|| AGENT_OUT.into()));
        for (flag, value) in self.flags.iter().map(|(flag, value)| (flag, value.as_deref())) {
            if flag == AGENT_ROWS {
                ours = vec![concat(&[flag]), concat(&[value?])];
                continue;
            }
            let place = path.find(flag)?;
            let given = || line.items.iter().filter(|item| item.place() == Some(place));
            match given().next() {
                Some(old) => edit.insert(old.words.start, &flag_words(path.tree.syntax, flag, path.arg(place), value)),
                None => edit.add(path, place, flag, value),
            }
            // A flag that shares its word takes the others with it, and the comparison below fails.
            given().for_each(|item| edit.remove(&item.words));
            changed.push(place);
            wanted.push(binding(place, &mut value.into_iter()));
        }
        let is_spent = |item: &&Item| matches!(item.request(), Some(Request::Rows | Request::Check));
        line.items.iter().filter(is_spent).for_each(|item| edit.remove(&item.words));
        edit.insert(line.items.iter().rfind(|item| item.request().is_some())?.words.start, &ours);
        let draft = echo.read(edit.argv()).filter(|draft| line.is_certain(path) && draft.steps == line.steps)?;
        let mut found = bindings(&draft, &[]);
        let is_same = takes_each(&mut found, &wanted) && found == bindings(line, &changed);
        echo.typed(&draft).filter(|_| is_same && echo.is_repeatable(&draft, &changed))
    }
}
