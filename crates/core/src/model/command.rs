use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use super::{Annotation, Arg};
use crate::text::{self, Prose};

/// What running a command does to the world. An undeclared effect is unknown, not safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    /// Changes nothing.
    Read,
    /// Changes something, in a way that can be undone.
    Write,
    /// Deletes or overwrites something for good.
    Destructive,
}

impl Effect {
    /// The effect's name in records and JSON.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Destructive => "destructive",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        [Self::Read, Self::Write, Self::Destructive].into_iter().find(|effect| effect.word() == word)
    }
}

/// A rule over several arguments of one command.
#[derive(Clone, Debug)]
pub struct Group {
    pub(crate) members: Vec<String>,
    pub(crate) required: bool,
    pub(crate) exclusive: bool,
}

impl Group {
    /// A group of the arguments with these names, with no rule yet.
    pub fn new(members: impl IntoIterator<Item: Into<String>>) -> Self {
        let members = members.into_iter().map(Into::into).collect();
        Self { members, required: false, exclusive: false }
    }

    /// At least one member must be given.
    #[must_use]
    pub fn required(mut self, yes: bool) -> Self {
        self.required = yes;
        self
    }

    /// At most one member may be given.
    #[must_use]
    pub fn exclusive(mut self, yes: bool) -> Self {
        self.exclusive = yes;
        self
    }

    pub(crate) fn holds(&self, arg: &Arg) -> bool {
        text::lists(&self.members, &arg.name)
    }
}

/// How `--agent-out` is answered for a handler that knows nothing of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Bridge {
    /// As the command above says.
    #[default]
    Inherited,
    /// Run the program with its JSON flag.
    Json,
    Text,
    Off,
}

/// Annotations by path on their way down the tree to the command that they name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pending {
    /// Which of the program's entries.
    pub(crate) entry: usize,
    /// How many bytes of its path lead to the command that holds this.
    pub(crate) walked: usize,
}

/// A program, a group of commands, or one command.
///
/// Adapters build these from a parser's metadata; hand-written parsers build them directly.
///
/// ```
/// use agent_help_core::{Arg, Command, Effect, Type};
///
/// let tool = Command::new("tool").about("example data CLI").subcommand(
///     Command::new("show")
///         .about("display one record")
///         .arg(Arg::positional("id", Type::Id).required(true))
///         .effect(Effect::Read),
/// );
/// ```
#[derive(Clone, Debug, Default)]
pub struct Command(Box<CommandData>);

/// Boxed, so that each step of the builder moves a pointer.
#[derive(Clone, Debug, Default)]
pub struct CommandData {
    pub(crate) name: String,
    pub(crate) aliases: Vec<String>,
    pub(crate) hidden_aliases: Vec<String>,
    pub(crate) about: String,
    pub(crate) long_about: String,
    /// The text before and after the parser's own help.
    pub(crate) extra_help: Vec<String>,
    pub(crate) version: Option<String>,
    pub(crate) hidden: bool,
    pub(crate) args: Vec<Arg>,
    pub(crate) groups: Vec<Group>,
    pub(crate) subcommand_optional: bool,
    pub(crate) external: bool,
    pub(crate) help_word: bool,
    pub(crate) subcommand_excludes_args: bool,
    pub(crate) subcommand_waives_required: bool,
    pub(crate) subcommand_ends_values: bool,
    pub(crate) subcommand_follows_positionals: bool,
    pub(crate) subcommands_chain: bool,
    pub(crate) fills_last_positional: bool,

    pub(crate) effect: Option<Effect>,
    pub(crate) requires_auth: Option<bool>,
    pub(crate) interactive: bool,
    pub(crate) output: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) examples: Vec<String>,
    /// Each code, a space, and its meaning.
    pub(crate) exit_codes: Vec<String>,
    pub(crate) confirm: Option<String>,
    pub(crate) preview: Option<String>,
    pub(crate) bridge: Bridge,
    /// The flag of a JSON bridge, with its value if it has one.
    pub(crate) json_flag: String,

    /// Only its names are known until it is `described`.
    pub(crate) is_stub: bool,
    pub(crate) may_nest: bool,
    /// Annotations made on the command itself, and by path for it and those under it.
    pub(crate) annotations: Vec<Annotation>,
    pub(crate) pending: Vec<Pending>,
    /// What is wrong with its annotations.
    pub(crate) complaints: Vec<String>,

    // Dropping these two may unwind, so any field after them would have the code that drops it twice.
    pub(crate) commands: Vec<Command>,
    pub(crate) described: OnceLock<Command>,
}

