//! The JSON descriptions: the command catalog and OpenCLI.

mod catalog;
mod metadata;
mod opencli;
mod schema;
mod writer;

#[cfg(feature = "out")]
pub(crate) use catalog::check_shapes;
pub use opencli::OpenCli;

use crate::model::{Arg, Error, Options, Type};
use crate::scan::Request;
use crate::text::Prose;
use crate::tree::{Parser, Path, Tree};
use writer::Json;

/// The catalog of the whole program, as `--agent-catalog` prints it.
///
/// # Errors
///
/// When an annotation names nothing real, or a shape is not JSON.
pub fn catalog(parser: &mut dyn Parser, options: &Options) -> Result<String, Error> {
    let tree = Tree::load(parser, options, &[])?;
    tree.check_all()?;
    catalog::document(&mut tree.path(&[]), tree.settings.pretty_catalog)
}

/// The OpenCLI document of the whole program.
///
/// # Errors
///
/// When an annotation names nothing real.
pub fn opencli(parser: &mut dyn Parser, options: &Options, form: &OpenCli) -> Result<String, Error> {
    let tree = Tree::load(parser, options, &[])?;
    tree.check_all()?;
    Ok(opencli::document(&mut tree.path(&[]), form))
}

/// Answers one of the JSON flags, given with `value` after the last command of `path`.
pub(crate) fn answer(path: &mut Path<'_>, request: Request, value: &str) -> Result<String, Error> {
    let (form, is_whole_tree) = match request {
        Request::Jelp { metadata, is_pretty, is_whole_tree } => {
            (OpenCli::new().metadata(metadata).pretty(is_pretty), is_whole_tree)
        }
        Request::HelpDump => (OpenCli::new().root_command(true), true),
        _ => return catalog::document(path, path.tree.settings.pretty_catalog || !value.is_empty()),
    };
    Ok(opencli::document(&mut path.up_to(if is_whole_tree { 0 } else { path.depth() }), &form))
}

fn type_name(arg: &Arg) -> &'static str {
    match arg.ty {
        _ if arg.is_enum() => "enum",
        Type::Str => "string",
        Type::Int => "integer",
        Type::Num => "number",
        Type::Bool => "boolean",
        Type::Timestamp => "timestamp",
        Type::Duration => "duration",
        Type::KeyValue => "key_value",
        Type::Path | Type::Url | Type::Id | Type::Date => arg.ty.word(),
    }
}

/// Whether the subcommands of the last command accept its `arg` too.
fn is_inherited(path: &Path<'_>, arg: &Arg) -> bool {
    arg.global || path.tree.syntax.inherits(arg) && path.leaf().is_group()
}

/// The version that the outermost command gives.
fn version<'a>(path: &Path<'a>) -> Option<&'a str> {
    path.commands.iter().find_map(|command| command.version.as_deref())
}

/// One default is written bare, and several as a list.
fn push_defaults(json: &mut Json, defaults: &[String]) {
    match defaults {
        [only] => json.string(only),
        _ => json.strings(defaults),
    };
}

fn has_choice_help(arg: &Arg) -> bool {
    arg.visible_choices().any(|choice| !choice.about.is_empty())
}

/// What each value of an enum means, as an object in the parser's order.
fn push_choice_help(json: &mut Json, arg: &Arg) {
    json.open(b'{');
    for choice in arg.visible_choices().filter(|choice| !choice.about.is_empty()) {
        json.any_key(&choice.name).prose(Prose::new(&choice.about));
    }
    json.close(b'}');
}

#[inline(never)]
fn push_choices(json: &mut Json, key: &'static str, arg: &Arg) {
    json.list(key);
    for choice in arg.visible_choices() {
        json.string(&choice.name);
    }
    json.end_list();
}

#[inline(never)]
fn push_examples(json: &mut Json, path: &Path<'_>) {
    json.list("examples");
    for line in &path.leaf().examples {
        json.string(&path.tree.example(line));
    }
    json.end_list();
}

#[inline(never)]
fn push_exit_codes(json: &mut Json, key: &'static str, path: &Path<'_>) {
    json.list(key);
    for exit in &path.leaf().exit_codes {
        let (code, meaning) = crate::text::split(exit, b' ');
        json.open(b'{')
            .key("code")
            .raw(code)
            .key("description")
            .prose(Prose::new(meaning.unwrap_or_default()))
            .close(b'}');
    }
    json.end_list();
}
