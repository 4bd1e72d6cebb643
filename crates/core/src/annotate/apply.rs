use std::mem::take;

use super::Annotation;
use crate::model::{Arg, Bridge, Choice, Command, Effect, Group};

/// Applies the annotations of `command` and hands the rest down to its subcommands.
///
/// Returns a complaint for each annotation that names nothing real.
pub(crate) fn apply(command: &mut Command) -> Vec<String> {
    let mut complaints = Vec::new();
    let mut own = take(&mut command.annotations);
    // Authors annotate in the order of their commands, so resuming here keeps this linear.
    let mut resume = 0;
    for mut pending in take(&mut command.pending) {
        let rest = pending.path[pending.walked..].trim_start();
        let word = rest.split(' ').next().unwrap_or_default();
        if word.is_empty() {
            own.append(&mut pending.annotations);
            continue;
        }
        let mut order = (resume..command.commands.len()).chain(0..resume);
        if let Some(index) = order.find(|&index| command.commands[index].is_named(word)) {
            resume = index;
            pending.walked = pending.path.len() - rest.len() + word.len();
            command.commands[index].pending.push(pending);
        } else {
            let path = &pending.path;
            complaints.push(format!("it has no subcommand `{word}`; correct or remove the annotations of `{path}`"));
        }
    }
    complaints.extend(own.into_iter().filter_map(|annotation| apply_one(command, annotation).err()));
    let raised = command.args.iter().any(|arg| arg.effect == Some(Effect::Destructive));
    // On a group, the flag may be meant for the commands under it alone.
    let is_own = command.commands.is_empty() || command.is_runnable() && command.effect.is_none();
    if command.confirm.is_some() && is_own && !raised {
        command.effect = Some(Effect::Destructive);
    }
    complaints
}

fn apply_one(command: &mut Command, annotation: Annotation) -> Result<(), String> {
    match annotation {
        Annotation::Effect(effect) => command.effect = Some(effect),
        Annotation::RequiresAuth(yes) => command.requires_auth = Some(yes),
        Annotation::Interactive(yes) => command.interactive = yes,
        Annotation::SubcommandOptional(yes) => command.subcommand_optional = yes,
        Annotation::Output(shape) => command.output = Some(shape),
        Annotation::Example(line) => command.examples.push(line),
        Annotation::ExitCode(code, meaning) => command.exit_codes.push((code, meaning)),
        Annotation::ConfirmWith(flag) => command.confirm = Some(flag),
        Annotation::BridgeJson(flag) => command.bridge = Some(Bridge::Json(flag)),
        Annotation::BridgeText(true) => command.bridge = Some(Bridge::Text),
        Annotation::BridgeText(false) => command.bridge = Some(Bridge::Off),
        Annotation::KeyFlag(name) => named(command, &name)?.key = true,
        Annotation::Secret(name, yes) => named(command, &name)?.secret = Some(yes),
        Annotation::ValueType(name, ty) => valued(command, &name)?.ty = ty,
        Annotation::ValueDefault(name, value) => {
            let arg = valued(command, &name)?;
            arg.defaults = vec![value];
            arg.required = false;
        }
        Annotation::ValueChoices(name, choices) => {
            valued(command, &name)?.choices = choices.into_iter().map(Choice::new).collect();
        }
        Annotation::ValueEnv(name, variable) => named(command, &name)?.env = Some(variable),
        Annotation::FlagEffect(name, effect) => named(command, &name)?.effect = Some(effect),
        Annotation::FlagNeeds(name, other) => named(command, &name)?.needs.push(other),
        Annotation::RequireOneOf(mut names) => {
            for name in &mut names {
                *name = named(command, name)?.name.clone();
            }
            command.groups.push(Group { members: names, required: true, exclusive: false });
        }
    }
    Ok(())
}

fn named<'a>(command: &'a mut Command, name: &str) -> Result<&'a mut Arg, String> {
    match command.find_arg(name) {
        Some(index) => Ok(&mut command.args[index]),
        None => {
            let known: Vec<_> = command.visible_args().map(|arg| arg.name.as_str()).collect();
            let known = known.join(", ");
            Err(format!("an annotation names `{name}`, which it does not declare; use one of [{known}]"))
        }
    }
}

fn valued<'a>(command: &'a mut Command, name: &str) -> Result<&'a mut Arg, String> {
    let arg = named(command, name)?;
    if arg.takes_value() {
        Ok(arg)
    } else {
        Err(format!("`{name}` takes no value; remove the annotation of its value"))
    }
}
