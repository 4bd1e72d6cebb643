use std::ffi::OsString;

use super::*;
use crate::model::{Arg, Command, Syntax, Type};
use crate::scan::scan;
use crate::tree::Tree;

fn sent(line: &str, reply: Reply<'_>) -> String {
    let db = || Arg::option("--db", Type::Str);
    let list = Command::new("list").arg(db()).arg(Arg::option("--cursor", Type::Id));
    let add = Command::new("add").arg(db()).arg(Arg::positional("text", Type::Str));
    let root = Command::new("x").arg(Arg::option("--store", Type::Path)).subcommands([list, add]);
    let tree = Box::new(Tree::of(root, Syntax::GNU));
    let line = scan(&tree, None, line.split(' ').map(OsString::from).collect());
    let mut session = Session::new(tree, line).unwrap();
    session.is_read = true;
    let mut text = Vec::new();
    write(&reply, Some(&session), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap()
}

#[test]
fn a_continuation_is_exact_or_a_hint() {
    let page = || Reply::list("ids", [1]).more(More::cursor("--cursor", "n_2"));
    assert_eq!(
        last_line(&sent("x list --db a --agent-out", page())),
        "next \"x list --db a --cursor n_2 --agent-out\""
    );
    assert_eq!(
        last_line(&sent("x list --db u:S --agent-out", page())),
        "hint run your command again with --cursor n_2"
    );
}

#[test]
fn a_call_repeats_what_is_above_it_and_never_drops_what_may_choose_its_target() {
    let done = || Reply::done("listed").next("add", Call::new("add").arg("-a b"));
    assert_eq!(
        last_line(&sent("x --store s list --agent-out", done())),
        r#"next add "x --store s add --agent-out -- \"-a b\"""#
    );
    let hint = r#"hint add: run add "-a b", with your own --db where that applies"#;
    assert_eq!(last_line(&sent("x list --db staging --agent-out", done())), hint);
}

#[test]
fn narrowed_rows_say_so_and_offer_the_next_range() {
    let text = sent("x list --agent-rows 2", Reply::list("ids", [1, 2, 3]));
    assert!(text.starts_with("ok ids count=3 shown=2 more=0 truncated=1\n"), "{text}");
    assert_eq!(last_line(&text), "next \"x list --agent-rows 3-3\"");
}
