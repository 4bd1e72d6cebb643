//! Another command that a `next` record suggests.

use std::ffi::OsString;
use std::iter::Peekable;
use std::str::SplitWhitespace;

use crate::argv::{AGENT_OUT, Item, Line, Role, flag_words};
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
    dropped: Vec<String>,
}

impl Call {
    /// The command at `path`: `"node list"`, or `""` for the program itself.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), args: Vec::new(), flags: Vec::new(), rest: Vec::new(), dropped: Vec::new() }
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

    /// Does not repeat this flag from the current run, such as a `--dry-run`.
    pub fn without(mut self, flag: impl Into<String>) -> Self {
        self.dropped.push(flag.into());
        self
    }

    /// The words to type, given the run that suggests them.
    pub(super) fn typed<'a>(&self, run: Option<(&Chain<'a>, &'a Line)>) -> Typed<'a> {
        let mut typed = Typed::default();
        let mut path = self.path.split_whitespace().peekable();
        let (mut syntax, mut help_word, mut late) = (Syntax::GNU, false, Vec::new());
        if let Some((chain, line)) = run {
            (syntax, help_word) = (chain.program.syntax, chain.program.root.help_word);
            typed.words.clone_from(&chain.program.name);
            late = self.push_shared(&mut typed, &mut path, chain, line);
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
        typed.words.extend(late.into_iter().chain([AGENT_OUT.into()]));
        if !escaped.is_empty() || !self.rest.is_empty() {
            typed.words.push("--".into());
            typed.words.extend(escaped.iter().chain(&self.rest).cloned());
        }
        typed
    }

    /// Takes from `path` the commands that the call shares with this run, and adds each with its
    /// context. Returns the words that have to come after the call's own.
    fn push_shared<'a>(
        &self,
        typed: &mut Typed<'a>,
        path: &mut Peekable<SplitWhitespace<'_>>,
        chain: &Chain<'a>,
        line: &'a Line,
    ) -> Vec<OsString> {
        let mut late = Vec::new();
        for (depth, command) in chain.commands.iter().enumerate() {
            if depth > 0 {
                let is_implied = depth == 1 && is_part_of_name(chain, path.peek().copied());
                let named = path.next_if(|word| command.is_named(word));
                let Some(name) = named.or(is_implied.then_some(&command.name)) else { break };
                typed.words.push(name.into());
            }
            for (place, item) in self.context(chain, line, depth, path.peek().is_none()) {
                let arg = chain.arg(place);
                let words = typed.repeated(chain, line, arg, item);
                // Last of all, a global can take no other word for one of its values.
                let is_late = arg.global && (command.subcommand_excludes_args || arg.form.min != arg.form.max);
                if is_late { &mut late } else { &mut typed.words }.extend(words);
            }
            // The parser accepted these, but how many words each takes is unknown.
            let unknown = line.items.iter().filter(|item| item.role == Role::UnknownFlag && item.depth == depth);
            for item in unknown.filter(|_| depth < chain.depth()) {
                typed.need(&line.words[item.words.start][..item.name.end]);
            }
        }
        late
    }

    /// What the command at `depth` was told about where and how to work. `is_target` says that the
    /// call ends at that command.
    fn context<'l>(&self, chain: &Chain<'_>, line: &'l Line, depth: usize, is_target: bool) -> Vec<(Place, &'l Item)> {
        let command = chain.commands[depth];
        let is_context = |arg: &Arg| match (arg.positional, is_target) {
            (true, _) => !is_target && (arg.required || depth < chain.depth()),
            (false, false) => arg.required || arg.effect.is_none(),
            // The other flags of a command without subcommands are its filters.
            (false, true) => arg.effect.is_none() && (command.is_group() || arg.global || arg.env.is_some()),
        };
        let is_replaced = |arg: &Arg| {
            let is_in_reach = is_target || chain.program.syntax.inherits(arg);
            let given = self.flags.iter().map(|(flag, _)| flag).filter(|_| is_in_reach);
            given.chain(&self.dropped).any(|flag| arg.is_spelled(flag))
        };
        // A global may be given at two levels, and the inner one wins.
        let mut innermost = vec![0; command.args.len()];
        let mut given: Vec<_> = line.args().filter(|(place, _)| place.depth == depth).collect();
        given.iter().for_each(|(place, item)| innermost[place.index] = item.depth);
        given.retain(|&(place, item)| {
            let arg = chain.arg(place);
            let is_legal = arg.global || is_target || !command.subcommand_excludes_args;
            let is_in_force = item.depth == innermost[place.index];
            is_legal && is_in_force && is_context(arg) && !is_replaced(arg) && !is_confirmation(chain, arg)
        });
        given
    }
}

/// Whether a call leaves off a first word that people take for part of the program's name: an
/// applet, or the one subcommand of a cargo plugin.
fn is_part_of_name(chain: &Chain<'_>, first: Option<&str>) -> bool {
    let root = chain.commands[0];
    let is_named = first.is_some_and(|word| root.commands.iter().any(|child| child.is_named(word)));
    !is_named && (chain.program.top() == 1 || root.commands.len() == 1 && !root.is_runnable())
}

/// A command to type, and the arguments that the agent has to put back in it.
#[derive(Default)]
pub(super) struct Typed<'a> {
    pub(super) words: Vec<OsString>,
    pub(super) needs: Vec<&'a str>,
}

impl<'a> Typed<'a> {
    /// The words that give `arg` again as `item` gave it.
    fn repeated(&mut self, chain: &Chain<'_>, line: &Line, arg: &'a Arg, item: &Item) -> Vec<OsString> {
        if self.withholds(arg, line.values(item)) {
            return Vec::from_iter(arg.positional.then(|| MASK.into()));
        }
        match line.values(item).collect::<Vec<_>>().as_slice() {
            // Rewritten if it shares a word with other flags, or would take the command's name.
            [value] if !arg.positional && (line.is_clustered(item) || arg.form.min < arg.form.max) => {
                flag_words(chain.program.syntax, &arg.name, Some(arg), Some(value.into()))
            }
            // No spelling keeps a flag without its optional value from taking the next word.
            [] if arg.takes_value() && !arg.form.require_equals && !arg.global => {
                self.need(&arg.name);
                Vec::new()
            }
            [] => vec![arg.name.as_str().into()],
            _ => line.argv[item.words.clone()].to_vec(),
        }
    }

    pub(super) fn withholds<'v>(&mut self, arg: &'a Arg, mut values: impl Iterator<Item = &'v str>) -> bool {
        let secret = is_secret(arg) || values.any(has_url_credentials);
        if secret {
            self.need(&arg.name);
        }
        secret
    }

    pub(super) fn need(&mut self, name: &'a str) {
        if !self.needs.contains(&name) {
            self.needs.push(name);
        }
    }
}
