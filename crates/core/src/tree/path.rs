//! A command seen with its ancestors, which decide what else it accepts and what it does.

use super::Tree;
use crate::model::{AGENT_YES, Arg, Bridge, Command, Effect};
use crate::text::{self, append, concat};

/// Where an argument is declared: how deep along a path, and which of that command's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) depth: usize,
    pub(crate) index: usize,
}

/// What confirms a destructive command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Confirmation {
    Flag(Place),
    /// `--agent-yes`.
    Ours,
}

/// A command with its ancestors. A walk enters and leaves one path, and so allocates nothing.
pub(crate) struct Path<'a> {
    pub(crate) tree: &'a Tree,
    /// The root first.
    pub(crate) commands: Vec<&'a Command>,
    /// The index of each command after the root among its siblings.
    pub(crate) steps: Vec<usize>,
}

impl<'a> Path<'a> {
    /// Goes down to a subcommand, reading it from the parser if that is still to do.
    #[inline(never)]
    pub(crate) fn enter(&mut self, index: usize) {
        let child = &self.leaf().commands[index];
        self.steps.push(index);
        self.commands.push(if child.is_stub { self.tree.described(child, &self.steps) } else { child });
    }

    /// Goes back up.
    pub(crate) fn leave(&mut self) {
        self.steps.pop();
        self.commands.pop();
    }

    /// Visits the last command and then every visible one under it, until `visit` returns false.
    /// Returns whether it never did.
    pub(crate) fn walk(&mut self, visit: &mut dyn FnMut(&Self) -> bool) -> bool {
        let mut goes_on = visit(self);
        for (index, child) in self.leaf().commands.iter().enumerate() {
            if goes_on && !child.hidden {
                self.enter(index);
                goes_on = self.walk(visit);
                self.leave();
            }
        }
        goes_on
    }

    pub(crate) fn depth(&self) -> usize {
        self.steps.len()
    }

