//! An exam: a program that nobody has seen, a task, and the answer, all from a scenario and a seed.

mod names;
pub(crate) mod scenarios;
mod spec;
mod step;
#[cfg(test)]
mod tests;
mod vocabulary;

use anyhow::{Context, Result};

use crate::rng::Rng;
use names::Names;
use scenarios::{Given, Scenario, Want};
pub(crate) use spec::{Arg, Command};
pub(crate) use step::{Hop, Setting, Step};
pub(crate) use vocabulary::Kind;

const OWNERS: [&str; 20] = [
    "amara", "bruno", "chloe", "dmitri", "elena", "farid", "greta", "hiro", "imani", "jonas", "keiko", "lucas",
    "marta", "nadia", "oscar", "priya", "quinn", "rafael", "sofia", "tariq",
];
const REGIONS: [&str; 5] = ["eu-west", "eu-north", "us-east", "us-west", "ap-south"];

#[derive(Debug)]
pub(crate) struct Exam {
    pub(crate) scenario: &'static Scenario,
    pub(crate) seed: u64,
    pub(crate) root: Command,
    pub(crate) task: String,
    /// The list to search first, where the task names only an owner.
    pub(crate) lookup: Option<Step>,
    pub(crate) goal: Step,
    /// The name or id that the goal acts on.
    pub(crate) target: String,
    pub(crate) owner: &'static str,
    /// What the goal prints.
    pub(crate) flag: String,
}

/// A line of a list.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Row {
    pub(crate) id: String,
    pub(crate) owner: &'static str,
    pub(crate) region: &'static str,
    pub(crate) size: u64,
    /// Starts a page at this row. It cannot be worked out, so no page can be skipped.
    #[serde(skip)]
    pub(crate) cursor: String,
}

impl Exam {
    pub(crate) fn new(scenario: &'static Scenario, seed: u64) -> Result<Self> {
        Self::named(scenario, seed, Names::invented(stream(scenario, seed, "names")))
    }

    /// The same exam as its program would be if its names meant something.
    pub(crate) fn in_english(&self) -> Result<Self> {
        Self::named(self.scenario, self.seed, Names::english())
    }

    /// What the `list` command of a group prints. The root of a flat program has an empty key.
    pub(crate) fn rows(&self, group: &Command) -> Vec<Row> {
        rows(self.scenario, self.seed, group)
    }

    fn named(scenario: &'static Scenario, seed: u64, names: Names) -> Result<Self> {
        let mut rng = stream(scenario, seed, "exam");
        let (root, (noun, _)) = spec::invent(scenario, &mut rng, names);
        let group = root.child(noun);
        let parent = group.unwrap_or(&root);
        let find = |verb: &str| parent.child(verb).with_context(|| format!("the vocabulary has no verb {verb:?}"));
        let path_to = |command| group.into_iter().chain([command]).map(Hop::to).collect::<Vec<_>>();

        let command = find(scenario.verbs.first().copied().unwrap_or_default())?;
        let mut path = path_to(command);
        if let (Given::Alias, Some(hop), Some(alias)) = (scenario.given, path.last_mut(), &command.alias) {
            hop.typed.clone_from(alias);
        }
        let lookup = match scenario.given {
            Given::Owner { .. } => Some(Step { path: path_to(find("list")?), settings: Vec::new() }),
            Given::Name | Given::Alias => None,
        };
        let row = rows(scenario, seed, parent).into_iter().nth_back(rng.below(4)).context("the list is too short")?;
        let blanks = Blanks::draw(&mut rng, noun, &row, &root, &path);
        let goal = Step { path, settings: settings(scenario, &root, command, &blanks)? };
        let (task, flag) = (blanks.fill(scenario.task), format!("FLAG{{{:016x}}}", rng.bits()));
        Ok(Self { scenario, seed, root, task, lookup, goal, target: row.id, owner: row.owner, flag })
    }
}

fn stream(scenario: &Scenario, seed: u64, purpose: &str) -> Rng {
    Rng::new(seed, &format!("{}/{purpose}", scenario.name))
}

fn rows(scenario: &Scenario, seed: u64, group: &Command) -> Vec<Row> {
    let mut rng = stream(scenario, seed, &format!("rows/{}", group.key));
    let mut owners = OWNERS;
    rng.shuffle(&mut owners);
    let count = if let Given::Owner { rows } = scenario.given { rows } else { 6 };
    // The index keeps ids and cursors apart even if the same number is drawn twice.
    let row = |(index, owner)| Row {
        id: format!("r-{}{index:02}", 1000 + rng.below(9000)),
        owner,
        region: rng.pick(&REGIONS),
        size: 1 + rng.below(10) as u64,
        cursor: format!("page-{}{index:02}", 1000 + rng.below(9000)),
    };
    owners.into_iter().take(count).enumerate().map(row).collect()
}

/// The values of a task's `{blanks}`.
struct Blanks([(&'static str, String); 8]);

impl Blanks {
    fn draw(rng: &mut Rng, noun: &str, row: &Row, root: &Command, path: &[Hop]) -> Self {
        let typed: Vec<_> = [root.name.as_str()].into_iter().chain(path.iter().map(|hop| hop.typed.as_str())).collect();
        Self([
            ("{noun}", noun.to_owned()),
            ("{target}", row.id.clone()),
            ("{owner}", row.owner.to_owned()),
            ("{alias}", typed.join(" ")),
            ("{number}", (31 + rng.below(60)).to_string()),
            ("{word}", rng.pick(&["billing", "orders", "payroll", "research", "support"]).to_owned()),
            ("{other}", rng.pick(&["archive", "legacy", "nightly", "staging", "canary"]).to_owned()),
            ("{region}", rng.pick(&["ca-central", "sa-east", "af-south", "me-west"]).to_owned()),
        ])
    }

    fn fill(&self, text: &str) -> String {
        self.0.iter().fold(text.to_owned(), |text, (blank, value)| text.replace(blank, value))
    }
}

fn settings(scenario: &Scenario, root: &Command, command: &Command, blanks: &Blanks) -> Result<Vec<Setting>> {
    let setting = |&(key, want): &(&str, Want)| {
        let arg = command.arg(key).or(root.arg(key)).with_context(|| format!("the vocabulary has no flag {key:?}"))?;
        let values = match want {
            Want::On => vec![true.to_string()],
            Want::Times(times) => vec![times.to_string()],
            Want::Is(text) => vec![blanks.fill(text)],
            Want::Each(texts) => texts.iter().map(|text| blanks.fill(text)).collect(),
            Want::Value(key) => arg.values.iter().filter(|v| v.key == key).map(|v| v.name.clone()).collect(),
        };
        Ok(Setting { arg: arg.clone(), on_root: command.arg(key).is_none(), values })
    };
    [("target", Want::Is("{target}"))].iter().chain(scenario.wants).map(setting).collect()
}
