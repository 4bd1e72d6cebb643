//! The four parsers of `mem` without a process: drift, mutations, and the pass-through property.

use std::ffi::OsString;

use agent_help_core::Exit;
use agent_help_examples::parsers::{with_argh, with_bpaf, with_clap, with_pico};
use agent_help_examples::{Invocation, options};
use agent_help_testkit::argv::{seeded, with_ours, without_breadcrumb, words};
use agent_help_testkit::invocation::Subject;
use agent_help_testkit::{answer, mutation};
use argh::FromArgs;
use clap::{CommandFactory, Parser};
use proptest::prelude::*;

use crate::MEMS;

fn through_adapter(program: &str, words: &[OsString]) -> Result<Option<Invocation>, Exit> {
    let argv = [&["mem".into()], words].concat();
    match program {
        "mem-clap" => {
            agent_help_clap::try_parse_from::<with_clap::Cli>(argv, &options()).map(|(cli, _)| Some(cli.into()))
        }
        "mem-argh" => agent_help_argh::try_from_args::<with_argh::Cli>(argv, &with_argh::options())
            .map(|(cli, _)| Some(cli.into())),
        "mem-bpaf" => {
            agent_help_bpaf::try_run_from(with_bpaf::cli, argv, &with_bpaf::options()).map(|(cli, _)| Some(cli))
        }
        _ => {
            let (args, out) = agent_help_manual::try_intercept_from(with_pico::describe, argv, &options())?;
            with_pico::parse(args).map_err(|error| agent_help_manual::refuse(&out, error))
        }
    }
}

/// What the parser alone gives, or prints and exits with.
fn plain(program: &str, words: &[OsString]) -> Result<Option<Invocation>, (String, i32)> {
    match program {
        "mem-clap" => {
            let parsed = with_clap::Cli::try_parse_from([&["mem".into()], words].concat());
            parsed.map(|cli| Some(cli.into())).map_err(|error| (error.to_string(), error.exit_code()))
        }
        "mem-argh" => {
            let words: Vec<&str> = words.iter().map(utf8).collect::<Result<_, _>>()?;
            with_argh::Cli::from_args(&["mem"], &words).map(|cli| Some(cli.into())).map_err(|exit| match exit.status {
                Ok(()) => (format!("{}\n", exit.output), 0),
                Err(()) => (format!("{}\nRun mem --help for more information.\n", exit.output), 1),
            })
        }
        "mem-bpaf" => {
            with_bpaf::cli().run_inner(bpaf::Args::from(words).set_name("mem")).map(Some).map_err(|stop| match stop {
                bpaf::ParseFailure::Stderr(_) => (format!("Error: {}\n", stop.unwrap_stderr()), 1),
                _ => (format!("{}\n", stop.unwrap_stdout()), 0),
            })
        }
        _ => with_pico::parse(words.to_vec()).map_err(|error| (format!("error: {error}\n"), 2)),
    }
}

fn utf8(word: &OsString) -> Result<&str, (String, i32)> {
    word.to_str().ok_or_else(|| (format!("Invalid utf8: {}\n", word.to_string_lossy()), 1))
}

#[test]
fn every_description_is_true_and_whole() {
    agent_help_clap::verify_strict(with_clap::Cli::command(), &options()).unwrap();
    agent_help_argh::verify_strict::<with_argh::Cli>(&with_argh::options()).unwrap();
    agent_help_bpaf::verify_strict(with_bpaf::cli, &with_bpaf::options()).unwrap();
    agent_help_manual::verify_strict(with_pico::describe, with_pico::parse, &options()).unwrap();
}

#[test]
fn errors_name_the_right_culprit() {
    for program in MEMS {
        let run =
            |words: &[String]| through_adapter(program, &words.iter().map(Into::into).collect::<Vec<_>>()).map(drop);
        let grades = mutation::grade(&Subject::new(&run, &[]));
        println!(
            "{program}: {:.1}% of {} errors, {} retries",
            grades.rate() * 100.0,
            grades.errors.len(),
            grades.retries
        );
        assert!(grades.errors.len() > 40 && grades.rate() >= 0.97, "{program}:\n{}", grades.wrong.join("\n"));
    }
}

const OWN: [&str; 17] = [
    "node",
    "add",
    "list",
    "rm",
    "d",
    "search",
    "show",
    "n_1",
    "--type",
    "fact",
    "--tag",
    "a:b",
    "--limit",
    "--limit=2",
    "--store",
    "--yes",
    "--json",
];

/// Mostly lines that start with a command, or few would get past the root.
fn lines() -> impl Strategy<Value = Vec<OsString>> {
    let starts = prop::sample::select(&["", "node add x", "node list", "node rm", "search", "show"][..]);
    (starts, words(&OWN, 4)).prop_map(|(start, rest)| start.split_whitespace().map(Into::into).chain(rest).collect())
}

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn without_our_flags_a_run_is_the_parsers_own(words in lines()) {
        for program in MEMS {
            let seen = through_adapter(program, &words)
                .map_err(|exit| (without_breadcrumb(&(exit.stdout() + &exit.stderr())).to_owned(), exit.code()));
            prop_assert_eq!(format!("{seen:?}"), format!("{:?}", plain(program, &words)), "{}", program);
        }
    }

    #[test]
    fn with_our_flags_nothing_panics_and_every_record_lints(words in with_ours(lines())) {
        for exit in MEMS.into_iter().filter_map(|program| through_adapter(program, &words).err()) {
            if ["ah", "err "].iter().any(|start| exit.stdout().starts_with(start)) {
                answer::<()>(Err(exit));
            }
        }
    }
}
