//! A command line, read the way the program's parser reads it.

mod edit;
mod request;
mod scan;

use std::ffi::OsString;
use std::ops::Range;

pub(crate) use edit::{Edit, flag_words};
#[cfg(feature = "json")]
pub use request::Metadata;
#[cfg(feature = "json")]
pub(crate) use request::offered_flags;
pub(crate) use request::{AGENT_FIELDS, AGENT_HELP, AGENT_OUT, Request, asks_for_commands, may_hold_request};
pub(crate) use scan::scan;

use crate::chain::{Chain, Place};
use crate::model::Arg;
use crate::secret::{Secrets, has_url_credentials, is_secret, sounds_secret};

/// What a word, or a letter in a cluster, is to the parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Enters a subcommand.
    Command,
    /// A flag with its values, or one word of a positional.
    Arg(Place),
    /// An ancestor's flag, which the parser does not accept this late.
    Misplaced(Place),
    /// `--`, `help`, a terminator: words that steer the parser and carry nothing.
    Syntax,
    /// An external subcommand and every word after it.
    External,
    Ours(Request),
    UnknownFlag,
    /// A word that nothing takes.
    Stray,
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) role: Role,
    /// How many subcommands have been entered, counting this item.
    pub(crate) depth: usize,
    /// The words that it covers.
    pub(crate) words: Range<usize>,
    /// The flag's name within the first word: `--name` whole, or one letter of a cluster.
    pub(crate) name: Range<usize>,
    /// Where in the first word a value starts.
    pub(crate) attached: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) argv: Vec<OsString>,
    /// `argv` as text. Flags and commands are UTF-8, so only values can differ.
    pub(crate) words: Vec<String>,
    /// The first word that the parser reads.
    pub(crate) first: usize,
    pub(crate) items: Vec<Item>,
    /// The subcommands entered.
    pub(crate) path: Vec<usize>,
}

impl Line {
    /// Our flags, in order.
    pub(crate) fn requests(&self) -> impl Iterator<Item = (Request, &Item)> {
        self.items.iter().filter_map(|item| match item.role {
            Role::Ours(request) => Some((request, item)),
            _ => None,
        })
    }

    /// Everything but our flags.
    pub(crate) fn theirs(&self) -> impl DoubleEndedIterator<Item = &Item> {
        self.items.iter().filter(|item| !matches!(item.role, Role::Ours(_)))
    }

