//! Finds the command that a `cmd` record names.
//!
//! Only bare words are taken for names. `remote <add|list>` may be a folded group or a command with
//! an argument, and it is enough to ask for `remote`: a group answers with an index of its own.

use std::collections::{HashMap, HashSet};

use agent_help_core::read::{Record, Value};

use crate::catalog::{Catalog, Command};

/// Stands for a parent's argument. It is also a valid number, path and id.
const STAND_IN: &str = "1";

/// A command, by the words that reach it.
#[derive(Clone, Debug, Default, Hash, PartialEq, Eq)]
pub(super) struct Target(Vec<Step>);

#[derive(Clone, Debug, Hash, PartialEq, Eq)]
enum Step {
    Name(String),
    /// A parent's required argument, without which the next name would be taken for it.
    Value(String),
}

impl Target {
    /// The command of a `cmd` record. `switches` are the flags known to take no value.
    pub(super) fn of(record: &Record<'_>, switches: &HashSet<String>) -> Self {
        Self::up_to_last_name(&steps(outer_words(record), switches))
    }

    /// The arguments that a group's `use` record puts between its name and `<cmd>`. `None` if it has no `<cmd>`.
    pub(super) fn before_command(record: &Record<'_>, switches: &HashSet<String>) -> Option<Self> {
        let count = outer_words(record).position(|word| word == "<cmd>")?;
        let steps = steps(outer_words(record).take(count), switches);
        Some(Self(steps[Self::up_to_last_name(&steps).0.len()..].to_vec()))
    }

    /// The command called `name` directly under this one, which takes `arguments` first.
    pub(super) fn child(&self, arguments: &Self, name: &str) -> Self {
        Self([&self.0[..], &arguments.0, &[Step::Name(name.to_owned())]].concat())
    }

    /// Every command that `catalog` has under this one.
    pub(super) fn descendants(&self, catalog: &Catalog) -> Vec<Self> {
        let by_path: HashMap<&[String], &Command> = catalog.commands.iter().map(|it| (&it.path[..], it)).collect();
        let names = self.names();
        let mut found = Vec::new();
        for path in catalog.commands.iter().map(|command| &command.path) {
            let is_below = path.len() > names.len() && path[..names.len()] == names;
            if !is_below || path.iter().any(|name| name.starts_with('-')) {
                continue;
            }
            let mut steps = self.0.clone();
            for depth in names.len()..path.len() {
                let args = by_path.get(&path[..depth]).into_iter().flat_map(|parent| &parent.args);
                for arg in args.filter(|arg| arg.required) {
                    steps.push(Step::Value(safe_value(arg.choices.first().map(String::as_str))));
                }
                steps.push(Step::Name(path[depth].clone()));
            }
            found.push(Self(steps));
        }
        found
    }

    pub(super) fn is_root(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.0.iter().filter_map(Step::name).collect()
    }

    /// The words to pass, ending with `flag`.
    pub(super) fn with(&self, flag: &str) -> Vec<String> {
        self.0.iter().map(|(Step::Name(word) | Step::Value(word))| word.clone()).chain([flag.to_owned()]).collect()
    }

    /// The commands above this one, the root first.
    pub(super) fn ancestors(&self) -> impl Iterator<Item = Self> {
        let starts = self.0.iter().enumerate().filter(|(_, step)| step.name().is_some());
        starts.map(|(at, _)| Self::up_to_last_name(&self.0[..at]))
    }

    /// The commands `listed` on this command's index, whose header gives `title`.
    ///
    /// An index may name its commands from the root or from itself. Where every path starts with the
    /// end of the title, they are taken to repeat it. This command's own `arguments` come before a
    /// path, unless the path repeats them too.
    pub(super) fn join(&self, arguments: &Self, listed: &[Self], title: &[String]) -> Vec<Self> {
        let all_repeat = |&count: &usize| {
            listed
                .iter()
                .all(|path| path.names().get(..count).is_some_and(|start| title[title.len() - count..] == *start))
        };
        // The title's first word is the program's name, which is in no path.
        let repeated = (1..title.len()).rfind(all_repeat).unwrap_or(0);
        let joined = |path: &Self| match path.after_names(repeated) {
            rest @ [Step::Name(_), ..] => Self([&self.0, &arguments.0, rest].concat()),
            rest => Self([&self.0, rest].concat()),
        };
        listed.iter().map(joined).collect()
    }

    fn after_names(&self, count: usize) -> &[Step] {
        let ends = self.0.iter().zip(1..).filter(|(step, _)| step.name().is_some()).map(|(_, end)| end);
        &self.0[ends.take(count).last().unwrap_or(0)..]
    }

    fn up_to_last_name(steps: &[Step]) -> Self {
        Self(steps[..steps.iter().rposition(|step| step.name().is_some()).map_or(0, |at| at + 1)].to_vec())
    }
}

impl Step {
    fn name(&self) -> Option<&str> {
        match self {
            Self::Name(name) => Some(name),
            Self::Value(_) => None,
        }
    }
}

