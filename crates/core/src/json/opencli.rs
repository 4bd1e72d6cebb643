//! OpenCLI, in the layout that jelp writes and in the draft's later one.

use super::{Json, metadata};
use crate::help::placeholder;
use crate::model::Arg;
use crate::scan::{Metadata, offered_flags};
use crate::text::{self, append};
use crate::tree::Path;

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

/// The last command of `path` and everything under it.
pub(super) fn document(path: &mut Path<'_>, form: &OpenCli) -> String {
    let (command, title) = (path.leaf(), path.title());
    let mut writer = Writer { json: Json::new(form.pretty), level: form.metadata, top: path.depth() };
    let json = writer.json.open(b'{').key("opencli").string(form.opencli_version.as_deref().unwrap_or("0.1.0"));
    json.key("info").open(b'{').key("title").string(&title);
    json.key("version").string(form.version.as_deref().or(super::version(path)).unwrap_or("unknown"));
    json.optional_prose("summary", command.summary());
    if command.prose().len() > command.summary().len() {
        json.key("description").prose(command.prose());
    }
    json.close(b'}').key("conventions").open(b'{').truth("groupOptions", path.tree.syntax.clusters);
    json.key("optionSeparator").string(" ").close(b'}');
    if form.root_command {
        json.key("command");
        writer.command(path, &title);
    } else {
        writer.contents(path);
    }
    writer.json.close(b'}');
    writer.json.finish()
}

struct Writer {
    json: Json,
    level: Metadata,
    /// The depth of the command that the document is about.
    top: usize,
}

impl Writer {
    fn command(&mut self, path: &mut Path<'_>, name: &str) {
        let command = path.leaf();
        self.json.open(b'{').key("name").string(name).optional_strings("aliases", &command.aliases);
        self.json.optional_prose("description", command.prose()).mark("hidden", command.hidden);
        self.contents(path);
        self.json.close(b'}');
    }

    /// What a command and, in jelp's layout, the document itself hold.
    fn contents(&mut self, path: &mut Path<'_>) {
        let (command, depth) = (path.leaf(), path.depth());
        self.json.list("arguments");
        for arg in command.args.iter().filter(|arg| arg.positional) {
            let least = if arg.required { arg.min.max(1) } else { 0 };
            self.open_argument(&arg.name, least, if arg.repeat { usize::MAX } else { arg.max });
            super::push_choices(&mut self.json, "acceptedValues", arg);
            self.json.optional_prose("description", arg.prose()).mark("hidden", arg.hidden);
            metadata::push_for_arg(&mut self.json, self.level, command, &[], arg);
            self.json.close(b'}');
        }
        self.json.end_list().list("options");
        let is_top = depth == self.top;
        let negatives = metadata::negatives(command);
        for (place, arg) in path.places().take_while(|(place, _)| is_top || place.depth == depth) {
            if place.depth == depth && !arg.positional {
                self.flag(path, &negatives, arg);
            } else if place.depth < depth && path.accepts(place, depth) && !path.is_redeclared(place) {
                // The document stands alone, so it has the flags that its command inherits.
                self.flag(&path.up_to(place.depth), &metadata::negatives(path.at(place.depth)), arg);
            }
        }
        let ours = if self.level == Metadata::All && is_top { self.our_flags(path) } else { Vec::new() };
        self.json.end_list().list("commands");
        for (index, child) in command.commands.iter().enumerate() {
            path.enter(index);
            self.command(path, &child.name);
            path.leave();
        }
        super::push_exit_codes(self.json.end_list(), "exitCodes", path);
        super::push_examples(&mut self.json, path);
        metadata::push_for_command(
            self.json.mark("interactive", command.interactive).list("metadata"),
            self.level,
            command,
        );
        if !ours.is_empty() {
            self.json.open(b'{').key("name").string("jelp.injected_options").key("value").strings(&ours).close(b'}');
        }
        self.json.end_list();
    }

    #[inline(never)]
    fn flag(&mut self, path: &Path<'_>, negatives: &[&Arg], arg: &Arg) {
        self.json.open(b'{').key("name").string(&arg.name).mark("required", arg.required).list("aliases");
        for alias in arg.short.map(text::dashed).iter().chain(&arg.aliases) {
            self.json.string(alias);
        }
        self.json.end_list();
        if arg.takes_value() {
            let mut name = if arg.value_names.is_empty() { placeholder(arg) } else { String::new() };
            for value_name in &arg.value_names {
                append(&mut name, value_name);
                append(&mut name, " ");
            }
            self.json.key("arguments").open(b'[');
            self.open_argument(text::trim(&name), arg.min, arg.max);
            super::push_choices(&mut self.json, "acceptedValues", arg);
            self.json.close(b'}').close(b']');
        }
        self.json.optional_prose("description", arg.prose()).mark("recursive", super::is_inherited(path, arg));
        metadata::push_for_arg(self.json.mark("hidden", arg.hidden), self.level, path.leaf(), negatives, arg);
        self.json.close(b'}');
    }

    /// Lists this library's own flags, tagged as jelp tags those that it adds, and returns their names.
    fn our_flags(&mut self, path: &Path<'_>) -> Vec<String> {
        let mut names = Vec::new();
        for [name, value, description] in
            offered_flags(&path.tree.settings).filter(|[name, ..]| path.find(name).is_none())
        {
            text::add(&mut names, name);
            self.json.open(b'{').key("name").string(name);
            if !value.is_empty() {
                self.json.key("arguments").open(b'[');
                self.open_argument(value, 1, 1);
                self.json.close(b'}').close(b']');
            }
            self.json.key("description").string(description).mark("recursive", true).key("metadata").open(b'[');
            self.json
                .open(b'{')
                .key("name")
                .string("jelp.injected")
                .truth("value", true)
                .close(b'}')
                .close(b']')
                .close(b'}');
        }
        names
    }

    /// Starts the object of a positional or of a flag's value. A `most` of `usize::MAX` is no bound.
    #[inline(never)]
    fn open_argument(&mut self, name: &str, least: usize, most: usize) {
        self.json.open(b'{').key("name").string(name).truth("required", least > 0);
        self.json.key("arity").open(b'{').key("minimum").number(least);
        if most != usize::MAX {
            self.json.key("maximum").number(most);
        }
        self.json.close(b'}');
    }
}
