//! Descriptions that are read from a help text.

use agent_help_manual::{Arg, Command, Description, Options, Rows, Type};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn answer(command: &Command, flag: &str) -> String {
    let describe = || Description::lexopt(command.clone());
    agent_help_manual::try_intercept_from(describe, ["tool", flag], &Options::new()).unwrap_err().stdout()
}

fn rows(help: &str) -> Command {
    Command::new("tool").rows(help)
}

fn problems(help: &str) -> Vec<String> {
    let verdict = agent_help_manual::verify(|| rows(help), |_| Ok::<_, String>(()), &Options::new());
    verdict.err().map(|error| error.problems().to_vec()).unwrap_or_default()
}

#[track_caller]
fn assert_reads_as(help: &str, args: impl IntoIterator<Item = Arg>) {
    let built = args.into_iter().fold(Command::new("tool"), Command::arg);
    for flag in ["--agent-help=all", "--agent-catalog"] {
        assert_eq!(answer(&rows(help), flag), answer(&built, flag), "{help}");
    }
}

fn option(name: &str, value: &str) -> Arg {
    Arg::option(name, Type::Str).value_name(value)
}

fn positional(name: &str) -> Arg {
    Arg::positional(name, Type::Str).value_name(name)
}

#[test]
fn each_way_to_write_a_flag_with_a_value() {
    for term in [
        "-j, --jobs <N>",
        "-j,--jobs N",
        "--jobs=N, -j N",
        "-j <N>, --jobs=<N>",
        "-j|--jobs N",
        "-j / --jobs N",
        "-j --jobs N",
        "-j,  --jobs  N",
        "-j\t--jobs <N>",
    ] {
        assert_reads_as(&format!("  {term}  How many"), [option("--jobs", "N").short('j').about("How many")]);
    }
}

#[test]
fn each_kind_of_term() {
    let one_of = || Arg::option("--sort", Type::Str).choices(["name", "size"]);
    for (term, arg) in [
        ("-v", Arg::switch("-v")),
        ("-v...", Arg::switch("-v").repeat(true)),
        ("-., --hidden", Arg::switch("--hidden").short('.')),
        ("-q, -s, --quiet, --silent", Arg::switch("--quiet").short('q').alias("-s").alias("--silent")),
        ("-n, -name TEXT", option("-name", "TEXT").short('n')),
        ("--jobs n", option("--jobs", "n")),
        ("--size <W> <H>", option("--size", "W").value_name("H").values(2, Some(2))),
        ("--color[=WHEN]", option("--color", "WHEN").values(0, Some(1)).require_equals(true)),
        ("--color [<WHEN>]", option("--color", "WHEN").values(0, Some(1))),
        ("--sort <name|size>", one_of()),
        ("--sort {name,size}", one_of()),
        ("--sort name|size", one_of()),
        ("--from <FILE|URL>", option("--from", "FILE|URL")),
        ("--set <KEY>=<VALUE>", option("--set", "<KEY>=<VALUE>")),
        ("--tag <TAG>...", option("--tag", "TAG").repeat(true)),
        ("<SOURCE DIR>", positional("SOURCE DIR").required(true)),
        ("[FILE]", positional("FILE")),
        ("<FILE>...", positional("FILE").required(true).repeat(true)),
        ("[<FILE>...]", positional("FILE").repeat(true)),
    ] {
        assert_reads_as(&format!("{term}  TLS"), [arg.about("TLS")]);
    }
}

#[test]
fn tags_end_a_description() {
    let flag = || option("--to", "X").about("Where");
    for (tags, arg) in [
        ("[default: 4] [type: int] [env: TO]", flag().default_value("4").value_type(Type::Int).env("TO")),
        ("[Default: \"a b\"]", flag().default_value("a b")),
        ("[possible values: a, b] [required]", flag().choices(["a", "b"]).required(true)),
        ("[global]", flag().global(true)),
        ("[env: TO] [default: one for each CPU]", flag().env("TO").about("Where [default: one for each CPU]")),
        ("[default: 4] is it", flag().about("Where [default: 4] is it")),
        ("(default: 4), as in a[0]", flag().about("Where (default: 4), as in a[0]")),
    ] {
        assert_reads_as(&format!("--to X  Where {tags}"), [arg]);
    }
}

