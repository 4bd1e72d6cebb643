//! A program on pico-args or lexopt, written the way that their own examples are, and its description.

use std::error::Error;
use std::ffi::OsString;

use agent_help_manual::{Command, Description, Type};
use lexopt::ValueExt;
use pico_args::Arguments;

use super::{Outcome, Parser};
use crate::program::joined;
use crate::{Arg, Cmd, Parsed, Setting, Trait};

type Done = Result<(), Box<dyn Error>>;

pub(super) fn parse(parser: Parser, program: &Cmd, mut words: Vec<OsString>) -> Result<Parsed, String> {
    let mut parsed = Parsed::default();
    let done = if parser == Parser::Pico {
        // pico-args would find flags after `--` too, so it never sees those words.
        let escaped = words.split_off(words.iter().position(|word| word == "--").unwrap_or(words.len()));
        with_pico(program, "", Arguments::from_vec(words), escaped, &mut parsed)
    } else {
        with_lexopt(program, "", &mut lexopt::Parser::from_args(words), &mut parsed)
    };
    done.and_then(|()| check(program, &parsed)).map(|()| parsed).map_err(|error| error.to_string())
}

pub(super) fn run(parser: Parser, program: &Cmd, argv: &[String]) -> Outcome {
    let (words, out) =
        agent_help_manual::try_intercept_from(|| describe(parser, program), argv, &program.options(true))?;
    let parsed = parse(parser, program, words).map_err(|error| agent_help_manual::refuse(&out, error))?;
    Ok((parsed, out))
}

pub(super) fn verify(parser: Parser, program: &Cmd, is_strict: bool) -> Result<(), agent_help_manual::Error> {
    let verify = if is_strict { agent_help_manual::verify_strict } else { agent_help_manual::verify };
    verify(|| describe(parser, program), |words| parse(parser, program, words), &program.options(true))
}

fn describe(parser: Parser, program: &Cmd) -> Description {
    if parser == Parser::Lexopt {
        return Description::lexopt(command(program));
    }
    Description::pico_args(command(program))
        .eq_separator(cfg!(feature = "eq-separator"))
        .combined_flags(cfg!(feature = "combined-flags"))
        .short_space_opt(cfg!(feature = "short-space-opt"))
}

fn command(source: &Cmd) -> Command {
    let built = Command::new(source.name).about("a command").subcommands(source.children.iter().map(command));
    let built = source.args.iter().map(arg).fold(built, Command::arg);
    let built = source.spellings().into_iter().skip(1).fold(built, Command::alias);
    let built = built.subcommand_ends_values(source.positionals().any(|arg| arg.is(Trait::Repeat)));
    built.hidden(source.is(Setting::Unlisted)).subcommand_optional(source.is(Setting::RunsAlone))
}

fn arg(source: &Arg) -> agent_help_manual::Arg {
    let built = match (source.is_positional(), source.takes_value()) {
        (true, _) => agent_help_manual::Arg::positional(source.name, Type::Str),
        (false, true) => agent_help_manual::Arg::option(source.name, Type::Str),
        (false, false) => agent_help_manual::Arg::switch(source.name),
    };
    source.traits.iter().fold(built, |built, it| match *it {
        Trait::Short(letter) => built.short(letter),
        Trait::Alias(name) => built.alias(name),
        Trait::Required => built.required(true),
        Trait::Repeat => built.repeat(true),
        Trait::Global => built.global(true),
        Trait::Hidden => built.hidden(true),
        Trait::OptionalValue => built.values(0, Some(1)),
        Trait::TwoValues => built.values(2, Some(2)),
        Trait::ManyValues => built.values(1, None),
        Trait::RequireEquals => built.require_equals(true),
        Trait::Trailing => built.trailing(true),
        Trait::ConflictsWith(other) => built.conflicts_with(other),
        Trait::OverridesWith(other) => built.overridden_by(other),
        _ => built,
    })
}

fn with_pico(source: &Cmd, path: &str, mut args: Arguments, escaped: Vec<OsString>, parsed: &mut Parsed) -> Done {
    for flag in source.flags() {
        for key in flag.spellings().into_iter().rev().map(|key| &*key.leak()) {
            while flag.is(Trait::Repeat) || !parsed.is_on(path, flag.name) {
                let value = if flag.takes_value() { args.opt_value_from_str(key)? } else { None };
                if value.is_none() && (flag.takes_value() || !args.contains(key)) {
                    break;
                }
                parsed.give(path, flag.name, value);
            }
        }
    }
    if let Some(word) = if source.children.is_empty() { None } else { args.subcommand()? } {
        let child = named(source, &word).ok_or(format!("unknown command '{word}'"))?;
        return with_pico(child, &joined(path, child.name), args, escaped, parsed);
    }
    let words = args.finish();
    for word in &words {
        // This refuses a flag that is left over.
        agent_help_manual::operands::<1>(vec![word.clone()])?;
    }
    parsed.runs.push(path.to_owned());
    words
        .into_iter()
        .chain(escaped.into_iter().skip(1))
        .try_for_each(|word| operand(source, path, word, parsed).map(drop))
}

