//! A generated program, declared to each parser.

use std::cell::RefCell;

use agent_help_core::{Exit, Options};
use agent_help_manual::{Choice, Type};
use argh::{CommandInfoWithArgs, FlagInfo, FlagInfoKind, Optionality, PositionalInfo, SubCommandInfo};
use bpaf::Parser;
use clap::builder::PossibleValue;

use crate::program::{Flag, Kind, Node, Text};

/// Answers a command line, whose first word is the program.
pub(crate) type Program = Box<dyn Fn(Vec<&str>) -> Result<(), Exit>>;

type Declare = fn(&Node) -> Program;

pub(crate) const PARSERS: [(&str, Declare); 4] =
    [("clap", on_clap), ("argh", on_argh), ("bpaf", on_bpaf), ("a hand-written parser", by_hand)];

/// The parsers want text that lasts as long as the process.
fn kept(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

fn on_clap(root: &Node) -> Program {
    let command = clap_command(root);
    Box::new(move |argv| agent_help_clap::try_get_matches_from(command.clone(), argv, &Options::new()).map(drop))
}

/// As clap's derive does, the short text is the first paragraph and the long one is all of them.
fn clap_command(node: &Node) -> clap::Command {
    let described = |arg: clap::Arg, text: &Text| arg.help(text.first().to_owned()).long_help(text.whole());
    let flag = |flag: &Flag| {
        let arg = described(clap::Arg::new(kept(&flag.name)).long(kept(&flag.name)), &flag.text);
        match &flag.kind {
            Kind::Switch => arg.action(clap::ArgAction::SetTrue),
            Kind::Required => arg.required(true),
            Kind::Global => arg.global(true),
            Kind::Choice(fast) => arg.value_parser([PossibleValue::new("fast").help(fast.whole()), "slow".into()]),
        }
    };
    clap::Command::new(kept(&node.name))
        .about(node.text.first().to_owned())
        .long_about(node.text.whole())
        .args(node.flags.iter().map(flag))
        .args(node.target.iter().map(|text| described(clap::Arg::new("target"), text)))
        .subcommands(node.children.iter().map(clap_command))
        .subcommand_required(!node.children.is_empty())
}

fn on_argh(root: &Node) -> Program {
    // The adapter takes a plain function, which can capture nothing.
    thread_local!(static INFO: RefCell<CommandInfoWithArgs> = RefCell::default());
    INFO.set(argh_info(root));
    let (info, parse) = (|| INFO.with_borrow(Clone::clone), |_: &[&str], _: &[&str]| Ok(()));
    Box::new(move |argv| agent_help_argh::try_from_info(info, parse, argv, &Options::new()).map(drop))
}

fn argh_info(node: &Node) -> CommandInfoWithArgs {
    let flag = |flag: &Flag| FlagInfo {
        kind: match flag.kind {
            Kind::Switch => FlagInfoKind::Switch,
            _ => FlagInfoKind::Option { arg_name: "value" },
        },
        optionality: if matches!(flag.kind, Kind::Required) { Optionality::Required } else { Optionality::Optional },
        long: kept(format!("--{}", flag.name)),
        description: kept(flag.text.whole()),
        ..FlagInfo::default()
    };
    let target = |text: &Text| {
        let description = kept(text.whole());
        PositionalInfo { name: "target", description, optionality: Optionality::Optional, hidden: false }
    };
    let child = |child: &Node| SubCommandInfo { name: kept(&child.name), command: argh_info(child) };
    CommandInfoWithArgs {
        name: kept(&node.name),
        description: kept(node.text.whole()),
        flags: Vec::from_iter(node.flags.iter().map(flag)).leak(),
        positionals: Vec::from_iter(node.target.iter().map(target)).leak(),
        commands: node.children.iter().map(child).collect(),
        ..CommandInfoWithArgs::default()
    }
}

fn on_bpaf(root: &Node) -> Program {
    let root: &'static Node = Box::leak(Box::new(root.clone()));
    Box::new(move |argv| agent_help_bpaf::try_run_from(|| bpaf_options(root), argv, &Options::new()).map(drop))
}

fn bpaf_options(node: &'static Node) -> bpaf::OptionParser<()> {
    let mut parts = Vec::new();
    for flag in &node.flags {
        let named = bpaf::long(&flag.name).help(&*flag.text.whole());
        parts.push(match flag.kind {
            Kind::Switch => named.switch().map(drop).boxed(),
            Kind::Required => named.argument::<String>("VALUE").map(drop).boxed(),
            _ => named.argument::<String>("VALUE").optional().map(drop).boxed(),
        });
    }
    if let Some(text) = &node.target {
        parts.push(bpaf::positional::<String>("TARGET").help(&*text.whole()).optional().map(drop).boxed());
    }
    if !node.children.is_empty() {
        let commands = node.children.iter().map(|child| bpaf_options(child).command(&child.name).boxed());
        parts.push(bpaf::choice(commands).boxed());
    }
    let all = parts.into_iter().reduce(|first, second| bpaf::construct!(first, second).map(drop).boxed());
    all.unwrap_or_else(|| bpaf::pure(()).boxed()).to_options().descr(&*node.text.whole())
}

fn by_hand(root: &Node) -> Program {
    let command = description(root);
    Box::new(move |argv| agent_help_manual::try_intercept_from(|| command.clone(), argv, &Options::new()).map(drop))
}

fn description(node: &Node) -> agent_help_manual::Command {
    use agent_help_manual::{Arg, Command};
    let flag = |flag: &Flag| {
        let name = format!("--{}", flag.name);
        let arg = match &flag.kind {
            Kind::Switch => Arg::switch(name),
            Kind::Required => Arg::option(name, Type::Str).required(true),
            Kind::Global => Arg::option(name, Type::Str).global(true),
            Kind::Choice(fast) => {
                Arg::option(name, Type::Str).choices([Choice::new("fast").about(fast.whole()), Choice::new("slow")])
            }
        };
        arg.about(flag.text.whole())
    };
    let target = node.target.iter().map(|text| Arg::positional("target", Type::Str).about(text.whole()));
    let command = Command::new(&node.name).about(node.text.whole()).subcommands(node.children.iter().map(description));
    node.flags.iter().map(flag).chain(target).fold(command, Command::arg)
}
