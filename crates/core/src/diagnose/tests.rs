use std::ffi::OsString;

use super::*;
use crate::model::{Arg, Command, Effect, Syntax, Type};
use crate::scan::scan;
use crate::tree::Evidence;

fn tool() -> Tree {
    let id = || Arg::positional("id", Type::Str).required(true);
    let remove = Command::new("remove").arg(id()).arg(Arg::switch("--yes")).arg(Arg::switch("--dry-run"));
    let root = Command::new("x").subcommands([
        Command::new("start").arg(id()).effect(Effect::Write),
        Command::new("status").arg(id()).arg(Arg::switch("--long")).effect(Effect::Read),
        remove.confirm_with("--yes").preview_with("--dry-run"),
    ]);
    Tree::of(root, Syntax::GNU)
}

fn read(tree: &Tree, line: &str) -> Line {
    scan(tree, None, line.split(' ').map(OsString::from).collect())
}

#[test]
fn a_guess_is_offered_as_a_command_only_if_it_is_the_only_one_and_reads() {
    let tree = tool();
    let error = |line| predict(&tree, &read(&tree, line)).unwrap();
    assert!(error("x stat web --agent-out").contains("\nhint did you mean start|status\n"));
    assert!(error("x strat web --agent-out").contains("\nhint did you mean start"));
    assert!(error("x status web --lng --agent-out").ends_with("\nnext retry \"x status web --long --agent-out\"\n"));
    assert!(!error("x status a=b --lng --agent-out").contains("a=b"));
}

#[test]
fn the_gate_fails_closed_and_offers_a_preview() {
    let tree = tool();
    let refusal = |line| Gate::new(&tree, &read(&tree, line), &Evidence::Accepted, None).refusal();
    assert!(
        refusal("x remove a --agent-out").unwrap().ends_with("\nnext preview \"x remove a --dry-run --agent-out\"\n")
    );
    for line in ["x remove a --yes", "x remove a --dry-run", "x status remove", "x status a --unknown"] {
        assert_eq!(refusal(line), None, "{line}");
    }
    for line in ["x -- remove a", "x remove a --yes --unknown", "x status a remove b", "x remove a --dry-run=no"] {
        assert!(refusal(line).is_some(), "{line}");
    }
}

#[test]
fn slips_are_counted_in_letters() {
    assert_eq!(
        ["--type", "--tpye", "--TYP", "--typing", "--other"].map(|word| near::distance(word, "--type")),
        [Some(0), Some(1), Some(1), None, None]
    );
}

#[test]
fn a_misspelt_command_is_blamed_although_an_optional_positional_took_it() {
    let attach = Command::new("attach").arg(Arg::positional("name", Type::Str));
    let tree = Tree::of(Command::new("x").arg(Arg::positional("host", Type::Str)).subcommand(attach), Syntax::GNU);
    let error = |line| predict(&tree, &read(&tree, line)).unwrap();
    for line in ["x attqch", "x attqch web"] {
        assert!(error(line).starts_with("err unknown_command cmd=attqch\nhint did you mean attach\n"), "{line}");
    }
    assert!(error("x web").starts_with("err missing_command\n"));
}

#[test]
fn a_very_long_flag_is_repeated_only_if_it_is_one_slip_from_a_visible_one() {
    let tree = Tree::of(Command::new("x").arg(Arg::switch("--follow-every-link-on-the-command-line")), Syntax::GNU);
    let error = |line| predict(&tree, &read(&tree, line)).unwrap();
    assert!(error("x --follow-every-lnk-on-the-command-line").starts_with("err unknown_flag flag=--follow-every-lnk-"));
    assert!(error("x --follow-every-link-on-the-command-lineS3CRET").starts_with("err unknown_flag word=1\n"));
}
