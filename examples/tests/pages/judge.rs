//! What must be true of a page, given the program that printed it.

use std::collections::HashSet;

use agent_help_core::read::{self, Record};

use crate::program::{COLOUR, Kind, Node, Text};

const CUT_MARK: &str = " ...";

/// What a page held, so that a test can tell that its programs reached the hard cases.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) whole: usize,
    pub(crate) shortened: usize,
    pub(crate) cut_summaries: usize,
    pub(crate) lists_of_names: usize,
}

/// Holds each description on `page` against its author's text, and looks for a flag that is given twice.
pub(crate) fn judge(root: &Node, page: &str, tally: &mut Tally) -> Result<(), String> {
    // The commands from the root down to the one that the latest header names, and its flags so far.
    let (mut path, mut flags) = (vec![root], HashSet::new());
    for record in read::records(page) {
        let fault = |what: &str| format!("line {}: {what}", record.line());
        if matches!(record.prefix(), "ah1" | "ah2") {
            (path, flags) = (descend(root, &record), HashSet::new());
        }
        if let Some(flag) = flags_given(&record).into_iter().find(|flag| !flags.insert(flag.clone())) {
            return Err(fault(&format!("{flag} is given twice")));
        }
        let texts = authors_texts(&path, &record);
        let Some(shown) = record.purpose().filter(|_| !texts.is_empty()) else { continue };
        if record.prefix() == "cmd" && record.head().starts_with('<') {
            tally.lists_of_names += 1;
        } else if !texts.iter().any(|text| is_faithful(&record, shown, text, tally)) {
            return Err(fault(&format!("the description is not the author's, or is wrongly marked: {texts:?}")));
        }
    }
    Ok(())
}

/// `from`, and the commands under it that the words of `record` name.
fn descend<'a>(from: &'a Node, record: &Record<'_>) -> Vec<&'a Node> {
    let mut path = vec![from];
    for word in record.words() {
        path.extend(path[path.len() - 1].child(&word.text()));
    }
    path
}

/// The flag that `record` declares, as `flag` or as a note on a parent's flag.
pub(crate) fn declared_flag<'a>(record: &Record<'a>) -> Option<&'a str> {
    let (name, _type) = record.words().next()?.raw().split_once(':')?;
    Some(name).filter(|name| name.starts_with("--") && matches!(record.prefix(), "flag" | "note"))
}

/// The flags that `record` declares or lists.
fn flags_given(record: &Record<'_>) -> Vec<String> {
    let lists = ["flags", "inherited"].into_iter().filter_map(|key| record.get(key)).flat_map(|list| list.items());
    lists.map(|name| name.raw()).chain(declared_flag(record)).map(str::to_owned).collect()
}

/// What the author wrote for the subject of `record`. A flag that is not the command's own may be any parent's.
fn authors_texts<'a>(path: &[&'a Node], record: &Record<'_>) -> Vec<&'a Text> {
    let command = path[path.len() - 1];
    let flags = |name| match command.flag(name) {
        Some(own) if record.get("before").is_none() => vec![own],
        _ => path.iter().filter_map(|node| node.flag(name)).collect(),
    };
    if let Some(name) = declared_flag(record) {
        return flags(name).into_iter().map(|flag| &flag.text).collect();
    }
    let words: Vec<_> = record.words().map(|word| word.raw()).collect();
    match (record.prefix(), &words[..]) {
        ("ah1" | "ah2", _) => vec![&command.text],
        ("cmd", _) => descend(command, record).pop().map(|listed| &listed.text).into_iter().collect(),
        ("arg", _) => command.target.iter().collect(),
        ("note", [name, "fast"]) => {
            let meaning = |kind: &'a Kind| if let Kind::Choice(text) = kind { Some(text) } else { None };
            flags(name).into_iter().filter_map(|flag| meaning(&flag.kind)).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether `shown` is the first of the author's paragraphs, word for word, and is marked if that is not all.
fn is_faithful(record: &Record<'_>, shown: &str, text: &Text, tally: &mut Tally) -> bool {
    let is_marked = record.get("cut").is_some();
    if words(&text.whole()).is_empty() && shown == "_" {
        return !is_marked;
    }
    // A list of commands has summaries, which are the first paragraph. Only there may a long one be cut.
    let is_summary = matches!(record.prefix(), "cmd" | "ah1");
    let (shown_words, first) = (words(shown), words(text.first()));
    if is_summary && shown_words == first {
        return true;
    }
    if let Some(start) = shown.strip_suffix(CUT_MARK).map(words).filter(|start| is_summary && first.starts_with(start))
    {
        tally.cut_summaries += 1;
        return !start.is_empty();
    }
    let is_start = |count: usize| words(&text.0[..count].join(" ")) == shown_words;
    *(if is_marked { &mut tally.shortened } else { &mut tally.whole }) += 1;
    if is_marked { (1..text.0.len()).any(is_start) } else { is_start(text.0.len()) }
}

/// `text` with one space between its words, and without colour or the marks of line breaks.
fn words(text: &str) -> String {
    text.replace(COLOUR, "").split_whitespace().filter(|&word| word != "¶").collect::<Vec<_>>().join(" ")
}
