//! Only plain values are repeated.

use agent_help_core::Effect::Read;
use agent_help_core::{Call, Failure, More};
use agent_help_differential::Setting::*;
use agent_help_differential::Trait::{self, *};
use agent_help_differential::{Cmd, Parser};

use crate::{assert_has, assert_lacks, on_each, root, with_variable};

const AGAIN: &str = "hint run your command again with --cursor n_8";

#[test]
fn a_credential_is_in_no_next_retry_or_error() {
    let list = Cmd::new("list", &[Does(Read)]).arg("--cursor", &[Value]).arg("--limit", &[Value, Int]);
    let program = root(&[]).arg("--header", &[Value, Short('H')]).arg("--user", &[Value, Short('u')]);
    let program = ["--set", "--pass", "--jwt", "--url"].into_iter().fold(program, |it, flag| it.arg(flag, &[Value]));
    on_each(&program.child(list).child(Cmd::new("show", &[Does(Read)])), |tool| {
        for given in [
            "-H 'Authorization: Bearer S3NT'",
            "--set password=S3NT",
            "-u me:S3NT",
            "--pass S3NT",
            "--jwt S3NT",
            "--url 'https://host/a?sig=S3NT'",
        ] {
            let line = format!("tool {given} list --agent-out");
            assert_eq!(tool.more(&line, More::cursor("--cursor", "n_8")), AGAIN);
            let suggestion = tool.call(&line, Call::new("show"));
            assert_has(&suggestion, "hint then: run show, with your own --");
            let error = tool.answer(&format!("tool {given} list --limt 1 --agent-out"));
            assert_has(&error, "hint did you mean --limit");
            let failure = tool.reply(&line, Failure::new("failed").field("msg", format!("cannot use {given}")));
            assert_lacks(&[suggestion, error, failure].concat(), "S3NT");
        }
        let retry = tool.answer("tool -u me list --limt 1 --agent-out");
        assert_has(&retry, "next retry \"tool -u me list --limit 1 --agent-out\"");
    });
}

#[test]
fn a_default_is_shown_whole_or_left_out() {
    let program = root(&[])
        .arg("--dsn", &[Value, Default("host=db password=S3NT")])
        .arg("--image", &[Value, Default("docker://nginx:1.27@sha256:0a1b")])
        .arg("--host", &[Value, Default("localhost:5432")]);
    on_each(&program, |tool| {
        for flag in ["--agent-help", "--agent-help=all", "--agent-catalog", "--jelp-all", "--help-dump-opencli"] {
            let page = tool.answer(&format!("tool {flag}"));
            assert_lacks(&page, "S3NT");
            assert_lacks(&page, "***");
            assert_eq!(page.contains("nginx"), page.contains("docker://nginx:1.27@sha256:0a1b"), "{page}");
            assert!(page.contains("localhost:5432") || flag == "--help-dump-opencli", "{page}");
        }
    });
}

#[test]
fn a_password_in_the_environment_garbles_no_command() {
    let program = root(&[]).arg("--password", &[Value, Env("PGPASSWORD")]);
    let program = program.child(Cmd::new("list", &[])).child(Cmd::new("create", &[]).arg("name", &[Required]));
    with_variable("PGPASSWORD", "postgres", || {
        on_each(&program, |tool| {
            let suggestion = tool.call("tool list --agent-out", Call::new("create").arg("postgres-backup"));
            assert_eq!(suggestion, "hint then: run create _, with your own PGPASSWORD");
        });
    });
}

/// The secret is in no output, and the other word is, so each is bound as the parser binds it.
fn assert_bound(program: &Cmd, words: &str, plain: Option<&str>) {
    on_each(program, |tool| {
        let line = format!("tool --agent-out {words}");
        assert_eq!(tool.parsed(&line).values("word"), ["S3NT"]);
        assert_eq!(tool.more(&line, More::cursor("--cursor", "n_8")), AGAIN);
        let failure = tool.reply(&line, Failure::new("failed").field("msg", words));
        assert_lacks(&failure, "S3NT");
        plain.into_iter().for_each(|plain| assert_has(&failure, plain));
    });
}

#[test]
fn positionals_go_by_their_index() {
    let program = root(&[Indexed]).arg("--cursor", &[Value]).arg("user", &[Required]);
    assert_bound(&program.arg("word", &[Required, Secret(true)]), "alice S3NT", Some("alice"));
}

#[test]
fn two_dashes_skip_a_positional_that_may_be_missing() {
    let program = root(&[MissingPositional]).arg("--cursor", &[Value]).arg("user", &[]).arg("group", &[]);
    let program = program.arg("word", &[Repeat, Secret(true)]);
    assert_bound(&program, "alice -- S3NT", Some("alice"));
    assert_bound(&program, "-- S3NT", None);
}

#[test]
fn a_switch_may_take_a_value() {
    let program = root(&[]).arg("--cursor", &[Value]).arg("--all", &[BoolValue]).arg("word", &[Secret(true)]);
    assert_bound(&program, "--all true S3NT", Some("true"));
}

#[test]
fn help_is_a_value_where_it_is_no_trigger() {
    let login =
        |traits: &[Trait]| root(&[NoHelpWord]).arg("--cursor", &[Value]).arg("user", &[Required]).arg("word", traits);
    assert_bound(&login(&[Required, Secret(true)]), "help S3NT", Some("help"));
    on_each(&login(&[]), |tool| {
        assert_has(&tool.answer("tool -h --agent-out"), "ah2 tool");
        let next = tool.more("tool help --agent-out", More::cursor("--cursor", "n_8"));
        let is_exact = next == "next \"tool help --cursor n_8 --agent-out\"";
        assert!(is_exact || tool.parser == Parser::Argh && next == AGAIN, "{next}");
    });
}

#[test]
fn a_flag_subcommand_may_take_its_own_word_for_a_value() {
    let add = Cmd::new("add", &[AsFlag('A')]).arg("--cursor", &[Value]).arg("user", &[Required, HyphenValues]);
    let program = root(&[]).child(add.arg("word", &[Required, Secret(true)]));
    on_each(&program, |tool| {
        let line = "tool -Ah S3NT --agent-out";
        assert_eq!(tool.parsed(line).values("word"), ["S3NT"]);
        assert_lacks(&tool.reply(line, Failure::new("failed").field("msg", "cannot use S3NT")), "S3NT");
    });
}
