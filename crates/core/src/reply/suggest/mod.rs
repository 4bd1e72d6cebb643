//! The words of a [`Call`], each placed where the parser reads it as meant.

mod context;

use std::ffi::OsString;

use super::Call;
use super::typed::Typed;
use crate::argv::{AGENT_OUT, Line, flag_words};
use crate::chain::{Chain, Place};
use crate::model::{Arg, Syntax, Type};
use crate::program::Program;
use crate::record::Records;
use crate::secret::Secrets;
use crate::session::Session;

/// Adds a `next` record for each call. `session` is absent on a run without our flags.
pub(super) fn push_calls(
    out: &mut Records,
    calls: &[(String, Call)],
    session: Option<&Session>,
    secrets: &Secrets,
    live: &Secrets,
) {
    let paths = calls.iter().map(|(_, call)| call.path.as_str());
    let run = session.map(|session| (session.program_for(paths), &session.line));
    for (label, call) in calls {
        let (call, is_masked) = masked(call, secrets, live);
        let mut typed = Typed::new(live);
        match &run {
            Some((program, line)) => Suggestion::new(&call, program, line).push_to(&mut typed),
            None => typed.words = unguided(&call),
        }
        typed.needs.extend((is_masked && typed.needs.is_empty()).then_some("secret"));
        typed.push_next(out, label);
    }
}

/// The call without any secret that the handler put in it, and whether there was one. A command
/// or a flag may well be named like a default, so its words are searched only for `live` secrets.
fn masked(call: &Call, secrets: &Secrets, live: &Secrets) -> (Call, bool) {
    let (mut call, mut is_masked) = (call.clone(), false);
    let values = call.flags.iter_mut().filter_map(|(_, value)| value.as_mut());
    for word in call.args.iter_mut().chain(&mut call.rest).chain(values) {
        let masked = word.to_str().map(|text| secrets.mask_word(text));
        if let Some(masked) = masked.filter(|masked| *word != **masked) {
            (*word, is_masked) = (masked.into(), true);
        }
    }
    for text in call.flags.iter_mut().map(|(flag, _)| flag).chain([&mut call.path]) {
        let masked = live.mask_word(text);
        is_masked |= masked != *text;
        *text = masked;
    }
    (call, is_masked)
}

/// On a run without our flags, nothing is known of the parser.
fn unguided(call: &Call) -> Vec<OsString> {
    let argv0 = std::env::args_os().next().unwrap_or_default();
    let mut words = Vec::from_iter(std::path::Path::new(&argv0).file_name().map(OsString::from));
    words.extend(call.path.split_whitespace().map(OsString::from));
    let plain = call.args.iter().take_while(|word| !is_dashed(word)).count();
    push_end(&mut words, call, plain, [plain_flags(call), vec![AGENT_OUT.into()]].concat(), true);
    words
}

/// The call's flags, for a parser of which nothing is known.
fn plain_flags(call: &Call) -> Vec<OsString> {
    call.flags.iter().flat_map(|(flag, value)| flag_words(Syntax::GNU, flag, None, value.clone())).collect()
}

/// Adds the first `plain` positionals, then `flags`, then the rest, after `--` if `escapes`.
fn push_end(words: &mut Vec<OsString>, call: &Call, plain: usize, flags: Vec<OsString>, escapes: bool) {
    let (before, after) = call.args.split_at(plain);
    words.extend(before.iter().cloned().chain(flags));
    words.extend((escapes && !after.is_empty() || !call.rest.is_empty()).then(|| "--".into()));
    words.extend(after.iter().chain(&call.rest).cloned());
}

