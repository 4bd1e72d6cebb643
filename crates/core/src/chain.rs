//! A command seen with its ancestors, which decide what else it accepts.

use std::ffi::OsString;

use crate::model::{Arg, Bridge, Command};
use crate::program::Program;
use crate::shell;

/// Where an argument is declared: how deep along a path, and which of that command's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) depth: usize,
    pub(crate) index: usize,
}

/// A command with its ancestors, the root first.
#[derive(Clone, Debug)]
pub(crate) struct Chain<'a> {
    pub(crate) program: &'a Program,
    pub(crate) commands: Vec<&'a Command>,
}

impl<'a> Chain<'a> {
    pub(crate) fn depth(&self) -> usize {
        self.commands.len() - 1
    }

    pub(crate) fn leaf(&self) -> &'a Command {
        self.commands[self.depth()]
    }

    pub(crate) fn arg(&self, place: Place) -> &'a Arg {
        &self.commands[place.depth].args[place.index]
    }

    pub(crate) fn child(&self, command: &'a Command) -> Self {
        let commands = self.commands.iter().copied().chain([command]).collect();
        Self { program: self.program, commands }
    }

    /// The chain cut off at `depth`.
    pub(crate) fn up_to(&self, depth: usize) -> Self {
        Self { program: self.program, commands: self.commands[..=depth].to_vec() }
    }

    /// The names after the program's.
    pub(crate) fn names(&self) -> impl Iterator<Item = &'a str> {
        self.commands[1..].iter().map(|command| command.name.as_str())
    }

    /// The program's name and the path: `mem node add`.
    pub(crate) fn title(&self) -> String {
        let words: Vec<_> = self.program.name.iter().cloned().chain(self.names().map(OsString::from)).collect();
        if words.is_empty() { self.program.root.name.clone() } else { shell::join(&words) }
    }

    /// Every argument along the chain, the innermost command's first.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Place, &'a Arg)> {
        self.commands.iter().enumerate().rev().flat_map(|(depth, command)| {
            command.args.iter().enumerate().map(move |(index, arg)| (Place { depth, index }, arg))
        })
    }

    /// The argument that `name` means here, whether or not it is accepted after the last command.
    pub(crate) fn find(&self, name: &str) -> Option<Place> {
        self.places().find(|(_, arg)| arg.is_called(name)).map(|(place, _)| place)
    }

    /// Whether a command further in has an argument of the same name as the one at `place`.
    pub(crate) fn is_redeclared(&self, place: Place) -> bool {
        self.commands[place.depth + 1..].iter().any(|command| command.find_arg(&self.arg(place).name).is_some())
    }

    /// The proper names of those of `names` that may be shown.
    pub(crate) fn visible_names(&self, names: &[String]) -> Vec<&'a str> {
        let args = names.iter().filter_map(|name| self.find(name)).map(|place| self.arg(place));
        args.filter(|arg| arg.is_visible()).map(|arg| arg.name.as_str()).collect()
    }

    /// Whether the argument at `place` may be typed after the command at `depth`.
    pub(crate) fn accepts(&self, place: Place, depth: usize) -> bool {
        place.depth == depth || place.depth < depth && self.program.syntax.inherits(self.arg(place))
    }

    /// Whether the subcommands of the last command accept its `arg` too.
    #[cfg(feature = "json")]
    pub(crate) fn is_inherited(&self, arg: &Arg) -> bool {
        arg.global || self.leaf().is_group() && self.program.syntax.inherits(arg)
    }

    /// Whether the argument at `place` can be given at all on the way to the last command.
    pub(crate) fn can_take(&self, place: Place) -> bool {
        self.accepts(place, self.depth()) || !self.commands[place.depth].subcommand_excludes_args
    }

    /// The confirming flag in force: the nearest one declared that this command can take.
    pub(crate) fn confirmation(&self) -> Option<Place> {
        let mut declared = self.commands.iter().rev().filter_map(|command| command.confirm.as_deref());
        declared.find_map(|flag| self.find(flag).filter(|&place| self.can_take(place)))
    }

    /// The bridge in force: the nearest one declared that this command can use.
    pub(crate) fn bridge(&self) -> Option<&'a Bridge> {
        let mut declared = self.commands.iter().rev().filter_map(|command| command.bridge.as_ref()).peekable();
        let nearest = *declared.peek()?;
        let usable = |bridge: &&Bridge| match bridge {
            Bridge::Json(words) => self.find(bridge_flag(words).0).is_some_and(|place| self.can_take(place)),
            Bridge::Text | Bridge::Off => true,
        };
        // A JSON bridge over a whole tree wraps the text of the commands that lack its flag.
        let bridge = declared.find(usable).unwrap_or(&Bridge::Text);
        // Text has no shape, so a command that declares one replies for itself.
        let replies = *bridge == Bridge::Text && self.leaf().output.is_some() && self.leaf().bridge.is_none();
        Some(bridge).filter(|&bridge| *bridge != Bridge::Off && *nearest != Bridge::Off && !replies)
    }

    /// Whether the parser refuses these two arguments together.
    pub(crate) fn excludes(&self, a: Place, b: Place) -> bool {
        let (first, second) = (self.arg(a), self.arg(b));
        let alone = a.depth == b.depth && (first.exclusive || second.exclusive);
        a != b && (alone || self.commands[a.depth.max(b.depth)].excludes(first, second))
    }

    /// Whether the command answers `--agent-out` with a reply.
    pub(crate) fn has_output(&self) -> bool {
        self.leaf().output.is_some() || self.bridge().is_some()
    }

    /// Complaints about annotations that may name a flag of an ancestor.
    pub(crate) fn unknown_flags(&self) -> Vec<String> {
        let command = self.leaf();
        let bridged = match &command.bridge {
            Some(Bridge::Json(words)) if command.commands.is_empty() => Some(bridge_flag(words).0),
            _ => None,
        };
        let mut complaints = Vec::new();
        let needs = command.args.iter().flat_map(|arg| &arg.needs).map(|name| ("flag_needs", Some(name.as_str())));
        for (method, flag) in needs.chain([("confirm_with", command.confirm.as_deref()), ("bridge_json", bridged)]) {
            if let Some(flag) = flag.filter(|flag| self.find(flag).is_none()) {
                complaints.push(format!("{method} names `{flag}`, which it does not accept; correct the name"));
            }
        }
        if command.bridge.as_ref().is_some_and(|bridge| *bridge != Bridge::Off) && !cfg!(feature = "bridge") {
            complaints.push("it is bridged; add `features = [\"bridge\"]` to the agent-help dependency".to_owned());
        }
        complaints
    }
}

/// The flag of a JSON bridge, and its value if it has one.
pub(crate) fn bridge_flag(words: &str) -> (&str, Option<&str>) {
    match words.trim().split_once([' ', '=']) {
        Some((flag, value)) => (flag, Some(value.trim())),
        None => (words.trim(), None),
    }
}
