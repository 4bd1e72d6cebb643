//! `mem` on bpaf's combinators. bpaf forgets types, so annotations give the numbers and enums.

use std::path::PathBuf;

use agent_help_bpaf::{Annotations, Facts, Options, Type};
use bpaf::{OptionParser, Parser, construct, long, positional};

use crate::{Action, Invocation, Kind, Paging, Tag};

/// The shared options, and the types.
pub fn options() -> Options {
    crate::options().annotations(|| {
        let paged = Facts::new().value_type("--limit", Type::Int);
        Annotations::new()
            .command("node add", Facts::new().value_choices("--type", Kind::NAMES))
            .command("node list", paged.clone().value_choices("--type", Kind::NAMES))
            .command("search", paged)
    })
}

/// The whole parser.
pub fn cli() -> OptionParser<Invocation> {
    let store = long("store").env("MEM_STORE").help("notes file").argument::<PathBuf>("PATH");
    let store = store.fallback("mem.json".into()).debug_fallback();
    let node = construct!([add(), list(), rm()]).to_options().descr("manage notes").command("node");
    let command = construct!([node, search(), show()]);
    construct!(store, command)
        .map(|(store, (action, json))| Invocation { store, json, action })
        .to_options()
        .descr("project memory")
        .version(env!("CARGO_PKG_VERSION"))
}

fn add() -> impl Parser<(Action, bool)> {
    let kind = long("type").help("kind of note").argument::<Kind>("TYPE");
    let tags = long("tag").help("label as key:value").argument::<Tag>("TAG").many();
    let text = positional("TEXT").help("the note's text");
    let parser =
        construct!(kind, tags, json(), text).map(|(kind, tags, json, text)| (Action::Add { text, kind, tags }, json));
    parser.to_options().descr("store a note").command("add")
}

fn list() -> impl Parser<(Action, bool)> {
    let kind = long("type").help("only this kind").argument::<Kind>("TYPE").optional();
    let action = construct!(Action::List { kind, paging() });
    construct!(action, json()).to_options().descr("list notes").command("list")
}

fn rm() -> impl Parser<(Action, bool)> {
    let yes = long("yes").help("do not ask first").switch();
    let parser = construct!(yes, json(), id()).map(|(yes, json, id)| (Action::Remove { id, yes }, json));
    parser.to_options().descr("delete a note").command("rm").short('d')
}

fn search() -> impl Parser<(Action, bool)> {
    let query = positional("QUERY").help("text to look for");
    let parser =
        construct!(paging(), json(), query).map(|(paging, json, query)| (Action::Search { query, paging }, json));
    parser.to_options().descr("search notes").command("search")
}

fn show() -> impl Parser<(Action, bool)> {
    let parser = construct!(json(), id()).map(|(json, id)| (Action::Show { id }, json));
    parser.to_options().descr("display one note").command("show")
}

fn paging() -> impl Parser<Paging> {
    let limit = long("limit").help("max rows").argument("LIMIT").fallback(super::DEFAULT_LIMIT).display_fallback();
    let cursor = long("cursor").help("start at this note").argument("CURSOR").optional();
    construct!(Paging { limit, cursor })
}

fn id() -> impl Parser<String> {
    positional("ID").help("the note's id")
}

fn json() -> impl Parser<bool> {
    long("json").help("print JSON").switch()
}
