//! The wording of each problem.

use super::{Problem, near, retry};
use crate::echo::{Echo, is_ordinary, is_plain, is_telling, suggests_secret};
use crate::help::{End, Style, push_usage, push_use};
use crate::model::{Arg, Type};
use crate::scan::{Item, Role, flag_name};
use crate::text::{self, Prose, Records};
use crate::tree::Place;

/// How many bytes of a parser's message are repeated.
const LONGEST_MESSAGE: usize = 400;
/// A hint lists this many names; past that it points to the help.
const LONGEST_LIST: usize = 24;
const MOST_GUESSES: usize = 3;

pub(super) fn report(echo: Echo<'_>, problem: &Problem<'_>) -> String {
    let retry = retry::retry(&echo, problem);
    let mut report = Report { echo, out: Records::default() };
    let depth = report.describe(problem);
    let Report { echo, mut out } = report;
    if let Some(command) = retry {
        out.truncate(text::split(out.since(0), b'\n').0.len());
        out.start("next retry ").quoted(&command);
        return out.finish();
    }
    let (path, end) = (echo.path.up_to(depth), out.len());
    if path.leaf().is_runnable() && !matches!(problem, Problem::MissingCommand | Problem::UnknownCommand(_)) {
        push_use(&mut out, &path, Style::Use, End::Run, false);
    } else {
        push_use(&mut out, &path, Style::Key, End::Subcommand, false);
    }
    // At a prompt, the root has no name, and may have nothing else either.
    if text::trim(out.since(end)) == "use" {
        out.truncate(end);
    }
    out.finish()
}

struct Report<'a> {
    echo: Echo<'a>,
    out: Records,
}

