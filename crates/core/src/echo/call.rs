//! Another command that a reply suggests.

use std::ffi::OsString;

use super::{Echo, binding, bindings, flag_words, takes_each};
use crate::model::{Arg, FirstWord, Type};
use crate::scan::{AGENT_OUT, Item};
use crate::text::{self, Records, add};
use crate::tree::{Confirmation, Path, Place};

/// A switch with one of these words in its name may confirm something, so it is never passed on unseen.
const CONFIRMING_WORDS: &str = "y f yes force confirm noconfirm sure approve ask prompt";

/// Another command of this program, built from words so that it runs as written.
///
/// The program's name and `--agent-out` are added, and so is what this run gave to the commands
/// above it, such as `--store notes.json`. A confirming flag never is. Where the command could not
/// be exact, the reply has a hint instead.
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

    /// Adds the exact command, or else a hint. `echo` is absent on a run without our flags.
    #[inline(never)]
    pub(crate) fn push(&self, out: &mut Records, echo: Option<&Echo<'_>>, label: &str) {
        let plan = echo.map(|echo| Plan::new(self, echo));
        if let Some(command) = plan.as_ref().and_then(Plan::command) {
            return super::push_next(out, label, &command);
        }
        super::start_hint(out, label).put(if self.path.is_empty() { " the program" } else { "" });
        let mut push = |word: &str| super::push_hinted(out, echo, word);
        self.path.split_ascii_whitespace().for_each(&mut push);
        self.args.iter().for_each(|word| push(&word.to_string_lossy()));
        for (flag, value) in &self.flags {
            push(flag);
            value.iter().for_each(|value| push(&value.to_string_lossy()));
        }
        self.rest.first().into_iter().for_each(|_| push("--"));
        self.rest.iter().for_each(|word| push(&word.to_string_lossy()));
        plan.iter().for_each(|plan| plan.push_context(out));
    }
}

