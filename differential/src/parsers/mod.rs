//! The real parsers.

mod by_hand;
mod with_argh;
mod with_bpaf;
mod with_clap;

use agent_help_core::{Error, Exit, Out};

use crate::{Arg, Cmd, Parsed, Setting, Trait};

/// A handler's input, or the answer that is given in its place.
pub type Outcome = Result<(Parsed, Out), Exit>;

/// A parsing library.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each is the crate of that name")]
pub enum Parser {
    Clap,
    Argh,
    Bpaf,
    Pico,
    Lexopt,
}

impl Parser {
    /// Every parser.
    pub const ALL: [Self; 5] = [Self::Clap, Self::Argh, Self::Bpaf, Self::Pico, Self::Lexopt];

    /// Whether an argument can have this trait.
    pub fn has_trait(self, arg: &Arg, it: Trait) -> bool {
        use Parser::{Argh, Bpaf, Clap, Lexopt};
        match it {
            Trait::Value | Trait::Short(_) | Trait::Required | Trait::Repeat | Trait::Int | Trait::Choices => true,
            Trait::Default(_) | Trait::Secret(_) | Trait::ChildCommand(_) | Trait::Raises(_) => true,
            Trait::Hidden | Trait::Env(_) => true,
            Trait::Alias(_) => self != Argh,
            Trait::Trailing => matches!(self, Clap | Argh | Lexopt),
            Trait::Global | Trait::OverridesWith(_) => matches!(self, Clap | Lexopt),
            Trait::ManyValues => self == Clap || self == Lexopt && !arg.is_positional(),
            Trait::TwoValues => self == Clap || matches!(self, Bpaf | Lexopt) && !arg.is_positional(),
            Trait::AfterEscape => matches!(self, Clap | Bpaf),
            Trait::HyphenValues => self == Clap || self == Bpaf && arg.is_positional(),
            Trait::RequireEquals => self == Clap || self == Lexopt && arg.is(Trait::OptionalValue),
            Trait::OptionalValue => self == Clap || self == Lexopt && arg.is(Trait::RequireEquals),
            Trait::ConflictsWith(_) => matches!(self, Clap | Bpaf | Lexopt),
            Trait::Catch | Trait::NotAfterEscape => self == Bpaf,
            _ => self == Clap,
        }
    }

    /// Whether a command can have this setting.
    pub fn has_setting(self, setting: Setting) -> bool {
        use Parser::{Argh, Bpaf, Clap};
        match setting {
            Setting::Does(_) | Setting::Confirm(_) | Setting::Preview(_) | Setting::Example(_) => true,
            Setting::RunsAlone | Setting::Letter(_) => true,
            Setting::Aliased(_) | Setting::Unlisted => self != Argh,
            Setting::NoHelpWord => matches!(self, Clap | Argh),
            Setting::HelpWhenBare | Setting::Versioned | Setting::ArgsExcludeCommands => matches!(self, Clap | Bpaf),
            Setting::Chained => self == Bpaf,
            _ => self == Clap,
        }
    }

    /// Whether `program` can be written with this parser.
    pub fn can_express(self, program: &Cmd) -> bool {
        program.all().iter().all(|(_, command)| {
            command.settings.iter().all(|&setting| self.has_setting(setting))
                && command.args.iter().all(|arg| arg.traits.iter().all(|&it| self.has_trait(arg, it)))
        })
    }

    /// What the parser alone makes of `argv`, or else its own message.
    pub fn parse(self, program: &Cmd, argv: &[String]) -> Result<Parsed, String> {
        let parsed = match self {
            Self::Clap => with_clap::parse(program, argv),
            Self::Argh => with_argh::parse(program, argv),
            Self::Bpaf => with_bpaf::parse(program, argv),
            Self::Pico | Self::Lexopt => by_hand::parse(self, program, argv[1..].iter().map(Into::into).collect()),
        };
        parsed.map(Parsed::sorted)
    }

    /// What the program makes of `argv` with this library in it.
    pub fn run(self, program: &Cmd, argv: &[String]) -> Outcome {
        let outcome = match self {
            Self::Clap => with_clap::run(program, argv),
            Self::Argh => with_argh::run(program, argv),
            Self::Bpaf => with_bpaf::run(program, argv),
            Self::Pico | Self::Lexopt => by_hand::run(self, program, argv),
        };
        outcome.map(|(parsed, out)| (parsed.sorted(), out))
    }

    /// The author's own test.
    pub fn verify(self, program: &Cmd, is_strict: bool) -> Result<(), Error> {
        match self {
            Self::Clap => with_clap::verify(program, is_strict),
            Self::Argh => with_argh::verify(program, is_strict),
            Self::Bpaf => with_bpaf::verify(program, is_strict),
            Self::Pico | Self::Lexopt => by_hand::verify(self, program, is_strict),
        }
    }
}
