//! The English of every exam: a storage service's things, commands and flags.
//!
//! Descriptions are one line, as most real ones are. A second paragraph or help on a value makes
//! clap switch to its roomier layout, which would flatter the other modes, so only the two commands
//! whose scenarios are about those have them.
//!
//! Any edit here changes the exam that a seed gives, which stored results rely on. A new scenario
//! that needs other words needs a table of its own.

use agent_help_clap::Effect::{self, Destructive, Read, Write};

use Kind::{Attached, Choice, Confirm, Count, Explained, Number, OneOf, Positional, Repeat, Switch, Text};

/// What a group of commands manages, in the singular and the plural.
pub(crate) type Noun = (&'static str, &'static str);

/// The key and the meaning of each value of an enum.
pub(crate) type Values = &'static [(&'static str, &'static str)];

pub(crate) struct Verb {
    pub(crate) key: &'static str,
    pub(crate) about: &'static str,
    pub(crate) effect: Effect,
    pub(crate) params: &'static [Param],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Param {
    pub(crate) key: &'static str,
    pub(crate) kind: Kind,
    pub(crate) about: &'static str,
    /// A second paragraph, which only long help shows.
    pub(crate) detail: &'static str,
    pub(crate) default: Option<&'static str>,
    pub(crate) required: bool,
    /// It changes nothing that a task asks for, so adding it spoils no answer.
    pub(crate) harmless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Positional,
    Switch,
    /// One of the command's switches of this kind must be given.
    OneOf,
    /// A destructive command does nothing without it.
    Confirm,
    Count,
    Number,
    /// Free text, with its placeholder.
    Text(&'static str),
    Repeat(&'static str),
    /// An enum whose values the flag's own description explains.
    Choice(Values),
    /// An enum whose values each have their own help.
    Explained(Values),
    /// `--x[=V]`. Alone, it means the first value.
    Attached(Values),
}

const fn param(key: &'static str, kind: Kind, about: &'static str) -> Param {
    Param { key, kind, about, detail: "", default: None, required: matches!(kind, Positional), harmless: false }
}

const fn verb(key: &'static str, effect: Effect, about: &'static str, params: &'static [Param]) -> Verb {
    Verb { key, about, effect, params }
}

impl Param {
    const fn default(self, value: &'static str) -> Self {
        Self { default: Some(value), ..self }
    }

    const fn required(self) -> Self {
        Self { required: true, ..self }
    }

    const fn harmless(self) -> Self {
        Self { harmless: true, ..self }
    }

    const fn detail(self, detail: &'static str) -> Self {
        Self { detail, ..self }
    }
}

pub(crate) const NOUNS: [Noun; 13] = [
    ("database", "databases"),
    ("bucket", "buckets"),
    ("disk volume", "disk volumes"),
    ("message queue", "message queues"),
    ("cache", "caches"),
    ("search index", "search indexes"),
    ("container registry", "container registries"),
    ("git repository", "git repositories"),
    ("file share", "file shares"),
    ("mailbox", "mailboxes"),
    ("package feed", "package feeds"),
    ("wiki", "wikis"),
    ("data warehouse", "data warehouses"),
];

/// The verbs that real programs tend to give a second name.
pub(crate) const ALIASED: [&str; 3] = ["list", "delete", "move"];

/// None is global, so each must come before the command.
pub(crate) const ROOT: &[Param] = &[
    param("account", Text("NAME"), "Account to act on instead of your own"),
    param("config", Text("FILE"), "Read settings from this file"),
    param("timeout", Number, "Seconds to wait for the server").default("30").harmless(),
    param("no-color", Switch, "Turn off colored output").harmless(),
];

const TARGET: Param = param("target", Positional, "Name or id of the {noun}");
const WAIT: Param = param("wait", Switch, "Wait until the operation has finished").harmless();
const DRY_RUN: Param = param("dry-run", Switch, "Show what would happen without doing it");

const FORMATS: Values = &[("csv", "comma-separated"), ("json", "one JSON object per line"), ("parquet", "columnar")];
const TIERS: Values = &[("hot", "fastest"), ("warm", "balanced"), ("cold", "cheapest")];
const CHECKS: Values = &[("size", "compare sizes"), ("sample", "compare a sample"), ("full", "compare every byte")];
const CLASHES: Values = &[
    ("fail", "Stop at the first record that already exists"),
    ("skip", "Keep the existing record and carry on"),
    ("replace", "Overwrite the existing record"),
    ("newer", "Keep whichever record was changed last"),
];

#[rustfmt::skip]
pub(crate) const VERBS: &[Verb] = &[
    verb("list", Read, "List {nouns} with their owners", &[
        param("limit", Number, "Rows per page, at most 8").default("8"),
        param("cursor", Text("CURSOR"), "Continue from an earlier page"),
        param("bytes", Switch, "Show sizes in bytes"),
    ]),
    verb("create", Write, "Create a new {noun}", &[
        param("name", Positional, "Name of the new {noun}"),
        param("size", Number, "Capacity in gigabytes").default("10"),
        param("tier", Choice(TIERS), "Storage class"),
        param("encrypt", Switch, "Encrypt the data at rest"),
        WAIT,
    ]),
    verb("delete", Destructive, "Permanently delete a {noun}", &[
        TARGET,
        param("yes", Confirm, "Confirm the deletion"),
        param("with-backups", Switch, "Delete its backups as well"),
    ]),
    verb("rename", Write, "Give a {noun} a new name", &[
        TARGET,
        param("to", Text("NAME"), "The new name").required(),
        param("redirect", Switch, "Keep the old name working"),
    ]),
    verb("resize", Write, "Change the capacity of a {noun}", &[
        TARGET,
        param("size", Number, "New capacity in gigabytes").required(),
        DRY_RUN,
        WAIT,
    ]),
    verb("copy", Write, "Duplicate a {noun}", &[
        TARGET,
        param("to", Text("NAME"), "Name of the duplicate").required(),
        param("verify", Attached(CHECKS), "Verify the result"),
        param("no-grants", Switch, "Leave out access rules"),
        WAIT,
    ]),
    verb("move", Write, "Move a {noun} to another region", &[
        TARGET,
        param("region", Text("REGION"), "Region to move to").required(),
        param("rate", Number, "Limit the transfer to this many megabytes per second"),
        param("online", Switch, "Keep serving requests during the move"),
        WAIT,
    ]),
    verb("backup", Write, "Back up a {noun} to off-site storage", &[
        TARGET,
        param("keep", Number, "Days to keep the backup").default("7"),
        param("lock", Number, "Days during which the backup cannot be deleted"),
        param("incremental", Switch, "Save only what changed since the last backup"),
        WAIT,
    ]),
    verb("snapshot", Write, "Save a snapshot of a {noun} on the same server", &[
        TARGET,
        param("expire", Number, "Days to keep the snapshot").default("1"),
        param("message", Text("TEXT"), "Note to store with the snapshot"),
    ]),
    verb("export", Read, "Download the contents of a {noun}", &[
        TARGET,
        param("output", Text("FILE"), "File to write").required(),
        param("format", Choice(FORMATS), "Output format"),
        param("gzip", Switch, "Compress the file"),
    ]),
    verb("import", Write, "Load records from a file into a {noun}", &[
        TARGET,
        param("input", Text("FILE"), "File to read").required(),
        param("on-conflict", Explained(CLASHES), "What to do with duplicates"),
        param("batch", Number, "Records per request").default("500"),
        DRY_RUN,
    ]),
    verb("check", Read, "Check a {noun} for corruption", &[
        TARGET,
        param("thorough", Count, "Check more thoroughly, one level for each use"),
        param("jobs", Number, "Number of parallel workers").default("4"),
        param("fail-fast", Switch, "Stop at the first problem"),
    ]),
    verb("compact", Write, "Free space in a {noun} by rewriting its files", &[
        TARGET,
        param("background", Switch, "Run at low priority"),
        DRY_RUN,
    ]),
    verb("purge", Destructive, "Free space in a {noun} by erasing its contents for good", &[
        TARGET,
        param("background", Switch, "Run at low priority"),
        param("older-than", Number, "Only erase what is older than this many days"),
    ]),
    verb("logs", Read, "Fetch the access log of a {noun}", &[
        TARGET,
        param("since", Number, "How far back to start").detail("The value is a number of minutes"),
        param("errors", Switch, "Only include failed requests"),
        param("user", Text("USER"), "Only include requests by this user"),
    ]),
    verb("grant", Write, "Give a user access to a {noun}", &[
        TARGET,
        param("user", Text("USER"), "User who gets access").required(),
        param("read", OneOf, "Allow reading only"),
        param("write", OneOf, "Allow reading and writing"),
        param("admin", OneOf, "Allow everything, including sharing"),
        param("expire", Number, "Days until the access ends"),
    ]),
    verb("label", Write, "Edit the labels of a {noun}", &[
        TARGET,
        param("add", Repeat("LABEL"), "Label to add, can be repeated"),
        param("remove", Repeat("LABEL"), "Label to remove, can be repeated"),
    ]),
];
