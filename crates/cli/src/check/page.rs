//! A program's answer to `--agent-help`.

use std::collections::{BTreeSet, HashSet};

use agent_help_core::read::{self, Record};

use super::human::flags_in;
use super::signature::Target;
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
    pub(super) fn commands(&self, target: &Target) -> impl Iterator<Item = Target> {
        let flags = self.records("flag").filter_map(|record| record.parameter());
        let switches: HashSet<_> =
            flags.filter(|flag| flag.type_name() == "bool").map(|flag| flag.name().into()).collect();
        let listed = read::records(&self.text).filter(|record| self.is_sound && record.prefix() == "cmd");
        listed.map(move |record| target.join(&Target::of(&record, &switches), &self.title))
    }

    /// The flags that the command itself takes.
    pub(super) fn flags(&self) -> BTreeSet<String> {
        let described = self.records("flag").filter_map(|record| record.parameter()).map(|flag| flag.name().into());
        described.chain(self.signature_flags("use")).collect()
    }

    /// The flags in the signatures of the records called `prefix`.
    pub(super) fn signature_flags(&self, prefix: &'static str) -> impl Iterator<Item = String> {
        self.records(prefix).flat_map(|record| flags_in(&without_enums(record.head())))
    }
}

fn header(text: &str) -> Option<Record<'_>> {
    read::lines(text).next()?.record().filter(|record| matches!(record.prefix(), "ah1" | "ah2"))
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
