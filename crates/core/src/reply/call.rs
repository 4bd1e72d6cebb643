//! The commands that `next` records give.

use std::ffi::OsString;
use std::fmt::Display;

use crate::argv::{AGENT_OUT, Edit, Line, Role, flag_words};
use crate::chain::{Chain, Place};
use crate::gate::is_confirmation;
use crate::model::{Arg, Syntax};
use crate::secret::{MASK, has_url_credentials, is_secret};

/// Another command of this program, built from words so that it runs as written.
///
/// The program's name and `--agent-out` are added, and so are the flags that this run gave to
/// the commands above it, such as `--store notes.json`. A confirming flag never is.
///
/// ```
/// use agent_help_core::Call;
///
/// // mem node list --type fact --agent-out
/// let list = Call::new("node list").option("--type", "fact");
/// // mem show --agent-out -- -odd-id
/// let show = Call::new("show").arg("-odd-id");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Call {
    path: String,
    args: Vec<OsString>,
    flags: Vec<(String, Option<OsString>)>,
    rest: Vec<OsString>,
}

impl Call {
    /// The command at `path`: `"node list"`, or `""` for the program itself.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), args: Vec::new(), flags: Vec::new(), rest: Vec::new() }
    }

    /// Adds a positional argument.
    pub fn arg(mut self, value: impl Into<OsString>) -> Self {
        self.args.push(value.into());
        self
    }

    /// Adds a flag that takes no value.
    pub fn switch(mut self, flag: impl Into<String>) -> Self {
        self.flags.push((flag.into(), None));
        self
    }

    /// Adds a flag and its value.
    pub fn option(mut self, flag: impl Into<String>, value: impl Into<OsString>) -> Self {
        self.flags.push((flag.into(), Some(value.into())));
        self
    }

    /// Adds words after `--`, for a command that passes them on.
    pub fn rest(mut self, words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.rest.extend(words.into_iter().map(Into::into));
        self
    }

    /// The words to type, given the run that suggests them.
    pub(super) fn typed<'a>(&self, run: Option<(&Chain<'a>, &Line)>) -> Typed<'a> {
        let mut typed = Typed::default();
        let mut path = self.path.split_whitespace().peekable();
        let (mut syntax, mut help_word, mut late) = (Syntax::GNU, false, Vec::new());
        if let Some((chain, line)) = run {
            (syntax, help_word) = (chain.program.syntax, chain.program.root.help_word);
            typed.words.clone_from(&chain.program.name);
            // Down the commands that the call shares with this run.
            for (depth, command) in chain.commands.iter().enumerate() {
                if depth > 0 {
                    let Some(name) = path.next_if(|word| command.is_named(word)) else { break };
                    typed.words.push(name.into());
                }
                if depth >= chain.program.top() && path.peek().is_some() {
                    let words = self.context(&mut typed, chain, line, depth);
                    if command.subcommand_excludes_args { &mut late } else { &mut typed.words }.extend(words);
                }
            }
        } else {
            let argv0 = std::env::args_os().next().unwrap_or_default();
            typed.words.extend(std::path::Path::new(&argv0).file_name().map(OsString::from));
        }
        typed.words.extend(path.map(OsString::from).chain(late));

        let misread = |arg: &OsString| arg.as_encoded_bytes().starts_with(b"-") || help_word && arg == "help";
        let (plain, escaped) = self.args.split_at(self.args.iter().position(misread).unwrap_or(self.args.len()));
        typed.words.extend_from_slice(plain);
        for (flag, value) in &self.flags {
            typed.words.extend(flag_words(syntax, flag, None, value.clone()));
        }
        typed.words.push(AGENT_OUT.into());
        if !escaped.is_empty() || !self.rest.is_empty() {
            typed.words.push("--".into());
            typed.words.extend(escaped.iter().chain(&self.rest).cloned());
        }
        typed
    }

    /// Repeats what the command at `depth` was told about where and how to work, but no confirmation.
    fn context<'a>(&self, typed: &mut Typed<'a>, chain: &Chain<'a>, line: &Line, depth: usize) -> Vec<OsString> {
        let (command, mut words) = (chain.commands[depth], Vec::new());
        for (index, arg) in command.args.iter().enumerate() {
            let mut given: Vec<_> = line.args().filter(|&(place, _)| place == Place { depth, index }).collect();
            let is_carried = !given.is_empty()
                && (arg.global || !command.subcommand_excludes_args)
                && (arg.required || !arg.positional && arg.effect.is_none())
                && !is_confirmation(chain, arg)
                && !self.flags.iter().any(|(flag, _)| arg.is_spelled(flag));
            // A global may be given at two levels, and the inner one wins.
            let innermost = given.last().map(|(_, item)| item.depth);
            given.retain(|(_, item)| is_carried && Some(item.depth) == innermost);
            for (_, item) in given {
                if typed.withholds(arg, line.values(item)) {
                    words.extend(arg.positional.then(|| MASK.into()));
                    continue;
                }
                match line.values(item).collect::<Vec<_>>().as_slice() {
                    // Rewritten if it shares a word with other flags, or would take the command's name.
                    [value] if !arg.positional && (line.is_clustered(item) || arg.form.min < arg.form.max) => {
                        words.extend(flag_words(chain.program.syntax, &arg.name, Some(arg), Some(value.into())));
                    }
                    // No spelling keeps a flag without its optional value from taking the next word.
                    [] if arg.takes_value() && !arg.form.require_equals => typed.need(&arg.name),
                    [] => words.push(arg.name.as_str().into()),
                    _ => words.extend_from_slice(&line.argv[item.words.clone()]),
                }
            }
        }
        words
    }
}

