use super::{Alias, Arg};
use crate::annotate::{Annotation, Pending};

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
        [Self::Read, Self::Write, Self::Destructive].into_iter().find(|e| e.word() == word)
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
        self.members.contains(&arg.name)
    }
}

/// How `--agent-out` is answered for a handler that knows nothing of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Bridge {
    /// Run the program with this flag, and its value if it has one.
    Json(String),
    Text,
    Off,
}

/// How much is known of a command. Trees are read only as far as an answer needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum State {
    /// Only its names are known.
    Stub { may_nest: bool },
    /// The parser's facts are in.
    #[default]
    Described,
    /// The annotations are in too.
    Ready,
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
pub struct Command {
    pub(crate) name: String,
    pub(crate) aliases: Vec<Alias>,
    pub(crate) about: String,
    pub(crate) long_about: String,
    pub(crate) notes: Vec<String>,
    pub(crate) version: Option<String>,
    pub(crate) hidden: bool,
    pub(crate) args: Vec<Arg>,
    pub(crate) groups: Vec<Group>,
    pub(crate) commands: Vec<Command>,
    pub(crate) subcommand_optional: bool,
    pub(crate) external: bool,
    pub(crate) help_word: bool,
    pub(crate) subcommand_excludes_args: bool,
    pub(crate) subcommand_waives_required: bool,
    pub(crate) subcommand_ends_values: bool,

    pub(crate) effect: Option<Effect>,
    pub(crate) requires_auth: Option<bool>,
    pub(crate) interactive: bool,
    pub(crate) output: Option<String>,
    pub(crate) examples: Vec<String>,
    pub(crate) exit_codes: Vec<(i32, String)>,
    pub(crate) confirm: Option<String>,
    pub(crate) bridge: Option<Bridge>,

    pub(crate) state: State,
    /// Annotations made on the command itself, not yet applied.
    pub(crate) annotations: Vec<Annotation>,
    /// Annotations by path for this command and those under it, not yet applied.
    pub(crate) pending: Vec<Pending>,
}

impl Command {
    /// A command with no arguments yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// A placeholder, which [`Source::describe`](crate::adapter::Source::describe) fills in when an
    /// answer needs it. `may_nest` says that the command could have subcommands.
    pub fn stub(name: impl Into<String>, may_nest: bool) -> Self {
        Self { state: State::Stub { may_nest }, ..Self::new(name) }
    }

    /// Adds another name. One that starts with a dash is typed like a flag, as in `pacman -S`.
    #[must_use]
    pub fn alias(mut self, name: impl Into<String>) -> Self {
        self.aliases.push(Alias { name: name.into(), hidden: false });
        self
    }

    /// Adds a name that is accepted but never shown.
    #[must_use]
    pub fn hidden_alias(mut self, name: impl Into<String>) -> Self {
        self.aliases.push(Alias { name: name.into(), hidden: true });
        self
    }

    /// Describes the command. Pages show the first sentence.
    #[must_use]
    pub fn about(mut self, text: impl Into<String>) -> Self {
        self.about = text.into();
        self
    }

    /// The long description, for `--agent-help=all`.
    #[must_use]
    pub fn long_about(mut self, text: impl Into<String>) -> Self {
        self.long_about = text.into();
        self
    }

    /// Adds prose that stands before or after the help, for `--agent-help=all`. `{program}` in it
    /// stands for the program's name.
    #[must_use]
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// The program's version.
    #[must_use]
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
    pub fn arg(mut self, arg: Arg) -> Self {
        self.args.push(arg);
        self
    }

    /// Adds a rule over several arguments.
    #[must_use]
    pub fn group(mut self, group: Group) -> Self {
        self.groups.push(group);
        self
    }

    /// Adds a subcommand.
    #[must_use]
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

    /// Attaches an annotation. The named methods are shorthand for this.
    #[must_use]
    pub fn annotate(mut self, annotation: Annotation) -> Self {
        self.annotations.push(annotation);
        self
    }

    crate::annotation_methods!(pub);

    pub(crate) fn is_named(&self, word: &str) -> bool {
        self.name == word || self.aliases.iter().any(|alias| alias.name == word)
    }

    pub(crate) fn visible_commands(&self) -> impl Iterator<Item = &Self> {
        self.commands.iter().filter(|command| !command.hidden)
    }

    pub(crate) fn visible_args(&self) -> impl Iterator<Item = &Arg> {
        self.args.iter().filter(|arg| arg.is_visible())
    }

    /// Whether it is answered with an index.
    pub(crate) fn is_group(&self) -> bool {
        self.visible_commands().next().is_some()
    }

    pub(crate) fn is_runnable(&self) -> bool {
        self.subcommand_optional || !self.is_group()
    }

    /// Whether its required arguments are still required when a subcommand follows.
    pub(crate) fn binds_subcommands(&self) -> bool {
        !self.subcommand_excludes_args && !self.subcommand_waives_required
    }

    pub(crate) fn find_command(&self, name: &str) -> Option<usize> {
        self.commands.iter().position(|command| command.is_named(name))
    }

    pub(crate) fn find_arg(&self, name: &str) -> Option<usize> {
        self.args.iter().position(|arg| arg.is_called(name))
    }

    /// Whether the parser refuses `a` and `b` together.
    pub(crate) fn excludes(&self, a: &Arg, b: &Arg) -> bool {
        a.name != b.name
            && (a.conflicts.contains(&b.name)
                || b.conflicts.contains(&a.name)
                || self.groups.iter().any(|g| g.exclusive && g.holds(a) && g.holds(b)))
    }
}
