//! What is wrong with a command's annotations, or missing from them.

use super::Strictness;
use crate::model::{Arg, Bridge, Effect};
use crate::tree::{Path, json_flag};

/// One sentence for each thing to change in the last command.
pub(super) fn faults(path: &Path<'_>, strictness: Strictness) -> Vec<String> {
    let command = path.leaf();
    let (is_strict, runs) = (strictness == Strictness::Complete, command.is_runnable());
    let none_under = |holds: &dyn Fn(&Path<'_>) -> bool| !any_under(&mut path.up_to(path.depth()), holds);
    let is_gate_idle = command.confirm.is_some() && none_under(&|path| path.guard().is_some());
    let is_preview_idle =
        command.preview.is_some() && command.is_group() && none_under(&|path| path.preview().is_some());
    let is_bridge_idle = command.bridge == Bridge::Json
        && command.is_group()
        && none_under(&|path| path.find(json_flag(command).0).is_some());
    let has_dry_run =
        ["--dry-run", "--dryrun"].iter().any(|name| path.find(name).is_some_and(|place| path.can_take(place)));
    let checks = [
        (is_gate_idle, "confirm_with guards nothing; declare a command that accepts the flag `destructive`"),
        (is_preview_idle, "no command under it accepts the flag that preview_with names; correct the name"),
        (is_bridge_idle, "no command under it accepts the flag that bridge_json names; correct the name"),
        (
            runs && has_dry_run && path.may_destroy() && path.preview().is_none(),
            "it is destructive and has --dry-run; declare that with `preview_with`",
        ),
        (is_strict && command.summary().len() == 0, "give it a description"),
        (is_strict && runs && path.effect().is_none(), "declare its effect with `effect`"),
        (is_strict && runs && command.requires_auth.is_none(), "say whether it `requires_auth`"),
    ];
    let mut faults: Vec<_> = checks.into_iter().filter(|(holds, _)| *holds).map(|(_, text)| text.to_owned()).collect();
    faults.extend(command.args.iter().filter_map(|arg| arg_fault(path, arg, is_strict)));
    faults.extend(misfit_bridge(path).filter(|_| runs));
    faults
}

fn arg_fault(path: &Path<'_>, arg: &Arg, is_strict: bool) -> Option<String> {
    let name = &arg.name;
    if arg.effect.is_some_and(|effect| effect == Effect::Read || Some(effect) < path.effect())
        && arg.effect != path.effect()
    {
        return Some(format!("flag_effect on `{name}` would lower the effect; for a dry run, use `preview_with`"));
    }
    let is_unsaid = is_strict && arg.swallows_flags() && !arg.after_escape && arg.child_command.is_none();
    is_unsaid
        .then(|| format!("say with `child_command` whether the words of `{name}` are another program's command line"))
}

/// A flag that has the name of the nearest bridge's JSON flag, but is not that flag.
fn misfit_bridge(path: &Path<'_>) -> Option<String> {
    let declarer = path.commands.iter().rfind(|command| command.bridge != Bridge::Inherited)?;
    let flag = json_flag(declarer).0;
    let is_misfit =
        declarer.bridge == Bridge::Json && path.find(flag).is_some() && path.json_flag().is_none() && path.is_bridged();
    is_misfit.then(|| {
        format!("bridge_json does not apply, since its `{flag}` is not known to select JSON; give it its own `bridge_json` or `bridge_text`")
    })
}

/// Whether `holds` for the last command, or for any under it, hidden ones too.
fn any_under(path: &mut Path<'_>, holds: &dyn Fn(&Path<'_>) -> bool) -> bool {
    holds(path)
        || (0..path.leaf().commands.len()).any(|index| {
            path.enter(index);
            let is_found = any_under(path, holds);
            path.leave();
            is_found
        })
}
