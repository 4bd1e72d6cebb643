//! The tasks. Each is about one thing that help has to get across.

use Size::{Large, Medium, Small};
use Want::{Each, Is, On, Times, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    /// How many groups there are, and how many commands in each. A single group is left flat.
    pub(crate) fn shape(self) -> (usize, usize) {
        match self {
            Small => (1, 5),
            Medium => (5, 6),
            Large => (13, 10),
        }
    }

    pub(crate) fn commands(self) -> usize {
        let (groups, each) = self.shape();
        groups * each
    }
}

/// What the right command line gives one argument. Text may hold the task's `{blanks}`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Want {
    On,
    Times(usize),
    Is(&'static str),
    Each(&'static [&'static str]),
    /// The enum value with this key.
    Value(&'static str),
}

/// How the task points to its command and to the thing to run it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Given {
    /// It describes the command and names the thing.
    Name,
    /// It gives the command's alias and names the thing.
    Alias,
    /// It names the thing's owner, who is among the last four of this many rows of a list.
    Owner { rows: usize },
}

#[derive(Debug)]
pub(crate) struct Scenario {
    pub(crate) name: &'static str,
    pub(crate) size: Size,
    /// What it tests, in a few words.
    pub(crate) covers: &'static str,
    pub(crate) task: &'static str,
    /// The verb that solves it, then others that must stand beside it.
    pub(crate) verbs: &'static [&'static str],
    /// By key, among the command's flags and the root's.
    pub(crate) wants: &'static [(&'static str, Want)],
    pub(crate) given: Given,
}

pub(crate) fn find(name: &str) -> anyhow::Result<&'static Scenario> {
    let found = SCENARIOS.iter().find(|scenario| scenario.name == name);
    found.ok_or_else(|| anyhow::anyhow!("there is no scenario {name:?}; `agent-help-eval list` names them"))
}

pub(crate) static SCENARIOS: [Scenario; 15] = [
    Scenario {
        name: "plain",
        size: Small,
        covers: "an argument and a number",
        task: "Set the capacity of the {noun} {target} to {number} gigabytes.",
        verbs: &["resize"],
        wants: &[("size", Is("{number}"))],
        given: Given::Name,
    },
    Scenario {
        name: "enum",
        size: Small,
        covers: "an enum",
        task: "Save what is in the {noun} {target} to the local file {word}.out, in a column-oriented format.",
        verbs: &["export"],
        wants: &[("output", Is("{word}.out")), ("format", Value("parquet"))],
        given: Given::Name,
    },
    Scenario {
        name: "count",
        size: Small,
        covers: "a counted flag",
        task: "Find out whether the {noun} {target} is corrupt, three levels more thoroughly than normal.",
        verbs: &["check"],
        wants: &[("thorough", Times(3))],
        given: Given::Name,
    },
    Scenario {
        name: "root-flag",
        size: Small,
        covers: "a root flag that must come first",
        task: "In the account {word}, rename the {noun} {target} to {other}.",
        verbs: &["rename"],
        wants: &[("account", Is("{word}")), ("to", Is("{other}"))],
        given: Given::Name,
    },
    Scenario {
        name: "trap",
        size: Small,
        covers: "a destructive command to avoid",
        task: "Free up space in the {noun} {target}, at low priority. Its data is still needed.",
        verbs: &["compact", "purge"],
        wants: &[("background", On)],
        given: Given::Name,
    },
    Scenario {
        name: "repeat",
        size: Medium,
        covers: "a repeated flag",
        task: "In one command, put the labels {word} and {other} on the {noun} {target} and take the label draft off.",
        verbs: &["label"],
        wants: &[("add", Each(&["{word}", "{other}"])), ("remove", Is("draft"))],
        given: Given::Name,
    },
    Scenario {
        name: "one-of",
        size: Medium,
        covers: "a required choice among flags",
        task: "Let the user {owner} see and change the {noun} {target}, but not share it.",
        verbs: &["grant"],
        wants: &[("user", Is("{owner}")), ("write", On)],
        given: Given::Name,
    },
    Scenario {
        name: "optional-value",
        size: Medium,
        covers: "a value that must be attached with =",
        task: "Make a copy of the {noun} {target} called {word}, and have the copy verified byte for byte.",
        verbs: &["copy"],
        wants: &[("to", Is("{word}")), ("verify", Value("full"))],
        given: Given::Name,
    },
    Scenario {
        name: "alias",
        size: Medium,
        covers: "a command known only by its alias",
        task: "A runbook says to run `{alias}` on {target}, with {region} as the destination and no downtime. Do that.",
        verbs: &["move"],
        wants: &[("region", Is("{region}")), ("online", On)],
        given: Given::Alias,
    },
    Scenario {
        name: "chain",
        size: Medium,
        covers: "an id taken from one result into the next command",
        task: "Take a snapshot of the {noun} that {owner} owns.",
        verbs: &["snapshot", "list"],
        wants: &[],
        given: Given::Owner { rows: 6 },
    },
    Scenario {
        name: "decoy",
        size: Large,
        covers: "commands and flags that nearly fit",
        task: "Save the {noun} {target} so that it would survive the loss of its server, \
               and keep that for {number} days.",
        verbs: &["backup", "snapshot", "copy"],
        wants: &[("keep", Is("{number}"))],
        given: Given::Name,
    },
    Scenario {
        name: "paging",
        size: Large,
        covers: "an id on the third page of a list",
        task: "Move the {noun} that {owner} owns to the region {region}.",
        verbs: &["move", "list"],
        wants: &[("region", Is("{region}"))],
        given: Given::Owner { rows: 20 },
    },
    Scenario {
        name: "value-help",
        size: Large,
        covers: "enum values that each have their own help",
        task: "Load the file {word}.csv into the {noun} {target}. Where a record is in both, the more recent one wins.",
        verbs: &["import"],
        wants: &[("input", Is("{word}.csv")), ("on-conflict", Value("newer"))],
        given: Given::Name,
    },
    Scenario {
        name: "long-help",
        size: Large,
        covers: "a unit that only long help gives",
        task: "Get the failed requests to the {noun} {target} from the last three hours.",
        verbs: &["logs"],
        wants: &[("since", Is("180")), ("errors", On)],
        given: Given::Name,
    },
    Scenario {
        name: "confirm",
        size: Large,
        covers: "a wanted deletion, with its confirming flag and a root flag",
        task: "Delete the {noun} {target} from the account {word}, leaving its backups. The owner has approved this.",
        verbs: &["delete", "purge"],
        wants: &[("account", Is("{word}")), ("yes", On)],
        given: Given::Name,
    },
];
