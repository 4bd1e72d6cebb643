//! `arg` and `flag` records.

use std::ops::Range;

use super::conflicts;
use super::usage::{form, push_type, value_syntax};
use crate::model::{Arg, Effect, Type, positional_name};
use crate::text::{self, Prose, Records};
use crate::tree::{Confirmation, Path, Place};

/// More letters than this after a dash are a word, not a cluster of short flags.
const LONGEST_CLUSTER: usize = 4;

/// Value names that say no more than `str`.
const BLAND_NAMES: &str = "str string text value val arg name word";

/// Writes the records of a command's arguments.
#[derive(Default)]
pub(crate) struct ArgRecords<'a> {
    /// The bytes that the later paragraphs of one description may take.
    pub(crate) room: usize,
    /// The depth of the outermost command whose optional flags get records.
    pub(crate) from: usize,
    /// Leaves out what the commands above require, for a page that has described them.
    pub(crate) is_own_only: bool,
    /// Adds a record for `--agent-out`.
    pub(crate) offers_out: bool,
    /// Of the optional flags, describes only those that this picks, and names the rest.
    pub(crate) focus: Option<&'a dyn Fn(&Arg) -> bool>,
    /// Where on the page each flag so far was described, if a later command may refer to that.
    pub(crate) stated: Option<Vec<(&'a str, Range<usize>)>>,
}

impl<'a> ArgRecords<'a> {
    /// Describes the arguments of the last command and those that it takes from above, each under
    /// its heading. Returns whether anything was left out.
    #[inline(never)]
    pub(crate) fn push(&mut self, out: &mut Records, path: &Path<'a>) -> bool {
        let places = self.places(path);
        let (mut declaring, mut headings, mut mentioned) = (Vec::new(), vec![""], String::new());
        for (_, arg) in path.places().filter(|(_, arg)| !arg.conflicts.is_empty()) {
            declaring.push(arg);
        }
        for &place in &places {
            let arg = path.arg(place);
            if !headings.contains(&&*arg.heading) {
                headings.push(&arg.heading);
            }
            gather_letters(&mut mentioned, path, arg.prose());
        }
        let (mut is_cut, earlier) = (false, self.stated.as_ref().map_or(0, Vec::len));
        for heading in headings {
            if !heading.is_empty() {
                out.start("note").pair("heading", &Prose::new(heading).to_text(" "));
            }
            let (mut shared, mut unfocused) = (Vec::new(), Vec::new());
            for &place in places.iter().filter(|&&place| path.arg(place).heading == heading) {
                let (arg, start) = (path.arg(place), out.len());
                if self.focus.is_some_and(|picks| !picks(arg) && !is_vital(path, place)) {
                    text::add(&mut unfocused, &arg.name);
                    continue;
                }
                push_facts(out, path, place);
                conflicts::push_pairs(out, path, place, &declaring);
                if let Some(letter) = arg.short.filter(|&letter| mentioned.chars().any(|said| said == letter)) {
                    out.pair("short", &text::dashed(letter));
                }
                is_cut |= self.push_prose(out, arg);
                conflicts::push_groups(out, path.at(place.depth), arg);
                if self.is_repeat(out, arg, start, earlier) {
                    out.truncate(start);
                    text::add(&mut shared, &arg.name);
                }
            }
            is_cut |= !unfocused.is_empty();
            for (names, ending) in [(shared, " :: as above"), (unfocused, " :: named only")] {
                if !names.is_empty() {
                    out.start("note").items("flags", &names).put(ending);
                }
            }
            if heading.is_empty() {
                self.push_ours(out, path);
            }
        }
        is_cut
    }

    /// The arguments that get records, positionals first.
    pub(super) fn places(&self, path: &Path<'_>) -> Vec<Place> {
        let mut places = Vec::new();
        for is_positional in [true, false] {
            for (place, arg) in path.places().filter(|(_, arg)| arg.positional == is_positional && arg.is_visible()) {
                let is_own = place.depth == path.depth();
                if is_own || !self.is_own_only && self.is_taken_from_above(path, place, arg) {
                    places.push(place);
                }
            }
        }
        places
    }

    fn is_taken_from_above(&self, path: &Path<'_>, place: Place, arg: &Arg) -> bool {
        let is_wanted = place.depth >= self.from && !arg.positional && path.can_take(place) || is_vital(path, place);
        // No flag has two records: that of the innermost command stands for any of the same name.
        is_wanted && !path.is_redeclared(place)
    }

    fn push_prose(&self, out: &mut Records, arg: &Arg) -> bool {
        let mut is_cut = out.purpose(arg.prose(), self.room);
        for choice in arg.visible_choices().filter(|choice| !choice.about.is_empty()) {
            is_cut |=
                out.start("note").word(&arg.name).word(&choice.name).purpose(Prose::new(&choice.about), self.room);
        }
        is_cut
    }

