//! OpenCLI, in the layout that jelp writes and in the draft's later one.

mod metadata;

use serde::Serialize;

use super::is_false;
use crate::argv::Metadata;
use crate::chain::{Chain, Place};
use crate::error::Error;
use crate::model::{self, Arg, visible_aliases};
use crate::options::Options;
use crate::{example, prose, signature};
use metadata::{Entry, Tags};

/// What an OpenCLI document says, and in which layout.
///
/// ```
/// use agent_help_core::{Metadata, OpenCli};
///
/// let form = OpenCli::new().metadata(Metadata::None).version("1.2.3").pretty(true);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenCli {
    metadata: Metadata,
    version: Option<String>,
    opencli_version: Option<String>,
    pretty: bool,
    root_command: bool,
}

impl OpenCli {
    /// What `--jelp` gives.
    pub fn new() -> Self {
        Self::default()
    }

    /// How much goes in `metadata`.
    pub fn metadata(mut self, level: Metadata) -> Self {
        self.metadata = level;
        self
    }

    /// The program's version. By default the one that the parser knows, or `unknown`.
    pub fn version(mut self, version: impl Into<String>) -> Self {
        self.version = Some(version.into());
        self
    }

    /// The value of the `opencli` field. The default is `0.1.0`.
    pub fn opencli_version(mut self, version: impl Into<String>) -> Self {
        self.opencli_version = Some(version.into());
        self
    }

    /// Indents the JSON.
    pub fn pretty(mut self, yes: bool) -> Self {
        self.pretty = yes;
        self
    }

    /// Puts the root in one `command` object, as `--help-dump-opencli` does.
    pub fn root_command(mut self, yes: bool) -> Self {
        self.root_command = yes;
        self
    }
}

#[derive(Serialize)]
struct Document<'a> {
    opencli: &'a str,
    info: Info<'a>,
    conventions: Conventions,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<Command<'a>>,
    #[serde(flatten)]
    contents: Option<Contents<'a>>,
}

#[derive(Serialize)]
struct Info<'a> {
    title: String,
    version: &'a str,
    #[serde(skip_serializing_if = "String::is_empty")]
    summary: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Conventions {
    group_options: bool,
    option_separator: &'static str,
}

#[derive(Serialize)]
struct Command<'a> {
    name: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<&'a str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(skip_serializing_if = "is_false")]
    hidden: bool,
    #[serde(flatten)]
    contents: Contents<'a>,
}

/// What a command and, in jelp's layout, the document itself hold.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Contents<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arguments: Vec<Argument<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<Flag<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    commands: Vec<Command<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    exit_codes: Vec<ExitCode>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    examples: Vec<String>,
    #[serde(skip_serializing_if = "is_false")]
    interactive: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    metadata: Vec<Entry<'a>>,
}

#[derive(Default, Serialize)]
struct Flag<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "is_false")]
    required: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    arguments: Vec<Argument<'a>>,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(skip_serializing_if = "is_false")]
    recursive: bool,
    #[serde(skip_serializing_if = "is_false")]
    hidden: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    metadata: Vec<Entry<'a>>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Argument<'a> {
    name: String,
    required: bool,
    arity: Arity,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    accepted_values: Vec<&'a str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    description: String,
    #[serde(skip_serializing_if = "is_false")]
    hidden: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    metadata: Vec<Entry<'a>>,
}

#[derive(Default, Serialize)]
struct Arity {
    minimum: usize,
    /// Absent where there is no bound.
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum: Option<usize>,
}

#[derive(Serialize)]
struct ExitCode {
    code: i32,
    description: String,
}

/// The last command of `chain` and everything under it.
pub(super) fn document(chain: &Chain<'_>, options: &Options, form: &OpenCli) -> Result<String, Error> {
    let source = chain.leaf();
    let mut root = command(chain, form.metadata);
    root.name = chain.title();
    // The document stands alone, so it has the flags that its command inherits.
    for depth in (0..chain.depth()).rev() {
        let owner = chain.up_to(depth);
        let tags = Tags::new(form.metadata, owner.leaf());
        let places = (0..owner.leaf().args.len()).map(|index| Place { depth, index });
        let inherited = places.filter(|&place| chain.accepts(place, chain.depth()) && !chain.is_redeclared(place));
        root.contents.options.extend(inherited.map(|place| flag(&owner, chain.arg(place), &tags)));
    }
    if form.metadata == Metadata::All {
        inject(&mut root.contents, chain, options);
    }

    let known = chain.commands.iter().find_map(|command| command.version.as_deref());
    let summary = prose::summary(&source.about, &source.long_about);
    let description = if root.description == summary { String::new() } else { root.description.clone() };
    let version = form.version.as_deref().or(known).unwrap_or("unknown");
    let info = Info { title: root.name.clone(), version, summary, description };
    let conventions = Conventions { group_options: chain.program.syntax.clusters, option_separator: " " };
    let (command, contents) = if form.root_command { (Some(root), None) } else { (None, Some(root.contents)) };
    let opencli = form.opencli_version.as_deref().unwrap_or("0.1.0");
    super::to_text(&Document { opencli, info, conventions, command, contents }, form.pretty)
}

