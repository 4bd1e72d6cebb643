//! Which arguments exclude each other, in as few words as will say it.

use crate::model::{Arg, Command, Group};
use crate::text::{self, Records};
use crate::tree::{Path, Place};

/// A group of this many costs fewer tokens as one `note` than pair by pair.
const LARGE_GROUP: usize = 4;

/// States each pair once, on the later of the two, unless a group states it. `declaring` are the
/// arguments that name a conflict: most have none, so most look no further than these.
pub(super) fn push_pairs(out: &mut Records, path: &Path<'_>, place: Place, declaring: &[&Arg]) {
    let (owner, arg) = (path.at(place.depth), path.arg(place));
    if arg.exclusive {
        out.pair("conflicts", "all");
        return;
    }
    let is_named = declaring.iter().any(|other| text::lists(&other.conflicts, &arg.name));
    let is_in_group = owner.groups.iter().any(|group| is_rule_for(group, arg) && !is_stated(owner, group));
    if arg.conflicts.is_empty() && !is_named && !is_in_group {
        return;
    }
    out.list("conflicts");
    for depth in 0..=place.depth {
        let is_own = depth == place.depth;
        for other in path.at(depth).args.iter().take(if is_own { place.index } else { usize::MAX }) {
            let covers = |group: &Group| is_rule_for(group, arg) && group.holds(other) && is_stated(owner, group);
            let is_rival = (is_own || other.global) && other.is_visible() && owner.excludes(arg, other);
            if is_rival && !owner.groups.iter().any(covers) {
                out.item(&other.name);
            }
        }
    }
}

/// States each large group whose last visible member is `arg`.
pub(super) fn push_groups(out: &mut Records, owner: &Command, arg: &Arg) {
    for group in &owner.groups {
        let members = || owner.args.iter().filter(|member| member.is_visible() && group.holds(member));
        if is_large(group) && is_rule_for(group, arg) && !owner.is_choice(group) && members().count() > 1 {
            if members().next_back().is_none_or(|last| last.name != arg.name) {
                continue;
            }
            out.start("note").list("at_most_one");
            for member in members() {
                out.item(&member.name);
            }
        }
    }
}

fn is_rule_for(group: &Group, arg: &Arg) -> bool {
    group.exclusive && group.holds(arg)
}

/// A large group has a note, and a required choice is stated by `use`.
fn is_stated(command: &Command, group: &Group) -> bool {
    is_large(group) || command.is_choice(group)
}

fn is_large(group: &Group) -> bool {
    group.members.len() >= LARGE_GROUP
}
