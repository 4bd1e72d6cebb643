//! The wording of each problem.

use std::ffi::OsString;

use super::{Problem, near};
use crate::argv::{AGENT_HELP, Item, Line, Role};
use crate::chain::{Chain, Place};
use crate::help::push_use;
use crate::model::{Arg, Command};
use crate::record::{Records, push_list};
use crate::secret::{Secrets, is_secret, sounds_secret};
use crate::signature::{End, Style, usage};
use crate::{prose, shell};

/// How many characters of a rejected word, and of a parser's message, are repeated.
const LONGEST_WORD: usize = 60;
const LONGEST_MESSAGE: usize = 240;
/// A hint lists this many names; past that it points to the help.
const LONGEST_LIST: usize = 24;

pub(super) fn report(chain: &Chain<'_>, line: &Line, problem: &Problem<'_>, retry: Option<&[OsString]>) -> String {
    let mut report = Report { chain, line, secrets: line.secrets(chain), head: Records::default(), hints: Vec::new() };
    let depth = report.describe(problem);
    let mut out = report.head;
    if let Some(words) = retry {
        out.start("next").word("retry").quoted(&shell::join(words));
        return out.finish();
    }
    for hint in &report.hints {
        out.start("hint").text(hint);
    }
    let chain = chain.up_to(depth);
    let wants_command = matches!(problem, Problem::MissingCommand | Problem::UnknownCommand(_));
    if chain.leaf().is_runnable() && !wants_command {
        push_use(&mut out, &chain, Style::Use, End::Run);
    } else {
        push_use(&mut out, &chain, Style::Key, End::Subcommand);
    }
    out.finish()
}

struct Report<'a> {
    chain: &'a Chain<'a>,
    line: &'a Line,
    secrets: Secrets,
    head: Records,
    hints: Vec<String>,
}