/// Lists this library's own flags, tagged as jelp tags those that it adds.
fn inject(contents: &mut Contents<'_>, chain: &Chain<'_>, options: &Options) {
    let ours: Vec<_> = crate::argv::offered_flags(options).filter(|(name, _)| chain.find(name).is_none()).collect();
    for &(name, description) in &ours {
        let list = Argument { name: "FIELDS".into(), required: true, arity: arity(1, 1), ..Argument::default() };
        contents.options.push(Flag {
            name,
            arguments: Vec::from_iter((name == crate::argv::AGENT_FIELDS).then_some(list)),
            description: description.to_owned(),
            recursive: true,
            metadata: vec![Entry::yes("jelp.injected")],
            ..Flag::default()
        });
    }
    contents.metadata.push(Entry::names("jelp.injected_options", ours.into_iter().map(|(name, _)| name).collect()));
}

fn command<'a>(chain: &Chain<'a>, level: Metadata) -> Command<'a> {
    let source: &model::Command = chain.leaf();
    let tags = &Tags::new(level, source);
    let args = |positional| source.args.iter().filter(move |arg| arg.positional == positional);
    let exit_code = |(code, meaning): &(i32, String)| ExitCode { code: *code, description: prose::one_line(meaning) };
    Command {
        name: source.name.clone(),
        aliases: visible_aliases(&source.aliases).collect(),
        description: prose::whole(&source.about, &source.long_about),
        hidden: source.hidden,
        contents: Contents {
            arguments: args(true).map(|arg| positional(arg, tags)).collect(),
            options: args(false).map(|arg| flag(chain, arg, tags)).collect(),
            commands: source.commands.iter().map(|child| command(&chain.child(child), level)).collect(),
            exit_codes: source.exit_codes.iter().map(exit_code).collect(),
            examples: source.examples.iter().map(|line| example::with_name(chain.program, line)).collect(),
            interactive: source.interactive,
            metadata: tags.of_command(),
        },
    }
}

fn positional<'a>(arg: &'a Arg, tags: &Tags<'a>) -> Argument<'a> {
    let least = if arg.required { arg.form.min.max(1) } else { 0 };
    Argument {
        name: arg.name.clone(),
        required: arg.required,
        arity: arity(least, if arg.repeat { usize::MAX } else { arg.form.max }),
        accepted_values: arg.visible_choices(),
        description: prose::whole(&arg.about, &arg.long_about),
        hidden: arg.hidden,
        metadata: tags.of_arg(arg),
    }
}

fn flag<'a>(chain: &Chain<'a>, arg: &'a Arg, tags: &Tags<'a>) -> Flag<'a> {
    let value = arg.takes_value().then(|| Argument {
        name: if arg.value_names.is_empty() { signature::placeholder(arg) } else { arg.value_names.join(" ") },
        required: arg.form.min > 0,
        arity: arity(arg.form.min, arg.form.max),
        accepted_values: arg.visible_choices(),
        ..Argument::default()
    });
    let short = arg.short.map(|letter| String::from_iter(['-', letter]));
    Flag {
        name: &arg.name,
        required: arg.required,
        aliases: short.into_iter().chain(visible_aliases(&arg.aliases).map(str::to_owned)).collect(),
        arguments: Vec::from_iter(value),
        description: prose::whole(&arg.about, &arg.long_about),
        recursive: chain.is_inherited(arg),
        hidden: arg.hidden,
        metadata: tags.of_arg(arg),
    }
}

fn arity(minimum: usize, maximum: usize) -> Arity {
    Arity { minimum, maximum: Some(maximum).filter(|&maximum| maximum != usize::MAX) }
}