    fn push_ours(&self, out: &mut Records, path: &Path<'_>) {
        if cfg!(feature = "out") && path.leaf().is_runnable() && path.guard() == Some(Confirmation::Ours) {
            out.start("flag --agent-yes:bool opt :: confirm; only if the user wants it");
        }
        if self.offers_out {
            out.start("flag --agent-out:bool opt :: compact result");
        }
    }

    /// Whether the records since `start` are those that this flag was last given. Only the `earlier` flags,
    /// those of other commands, are searched: the page's budget bounds them, and nothing bounds one command's.
    fn is_repeat(&mut self, out: &Records, arg: &'a Arg, start: usize, earlier: usize) -> bool {
        let Some(stated) = self.stated.as_mut().filter(|_| !arg.positional) else { return false };
        let last = stated.iter().take(earlier).rfind(|(name, _)| *name == arg.name);
        let is_same = last.is_some_and(|(_, range)| out.since(0).get(range.clone()) == Some(out.since(start)));
        if !is_same {
            stated.push((&arg.name, start..out.len()));
        }
        is_same
    }
}

/// Whether no call can do without knowing the argument: it is required, or it confirms or previews.
#[inline(never)]
fn is_vital(path: &Path<'_>, place: Place) -> bool {
    let (owner, arg, is_own) = (path.at(place.depth), path.arg(place), place.depth == path.depth());
    let is_due = (is_own || owner.binds_subcommands()) && (arg.required || owner.is_alternative(arg));
    let is_safeguard = || path.guard() == Some(Confirmation::Flag(place)) || path.preview() == Some(place);
    is_due || is_own && arg.positional || path.leaf().is_runnable() && is_safeguard()
}

fn push_facts(out: &mut Records, path: &Path<'_>, place: Place) {
    let (arg, is_accepted) = (path.arg(place), path.accepts(place, path.depth()));
    let prefix = if !is_accepted {
        "note "
    } else if arg.positional {
        "arg "
    } else {
        "flag "
    };
    push_type(out.start(prefix).value(&arg.name).put(":"), arg, arg.is_enum());
    out.put(match (arg.required, arg.is_repeatable()) {
        (true, true) => " req repeat",
        (true, false) => " req",
        (false, true) => " repeat",
        (false, false) => " opt",
    });
    if !is_accepted {
        out.pair("before", &path.at(place.depth + 1).name);
    }
    out.items("default", arg.shown_defaults());
    if let Some(variable) = arg.visible_env() {
        out.pair("env", variable);
    }
    // A value name of several words that only repeats the flag's costs tokens and says nothing.
    let is_wordy = arg.value_names.first().is_some_and(|name| text::has_any(name, "_") && restates(arg, name));
    let form = form(arg, is_wordy.then_some("VALUE")).unwrap_or_default();
    if form.len() > 0 {
        out.pair("form", form.since(0));
    }
    if let Some(name) = telling_name(arg).filter(|name| text::find(form.since(0), name).is_none()) {
        out.pair("as", name);
    }
    out.list("needs");
    for name in &arg.needs {
        if let Some(name) = path.visible_name(name) {
            out.item(name);
        }
    }
    if let Some(effect) = arg.effect.filter(|&effect| effect > path.effect().unwrap_or(Effect::Read)) {
        out.pair("effect", effect.word());
    }
}

/// The name of the value, if it says something that the type and the flag's name do not.
fn telling_name(arg: &Arg) -> Option<&str> {
    let [name] = arg.value_names.as_slice() else { return None };
    let is_free_text = arg.ty == Type::Str && !arg.is_enum() && !arg.positional && arg.min == 1 && !arg.require_equals;
    value_syntax(arg)
        .or_else(|| (is_free_text && !text::is_one_of(name, BLAND_NAMES) && !restates(arg, name)).then_some(name))
}

#[inline(never)]
fn restates(arg: &Arg, value_name: &str) -> bool {
    let plain = |name: &str| {
        let mut letters = positional_name(name);
        letters.retain(|c| c != '-' && c != '_');
        letters
    };
    let (value, flag) = (plain(value_name), plain(&arg.name));
    text::find(&flag, &value).is_some() || flag.len() > 1 && text::find(&value, &flag).is_some()
}

/// Adds the letters that appear in `prose` as `-k`, or in a cluster such as `-vET`.
fn gather_letters(letters: &mut String, path: &Path<'_>, prose: Prose<'_>) {
    for text in prose.texts() {
        let mut before = "";
        for (number, part) in text::parts(text, b'-').enumerate() {
            let starts_a_word =
                number == 1 && before.is_empty() || before.ends_with(|c: char| !c.is_ascii_alphanumeric());
            let length = part.bytes().take_while(u8::is_ascii_alphanumeric).count();
            let cluster = part.get(..length).filter(|_| starts_a_word && length <= LONGEST_CLUSTER).unwrap_or_default();
            // A word that only starts with a dash, such as another program's `-name`, has other letters.
            if cluster.chars().all(|letter| path.places().any(|(_, arg)| arg.short == Some(letter))) {
                text::append(letters, cluster);
            }
            before = part;
        }
    }
}
