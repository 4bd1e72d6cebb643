//! The program, read from its parser only as far as an answer needs, and a path through it.

mod contract;
mod path;
mod settle;

use std::ffi::OsString;

pub use contract::{
    Adapter, Bindings, EXPLAINS, Evidence, Fault, Meaning, Parser, Program, Reason, Source, Stop, Values, Verdict,
};
#[cfg(feature = "out")]
pub(crate) use path::json_flag;
pub(crate) use path::{Confirmation, Path, Place};

use crate::model::{Annotations, Command, Error, FirstWord, Options, Settings, Syntax};
use crate::text::{self, add, append, concat};

pub(crate) struct Tree {
    pub(crate) root: Command,
    /// What an agent types to run the program; empty for a multicall program, whose applets are run.
    pub(crate) name: String,
    /// How many words of a command line come before the first that the parser reads.
    pub(crate) first: usize,
    pub(crate) syntax: Syntax,
    pub(crate) settings: Settings,
    pub(crate) annotations: Annotations,
    source: Option<Box<dyn Source>>,
}

impl Tree {
    /// Reads the root. `argv` names the program unless the author or the parser does.
    pub(crate) fn load(parser: &mut dyn Parser, options: &Options, argv: &[OsString]) -> Result<Box<Self>, Error> {
        let Program { mut root, syntax, name, source } = parser.program()?;
        let mut annotations = Annotations::default();
        for build in &options.annotations {
            let mut more = build();
            annotations.entries.append(&mut more.entries);
            #[cfg(feature = "json")]
            annotations.shapes.append(&mut more.shapes);
        }
        if let Some(version) = &options.version {
            root.version = Some(concat(&[version]));
        }
        settle::root(&mut root, &annotations.entries);

        let argv0 = std::path::Path::new(argv.first().map_or("".as_ref(), OsString::as_os_str));
        let file = if cfg!(windows) { argv0.file_stem() } else { argv0.file_name() }.unwrap_or_default();
        let file = file.to_string_lossy();
        // cargo runs a plugin as `cargo-foo foo`.
        let plugin = file.strip_prefix("cargo-").filter(|&plugin| {
            let is_repeated = syntax.skips_cargo_word && argv.get(1).is_some_and(|word| word == plugin);
            is_repeated && root.find_command(plugin).is_none()
        });
        let name = match (syntax.first_word, options.name.as_deref().or(name.as_deref()), plugin) {
            (FirstWord::Applet, ..) | (FirstWord::Argument, None, _) => ["", ""],
            (_, Some(name), _) => [text::trim(name), ""],
            (_, None, Some(plugin)) => ["cargo ", plugin],
            (_, None, None) => [if file.is_empty() { &root.name } else { &*file }, ""],
        };
        let first = usize::from(syntax.first_word != FirstWord::Argument) + usize::from(plugin.is_some());
        Ok(Box::new(Self { name: concat(&name), root, first, syntax, settings: options.settings, annotations, source }))
    }

    /// A whole program with no parser behind it.
    #[cfg(test)]
    pub(crate) fn of(mut root: Command, syntax: Syntax) -> Self {
        settle::root(&mut root, &[]);
        let (name, settings) = (root.name.clone(), Options::new().settings);
        Self { root, name, first: 1, syntax, settings, annotations: Annotations::default(), source: None }
    }