impl Report<'_> {
    /// Returns the depth of the command whose `use` line would help.
    fn describe(&mut self, problem: &Problem<'_>) -> usize {
        match *problem {
            Problem::Missing(ref needs) => self.missing(needs),
            Problem::MissingCommand => {
                self.err("missing_command");
                self.hint_commands(self.chain.depth(), Vec::new());
            }
            Problem::MissingValue(place) => self.missing_value(place),
            Problem::BadValue { place, ref value, ref reason } => self.bad_value(place, value.as_deref(), reason),
            Problem::Duplicate(place) => {
                self.blame("duplicate_flag", &[self.chain.arg(place)]);
                self.hints.push("give it once".to_owned());
            }
            Problem::Conflict(a, b) => {
                self.blame("conflict", &[self.chain.arg(a), self.chain.arg(b)]);
                self.hints.push("give only one of them".to_owned());
            }
            Problem::Misplaced(item, place) => self.misplaced(item, place),
            Problem::Joined(_, place) => {
                let arg = self.chain.arg(place);
                self.blame(if arg.takes_value() { "missing_value" } else { "unknown_flag" }, &[arg]);
                self.hints.push("give each flag and each value as a word of its own".to_owned());
            }
            Problem::UnknownFlag(item) => {
                self.unknown_flag(item);
                return item.depth;
            }
            Problem::UnknownCommand(item) => {
                self.unknown_command(item);
                return item.depth;
            }
            Problem::Unexpected(item) => self.unexpected(item),
            Problem::Unclear(ref message) => {
                // A parser quotes what it rejects, and that may have come from the environment.
                let names = self.chain.places().filter_map(|(_, arg)| arg.env.as_ref());
                names.filter_map(std::env::var_os).for_each(|value| self.secrets.add(&value.to_string_lossy()));
                let message = self.message(message);
                self.err("invalid_args").pair("msg", &message);
            }
        }
        self.chain.depth()
    }

    fn missing(&mut self, needs: &[Vec<Place>]) {
        let mut args = Vec::new();
        let (positionals, flags): (Vec<_>, Vec<_>) = needs.iter().partition(|any| self.chain.arg(any[0]).positional);
        for need in flags.into_iter().chain(positionals) {
            let any: Vec<_> = need.iter().map(|&place| self.chain.arg(place)).filter(|arg| arg.is_visible()).collect();
            let usages: Vec<_> = any.iter().map(|arg| usage(arg)).collect();
            match any.as_slice() {
                [] => {}
                [only] if only.positional && only.choices.is_empty() => {
                    let purpose = prose::summary(&only.about, &only.long_about);
                    self.hints.extend((!purpose.is_empty()).then(|| [&usages[0], " :: ", &purpose].concat()));
                }
                [_] => self.hints.extend(usages),
                _ => self.hints.push(["one of (", &usages.join("|"), ")"].concat()),
            }
            args.extend(any);
        }
        let only_positionals = args.iter().all(|arg| arg.positional);
        self.blame(if only_positionals { "missing_arg" } else { "missing_flag" }, &args);
    }

    fn missing_value(&mut self, place: Place) {
        let arg = self.chain.arg(place);
        self.blame("missing_value", &[arg]);
        self.hint_usage(arg);
        let after = self.line.items.windows(2).find(|pair| pair[0].role == Role::Arg(place));
        if after.is_some_and(|pair| pair[1].role == Role::UnknownFlag) && self.chain.program.syntax.equals {
            self.hints.push("attach a value that starts with a dash, using =".to_owned());
        }
    }

    fn bad_value(&mut self, place: Place, value: Option<&str>, reason: &str) {
        let arg = self.chain.arg(place);
        let is_enum = arg.is_enum();
        self.blame(if is_enum { "invalid_enum" } else { "invalid_value" }, &[arg]);
        match value {
            None => {
                self.head.list("env", arg.visible_env().as_slice());
            }
            Some(_) if is_secret(arg) => {}
            Some(value) => {
                let (got, message) = (self.shown(value), self.message(reason));
                self.head.pair("got", &got);
                // The hint says all that "invalid digit found in string" would.
                if !is_enum && arg.ty.admits(value) && !message.is_empty() {
                    self.head.pair("msg", &message);
                }
            }
        }
        self.hint_usage(arg);
        // An author who hides the list has usually written it out in the description.
        if !arg.choices.is_empty() && !is_enum && arg.is_visible() {
            self.hints.push([&self.chain.title(), " ", AGENT_HELP, "=all describes it"].concat());
        }
        let nearest = value.filter(|_| arg.is_visible()).and_then(|value| near::choices(arg, value).evident());
        self.hints.extend(nearest.map(|name| one_of("did you mean ", &[name])));
    }

    fn misplaced(&mut self, item: &Item, place: Place) {
        self.blame("misplaced_flag", &[self.chain.arg(place)]);
        if !self.chain.can_take(place) {
            return self.hints.push("it cannot be given with a subcommand".to_owned());
        }
        let (side, depth) =
            if place.depth > item.depth { ("after ", place.depth) } else { ("before ", place.depth + 1) };
        self.hints.push(one_of(&["put it ", side].concat(), &[&self.chain.commands[depth].name]));
    }

    fn unknown_flag(&mut self, item: &Item) {
        let near = near::flags(self.chain, self.line, item);
        let name = self.shown(&self.flag_name(item, near.evident().is_some()));
        self.err("unknown_flag").pair("flag", &name);
        let accepted = near::accepted_flags(self.chain, item);
        if near.best.is_empty() {
            let names: Vec<_> = accepted.iter().map(|arg| arg.name.as_str()).collect();
            self.hint_list("flags are ", &names, item.depth);
        }
        self.hints.extend(near.best.iter().take(3).map(|arg| ["did you mean ", &usage(arg)].concat()));
    }

    /// The name of an unknown flag, without anything that could be its value.
    fn flag_name(&self, item: &Item, is_misspelt: bool) -> String {
        let whole = near::flag_name(self.line, item);
        if is_misspelt {
            return whole.to_owned();
        }
        let typed = self.line.typed(item);
        if !typed.starts_with("--") {
            return typed.chars().take(2).collect();
        }
        let secret =
            self.chain.places().find(|(_, arg)| is_secret(arg) && !arg.positional && typed.starts_with(&arg.name));
        let name = typed.split(|c: char| c.is_whitespace() || c == ':').next().unwrap_or_default();
        secret.map_or_else(|| name.to_owned(), |(_, arg)| [&arg.name, "..."].concat())
    }

    fn unknown_command(&mut self, item: &Item) {
        let word = &self.line.words[item.words.start];
        let near = near::commands(self.chain.commands[item.depth], word).best;
        self.err("unknown_command");
        self.echo("cmd", item, !near.is_empty());
        self.hint_commands(item.depth, near);
    }

    fn unexpected(&mut self, item: &Item) {
        let command = self.chain.commands[item.depth];
        let word = &self.line.words[item.words.start];
        let is_command = command.visible_commands().any(|child| child.is_named(word));
        let before = self.line.args().filter(|(_, given)| given.words.end <= item.words.start).last();
        let before = before.map(|(place, _)| self.chain.arg(place));
        if let Some(arg) = before.filter(|_| is_command && command.subcommand_excludes_args) {
            self.blame("conflict", &[arg]);
            self.head.pair("cmd", word);
            return self.hints.push("give only one of them".to_owned());
        }
        self.err("unexpected_arg");
        self.echo("got", item, is_command);
        let escaped = command.visible_args().any(|arg| arg.form.after_escape);
        match before {
            Some(arg) if arg.form.require_equals => self.hint_usage(arg),
            _ if escaped => self.hints.push("put -- before it".to_owned()),
            Some(arg) if arg.repeat && arg.is_visible() => {
                self.hints.push(["repeat ", &arg.name, " for each value"].concat());
            }
            Some(arg) if arg.takes_value() => self.hints.push("quote a value that holds spaces".to_owned()),
            _ => {}
        }
    }

    /// Repeats a word that nothing took. Where it could be a secret gone astray, gives its place.
    fn echo(&mut self, key: &str, item: &Item, is_known: bool) {
        let is_risky = |&(place, arg): &(Place, &Arg)| {
            is_secret(arg)
                && (self.line.has(place) || arg.required || arg.positional || self.chain.leaf().is_runnable())
        };
        let word = &self.line.words[item.words.start];
        let is_assignment = word.split_once('=').is_some_and(|(name, _)| sounds_secret(name));
        if !is_known && (is_assignment || self.chain.places().any(|arg| is_risky(&arg))) {
            self.head.number("word", item.words.start + 1 - self.line.first);
        } else {
            let word = self.shown(word);
            self.head.pair(key, &word);
        }
    }

    fn err(&mut self, code: &str) -> &mut Records {
        self.head.start("err").word(code)
    }

    fn blame(&mut self, code: &str, args: &[&Arg]) {
        let names = |positional| -> Vec<&str> {
            args.iter().filter(|arg| arg.positional == positional).map(|arg| arg.name.as_str()).collect()
        };
        self.err(code).list("flag", &names(false)).list("arg", &names(true));
    }

    fn hint_usage(&mut self, arg: &Arg) {
        let mut hint = usage(arg);
        if arg.positional && arg.choices.is_empty() {
            hint.extend([" is ", arg.ty.word()]);
        }
        self.hints.extend(arg.is_visible().then_some(hint));
    }

    fn hint_commands(&mut self, depth: usize, near: Vec<&str>) {
        if near.is_empty() {
            let commands = self.chain.commands[depth].visible_commands();
            let names: Vec<_> = commands.map(|command: &Command| command.name.as_str()).collect();
            self.hint_list("<cmd> is ", &names, depth);
        } else {
            self.hints.push(one_of("did you mean ", &near[..near.len().min(LONGEST_LIST)]));
        }
    }

    fn hint_list(&mut self, lead: &str, names: &[&str], depth: usize) {
        if names.len() > LONGEST_LIST {
            self.hints.push([&self.chain.up_to(depth).title(), " ", AGENT_HELP, " lists them"].concat());
        } else if !names.is_empty() {
            self.hints.push(one_of(lead, names));
        }
    }

    fn shown(&self, word: &str) -> String {
        shortened(self.secrets.mask(word), LONGEST_WORD)
    }

    fn message(&self, text: &str) -> String {
        shortened(prose::one_line(&self.secrets.mask(text)), LONGEST_MESSAGE)
    }
}

fn one_of(lead: &str, names: &[&str]) -> String {
    let mut text = lead.to_owned();
    push_list(&mut text, names);
    text
}

fn shortened(mut text: String, limit: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(limit) {
        text.truncate(end);
        text.push_str("...");
    }
    text
}
