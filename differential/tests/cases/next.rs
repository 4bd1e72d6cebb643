//! A `next` is exact, or it is a `hint`.

use agent_help_core::Effect::{Read, Write};
use agent_help_core::{Call, More};
use agent_help_differential::Cmd;
use agent_help_differential::Setting::*;
use agent_help_differential::Trait::*;

use crate::{assert_has, assert_lacks, on_each, root, with_variable};

fn notes() -> Cmd {
    let list = Cmd::new("list", &[Does(Read)]).arg("--cursor", &[Value]).arg("file", &[]);
    let program = root(&[]).arg("--store", &[Value, Env("NOTES_STORE")]).arg("--url", &[Value]);
    let program = program.arg("--force-local", &[]).arg("--token-symbol", &[Value]);
    program.child(list).child(Cmd::new("show", &[Does(Read)]).arg("id", &[Required]))
}

fn show() -> Call {
    Call::new("show").arg("n_1")
}

fn cursor() -> More {
    More::cursor("--cursor", "n_8")
}

const AGAIN: &str = "hint run your command again with --cursor n_8";

#[test]
fn plain_words_give_exact_commands() {
    on_each(&notes(), |tool| {
        let line = "tool --store 'my work.json' list a --agent-out";
        assert_eq!(
            tool.more(line, cursor()),
            r#"next "tool --store \"my work.json\" list a --cursor n_8 --agent-out""#
        );
        assert_eq!(tool.call(line, show()), r#"next then "tool --store \"my work.json\" show n_1 --agent-out""#);
    });
}

#[test]
fn a_target_from_the_environment_is_named_in_a_hint() {
    with_variable("NOTES_STORE", "work.json", || {
        on_each(&notes(), |tool| {
            assert_eq!(
                tool.call("tool list --agent-out", show()),
                "hint then: run show n_1, with your own NOTES_STORE"
            );
            assert_eq!(tool.more("tool list --agent-out", cursor()), AGAIN);
        });
    });
}

#[test]
fn a_siblings_flags_of_the_same_names_are_the_handlers_to_settle() {
    let command = |name| Cmd::new(name, &[]).arg("--db", &[Value]).arg("--dry-run", &[]);
    on_each(&root(&[]).child(command("list")).child(command("add")), |tool| {
        let line = "tool list --db staging --dry-run --agent-out";
        let hint = "hint then: run add, with your own --db, --dry-run where that applies";
        assert_eq!(tool.call(line, Call::new("add")), hint);
        let settled = Call::new("add").option("--db", "staging").without("--dry-run");
        assert_eq!(tool.call(line, settled), "next then \"tool add --db staging --agent-out\"");
    });
}

#[test]
fn nothing_is_dropped_for_how_it_looks() {
    on_each(&notes(), |tool| {
        for given in ["--url ssh://deployment-service@staging/db", "--force-local", "--token-symbol ETH"] {
            let flag = given.split(' ').next().unwrap();
            let hint = format!("hint then: run show n_1, with your own {flag} where that applies");
            assert_eq!(tool.call(&format!("tool {given} list --agent-out"), show()), hint);
        }
    });
}

#[test]
fn what_another_shell_or_a_second_run_would_misread_is_a_hint() {
    on_each(&notes(), |tool| {
        for value in [r"'C:\Users\me'", "@x", "'$HOME'", "50%", "/dev/stdin", "-- -"] {
            assert_eq!(tool.more(&format!("tool list --agent-out {value}"), cursor()), AGAIN, "{value}");
        }
        assert_has(&tool.call("tool list --agent-out", Call::new("show").arg(r"C:\Users\me")), "hint then: run show");
        let quoted = r#"next then "tool show \"@x\" --agent-out""#;
        assert_eq!(tool.call("tool list --agent-out", Call::new("show").arg("@x")), quoted);
    });
}

#[test]
fn a_continuation_that_would_conflict_says_what_to_leave_out() {
    on_each(&root(&[]).arg("--all", &[ConflictsWith("--limit")]).arg("--limit", &[Value]), |tool| {
        let hint = "hint run your command again with --all and without --limit";
        assert_eq!(tool.more("tool --limit 5 --agent-out", More::switch("--all")), hint);
    });
}

#[test]
fn a_program_that_was_called_by_a_path_is_printed_with_it() {
    on_each(&notes(), |tool| {
        assert_eq!(
            tool.more("./bin/tool list --agent-out", cursor()),
            "next \"./bin/tool list --cursor n_8 --agent-out\""
        );
        assert_eq!(tool.call("./bin/tool list --agent-out", show()), "next then \"./bin/tool show n_1 --agent-out\"");
        assert_eq!(tool.more("'./my bin/tool' list --agent-out", cursor()), AGAIN);
    });
}

#[test]
fn a_guess_is_retried_only_if_it_is_alone_and_reads() {
    let service = |name, effect| Cmd::new(name, &[Does(effect)]).arg("--force", &[]).arg("name", &[Required]);
    on_each(&root(&[]).child(service("start", Write)).child(service("status", Read)), |tool| {
        let between = tool.answer("tool stat web --agent-out");
        assert_has(&between, "hint did you mean start|status");
        let forced = tool.answer("tool start web --forc --agent-out");
        assert_has(&forced, "hint did you mean --force");
        assert_lacks(&[between, forced].concat(), "next");
        assert_has(&tool.answer("tool statsu web --agent-out"), "next retry \"tool status web --agent-out\"");
    });
}

#[test]
fn a_guess_that_sets_a_writing_flag_is_not_retried() {
    on_each(&root(&[Does(Read)]).arg("--fix", &[]).arg("--save", &[Raises(Write), ImpliedBy("--fix")]), |tool| {
        assert_has(&tool.answer("tool --fi --agent-out"), "hint did you mean --fix");
    });
}

#[test]
fn a_flag_is_not_moved_where_it_would_mean_something_else() {
    let program = root(&[]).arg("--name", &[Value, Short('n')]).arg("--verbose", &[Short('v')]);
    let clean = Cmd::new("clean", &[Does(Read)]).arg("folder", &[]);
    on_each(&program.child(clean).child(Cmd::new("exec", &[Does(Read)]).arg("words", &[Repeat])), |tool| {
        for line in ["tool clean -n build", "tool exec node -v"] {
            match tool.alone(line) {
                // This parser finds the root's flags wherever they stand.
                Ok(parsed) => assert_eq!(tool.parsed(&format!("{line} --agent-out")), parsed),
                Err(_) => {
                    let error = tool.answer(&format!("{line} --agent-out"));
                    assert_has(&error, "err misplaced_flag");
                    assert_has(&error, "hint if it is a value");
                    assert_lacks(&error, "next");
                }
            }
        }
    });
}

#[test]
fn a_repeated_flag_stays_out_of_a_command_whose_words_must_stand_together() {
    let status = Cmd::new("status", &[Chained]).child(Cmd::new("exec", &[]).arg("--tag", &[Required, Value]));
    on_each(&root(&[]).arg("--name", &[Value]).child(status).child(Cmd::new("start", &[])), |tool| {
        let next = tool.call("tool start --name a --agent-out", Call::new("status exec").option("--tag", "b"));
        assert_eq!(next, "next then \"tool --name a status exec --tag b --agent-out\"");
    });
}

#[test]
fn an_added_flag_does_not_part_the_values_of_a_positional() {
    on_each(&root(&[LastFlagWins]).arg("--cursor", &[Value]).arg("files", &[ManyValues]), |tool| {
        let next = tool.more("tool a --agent-out b", More::cursor("--cursor", "n_8"));
        assert_eq!(next, "next \"tool --cursor n_8 a --agent-out b\"");
    });
}
