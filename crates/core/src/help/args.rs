//! `arg` and `flag` records.

use super::conflicts::Conflicts;
use crate::chain::{Chain, Place};
use crate::model::{Arg, Command, Effect, Type, positional_name};
use crate::prose;
use crate::record::{Records, push_value};
use crate::secret::shown_defaults;
use crate::signature::{choices, form, push_type};

/// More letters than this after a dash are a word, not a cluster of short flags.
const LONGEST_CLUSTER: usize = 4;

/// How much of each description a page gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prose {
    /// The first sentence made terse, and only its main clause where the record says all about the value.
    MainClause,
    FirstSentence,
    Whole,
}

impl Prose {
    /// With more bytes of description than this, a page passes 150 tokens.
    const ORDINARY_PAGE: usize = 300;

    pub(super) fn fitting(command: &Command) -> Self {
        let bytes: usize = command.visible_args().map(|arg| arg.about.len()).sum();
        if bytes > Self::ORDINARY_PAGE { Self::MainClause } else { Self::FirstSentence }
    }
}

/// An argument as a page describes it.
pub(super) struct Described<'a> {
    pub(super) arg: &'a Arg,
    pub(super) records: Records,
    /// Whether the records leave out some of the author's words.
    pub(super) is_cut: bool,
}

/// Describes the visible arguments of the last command, positionals first, then those of the
/// ancestors at depth `from` and below. Required arguments of any ancestor are always included.
pub(super) fn describe<'a>(chain: &Chain<'a>, from: usize, prose: Prose) -> Vec<Described<'a>> {
    let wanted = |&(place, arg): &(Place, &Arg)| {
        let owner = chain.commands[place.depth];
        let is_due = owner.binds_subcommands() && (arg.required || choices(owner).any(|group| group.holds(arg)));
        let inherited = is_due || place.depth >= from && !arg.positional && chain.can_take(place);
        let shadowed = || chain.is_redeclared(place) && chain.accepts(place, chain.depth());
        arg.is_visible() && (place.depth == chain.depth() || inherited && !shadowed())
    };
    let (mut args, flags): (Vec<_>, Vec<_>) = chain.places().filter(wanted).partition(|(_, arg)| arg.positional);
    args.extend(flags);

    let text_of = |arg: &Arg| match prose {
        // What else a sentence says about free text is often the only word on what it may be.
        Prose::MainClause if arg.is_enum() || arg.ty != Type::Str => {
            prose::main_clause(&prose::summary(&arg.about, &arg.long_about)).to_owned()
        }
        Prose::MainClause | Prose::FirstSentence => prose::summary(&arg.about, &arg.long_about),
        Prose::Whole => prose::whole(&arg.about, &arg.long_about),
    };
    let texts: Vec<String> = args.iter().map(|(_, arg)| text_of(arg)).collect();
    let (mentioned, conflicts) = (mentioned_shorts(&texts, &args), Conflicts::new(chain, &args));
    let entries = args.iter().zip(&texts).map(|(&(place, arg), text)| {
        let mut records = Records::default();
        push_facts(&mut records, chain, arg);
        conflicts.push_pairs(&mut records, place);
        if let Some(letter) = arg.short.filter(|letter| mentioned.contains(letter)) {
            records.pair("short", &String::from_iter(['-', letter]));
        }
        if prose == Prose::MainClause {
            records.purpose(&prose::terse(text));
        } else {
            records.purpose(text);
        }
        for choice in arg.explained_choices().filter(|_| prose == Prose::Whole) {
            records.start("note").word(&arg.name).word(&choice.name).purpose(&prose::whole(&choice.about, ""));
        }
        conflicts.push_groups(&mut records, place);
        let is_cut = prose != Prose::Whole
            && (arg.explained_choices().next().is_some() || prose::is_cut(text, &arg.about, &arg.long_about));
        Described { arg, records, is_cut }
    });
    entries.collect()
}

fn push_facts(out: &mut Records, chain: &Chain<'_>, arg: &Arg) {
    let mut head = String::new();
    push_value(&mut head, &arg.name);
    head.push(':');
    push_type(&mut head, arg);
    out.start(if arg.positional { "arg" } else { "flag" }).text(&head);
    out.text(match (arg.required, arg.is_repeatable()) {
        (true, true) => "req repeat",
        (true, false) => "req",
        (false, true) => "repeat",
        (false, false) => "opt",
    });
    let defaults = shown_defaults(arg);
    out.list("default", &defaults.iter().map(String::as_str).collect::<Vec<_>>());
    out.list("env", arg.visible_env().as_slice());
    // A value name of several words that only repeats the flag's costs tokens and says nothing.
    let form = form(arg, |name| if name.contains('_') && restates(arg, &name) { "VALUE".into() } else { name });
    out.list("form", form.as_deref().as_slice());
    let is_unsaid = |name: &&str| !form.as_ref().is_some_and(|form| form.contains(name));
    out.list("as", telling_name(arg).filter(is_unsaid).as_slice());
    out.list("needs", &chain.visible_names(&arg.needs));
    if let Some(effect) = arg.effect.filter(|&effect| effect > chain.leaf().effect.unwrap_or(Effect::Read)) {
        out.pair("effect", effect.word());
    }
}

/// The value name of a `str`, if it says something that the flag's name does not.
fn telling_name(arg: &Arg) -> Option<&str> {
    const BLAND: [&str; 8] = ["str", "string", "text", "value", "val", "arg", "name", "word"];
    let [name] = arg.value_names.as_slice() else { return None };
    let is_free_text = arg.ty == Type::Str && !arg.is_enum();
    let is_plain = arg.form.min == 1 && !arg.form.require_equals;
    if arg.positional || !is_free_text || !is_plain {
        return None;
    }
    (!restates(arg, name) && !BLAND.contains(&positional_name(name).as_str())).then_some(name)
}

fn restates(arg: &Arg, value_name: &str) -> bool {
    let [value, flag] = [value_name, &arg.name].map(|name| positional_name(name).replace('_', "-"));
    flag.contains(&value) || flag.len() > 1 && value.contains(&flag)
}

/// The letters that appear in any of `texts` as `-k`, or in a cluster such as `-vET`.
fn mentioned_shorts(texts: &[String], args: &[(Place, &Arg)]) -> Vec<char> {
    let shorts: Vec<char> = args.iter().filter_map(|(_, arg)| arg.short).collect();
    let words = texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '-'));
    let mut letters = Vec::new();
    for cluster in words.filter_map(|word| word.strip_prefix('-')).filter(|rest| !rest.starts_with('-')) {
        // A word that only starts with a dash, such as another program's `-name`, has other letters.
        if cluster.len() <= LONGEST_CLUSTER && cluster.chars().all(|letter| shorts.contains(&letter)) {
            letters.extend(cluster.chars());
        }
    }
    letters
}