/// The names and the required arguments among the `words` of a signature.
fn steps<'a>(words: impl Iterator<Item = &'a str>, switches: &HashSet<String>) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut words = words.take_while(|&word| word != "--").peekable();
    while let Some(word) = words.next() {
        if word.starts_with('-') {
            let is_value = |value: &&str| !value.starts_with(['-', '[', '(']);
            let value = words.next_if(|value| is_value(value) && !word.contains('=') && !switches.contains(word));
            // A flag that takes several values repeats their type.
            while words.next_if(|next| Some(*next) == value).is_some() {}
        } else if let Some(argument) = word.strip_prefix('<') {
            steps.push(Step::Value(stand_in(argument)));
        } else if is_name(word, steps.is_empty()) {
            steps.push(Step::Name(Value::new(word).text().into_owned()));
        }
    }
    steps
}

/// Whether a `use` record requires an argument or a flag before the last word of `title`.
pub(super) fn has_required_prefix(record: &Record<'_>, title: &[String]) -> bool {
    let mut words = outer_words(record).filter(|word| !word.starts_with('['));
    !title.iter().all(|name| words.next().is_some_and(|word| Value::new(word).text() == *name))
}

/// The first word of each bracketed span, and every word outside one.
fn outer_words<'a>(record: &Record<'a>) -> impl Iterator<Item = &'a str> {
    let mut depth = 0_usize;
    record.fields().map(|field| field.raw()).filter(move |word| {
        let is_outer = depth == 0;
        // A bracket between quotes is part of a value.
        for bare in word.split('"').step_by(2) {
            depth =
                (depth + bare.matches(['[', '(', '<']).count()).saturating_sub(bare.matches([']', ')', '>']).count());
        }
        is_outer
    })
}

/// Not a key, an optional part or a placeholder such as `FILE`.
fn is_name(word: &str, is_first: bool) -> bool {
    let is_placeholder = !is_first && word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    let is_plain = word.starts_with(|c: char| c.is_alphanumeric() || "_+@:".contains(c))
        && !word.contains(['=', '|', '(', '[', '<'])
        && !word.ends_with("...");
    // In quotes, it could be made to spell a flag, and no flag but a help flag is ever passed.
    word.starts_with('"') && !Value::new(word).text().starts_with('-') || is_plain && !is_placeholder
}

fn stand_in(argument: &str) -> String {
    let choices = argument.split_once(":enum(").map(|(_, rest)| Value::new(rest.trim_end_matches([')', '>', '.'])));
    let first = choices.and_then(|choices| choices.items().next()).map(|choice| choice.text());
    safe_value(first.as_deref())
}

/// An argument's first choice, unless it has none or that would be read as a flag.
fn safe_value(choice: Option<&str>) -> String {
    choice.filter(|choice| !choice.starts_with('-')).unwrap_or(STAND_IN).to_owned()
}

/// The names in `cmd <a|b|c> :: _`, the form that an index takes when it has room for nothing else.
pub(super) fn bare_names(record: &Record<'_>) -> Vec<String> {
    let names = record.head().strip_suffix('>').and_then(|head| head.split_once('<'));
    let Some((_, names)) = names.filter(|_| record.purpose() == Some("_")) else { return Vec::new() };
    let names = Value::new(names).items().filter(|name| is_name(name.raw(), true));
    names.map(|name| name.text().into_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn target(signature: &str) -> Target {
        let text = format!("cmd {signature} :: a purpose");
        Target::of(&agent_help_core::read::records(&text).next().unwrap(), &HashSet::from(["--force".to_owned()]))
    }

    #[test]
    fn only_names_and_the_arguments_between_them_are_kept() {
        for (signature, words) in [
            ("node add <text> --type enum(\"a ]\"|b) [--tag kv...]", "node/add"),
            ("node add <the text> --type kind FILE effect=destructive", "node/add"),
            ("remote [--verbose] [--level int] add <name>", "remote/add"),
            ("--org str db --pair int int (--a|--b path) migrate", "db/migrate"),
            ("db --force --url=url reset", "db/reset"),
            ("db --force reset", "db/reset"),
            ("<project> env <stage:enum(dev|prod)> show <key>", "1/env/dev/show"),
            ("remote <add|list>", "remote"),
            ("remote [add|list]", "remote"),
            ("run -- program", "run"),
            ("\"a b\" \"--yes\"", "a b"),
        ] {
            assert_eq!(target(signature).with("?").join("/"), format!("{words}/?"), "{signature}");
        }
    }

    #[test]
    fn an_index_may_list_from_the_root_or_from_itself() {
        let (title, none) = (["git", "remote"].map(str::to_owned), Target::default());
        for listed in ["remote add", "add"] {
            assert_eq!(target("remote").join(&none, &[target(listed)], &title), [target("remote add")]);
        }
        assert_eq!(none.join(&none, &[target("remote add")], &title), [target("add")]);
        assert_eq!(none.join(&none, &[target("git")], &title[..1]), [target("git")]);
    }

    #[test]
    fn ancestors_end_in_a_name() {
        assert_eq!(
            Vec::from_iter(target("a <x> b c").ancestors()),
            [Target::default(), target("a"), target("a <x> b")]
        );
    }
}