/// A call, and what it has to repeat from the run to work on the same target.
struct Plan<'a> {
    call: &'a Call,
    echo: &'a Echo<'a>,
    target: Path<'a>,
    /// The words of the call's path that name no command, each with the depth of the group that takes it.
    values: Vec<(usize, &'a str)>,
    /// What the run gave to the commands that the call goes through.
    repeated: Vec<(Place, &'a Item)>,
    /// The names of what the run gave that may or may not be meant for the call.
    doubtful: Vec<&'a str>,
}

impl<'a> Plan<'a> {
    fn new(call: &'a Call, echo: &'a Echo<'a>) -> Self {
        let (run, tree, words) = (&echo.path, echo.path.tree, call.path.split_ascii_whitespace());
        // People take an applet, or the one subcommand of a cargo plugin, for part of the program's name.
        let is_only = tree.root.commands.len() == 1 && !tree.root.is_runnable() && !tree.syntax.has_unlisted_flags;
        let is_named = words.clone().next().is_some_and(|word| tree.root.find_command(word).is_some());
        let mut target = run.up_to(usize::from((tree.top() == 1 || is_only) && !is_named).min(run.depth()));
        let value = |word| match target.leaf().find_command(word).map(|at| target.enter(at)) {
            Some(()) => None,
            None => Some((target.depth(), word)),
        };
        let values = words.filter_map(value).collect();
        let doubtful = if echo.line.is_certain(run) { Vec::new() } else { vec!["flags"] };
        let mut plan = Self { call, echo, target, values, repeated: Vec::new(), doubtful };
        for item in &echo.line.items {
            item.place().into_iter().for_each(|place| plan.weigh(place, item));
        }
        plan
    }

    /// Whether the run and the call go through the same command at `depth`.
    fn shares(&self, depth: usize) -> bool {
        depth <= self.target.depth() && self.target.steps.get(..depth) == self.echo.path.steps.get(..depth)
    }

    /// Decides whether something that the run gave is repeated, left out, or a reason for a hint.
    fn weigh(&mut self, place: Place, item: &'a Item) {
        let (run, target, call) = (&self.echo.path, &self.target, self.call);
        let (arg, is_shared) = (run.arg(place), self.shares(place.depth));
        let is_passed = is_shared && place.depth < target.depth();
        // The call may mean another command's flag of the same name.
        let sets = |flag: &String| arg.is_spelled(flag) && (!is_shared || target.find(flag) == Some(place));
        let is_settled = call.flags.iter().any(|it| sets(&it.0)) || call.dropped.iter().any(|it| arg.is_spelled(it));
        let confirms = |path: &Path<'_>| path.confirmation() == Some(Confirmation::Flag(place));
        // A flag that is not the call's may still choose its target, if the call has one like it.
        let is_alike = |(_, other): (_, &Arg)| other.name == arg.name || other.env.is_some() && other.env == arg.env;
        let matters = is_passed || !arg.positional && target.places().any(is_alike);
        let is_replaced = arg.positional && self.values.iter().any(|&(depth, _)| depth == place.depth);
        if is_settled || is_replaced || !matters || confirms(run) || is_shared && confirms(target) {
            return;
        }
        let is_context = is_passed || is_shared && (arg.global || arg.env.is_some() || target.leaf().is_group());
        let may_confirm = text::parts(&arg.name, b'-').any(|word| text::is_one_of(word, CONFIRMING_WORDS));
        // Where not all is described, the flags of a group that ran alone may rule out its subcommands.
        let may_exclude = is_passed && place.depth == run.depth() && run.tree.syntax.has_unlisted_flags;
        let may_do_more = may_confirm && (arg.min == 0 || arg.ty == Type::Bool) || may_exclude || arg.effect.is_some();
        if is_context && !may_do_more && self.echo.may_repeat(run, self.echo.line, place, item) {
            self.repeated.push((place, item));
        } else {
            self.doubtful.push(if arg.hidden { "flags" } else { &arg.name });
        }
    }

    /// The first layout that the parser reads as it is meant: with the call's positionals before its
    /// flags, after them, or after `--`.
    fn command(&self) -> Option<String> {
        let (args, rest) = (&*self.call.args, &*self.call.rest);
        let all = [args, rest].concat();
        let layouts = [(args, &[][..], rest), (&[], args, rest), (&[], &[], &*all)];
        layouts.into_iter().filter(|_| self.doubtful.is_empty()).find_map(|(first, last, escaped)| {
            let (mut argv, wanted) = self.draft(first)?;
            argv.extend_from_slice(last);
            argv.extend(escaped.first().map(|_| "--".into()).into_iter().chain(escaped.iter().cloned()));
            let draft = self.echo.read(argv).filter(|draft| draft.steps == self.target.steps)?;
            let is_own = |at: Place| at.depth == self.target.depth() && self.target.arg(at).positional;
            let own = draft.items.iter().filter(|item| item.place().is_some_and(is_own));
            let mut found = bindings(&draft, &[]);
            let is_meant = takes_each(&mut found, &wanted) && found.len() == all.len() + self.values.len();
            self.echo.typed(&draft).filter(|_| is_meant && own.map(|item| &draft.argv[item.words.start]).eq(&all))
        })
    }

    /// The command line up to `--agent-out`, and what its flags and repeated words should be bound to.
    fn draft(&self, positionals: &[OsString]) -> Option<(Vec<OsString>, Vec<String>)> {
        let (target, line, tree) = (&self.target, self.echo.line, self.target.tree);
        let (mut argv, mut wanted) = (line.argv.get(..tree.first)?.to_vec(), Vec::new());
        for depth in 0..=target.depth() {
            // The name of an applet is that of the program's file.
            let is_typed = depth > usize::from(tree.syntax.first_word == FirstWord::Applet);
            argv.extend(is_typed.then(|| (&target.at(depth).name).into()));
            argv.extend(self.values.iter().filter(|value| value.0 == depth).map(|value| value.1.into()));
            argv.extend_from_slice(if depth == target.depth() { positionals } else { &[] });
            // What is repeated follows its own command, unless it would take the next one's name for a value.
            let home = |at: Place| if target.arg(at).min == target.arg(at).max { at.depth } else { target.home(at) };
            for &(place, item) in self.repeated.iter().filter(|&&(place, _)| home(place) == depth) {
                wanted.push(binding(place, &mut line.values(item)));
                argv.extend_from_slice(if item.name.start > 1 { &[] } else { &line.argv[item.words.clone()] });
            }
            for (flag, value) in &self.call.flags {
                let place = target.find(flag).filter(|&place| !target.arg(place).is_secret())?;
                let value = if let Some(value) = value { Some(value.to_str()?) } else { None };
                if depth == target.home(place) {
                    let words = flag_words(tree.syntax, flag, target.arg(place), value);
                    argv.extend(words.into_iter().map(OsString::from));
                    wanted.push(binding(place, &mut value.into_iter()));
                }
            }
        }
        argv.push(AGENT_OUT.into());
        Some((argv, wanted))
    }

    /// Ends a hint with what the agent has to carry over from its own command.
    fn push_context(&self, out: &mut Records) {
        let repeated = self.repeated.iter().map(|&(place, _)| self.target.arg(place)).filter(|arg| !arg.hidden);
        let in_env = self.echo.path.places().chain(self.target.places()).filter(|(_, arg)| arg.is_in_env());
        let (variables, mut names) = (in_env.map(|(_, arg)| arg.visible_env().unwrap_or("environment")), Vec::new());
        for name in repeated.map(Arg::name).chain(self.doubtful.iter().copied()).chain(variables) {
            if !text::lists(&names, name) {
                out.put(if names.is_empty() { ", with your own" } else { "," }).text(name);
                add(&mut names, name);
            }
        }
        out.put(if self.doubtful.is_empty() { "" } else { " where that applies" });
    }
}
