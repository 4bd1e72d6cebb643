//! A program's tree, read from its parser only as far as an answer needs.

use std::ffi::{OsStr, OsString};
use std::mem::take;
use std::path::Path;

use crate::annotate;
use crate::chain::Chain;
use crate::error::Error;
use crate::model::{Arg, Command, FirstWord, Group, State, Syntax, Type};
use crate::options::Options;
use crate::shell;
use crate::source::Source;

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) root: Command,
    /// The words that run the program; none for a multicall program, whose applets are run.
    pub(crate) name: Vec<OsString>,
    /// How many words of a command line come before the first that the parser reads.
    pub(crate) first: usize,
    pub(crate) syntax: Syntax,
    #[cfg(feature = "json")]
    pub(crate) shapes: Vec<annotate::Shape>,
    /// What is wrong with the annotations met so far.
    pub(crate) complaints: Vec<String>,
}

impl Program {
    /// Reads the root. `argv` names the program unless the author or the parser does.
    pub(crate) fn load(source: &mut dyn Source, options: &Options, argv: &[OsString]) -> Result<Self, Error> {
        let mut program = Self {
            root: source.root()?,
            name: Vec::new(),
            first: 0,
            syntax: source.syntax(),
            #[cfg(feature = "json")]
            shapes: Vec::new(),
            complaints: Vec::new(),
        };
        for annotations in options.annotations.iter().map(|build| build()) {
            program.root.pending.extend(annotations.commands);
            #[cfg(feature = "json")]
            program.shapes.extend(annotations.shapes);
        }
        if let Some(version) = &options.version {
            program.root.version = Some(version.as_ref().to_owned());
        }
        program.take_name(options.name.as_deref().map(str::to_owned).or_else(|| source.program_name()), argv);
        program.expand(source, &[]);
        Ok(program)
    }

    fn take_name(&mut self, declared: Option<String>, argv: &[OsString]) {
        let file = argv.first().and_then(|argv0| file_name(argv0));
        let plugin = file.and_then(|file| file.to_str()?.strip_prefix("cargo-")).filter(|&plugin| {
            let is_repeated = self.syntax.skips_cargo_word && argv.get(1).is_some_and(|word| word == plugin);
            is_repeated && self.root.find_command(plugin).is_none()
        });
        self.first = usize::from(self.syntax.first_word != FirstWord::Argument) + usize::from(plugin.is_some());
        self.name = match (self.syntax.first_word, declared, plugin) {
            (FirstWord::Applet, ..) | (FirstWord::Argument, None, _) => Vec::new(),
            (_, Some(name), _) => name.split_whitespace().map(OsString::from).collect(),
            (_, None, Some(plugin)) => vec!["cargo".into(), plugin.into()],
            (_, None, None) => vec![file.unwrap_or(self.root.name.as_ref()).into()],
        };
    }

    /// Reads the whole tree, for a caller that has no command line.
    pub(crate) fn load_all(source: &mut dyn Source, options: &Options) -> Result<Self, Error> {
        let mut program = Self::load(source, options, &[])?;
        program.expand_under(source, &[], Reach::Hidden);
        Ok(program)
    }

    /// Fails if an annotation met so far names nothing real.
    pub(crate) fn check(&self) -> Result<(), Error> {
        Error::check(self.complaints.clone())
    }

    /// The depth of the command that people think of as the program: an applet of a multicall
    /// program, the subcommand of a cargo plugin, or else the root.
    pub(crate) fn top(&self) -> usize {
        let is_plugin = match (self.name.as_slice(), self.root.commands.as_slice()) {
            ([name], [only]) => *name == "cargo" || *name == *["cargo-", &only.name].concat(),
            _ => false,
        };
        usize::from(is_plugin || self.syntax.first_word == FirstWord::Applet)
    }

    /// The first step of the path `current`, if `names` leave it off because people take it for part
    /// of the program's name: an applet, or the one subcommand of a cargo plugin.
    pub(crate) fn implied_path(&self, current: &[usize], names: &str) -> Vec<usize> {
        let is_named = names.split_whitespace().next().and_then(|name| self.root.find_command(name)).is_some();
        let is_part_of_name = self.top() == 1 || self.root.commands.len() == 1 && !self.root.is_runnable();
        Vec::from_iter(current.first().copied().filter(|_| is_part_of_name && !is_named))
    }

    /// The program's name as typed in a shell.
    pub(crate) fn typed_name(&self) -> String {
        shell::join(&self.name)
    }

    /// A note with the program's name for each `{program}`.
    pub(crate) fn fill_in(&self, note: &str) -> String {
        note.replace("{program}", &self.typed_name())
    }

    pub(crate) fn at(&self, path: &[usize]) -> &Command {
        path.iter().fold(&self.root, |command, &index| &command.commands[index])
    }