fn with_lexopt(program: &Cmd, path: &str, words: &mut lexopt::Parser, parsed: &mut Parsed) -> Done {
    let along = program.along(path);
    let source = along[along.len() - 1].1;
    while let Some(word) = words.next()? {
        let typed = match &word {
            lexopt::Arg::Short(letter) => format!("-{letter}"),
            lexopt::Arg::Long(name) => format!("--{name}"),
            lexopt::Arg::Value(value) => {
                if let Some(child) = named(source, &value.to_string_lossy()) {
                    return with_lexopt(program, &joined(path, child.name), words, parsed);
                }
                if operand(source, path, value.clone(), parsed)?.is(Trait::Trailing) {
                    words.raw_args()?.try_for_each(|word| operand(source, path, word, parsed).map(drop))?;
                }
                continue;
            }
        };
        let mut flags = along.iter().rev().flat_map(|(owner, command)| command.flags().map(move |flag| (owner, flag)));
        let found =
            flags.find(|(owner, flag)| flag.spellings().contains(&typed) && (*owner == path || flag.is(Trait::Global)));
        let (owner, flag) = found.ok_or_else(|| word.unexpected())?;
        let values = match () {
            () if !flag.takes_value() => vec![None],
            () if flag.is(Trait::OptionalValue) => vec![words.optional_value()],
            () if flag.is(Trait::TwoValues) => vec![Some(words.value()?), Some(words.value()?)],
            () if flag.is(Trait::ManyValues) => words.values()?.map(Some).collect(),
            () => vec![Some(words.value()?)],
        };
        let overridden =
            along.iter().flat_map(|(_, it)| it.flags()).filter(|it| it.is(Trait::OverridesWith(flag.name)));
        let lost: Vec<_> =
            overridden.chain(Some(flag).filter(|flag| !flag.is(Trait::Repeat))).map(|it| it.name).collect();
        parsed.given.retain(|given| given.owner != *owner || !lost.contains(&given.name));
        for value in values {
            parsed.give(owner, flag.name, value.map(ValueExt::string).transpose()?);
        }
    }
    parsed.runs.push(path.to_owned());
    Ok(())
}

fn named<'a>(source: &'a Cmd, word: &str) -> Option<&'a Cmd> {
    source.children.iter().find(|child| child.spellings().iter().any(|name| name == word))
}

/// Gives `word` to the first positional that has room, and returns that.
fn operand<'a>(source: &'a Cmd, path: &str, word: OsString, parsed: &mut Parsed) -> Result<&'a Arg, Box<dyn Error>> {
    let has_room = |arg: &&Arg| arg.is(Trait::Repeat) || !parsed.is_on(path, arg.name);
    let arg = source.positionals().find(has_room).ok_or_else(|| lexopt::Error::UnexpectedArgument(word.clone()))?;
    parsed.give(path, arg.name, Some(word.string()?));
    Ok(arg)
}

/// The rules that a program checks once it has read every word.
fn check(program: &Cmd, parsed: &Parsed) -> Done {
    let along = program.along(&parsed.runs[0]);
    if !along[along.len() - 1].1.is_runnable() {
        return Err("a command is required".into());
    }
    for (owner, arg) in along.iter().flat_map(|(owner, command)| command.args.iter().map(move |arg| (owner, arg))) {
        for given in parsed.given.iter().filter(|given| given.owner == *owner && given.name == arg.name) {
            let Some(value) = &given.value else { continue };
            arg.checked(value).map_err(|reason| format!("cannot parse argument {value:?}: {reason}"))?;
        }
        let is_rival = |it: &Trait| matches!(it, Trait::ConflictsWith(other) if parsed.is_on(owner, other));
        match parsed.is_on(owner, arg.name) {
            false if arg.is(Trait::Required) => return Err(format!("missing {}", arg.name).into()),
            true if arg.traits.iter().any(is_rival) => return Err(format!("{} has a conflict", arg.name).into()),
            _ => {}
        }
    }
    Ok(())
}
