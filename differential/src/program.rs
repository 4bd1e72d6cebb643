//! A program, in terms that belong to no parser.

use agent_help_core::{Annotations, Effect, Facts, Options, Type};

type Name = &'static str;

/// The values of an argument that has [`Trait::Choices`].
pub const CHOICES: [Name; 3] = ["red", "green", "blue"];

/// Something that changes how one argument is parsed, or that its author declares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "most are named after the parsers' own settings")]
pub enum Trait {
    /// The flag takes a value, which a positional always does.
    Value,
    Short(char),
    Alias(Name),
    Required,
    Repeat,
    Global,
    Hidden,
    Int,
    Choices,
    HideChoices,
    Default(Name),
    Env(Name),
    OptionalValue,
    TwoValues,
    ManyValues,
    AnyValues,
    UpToTwoValues,
    /// The flag has a value even where it stands alone.
    DefaultMissing,
    IgnoreCase,
    /// The positional leaves a word of another type to the next one.
    Catch,
    NotAfterEscape,
    RequireEquals,
    Delimiter,
    Terminator,
    HyphenValues,
    NegativeNumbers,
    AfterEscape,
    Trailing,
    CommandHint,
    Exclusive,
    /// A switch that may be given `true` or `false`.
    BoolValue,
    ConflictsWith(Name),
    OverridesWith(Name),
    Requires(Name),
    RequiredUnless(Name),
    /// The switch is on whenever this other one is.
    ImpliedBy(Name),

    Secret(bool),
    ChildCommand(bool),
    Raises(Effect),
}

/// Something that changes how one command is parsed, or that its author declares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "most are named after the parsers' own settings")]
pub enum Setting {
    Aliased(Name),
    Letter(char),
    /// It is also entered by `--name`, and by this letter after a dash.
    AsFlag(char),
    Unlisted,
    RunsAlone,
    External,
    ArgsExcludeCommands,
    CommandsWaiveRequired,
    CommandsEndValues,
    MissingPositional,
    InferFlags,
    InferCommands,
    LastFlagWins,
    /// Its positionals are declared last first, each with its index.
    Indexed,
    /// `help` is an ordinary word.
    NoHelpWord,
    NoHelpFlag,
    Versioned,
    /// At most one of its first two flags may be given, and with `true` exactly one.
    Grouped(bool),
    HelpWhenBare,
    IgnoreErrors,
    WholeTrailingValues,
    Multicall,
    NoBinaryName,
    Chained,

    Does(Effect),
    Confirm(Name),
    Preview(Name),
    Example(Name),
}

/// A flag if its name starts with a dash, and else a positional.
#[derive(Clone, Debug)]
pub struct Arg {
    /// `--long`, `-l`, or a bare name.
    pub name: Name,
    /// How it is parsed.
    pub traits: Vec<Trait>,
}

impl Arg {
    /// Whether it has this trait.
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Whether it is known by its place.
    pub fn is_positional(&self) -> bool {
        !self.name.starts_with('-')
    }

    /// Whether it is no switch.
    pub fn takes_value(&self) -> bool {
        self.is_positional() || self.is(Trait::Value)
    }

    /// Its name without dashes.
    pub fn bare(&self) -> Name {
        self.name.trim_start_matches('-')
    }

    /// Its letter.
    pub fn short(&self) -> Option<char> {
        self.traits.iter().find_map(|it| if let Trait::Short(letter) = *it { Some(letter) } else { None })
    }

    /// Its other name, with dashes.
    pub fn alias(&self) -> Option<Name> {
        self.traits.iter().find_map(|it| if let Trait::Alias(name) = *it { Some(name) } else { None })
    }

    /// Every way to type the flag.
    pub fn spellings(&self) -> Vec<String> {
        let longs = [self.name].into_iter().chain(self.alias()).map(str::to_owned);
        longs.chain(self.short().map(|letter| format!("-{letter}"))).collect()
    }

    /// `value`, if it is of the argument's type.
    pub(crate) fn checked(&self, value: &str) -> Result<String, String> {
        if self.is(Trait::Int) {
            value.parse::<i64>().map_err(|error| error.to_string())?;
        } else if self.is(Trait::Choices) && !CHOICES.contains(&value) {
            return Err("expected red, green or blue".to_owned());
        }
        Ok(value.to_owned())
    }
}

