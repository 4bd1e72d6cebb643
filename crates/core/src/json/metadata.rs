//! What OpenCLI has no field for, as `metadata` entries named `agent-help.<key>`.

use super::Json;
use crate::model::{Arg, Command, Effect};
use crate::scan::Metadata;
use crate::text::add;

/// Adds a command's entries to the open list.
pub(super) fn push_for_command(json: &mut Json, level: Metadata, command: &Command) {
    if level == Metadata::None {
        return;
    }
    word(json, "effect", command.effect.map(Effect::word));
    if let Some(yes) = command.requires_auth {
        entry(json, "auth").raw(if yes { "true" } else { "false" }).close(b'}');
    }
    word(json, "confirm", command.confirm.as_deref());
    word(json, "preview", command.preview.as_deref());
    word(json, "output_shape", command.output.as_deref());
    names(json, "notes", &command.notes);
    for (key, is_about_exclusion) in [("exclusive_groups", true), ("required_groups", false)] {
        let groups =
            || command.groups.iter().filter(|group| if is_about_exclusion { group.exclusive } else { group.required });
        if groups().next().is_some() {
            entry(json, key).open(b'[');
            for group in groups() {
                json.strings(&group.members);
            }
            json.close(b']').close(b'}');
        }
    }
    mark(json, "subcommand_required", !command.is_runnable());
    mark(json, "external_subcommands", command.external);
    if level == Metadata::All {
        mark(json, "subcommand_excludes_args", command.subcommand_excludes_args);
        mark(json, "subcommand_waives_required", command.subcommand_waives_required);
    }
}

/// Adds the `metadata` member of one of the arguments of `owner`, or nothing. `negatives` are the
/// owner's [negative](is_negative) switches, so that most flags need no search of all the others.
pub(super) fn push_for_arg(json: &mut Json, level: Metadata, owner: &Command, negatives: &[&Arg], arg: &Arg) {
    if level == Metadata::None || arg.builtin {
        return;
    }
    word(json.list("metadata"), "type", Some(super::type_name(arg)));
    if let defaults @ [_, ..] = arg.shown_defaults() {
        super::push_defaults(entry(json, "default"), defaults);
        json.close(b'}');
    }
    if super::has_choice_help(arg) {
        super::push_choice_help(entry(json, "choice_help"), arg);
        json.close(b'}');
    }
    word(json, "env", arg.visible_env());
    mark(json, if arg.takes_value() { "repeat" } else { "count" }, arg.repeat);
    mark(json, "require_equals", arg.require_equals);
    word(json, "delimiter", arg.delimiter.map(String::from).as_deref());
    mark(json, "after_double_dash", arg.after_escape);
    mark(json, "trailing", arg.swallows_flags());
    names(json, "conflicts", &arg.conflicts);
    names(json, "needs", &arg.needs);
    let mut hidden = Vec::new();
    for choice in arg.choices.iter().filter(|choice| choice.hidden || arg.hide_choices) {
        add(&mut hidden, &choice.name);
    }
    names(json, "hidden_values", &hidden);
    word(json, "negated_by", negatives.iter().find(|other| negates(other, arg)).map(|other| other.name()));
    if is_negative(arg) {
        word(json, "negates", owner.args.iter().find(|other| negates(arg, other)).map(Arg::name));
    }
    word(json, "effect", arg.effect.map(Effect::word));
    mark(json, "secret", arg.is_secret());
    if level == Metadata::All {
        mark(json, "exclusive", arg.exclusive);
        mark(json, "hyphen_values", arg.hyphen_values);
        mark(json, "negative_numbers", arg.negative_numbers);
        word(json, "terminator", arg.terminator.as_deref());
    }
    json.end_list();
}

#[inline(never)]
pub(super) fn negatives(owner: &Command) -> Vec<&Arg> {
    let mut negatives = Vec::new();
    for arg in owner.args.iter().filter(|arg| is_negative(arg)) {
        negatives.push(arg);
    }
    negatives
}

/// Whether it is a switch such as `--no-x`.
fn is_negative(arg: &Arg) -> bool {
    arg.name.starts_with("--no-") && !arg.takes_value()
}

/// Whether `positive` is the `--x` of the negative switch `--no-x`.
fn negates(negative: &Arg, positive: &Arg) -> bool {
    negative.name.strip_prefix("--no-") == positive.name.strip_prefix("--")
}

/// Opens an entry, up to its value.
#[inline(never)]
fn entry<'j>(json: &'j mut Json, key: &str) -> &'j mut Json {
    json.open(b'{').key("name").own_string("agent-help.", key).key("value")
}

#[inline(never)]
fn word(json: &mut Json, key: &str, value: Option<&str>) {
    if let Some(value) = value {
        entry(json, key).string(value).close(b'}');
    }
}

#[inline(never)]
fn mark(json: &mut Json, key: &str, yes: bool) {
    if yes {
        entry(json, key).raw("true").close(b'}');
    }
}

#[inline(never)]
fn names(json: &mut Json, key: &str, names: &[String]) {
    if !names.is_empty() {
        entry(json, key).strings(names).close(b'}');
    }
}
