//! What can be asked of a clap command: its parts, a dry parse, and what a parse found.

use std::ffi::OsString;
use std::mem::take;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use agent_help_core::Type;
use agent_help_core::adapter::{Bindings, EXPLAINS, Evidence, Source, Values, Verdict};
use clap::builder::ValueParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

#[allow(unused_imports, reason = "unused whenever the host turns on clap's `help` feature")]
use crate::optional::WithoutHelp;
use crate::{describe, stop};

/// The command, for both the parse and the replies that come after it. It is behind a lock because
/// clap fills in a subcommand only through `&mut`.
#[derive(Clone)]
pub(crate) struct Shared(Arc<Mutex<Command>>);

impl Shared {
    pub(crate) fn new(command: Command) -> Self {
        Self(Arc::new(Mutex::new(command)))
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Command> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for Shared {
    fn describe(&self, steps: &[usize]) -> Option<agent_help_core::Command> {
        let (mut root, (&index, above)) = (self.lock(), steps.split_last()?);
        let parent = node(&mut root, above)?;
        build(node(parent, &[index])?);
        Some(describe::command(parent.get_subcommands().nth(index)?, Some(parent)))
    }

    /// clap has no getter for `override_help`, but that is all that an empty template renders.
    fn custom_help(&self, steps: &[usize]) -> Option<String> {
        let help = shallow_copy(node(&mut self.lock(), steps)?).help_template("").render_help();
        Some(describe::text(Some(&help)))
    }

    fn dry_run(&self, argv: &[OsString], steps: &[usize], values: Values) -> Verdict {
        if !EXPLAINS {
            return Verdict::CannotSay;
        }
        let (mut root, mut evidence) = (self.lock(), Evidence::Accepted);
        for depth in 0..=steps.len() {
            if let Some(command) = node(&mut root, &steps[..depth]) {
                *command = take(command).mut_args(|arg| disarmed(arg, values));
            }
        }
        match matches(&mut root, argv.to_vec(), Some(&mut evidence)) {
            Ok(_) => Verdict::Accepted(evidence),
            Err(error) => Verdict::Stopped(stop::boxed(error)),
        }
    }
}

/// Parses, and says in `evidence` what was found.
pub(crate) fn matches(
    root: &mut Command,
    argv: Vec<OsString>,
    evidence: Option<&mut Evidence>,
) -> Result<ArgMatches, clap::Error> {
    let matches = root.try_get_matches_from_mut(argv)?;
    if let Some(evidence) = evidence {
        let mut bindings = Bindings::default();
        bind(&mut bindings, root, &matches);
        *evidence = Evidence::Parsed(bindings);
    }
    Ok(matches)
}

fn bind(bindings: &mut Bindings, command: &Command, matches: &ArgMatches) {
    for arg in command.get_arguments() {
        let id = arg.get_id().as_str();
        // `default_value_if` lets one flag set another.
        let is_usual = || {
            matches.get_raw(id).into_iter().flatten().eq(arg.get_default_values().iter().map(|value| value.as_os_str()))
        };
        let list = match matches.value_source(id) {
            Some(ValueSource::CommandLine) => &mut bindings.typed,
            Some(ValueSource::DefaultValue) if is_usual() => continue,
            Some(_) => &mut bindings.implied,
            None => continue,
        };
        list.push((bindings.commands.len(), describe::name(arg)));
    }
    if let Some((name, matches)) = matches.subcommand() {
        bindings.commands.push(name.to_owned());
        // An external command may have the name of a real one, as after `--`.
        match command.find_subcommand(name).filter(|_| !matches.ids().any(|id| id == "")) {
            Some(child) => bind(bindings, child, matches),
            None => bindings.commands.last_mut().into_iter().for_each(String::clear),
        }
    }
}

fn node<'a>(root: &'a mut Command, steps: &[usize]) -> Option<&'a mut Command> {
    steps.iter().try_fold(root, |command, &index| command.get_subcommands_mut().nth(index))
}

/// Builds this one command, exactly as parsing would. `Command::build` does the whole tree.
pub(crate) fn build(command: &mut Command) {
    command.render_usage();
}

/// A copy whose subcommands are empty and nameless.
fn shallow_copy(command: &mut Command) -> Command {
    let children: Vec<_> = command.get_subcommands_mut().map(take).collect();
    let copy = command.clone();
    command.get_subcommands_mut().zip(children).for_each(|(slot, child)| *slot = child);
    copy
}

/// The one flag or subcommand that starts with `prefix`, if clap would take it for that.
pub(crate) fn abbreviated(root: &mut Command, names: &[&str], prefix: &str) -> Option<String> {
    let command = names.iter().try_fold(root, |command, name| command.find_subcommand_mut(name))?;
    let mut found = Vec::new();
    if let Some(start) = prefix.strip_prefix("--") {
        for arg in command.get_arguments() {
            if arg
                .get_long()
                .into_iter()
                .chain(arg.get_all_aliases().unwrap_or_default())
                .any(|long| long.starts_with(start))
            {
                found.push(describe::name(arg));
            }
        }
    }
    let is_flag = !found.is_empty();
    for child in command.get_subcommands().filter(|_| !is_flag) {
        let is_meant = match prefix.strip_prefix("--") {
            Some(start) => child
                .get_long_flag()
                .into_iter()
                .chain(child.get_all_long_flag_aliases())
                .any(|long| long.starts_with(start)),
            None => child.get_all_aliases().chain([child.get_name()]).any(|name| name.starts_with(prefix)),
        };
        found.extend(is_meant.then(|| child.get_name().to_owned()));
    }
    found.pop().filter(|_| found.is_empty() && infers(command, prefix, is_flag))
}

/// clap has no getter for `infer_long_args` or `infer_subcommands`, so a copy is asked.
fn infers(command: &mut Command, prefix: &str, is_flag: bool) -> bool {
    let plain = |arg| disarmed(arg, Values::Made).allow_hyphen_values(false);
    let mut copy = shallow_copy(command).ignore_errors(false).multicall(false).no_binary_name(true).mut_args(plain);
    if is_flag {
        return !matches(&mut copy, vec![prefix.into()], None)
            .is_err_and(|error| error.kind() == ErrorKind::UnknownArgument);
    }
    let mut copy = copy.ignore_errors(true).subcommand(Command::new("agent-help-probe"));
    let found = matches(&mut copy, vec!["agent-help-prob".into()], None);
    found.is_ok_and(|found| found.subcommand_name() == Some("agent-help-probe"))
}

/// Takes away a value parser that could read stdin or create a file. Numbers and enums do neither.
fn disarmed(arg: Arg, values: Values) -> Arg {
    let is_pure = || {
        matches!(describe::value_type(&arg), Type::Int | Type::Num | Type::Bool)
            || !arg.get_possible_values().is_empty()
    };
    if !arg.get_action().takes_values() || values == Values::Real && is_pure() {
        arg
    } else {
        arg.value_parser(ValueParser::os_string())
    }
}