/// A program or one of its commands.
#[derive(Clone, Debug, Default)]
pub struct Cmd {
    /// The word that enters it.
    pub name: Name,
    /// How it is parsed, and what it does.
    pub settings: Vec<Setting>,
    /// Its flags and positionals.
    pub args: Vec<Arg>,
    /// Its subcommands.
    pub children: Vec<Cmd>,
}

impl Cmd {
    /// A command with no arguments yet.
    pub fn new(name: Name, settings: &[Setting]) -> Self {
        Self { name, settings: settings.to_vec(), ..Self::default() }
    }

    /// Adds a flag or a positional.
    pub fn arg(mut self, name: Name, traits: &[Trait]) -> Self {
        self.args.push(Arg { name, traits: traits.to_vec() });
        self
    }

    /// Adds a subcommand.
    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Whether it has this setting.
    pub fn is(&self, wanted: Setting) -> bool {
        self.settings.contains(&wanted)
    }

    /// Whether it runs without a subcommand.
    pub fn is_runnable(&self) -> bool {
        self.children.is_empty() || self.is(Setting::RunsAlone)
    }

    /// Its flags.
    pub fn flags(&self) -> impl Iterator<Item = &Arg> {
        self.args.iter().filter(|arg| !arg.is_positional())
    }

    /// Its positionals, in order.
    pub fn positionals(&self) -> impl Iterator<Item = &Arg> {
        self.args.iter().filter(|arg| arg.is_positional())
    }

    /// Every word that enters it.
    pub fn spellings(&self) -> Vec<String> {
        let others = self.settings.iter().flat_map(|setting| match *setting {
            Setting::Aliased(name) => vec![name.to_owned()],
            Setting::Letter(letter) => vec![letter.to_string()],
            Setting::AsFlag(letter) => vec![format!("-{letter}"), format!("--{}", self.name)],
            _ => vec![],
        });
        [self.name.to_owned()].into_iter().chain(others).collect()
    }

    /// Itself and every command under it, each after its path.
    pub fn all(&self) -> Vec<(String, &Self)> {
        let below = self
            .children
            .iter()
            .flat_map(|child| child.all().into_iter().map(|(path, command)| (joined(child.name, &path), command)));
        [(String::new(), self)].into_iter().chain(below).collect()
    }

    /// The commands on the way to `path`, itself first, each after its own path.
    pub fn along(&self, path: &str) -> Vec<(String, &Self)> {
        let is_above = |above: &str| above.is_empty() || format!("{path} ").starts_with(&format!("{above} "));
        self.all().into_iter().filter(|(above, _)| is_above(above)).collect()
    }

    /// What its author declares. `with_types` adds the types, for a parser that does not reveal them.
    pub(crate) fn options(&self, with_types: bool) -> Options {
        let program = self.clone();
        Options::new().annotations(move || {
            let declare =
                |all: Annotations, (path, command): (String, &Self)| all.command(path, command.facts(with_types));
            program.all().into_iter().fold(Annotations::new(), declare)
        })
    }

    fn facts(&self, with_types: bool) -> Facts {
        let facts = self.settings.iter().fold(Facts::new(), |facts, setting| match *setting {
            Setting::Does(effect) => facts.effect(effect),
            Setting::Confirm(flag) => facts.confirm_with(flag),
            Setting::Preview(flag) => facts.preview_with(flag),
            Setting::Example(line) => facts.example(line),
            _ => facts,
        });
        let traits = self.args.iter().flat_map(|arg| arg.traits.iter().map(|it| (arg.name, *it)));
        traits.fold(facts, |facts, (name, it)| match it {
            Trait::Secret(true) => facts.secret(name),
            Trait::Secret(false) => facts.not_secret(name),
            Trait::ChildCommand(yes) => facts.child_command(name, yes),
            Trait::Raises(effect) => facts.flag_effect(name, effect),
            Trait::Requires(other) => facts.flag_needs(name, other),
            Trait::Int if with_types => facts.value_type(name, Type::Int),
            Trait::Choices if with_types => facts.value_choices(name, CHOICES),
            Trait::Default(value) if with_types => facts.value_default(name, value),
            Trait::Env(variable) if with_types => facts.value_env(name, variable),
            _ => facts,
        })
    }
}

/// The letter of a flag's name that has only one dash.
pub(crate) fn letter_of(name: &str) -> Option<char> {
    name.chars().nth(1).filter(|&letter| letter != '-')
}

/// Two parts of a path as one.
pub(crate) fn joined(above: &str, below: &str) -> String {
    format!("{above} {below}").trim().to_owned()
}
