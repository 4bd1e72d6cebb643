//! The list of changes, and the comparisons that many rules share.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::Serialize;

#[derive(JsonSchema, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct Change {
    pub(super) breaking: bool,
    /// The command's path. Empty for the program itself.
    command: String,
    rule: &'static str,
    message: String,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.breaking { "breaking" } else { "compatible" };
        let command = if self.command.is_empty() { "(root)" } else { &self.command };
        write!(f, "{verdict:10}  {command}: {}: {}", self.rule, self.message)
    }
}

#[derive(Default)]
pub(super) struct Changes(Vec<Change>);

impl Changes {
    pub(super) fn of(&mut self, path: &[String]) -> Log<'_> {
        Log { changes: &mut self.0, command: path.join(" ") }
    }

    /// In an order that does not depend on the order in either file.
    pub(super) fn sorted(mut self) -> Vec<Change> {
        self.0.sort_by(|a, b| b.breaking.cmp(&a.breaking).then_with(|| a.cmp(b)));
        self.0.dedup();
        self.0
    }
}

/// Takes the changes to one command.
pub(super) struct Log<'a> {
    changes: &'a mut Vec<Change>,
    command: String,
}

impl Log<'_> {
    pub(super) fn add(&mut self, breaking: bool, rule: &'static str, message: impl Display) {
        self.changes.push(Change { breaking, command: self.command.clone(), rule, message: message.to_string() });
    }

    pub(super) fn breaks(&mut self, rule: &'static str, message: impl Display) {
        self.add(true, rule, message);
    }

    pub(super) fn keeps(&mut self, rule: &'static str, message: impl Display) {
        self.add(false, rule, message);
    }

    /// A rise breaks, under the first rule. A fall is compatible, under the second.
    pub(super) fn level<T: Ord>(&mut self, (old, new): (T, T), [rise, fall]: [&'static str; 2], message: impl Display) {
        match new.cmp(&old) {
            Ordering::Greater => self.breaks(rise, message),
            Ordering::Less => self.keeps(fall, message),
            Ordering::Equal => {}
        }
    }

    /// Each member lost breaks, under the first rule. Each one gained is compatible, under the second.
    pub(super) fn members<T: Display + Ord>(
        &mut self,
        (old, new): (&BTreeSet<T>, &BTreeSet<T>),
        [lost, gained]: [&'static str; 2],
        owner: &str,
    ) {
        old.difference(new).for_each(|member| self.breaks(lost, format_args!("{owner} lost `{member}`")));
        new.difference(old).for_each(|member| self.keeps(gained, format_args!("{owner} gained `{member}`")));
    }
}

/// `is` or `is no longer`, for a fact that has just become `now`.
pub(super) fn is_now(now: bool) -> &'static str {
    if now { "is now" } else { "is no longer" }
}

/// A value in backticks, or `none`.
pub(super) fn shown(value: Option<&str>) -> String {
    value.map_or_else(|| "none".to_owned(), |value| format!("`{value}`"))
}
