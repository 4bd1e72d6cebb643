//! A program on argh. A derive cannot be generated at run time, so this calls the function that every
//! derived parser calls, with the tables that the derive would give it.

use std::cell::RefCell;

use agent_help_core::Error;
use argh::{
    ArgsInfo, CommandInfo, CommandInfoWithArgs, EarlyExit, FlagInfo, FlagInfoKind, FromArgs, MissingRequirements,
    Optionality, ParseFlag, ParseStructOption, ParseStructOptions, ParseStructPositional, ParseStructPositionals,
    ParseStructSubCommand, ParseValueSlot, PositionalInfo, SubCommandInfo, TopLevelCommand,
};

use super::Outcome;
use crate::program::joined;
use crate::{Arg, Cmd, Parsed, Setting, Trait};

thread_local! {
    /// The program that [`Program`] stands for, since argh's traits take no `self`.
    static CURRENT: RefCell<Cmd> = RefCell::default();
}

struct Program(Parsed);

pub(super) fn parse(program: &Cmd, argv: &[String]) -> Result<Parsed, String> {
    let words: Vec<_> = argv.iter().map(String::as_str).collect();
    read(program, "", &words[1..], true).map(|(parsed, _)| parsed).map_err(|exit| exit.output)
}

pub(super) fn run(program: &Cmd, argv: &[String]) -> Outcome {
    CURRENT.set(program.clone());
    agent_help_argh::try_from_args(argv, &program.options(true)).map(|(Program(parsed), out)| (parsed, out))
}

pub(super) fn verify(program: &Cmd, is_strict: bool) -> Result<(), Error> {
    CURRENT.set(program.clone());
    let verify = if is_strict { agent_help_argh::verify_strict::<Program> } else { agent_help_argh::verify::<Program> };
    verify(&program.options(true))
}

impl TopLevelCommand for Program {}

impl FromArgs for Program {
    fn from_args(_: &[&str], args: &[&str]) -> Result<Self, EarlyExit> {
        CURRENT.with_borrow(|program| read(program, "", args, true)).map(|(parsed, _)| Self(parsed))
    }

    fn redact_arg_values(_: &[&str], args: &[&str]) -> Result<Vec<String>, EarlyExit> {
        CURRENT.with_borrow(|program| read(program, "", args, false)).map(|(_, redacted)| redacted)
    }
}

impl ArgsInfo for Program {
    fn get_args_info() -> CommandInfoWithArgs {
        CURRENT.with_borrow(info)
    }
}

fn letter(source: &Cmd) -> &'static char {
    let letter =
        source.settings.iter().find_map(|it| if let Setting::Letter(letter) = *it { Some(letter) } else { None });
    letter.map_or(&'\0', |letter| Box::leak(Box::new(letter)))
}

fn optionality(arg: &Arg) -> Optionality {
    match () {
        () if arg.is(Trait::Trailing) => Optionality::Greedy,
        () if arg.is(Trait::Repeat) => Optionality::Repeating,
        () if arg.is(Trait::Required) || !arg.takes_value() => Optionality::Required,
        () => Optionality::Optional,
    }
}

fn info(source: &Cmd) -> CommandInfoWithArgs {
    let help = Arg { name: "--help", traits: Vec::new() };
    let flags = [&help].into_iter().chain(source.flags()).map(|arg| FlagInfo {
        kind: if arg.takes_value() { FlagInfoKind::Option { arg_name: "v" } } else { FlagInfoKind::Switch },
        optionality: optionality(arg),
        long: arg.name,
        short: arg.short(),
        description: "",
        hidden: arg.is(Trait::Hidden),
    });
    let positionals = source.positionals().map(|arg| PositionalInfo {
        name: arg.name,
        description: "",
        optionality: optionality(arg),
        hidden: arg.is(Trait::Hidden),
    });
    CommandInfoWithArgs {
        name: source.name,
        short: letter(source),
        description: "a command",
        flags: flags.collect::<Vec<_>>().leak(),
        positionals: positionals.collect::<Vec<_>>().leak(),
        commands: source
            .children
            .iter()
            .map(|child| SubCommandInfo { name: child.name, command: info(child) })
            .collect(),
        ..CommandInfoWithArgs::default()
    }
}

