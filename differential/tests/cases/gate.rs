//! The gate goes by what the parser parsed, and fails closed.

use agent_help_core::Effect::{Destructive, Read};
use agent_help_differential::Setting::{self, *};
use agent_help_differential::Trait::*;
use agent_help_differential::{Cmd, Parser};

use crate::{Tool, assert_has, on_each, root};

fn remove(settings: &[Setting]) -> Cmd {
    Cmd::new("remove", &[settings, &[Does(Destructive), Confirm("--yes")]].concat())
        .arg("--yes", &[])
        .arg("id", &[Required])
}

/// No handler runs, and the gate says why wherever the parser would have run one that destroys.
#[track_caller]
fn assert_stopped(tool: Tool<'_>, words: &str) {
    let would_destroy = tool.alone(&format!("tool {words}")).is_ok_and(|it| it.is_unconfirmed(tool.program, false));
    assert!(would_destroy, "the parser does not run `{words}`");
    for ours in ["--agent-out", "--agent-check"] {
        assert_has(&tool.answer(&format!("tool {ours} {words}")), "err confirmation_required");
    }
}

#[test]
fn a_confirmation_that_is_overridden_confirms_nothing() {
    let program =
        root(&[Confirm("--yes")]).arg("--yes", &[OverridesWith("--no")]).arg("--no", &[OverridesWith("--yes")]);
    on_each(&Cmd { settings: vec![Does(Destructive), Confirm("--yes")], ..program }, |tool| {
        assert_stopped(tool, "--yes --no");
        assert!(tool.parsed("tool --no --yes --agent-out").is_on("", "--yes"));
    });
}

#[test]
fn an_undeclared_child_of_a_destructive_group_is_guarded() {
    let group = Cmd::new("purge", &[Does(Destructive), Confirm("--yes")]).arg("--yes", &[]);
    let group = group.child(Cmd::new("cache", &[])).child(Cmd::new("plan", &[Does(Read)]));
    on_each(&root(&[]).child(group), |tool| {
        assert_stopped(tool, "purge cache");
        assert_eq!(tool.parsed("tool purge --yes cache --agent-out").runs, ["purge cache"]);
        assert_eq!(tool.parsed("tool purge plan --agent-out").runs, ["purge plan"]);
    });
}

#[test]
fn a_chain_cannot_hide_a_destructive_command() {
    on_each(&root(&[Chained]).child(Cmd::new("list", &[Does(Read)])).child(remove(&[])), |tool| {
        assert_stopped(tool, "list remove x");
        assert_has(&tool.answer("tool remove x --yes remove y --agent-out"), "err confirmation_required");
        assert_eq!(tool.parsed("tool remove x --yes --agent-out").runs, ["remove"]);
    });
}

#[test]
fn a_flags_alias_before_a_commands_alias_hides_nothing() {
    let program = root(&[]).arg("--db", &[Value, Alias("--store")]).arg("--verbose", &[Alias("--loud")]);
    on_each(&program.child(Cmd::new("list", &[Does(Read)])).child(remove(&[Aliased("rm")])), |tool| {
        for words in ["--loud rm x", "--store a rm x", "--store list rm x"] {
            assert_stopped(tool, words);
        }
    });
}

#[test]
fn a_required_flag_hides_no_alias() {
    on_each(&root(&[RunsAlone]).arg("--db", &[Value, Required]).child(remove(&[Aliased("rm")])), |tool| {
        assert_stopped(tool, "--db a rm x");
    });
}

#[test]
fn a_group_runs_alone_with_a_word_of_its_own() {
    for settings in [&[RunsAlone, Does(Read)][..], &[RunsAlone, Does(Read), ArgsExcludeCommands]] {
        on_each(&root(settings).arg("file", &[Required]).child(remove(&[Aliased("rm")])), |tool| {
            // A program on pico-args takes the first word for its command.
            if tool.parser != Parser::Pico {
                assert_eq!(tool.parsed("tool a.txt --agent-out").values("file"), ["a.txt"]);
            }
            assert_has(&tool.answer("tool rm x --agent-out"), "err ");
        });
    }
}

#[test]
fn a_confirming_word_after_two_dashes_is_data() {
    for traits in [&[Repeat][..], &[Repeat, HyphenValues]] {
        on_each(&root(&[Does(Destructive), Confirm("--yes")]).arg("--yes", &[]).arg("paths", traits), |tool| {
            assert_stopped(tool, "a -- --yes");
        });
    }
}

#[test]
fn a_command_after_two_dashes_is_guarded() {
    on_each(&root(&[]).child(remove(&[])), |tool| {
        let is_found = tool.alone("tool -- remove x").is_ok();
        assert_eq!(is_found, matches!(tool.parser, Parser::Argh | Parser::Lexopt));
        assert_has(&tool.answer("tool --agent-out -- remove x"), "err ");
    });
}

#[test]
fn a_command_with_no_confirming_flag_is_guarded_by_ours() {
    on_each(&root(&[]).child(Cmd::new("wipe", &[Does(Destructive), Confirm("--agent-yes")])), |tool| {
        assert_stopped(tool, "wipe");
        assert_has(&tool.answer("tool wipe --agent-out"), "add --agent-yes");
        assert_eq!(tool.parsed("tool wipe --agent-yes --agent-out").runs, ["wipe"]);
    });
}