    pub(crate) fn chain(&self, path: &[usize]) -> Chain<'_> {
        let mut commands = Vec::with_capacity(path.len() + 2);
        commands.push(&self.root);
        for &index in path {
            commands.push(&commands[commands.len() - 1].commands[index]);
        }
        Chain { program: self, commands }
    }

    /// Reads the command at `path`, whose parent has been read.
    pub(crate) fn expand(&mut self, source: &mut dyn Source, path: &[usize]) {
        let command = path.iter().fold(&mut self.root, |command, &index| &mut command.commands[index]);
        if command.state == State::Ready {
            return;
        }
        if let State::Stub { .. } = command.state
            && let Some(described) = source.describe(path)
        {
            let pending = take(&mut command.pending);
            *command = Command { pending, ..described };
        }
        command.state = State::Ready;
        command.args.iter_mut().for_each(refine_type);
        let mut complaints = annotate::apply(command);
        command.args.iter_mut().for_each(spell_out_bool);
        settle_requirements(command);

        let chain = self.chain(path);
        complaints.extend(chain.unknown_flags());
        let complaints: Vec<_> = complaints.iter().map(|text| format!("`{}`: {text}", chain.title())).collect();
        self.complaints.extend(complaints);
    }

    /// Reads the commands under `path`. Returns whether it read all that `reach` covers.
    pub(crate) fn expand_under(&mut self, source: &mut dyn Source, path: &[usize], mut reach: Reach) -> bool {
        self.walk(source, &mut path.to_vec(), &mut reach)
    }

    fn walk(&mut self, source: &mut dyn Source, path: &mut Vec<usize>, reach: &mut Reach) -> bool {
        for index in 0..self.at(path).commands.len() {
            let child = &self.at(path).commands[index];
            let wanted = match *reach {
                Reach::Hidden => true,
                _ if child.hidden => false,
                Reach::Groups { top } => path.len() == top || child.state != State::Stub { may_nest: false },
                Reach::Visible { .. } => true,
            };
            if !wanted {
                continue;
            }
            path.push(index);
            self.expand(source, path);
            if !reach.spend(self.at(path)) || !self.walk(source, path, reach) {
                return false;
            }
            path.pop();
        }
        true
    }
}

/// How much of a subtree to read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reach {
    /// Every command.
    Hidden,
    /// Visible commands, for as long as their shortest index lines could fit in `bytes`.
    Visible { bytes: usize },
    /// The commands directly under depth `top`, and visible groups at any depth.
    Groups { top: usize },
}

impl Reach {
    fn spend(&mut self, command: &Command) -> bool {
        let Self::Visible { bytes } = self else { return true };
        if command.is_runnable() {
            let purpose = crate::prose::summary(&command.about, &command.long_about);
            let shortest = "cmd  :: \n".len() + command.name.len() + purpose.len();
            let Some(left) = bytes.checked_sub(shortest) else { return false };
            *bytes = left;
        }
        true
    }
}

fn file_name(argv0: &OsStr) -> Option<&OsStr> {
    let path = Path::new(argv0);
    if cfg!(windows) { path.file_stem() } else { path.file_name() }
}

/// Settles what the parser's own type leaves open.
fn refine_type(arg: &mut Arg) {
    if !arg.takes_value() {
        return;
    }
    // A parser of `10MB` yields a number but does not take one.
    if !arg.defaults.iter().all(|value| arg.ty.admits(value)) {
        arg.ty = Type::Str;
    }
    let named = |names: &[&str]| arg.value_names.first().is_some_and(|name| names.contains(&name.as_str()));
    match arg.ty {
        Type::Str if named(&["PATH", "FILE", "DIR", "DIRECTORY"]) => arg.ty = Type::Path,
        Type::Str if named(&["URL"]) => arg.ty = Type::Url,
        _ => {}
    }
}

/// `bool` means a switch, so a flag that takes one is an enum.
fn spell_out_bool(arg: &mut Arg) {
    if arg.ty == Type::Bool && arg.takes_value() && !arg.is_enum() {
        arg.choices.extend(["true".into(), "false".into()]);
    }
}

/// Restates two requirements in the form that pages show: required arguments that exclude each
/// other are one choice, and a choice of one is a required argument.
fn settle_requirements(command: &mut Command) {
    for index in 0..command.args.len() {
        let arg = &command.args[index];
        if !arg.required {
            continue;
        }
        let rivals = command.args.iter().filter(|other| other.required && command.excludes(arg, other));
        let mut members: Vec<_> = rivals.map(|other| other.name.clone()).collect();
        if !members.is_empty() {
            members.insert(0, arg.name.clone());
            let group = Group { members, required: true, exclusive: true };
            command.args.iter_mut().filter(|arg| group.holds(arg)).for_each(|arg| arg.required = false);
            command.groups.push(group);
        }
    }
    command.groups.retain(|group| match group.members.as_slice() {
        [only] => {
            command.args.iter_mut().filter(|arg| arg.name == *only).for_each(|arg| arg.required |= group.required);
            false
        }
        members => !members.is_empty() && (group.required || group.exclusive),
    });
}