    #[inline(never)]
    pub(crate) fn leaf(&self) -> &'a Command {
        self.at(self.depth())
    }

    /// The command at `depth`.
    pub(crate) fn at(&self, depth: usize) -> &'a Command {
        self.commands.get(depth).copied().unwrap_or(&self.tree.root)
    }

    #[inline(never)]
    pub(crate) fn arg(&self, place: Place) -> &'a Arg {
        &self.at(place.depth).args[place.index]
    }

    /// The path cut off at `depth`.
    #[inline(never)]
    pub(crate) fn up_to(&self, depth: usize) -> Self {
        self.tree.path(&self.steps[..depth])
    }

    /// The names of the commands after the root.
    #[inline(never)]
    pub(crate) fn names(&self) -> Vec<&'a str> {
        self.commands.iter().skip(1).map(|command| command.name.as_str()).collect()
    }

    /// The names of the commands below `depth`: `node add`.
    #[inline(never)]
    pub(crate) fn names_below(&self, depth: usize) -> String {
        let mut names = String::new();
        for command in self.commands.iter().skip(depth + 1) {
            let space = if names.is_empty() { "" } else { " " };
            append(&mut names, space);
            append(&mut names, &command.name);
        }
        names
    }

    /// The program's name and the path, `mem node add`, which is empty at the root of a multicall program.
    #[inline(never)]
    pub(crate) fn typed_title(&self) -> String {
        concat(&[text::trim(&concat(&[&self.tree.name, " ", &self.names_below(0)]))])
    }

    /// The same, but never empty.
    #[inline(never)]
    pub(crate) fn title(&self) -> String {
        let title = self.typed_title();
        if title.is_empty() { concat(&[&self.tree.root.name]) } else { title }
    }

    /// Every argument along the path, the innermost command's first.
    pub(crate) fn places(&self) -> Places<'_, 'a> {
        Places { commands: &self.commands, index: 0 }
    }

    /// The argument that `name` means here, whether or not it is accepted after the last command.
    #[inline(never)]
    pub(crate) fn find(&self, name: &str) -> Option<Place> {
        self.places().find(|(_, arg)| arg.is_called(name)).map(|(place, _)| place)
    }

    /// The proper name of the argument that `name` means here, if it may be shown.
    #[inline(never)]
    pub(crate) fn visible_name(&self, name: &str) -> Option<&'a str> {
        self.find(name).map(|place| self.arg(place)).filter(|arg| arg.is_visible()).map(Arg::name)
    }

    /// Whether a command further in has an argument of the same name as the one at `place`.
    pub(crate) fn is_redeclared(&self, place: Place) -> bool {
        self.find(&self.arg(place).name).is_some_and(|innermost| innermost.depth > place.depth)
    }

    /// Whether the argument at `place` may be typed after the command at `depth`.
    #[inline(never)]
    pub(crate) fn accepts(&self, place: Place, depth: usize) -> bool {
        place.depth == depth || place.depth < depth && self.tree.syntax.inherits(self.arg(place))
    }

    /// The depth of the innermost command that the argument at `place` may be typed after.
    #[cfg(feature = "out")]
    pub(crate) fn home(&self, place: Place) -> usize {
        if self.accepts(place, self.depth()) { self.depth() } else { place.depth }
    }

    /// Whether the argument at `place` can be given at all on the way to the last command.
    pub(crate) fn can_take(&self, place: Place) -> bool {
        self.accepts(place, self.depth()) || !self.at(place.depth).subcommand_excludes_args
    }

    /// Whether the parser refuses these two arguments together.
    #[cfg(feature = "out")]
    #[inline(never)]
    pub(crate) fn excludes(&self, a: Place, b: Place) -> bool {
        let (first, second) = (self.arg(a), self.arg(b));
        let must_be_alone = a.depth == b.depth && (first.exclusive || second.exclusive);
        a != b && (must_be_alone || self.at(a.depth.max(b.depth)).excludes(first, second))
    }

    /// What the last command does with no flag that changes it. `None` is unknown.
    #[inline(never)]
    pub(crate) fn effect(&self) -> Option<Effect> {
        let command = self.leaf();
        let is_under_destructive = self.commands.iter().any(|above| above.effect == Some(Effect::Destructive));
        // A group that runs alone may mean its confirming flag for itself, and does unless it says otherwise.
        let confirms_itself = command.confirm.is_some()
            && command.is_runnable()
            && !command.args.iter().any(|arg| arg.effect == Some(Effect::Destructive));
        command.effect.or((is_under_destructive || confirms_itself).then_some(Effect::Destructive))
    }

    /// What confirms the last command: the nearest flag declared that it can take. If it can take
    /// none of those declared, our own stands in, so that it is never left unguarded.
    #[inline(never)]
    pub(crate) fn confirmation(&self) -> Option<Confirmation> {
        let mut found = None;
        for flag in self.commands.iter().rev().filter_map(|command| command.confirm.as_deref()) {
            found = Some(Confirmation::Ours);
            match self.find(flag) {
                Some(place) if self.can_take(place) => return Some(Confirmation::Flag(place)),
                None if flag == AGENT_YES => break,
                _ => {}
            }
        }
        found
    }

    /// Whether the last command is destructive, or one of its flags makes it so.
    #[inline(never)]
    pub(crate) fn may_destroy(&self) -> bool {
        let is_destructive = |effect| effect == Some(Effect::Destructive);
        is_destructive(self.effect()) || self.places().any(|(_, arg)| is_destructive(arg.effect))
    }

    /// What confirms the last command, if it may destroy.
    pub(crate) fn guard(&self) -> Option<Confirmation> {
        self.confirmation().filter(|_| self.may_destroy())
    }

    /// The name of the flag that [`guard`](Self::guard) gives, unless it is hidden.
    #[inline(never)]
    pub(crate) fn guard_name(&self) -> Option<&'a str> {
        match self.guard()? {
            Confirmation::Flag(place) => Some(self.arg(place)).filter(|arg| arg.is_visible()).map(Arg::name),
            Confirmation::Ours => cfg!(feature = "out").then_some(AGENT_YES),
        }
    }

    /// The flag that makes a dry run of the last command: the nearest one declared that it can take.
    #[inline(never)]
    pub(crate) fn preview(&self) -> Option<Place> {
        let mut declared = self.commands.iter().rev().filter_map(|command| command.preview.as_deref());
        declared.find_map(|flag| self.find(flag).filter(|&place| self.can_take(place)))
    }

    /// The name of that flag, unless it is hidden.
    pub(crate) fn preview_name(&self) -> Option<&'a str> {
        self.preview().map(|place| self.arg(place)).filter(|arg| arg.is_visible()).map(Arg::name)
    }

    /// Whether `--agent-out` runs the last command through a bridge.
    #[inline(never)]
    pub(crate) fn is_bridged(&self) -> bool {
        if !cfg!(feature = "bridge") {
            return false;
        }
        let command = self.leaf();
        let nearest = self.commands.iter().rfind(|command| command.bridge != Bridge::Inherited);
        // Text has no shape, so a command that declares one, and has no JSON flag, replies for itself.
        let replies = command.output.is_some() && command.bridge == Bridge::Inherited && self.json_flag().is_none();
        nearest.is_some_and(|nearest| nearest.bridge != Bridge::Off) && !replies
    }

    /// The flag that makes the last command print JSON, and the value to give it.
    ///
    /// It is the flag of the command that declares the bridge. Under a command that lacks it, a switch
    /// of that name counts too, and so does a flag that lists the value among its choices.
    pub(crate) fn json_flag(&self) -> Option<(Place, Option<&'a str>)> {
        for (depth, command) in self.commands.iter().enumerate().rev() {
            match command.bridge {
                Bridge::Inherited => continue,
                Bridge::Text | Bridge::Off => return None,
                Bridge::Json => {}
            }
            let (flag, value) = json_flag(command);
            let Some(place) = self.find(flag).filter(|&place| self.can_take(place)) else { continue };
            let arg = self.arg(place);
            let is_declarers = place.depth <= depth;
            let fits = match value {
                Some(value) if arg.choices.is_empty() => is_declarers && arg.takes_value() && !value.is_empty(),
                Some(value) => arg.choices.iter().any(|choice| choice.name.eq_ignore_ascii_case(value)),
                None if is_declarers => arg.min == 0,
                // A subcommand's `--json [BODY]` is for input, even if the value may be left out.
                None => !arg.takes_value() && self.up_to(depth).find(flag).is_none(),
            };
            if fits {
                return Some((place, value));
            }
        }
        None
    }

    /// Whether the last command is known to answer `--agent-out` with a reply.
    pub(crate) fn has_output(&self) -> bool {
        cfg!(feature = "out") && (self.leaf().output.is_some() || self.is_bridged())
    }
}

/// The flag of the command's JSON bridge, and its value if it has one.
pub(crate) fn json_flag(command: &Command) -> (&str, Option<&str>) {
    let words = text::trim(&command.json_flag);
    let (flag, value) = text::split(words, if text::has_any(words, " ") { b' ' } else { b'=' });
    (flag, value.map(text::trim))
}

/// See [`Path::places`].
pub(crate) struct Places<'p, 'a> {
    commands: &'p [&'a Command],
    index: usize,
}

impl<'a> Iterator for Places<'_, 'a> {
    type Item = (Place, &'a Arg);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (&command, above) = self.commands.split_last()?;
            if let Some(arg) = command.args.get(self.index) {
                self.index += 1;
                return Some((Place { depth: above.len(), index: self.index - 1 }, arg));
            }
            (self.commands, self.index) = (above, 0);
        }
    }
}
