//! A program on bpaf's combinators.

use agent_help_core::{Error, Options};
use bpaf::{Args, OptionParser, ParseFailure, Parser, any, construct, long, positional, pure, short};

use super::Outcome;
use crate::program::{joined, letter_of};
use crate::{Arg, Cmd, Given, Parsed, Setting, Trait};

type Part = Box<dyn Parser<Parsed>>;

pub(super) fn parse(program: &Cmd, argv: &[String]) -> Result<Parsed, String> {
    command(program, "").run_inner(Args::from(&argv[1..])).map_err(|failure| match failure {
        ParseFailure::Stderr(message) => message.monochrome(true),
        _ => "Usage".to_owned(),
    })
}

pub(super) fn run(program: &Cmd, argv: &[String]) -> Outcome {
    agent_help_bpaf::try_run_from(|| command(program, ""), argv, &options(program))
}

pub(super) fn verify(program: &Cmd, is_strict: bool) -> Result<(), Error> {
    let verify = if is_strict { agent_help_bpaf::verify_strict } else { agent_help_bpaf::verify };
    verify(|| command(program, ""), &options(program))
}

/// bpaf does not reveal what is hidden, so that cannot be annotated.
fn options(program: &Cmd) -> Options {
    fn revealed(mut source: Cmd) -> Cmd {
        source.args.retain(|arg| !arg.is(Trait::Hidden));
        source.children = source.children.into_iter().filter(|it| !it.is(Setting::Unlisted)).map(revealed).collect();
        source
    }
    revealed(program.clone()).options(true)
}

fn command(source: &Cmd, path: &str) -> OptionParser<Parsed> {
    let rival = |arg: &Arg| {
        let name =
            arg.traits.iter().find_map(|it| if let Trait::ConflictsWith(name) = *it { Some(name) } else { None });
        source.flags().find(|other| Some(other.name) == name)
    };
    let is_rival = |arg: &Arg| source.flags().filter_map(rival).any(|other| other.name == arg.name);
    let mut parts: Vec<Part> = Vec::new();
    for arg in source.flags().chain(source.positionals()).filter(|arg| !is_rival(arg)) {
        parts.push(match rival(arg) {
            Some(other) => either(once(arg, path), once(other, path)).fallback(Parsed::default()).boxed(),
            None => counted(arg, path),
        });
    }
    if let Some(children) = source.children.iter().map(|child| subcommand(source, child, path)).reduce(either) {
        let is_alternative =
            source.is(Setting::ArgsExcludeCommands) && source.is_runnable() && !source.is(Setting::Chained);
        let own = if is_alternative { parts.drain(..).reduce(both) } else { None };
        parts.push(match (source.is(Setting::Chained), source.is_runnable()) {
            _ if let Some(own) = own => either(children, own),
            (true, true) => children.many().map(merged).boxed(),
            (true, false) => children.some("a command is required").map(merged).boxed(),
            (false, true) => children.fallback(Parsed::default()).boxed(),
            (false, false) => children,
        });
    }
    let path = path.to_owned();
    let whole = parts.into_iter().reduce(both).unwrap_or_else(|| pure(Parsed::default()).boxed());
    let whole = whole.map(move |mut parsed| {
        if parsed.runs.is_empty() {
            parsed.runs.push(path.clone());
        }
        parsed
    });
    let whole = whole.to_options().descr("a command");
    let whole = if source.is(Setting::Versioned) { whole.version("1.0") } else { whole };
    if source.is(Setting::HelpWhenBare) { whole.fallback_to_usage() } else { whole }
}

fn subcommand(parent: &Cmd, source: &Cmd, above: &str) -> Part {
    let built = command(source, &joined(above, source.name)).command(source.name);
    let built = source.settings.iter().fold(built, |built, setting| match *setting {
        Setting::Aliased(name) => built.long(name),
        Setting::Letter(letter) => built.short(letter),
        _ => built,
    });
    let built = if parent.is(Setting::Chained) { built.adjacent() } else { built };
    if source.is(Setting::Unlisted) { built.hide().boxed() } else { built.boxed() }
}

fn counted(arg: &Arg, path: &str) -> Part {
    let built = match (arg.is(Trait::Repeat), arg.is(Trait::Required)) {
        (true, true) => once(arg, path).some("at least one is required").map(merged).boxed(),
        (true, false) => once(arg, path).many().map(merged).boxed(),
        (false, true) => once(arg, path),
        (false, false) if arg.is(Trait::Catch) => {
            once(arg, path).optional().catch().map(Option::unwrap_or_default).boxed()
        }
        (false, false) => once(arg, path).optional().map(Option::unwrap_or_default).boxed(),
    };
    if arg.is(Trait::Hidden) { built.hide().boxed() } else { built }
}

/// One occurrence.
fn once(arg: &Arg, path: &str) -> Part {
    let named = letter_of(arg.name).map_or_else(|| long(arg.bare()), short);
    let named = arg.traits.iter().fold(named, |named, it| match *it {
        Trait::Short(letter) => named.short(letter),
        Trait::Alias(name) => match letter_of(name) {
            Some(letter) => named.short(letter),
            None => named.long(&name[2..]),
        },
        Trait::Env(variable) => named.env(variable),
        _ => named,
    });
    let one = |value| vec![Some(value)];
    let values: Box<dyn Parser<Vec<Option<String>>>> = match () {
        () if arg.is(Trait::HyphenValues) => {
            any(arg.name, |word: String| (word != "--help").then_some(word)).map(one).boxed()
        }
        () if arg.is(Trait::AfterEscape) => positional(arg.name).strict().map(one).boxed(),
        () if arg.is(Trait::NotAfterEscape) => positional(arg.name).non_strict().map(one).boxed(),
        () if arg.is_positional() => positional(arg.name).map(one).boxed(),
        () if arg.is(Trait::TwoValues) => {
            let (flag, x, y) = (named.req_flag(()), positional("X"), positional("Y"));
            construct!(flag, x, y).adjacent().map(|((), x, y)| vec![Some(x), Some(y)]).boxed()
        }
        () if arg.takes_value() => named.argument("V").map(one).boxed(),
        () => named.req_flag(vec![None]).boxed(),
    };
    let (arg, owner) = (arg.clone(), path.to_owned());
    let given = move |value: Option<String>| {
        let value = value.map(|value| arg.checked(&value)).transpose()?;
        Ok::<_, String>(Given { owner: owner.clone(), name: arg.name, value })
    };
    let values = values.parse(move |values| values.into_iter().map(&given).collect::<Result<_, _>>());
    values.map(|given| Parsed { runs: Vec::new(), given }).boxed()
}

fn both(first: Part, second: Part) -> Part {
    construct!(first, second).map(|(first, second)| merged(vec![first, second])).boxed()
}

fn either(first: Part, second: Part) -> Part {
    construct!([first, second]).boxed()
}

fn merged(parts: Vec<Parsed>) -> Parsed {
    let (runs, given): (Vec<_>, Vec<_>) = parts.into_iter().map(|part| (part.runs, part.given)).unzip();
    Parsed { runs: runs.concat(), given: given.concat() }
}
