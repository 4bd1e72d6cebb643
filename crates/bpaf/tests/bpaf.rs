//! What bpaf's combinators and derive come to on a page.

use agent_help_bpaf::{Annotations, Call, Facts, Failure, More, Options, Reply, try_run_from};
use agent_help_testkit::{answer, transcript, words, written};
use bpaf::{Bpaf, OptionParser, Parser, any, construct, long, positional, short};

fn combined() -> OptionParser<()> {
    let (all, id) = (long("all").help("everything").req_flag(()), long("id").argument::<u32>("N").map(drop));
    let (user, password) = (long("user").argument::<String>("NAME"), long("password").argument::<String>("WORD"));
    let login = construct!(user, password).optional();
    let (flag, x, y) = (long("point").help("a place").req_flag(()), positional::<i32>("X"), positional::<i32>("Y"));
    let point = construct!(flag, x, y).adjacent().many();
    let jobs =
        short('j').long("jobs").env("CARGO_PKG_VERSION_MINOR").argument::<u8>("N").fallback(4).display_fallback();
    let jobs = jobs.guard(|&jobs| jobs < 9, "at most 8");
    let verbose = short('v').req_flag(()).count();
    let hidden = long("zz-debug").switch().hide();
    let rest = positional::<String>("ARGS").strict().many();
    let which = construct!([all, id]);
    construct!(which, login, point, jobs, verbose, hidden, rest)
        .map(drop)
        .to_options()
        .descr("Pick things")
        .version("1.0")
}

