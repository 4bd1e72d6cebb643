//! One command line that a task calls for.

use super::spec::{Arg, Command};
use super::vocabulary::Kind;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// From the first word after the program's name to the command that runs.
    pub(crate) path: Vec<Hop>,
    pub(crate) settings: Vec<Setting>,
}

#[derive(Clone, Debug)]
pub(crate) struct Hop {
    pub(crate) name: String,
    /// The name, or the alias that the task gave.
    pub(crate) typed: String,
    pub(crate) about: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) arg: Arg,
    pub(crate) on_root: bool,
    /// As clap stores them: `true` for a switch, and the total for a counted flag.
    pub(crate) values: Vec<String>,
}

impl Hop {
    pub(super) fn to(command: &Command) -> Self {
        Self { name: command.name.clone(), typed: command.name.clone(), about: command.about.clone() }
    }
}

impl Step {
    /// The words after the program's name, with `target` as the positional argument.
    pub(crate) fn words(&self, target: &str) -> Vec<String> {
        let given = |on_root| self.settings.iter().filter(move |s| s.on_root == on_root).flat_map(|s| s.words(target));
        given(true).chain(self.path.iter().map(|hop| hop.typed.clone())).chain(given(false)).collect()
    }
}

impl Setting {
    fn words(&self, target: &str) -> Vec<String> {
        let flag = self.arg.flag();
        let spell = |value: &String| match self.arg.param.kind {
            Kind::Positional => vec![target.to_owned()],
            Kind::Switch | Kind::OneOf | Kind::Confirm => vec![flag.clone()],
            Kind::Count => vec![flag.clone(); value.parse().unwrap_or(1)],
            Kind::Attached(_) => vec![format!("{flag}={value}")],
            _ => vec![flag.clone(), value.clone()],
        };
        self.values.iter().flat_map(spell).collect()
    }
}
