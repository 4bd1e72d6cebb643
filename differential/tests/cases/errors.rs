//! An error is never worse than the parser's own.

use agent_help_differential::Trait::*;
use agent_help_differential::{Cmd, Parser};

use crate::{assert_has, on_each, root};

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
    let program = root(&[]).arg("--color", &[Value, Choices, Alias("--colour")]).arg("--colors", &[]);
    for program in [program, root(&[]).arg("--color", &[Value, Choices]).arg("--colors", &[])] {
        on_each(&program, |tool| {
            for line in ["tool --colr red --agent-out", "tool --color gren --agent-out"] {
                let error = tool.answer(line);
                assert_eq!(error.matches("did you mean").count(), 1, "{error}");
            }
        });
    }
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
