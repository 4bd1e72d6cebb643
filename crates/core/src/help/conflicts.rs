//! Which arguments exclude each other, in as few words as will say it.

use crate::chain::{Chain, Place};
use crate::model::{Arg, Command, Group};
use crate::record::Records;
use crate::signature::choices;

/// A group of this many costs fewer tokens as one `note` than pair by pair.
const LARGE_GROUP: usize = 4;

/// The conflicts of one page.
pub(super) struct Conflicts<'a, 'c> {
    chain: &'c Chain<'a>,
    page: &'c [(Place, &'a Arg)],
    /// The arguments that name a conflict. Most have none, so most look no further than these.
    declaring: Vec<&'a Arg>,
}

impl<'a, 'c> Conflicts<'a, 'c> {
    pub(super) fn new(chain: &'c Chain<'a>, page: &'c [(Place, &'a Arg)]) -> Self {
        Self {
            chain,
            page,
            declaring: chain.places().map(|(_, arg)| arg).filter(|arg| !arg.conflicts.is_empty()).collect(),
        }
    }

    /// States each pair once, on the later of the two, unless a group states it.
    pub(super) fn push_pairs(&self, out: &mut Records, place: Place) {
        let (owner, arg) = (self.chain.commands[place.depth], self.chain.arg(place));
        if arg.exclusive {
            out.pair("conflicts", "all");
            return;
        }
        let is_named = self.declaring.iter().any(|other| other.conflicts.contains(&arg.name));
        let in_group = exclusive_groups(owner, arg).any(|group| !is_stated(owner, group));
        if arg.conflicts.is_empty() && !is_named && !in_group {
            return;
        }
        let stated: Vec<_> = exclusive_groups(owner, arg).filter(|group| is_stated(owner, group)).collect();
        let ancestors = self.chain.commands[..place.depth].iter().flat_map(|command| &command.args);
        let earlier = ancestors.filter(|arg| arg.global).chain(&owner.args[..place.index]);
        let rivals = earlier.filter(|other| {
            other.is_visible() && owner.excludes(arg, other) && !stated.iter().any(|group| group.holds(other))
        });
        out.list("conflicts", &rivals.map(|other| other.name.as_str()).collect::<Vec<_>>());
    }

    /// States each large group whose last member on the page is the argument at `place`.
    pub(super) fn push_groups(&self, out: &mut Records, place: Place) {
        let (owner, arg) = (self.chain.commands[place.depth], self.chain.arg(place));
        for group in exclusive_groups(owner, arg).filter(|group| is_large(group) && !is_choice(owner, group)) {
            let members = || self.page.iter().filter(|(other, arg)| other.depth == place.depth && group.holds(arg));
            if members().next_back().is_some_and(|&(last, _)| last == place) && members().count() > 1 {
                out.start("note").list("at_most_one", &members().map(|(_, arg)| &*arg.name).collect::<Vec<_>>());
            }
        }
    }
}

fn exclusive_groups<'a>(command: &'a Command, member: &'a Arg) -> impl Iterator<Item = &'a Group> {
    command.groups.iter().filter(|group| group.exclusive && group.holds(member))
}

fn is_stated(command: &Command, group: &Group) -> bool {
    is_large(group) || is_choice(command, group)
}

fn is_large(group: &Group) -> bool {
    group.members.len() >= LARGE_GROUP
}

/// A required choice is stated by `use`.
fn is_choice(command: &Command, group: &Group) -> bool {
    choices(command).any(|choice| std::ptr::eq(choice, group))
}
