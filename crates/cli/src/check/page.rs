//! A program's answer to `--agent-help`.

use std::collections::{BTreeSet, HashSet};

use agent_help_core::read::{self, Record};

use super::signature::{Target, bare_names, has_required_prefix};
use super::term::flags_in;
use crate::input;
use crate::process::{Output, plain};

#[derive(Clone)]
pub(super) struct Page {
    pub(super) text: String,
    pub(super) is_index: bool,
    /// The words of its header: the program's name and the command's path.
    pub(super) title: Vec<String>,
    /// Whether it passed the linter.
    pub(super) is_sound: bool,
}

impl Page {
    /// The page of `target`, or why `output` is not that.
    pub(super) fn read(output: &Output, target: &Target) -> Result<Self, String> {
        // Colour is for the linter to report, so it must not hide the header.
        let plain = plain(&output.stdout);
        let header = header(&plain).filter(|_| output.status.success()).ok_or_else(|| output.complaint())?;
        let title = title(&header);
        let names = target.names();
        if title.len() < names.len() || title[title.len() - names.len()..] != names {
            return Err(format!("it answers with the page of `{}`", title.join(" ")));
        }
        let text = input::text(output.stdout.clone()).map_err(|trouble| trouble.message)?;
        Ok(Self { text, is_index: header.prefix() == "ah1", title, is_sound: false })
    }

    pub(super) fn is_page(text: &str) -> bool {
        header(text).is_some()
    }

    /// The value of `key` in the header.
    pub(super) fn fact(&self, key: &str) -> Option<String> {
        Some(header(&self.text)?.get(key)?.text().into_owned())
    }

    /// The records called `prefix`, without those of any detail page inside an index.
    pub(super) fn records(&self, prefix: &'static str) -> impl Iterator<Item = Record<'_>> {
        let own = read::records(&self.text).skip(1).take_while(|record| record.prefix() != "ah2");
        own.filter(move |record| record.prefix() == prefix)
    }

    /// The commands that this page lists, given that it is the page of `target`.
    pub(super) fn commands(&self, target: &Target) -> Vec<Target> {
        let flags = self.records("flag").filter_map(|record| record.parameter());
        // An optional switch stands in brackets, so a bare flag of its name is some command's own.
        let switches = flags.filter(|flag| flag.type_name() == "bool" && flag.is_required());
        let switches: HashSet<_> = switches.map(|flag| flag.name().into()).collect();
        let arguments = self.records("use").find_map(|it| Target::before_command(&it, &switches)).unwrap_or_default();
        let records: Vec<_> = read::records(&self.text).filter(|it| self.is_sound && it.prefix() == "cmd").collect();
        let paths: Vec<_> = records.iter().map(|record| Target::of(record, &switches)).collect();
        let mut commands = Vec::new();
        for (record, listed) in records.iter().zip(target.join(&arguments, &paths, &self.title)) {
            if listed == *target {
                // No other index will unfold these names, since this is the group's own.
                commands.extend(bare_names(record).iter().map(|name| target.child(&arguments, name)));
            } else {
                commands.push(listed);
            }
        }
        commands
    }

    /// Whether a command above this one requires a value, which `check` can at best guess.
    pub(super) fn needs_values_above(&self) -> bool {
        self.records("use").any(|record| has_required_prefix(&record, &self.title))
    }

    /// Whether paragraphs were left out of a record.
    pub(super) fn is_cut(&self) -> bool {
        read::records(&self.text).any(|record| record.get("cut").is_some())
    }

    /// The descriptions and notes on the page.
    pub(super) fn prose(&self) -> impl Iterator<Item = &str> {
        read::records(&self.text).filter_map(|record| record.purpose())
    }

    /// The flags that the page describes, shows in a pattern, names in a note, or has as positionals.
    pub(super) fn flags(&self) -> BTreeSet<String> {
        let described = self.records("flag").filter_map(|record| record.parameter()).map(|flag| flag.name().into());
        let named = self.records("note").flat_map(|note| flags_of_note(&note));
        // A parser may have `-mode` as a positional, which its `--help` shows as it does a flag.
        let dashed = self.records("arg").filter_map(|arg| arg.get("as")).flat_map(|name| flags_in(&name.text()));
        described.chain(self.signature_flags("use")).chain(named).chain(dashed).collect()
    }

    /// The flags in the signatures of the records called `prefix`.
    pub(super) fn signature_flags(&self, prefix: &'static str) -> impl Iterator<Item = String> {
        self.records(prefix).flat_map(|record| flags_in(&without_enums(record.head())))
    }
}

fn header(text: &str) -> Option<Record<'_>> {
    read::lines(text).next()?.record().filter(|record| matches!(record.prefix(), "ah1" | "ah2"))
}

/// `note inherited=--a|--b`, `note flags=--a|--b`, or a parent's flag as in `note --region:str req before=add`.
fn flags_of_note(note: &Record<'_>) -> Vec<String> {
    let lists = ["inherited", "flags"].into_iter().filter_map(|key| note.get(key));
    let mut names: Vec<_> = lists.flat_map(|list| list.items()).map(|name| name.text().into_owned()).collect();
    if let (Some(first), Some(_)) = (note.words().next(), note.get("before")) {
        names.extend(flags_in(&without_enums(first.raw())));
    }
    names.retain(|name| name.starts_with('-'));
    names
}

fn title(header: &Record<'_>) -> Vec<String> {
    let words: Vec<_> = header.words().map(|word| word.raw()).collect();
    shlex::split(&words.join(" ")).unwrap_or_else(|| words.into_iter().map(str::to_owned).collect())
}

/// An enum's values may start with a dash, as in `--sort enum(name|-name)`.
fn without_enums(signature: &str) -> String {
    let mut pieces = signature.split("enum(");
    let start = pieces.next().into_iter();
    start.chain(pieces.map(|piece| piece.split_once(')').map_or("", |(_, rest)| rest))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_positional_that_starts_with_a_dash_counts_as_a_flag() {
        let text = "ah2 t\nuse t <-mode> <A=B>\narg mode:str req as=-mode :: _\narg a_b:str req as=A=B :: _\n";
        let page = Page { text: text.to_owned(), is_index: false, title: Vec::new(), is_sound: true };
        assert_eq!(Vec::from_iter(page.flags()), ["-mode"]);
    }
}