#[test]
fn a_description_goes_on_under_itself() {
    let args = || {
        let first = option("--all", "X").short('a').about("Wraps before\n--both is named").default_value("1");
        [first, Arg::switch("--both"), Arg::switch("--calm").about("Third:\nlast")]
    };
    let beside = "
  -a, --all X  Wraps before
               --both is named
               [default: 1]
      --both
      --calm   Third:
               last";
    assert_reads_as(beside, args());
    assert_reads_as(&beside.replace('\n', "\r\n"), args());
    let below = "
  -a, --all X
          Wraps before
          --both is named

          [default: 1]

      --both

      --calm
          Third:
          last";
    assert_reads_as(below, args());
}

#[test]
fn a_first_row_that_lost_its_indent_swallows_no_other() {
    let help = "\
        -a  First
        -b  Second";
    assert_reads_as(help, [Arg::switch("-a").about("First"), Arg::switch("-b").about("Second")]);
}

const WHOLE: &str = "\
Pack files into one archive

Nothing is ever deleted.

USAGE:
    tool [OPTIONS] <ARCHIVE>
         [FILE]...

ARGS:
    <ARCHIVE>  Where to write [type: path]
    [FILE]...  What to pack

Options:

    -l, --level <N>  How hard to try [default: 6] [type: int]
    -h, --help       Print help
    -V, --version    Print the version

Deprecated:
        --fast       The same as --level 1

Environment:
    PACK_TMP   Where to put scratch files

Send bugs to the tracker.
";

#[test]
fn a_whole_help_text_gives_the_page_and_the_human_help() {
    let human = agent_help_manual::help(|| rows(WHOLE), ["tool", "-h"], &Options::new()).stdout();
    insta::assert_snapshot!([answer(&rows(WHOLE), "--agent-help"), human].join("\n"));
}

#[test]
fn commands_are_left_to_subcommand() {
    let help = "Keep notes\n\nUsage: tool <COMMAND>\n\nCommands:\n  add  Add one\n\nOptions:\n  -q  Say less [global]";
    let add = || Command::new("add").about("Add one");
    let built = Command::new("tool").about("Keep notes").arg(Arg::switch("-q").about("Say less").global(true));
    assert_eq!(answer(&rows(help).subcommand(add()), "--agent-help"), answer(&built.subcommand(add()), "--agent-help"));
}

#[test]
fn a_bad_row_is_named_with_its_fix() {
    let helps = [
        "--loud use capitals",
        "--jobs <N> Number of jobs",
        "--jobs <N  Number of jobs",
        "Options:\n  jobs <N>  Number of jobs",
        "  -a  First\n  b   Second",
        "--[no-]color  Paint",
        "-j, --jobs N  Jobs\n-j, --json  JSON",
        "--jobs N  Jobs [type: integer]",
        "--loud  Shout [possible values: a, b]",
        "<FROM> <TO>  Ends",
        "--size [W] <H>  Size",
        "--to <>  Where",
        "Only prose",
    ];
    let report: Vec<_> = helps.iter().map(|help| format!("{help:?}\n{}\n", problems(help).join("\n"))).collect();
    insta::assert_snapshot!(report.join("\n"));
}

#[test]
fn a_bad_row_stops_agents_and_not_people() {
    let describe = || rows("--loud use capitals");
    for flag in ["--agent-help", "--agent-out", "--agent-check", "--agent-catalog"] {
        let exit = agent_help_manual::try_intercept_from(describe, ["tool", flag], &Options::new()).unwrap_err();
        assert!(exit.code() != 0 && exit.stdout().contains("the row `--loud use capitals`"), "{}", exit.stdout());
    }
    assert!(agent_help_manual::try_intercept_from(describe, ["tool", "--loud"], &Options::new()).is_ok());
    assert!(agent_help_manual::help(describe, ["tool"], &Options::new()).stdout().contains("--loud use capitals"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 400, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_page_or_an_error(
        help in r"(-|--|-a|é|N|x|[ \t\n,|=:<>\[\]{}/\u{a0}]|  |\.\.\.|\[default: |Options:\n|Usage:){0,24}",
    ) {
        let page = answer(&rows(&help), "--agent-help");
        prop_assert!(page.starts_with("ah2 tool") || page.starts_with("err bad_annotation"), "{page}");
    }
}
