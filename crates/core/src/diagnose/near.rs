//! Near misses.

use crate::argv::{Item, Line};
use crate::chain::Chain;
use crate::model::{Arg, Command, visible_aliases};

/// No name is this long, and edit distance is quadratic.
const LONGEST_NAME: usize = 64;

/// The candidates closest to a mistyped word.
pub(super) struct Near<T> {
    pub(super) best: Vec<T>,
    distance: usize,
}

impl<T: Copy> Near<T> {
    fn of(typed: &str, candidates: &mut dyn Iterator<Item = (T, Vec<&str>)>) -> Self {
        let mut near = Self { best: Vec::new(), distance: usize::MAX };
        for (candidate, names) in candidates {
            let Some(distance) = names.iter().filter_map(|name| distance(typed, name)).min() else { continue };
            if distance < near.distance {
                near = Self { best: Vec::new(), distance };
            }
            near.best.extend((distance == near.distance).then_some(candidate));
        }
        near
    }

    /// The one candidate a single slip away. Two slips turn `--include` into `--exclude`.
    pub(super) fn evident(&self) -> Option<T> {
        match self.best.as_slice() {
            &[only] if self.distance <= 1 => Some(only),
            _ => None,
        }
    }
}

/// How far `typed` is from `name`, if it is close enough to be meant for it.
pub(super) fn distance(typed: &str, name: &str) -> Option<usize> {
    let plain = |word: &str| word.trim_start_matches('-').to_ascii_lowercase().replace('_', "-");
    if typed.len() > LONGEST_NAME {
        return None;
    }
    let (typed, name) = (plain(typed), plain(name));
    let limit = match typed.len().min(name.len()) {
        0 | 1 => 0,
        2..=4 => 1,
        _ => 2,
    };
    let distance = strsim::osa_distance(&typed, &name);
    let is_prefix = typed.len().min(name.len()) >= 3 && (name.starts_with(&typed) || typed.starts_with(&name));
    if distance <= limit { Some(distance) } else { is_prefix.then_some(3) }
}

/// The whole word up to any value, since `-type` is more likely `--type` than a cluster.
pub(super) fn flag_name<'a>(line: &'a Line, item: &Item) -> &'a str {
    line.words[item.words.start].split('=').next().unwrap_or_default()
}

/// The visible flags that the parser accepts where `item` stands.
pub(super) fn accepted_flags<'a>(chain: &Chain<'a>, item: &Item) -> Vec<&'a Arg> {
    let accepted = chain.places().filter(|&(place, _)| chain.accepts(place, item.depth));
    accepted.map(|(_, arg)| arg).filter(|arg| arg.is_visible() && !arg.positional).collect()
}

pub(super) fn flags<'a>(chain: &Chain<'a>, line: &Line, item: &Item) -> Near<&'a Arg> {
    let names = |arg: &'a Arg| (arg, visible_aliases(&arg.aliases).chain([arg.name.as_str()]).collect());
    // One letter is no evidence of which flag was meant.
    let typed = Some(flag_name(line, item)).filter(|typed| typed.len() > 2).unwrap_or_default();
    Near::of(typed, &mut accepted_flags(chain, item).into_iter().map(names))
}

pub(super) fn commands<'a>(group: &'a Command, typed: &str) -> Near<&'a str> {
    let names =
        |child: &'a Command| (child.name.as_str(), visible_aliases(&child.aliases).chain([&*child.name]).collect());
    Near::of(typed, &mut group.visible_commands().map(names))
}

pub(super) fn choices<'a>(arg: &'a Arg, typed: &str) -> Near<&'a str> {
    Near::of(typed, &mut arg.visible_choices().into_iter().map(|name| (name, vec![name])))
}
