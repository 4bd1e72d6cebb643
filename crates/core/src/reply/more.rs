//! The command that continues a partial result.

use std::fmt::Display;

use super::typed::Typed;
use crate::argv::{Edit, Line, Role, flag_words};
use crate::chain::{Chain, Place};
use crate::secret::{MASK, Secrets, has_url_credentials, sounds_secret};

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
    pub(super) cursor: Option<String>,
    pub(super) flags: Vec<(String, Option<String>)>,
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

    pub(super) fn typed<'a>(&self, chain: &Chain<'a>, line: &'a Line, live: &'a Secrets) -> Typed<'a> {
        let mut typed = Typed::new(live);
        let mut edit = Edit::new(line);
        let is_changed = |place: Place| self.flags.iter().any(|(flag, _)| chain.find(flag) == Some(place));
        for (at, item) in line.items.iter().enumerate() {
            let Role::Arg(place) = item.role else { continue };
            let arg = chain.arg(place);
            if is_changed(place) || !typed.withholds(arg, line.values(item)) {
                continue;
            }
            edit.remove(item);
            // Where its absence would give other words a new meaning, a mask keeps its place.
            if arg.positional {
                edit.insert(item.words.start, vec![MASK.into()]);
            } else if line.ends_a_run(chain, at) {
                edit.insert(
                    item.words.start,
                    flag_words(chain.program.syntax, &arg.name, Some(arg), Some(MASK.into())),
                );
            }
        }
        for (name, value, words) in line.undescribed_secrets(chain) {
            typed.need(name);
            // It may be a switch after all, and the next word an argument that must keep its place.
            if words.len() > 1 && !sounds_secret(name) && !has_url_credentials(value) {
                edit.insert(words.start, vec![name.into(), MASK.into()]);
            }
            edit.remove_words(words);
        }
        for (flag, value) in &self.flags {
            edit.set(chain, flag, value.as_deref());
        }
        typed.words = edit.typed(chain);
        typed
    }
}
