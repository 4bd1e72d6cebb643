//! The words of a [`Call`], each placed where the parser reads it as meant.

use std::ffi::OsString;

use super::Call;
use super::typed::Typed;
use crate::argv::{AGENT_OUT, Item, Line, Role, flag_words};
use crate::chain::{Chain, Place};
use crate::gate::is_confirmation;
use crate::model::{Arg, Syntax, Type};
use crate::program::Program;
use crate::record::Records;
use crate::secret::{Secrets, is_secret, mask_urls};
use crate::session::Session;

/// Adds a `next` record for each call. `session` is absent on a run without our flags.
pub(super) fn push_calls(out: &mut Records, calls: &[(String, Call)], session: Option<&Session>, secrets: &Secrets) {
    let paths = calls.iter().map(|(_, call)| call.path.as_str());
    let run = session.map(|session| (session.program_for(paths), &session.line));
    for (label, call) in calls {
        let (call, is_masked) = masked(call, secrets);
        let mut typed = match &run {
            Some((program, line)) => Suggestion::new(&call, program, line).typed(),
            None => unguided(&call),
        };
        typed.needs.extend((is_masked && typed.needs.is_empty()).then_some("secret"));
        typed.push_next(out, label);
    }
}

/// The call without any secret that the handler put in it, and whether there was one.
fn masked(call: &Call, secrets: &Secrets) -> (Call, bool) {
    let (mut call, mut is_masked) = (call.clone(), false);
    let values = call.flags.iter_mut().filter_map(|(_, value)| value.as_mut());
    for word in call.args.iter_mut().chain(&mut call.rest).chain(values) {
        let masked = word.to_str().map(|text| secrets.mask_word(text));
        if let Some(masked) = masked.filter(|masked| *word != **masked) {
            (*word, is_masked) = (masked.into(), true);
        }
    }
    let words: Vec<_> = call.path.split_whitespace().map(mask_urls).collect();
    is_masked |= !words.iter().eq(call.path.split_whitespace());
    call.path = words.join(" ");
    (call, is_masked)
}

