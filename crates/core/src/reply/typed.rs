//! A command for an agent to type.

use std::ffi::OsString;

use crate::argv::{Item, Line, flag_words};
use crate::model::{Arg, Syntax};
use crate::record::Records;
use crate::secret::{MASK, Secrets, has_url_credentials, is_secret};
use crate::shell;

/// A command to type, and the arguments that the agent has to put back in it.
pub(super) struct Typed<'a> {
    pub(super) words: Vec<OsString>,
    pub(super) needs: Vec<&'a str>,
    live: &'a Secrets,
}

impl<'a> Typed<'a> {
    /// No value that holds one of the `live` secrets will be repeated.
    pub(super) fn new(live: &'a Secrets) -> Self {
        Self { words: Vec::new(), needs: Vec::new(), live }
    }

    /// The words that give `arg` again as `item` gave it. Unless `is_last`, a bare word may follow.
    pub(super) fn repeated(
        &mut self,
        syntax: Syntax,
        line: &Line,
        arg: &'a Arg,
        item: &Item,
        is_last: bool,
    ) -> Vec<OsString> {
        if self.withholds(arg, line.values(item)) {
            return Vec::from_iter(arg.positional.then(|| MASK.into()));
        }
        let form = &arg.form;
        let as_given = || line.argv[item.words.clone()].to_vec();
        let alone = |value: &&str| flag_words(syntax, &arg.name, Some(arg), Some(value.into()));
        let values: Vec<_> = line.values(item).collect();
        let could_take_more = item.attached.is_none() && !form.require_equals && values.len() < form.max;
        match values.as_slice() {
            _ if arg.positional => as_given(),
            [] if !arg.takes_value() => vec![arg.name.as_str().into(); line.times(item)],
            // Rewritten if it shares a word with other flags, or would take the command's name.
            [value] if line.is_clustered(item) || form.min < form.max => alone(value),
            [] if is_last || !could_take_more => vec![arg.name.as_str().into()],
            _ if !could_take_more => as_given(),
            _ if form.terminator.is_some() => {
                as_given().into_iter().chain(form.terminator.iter().map(Into::into)).collect()
            }
            _ if is_last => as_given(),
            [_, ..] if arg.repeat && syntax.equals && form.min <= 1 => values.iter().flat_map(alone).collect(),
            // No spelling keeps it from taking the next word.
            _ => {
                self.need(&arg.name);
                Vec::new()
            }
        }
    }

    pub(super) fn withholds<'v>(&mut self, arg: &'a Arg, mut values: impl Iterator<Item = &'v str>) -> bool {
        let secret = is_secret(arg) || values.any(|value| has_url_credentials(value) || self.live.is_in(value));
        if secret {
            self.need(&arg.name);
        }
        secret
    }

    pub(super) fn push_next(&self, out: &mut Records, label: &str) {
        out.start("next");
        if !label.is_empty() {
            out.word(label);
        }
        out.quoted(&shell::join(&self.words)).list("needs", &self.needs);
    }

    pub(super) fn need(&mut self, name: &'a str) {
        if !self.needs.contains(&name) {
            self.needs.push(name);
        }
    }
}