#[doc(hidden)]
impl Deref for Command {
    type Target = CommandData;

    fn deref(&self) -> &CommandData {
        &self.0
    }
}

#[doc(hidden)]
impl DerefMut for Command {
    fn deref_mut(&mut self) -> &mut CommandData {
        &mut self.0
    }
}

impl Command {
    /// A command with no arguments yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self::named(name.into())
    }

    #[inline(never)]
    fn named(name: String) -> Self {
        Self(Box::new(CommandData { name, ..CommandData::default() }))
    }

    /// A placeholder, which [`Source::describe`](crate::adapter::Source::describe) fills in when an
    /// answer needs it. `may_nest` says that the command could have subcommands.
    pub fn stub(name: impl Into<String>, may_nest: bool) -> Self {
        let mut stub = Self::new(name);
        (stub.is_stub, stub.may_nest) = (true, may_nest);
        stub
    }

    /// Adds another name. One that starts with a dash is typed like a flag, as in `pacman -S`.
    #[must_use]
    #[inline(never)]
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.aliases.push(name.into());
        self
    }

    /// Adds a name that is accepted but never shown.
    #[must_use]
    #[inline(never)]
    pub fn hidden_alias(mut self, name: impl Into<String>) -> Self {
        self.hidden_aliases.push(name.into());
        self
    }

    /// Describes the command. The first paragraph is its summary.
    #[must_use]
    #[inline(never)]
    pub fn about(mut self, text: impl Into<String>) -> Self {
        self.about = text.into();
        self
    }

    /// The long description, which may start with the short one.
    #[must_use]
    #[inline(never)]
    pub fn long_about(mut self, text: impl Into<String>) -> Self {
        self.long_about = text.into();
        self
    }

    /// Adds prose that stands before or after the help, which a long page may drop. `{program}` in it
    /// stands for the program's name.
    #[must_use]
    #[inline(never)]
    pub fn extra_help(mut self, text: impl Into<String>) -> Self {
        self.extra_help.push(text.into());
        self
    }

    /// The program's version.
    #[must_use]
    #[inline(never)]
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.version = Some(version.into());
        self
    }

    /// Keeps the command out of help, hints and the catalog.
    #[must_use]
    pub fn hidden(mut self, yes: bool) -> Self {
        self.hidden = yes;
        self
    }

    /// Adds a flag, or the next positional.
    #[must_use]
    #[inline(never)]
    pub fn arg(mut self, arg: Arg) -> Self {
        self.args.push(arg);
        self
    }

    /// Adds a rule over several arguments.
    #[must_use]
    #[inline(never)]
    pub fn group(mut self, group: Group) -> Self {
        self.groups.push(group);
        self
    }

    /// Adds a subcommand.
    #[must_use]
    #[inline(never)]
    pub fn subcommand(mut self, command: Self) -> Self {
        self.commands.push(command);
        self
    }

    /// Adds several subcommands.
    #[must_use]
    pub fn subcommands(mut self, commands: impl IntoIterator<Item = Self>) -> Self {
        self.commands.extend(commands);
        self
    }

    /// An unknown subcommand is accepted, with every word after it.
    #[must_use]
    pub fn external_subcommands(mut self, yes: bool) -> Self {
        self.external = yes;
        self
    }

    /// The bare word `help` asks the parser for help.
    #[must_use]
    pub fn help_word(mut self, yes: bool) -> Self {
        self.help_word = yes;
        self
    }

    /// The command's own arguments cannot be given together with a subcommand.
    #[must_use]
    pub fn subcommand_excludes_args(mut self, yes: bool) -> Self {
        self.subcommand_excludes_args = yes;
        self
    }

    /// The command's required arguments may be left out when a subcommand is given.
    #[must_use]
    pub fn subcommand_waives_required(mut self, yes: bool) -> Self {
        self.subcommand_waives_required = yes;
        self
    }

    /// A subcommand's name ends a run of values.
    #[must_use]
    pub fn subcommand_ends_values(mut self, yes: bool) -> Self {
        self.subcommand_ends_values = yes;
        self
    }

    /// The positionals take their words first, even one that names a subcommand.
    #[must_use]
    pub fn subcommand_follows_positionals(mut self, yes: bool) -> Self {
        self.subcommand_follows_positionals = yes;
        self
    }

    /// Several subcommands may follow each other on one command line.
    #[must_use]
    pub fn subcommands_chain(mut self, yes: bool) -> Self {
        self.subcommands_chain = yes;
        self
    }

    /// The last word goes to the last positional even if an optional one before it is still empty,
    /// and so do the words after `--`.
    #[must_use]
    pub fn fills_last_positional(mut self, yes: bool) -> Self {
        self.fills_last_positional = yes;
        self
    }

    /// How many subcommands, flags and arguments it has in all.
    pub fn size(&self) -> usize {
        self.args.len() + self.commands.iter().map(|command| 1 + command.size()).sum::<usize>()
    }

    /// Whether one of its own arguments has this name or spelling.
    pub fn declares(&self, name: &str) -> bool {
        self.find_arg(name).is_some()
    }

    /// Records a mistake in the description, which `verify` and the agent flags then report.
    #[doc(hidden)]
    #[must_use]
    #[inline(never)]
    pub fn complaint(mut self, text: impl Into<String>) -> Self {
        self.complaints.push(text.into());
        self
    }

    #[doc(hidden)]
    #[must_use]
    #[inline(never)]
    pub fn annotate(mut self, annotation: Annotation) -> Self {
        self.annotations.push(annotation);
        self
    }

    crate::annotation_methods!(pub);

    #[inline(never)]
    pub(crate) fn is_named(&self, word: &str) -> bool {
        self.name == word || text::lists(&self.aliases, word) || text::lists(&self.hidden_aliases, word)
    }

    pub(crate) fn prose(&self) -> Prose<'_> {
        Prose::of(&self.about, &self.long_about)
    }

    /// The first paragraph of the short description, or of the long one if that is all there is.
    pub(crate) fn summary(&self) -> Prose<'_> {
        Prose::new(if self.about.is_empty() { &self.long_about } else { &self.about }).first()
    }

    /// Whether it is answered with an index.
    #[inline(never)]
    pub(crate) fn is_group(&self) -> bool {
        self.commands.iter().any(|command| !command.hidden)
    }

    pub(crate) fn is_runnable(&self) -> bool {
        self.subcommand_optional || !self.is_group()
    }

    /// Whether its required arguments are still required when a subcommand follows.
    pub(crate) fn binds_subcommands(&self) -> bool {
        !self.subcommand_excludes_args && !self.subcommand_waives_required
    }

    #[inline(never)]
    pub(crate) fn find_command(&self, name: &str) -> Option<usize> {
        self.commands.iter().position(|command| command.is_named(name))
    }

    #[inline(never)]
    pub(crate) fn find_arg(&self, name: &str) -> Option<usize> {
        self.args.iter().position(|arg| arg.is_called(name))
    }

    /// Whether `group` is a required choice, which no required argument already settles.
    #[inline(never)]
    pub(crate) fn is_choice(&self, group: &Group) -> bool {
        group.required && !self.args.iter().any(|arg| arg.required && group.holds(arg))
    }

    /// Whether `arg` is one of the alternatives of a required choice.
    #[inline(never)]
    pub(crate) fn is_alternative(&self, arg: &Arg) -> bool {
        self.groups.iter().any(|group| group.holds(arg) && self.is_choice(group))
    }

    /// Whether the parser refuses `a` and `b` together.
    #[inline(never)]
    pub(crate) fn excludes(&self, a: &Arg, b: &Arg) -> bool {
        a.name != b.name
            && (text::lists(&a.conflicts, &b.name)
                || text::lists(&b.conflicts, &a.name)
                || self.groups.iter().any(|group| group.exclusive && group.holds(a) && group.holds(b)))
    }
}
