//! On every parser, the pages and answers of generated programs keep their authors' words.

mod judge;
mod parsers;
mod program;

use std::cell::RefCell;

use agent_help_core::read;
use agent_help_testkit::answer;
use agent_help_testkit::argv::seeded;
use judge::{Tally, declared_flag, judge};
use parsers::PARSERS;
use program::Node;
use proptest::prelude::*;
use proptest::test_runner::{Config, TestError, TestRunner};

const LONGEST_INDEX: usize = 8_000;

/// Questions that match a command, a flag, prose in two other scripts, and nothing.
const QUESTIONS: [&str; 5] = ["prune the snapshot", "timeout in milliseconds", "alle Dateien", "删除快照", "zzyzx"];

/// Asks each of the first `most` commands for its page, for all of it, and the questions.
fn examine(root: &Node, most: usize, tally: &mut Tally) -> Result<(), TestCaseError> {
    for (parser, declare) in PARSERS {
        let program = declare(root);
        for (place, (path, command)) in root.commands().into_iter().take(most).enumerate() {
            let mut ask = |flag: &str| {
                let argv = [&["t"], &path[..], &[flag]].concat();
                // This also lints the page.
                let page = answer(program(argv.clone()));
                let fault = |what| TestCaseError::fail(format!("{parser}: {}: {what}\n{page}", argv.join(" ")));
                judge(root, &page, tally).map_err(fault)?;
                if flag == "--agent-help" {
                    is_complete(command, &page).map_err(fault)?;
                }
                Ok::<_, TestCaseError>(())
            };
            ask("--agent-help")?;
            ask("--agent-help=all")?;
            // A command's answers differ little, so each gets one question in turn.
            let questions = if path.is_empty() { &QUESTIONS[..] } else { &QUESTIONS[place % QUESTIONS.len()..][..1] };
            for question in questions {
                ask(&format!("--agent-help={question}"))?;
            }
        }
    }
    Ok(())
}

/// A group's index is within its limit, and any other command's page describes each of its flags.
fn is_complete(command: &Node, page: &str) -> Result<(), String> {
    if !command.children.is_empty() {
        return (page.len() <= LONGEST_INDEX).then_some(()).ok_or(format!("the index has {} bytes", page.len()));
    }
    let described: Vec<_> = read::records(page).filter_map(|record| declared_flag(&record)).collect();
    let missing = command.flags.iter().find(|flag| !described.contains(&&*format!("--{}", flag.name)));
    missing.map_or(Ok(()), |flag| Err(format!("--{} has no record", flag.name)))
}

/// Examines `cases` of the `programs`. `PROPTEST_CASES` asks for more.
fn tally_of(programs: impl Strategy<Value = Node>, cases: u32, most: usize) -> Tally {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().expect("a number of cases"));
    // The fault names its page, which is easier to read than even a shrunken program.
    let mut runner = TestRunner::new(Config { max_shrink_iters: 0, ..seeded(cases) });
    let tally = RefCell::default();
    match runner.run(&programs, |root| examine(&root, most, &mut tally.borrow_mut())) {
        Ok(()) => tally.into_inner(),
        Err(TestError::Fail(reason, _) | TestError::Abort(reason)) => panic!("{reason}"),
    }
}

#[test]
fn every_description_starts_with_the_first_paragraph_and_a_shortened_one_is_marked() {
    let tally = tally_of(program::nested(), 24, usize::MAX);
    assert!(tally.whole > 0 && tally.shortened > 0 && tally.cut_summaries > 0, "{tally:?}");
}

#[test]
fn an_index_of_hundreds_of_commands_stays_within_its_limit() {
    let tally = tally_of(program::wide(), 6, 3);
    assert!(tally.cut_summaries > 0 && tally.lists_of_names > 0, "{tally:?}");
}