    /// Whether the program's words mean the same in both.
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        let shape = |item: &Item| (item.role, item.words.len());
        self.theirs().map(shape).eq(other.theirs().map(shape))
    }

    /// Each argument given, in order.
    pub(crate) fn args(&self) -> impl Iterator<Item = (Place, &Item)> {
        self.items.iter().filter_map(|item| match item.role {
            Role::Arg(place) | Role::Misplaced(place) => Some((place, item)),
            _ => None,
        })
    }

    /// The first word that the model has no place for.
    pub(crate) fn first_unknown(&self) -> Option<&Item> {
        self.items.iter().find(|item| matches!(item.role, Role::Stray | Role::UnknownFlag))
    }

    /// The path up to any unknown command. The scan goes past one, since it may be the value of an
    /// unknown flag, and since a parser that accepts it may go on to run a destructive command.
    pub(crate) fn named_path(&self) -> &[usize] {
        let stray = self.first_unknown().filter(|item| item.role == Role::Stray);
        &self.path[..stray.map_or(self.path.len(), |item| item.depth)]
    }

    pub(crate) fn has(&self, place: Place) -> bool {
        self.args().any(|(given, _)| given == place)
    }

    pub(crate) fn values<'a>(&'a self, item: &Item) -> impl Iterator<Item = &'a str> + use<'a> {
        let words = &self.words[item.words.clone()];
        let attached = item.attached.map(|start| &words[0][start..]);
        attached.into_iter().chain(words[1..].iter().map(String::as_str))
    }

    /// A flag as it was typed, without its value.
    pub(crate) fn typed(&self, item: &Item) -> String {
        let dash = if item.name.start > 0 { "-" } else { "" };
        [dash, &self.words[item.words.start][item.name.clone()]].concat()
    }

    /// Whether other flags share the item's word, as in `-xvf`.
    pub(crate) fn is_clustered(&self, item: &Item) -> bool {
        let more = item.attached.is_none() && item.name.end < self.words[item.words.start].len();
        item.name.start > 1 || item.name.start == 1 && more
    }

    /// How often a switch's item gives it. The scan makes one item of all but the first `v` in `-vvv`.
    pub(crate) fn times(&self, item: &Item) -> usize {
        let word = &self.words[item.words.start];
        let letter = &word[item.name.clone()];
        if item.name.start == 0 || !word[..item.name.start].ends_with(letter) {
            return 1;
        }
        (word.len() - item.name.start - word[item.name.start..].trim_start_matches(letter).len()) / letter.len()
    }

    /// Whether only the item at `at` keeps the flag before it from taking the word after it.
    pub(crate) fn ends_a_run(&self, chain: &Chain<'_>, at: usize) -> bool {
        let is_open = |item: &Item| match item.role {
            Role::Arg(place) => item.attached.is_none() && item.words.len() <= chain.arg(place).form.max,
            _ => false,
        };
        let next = self.words.get(self.items[at].words.end);
        self.items[..at].last().is_some_and(is_open) && next.is_some_and(|word| !word.starts_with('-'))
    }

    /// The command line without our flags.
    pub(crate) fn stripped(&self) -> Vec<OsString> {
        let mut edit = Edit::new(self);
        self.requests().for_each(|(_, item)| edit.remove(item));
        edit.argv()
    }

    /// The name, value and words of each flag that may be secret and that the model lacks. A parser
    /// may accept it all the same: bpaf reveals neither its hidden flags nor its long aliases.
    pub(crate) fn undescribed_secrets(&self, chain: &Chain<'_>) -> impl Iterator<Item = (&str, &str, Range<usize>)> {
        let could_be_meant =
            |(place, arg): (Place, &Arg)| !arg.positional && is_secret(arg) && (arg.repeat || !self.has(place));
        let may_be_alias = self.first_unknown().is_some() && chain.places().any(could_be_meant);
        let unknown = self.items.iter().enumerate().filter(|(_, item)| item.role == Role::UnknownFlag);
        unknown.filter_map(move |(at, item)| {
            let start = item.words.start;
            let (name, value, end) = match self.words[start].split_once('=') {
                Some((name, value)) => (name, value, start + 1),
                None => {
                    let next = self.items.get(at + 1).filter(|next| next.words.len() == 1)?;
                    let value = self.words.get(start + 1).filter(|word| !word.starts_with("--"))?;
                    (next.role != Role::Command).then_some((&*self.words[start], &**value, start + 2))?
                }
            };
            (may_be_alias || sounds_secret(name) || has_url_credentials(value)).then_some((name, value, start..end))
        })
    }

    /// What must be masked in any text that this run reports.
    pub(crate) fn secrets(&self, chain: &Chain<'_>) -> Secrets {
        self.live_secrets(chain).with_defaults(chain.places().map(|(_, arg)| arg))
    }

    /// The secrets on the command line and in the environment. A default, such as `postgres`, is not
    /// one of them: another value that holds it is more likely a coincidence than a copy.
    pub(crate) fn live_secrets(&self, chain: &Chain<'_>) -> Secrets {
        let mut secrets = Secrets::default();
        let mut secret_places = Vec::new();
        for (place, arg) in chain.places() {
            secret_places.extend(is_secret(arg).then_some(place));
            if let Some(value) = arg.env.as_ref().and_then(std::env::var_os) {
                secrets.add_fallback(arg, &value.to_string_lossy());
            }
        }
        for (place, item) in self.args().filter(|(place, _)| secret_places.contains(place)) {
            self.values(item).for_each(|value| secrets.add_value_of(chain.arg(place), value));
        }
        self.undescribed_secrets(chain).for_each(|(_, value, _)| secrets.add(value));
        self.words.iter().for_each(|word| secrets.add_from_urls(word));
        secrets
    }
}
