use super::*;
use crate::model::{Arg, Command, Syntax, Type};
use crate::tree::Tree;

fn page_of(root: Command, steps: &[usize]) -> String {
    page(&mut Tree::of(root, Syntax::GNU).path(steps), "")
}

#[test]
fn a_long_page_drops_later_paragraphs_and_marks_each_record_that_lost_one() {
    let flag = |n: usize| Arg::switch(format!("--flag{n}")).about(format!("First {n}.\n\n{}", "Later. ".repeat(60)));
    let short = page_of(Command::new("x").arg(flag(0)), &[]);
    assert!(short.contains(":: First 0. Later.") && !short.contains("cut=1"), "{short}");
    let long = page_of((0..20).map(flag).fold(Command::new("x"), Command::arg), &[]);
    assert!(long.contains("flag --flag19:bool opt cut=1 :: First 19.\n") && long.contains("more? x --agent-help=all"));
}

#[test]
fn a_flag_of_a_parent_is_not_the_commands_own() {
    let group =
        Command::new("db").arg(Arg::option("--region", Type::Str).required(true)).subcommand(Command::new("add"));
    let root = Command::new("x").arg(Arg::switch("--quiet").global(true)).arg(Arg::switch("--here")).subcommand(group);
    let expected = "ah2 x db add\nuse x db --region str add\nnote inherited=--quiet\nnote before=db flags=--here\n\
        note --region:str req before=add :: _\n";
    assert_eq!(page_of(root, &[0, 0]), expected);
}

#[test]
fn an_index_stays_under_its_limit_however_many_commands_there_are() {
    for count in [10, 100, 500, 5_000] {
        let command =
            |n| Command::new(format!("command-{n}")).about("Does one thing, and says at length what. ".repeat(9));
        let index = page_of(Command::new("x").subcommands((0..count).map(command)), &[]);
        assert!(index.len() <= 8_000 && index.contains("command-9"), "{count}: {}", index.len());
        assert_eq!(index.contains("note unlisted="), count == 5_000);
    }
}

#[test]
fn a_short_index_stops_at_the_top_level_and_teaches_asking() {
    let leaf = |n| Command::new(format!("leaf{n}")).about("Does one of very many things");
    let group = |name| Command::new(name).about("Many things").subcommands((0..30).map(leaf));
    let root = Command::new("x").about("A tool").subcommands([group("db"), leaf(0)]);
    let index = short_index(&mut Tree::of(root.subcommand(group("net")), Syntax::GNU).path(&[]), "");
    let lines =
        "\ncmd db <cmd> :: Many things\ncmd leaf0 :: Does one of very many things\ncmd net <cmd> :: Many things\n";
    assert!(index.contains(lines) && index.ends_with("--agent-help=\"what you want to do\"\n"), "{index}");
}
