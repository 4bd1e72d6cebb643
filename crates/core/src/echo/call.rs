//! Another command that a reply suggests.

use std::ffi::OsString;

use super::{Echo, binding, bindings, flag_words, takes_each};
use crate::model::Arg;
use crate::scan::{AGENT_OUT, Item, Line};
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
            out.start("next");
            if !label.is_empty() {
                out.word(label);
            }
            out.put(" ").quoted(&command);
            return;
        }
        out.start("hint").text(label).put(if label.is_empty() { " run" } else { ": run" });
        out.put(if self.path.is_empty() { " the program" } else { "" });
        for word in self.path.split_ascii_whitespace() {
            push_hinted(out, echo, word);
        }
        for word in &self.args {
            push_hinted(out, echo, &word.to_string_lossy());
        }
        for (flag, value) in &self.flags {
            push_hinted(out, echo, flag);
            value.iter().for_each(|value| push_hinted(out, echo, &value.to_string_lossy()));
        }
        out.put(if self.rest.is_empty() { "" } else { " --" });
        for word in &self.rest {
            push_hinted(out, echo, &word.to_string_lossy());
        }
        if let Some(plan) = plan {
            plan.push_context(out);
        }
    }
}

/// Adds a handler's word to a hint, or `_` if it holds what may not be repeated.
#[inline(never)]
pub(super) fn push_hinted(out: &mut Records, echo: Option<&Echo<'_>>, word: &str) {
    match echo {
        Some(echo) if echo.secrets.withholds(word) => out.put(" _"),
        _ => out.word(word),
    };
}

/// Where the call's positionals stand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Positionals {
    First,
    Last,
    Escaped,
}

