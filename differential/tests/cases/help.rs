//! Asking for help never runs a handler.

use agent_help_core::Effect::{Destructive, Read, Write};
use agent_help_differential::Setting::*;
use agent_help_differential::Trait::{self, *};
use agent_help_differential::{Cmd, Parser};

use crate::{assert_has, assert_lacks, on_each, root};

/// Each way for a positional to take every later word.
const GREEDY: [&[Trait]; 2] = [&[Repeat, Trailing], &[Repeat, HyphenValues]];

#[test]
fn help_after_a_greedy_positional_gives_the_page() {
    for traits in [GREEDY[0], GREEDY[1], &[Repeat]] {
        on_each(&root(&[Does(Write)]).arg("--fix", &[]).arg("paths", traits), |tool| {
            assert_has(&tool.answer("tool --fix . --agent-help"), "ah2 tool");
            assert_eq!(tool.parsed("tool -- . --agent-help").values("paths"), [".", "--agent-help"]);
        });
    }
}

#[test]
fn agent_out_after_a_greedy_positional_is_refused_with_both_mends() {
    for traits in GREEDY {
        let rm = Cmd::new("rm", &[Confirm("--yes")]).arg("--yes", &[]).arg("paths", traits);
        on_each(&root(&[]).child(rm), |tool| {
            let error = tool.answer("tool rm a --agent-out");
            for part in ["err misplaced_flag flag=--agent-out", "right after the command's name", "put -- before"] {
                assert_has(&error, part);
            }
            assert_has(&tool.answer("tool rm --agent-out a"), "err confirmation_required");
        });
    }
}

#[test]
fn our_word_is_ours_among_words_that_are_no_command() {
    let rm = root(&[Confirm("--yes")]).arg("--yes", &[]).arg("paths", &[Repeat, Trailing, ChildCommand(false)]);
    on_each(&rm, |tool| {
        assert_has(&tool.answer("tool a --agent-out"), "err confirmation_required");
        assert_eq!(tool.parsed("tool --yes a --agent-out").values("paths"), ["a"]);
    });
}

#[test]
fn a_known_child_command_gets_our_word() {
    for mark in [ChildCommand(true), CommandHint] {
        on_each(&root(&[]).arg("words", &[Repeat, Trailing, mark]), |tool| {
            assert_eq!(tool.parsed("tool child --agent-help").values("words"), ["child", "--agent-help"]);
        });
    }
    on_each(&root(&[External]).child(Cmd::new("list", &[])), |tool| {
        assert_eq!(tool.parsed("tool plugin --agent-help").values(""), ["plugin", "--agent-help"]);
    });
}

#[test]
fn a_flag_takes_our_word_only_on_a_command_that_is_not_destructive() {
    for traits in [&[Value][..], &[Value, HyphenValues]] {
        let command = |name, effect| Cmd::new(name, &[Does(effect)]).arg("--text", traits);
        on_each(&root(&[]).child(command("find", Read)).child(command("wipe", Destructive)), |tool| {
            assert_has(&tool.answer("tool wipe --text --agent-help"), "ah2 tool wipe");
            let error = tool.answer("tool wipe --text --agent-out");
            assert!(error.starts_with("err missing_value") || error.contains("needs a value"), "{error}");
            let line = "tool find --text --agent-help";
            match tool.alone(line) {
                Ok(parsed) => assert_eq!(tool.parsed(line), parsed),
                Err(_) => assert_has(&tool.answer(line), "ah2 tool find"),
            }
        });
    }
}

#[test]
fn the_strict_test_asks_whether_words_are_a_child_command() {
    let complaint = |parser: Parser, program: &Cmd| parser.verify(program, true).unwrap_err().to_string();
    for traits in GREEDY {
        on_each(&root(&[]).arg("words", traits), |tool| {
            assert_has(&complaint(tool.parser, tool.program), "say with `child_command`");
            let said = root(&[]).arg("words", &[traits, &[ChildCommand(false)]].concat());
            assert_lacks(&complaint(tool.parser, &said), "child_command");
        });
    }
}
