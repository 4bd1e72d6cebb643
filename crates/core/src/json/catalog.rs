//! The command catalog. `docs/catalog.schema.json` is its contract.

use super::{Json, schema};
use crate::help;
use crate::model::{Arg, Effect, Error, Shape};
use crate::text::{self, Prose, Records, add, concat};
use crate::tree::Path;

/// Raised when a key is removed or changes its meaning, not when one is added.
const VERSION: &str = "1";

/// The last command of `path`, its ancestors, and everything visible under it.
pub(super) fn document(path: &mut Path<'_>, is_pretty: bool) -> Result<String, Error> {
    let (mut json, mut used) = (Json::new(is_pretty), Vec::new());
    json.open(b'{').key("version").string(VERSION).key("name").string(&path.up_to(0).title());
    json.nullable("cli_version", super::version(path)).mark("agent_check", cfg!(feature = "out"));
    json.key("commands").open(b'[');
    let mut visit = |path: &Path<'_>| {
        push_entry(&mut json, path);
        if let Some(name) = path.leaf().output.as_deref().filter(|name| !text::lists(&used, name)) {
            add(&mut used, name);
        }
        true
    };
    for depth in 0..path.depth() {
        visit(&path.up_to(depth));
    }
    path.walk(&mut visit);
    json.close(b']').key("shapes").open(b'{');
    let mut problems = Vec::new();
    for name in &used {
        match path.tree.annotations.shapes.iter().rfind(|shape| shape.name == *name) {
            Some(shape) => push_shape(json.any_key(name), shape, &mut problems),
            // The empty schema allows anything, which is all that is known of a shape with only a name.
            None => _ = json.any_key(name).raw("{}"),
        }
    }
    json.close(b'}').close(b'}');
    Error::check(problems).map(|()| json.finish())
}

/// Adds a problem for each shape that is no JSON Schema.
#[cfg(feature = "out")]
pub(crate) fn check_shapes(shapes: &[Shape], problems: &mut Vec<String>) {
    for shape in shapes {
        push_shape(&mut Json::default(), shape, problems);
    }
}

fn push_shape(json: &mut Json, shape: &Shape, problems: &mut Vec<String>) {
    let made = shape.make_text.map(|make| make());
    let text = made.as_ref().unwrap_or(&shape.text);
    let fault = match schema::copy(json, text) {
        Ok(()) if text.trim_start_matches('\u{feff}').trim_ascii().starts_with(['{', 't', 'f']) => return,
        Ok(()) => concat(&["a JSON Schema; give an object"]),
        Err(rest) => concat(&["JSON (at byte ", itoa::Buffer::new().format(text.len() - rest.len()), "); correct it"]),
    };
    add(problems, &concat(&["the shape `", &shape.name, "` is not ", &fault]));
}

fn push_entry(json: &mut Json, path: &Path<'_>) {
    let (command, effect) = (path.leaf(), path.effect());
    json.open(b'{').key("path").open(b'[');
    for step in path.commands.iter().skip(1) {
        json.string(&step.name);
    }
    json.close(b']').key("summary").prose(command.summary());
    if command.prose().len() > command.summary().len() {
        json.key("description").prose(command.prose());
    }
    json.truth("runnable", command.is_runnable());
    for (key, is_positional) in [("args", true), ("flags", false)] {
        json.key(key).open(b'[');
        for arg in command.args.iter().filter(|arg| arg.is_visible() && arg.positional == is_positional) {
            push_parameter(json, path, arg);
        }
        json.close(b']');
    }
    json.nullable("output_shape", command.output.as_deref());
    json.truth("destructive", effect.map(|effect| effect == Effect::Destructive));
    json.truth("requires_auth", command.requires_auth);
    json.truth("agent_friendly", command.is_runnable() && path.has_output() && !command.interactive);
    json.optional("effect", effect.map(Effect::word)).optional("confirm", path.guard_name());
    json.optional("preview", path.preview_name()).mark("interactive", command.interactive);
    json.optional_strings("aliases", &command.aliases).list("notes");
    for note in &command.notes {
        json.prose(Prose::new(&path.tree.fill_in(note)));
    }
    super::push_examples(json.end_list(), path);
    super::push_exit_codes(json, "exit_codes", path);
    json.list("groups");
    for group in
        command.groups.iter().filter(|group| group.members.iter().any(|name| path.visible_name(name).is_some()))
    {
        push_names(json.open(b'{'), "members", path, &group.members);
        json.truth("required", group.required).truth("exclusive", group.exclusive).close(b'}');
    }
    json.end_list().close(b'}');
}

fn push_parameter(json: &mut Json, path: &Path<'_>, arg: &Arg) {
    json.open(b'{').key("name").string(&arg.name).key("type").string(super::type_name(arg));
    json.key("description").prose(arg.prose()).truth("required", arg.required);
    json.optional("short", arg.short.map(text::dashed).as_deref()).optional_strings("aliases", &arg.aliases);
    if let defaults @ [_, ..] = arg.shown_defaults() {
        super::push_defaults(json.key("default"), defaults);
    }
    super::push_choices(json, "choices", arg);
    if super::has_choice_help(arg) {
        super::push_choice_help(json.key("choice_help"), arg);
    }
    json.mark("repeatable", arg.is_repeatable()).optional("env", arg.visible_env());
    json.mark("global", super::is_inherited(path, arg)).mark("secret", arg.is_secret());
    let form = help::form(arg, None).or_else(|| {
        let mut form = arg.after_escape.then(Records::default)?;
        help::push_usage(form.put("-- "), arg, help::Style::Full);
        Some(form)
    });
    json.optional("form", form.as_ref().map(|form| form.since(0)));
    push_names(json, "conflicts", path, &arg.conflicts);
    push_names(json, "needs", path, &arg.needs);
    json.optional("effect", arg.effect.map(Effect::word)).close(b'}');
}

/// Adds the proper names of those of `names` that may be shown, or nothing.
#[inline(never)]
fn push_names(json: &mut Json, key: &'static str, path: &Path<'_>, names: &[String]) {
    json.list(key);
    for name in names.iter().filter_map(|name| path.visible_name(name)) {
        json.string(name);
    }
    json.end_list();
}
