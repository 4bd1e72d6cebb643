//! Each page takes the richest level that fits its budget, and says what it gave up.

use agent_help_clap::{Annotate, Options};
use agent_help_testkit::{answer, words};
use clap::builder::PossibleValue;
use clap::{Arg, Command};

use crate::{number, option, switch};

fn vcs() -> Command {
    let name = || Arg::new("name").required(true).help("Which remote");
    let quiet = || switch("quiet").help("Print less. Errors still show.");
    let order = option("order").value_parser([PossibleValue::new("new").help("Newest first"), "old".into()]);
    let remote = Command::new("remote").about("Manage remotes").subcommand_required(true).subcommands([
        Command::new("add").about("Add a remote").args([name(), quiet()]),
        Command::new("remove").about("Remove a remote").args([name(), quiet()]).destructive(true),
    ]);
    Command::new("vcs")
        .about("Version control")
        .subcommand_required(true)
        .arg(option("repo").help("Where").global(true))
        .subcommands([
            Command::new("log")
                .about("Show history")
                .long_about("Show history\n\nMerges are folded.")
                .args([number("limit").help("Max rows"), order, quiet(), Arg::new("path")])
                .key_flag("--limit"),
            Command::new("git")
                .about("Talk to Git")
                .subcommand_required(true)
                .subcommands([Command::new("fetch"), remote]),
        ])
}

fn page(line: &str, options: &Options) -> String {
    answer(agent_help_clap::try_get_matches_from(vcs(), words(line), options))
}

/// Each distinct page on the way from a large budget down to none.
fn levels(line: &str, with_budget: fn(Options, usize) -> Options) -> String {
    let mut pages: Vec<_> =
        (0..=1_500).rev().step_by(10).map(|bytes| (bytes, page(line, &with_budget(Options::new(), bytes)))).collect();
    let (_, last) = pages[pages.len() - 1].clone();
    assert!(
        pages.iter().all(|(bytes, page)| page.len() <= *bytes || *page == last),
        "only the last level may pass the budget"
    );
    pages.dedup_by(|(_, a), (_, b)| a == b);
    pages.into_iter().map(|(_, page)| page).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_index() {
    insta::assert_snapshot!(levels("vcs --agent-help", Options::index_budget));
}

#[test]
fn everything() {
    insta::assert_snapshot!(levels("vcs --agent-help=all", Options::all_budget));
}

#[test]
fn a_short_detail_page_has_every_word() {
    let detail = page("vcs log --agent-help", &Options::new());
    assert!(
        detail.contains("Merges are folded.") && detail.contains("Newest first") && !detail.contains("more?"),
        "{detail}"
    );
    let whole = page("vcs log --agent-help=all", &Options::new());
    assert!(whole.contains("Merges are folded") && whole.contains("--repo:str") && !whole.contains("more?"), "{whole}");
}

#[test]
fn only_the_commands_that_an_answer_needs_are_built() {
    let tool = vcs().subcommand(Command::new("costly").defer(|_| panic!("built for no reason")));
    assert!(crate::said(&tool, "vcs git remote add --agent-help").starts_with("ah2 vcs git remote add"));
}

#[test]
fn an_ordinary_run_evaluates_no_annotation() {
    let options = Options::new().annotations(|| panic!("evaluated for a person"));
    assert!(agent_help_clap::try_get_matches_from(vcs(), ["vcs", "log"], &options).is_ok());
    assert!(agent_help_clap::try_get_matches_from(vcs(), ["vcs", "--help"], &options).is_err());
}
