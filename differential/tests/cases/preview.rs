//! A dry run reads.

use agent_help_core::Effect::{Destructive, Read, Write};
use agent_help_differential::Cmd;
use agent_help_differential::Setting::{self, *};
use agent_help_differential::Trait::{self, *};

use crate::{assert_has, on_each, root};

fn prune(settings: &[Setting], dry_run: &[Trait]) -> Cmd {
    let command = Cmd::new("prune", &[&[Does(Destructive), Confirm("--yes")], settings].concat());
    root(&[]).child(command.arg("--keep", &[Value, Int]).arg("--yes", &[]).arg("--dry-run", dry_run))
}

#[test]
fn it_needs_no_confirmation_and_is_offered_by_a_refusal() {
    for traits in [&[][..], &[ConflictsWith("--yes")]] {
        on_each(&prune(&[Preview("--dry-run")], traits), |tool| {
            let preview = "tool prune --keep 3 --dry-run --agent-out";
            assert_has(&tool.answer("tool prune --keep 3 --agent-out"), &format!("next preview \"{preview}\""));
            assert!(tool.parsed(preview).is_on("prune", "--dry-run"));
            assert_has(&tool.answer("tool prune --dry-run --agent-check"), "ok check cmd=prune effect=read");
            assert_has(&tool.answer("tool prune --agent-help"), "preview=--dry-run");
            assert_has(&tool.answer("tool --agent-catalog"), "\"preview");
            tool.parser.verify(tool.program, false).unwrap();
        });
    }
}

#[test]
fn one_that_is_switched_off_is_no_dry_run() {
    on_each(&prune(&[Preview("--dry-run")], &[BoolValue]), |tool| {
        assert_has(&tool.answer("tool prune --dry-run=false --agent-out"), "err confirmation_required");
    });
}

#[test]
fn verify_finds_each_wrong_way_to_declare_it() {
    let declared = Preview("--dry-run");
    for (program, complaint) in [
        (prune(&[], &[]), "has --dry-run; declare that with `preview_with`"),
        (prune(&[declared], &[Raises(Read)]), "would lower the effect"),
        (prune(&[declared], &[Raises(Write)]), "would lower the effect"),
        (prune(&[declared, Example("prune --keep 3")], &[]), "is refused under --agent-out"),
    ] {
        on_each(&program, |tool| assert_has(&tool.parser.verify(&program, false).unwrap_err().to_string(), complaint));
    }
    for example in ["prune --dry-run", "prune --yes", "prune # asks for --yes"] {
        on_each(&prune(&[declared, Example(example)], &[]), |tool| tool.parser.verify(tool.program, false).unwrap());
    }
}
