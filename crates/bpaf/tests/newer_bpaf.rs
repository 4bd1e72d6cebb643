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