fn is_dashed(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

struct Suggestion<'a, 'c> {
    call: &'c Call,
    line: &'a Line,
    /// The commands of the run, and those of the call.
    run: Chain<'a>,
    target: Chain<'a>,
    /// The depth of the last command that the two share.
    shared: usize,
    /// For each of the target's commands, its name and the words of the call's path that follow it.
    steps: Vec<Vec<&'c str>>,
    /// Whether the call goes on to a command that the model lacks: an external or a hidden one.
    goes_further: bool,
}

impl<'a: 'c, 'c> Suggestion<'a, 'c> {
    fn new(call: &'c Call, program: &'a Program, line: &'a Line) -> Self {
        let mut path = program.implied_path(&line.path, &call.path);
        let mut steps = vec![Vec::new()];
        steps.extend(program.chain(&path).names().map(|name| vec![name]));
        for word in call.path.split_whitespace() {
            let command = program.at(&path);
            let is_external = command.external && steps[path.len()].len() > usize::from(!path.is_empty());
            if let Some(index) = command.find_command(word).filter(|_| !is_external) {
                path.push(index);
                steps.push(Vec::new());
            }
            steps[path.len()].push(word);
        }
        let shared = path.iter().zip(&line.path).take_while(|(ours, theirs)| ours == theirs).count();
        let leaf = program.at(&path);
        let has_other_words = steps[path.len()].len() > usize::from(!path.is_empty());
        let goes_further = has_other_words && (leaf.external || !leaf.commands.is_empty());
        Self { call, line, run: program.chain(&line.path), target: program.chain(&path), shared, steps, goes_further }
    }

    /// Whether the call's path names an external command, which gets all the call's words.
    fn is_external(&self) -> bool {
        self.goes_further && self.target.leaf().external
    }

    /// Whether one of the call's positionals is the name of an external command.
    fn is_passed_on(&self) -> bool {
        let leaf = self.target.leaf();
        leaf.external && self.call.args.len() > leaf.args.iter().filter(|arg| arg.positional).count()
    }

    fn push_to(&self, typed: &mut Typed<'a>) {
        let (syntax, last) = (self.run.program.syntax, self.target.depth());
        typed.words.clone_from(&self.run.program.name);
        let (mut late, mut external) = (Vec::new(), &[][..]);
        for (depth, step) in self.steps.iter().enumerate() {
            let (name, values) = step.split_at(usize::from(depth > 0));
            typed.words.extend(name.iter().map(OsString::from));
            if depth < last {
                self.push_own_flags(typed, depth);
            }
            self.push_context(typed, &mut late, depth, depth < last && !values.is_empty());
            if depth == last && self.is_external() {
                external = values;
            } else {
                typed.words.extend(values.iter().map(OsString::from));
            }
        }
        self.name_undescribed(typed);
        if external.is_empty() {
            let own: Vec<_> = self.own_flags(last).collect();
            let (plain, escapes) = self.split_args(!late.is_empty() || own.iter().any(|(_, open)| open.is_some()));
            let flags = own.into_iter().flat_map(|(words, _)| words).chain(late).chain([AGENT_OUT.into()]);
            push_end(&mut typed.words, self.call, plain, flags.collect(), escapes && syntax.escape);
        } else {
            typed.words.push(AGENT_OUT.into());
            typed.words.extend(late.into_iter().chain(external.iter().map(OsString::from)));
            push_end(&mut typed.words, self.call, self.call.args.len(), plain_flags(self.call), false);
        }
    }

    /// The words of each of the call's own flags that belongs after the command at `depth`, and its
    /// argument if it lacks an optional value, and so would take a bare word.
    fn own_flags(&self, depth: usize) -> impl Iterator<Item = (Vec<OsString>, Option<&'a Arg>)> {
        let (target, last) = (&self.target, self.target.depth());
        self.call.flags.iter().filter_map(move |(flag, value)| {
            let place = self.own_place(flag);
            let home = place.filter(|&place| !target.accepts(place, last)).map_or(last, |place| place.depth);
            let arg = place.map(|place| target.arg(place));
            let open = arg.filter(|arg| value.is_none() && arg.takes_value() && !arg.form.require_equals);
            (home == depth).then(|| (flag_words(target.program.syntax, flag, arg, value.clone()), open))
        })
    }

    /// What one of the call's own flags means, where that is known.
    fn own_place(&self, flag: &str) -> Option<Place> {
        self.target.find(flag).filter(|_| !self.is_external())
    }

    /// Adds the call's own flags for a command whose subcommand's name follows.
    fn push_own_flags(&self, typed: &mut Typed<'a>, depth: usize) {
        for (words, open) in self.own_flags(depth) {
            match open {
                Some(arg) => typed.need(&arg.name),
                None => typed.words.extend(words),
            }
        }
    }

    /// How many of the call's positionals can go before its flags, and whether the others need `--`.
    fn split_args(&self, has_open_flag: bool) -> (usize, bool) {
        let (command, words) = (self.target.leaf(), &self.call.args);
        let (escaped, plain): (Vec<_>, Vec<_>) =
            command.args.iter().filter(|arg| arg.positional).partition(|arg| arg.form.after_escape);
        let is_misread = |(at, word): (usize, &OsString)| {
            let text = word.to_string_lossy();
            // After `--` it would fall to the argument that is kept for such words.
            let must_stay = !escaped.is_empty()
                && plain
                    .get(at)
                    .or(plain.last())
                    .is_some_and(|arg| arg.form.hyphen_values || arg.form.negative_numbers && Type::Num.admits(&text));
            is_dashed(word) && !must_stay
                || command.find_command(&text).is_some()
                || text == "help" && self.run.program.root.help_word
        };
        let misread = words.iter().enumerate().position(is_misread);
        let is_passed_on = self.is_passed_on();
        if is_passed_on || escaped.is_empty() && plain.iter().take(words.len()).any(|arg| arg.swallows_flags()) {
            (0, !is_passed_on && misread.is_some() || has_open_flag)
        } else {
            (misread.unwrap_or(words.len()), true)
        }
    }
}