/// What one argument has been given: how it was typed, and its value.
struct Slot<'a> {
    arg: &'a Arg,
    checks: bool,
    found: Vec<(String, Option<String>)>,
}

impl ParseFlag for Slot<'_> {
    fn set_flag(&mut self, typed: &str) {
        if !self.arg.is(Trait::Repeat) {
            self.found.clear();
        }
        self.found.push((typed.to_owned(), None));
    }
}

impl ParseValueSlot for Slot<'_> {
    fn fill_slot(&mut self, typed: &str, value: &str) -> Result<(), String> {
        if !self.found.is_empty() && !self.arg.is(Trait::Repeat) {
            return Err("duplicate values provided".to_owned());
        }
        let value = if self.checks { self.arg.checked(value)? } else { value.to_owned() };
        self.found.push((if typed.is_empty() { self.arg.name } else { typed }.to_owned(), Some(value)));
        Ok(())
    }
}

/// Returns the parse, and the words of a dry one.
fn read(source: &Cmd, path: &str, words: &[&str], checks: bool) -> Result<(Parsed, Vec<String>), EarlyExit> {
    let slot = |arg| Slot { arg, checks, found: Vec::new() };
    let mut flags: Vec<_> = source.flags().map(slot).collect();
    let mut positionals: Vec<_> = source.positionals().map(slot).collect();
    let spellings = source
        .flags()
        .enumerate()
        .flat_map(|(at, arg)| arg.spellings().into_iter().map(move |spelling| (&*spelling.leak(), at)));
    let children = source
        .children
        .iter()
        .map(|child| &*Box::leak(Box::new(CommandInfo { name: child.name, short: letter(child), description: "" })));
    let (children, mut below) = (&*children.collect::<Vec<_>>().leak(), None);
    let mut enter = |names: &[&str], words: &[&str]| {
        let child =
            source.children.iter().find(|child| names.ends_with(&[child.name])).expect("argh gives proper names");
        read(child, &joined(path, child.name), words, checks).map(|found| below = Some(found))
    };
    let last_is = |wanted| source.positionals().last().is_some_and(|arg| arg.is(wanted));
    argh::parse_struct_args(
        &[],
        words,
        ParseStructOptions {
            arg_to_slot: spellings.collect::<Vec<_>>().leak(),
            slots: &mut Vec::from_iter(flags.iter_mut().map(|slot| {
                if slot.arg.takes_value() { ParseStructOption::Value(slot) } else { ParseStructOption::Flag(slot) }
            })),
            help_triggers: if source.is(Setting::NoHelpWord) { &["-h", "--help"] } else { &["--help", "help"] },
        },
        ParseStructPositionals {
            positionals: &mut Vec::from_iter(
                positionals.iter_mut().map(|slot| ParseStructPositional { name: slot.arg.name, slot }),
            ),
            last_is_repeating: last_is(Trait::Repeat),
            last_is_greedy: last_is(Trait::Trailing),
        },
        Some(ParseStructSubCommand { subcommands: children, dynamic_subcommands: &[], parse_func: &mut enter }),
        &|| "Usage".to_owned(),
    )?;

    let mut missing = MissingRequirements::default();
    for slot in flags.iter().chain(&positionals).filter(|slot| slot.found.is_empty()) {
        match optionality(slot.arg) {
            Optionality::Required if slot.arg.is_positional() => missing.missing_positional_arg(slot.arg.name),
            Optionality::Required if slot.arg.takes_value() => missing.missing_option(slot.arg.name),
            _ => {}
        }
    }
    if below.is_none() && !source.is_runnable() {
        missing.missing_subcommands(children.iter().copied());
    }
    missing.err_on_any()?;

    let (mut parsed, later) = below.unwrap_or((Parsed { runs: vec![path.to_owned()], given: Vec::new() }, Vec::new()));
    let mut redacted = vec![source.name.to_owned()];
    for Slot { arg, found, .. } in flags.into_iter().chain(positionals) {
        for (typed, value) in found {
            redacted.push(typed);
            parsed.give(path, arg.name, value);
        }
    }
    Ok((parsed, [redacted, later].concat()))
}