/// A call, and what it has to repeat from the run to work on the same target.
struct Plan<'p, 'a> {
    call: &'p Call,
    echo: &'p Echo<'a>,
    target: Path<'a>,
    /// The words of the call's path that name no command, each after the depth that it follows.
    values: Vec<(usize, &'p str)>,
    /// What the run gave to the commands that the call goes through.
    repeated: Vec<(Place, &'a Item)>,
    /// What the run gave that may or may not be meant for the call.
    doubtful: Vec<String>,
}

impl<'p, 'a> Plan<'p, 'a> {
    fn new(call: &'p Call, echo: &'p Echo<'a>) -> Self {
        let (run, tree) = (&echo.path, echo.path.tree);
        // People take an applet, or the one subcommand of a cargo plugin, for part of the program's name.
        let has_one_command = tree.root.commands.len() == 1 && !tree.syntax.has_unlisted_flags;
        let is_part_of_name = tree.top() == 1 || has_one_command && !tree.root.is_runnable();
        let is_named =
            call.path.split_ascii_whitespace().next().is_some_and(|word| tree.root.find_command(word).is_some());
        let target = run.up_to(usize::from(is_part_of_name && !is_named).min(run.depth()));
        let mut plan = Self { call, echo, target, values: Vec::new(), repeated: Vec::new(), doubtful: Vec::new() };
        for word in call.path.split_ascii_whitespace() {
            match plan.target.leaf().find_command(word) {
                Some(index) => plan.target.enter(index),
                None => plan.values.push((plan.target.depth(), word)),
            }
        }
        for item in &echo.line.items {
            item.place().into_iter().for_each(|place| plan.weigh(place, item));
        }
        if !echo.line.is_certain(run) {
            add(&mut plan.doubtful, "flags");
        }
        plan
    }

    /// Decides whether something that the run gave is repeated, left out, or a reason for a hint.
    fn weigh(&mut self, place: Place, item: &'a Item) {
        let (run, target, call) = (&self.echo.path, &self.target, self.call);
        let arg = run.arg(place);
        let is_shared =
            place.depth <= target.depth() && target.steps.get(..place.depth) == run.steps.get(..place.depth);
        // The call may mean another command's flag of the same name.
        let is_set = |flag: &String| arg.is_spelled(flag) && (!is_shared || target.find(flag) == Some(place));
        let confirms = |path: &Path<'_>| matches!(path.confirmation(), Some(Confirmation::Flag(at)) if path.arg(at).name == arg.name);
        if call.dropped.iter().any(|flag| arg.is_spelled(flag))
            || call.flags.iter().any(|(flag, _)| is_set(flag))
            || confirms(run)
            || confirms(target)
        {
            return;
        }
        let is_passed = is_shared && place.depth < target.depth();
        let is_doubtful = if arg.positional {
            if !is_passed || self.values.iter().any(|&(depth, _)| depth == place.depth) {
                return;
            }
            false
        } else if is_passed || is_shared && (arg.global || arg.env.is_some() || target.leaf().is_group()) {
            let may_confirm =
                !arg.takes_value() && text::parts(&arg.name, b'-').any(|word| text::is_one_of(word, CONFIRMING_WORDS));
            // Where not all is described, the flags of a group that ran alone may rule out its subcommands.
            let may_exclude = is_passed && place.depth == run.depth() && run.tree.syntax.has_unlisted_flags;
            // The scan does not count the letters of `-vvv`.
            may_confirm || may_exclude || arg.effect.is_some() || arg.repeat && self.echo.line.is_clustered(item)
        } else {
            // The flag is not the call's, but one like it may choose the target there too.
            let is_alike = |other: &Arg| other.name == arg.name || other.env.is_some() && other.env == arg.env;
            if !target.places().any(|(_, other)| is_alike(other)) {
                return;
            }
            true
        };
        if !is_doubtful && self.echo.may_repeat(run, self.echo.line, place, item) {
            self.repeated.push((place, item));
        } else {
            add(&mut self.doubtful, if arg.hidden { "flags" } else { &arg.name });
        }
    }

    /// The first layout that the parser reads as it is meant.
    fn command(&self) -> Option<String> {
        // A word that names no command may be one that the model lacks, and at the end of a group it is.
        let is_unlisted = |&(depth, _): &(usize, &str)| {
            self.target.tree.syntax.has_unlisted_flags || depth == self.target.depth() && self.target.leaf().is_group()
        };
        if !self.doubtful.is_empty() || self.values.iter().any(is_unlisted) {
            return None;
        }
        for positionals in [Positionals::First, Positionals::Last, Positionals::Escaped] {
            for is_context_late in [false, true] {
                let (argv, flags, values) = self.draft(positionals, is_context_late)?;
                if let Some(draft) = self.echo.read(argv).filter(|draft| self.is_read_as(draft, &flags, &values)) {
                    return self.echo.typed(&draft);
                }
            }
        }
        None
    }

    /// A command line, what its flags and repeated words should be bound to, and its other positional words.
    fn draft(
        &self,
        positionals: Positionals,
        is_context_late: bool,
    ) -> Option<(Vec<OsString>, Vec<String>, Vec<String>)> {
        let (target, line, tree) = (&self.target, self.echo.line, self.target.tree);
        let (mut words, mut flags, mut values, mut own) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for word in self.call.args.iter().chain(&self.call.rest) {
            add(&mut own, word.to_str().filter(|word| !self.echo.secrets.withholds(word))?);
        }
        let (args, rest) = own.split_at(self.call.args.len());
        let home = |place: Place, is_late: bool| {
            if is_late && target.accepts(place, target.depth()) { target.depth() } else { place.depth }
        };
        let is_applet = tree.syntax.first_word == crate::model::FirstWord::Applet;
        for depth in 0..=target.depth() {
            if depth > usize::from(is_applet) {
                add(&mut words, &target.at(depth).name);
            }
            for (_, value) in self.values.iter().filter(|(after, _)| *after == depth) {
                add(&mut words, value);
                add(&mut values, value);
            }
            if depth == target.depth() && positionals == Positionals::First {
                words.extend_from_slice(args);
            }
            for &(place, item) in self.repeated.iter().filter(|(place, _)| home(*place, is_context_late) == depth) {
                let (arg, mut given) = (target.arg(place), line.values(item));
                flags.push(binding(place, &mut line.values(item)));
                if !arg.positional {
                    let only = if line.values(item).count() == 1 { given.next() } else { None };
                    flag_words(&mut words, tree.syntax, &arg.name, arg, only);
                }
                given.for_each(|value| add(&mut words, value));
            }
            for (flag, value) in &self.call.flags {
                let place = target.find(flag)?;
                let is_shown = |value: &&str| !self.echo.secrets.withholds(value) && !target.arg(place).is_secret();
                let value = if let Some(value) = value { Some(value.to_str().filter(is_shown)?) } else { None };
                if home(place, true) == depth {
                    flag_words(&mut words, tree.syntax, flag, target.arg(place), value);
                    flags.push(binding(place, &mut value.into_iter()));
                }
            }
        }
        add(&mut words, AGENT_OUT);
        words.extend_from_slice(if positionals == Positionals::Last { args } else { &[] });
        if positionals == Positionals::Escaped || !rest.is_empty() {
            add(&mut words, "--");
        }
        words.extend_from_slice(if positionals == Positionals::Escaped { &own } else { rest });
        values.extend_from_slice(&own);

        let mut argv = line.argv.get(..tree.first)?.to_vec();
        if is_applet && target.steps.first() != line.steps.first() {
            // Another applet is another file.
            argv[0] = std::path::Path::new(&argv[0]).with_file_name(&target.at(1).name).into();
        }
        argv.extend(words.into_iter().map(OsString::from));
        Some((argv, flags, values))
    }

    fn is_read_as(&self, draft: &Line, flags: &[String], values: &[String]) -> bool {
        let mut found = bindings(draft, &[]);
        let is_own =
            |place: Place| self.target.arg(place).positional && self.repeated.iter().all(|(at, _)| *at != place);
        draft.steps == self.target.steps && takes_each(&mut found, flags) && found.len() == values.len() && {
            let own = draft.items.iter().filter(|item| item.place().is_some_and(is_own));
            own.map(|item| draft.word(item)).eq(values)
        }
    }

    /// Ends a hint with what the agent has to carry over from its own command.
    fn push_context(&self, out: &mut Records) {
        let mut names = Vec::new();
        let repeated =
            self.repeated.iter().map(|&(place, _)| self.target.arg(place)).filter(|arg| !arg.hidden).map(Arg::name);
        let in_env = self.echo.path.places().chain(self.target.places()).filter(|(_, arg)| arg.is_in_env());
        let variables = in_env.map(|(_, arg)| arg.visible_env().unwrap_or("environment"));
        for name in repeated.chain(self.doubtful.iter().map(String::as_str)).chain(variables) {
            if !text::lists(&names, name) {
                out.put(if names.is_empty() { ", with your own" } else { "," }).text(name);
                add(&mut names, name);
            }
        }
        out.put(if self.doubtful.is_empty() { "" } else { " where that applies" });
    }
}