/// Manage things
#[derive(Bpaf, Clone, Debug)]
#[bpaf(options("things"))]
#[expect(dead_code, reason = "only parsed")]
enum Derived {
    /// Delete one
    #[bpaf(command("remove"), long("del"), short('r'))]
    Remove {
        yes: bool,
        #[bpaf(positional("ID"))]
        id: String,
    },
    /// Run a program
    #[bpaf(command)]
    Exec(#[bpaf(external(anything))] Vec<String>),
}

fn anything() -> impl Parser<Vec<String>> {
    any("WORD", Some).many()
}

fn confirmed() -> Options {
    Options::new().annotations(|| Annotations::new().command("remove", Facts::new().confirm_with("--yes")))
}

#[test]
fn combinators() {
    let lines = [
        "pick --agent-help",
        "pick --agent-out",
        "pick --all --id 1 --agent-out",
        "pick --all --user me --agent-out",
        "pick --id x --agent-out",
        "pick --all -j 9 --agent-out",
        "pick --all --point 1 --agent-out",
        "pick --all word --agent-out",
        "pick --all --zz-debug --agent-out",
        "pick --all --user me --password SENTINEL --password SENTINEL --agent-out",
    ];
    insta::assert_snapshot!(transcript(|argv| try_run_from(combined, argv, &Options::new()), &lines));
    agent_help_bpaf::verify(combined, &Options::new()).unwrap();
}

#[test]
fn the_derive_as_a_cargo_plugin() {
    let lines = [
        "cargo-things things --agent-help",
        "cargo-things things remove --agent-out",
        "things --agent-out",
        "things exec child --agent-help",
    ];
    let build = || derived().fallback_to_usage();
    insta::assert_snapshot!(transcript(|argv| try_run_from(build, argv, &confirmed()), &lines));
}

#[test]
fn an_alias_that_the_metadata_leaves_out_still_needs_confirming() {
    for name in ["remove", "r", "del"] {
        let error = answer(try_run_from(derived, ["things", name, "1", "--agent-out"], &confirmed()));
        assert!(error.starts_with("err confirmation_required"), "{name}: {error}");
    }
}

#[test]
fn shell_completion_is_left_alone() {
    let complete = |line| try_run_from(combined, words(line), &Options::new()).unwrap_err().stdout();
    assert_eq!(complete("pick --bpaf-complete-rev=0 --al"), "--all");
    assert!(!complete("pick --bpaf-complete-rev=0 --agent-help").contains("ah2"));
}

#[test]
fn only_help_gets_the_breadcrumb() {
    let printed = |flag| try_run_from(combined, ["pick", flag], &Options::new()).unwrap_err().stdout();
    assert_eq!(printed("--version").trim_end(), "Version: 1.0");
    assert!(printed("--help").ends_with("token-optimized usage.\n"));
}

#[test]
fn a_hidden_secret_shows_in_no_reply() {
    let build = || {
        let hidden = |name| long(name).argument::<String>("X").optional().hide();
        let (token, mirror, shard) = (hidden("token"), hidden("mirror"), hidden("shard"));
        let page = long("page").argument::<u8>("N").optional();
        construct!(token, mirror, shard, page).to_options()
    };
    for given in ["--token SENTINEL", "--token=SENTINEL", "--mirror https://me:SENTINEL@example.org"] {
        let argv = words(&format!("x {given} --shard 7 --agent-out"));
        let (_, out) = try_run_from(build, argv, &Options::new()).unwrap();
        let text = written(&out, Reply::done("rows").more(More::option("--page", 2)))
            + &written(&out, Failure::from("SENTINEL was refused"));
        let expected = "ok rows more=1\nstatus done\nhint run your command again with --page 2\nerr failed msg=\"*** was refused\"\n";
        assert_eq!(text, expected);
    }
}

#[test]
fn an_alias_leaks_no_secret_and_loses_no_target() {
    let build = || {
        let aliased = |name, alias| long(name).long(alias).argument::<String>("X").optional();
        let (password, store) = (aliased("password", "pw"), aliased("store", "db"));
        let list = long("page").argument::<u8>("N").optional().to_options().command("list");
        construct!(password, store, list).to_options()
    };
    let reply = |line: &str, reply| written(&try_run_from(build, words(line), &Options::new()).unwrap().1, reply);
    let paged = reply("x --pw SENTINEL list --agent-out", Reply::done("rows").more(More::option("--page", 2)));
    assert_eq!(paged, "ok rows more=1\nstatus done\nhint run your command again with --page 2\n");
    let again = reply("x list --db prod --agent-out", Reply::done("rows").next("do", Call::new("list")));
    assert_eq!(again, "ok rows\nstatus done\nhint do: run list, with your own flags where that applies\n");
}

#[test]
fn an_alias_is_not_blamed_for_another_mistake() {
    let build = || {
        let (doc, offline) = (long("doc").long("docs").switch(), long("offline").switch());
        let (name, version) = (positional::<String>("NAME"), positional::<u8>("VERSION").optional().catch());
        construct!(doc, offline, name, version).to_options()
    };
    let said = |line| answer(try_run_from(build, words(line), &Options::new()));
    assert!(said("x serde --docs --offlin --agent-out").starts_with("err unknown_flag flag=--offlin\n"));
    assert!(said("x --docs --agent-out").starts_with("err invalid_args msg=\"expected `NAME`"));
    agent_help_bpaf::verify(build, &Options::new()).unwrap();
}

#[test]
fn a_heading_that_continues_the_description_is_the_description() {
    let page = |heading: &'static str| {
        let build = || long("keep").switch().group_help(heading).to_options().descr("Run an image");
        answer(try_run_from(build, words("x --agent-help"), &Options::new()))
    };
    let continued = page("Run an image\n\nIt needs podman.");
    assert!(continued.starts_with("ah2 x :: Run an image ¶ It needs podman.\n"), "{continued}");
    assert!(!continued.contains("heading=") && !page("Run an image").contains("heading="));
    assert!(page("Run an image with:").contains("\nnote heading=\"Run an image with\"\n"));
}

#[test]
fn a_positional_keeps_the_dash_that_it_is_typed_with() {
    let build = || {
        let (mode, passed) =
            (bpaf::literal("-mode"), any("-Xflag", |word: String| word.starts_with("-X").then_some(())));
        let passed = passed.optional();
        construct!(mode, passed).to_options()
    };
    let page = try_run_from(build, ["tool", "--agent-help"], &Options::new()).unwrap_err().stdout();
    assert!(page.contains("use tool <-mode> [-Xflag]\narg mode:str req as=-mode ::"), "{page}");
    assert!(try_run_from(build, ["tool", "-mode", "-Xflag", "--agent-out"], &Options::new()).is_ok());
}
