//! What a parser made of a command line, and what the program would then do.

use agent_help_core::Effect;

use crate::{Cmd, Setting, Trait};

/// One value of an argument, or a flag that is on.
#[derive(Clone, Debug, PartialEq)]
pub struct Given {
    /// The path of the command that declares the argument.
    pub owner: String,
    /// The argument's name, which is empty for a word of an external command.
    pub name: &'static str,
    /// Absent for a flag that stands alone.
    pub value: Option<String>,
}

/// An accepted command line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parsed {
    /// The path of each command whose handler runs. Only a chain has several.
    pub runs: Vec<String>,
    /// Everything that the handlers are given, but for defaults.
    pub given: Vec<Given>,
}

impl Parsed {
    pub(crate) fn give(&mut self, owner: &str, name: &'static str, value: Option<String>) {
        self.given.push(Given { owner: owner.to_owned(), name, value });
    }

    /// Puts the arguments in one order, and keeps that of each one's values.
    pub fn sorted(mut self) -> Self {
        self.given.sort_by_key(|given| (given.owner.clone(), given.name));
        self
    }

    /// The values of every argument called `name`.
    pub fn values(&self, name: &str) -> Vec<&str> {
        self.given.iter().filter(|given| given.name == name).filter_map(|given| given.value.as_deref()).collect()
    }

    /// Whether the flag `name` of the command at `owner` is on.
    pub fn is_on(&self, owner: &str, name: &str) -> bool {
        self.given.iter().any(|given| given.owner == owner && given.name == name)
    }

    /// What the handler at `path` really does with these arguments. `None` is undeclared.
    pub fn effect(&self, program: &Cmd, path: &str) -> Option<Effect> {
        let along = program.along(path);
        let previews = along.iter().any(|(owner, command)| {
            command.settings.iter().any(|it| matches!(it, Setting::Preview(flag) if self.is_on(owner, flag)))
        });
        if previews {
            return Some(Effect::Read);
        }
        let is_external = self.is_on(path, "");
        let declared = along.last()?.1.settings.iter().find_map(|setting| match *setting {
            Setting::Does(effect) if !is_external => Some(effect),
            _ => None,
        });
        let is_under_destructive = along.iter().any(|(_, above)| above.is(Setting::Does(Effect::Destructive)));
        let declared = declared.or(is_under_destructive.then_some(Effect::Destructive));
        let flags =
            along.iter().flat_map(|(owner, command)| command.flags().filter(|flag| self.is_on(owner, flag.name)));
        let raised = flags.flat_map(|flag| &flag.traits).filter_map(|it| match *it {
            Trait::Raises(effect) => Some(effect),
            _ => None,
        });
        declared.max(raised.max()).filter(|&effect| declared.is_some() || effect == Effect::Destructive)
    }

    /// Whether a handler would destroy something without a confirmation that its author asks for.
    pub fn is_unconfirmed(&self, program: &Cmd, has_agent_yes: bool) -> bool {
        self.runs.iter().filter(|path| self.effect(program, path) == Some(Effect::Destructive)).any(|path| {
            let along = program.along(path);
            let flags = along.iter().flat_map(|(_, command)| &command.settings).filter_map(|setting| match *setting {
                Setting::Confirm(flag) => Some(flag),
                _ => None,
            });
            let flags: Vec<_> = flags.collect();
            let is_on = |flag: &&str| along.iter().any(|(owner, _)| self.is_on(owner, flag));
            !(flags.is_empty() || has_agent_yes || flags.iter().any(is_on))
        })
    }
}
