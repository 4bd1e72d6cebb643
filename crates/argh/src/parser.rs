//! An argh program as core's [`Adapter`].

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use agent_help_core::adapter::{
    Adapter, Bindings, EXPLAINS, Evidence, Meaning, Parser, Program, Source, Stop, Syntax, Values, Verdict,
};
use agent_help_core::{Command, Error};
use argh::{ArgsInfo, CommandInfoWithArgs, EarlyExit, FromArgs};

use crate::stop::Stopped;
use crate::{describe, text};

type Parse<T> = fn(&[&str], &[&str]) -> Result<T, EarlyExit>;

/// What a dry parse gives for a type that does not derive it.
const UNKNOWN_WORDS: &str = "<<REDACTED>>";

pub(crate) struct Argh<T> {
    parse: Parse<T>,
    load: fn() -> CommandInfoWithArgs,
    /// A parse that runs no `from_str_fn`.
    dry: Option<Parse<Vec<String>>>,
    /// The word that cargo runs the program by, if it is a plugin.
    pub(crate) plugin: Option<OsString>,
    loaded: Option<Metadata>,
}

#[derive(Clone)]
struct Metadata {
    info: Arc<CommandInfoWithArgs>,
    dry: Option<Parse<Vec<String>>>,
    is_plugin: bool,
}

impl<T> Argh<T> {
    pub(crate) fn new(load: fn() -> CommandInfoWithArgs, parse: Parse<T>) -> Self {
        Self { parse, load, dry: None, plugin: None, loaded: None }
    }

    pub(crate) fn derived() -> Self
    where
        T: FromArgs + ArgsInfo,
    {
        Self { dry: Some(T::redact_arg_values), ..Self::new(T::get_args_info, T::from_args) }
    }

    #[inline(never)]
    fn metadata(&mut self) -> &Metadata {
        let (dry, is_plugin) = (self.dry, self.plugin.is_some());
        self.loaded.get_or_insert_with(|| Metadata { info: Arc::new((self.load)()), dry, is_plugin })
    }
}

impl<T> Parser for Argh<T> {
    fn program(&mut self) -> Result<Program, Error> {
        let mut syntax = Syntax::GNU;
        syntax.equals = false;
        syntax.clusters = false;
        syntax.attached_values = false;
        syntax.any_next_word = true;
        syntax.dash_is_value = false;
        syntax.commands_after_escape = true;
        syntax.repeated_switches = true;
        syntax.refusal_code = 1;
        let name = self.plugin.as_ref().map(|word| ["cargo ", &word.to_string_lossy()].concat());
        let source = self.metadata();
        Ok(Program {
            root: source.describe(&[]).unwrap_or_default(),
            syntax,
            name,
            source: Some(Box::new(source.clone())),
        })
    }

    fn size(&mut self, enough: usize) -> usize {
        // The root is not counted among the commands.
        size(&self.metadata().info, enough + 1).saturating_sub(1)
    }

    /// The info always lists the usual help triggers, so a dry parse is asked for the real ones.
    fn resolve(&mut self, names: &[&str], word: &str) -> Option<Meaning> {
        let dry = self.dry.filter(|_| word == "help" || word.starts_with('-'))?;
        let is_trigger = dry(&[""], &[names, &[word]].concat()).is_err_and(|exit| exit.status.is_ok());
        match word {
            "help" => (!is_trigger).then_some(Meaning::Value),
            _ => is_trigger.then(|| Meaning::Named("--help".to_owned())),
        }
    }
}

impl<T> Adapter for Argh<T> {
    type Parsed = T;

    fn parse(&mut self, argv: Vec<OsString>, evidence: Option<&mut Evidence>) -> Result<T, Box<dyn Stop>> {
        if let (Some(evidence), Some(source)) = (evidence, &self.loaded) {
            if let Verdict::Accepted(found) = source.dry_run(&argv, &[], Values::Real) {
                *evidence = found;
            }
        }
        run(self.parse, &argv, self.plugin.is_some())
    }
}

impl Source for Metadata {
    fn describe(&self, steps: &[usize]) -> Option<Command> {
        let mut names = Vec::new();
        let info = steps.iter().try_fold(&*self.info, |info, &index| {
            let child = info.commands.get(index)?;
            names.push(child.name);
            Some(&child.command)
        })?;
        let command = describe::command(info, &names);
        // The info does not say whether a subcommand is optional, but a dry parse without one does.
        let Some(dry) = self.dry.filter(|_| !info.commands.is_empty()) else { return Some(command) };
        let is_required =
            dry(&[""], &names).is_err_and(|exit| text::split(&exit.output, "subcommands must be present").is_some());
        Some(if is_required { command } else { command.subcommand_optional(true) })
    }

    fn dry_run(&self, argv: &[OsString], _: &[usize], _: Values) -> Verdict {
        if !EXPLAINS {
            return Verdict::CannotSay;
        }
        match self.dry.map(|dry| run(dry, argv, self.is_plugin)) {
            Some(Ok(words)) => {
                Verdict::Accepted(bindings(&self.info, &words).map_or(Evidence::Accepted, Evidence::Parsed))
            }
            Some(Err(stop)) => Verdict::Stopped(stop),
            None => Verdict::CannotSay,
        }
    }
}

/// Reads the result of a dry parse: the name of each command, followed by its flags as they were typed
/// and the names of its positionals. Fails where a name could be of either kind.
fn bindings(mut info: &CommandInfoWithArgs, words: &[String]) -> Option<Bindings> {
    let (mut bindings, mut positionals, mut later) = (Bindings::default(), Vec::new(), words.iter().skip(1));
    if words.iter().any(|word| word == UNKNOWN_WORDS) {
        return None;
    }
    loop {
        for flag in info.flags {
            let is_short = |word: &str| word.strip_prefix('-').is_some_and(|letter| letter.chars().eq(flag.short));
            if words.iter().any(|word| word == flag.long || is_short(word)) {
                bindings.typed.push((bindings.commands.len(), flag.long.to_owned()));
            }
        }
        positionals.extend(info.positionals.iter().map(|positional| positional.name));
        let Some(child) = later.find_map(|word| info.commands.iter().find(|child| child.name == word)) else {
            return Some(bindings);
        };
        if positionals.contains(&child.name) {
            return None;
        }
        bindings.commands.push(child.name.to_owned());
        info = &child.command;
    }
}

fn size(info: &CommandInfoWithArgs, enough: usize) -> usize {
    // Every command lists `--help`, which stands for the command itself here.
    let own = info.flags.len() + info.positionals.len();
    info.commands.iter().fold(own, |count, child| count + if count > enough { 0 } else { size(&child.command, enough) })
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
