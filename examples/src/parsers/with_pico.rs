//! `mem` on pico-args: a description, which also gives the human help, and a parse function.

use std::error::Error;
use std::ffi::OsString;

use agent_help_manual::{Arg, Command, Description, Type, operands};
use pico_args::Arguments;

use crate::{Action, Invocation, Kind, Paging};

/// What [`parse`] accepts. `verify` holds the two together.
pub fn describe() -> Description {
    let word = |name, about| Arg::positional(name, Type::Str).required(true).about(about);
    let kind = |about| Arg::option("--type", Type::Str).choices(Kind::NAMES).about(about);
    let limit = || Arg::option("--limit", Type::Int).default_value(super::DEFAULT_LIMIT.to_string()).about("max rows");
    let cursor = || Arg::option("--cursor", Type::Id).about("start at this note");
    let command = |name, about, args: Vec<Arg>| {
        args.into_iter()
            .fold(Command::new(name).about(about), Command::arg)
            .arg(Arg::switch("--json").about("print JSON"))
    };
    let tag = Arg::option("--tag", Type::KeyValue).repeat(true).about("label as key:value");
    let yes = Arg::switch("--yes").about("do not ask first");
    let node = Command::new("node").about("manage notes").subcommands([
        command("add", "store a note", vec![word("text", "the note's text"), kind("kind of note").required(true), tag]),
        command("list", "list notes", vec![kind("only this kind"), limit(), cursor()]),
        command("rm", "delete a note", vec![word("id", "the note's id"), yes]).alias("d"),
    ]);
    Description::pico_args(
        Command::new("mem-pico")
            .about("project memory")
            .arg(Arg::option("--store", Type::Path).env("MEM_STORE").default_value("mem.json").about("notes file"))
            .subcommand(node)
            .subcommand(command("search", "search notes", vec![word("query", "text to look for"), limit(), cursor()]))
            .subcommand(command("show", "display one note", vec![word("id", "the note's id")])),
    )
    .checked_by(|args| parse(args).map(drop))
}

/// Parses the arguments after the program's path. `None` asks for help.
///
/// # Errors
///
/// For anything that [`describe`] does not allow.
pub fn parse(mut words: Vec<OsString>) -> Result<Option<Invocation>, Box<dyn Error>> {
    // pico-args would find flags after `--` too, so it never sees those words.
    let escaped = words.split_off(words.iter().position(|word| word == "--").unwrap_or(words.len()));
    let mut args = Arguments::from_vec(words);
    if args.contains(["-h", "--help"]) {
        return Ok(None);
    }
    let store = args.opt_value_from_os_str("--store", |path| Ok::<_, String>(path.into()))?;
    let mut command = args.subcommand()?.ok_or("a command is required")?;
    if command == "node" {
        command = format!("node {}", args.subcommand()?.ok_or("a command is required after node")?);
    }
    let json = args.contains("--json");
    let rest = |args: Arguments| [args.finish(), escaped].concat();
    let action = match command.as_str() {
        "node add" => {
            let (kind, tags) = (args.value_from_str("--type")?, args.values_from_str("--tag")?);
            Action::Add { kind, tags, text: one_word(rest(args))? }
        }
        "node list" => {
            let (kind, paging) = (args.opt_value_from_str("--type")?, paging(&mut args)?);
            let [] = operands(rest(args))?;
            Action::List { kind, paging }
        }
        "node rm" | "node d" => Action::Remove { yes: args.contains("--yes"), id: one_word(rest(args))? },
        "search" => Action::Search { paging: paging(&mut args)?, query: one_word(rest(args))? },
        "show" => Action::Show { id: one_word(rest(args))? },
        _ => return Err(format!("unknown command '{command}'").into()),
    };
    Ok(Some(Invocation { store: super::store_or_default(store), json, action }))
}

fn paging(args: &mut Arguments) -> Result<Paging, pico_args::Error> {
    let limit = args.opt_value_from_str("--limit")?.unwrap_or(super::DEFAULT_LIMIT);
    Ok(Paging { limit, cursor: args.opt_value_from_str("--cursor")? })
}

fn one_word(rest: Vec<OsString>) -> Result<String, Box<dyn Error>> {
    let [word] = operands(rest)?;
    Ok(word.into_string().map_err(|_| pico_args::Error::NonUtf8Argument)?)
}