impl Report<'_> {
    /// Returns the depth of the command whose `use` line would help.
    fn describe(&mut self, problem: &Problem<'_>) -> usize {
        let depth = self.echo.path.depth();
        match *problem {
            Problem::Missing(ref needs) => self.missing(needs),
            Problem::MissingCommand => {
                self.out.start("err missing_command");
                self.list_commands(depth, "");
            }
            Problem::MissingValue(place) => self.missing_value(place),
            Problem::Detached(place) => {
                self.blame("missing_value", &[place]);
                self.hint_usage("hint attach the value with =, as in ", place);
            }
            Problem::BadValue { place, ref value, ref reason } => self.bad_value(place, value.as_deref(), reason),
            Problem::Duplicate(place) => _ = self.blame("duplicate_flag", &[place]).start("hint give it once"),
            Problem::Conflict(a, b) => _ = self.blame("conflict", &[a, b]).start("hint give only one of them"),
            Problem::Misplaced(item, place) => self.misplaced(item, place),
            Problem::Joined(item) => self.joined(item),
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
                self.echo.withhold_environment();
                self.out.start("err invalid_args");
                self.message(message);
            }
        }
        depth
    }

    fn missing(&mut self, needs: &[Vec<Place>]) {
        let mut shown = Vec::new();
        for &place in needs.iter().flatten().filter(|&&place| self.echo.path.arg(place).is_visible()) {
            shown.push(place);
        }
        let are_positionals = shown.iter().all(|&place| self.echo.path.arg(place).positional);
        self.blame(if are_positionals { "missing_arg" } else { "missing_flag" }, &shown);
        let (path, out) = (&self.echo.path, &mut self.out);
        for is_positional in [false, true] {
            for need in needs
                .iter()
                .filter(|need| need.first().is_some_and(|&first| path.arg(first).positional == is_positional))
            {
                let args = || need.iter().map(|&place| path.arg(place)).filter(|arg| arg.is_visible());
                let are_several = args().count() > 1;
                let mut before = if are_several { "\nhint one of (" } else { "\nhint " };
                for arg in args() {
                    // The `use` line says all that there is to say of a positional with no description.
                    let is_free = !are_several && arg.positional && arg.choices.is_empty();
                    if !is_free || arg.prose().len() > 0 {
                        push_usage(out.put(std::mem::replace(&mut before, "|")), arg, Style::Refused);
                    }
                    if is_free && arg.prose().len() > 0 {
                        out.purpose(arg.prose().first(), 0);
                    }
                }
                out.put(if are_several { ")" } else { "" });
            }
        }
    }

    fn missing_value(&mut self, place: Place) {
        self.blame("missing_value", &[place]);
        self.hint_usage("hint ", place);
        let is_flag = |item: &Item| item.request().is_none() && self.echo.line.word(item).starts_with('-');
        let is_before_dash = |pair: &[Item]| pair[0].role == Role::Arg(place) && is_flag(&pair[1]);
        if self.echo.path.tree.syntax.equals && self.echo.line.items.windows(2).any(is_before_dash) {
            self.out.start("hint attach a value that starts with a dash, using =");
        }
    }

    fn bad_value(&mut self, place: Place, value: Option<&str>, reason: &str) {
        let arg = self.echo.path.arg(place);
        let is_enum = arg.public_choices().next().is_some();
        self.blame(if is_enum { "invalid_enum" } else { "invalid_value" }, &[place]);
        match (value, arg.visible_env()) {
            (Some(value), _) => {
                if is_plain(arg, value) && self.echo.secrets().mask(value) == value {
                    self.out.pair("got", value);
                }
                // The hint says all that "invalid digit found in string" would.
                if !is_enum && arg.ty.admits(value) && !reason.is_empty() && !arg.is_secret() {
                    self.message(reason);
                }
            }
            (None, Some(variable)) => _ = self.out.pair("env", variable),
            (None, None) => {}
        }
        self.hint_usage("hint ", place);
        if let Some(name) = value.filter(|_| arg.is_visible()).and_then(|value| near::choices(arg, value).evident()) {
            self.out.start("hint did you mean ").value(name);
        }
    }

    fn misplaced(&mut self, item: &Item, place: Place) {
        self.blame("misplaced_flag", &[place]);
        let path = &self.echo.path;
        if !path.can_take(place) {
            self.out.start("hint it cannot be given with a subcommand");
            self.hint_escape(item);
        } else if place.depth > item.depth {
            self.out.start("hint put it after ").value(&path.at(place.depth).name);
        } else {
            self.out.start("hint put it before ").value(&path.at(place.depth + 1).name);
            self.hint_escape(item);
        }
    }

    fn joined(&mut self, item: &Item) {
        let line = self.echo.line;
        // The letters of a cluster, without a value that the last of them may have.
        let last = line.items.iter().rfind(|last| last.words.start == item.words.start).unwrap_or(item);
        self.out.start("err unknown_flag").pair("flag", line.word(item).get(..last.name.end).unwrap_or_default());
        self.out.start("hint give each flag and each value as a word of its own, without =");
    }

    fn unknown_flag(&mut self, item: &Item) {
        let (path, line) = (&self.echo.path, self.echo.line);
        let (near, typed) = (near::flags(path, line, item), line.typed(item));
        let whole = flag_name(line.word(item));
        // Anything after the name could be a value, even with no `=` before it.
        let secret =
            path.places().find(|(_, arg)| !arg.positional && suggests_secret(arg) && whole.starts_with(&arg.name));
        let name = match secret {
            _ if near.evident().is_some() || whole.len() <= 8 && Type::Num.admits(whole) => whole,
            Some((_, arg)) => &text::concat(&[&arg.name, "..."]),
            None => text::split(text::split(&typed, b' ').0, b':').0,
        };
        self.out.start("err unknown_flag");
        // A long name looks like a token, but one slip away from a visible flag it can hide nothing.
        let is_slip = near.is_one_slip() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if is_ordinary(name) || is_slip {
            self.out.pair("flag", name);
        } else {
            self.push_position(item);
        }
        let accepted = near::accepted_flags(&self.echo.path, item);
        let mut lead = "\nhint did you mean ";
        for arg in near.names.iter().take(MOST_GUESSES).filter_map(|name| accepted.iter().find(|arg| arg.name == *name))
        {
            push_usage(self.out.put(std::mem::replace(&mut lead, " or ")), arg, Style::Full);
        }
        if near.names.is_empty() {
            self.hint_owners(item, &typed);
            self.hint_escape(item);
            self.list("hint flags are ", &mut accepted.iter().map(|arg| arg.name()), item.depth, &typed);
        }
    }

    /// Names the subcommands that have the flag, on a line that has entered none of them.
    fn hint_owners(&mut self, item: &Item, flag: &str) {
        let (mut path, mut owners) = (self.echo.path.up_to(item.depth), Vec::new());
        for index in (0..path.leaf().commands.len()).filter(|_| item.depth == self.echo.path.depth()) {
            path.enter(index);
            let (child, has_it) = (path.leaf(), |arg: &Arg| arg.is_visible() && arg.is_spelled(flag));
            owners.extend((!child.hidden && child.args.iter().any(has_it)).then_some(&*child.name));
            path.leave();
        }
        self.list("hint put it after ", &mut owners.into_iter(), item.depth, "");
    }

    /// The mend for a value that was taken for a flag.
    fn hint_escape(&mut self, item: &Item) {
        let path = &self.echo.path;
        let word = self.echo.line.word(item);
        let positionals =
            || path.places().filter(|(at, arg)| at.depth == item.depth && arg.positional && arg.is_visible());
        let has_room = positionals().any(|(place, arg)| arg.is_many() || !self.echo.line.has(place));
        if path.tree.syntax.escape && has_room && positionals().any(|(_, arg)| super::find::fits(arg, word)) {
            self.out.start("hint if it is a value, put every flag first, then --, then the value");
        }
    }

    fn unknown_command(&mut self, item: &Item) {
        let word = self.echo.line.word(item);
        let near = near::commands(self.echo.path.at(item.depth), word);
        self.out.start("err unknown_command");
        self.stray("cmd", item, !near.names.is_empty());
        if near.names.is_empty() {
            self.list_commands(item.depth, word);
        } else {
            self.list("hint did you mean ", &mut near.names.into_iter().take(LONGEST_LIST), item.depth, "");
        }
    }

    fn unexpected(&mut self, item: &Item) {
        let (command, word) = (self.echo.path.at(item.depth), self.echo.line.word(item));
        let is_command = command.commands.iter().any(|child| !child.hidden && child.is_named(word));
        let earlier = self.echo.line.items.iter().rev().filter(|given| given.words.end <= item.words.start);
        let before = earlier.filter_map(Item::place).next();
        if let Some(place) = before.filter(|_| is_command && command.subcommand_excludes_args) {
            self.blame("conflict", &[place]).pair("cmd", word).start("hint give only one of them");
            return;
        }
        self.out.start("err unexpected_arg");
        self.stray("got", item, is_command);
        let is_escaped = self.echo.line.words.iter().take(item.words.start).any(|word| word == "--");
        match before.map(|place| self.echo.path.arg(place)) {
            _ if is_escaped && (is_command || word.starts_with('-')) => self.out.start("hint remove the -- before it"),
            _ if command.args.iter().any(|arg| arg.after_escape && arg.is_visible()) => {
                self.out.start("hint put -- before it")
            }
            Some(arg) if arg.repeat && arg.is_visible() => {
                self.out.start("hint repeat").word(&arg.name).put(" for each value")
            }
            Some(arg) if arg.takes_value() => self.out.start("hint quote a value that holds spaces"),
            _ => return,
        };
    }

    /// Repeats a word that nothing took. Where it could be a secret gone astray, gives its position.
    #[inline(never)]
    fn stray(&mut self, key: &'static str, item: &Item, is_known: bool) {
        let (path, line) = (&self.echo.path, self.echo.line);
        let could_be_meant = |(place, arg): (Place, &Arg)| {
            let is_in_play = line.has(place) || arg.required || arg.positional || path.leaf().is_runnable();
            arg.is_secret() && is_in_play || suggests_secret(arg) && line.has(place)
        };
        let follows_secret = line
            .words
            .get(item.words.start.wrapping_sub(1))
            .is_some_and(|word| word.starts_with('-') && is_telling(word));
        if is_ordinary(line.word(item)) && (is_known || !follows_secret && !path.places().any(could_be_meant)) {
            self.out.pair(key, line.word(item));
        } else {
            self.push_position(item);
        }
    }

    fn push_position(&mut self, item: &Item) {
        self.out.put(" word=").number((item.words.start + 1).saturating_sub(self.echo.path.tree.first));
    }

    /// Starts the `err` record, and names the arguments at fault.
    #[inline(never)]
    fn blame(&mut self, code: &str, places: &[Place]) -> &mut Records {
        self.out.start("err ").put(code);
        for (key, is_positional) in [("flag", false), ("arg", true)] {
            self.out.list(key);
            for arg in
                places.iter().map(|&place| self.echo.path.arg(place)).filter(|arg| arg.positional == is_positional)
            {
                self.out.item(&arg.name);
            }
        }
        &mut self.out
    }

    #[inline(never)]
    fn hint_usage(&mut self, lead: &str, place: Place) {
        let arg = self.echo.path.arg(place);
        if arg.is_visible() {
            push_usage(self.out.start(lead), arg, Style::Refused);
            if arg.positional && arg.choices.is_empty() {
                self.out.put(" is ").put(arg.ty.word());
            }
        }
    }

    fn list_commands(&mut self, depth: usize, typed: &str) {
        let commands = self.echo.path.at(depth).commands.iter().filter(|command| !command.hidden);
        self.list("hint <cmd> is ", &mut commands.map(|command| &*command.name), depth, typed);
    }

    /// Adds a hint that lists names. If they are many, it lists those like `typed`, and points to the
    /// help of the command at `depth`.
    #[inline(never)]
    fn list(&mut self, lead: &str, names: &mut dyn Iterator<Item = &str>, depth: usize, typed: &str) {
        let names: Vec<_> = names.collect();
        let are_many = names.len() > LONGEST_LIST;
        let lead = if are_many { "hint did you mean " } else { lead };
        let shown = names.iter().filter(|name| !are_many || near::resembles(typed, name));
        for (count, name) in shown.take(LONGEST_LIST).enumerate() {
            if count == 0 { self.out.start(lead) } else { self.out.put("|") }.value(name);
        }
        if are_many {
            self.out.start("hint").text(&self.echo.path.up_to(depth).title()).put(" --agent-help lists them");
        }
    }

    /// Adds the parser's own words.
    #[inline(never)]
    fn message(&mut self, text: &str) {
        let mut message = Prose::new(&self.echo.secrets().mask(text)).to_text(" ");
        if let Some(end) = (LONGEST_MESSAGE..message.len()).find(|&end| message.is_char_boundary(end)) {
            message.truncate(end);
            text::append(&mut message, "...");
        }
        self.out.pair("msg", &message);
    }
}