/// On a run without our flags, nothing is known of the parser.
fn unguided<'a>(call: &Call) -> Typed<'a> {
    let argv0 = std::env::args_os().next().unwrap_or_default();
    let mut words = Vec::from_iter(std::path::Path::new(&argv0).file_name().map(OsString::from));
    words.extend(call.path.split_whitespace().map(OsString::from));
    let flags = call.flags.iter().flat_map(|(flag, value)| flag_words(Syntax::GNU, flag, None, value.clone()));
    let plain = call.args.iter().take_while(|word| !is_dashed(word)).count();
    push_end(&mut words, call, plain, flags.chain([AGENT_OUT.into()]).collect(), true);
    Typed { words, ..Typed::default() }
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
        Self { call, line, run: program.chain(&line.path), target: program.chain(&path), shared, steps }
    }

    fn typed(&self) -> Typed<'a> {
        let (syntax, last) = (self.run.program.syntax, self.target.depth());
        let mut typed = Typed { words: self.run.program.name.clone(), ..Typed::new(&self.run, self.line) };
        let (mut late, mut external) = (Vec::new(), &[][..]);
        for (depth, step) in self.steps.iter().enumerate() {
            let (name, values) = step.split_at(usize::from(depth > 0));
            typed.words.extend(name.iter().map(OsString::from));
            if depth < last {
                typed.words.extend(self.own_flags(depth));
            }
            self.push_context(&mut typed, &mut late, depth, !values.is_empty());
            if depth == last && self.target.leaf().external {
                external = values;
            } else {
                typed.words.extend(values.iter().map(OsString::from));
            }
        }
        self.name_undescribed(&mut typed);
        if external.is_empty() {
            let (plain, escapes) = self.split_args(!late.is_empty());
            let flags = self.own_flags(last).chain(late).chain([AGENT_OUT.into()]);
            push_end(&mut typed.words, self.call, plain, flags.collect(), escapes && syntax.escape);
        } else {
            // Every word after an external command's name is that command's.
            typed.words.extend([AGENT_OUT.into()].into_iter().chain(late).chain(external.iter().map(OsString::from)));
            push_end(&mut typed.words, self.call, self.call.args.len(), self.own_flags(last).collect(), false);
        }
        typed
    }

    /// The call's own flags that belong after the command at `depth`.
    fn own_flags(&self, depth: usize) -> impl Iterator<Item = OsString> {
        let (target, last) = (&self.target, self.target.depth());
        self.call.flags.iter().flat_map(move |(flag, value)| {
            let place = target.find(flag);
            let home = place.filter(|&place| !target.accepts(place, last)).map_or(last, |place| place.depth);
            let arg = place.map(|place| target.arg(place));
            if home == depth { flag_words(target.program.syntax, flag, arg, value.clone()) } else { Vec::new() }
        })
    }

    /// How many of the call's positionals can go before its flags, and whether the others need `--`.
    fn split_args(&self, has_late_flags: bool) -> (usize, bool) {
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
        let is_passed_on = command.external && words.len() > plain.len();
        if is_passed_on || escaped.is_empty() && plain.iter().take(words.len()).any(|arg| arg.swallows_flags()) {
            (0, !is_passed_on && misread.is_some() || has_late_flags)
        } else {
            (misread.unwrap_or(words.len()), true)
        }
    }

    /// Repeats what the run told the command at `depth`. Words that must come last go to `late`.
    fn push_context(&self, typed: &mut Typed<'a>, late: &mut Vec<OsString>, depth: usize, has_values: bool) {
        let (syntax, command) = (self.run.program.syntax, self.target.commands[depth]);
        let mut is_escaped = false;
        let given = if depth <= self.shared { self.context(depth) } else { self.settings(depth) };
        for (arg, item) in given.into_iter().filter(|(arg, _)| !(arg.positional && has_values)) {
            // Last of all, a global can take no other word for one of its values.
            let is_late = arg.global && (command.subcommand_excludes_args || arg.form.min != arg.form.max);
            let words = typed.repeated(syntax, self.line, arg, item, is_late);
            if arg.positional && syntax.commands_after_escape && !is_escaped && words.iter().any(is_dashed) {
                typed.words.push("--".into());
                is_escaped = true;
            }
            if is_late { &mut *late } else { &mut typed.words }.extend(words);
        }
    }

    /// What a command that the run shares was told about where and how to work.
    fn context(&self, depth: usize) -> Vec<(&'a Arg, &'a Item)> {
        let (command, is_target) = (self.run.commands[depth], depth == self.target.depth());
        let is_context = |arg: &Arg| match (arg.positional, is_target) {
            (true, _) => !is_target && (arg.required || depth < self.run.depth() || !arg.is_many()),
            (false, false) => arg.required || arg.effect.is_none(),
            // The other flags of a command without subcommands are its filters.
            (false, true) => arg.effect.is_none() && (command.is_group() || arg.global || arg.env.is_some()),
        };
        // A global may be given at two levels, and the inner one wins.
        let mut innermost = vec![0; command.args.len()];
        let given: Vec<_> = self.line.args().filter(|(place, _)| place.depth == depth).collect();
        given.iter().for_each(|(place, item)| innermost[place.index] = item.depth);
        let kept = given.into_iter().filter(|&(place, item)| {
            let arg = self.run.arg(place);
            let is_legal = arg.global || is_target || !command.subcommand_excludes_args;
            is_legal && item.depth == innermost[place.index] && is_context(arg) && self.may_repeat(place)
        });
        kept.map(|(place, item)| (self.run.arg(place), item)).collect()
    }

    /// The flags of another command that this one has too, under the same name and env name, and
    /// that therefore set the same thing.
    fn settings(&self, depth: usize) -> Vec<(&'a Arg, &'a Item)> {
        let args = &self.target.commands[depth].args;
        let given = self.line.args().filter(|(place, _)| place.depth > self.shared);
        let same = given.filter_map(|(place, item)| {
            let theirs = Some(self.run.arg(place)).filter(|arg| arg.env.is_some() && !arg.positional)?;
            let index = args.iter().position(|arg| arg.name == theirs.name && arg.env == theirs.env)?;
            let arg = &args[index];
            let is_alike = arg.takes_value() == theirs.takes_value() && is_secret(arg) == is_secret(theirs);
            (is_alike && arg.effect.is_none() && self.may_repeat(Place { depth, index })).then_some((arg, item))
        });
        same.collect()
    }

    /// Whether the call leaves the target's argument at `place` to the run, and it confirms nothing.
    fn may_repeat(&self, place: Place) -> bool {
        let (target, arg) = (&self.target, self.target.arg(place));
        let is_inherited = target.program.syntax.inherits(arg);
        let is_own = |flag: &String| target.find(flag) == Some(place) || is_inherited && arg.is_spelled(flag);
        let needed = arg.needs.iter().filter_map(|name| target.find(name)).map(|place| target.arg(place));
        !self.call.flags.iter().any(|(flag, _)| is_own(flag))
            && !self.call.dropped.iter().any(|flag| arg.is_spelled(flag))
            && !needed.chain([arg]).any(|arg| is_confirmation(target, arg))
    }

    /// The parser accepted these flags, but whose they are and how many words each takes is unknown.
    fn name_undescribed(&self, typed: &mut Typed<'a>) {
        let may_be_shared = |item: &Item| {
            let is_above = item.depth <= self.shared && item.depth < self.run.depth();
            is_above || self.run.program.syntax.parent_flags_after && item.depth > 0
        };
        for item in self.line.items.iter().filter(|item| item.role == Role::UnknownFlag && may_be_shared(item)) {
            typed.need(&self.line.words[item.words.start][..item.name.end]);
        }
    }
}
