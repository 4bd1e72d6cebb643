//! An error is never worse than the parser's own.

use agent_help_differential::Trait::*;
use agent_help_differential::{Cmd, Parser};

use crate::{assert_has, assert_lacks, on_each, root};

#[test]
fn it_lists_the_values_that_pages_hide() {
    on_each(&root(&[]).arg("--clay", &[Value, Choices, HideChoices]), |tool| {
        for line in ["tool --clay pink --agent-out", "tool --agent-out --clay"] {
            assert_has(&tool.answer(line), "hint --clay enum(red|green|blue)");
        }
    });
}

#[test]
fn a_value_that_must_be_attached_gets_that_mend() {
    for traits in [&[Value, RequireEquals][..], &[Value, RequireEquals, OptionalValue]] {
        let command = |name| Cmd::new(name, &[]).arg("--progress", traits);
        for program in [command("tool"), command("tool").child(Cmd::new("list", &[]))] {
            on_each(&program, |tool| {
                assert_has(&tool.answer("tool --progress false --agent-out"), "hint attach the value with =");
            });
        }
    }
}

#[test]
fn a_value_with_a_dash_gets_the_mend_of_two_dashes() {
    on_each(&root(&[]).child(Cmd::new("say", &[]).arg("text", &[Required])), |tool| {
        // bpaf reads a number as a value.
        if tool.alone("tool say -5").is_err() {
            assert_has(&tool.answer("tool say -5 --agent-out"), "then --, then the value");
        }
        assert_eq!(tool.parsed("tool say --agent-out -- -5").values("text"), ["-5"]);
    });
}

#[test]
fn did_you_mean_is_said_once() {
    on_each(&root(&[]).arg("--color", &[Value, Choices]).arg("--colon", &[]), |tool| {
        let flags = "\nhint did you mean --color enum(red|green|blue) or --colon\nuse ";
        assert_has(&tool.answer("tool --colo red --agent-out"), flags);
        assert_eq!(tool.answer("tool --color gren --agent-out").matches("did you mean").count(), 1);
    });
}

#[test]
fn of_many_names_it_lists_those_that_are_alike() {
    let names = (0..30).map(|number| &*format!("x{number}").leak()).chain(["status", "remote-branch"]);
    on_each(&names.fold(root(&[]), |program, name| program.child(Cmd::new(name, &[]))), |tool| {
        for (typed, alike) in [("start", "status"), ("branch", "remote-branch")] {
            let hints = format!("hint did you mean {alike}\nhint tool --agent-help lists them");
            assert_has(&tool.answer(&format!("tool {typed} --agent-out")), &hints);
        }
    });
}

#[test]
fn a_flag_without_its_command_is_sent_to_it() {
    on_each(&root(&[]).child(Cmd::new("list", &[]).arg("--all", &[])).child(Cmd::new("show", &[])), |tool| {
        assert_has(&tool.answer("tool --all --agent-out"), "hint put it after list\n");
    });
}

#[test]
fn two_dashes_before_a_flag_are_to_blame() {
    on_each(&root(&[]).arg("--all", &[]), |tool| {
        assert_has(&tool.answer("tool --agent-out -- --all"), "hint remove the -- before it");
    });
}

#[test]
fn an_alias_with_no_value_is_not_called_unknown() {
    on_each(&root(&[]).arg("--db", &[Value, Alias("--store")]), |tool| {
        assert_lacks(&tool.answer("tool --agent-out --store"), "unknown_flag");
    });
}

#[test]
fn a_retry_loses_no_letter() {
    on_each(&root(&[]).arg("--all", &[Short('a')]), |tool| assert_lacks(&tool.answer("tool -az --agent-out"), "next"));
}

/// Each feature of pico-args makes one of these valid, and `.ci/run` tries each feature.
#[test]
fn joined_words_are_parted_only_for_a_parser_that_does_not_read_them() {
    let program = root(&[]).arg("--global", &[Short('g')]).arg("--force", &[Short('f')]);
    let program = program.arg("--jobs", &[Value, Int, Short('j')]).arg("--name", &[Value, Required]);
    on_each(&program, |tool| {
        for (joined, name, parted) in
            [("-gf", "-gf", "-g -f"), ("--jobs=4", "--jobs", "--jobs 4"), ("-j4", "-j", "-j 4")]
        {
            let line = format!("tool {joined} --name a --agent-out");
            if tool.alone(&format!("tool {joined} --name a")).is_ok() {
                assert_ne!(tool.parser, Parser::Argh);
                assert_has(&tool.answer(&format!("tool {joined} --agent-out")), "err missing_flag flag=--name");
            } else {
                let retry =
                    format!("err unknown_flag flag={name}\nnext retry \"tool {parted} --name a --agent-out\"\n");
                assert_eq!(tool.answer(&line), retry);
            }
        }
    });
}
