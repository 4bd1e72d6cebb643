//! The command catalog. `docs/catalog.schema.json` is its contract.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{ChoiceHelp, OneOrMany, is_false};
use crate::chain::Chain;
use crate::error::Error;
use crate::model::{Arg, Effect, Group, Type, visible_aliases};
use crate::program::Program;
use crate::secret::{is_secret, shown_defaults};
use crate::{example, gate, prose, signature};

/// Raised when a key is removed or changes its meaning, not when one is added.
const VERSION: &str = "1";

#[derive(Serialize)]
struct Catalog<'a> {
    version: &'static str,
    name: String,
    cli_version: Option<&'a str>,
    commands: Vec<Entry<'a>>,
    #[serde(serialize_with = "as_map")]
    shapes: Vec<(&'a str, Value)>,
}

#[derive(Serialize)]
struct Entry<'a> {
    path: Vec<&'a str>,
    summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    description: Option<String>,
    runnable: bool,
    args: Vec<Parameter<'a>>,
    flags: Vec<Parameter<'a>>,
    output_shape: Option<&'a str>,
    destructive: Option<bool>,
    requires_auth: Option<bool>,
    agent_friendly: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    confirm: Option<&'a str>,
    #[serde(skip_serializing_if = "is_false")]
    interactive: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    examples: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exit_codes: Vec<ExitCode>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Rule<'a>>,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    r#type: &'a str,
    description: String,
    required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    short: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<OneOrMany>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice_help: Option<ChoiceHelp<'a>>,
    #[serde(skip_serializing_if = "is_false")]
    repeatable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    env: Option<&'a str>,
    #[serde(skip_serializing_if = "is_false")]
    global: bool,
    #[serde(skip_serializing_if = "is_false")]
    secret: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    form: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    conflicts: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    needs: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    effect: Option<&'a str>,
}

#[derive(Serialize)]
struct ExitCode {
    code: i32,
    description: String,
}

#[derive(Serialize)]
struct Rule<'a> {
    members: Vec<&'a str>,
    required: bool,
    exclusive: bool,
}

/// The last command of `chain`, its ancestors, and everything visible under it.
pub(super) fn document(chain: &Chain<'_>) -> Result<String, Error> {
    let mut commands: Vec<_> = (0..chain.depth()).map(|depth| entry(&chain.up_to(depth))).collect();
    push_tree(&mut commands, chain);

    let mut known = shapes(chain.program)?;
    let mut used: Vec<(&str, Value)> = Vec::new();
    for name in commands.iter().filter_map(|entry| entry.output_shape) {
        if used.iter().all(|(seen, _)| *seen != name) {
            // The empty schema allows anything, which is all that is known of a shape with only a name.
            let given = known.iter_mut().rfind(|(known, _)| *known == name).map(|(_, schema)| schema.take());
            used.push((name, given.unwrap_or_else(|| Value::Object(serde_json::Map::new()))));
        }
    }
    let cli_version = chain.commands.iter().find_map(|command| command.version.as_deref());
    let catalog = Catalog { version: VERSION, name: chain.up_to(0).title(), cli_version, commands, shapes: used };
    super::to_text(&catalog, false)
}

/// Every shape that the author gave.
pub(crate) fn shapes(program: &Program) -> Result<Vec<(&str, Value)>, Error> {
    let (mut built, mut problems) = (Vec::new(), Vec::new());
    for shape in &program.shapes {
        match (shape.build)(&shape.text) {
            Ok(schema @ (Value::Object(_) | Value::Bool(_))) => built.push((shape.name.as_str(), schema)),
            Ok(_) => problems.push(format!("the shape `{}` is not a JSON Schema; give an object", shape.name)),
            Err(error) => problems.push(format!("the shape `{}` is not JSON ({error}); correct it", shape.name)),
        }
    }
    Error::check(problems).map(|()| built)
}

fn as_map<S: Serializer>(pairs: &[(&str, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, schema)| (name, schema)))
}

fn push_tree<'a>(entries: &mut Vec<Entry<'a>>, chain: &Chain<'a>) {
    entries.push(entry(chain));
    chain.leaf().visible_commands().for_each(|child| push_tree(entries, &chain.child(child)));
}

fn entry<'a>(chain: &Chain<'a>) -> Entry<'a> {
    let command = chain.leaf();
    let parameters = |positional| {
        let args = command.visible_args().filter(|arg| arg.positional == positional);
        args.map(|arg| parameter(chain, arg)).collect()
    };
    let summary = prose::summary(&command.about, &command.long_about);
    let is_cut = prose::is_cut(&summary, &command.about, &command.long_about);
    let exit_code = |(code, meaning): &(i32, String)| ExitCode { code: *code, description: prose::one_line(meaning) };
    let rule = |group: &Group| {
        let members = chain.visible_names(&group.members);
        (!members.is_empty()).then_some(Rule { members, required: group.required, exclusive: group.exclusive })
    };
    Entry {
        path: chain.names().collect(),
        summary,
        description: is_cut.then(|| prose::whole(&command.about, &command.long_about)),
        runnable: command.is_runnable(),
        args: parameters(true),
        flags: parameters(false),
        output_shape: command.output.as_deref(),
        destructive: command.effect.map(|effect| effect == Effect::Destructive),
        requires_auth: command.requires_auth,
        agent_friendly: command.is_runnable() && chain.has_output() && !command.interactive,
        effect: command.effect.map(Effect::word),
        confirm: gate::guard(chain).filter(|flag| flag.is_visible()).map(|flag| flag.name.as_str()),
        interactive: command.interactive,
        aliases: visible_aliases(&command.aliases).collect(),
        examples: command.examples.iter().map(|line| example::with_name(chain.program, line)).collect(),
        exit_codes: command.exit_codes.iter().map(exit_code).collect(),
        groups: command.groups.iter().filter_map(rule).collect(),
    }
}

fn parameter<'a>(chain: &Chain<'a>, arg: &'a Arg) -> Parameter<'a> {
    Parameter {
        name: &arg.name,
        r#type: type_name(arg),
        description: prose::whole(&arg.about, &arg.long_about),
        required: arg.required,
        short: arg.short.map(|letter| String::from_iter(['-', letter])),
        aliases: visible_aliases(&arg.aliases).collect(),
        default: OneOrMany::of(shown_defaults(arg)),
        choices: arg.visible_choices(),
        choice_help: ChoiceHelp::of(arg),
        repeatable: arg.is_repeatable(),
        env: arg.visible_env(),
        global: chain.is_inherited(arg),
        secret: is_secret(arg),
        form: signature::form(arg, |name| name)
            .or_else(|| arg.form.after_escape.then(|| ["-- ", &signature::usage(arg)].concat())),
        conflicts: chain.visible_names(&arg.conflicts),
        needs: chain.visible_names(&arg.needs),
        effect: arg.effect.map(Effect::word),
    }
}

pub(super) fn type_name(arg: &Arg) -> &'static str {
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
