//! What the oldest supported bpaf lacks. `.ci/oldest` leaves this file out.

use agent_help_bpaf::{Options, try_run_from};
use agent_help_testkit::{answer, words};
use bpaf::{Parser, long};

#[test]
fn the_authors_width_holds() {
    let lines = |width| {
        let build = || long("all").switch().to_options().max_width(width);
        try_run_from(build, ["pick", "--bogus"], &Options::new()).unwrap_err().stderr().lines().count()
    };
    assert_eq!((lines(100), lines(30)), (1, 2));
}

#[test]
fn optional_alternatives_exclude_each_other() {
    let formats = || bpaf::choice(["csv", "json", "yaml", "toml"].map(|name| long(name).req_flag(()).boxed()));
    let said = |line| answer(try_run_from(|| formats().optional().to_options(), words(line), &Options::new()));
    assert!(said("tool --agent-help").contains("\nnote at_most_one=--csv|--json|--yaml|--toml\n"));
    assert!(said("tool --csv --toml --agent-out").starts_with("err conflict flag=--csv|--toml\n"));
}

#[test]
fn help_teaches_asking_once_the_program_outgrows_a_page() {
    let teaches = |more| {
        let leaf = |_| long("all").switch().to_options().command("leaf").boxed();
        let flag = |_| long("more").switch().boxed();
        let build = || bpaf::choice((0..16).map(leaf).chain((0..more).map(flag))).to_options();
        try_run_from(build, ["tool", "--help"], &Options::new()).unwrap_err().stdout().contains("\nAsk in words")
    };
    assert_eq!([0, 1, 100].map(teaches), [false, true, true]);
}
