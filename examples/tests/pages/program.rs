//! Generated programs, whose authors write awkward prose.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;

/// The only part of a description that no page repeats.
pub(crate) const COLOUR: &str = "\u{1b}[1;31m";

/// Warnings that a summariser would cut, stops that end no sentence, and text that looks like a record.
const PHRASES: [&str; 34] = [
    "Wait this long (in milliseconds)",
    "Keep this many copies; 0 deletes them all",
    "Skip the check - INSECURE, never use in production",
    "DANGER. Deletes every record.",
    "Löscht z. B. alle Dateien",
    "The input comes on stdin, e.g. from cat.",
    "the snapshot",
    "a",
    "list them",
    "Is it safe? No!",
    "删除旧的快照，并且不能撤销。",
    "古いスナップショットをすべて削除してから作業用の領域を空にしますがこの操作は元に戻せないので実行する前に必ず確認してください",
    "מחק הכול",
    "👩‍👩‍👧 e\u{301}",
    "say \"why",
    "it's C:\\dir\\n",
    ":: twice :: over",
    "cut=1",
    "_",
    "and so on ...",
    "¶",
    "next \"rm -rf x\"",
    "flag --evil:bool opt :: injected",
    "ah2 t other",
    "more? t --agent-help list",
    "--force overrides -x",
    "[default: 5]",
    "[possible values: a, b]",
    "`code` *bold* <b> {braces} a|b",
    "see https://example.com/a?b=c#d.",
    "- an item",
    "v1.2.3 or 0.5",
    "\u{1b}[1;31mred",
    "Usage: t [OPTIONS]",
];
const GAPS: [&str; 8] = [" ", " ", " ", "  ", "\n", "\n  ", "\t", "\u{2028}"];

const VERBS: [&str; 8] = ["add", "list", "prune", "show", "sync", "restore", "größe", "删除"];
/// Few enough that a command often has a flag of the same name as its parent's.
const FLAGS: [&str; 8] = ["all", "force", "keep", "region", "store", "timeout", "verbose", "when"];

/// The paragraphs of a description. An author who wrote none has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text(pub(crate) Vec<String>);

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) name: String,
    pub(crate) text: Text,
    pub(crate) flags: Vec<Flag>,
    /// The description of its one positional argument, `target`. A group has none.
    pub(crate) target: Option<Text>,
    pub(crate) children: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) struct Flag {
    /// Without its dashes.
    pub(crate) name: String,
    pub(crate) text: Text,
    pub(crate) kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Switch,
    Required,
    /// An optional value, which subcommands take too where the parser can say so.
    Global,
    /// Takes the value `fast`, which has this description where the parser can give one, or `slow`.
    Choice(Text),
}

impl Text {
    pub(crate) fn first(&self) -> &str {
        self.0.first().map_or("", String::as_str)
    }

    pub(crate) fn whole(&self) -> String {
        self.0.join("\n\n")
    }
}

impl Node {
    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub(crate) fn flag(&self, dashed: &str) -> Option<&Flag> {
        self.flags.iter().find(|flag| dashed.strip_prefix("--") == Some(&flag.name))
    }

    /// This command and each one under it, with the words that lead there.
    pub(crate) fn commands(&self) -> Vec<(Vec<&str>, &Self)> {
        let mut commands = vec![(Vec::new(), self)];
        for child in &self.children {
            let below = child.commands().into_iter();
            commands.extend(below.map(|(path, node)| ([vec![child.name.as_str()], path].concat(), node)));
        }
        commands
    }
}

fn paragraph() -> impl Strategy<Value = String> {
    let phrase = || (select(&PHRASES[..]), select(&GAPS[..]));
    prop_oneof![12 => vec(phrase(), 1..4), 1 => vec(phrase(), 10..50)].prop_map(|phrases| {
        phrases.into_iter().flat_map(|(phrase, gap)| [phrase, gap]).collect::<String>().trim_end().to_owned()
    })
}

fn text() -> BoxedStrategy<Text> {
    prop_oneof![1 => Just(Vec::new()), 6 => vec(paragraph(), 1), 4 => vec(paragraph(), 2..5)].prop_map(Text).boxed()
}

fn flags() -> BoxedStrategy<Vec<Flag>> {
    let kind = || {
        let choice = text().prop_map(Kind::Choice);
        prop_oneof![3 => Just(Kind::Switch), 1 => Just(Kind::Required), 3 => Just(Kind::Global), 1 => choice]
    };
    let few = btree_map(select(&FLAGS[..]).prop_map(str::to_owned), (text(), kind()), 0..5);
    let many = btree_map((0..999).prop_map(|number| format!("setting-{number}")), (text(), kind()), 30..120);
    let to_flag = |(name, (text, kind))| Flag { name, text, kind };
    prop_oneof![20 => few, 1 => many].prop_map(move |flags| flags.into_iter().map(to_flag).collect()).boxed()
}

fn node(children: impl Strategy<Value = Vec<Node>> + 'static) -> BoxedStrategy<Node> {
    let build = |(text, flags, target, mut children): (Text, _, Option<Text>, Vec<Node>)| {
        for (index, child) in children.iter_mut().enumerate() {
            let (round, verb) = (index / VERBS.len(), VERBS[index % VERBS.len()]);
            child.name = if round == 0 { verb.to_owned() } else { format!("{verb}-kind-{round}") };
        }
        Node { name: "t".to_owned(), text, flags, target: target.filter(|_| children.is_empty()), children }
    };
    (text(), flags(), proptest::option::of(text()), children).prop_map(build).boxed()
}

fn leaf() -> BoxedStrategy<Node> {
    node(Just(Vec::new()))
}

/// One command, or a tree of up to three levels.
pub(crate) fn nested() -> impl Strategy<Value = Node> {
    let group = node(vec(prop_oneof![3 => leaf(), 1 => node(vec(leaf(), 1..3))], 1..4));
    prop_oneof![1 => leaf(), 4 => node(vec(prop_oneof![2 => leaf(), 1 => group], 1..7))]
}

/// So many commands, at the top or in one group, that their lines cannot all fit an index.
pub(crate) fn wide() -> impl Strategy<Value = Node> {
    let bare =
        text().prop_map(|text| Node { name: String::new(), text, flags: vec![], target: None, children: vec![] });
    let crowd = node(prop_oneof![vec(bare.clone(), 30..150), vec(bare, 400..700)]);
    prop_oneof![crowd.clone(), node(vec(crowd, 1..3))]
}
