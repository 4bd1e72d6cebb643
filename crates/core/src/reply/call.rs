//! The commands that `next` records give.

use std::ffi::OsString;
use std::fmt::Display;

use crate::argv::{AGENT_OUT, Edit, Line, flag_words};
use crate::chain::{Chain, Place};
use crate::model::{Arg, Syntax};
use crate::secret::{has_url_credentials, is_secret};

/// Another command of this program, built from words so that it runs as written.
///
/// The program's name and `--agent-out` are added, and so are the values given to the root's
/// flags in this run, such as `--store notes.json`.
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
        let (mut syntax, mut help_word) = (Syntax::GNU, false);
        if let Some((chain, line)) = run {
            (syntax, help_word) = (chain.program.syntax, chain.program.root.help_word);
            typed.words.clone_from(&chain.program.name);
            let top = chain.program.top();
            let entered = path.next_if(|&word| top == 1 && chain.names().next() == Some(word));
            typed.words.extend(entered.map(OsString::from));
            if usize::from(entered.is_some()) == top && path.peek().is_some() {
                self.carry_context(&mut typed, chain, line);
            }
        } else {
            let argv0 = std::env::args_os().next().unwrap_or_default();
            typed.words.extend(std::path::Path::new(&argv0).file_name().map(OsString::from));
        }
        typed.words.extend(path.map(OsString::from));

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

    /// Repeats what the root was told about where to work. A switch could be a confirmation, and
    /// those are never carried over to another command.
    fn carry_context<'a>(&self, typed: &mut Typed<'a>, chain: &Chain<'a>, line: &Line) {
        let top = chain.program.top();
        if chain.commands[top].subcommand_excludes_args {
            return;
        }
        for (place, item) in line.args().filter(|(place, _)| place.depth == top) {
            let arg = chain.arg(place);
            let is_confirmation = chain.commands.iter().filter_map(|c| c.confirm.as_ref()).any(|f| arg.is_spelled(f));
            let is_context = arg.required || arg.takes_value() && !arg.positional && arg.effect.is_none();
            if !is_context || is_confirmation || self.flags.iter().any(|(flag, _)| arg.is_spelled(flag)) {
                continue;
            }
            if typed.withholds(arg, line.values(item)) {
                continue;
            }
            let words = &line.argv[item.words.clone()];
            match line.values(item).collect::<Vec<_>>().as_slice() {
                // Rewritten if it shares a word with other flags, or would take the command's name.
                [value] if !arg.positional && (line.is_clustered(item) || arg.form.min < arg.form.max) => {
                    typed.words.extend(flag_words(chain.program.syntax, &arg.name, Some(arg), Some(value.into())));
                }
                _ => typed.words.extend_from_slice(words),
            }
        }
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
        for (place, item) in line.args() {
            if !is_changed(place) && typed.withholds(chain.arg(place), line.values(item)) {
                edit.remove(item);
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
