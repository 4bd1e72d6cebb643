//! An argh program as core's [`Adapter`].

use std::ffi::OsString;
use std::path::Path;

use agent_help_core::adapter::{Adapter, Source, Stop, Syntax, Values};
use agent_help_core::{Command, Error};
use argh::{ArgsInfo, CommandInfoWithArgs, EarlyExit, FromArgs};

use crate::describe;
use crate::stop::Stopped;

type Parse<T> = fn(&[&str], &[&str]) -> Result<T, EarlyExit>;

pub(crate) struct Argh<T> {
    parse: Parse<T>,
    /// The word that cargo runs the program by, if it is a plugin.
    pub(crate) plugin: Option<OsString>,
    tree: Tree,
}

/// The part that is the same for every `T`.
struct Tree {
    load: fn() -> CommandInfoWithArgs,
    info: CommandInfoWithArgs,
    /// A parse that runs no `from_str_fn`.
    dry: Option<Parse<Vec<String>>>,
}

impl<T> Argh<T> {
    pub(crate) fn new(load: fn() -> CommandInfoWithArgs, parse: Parse<T>) -> Self {
        Self { parse, plugin: None, tree: Tree { load, info: CommandInfoWithArgs::default(), dry: None } }
    }

    pub(crate) fn derived() -> Self
    where
        T: FromArgs + ArgsInfo,
    {
        let mut parser = Self::new(T::get_args_info, T::from_args);
        parser.tree.dry = Some(T::redact_arg_values);
        parser
    }
}

impl Tree {
    fn describe(&self, path: &[usize]) -> Option<Command> {
        let mut names = Vec::new();
        let info = path.iter().try_fold(&self.info, |info, &index| {
            let child = info.commands.get(index)?;
            names.push(child.name);
            Some(&child.command)
        })?;
        let command = describe::command(info, &names);
        // The info does not say whether a subcommand is optional, but a dry parse without one does.
        let Some(dry) = self.dry.filter(|_| !info.commands.is_empty()) else { return Some(command) };
        let is_required = dry(&[""], &names).is_err_and(|exit| exit.output.contains("subcommands must be present"));
        Some(command.subcommand_optional(!is_required))
    }
}

impl<T> Source for Argh<T> {
    fn syntax(&self) -> Syntax {
        let mut syntax = Syntax::GNU;
        syntax.equals = false;
        syntax.clusters = false;
        syntax.any_next_word = true;
        syntax.dash_is_value = false;
        syntax.commands_after_escape = true;
        syntax.repeated_switches = true;
        syntax.refusal_code = 1;
        syntax
    }

    fn root(&mut self) -> Result<Command, Error> {
        self.tree.info = (self.tree.load)();
        Ok(self.tree.describe(&[]).unwrap_or_default())
    }

    fn describe(&mut self, path: &[usize]) -> Option<Command> {
        self.tree.describe(path)
    }

    fn detach(&mut self) -> Option<Box<dyn Source + Send>> {
        let tree = Tree { info: std::mem::take(&mut self.tree.info), ..self.tree };
        Some(Box::new(Argh { parse: |_, _| Ok(()), plugin: None, tree }))
    }

    fn program_name(&self) -> Option<String> {
        self.plugin.as_ref().map(|word| ["cargo ", &word.to_string_lossy()].concat())
    }

    fn has_safe_trial(&self) -> bool {
        self.tree.dry.is_some()
    }

    fn trial(&mut self, argv: &[OsString], _: &[usize], _: Values) -> Result<(), Box<dyn Stop>> {
        self.tree.dry.map_or(Ok(()), |dry| run(dry, argv, self.plugin.is_some()).map(drop))
    }
}

impl<T> Adapter for Argh<T> {
    type Parsed = T;

    fn parse(&mut self, argv: Vec<OsString>) -> Result<T, Box<dyn Stop>> {
        run(self.parse, &argv, self.plugin.is_some())
    }
}

/// What `argh::from_env` does, short of printing.
fn run<T>(parse: Parse<T>, argv: &[OsString], is_plugin: bool) -> Result<T, Box<dyn Stop>> {
    let mut words = Vec::with_capacity(argv.len());
    for word in argv {
        words.push(word.to_str().ok_or_else(|| Stopped::before_parsing(&["Invalid utf8: ", &word.to_string_lossy()]))?);
    }
    let (path, args) =
        words.split_first().ok_or_else(|| Stopped::before_parsing(&["No program name, argv is empty"]))?;
    let name = Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path);
    parse(&[name], args).map_err(|exit| Stopped::early(exit, (!is_plugin).then_some(name)))
}
