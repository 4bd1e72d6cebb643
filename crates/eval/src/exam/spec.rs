//! One invented program: the vocabulary, chosen, shuffled and renamed by a seed.

use agent_help_clap::Effect;

use super::names::Names;
use super::scenarios::Scenario;
use super::vocabulary::{ALIASED, Kind, NOUNS, Noun, Param, ROOT, VERBS, Verb};
use crate::rng::Rng;

#[derive(Clone, Debug, Default)]
pub(crate) struct Command {
    /// The English word that `name` stands for.
    pub(crate) key: &'static str,
    pub(crate) name: String,
    pub(crate) alias: Option<String>,
    pub(crate) about: String,
    /// `None` for the root and for groups.
    pub(crate) effect: Option<Effect>,
    pub(crate) args: Vec<Arg>,
    pub(crate) commands: Vec<Command>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arg {
    pub(crate) param: Param,
    /// Without dashes.
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) values: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub(crate) key: &'static str,
    pub(crate) name: String,
    pub(crate) about: &'static str,
}

impl Command {
    pub(crate) fn child(&self, key: &str) -> Option<&Self> {
        self.commands.iter().find(|command| command.key == key)
    }

    /// The subcommand that a typed word names.
    pub(crate) fn named(&self, word: &str) -> Option<&Self> {
        self.commands.iter().find(|command| command.name == word || command.alias.as_deref() == Some(word))
    }

    pub(crate) fn arg(&self, key: &str) -> Option<&Arg> {
        self.args.iter().find(|arg| arg.param.key == key)
    }

    pub(crate) fn arg_of_kind(&self, kind: Kind) -> Option<&Arg> {
        self.args.iter().find(|arg| arg.param.kind == kind)
    }
}

impl Arg {
    pub(crate) fn flag(&self) -> String {
        format!("--{}", self.name)
    }
}

/// The program, and the noun that the task is about.
pub(super) fn invent(scenario: &Scenario, rng: &mut Rng, names: Names) -> (Command, Noun) {
    let mut nouns = NOUNS;
    rng.shuffle(&mut nouns);
    let subject = nouns[0];
    let mut builder = Builder { scenario, rng, names };
    let (about, commands) = match scenario.size.shape() {
        (1, _) => (format!("Manage hosted {}", subject.1), builder.commands(subject, scenario.verbs)),
        (groups, _) => ("Manage hosted storage services".to_owned(), builder.groups(&nouns[..groups], subject)),
    };
    let name = builder.names.of("program");
    (Command { name, about, commands, args: builder.args(ROOT, subject), ..Command::default() }, subject)
}

struct Builder<'a> {
    scenario: &'a Scenario,
    rng: &'a mut Rng,
    names: Names,
}

impl Builder<'_> {
    fn groups(&mut self, nouns: &[Noun], subject: Noun) -> Vec<Command> {
        let mut groups: Vec<_> = nouns.iter().map(|&noun| self.group(noun, noun == subject)).collect();
        self.rng.shuffle(&mut groups);
        groups
    }

    fn group(&mut self, noun: Noun, is_subject: bool) -> Command {
        Command {
            key: noun.0,
            name: self.names.of(noun.0),
            about: format!("Manage {}", noun.1),
            commands: self.commands(noun, if is_subject { self.scenario.verbs } else { &[] }),
            ..Command::default()
        }
    }

    /// The `needed` verbs and enough others, in an order that gives nothing away.
    fn commands(&mut self, noun: Noun, needed: &[&str]) -> Vec<Command> {
        let mut verbs: Vec<_> = VERBS.iter().collect();
        self.rng.shuffle(&mut verbs);
        verbs.sort_by_key(|verb| !needed.contains(&verb.key));
        verbs.truncate(self.scenario.size.shape().1);
        self.rng.shuffle(&mut verbs);
        verbs.into_iter().map(|verb| self.command(verb, noun)).collect()
    }

    fn command(&mut self, verb: &Verb, noun: Noun) -> Command {
        Command {
            key: verb.key,
            name: self.names.of(verb.key),
            alias: ALIASED.contains(&verb.key).then(|| self.names.of(&format!("{} alias", verb.key))),
            about: with_noun(verb.about, noun),
            effect: Some(verb.effect),
            args: self.args(verb.params, noun),
            commands: Vec::new(),
        }
    }

    fn args(&mut self, params: &[Param], noun: Noun) -> Vec<Arg> {
        let mut args: Vec<_> = params.iter().map(|&param| self.arg(param, noun)).collect();
        self.rng.shuffle(&mut args);
        args
    }

    fn arg(&mut self, param: Param, noun: Noun) -> Arg {
        let values = self.values(param.kind);
        let mut about = with_noun(param.about, noun);
        if let Kind::Choice(_) | Kind::Attached(_) = param.kind {
            let meanings: Vec<_> = values.iter().map(|value| format!("{} ({})", value.name, value.about)).collect();
            about = format!("{about}: {}", meanings.join(", "));
        }
        Arg { param, name: self.names.of(param.key), about, values }
    }

    fn values(&mut self, kind: Kind) -> Vec<Value> {
        let (Kind::Choice(values) | Kind::Explained(values) | Kind::Attached(values)) = kind else { return Vec::new() };
        let mut values: Vec<_> =
            values.iter().map(|&(key, about)| Value { key, name: self.names.of(key), about }).collect();
        self.rng.shuffle(&mut values);
        values
    }
}

fn with_noun(text: &str, (one, many): Noun) -> String {
    text.replace("{noun}", one).replace("{nouns}", many)
}
