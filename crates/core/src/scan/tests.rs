use super::*;
use crate::model::{Arg, Command, Syntax, Type};
use crate::tree::Tree;

/// Each item as its role and its words.
fn read(root: Command, syntax: Syntax, line: &str) -> String {
    let tree = Tree::of(root, syntax);
    let line = scan(&tree, None, line.split(' ').map(OsString::from).collect());
    let path = tree.path(&line.steps);
    let shown = |item: &Item| {
        let role = match item.role {
            Role::Arg(place) => path.arg(place).name.clone(),
            Role::Ours(_) => "ours".to_owned(),
            other => format!("{other:?}"),
        };
        format!("{role}({})", line.values(item).collect::<Vec<_>>().join(" "))
    };
    let contested = line.contested.iter().map(|_| "contested".to_owned());
    let splitter = line.splitter.map(|_| "split".to_owned());
    line.items.iter().map(shown).chain(contested).chain(splitter).collect::<Vec<_>>().join(" ")
}

fn word(name: &str) -> Arg {
    Arg::positional(name, Type::Str)
}

#[test]
fn a_run_of_positionals_leaves_the_last_word_to_the_one_after_it() {
    let cp = Command::new("cp").arg(word("src").repeat(true)).arg(word("dest"));
    assert_eq!(read(cp, Syntax::GNU, "cp a b c"), "src(a) src(b) dest(c)");
    let login = || Command::new("login").arg(word("user")).arg(word("key")).fills_last_positional(true);
    assert_eq!(read(login(), Syntax::GNU, "login k"), "key(k)");
    assert_eq!(read(login(), Syntax::GNU, "login -- k"), "Syntax() key(k)");
}

#[test]
fn our_word_in_a_trailing_positional_belongs_to_whom_the_author_says() {
    let run = |arg: Arg| read(Command::new("x").arg(arg.repeat(true).trailing(true)), Syntax::GNU, "x a --agent-help");
    assert_eq!(run(word("rest").child_command(true)), "rest(a) rest(--agent-help)");
    assert_eq!(run(word("rest").child_command(false)), "rest(a) ours()");
    assert_eq!(run(word("rest")), "rest(a) rest(--agent-help) contested");
}

#[test]
fn our_word_as_a_value_is_contested_only_where_the_command_destroys() {
    let syntax = Syntax { any_next_word: true, ..Syntax::GNU };
    let tool = || Command::new("x").arg(Arg::option("--name", Type::Str));
    assert_eq!(read(tool(), syntax, "x --name --agent-help"), "--name(--agent-help)");
    assert_eq!(read(tool().destructive(true), syntax, "x --name --agent-help"), "--name(--agent-help) contested");
}

#[test]
fn words_after_the_bare_flag_are_a_question_unless_all_name_commands() {
    let tool = || Command::new("x").subcommand(Command::new("list"));
    assert_eq!(read(tool(), Syntax::GNU, "x --agent-help list"), "ours() Command()");
    assert_eq!(read(tool(), Syntax::GNU, "x --agent-help list old notes"), "ours(list old notes)");
}

#[cfg(feature = "out")]
#[test]
fn our_flag_may_not_part_a_run_of_values() {
    let tool = || Command::new("x").arg(Arg::option("--files", Type::Str).values(1, None)).arg(word("to"));
    assert_eq!(read(tool(), Syntax::GNU, "x --files a --agent-out b"), "--files(a) ours() Syntax() split");
    assert_eq!(read(tool(), Syntax::GNU, "x --files a --agent-out -- b"), "--files(a) ours() Syntax() to(b)");
}
