//! Seeded programs and command lines on every parser.
//!
//! `SEEDS=100..5000` tries other programs, and `TEST_SHELL='pwsh -NoProfile -File'` another shell than `sh`.

#![cfg(unix)]

mod lines;
mod next;
mod programs;
mod rules;
mod shells;
mod shrink;

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use agent_help_differential::{Cmd, Parser, Setting};
use agent_help_testkit::words;
use fastrand::Rng;
use rules::{Broken, Case, Seen};

const LINES_FOR_EACH_PROGRAM: usize = 12;
/// How many failures of each rule are made small and shown.
const SHOWN: usize = 4;

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(seeds) = std::env::var("SEEDS") else { return usual };
    let (start, end) = seeds.split_once("..").expect("SEEDS is a range, such as 100..5000");
    start.parse().unwrap()..end.parse().unwrap()
}

/// A parser panics at a definition that it does not allow, and such a program is left out.
fn silence_parsers() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            if !info.location().is_some_and(|at| at.file().contains("clap_builder") || at.file().contains("bpaf-")) {
                usual(info);
            }
        }));
    });
}

fn is_allowed(parser: Parser, program: &Cmd) -> bool {
    let page =
        words(if program.is(Setting::NoBinaryName) { "--help-dump-opencli" } else { "tool --help-dump-opencli" });
    // This document builds every command, hidden ones too, and finds an annotation that names nothing.
    catch_unwind(|| parser.run(program, &page).is_err_and(|exit| exit.code() == 0)).unwrap_or(false)
}

fn check(case: &Case, seen: &mut Seen) -> Result<(), Broken> {
    let outcome = catch_unwind(AssertUnwindSafe(|| case.check(seen)));
    outcome.unwrap_or_else(|_| match catch_unwind(|| case.truth()) {
        Ok(_) => Err(("nothing panics", String::new())),
        Err(_) => Ok(()),
    })
}

/// Checks every rule, and fails with the smallest cases that break each.
fn explore(parser: Parser, seeds: Range<u64>) -> Seen {
    silence_parsers();
    let (mut seen, mut failures, mut report) = (Seen::default(), BTreeMap::<_, usize>::new(), String::new());
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let mut candidates = std::iter::repeat_with(|| programs::program(parser, &mut rng)).take(100);
        let program = candidates.find(|program| is_allowed(parser, program)).expect("most programs are allowed");
        for _ in 0..LINES_FOR_EACH_PROGRAM {
            let case = Case { parser, line: lines::line(parser, &program, &mut rng), program: program.clone() };
            let Err((rule, _)) = check(&case, &mut seen) else { continue };
            let count = failures.entry(rule).or_default();
            *count += 1;
            if *count <= SHOWN {
                let broken = |case: &Case| check(case, &mut Seen::default()).err().filter(|(other, _)| *other == rule);
                let case = shrink::smallest(case, |case| is_allowed(parser, &case.program) && broken(case).is_some());
                let what = broken(&case).unwrap_or_default().1;
                report +=
                    &format!("\n{rule} (seed {seed})\n  {}\n  {:?}\n  {what}", shrink::shown(&case.program), case.line);
            }
            break;
        }
    }
    println!("{parser:?}: {:?}, and {} commands", seen.events, seen.commands.len());
    assert!(failures.is_empty(), "{failures:?}{report}");
    seen
}

/// The commands that start with a program's name, which an applet's or a REPL's do not.
fn of_programs(seen: &Seen) -> Vec<&String> {
    seen.commands.iter().filter(|command| command.starts_with("tool ")).collect()
}

fn keeps_every_rule(parser: Parser) {
    let seen = explore(parser, seeds(0..100));
    assert_eq!(seen.events.len(), 10, "some rule was never put to the test: {:?}", seen.events);
    shells::assert_split_alike(&of_programs(&seen));
}

#[test]
fn clap_programs_keep_every_rule() {
    keeps_every_rule(Parser::Clap);
}

#[test]
fn argh_programs_keep_every_rule() {
    keeps_every_rule(Parser::Argh);
}

#[test]
fn bpaf_programs_keep_every_rule() {
    keeps_every_rule(Parser::Bpaf);
}

#[test]
fn pico_programs_keep_every_rule() {
    keeps_every_rule(Parser::Pico);
}

#[test]
fn lexopt_programs_keep_every_rule() {
    keeps_every_rule(Parser::Lexopt);
}