    /// The path that takes the subcommand with each of these indices in turn.
    #[inline(never)]
    pub(crate) fn path(&self, steps: &[usize]) -> Path<'_> {
        let mut path = Path { tree: self, commands: vec![&self.root], steps: Vec::new() };
        for &index in steps {
            path.enter(index);
        }
        path
    }

    /// The command behind the stub at `steps`, which is read from the parser the first time.
    fn described<'a>(&self, stub: &'a Command, steps: &[usize]) -> &'a Command {
        stub.described.get_or_init(|| {
            let described = self.source.as_ref().and_then(|source| source.describe(steps));
            let mut command = described.unwrap_or_else(|| Command::new(&*stub.name));
            settle::command(&mut command, &stub.pending, &self.annotations.entries);
            command
        })
    }

    /// See [`Source::custom_help`].
    pub(crate) fn custom_help(&self, steps: &[usize]) -> Option<String> {
        self.source.as_ref()?.custom_help(steps)
    }

    /// What the parser says of a command line that leads to `steps`, without running any of the program.
    #[cfg(feature = "out")]
    pub(crate) fn dry_run(&self, argv: &[OsString], steps: &[usize], values: Values) -> Verdict {
        self.source.as_ref().map_or(Verdict::CannotSay, |source| source.dry_run(argv, steps, values))
    }

    /// Whether the model comes from the parser itself, and leaves out nothing that the parser accepts.
    #[cfg(feature = "out")]
    pub(crate) fn is_exact(&self) -> bool {
        self.source.is_some() && !self.syntax.has_unlisted_flags
    }

    /// The depth of the command that people think of as the program: an applet of a multicall
    /// program, the subcommand of a cargo plugin, or else the root.
    #[inline(never)]
    pub(crate) fn top(&self) -> usize {
        let is_plugin = match self.root.commands.as_slice() {
            [only] => self.name == "cargo" || self.name.strip_prefix("cargo-") == Some(&only.name),
            _ => false,
        };
        usize::from(is_plugin || self.syntax.first_word == FirstWord::Applet)
    }

    /// An author's text with the program's name for each `{program}`.
    #[inline(never)]
    pub(crate) fn fill_in(&self, mut text: &str) -> String {
        const MARK: &str = "{program}";
        let mut filled = String::new();
        while let Some((before, rest)) = text::find(text, MARK).and_then(|at| text.split_at_checked(at)) {
            append(&mut filled, before);
            append(&mut filled, &self.name);
            text = rest.strip_prefix(MARK).unwrap_or_default();
        }
        append(&mut filled, text);
        filled
    }

    /// An example with the program's name in front, unless the author has already put it somewhere.
    #[inline(never)]
    pub(crate) fn example(&self, line: &str) -> String {
        let (line, name, own_name) = (text::trim(line), &*self.name, &*self.root.name);
        let after = |name| line.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let first = text::split(line, b' ').0;
        let sets_variable = text::has_any(first, "=") && !first.starts_with('-');
        let is_piped_to = |name| text::find(line, &concat(&["| ", name])).is_some();
        if name.is_empty() || after(name).is_some() || sets_variable || is_piped_to(name) || is_piped_to(own_name) {
            return concat(&[line]);
        }
        // A cargo plugin `cargo-foo` has a subcommand `foo`, and an example may start with that.
        match after(own_name).filter(|_| self.root.find_command(first).is_none()) {
            Some(rest) => concat(&[name, rest]),
            None => concat(&[name, if line.is_empty() { "" } else { " " }, line]),
        }
    }

    /// Fails if an annotation of a command that has been read names nothing real.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut problems = Vec::new();
        gather_complaints(&mut self.path(&[]), false, &mut problems);
        Error::check(problems)
    }

    /// The same for every command, hidden ones too.
    #[cfg(any(feature = "json", feature = "out"))]
    pub(crate) fn check_all(&self) -> Result<(), Error> {
        let mut problems = Vec::new();
        gather_complaints(&mut self.path(&[]), true, &mut problems);
        Error::check(problems)
    }
}

fn gather_complaints(path: &mut Path<'_>, reads_stubs: bool, problems: &mut Vec<String>) {
    let command = path.leaf();
    let mut complain = |parts: [&str; 4]| add(problems, &concat(&["`", &path.title(), "`: ", &concat(&parts)]));
    for complaint in &command.complaints {
        complain([complaint, "", "", ""]);
    }
    // These may name a flag of an ancestor, so they wait until there is a path.
    let mut check_flag = |method, flag: &str| {
        if path.find(flag).is_none() {
            complain([method, " names `", flag, "`, which it does not accept; correct the name"]);
        }
    };
    for arg in &command.args {
        for other in &arg.needs {
            check_flag("flag_needs", other);
        }
    }
    if let Some(flag) = command.confirm.as_deref().filter(|&flag| flag != crate::model::AGENT_YES) {
        check_flag("confirm_with", flag);
    }
    // On a group, these two may be meant for flags of the commands under it.
    if command.commands.is_empty() {
        if let Some(flag) = &command.preview {
            check_flag("preview_with", flag);
        }
        if command.bridge == crate::model::Bridge::Json {
            check_flag("bridge_json", path::json_flag(command).0);
        }
    }
    for (index, child) in command.commands.iter().enumerate() {
        if reads_stubs || !child.is_stub || child.described.get().is_some() {
            path.enter(index);
            gather_complaints(path, reads_stubs, problems);
            path.leave();
        }
    }
}