/// How to get the rest of a result: this command line with some flags changed.
///
/// ```
/// use agent_help_core::More;
///
/// let by_cursor = More::cursor("--cursor", "n_3");
/// let by_page = More::option("--page", 3).and("--per-page", 50);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct More {
    pub(super) cursor: Option<String>,
    pub(super) flags: Vec<(String, Option<String>)>,
}

impl More {
    /// Sets `flag` to a cursor, which the `ok` record gives too.
    pub fn cursor(flag: impl Into<String>, cursor: impl Display) -> Self {
        let cursor = cursor.to_string();
        Self { cursor: Some(cursor.clone()), ..Self::option(flag, cursor) }
    }

    /// Sets `flag` to a value, such as a page number or an offset.
    pub fn option(flag: impl Into<String>, value: impl Display) -> Self {
        Self { cursor: None, flags: Vec::new() }.and(flag, value)
    }

    /// Adds a flag that takes no value, such as `--all`.
    pub fn switch(flag: impl Into<String>) -> Self {
        Self { cursor: None, flags: vec![(flag.into(), None)] }
    }

    /// Sets another flag too.
    pub fn and(mut self, flag: impl Into<String>, value: impl Display) -> Self {
        self.flags.push((flag.into(), Some(value.to_string())));
        self
    }

    pub(super) fn typed<'a>(&self, chain: &Chain<'a>, line: &'a Line) -> Typed<'a> {
        let mut typed = Typed::default();
        let mut edit = Edit::new(line);
        let is_changed = |place: Place| self.flags.iter().any(|(flag, _)| chain.find(flag) == Some(place));
        for (at, item) in line.items.iter().enumerate() {
            let Role::Arg(place) = item.role else { continue };
            let arg = chain.arg(place);
            if is_changed(place) || !typed.withholds(arg, line.values(item)) {
                continue;
            }
            edit.remove(item);
            // Where its absence would give other words a new meaning, a mask keeps its place.
            if arg.positional {
                edit.insert(item.words.start, vec![MASK.into()]);
            } else if line.ends_a_run(chain, at) {
                edit.insert(
                    item.words.start,
                    flag_words(chain.program.syntax, &arg.name, Some(arg), Some(MASK.into())),
                );
            }
        }
        for (name, _, words) in line.undescribed_secrets() {
            typed.need(name);
            edit.remove_words(words);
        }
        for (flag, value) in &self.flags {
            edit.set(chain, flag, value.as_deref());
        }
        typed.words = edit.typed(chain);
        typed
    }
}

/// A command to type, and the secret arguments that the agent has to put back in it.
#[derive(Default)]
pub(super) struct Typed<'a> {
    pub(super) words: Vec<OsString>,
    pub(super) needs: Vec<&'a str>,
}

impl<'a> Typed<'a> {
    fn withholds<'v>(&mut self, arg: &'a Arg, mut values: impl Iterator<Item = &'v str>) -> bool {
        let secret = is_secret(arg) || values.any(has_url_credentials);
        if secret {
            self.need(&arg.name);
        }
        secret
    }

    fn need(&mut self, name: &'a str) {
        if !self.needs.contains(&name) {
            self.needs.push(name);
        }
    }
}
