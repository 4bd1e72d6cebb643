//! Near misses.

use crate::model::{Arg, Command};
use crate::scan::{Item, Line, flag_name};
use crate::tree::Path;

/// No name is this long, and edit distance is quadratic.
const LONGEST_NAME: usize = 64;

/// The distance of a name that only starts with the word, or that the word starts with.
const PREFIX: usize = 3;

/// The names that a mistyped word may have been meant for, the closest first.
#[derive(Default)]
pub(super) struct Near<'a> {
    pub(super) names: Vec<&'a str>,
    distances: Vec<usize>,
}

impl<'a> Near<'a> {
    #[inline(never)]
    fn consider(&mut self, typed: &str, name: &'a str, aliases: &[String]) {
        let spellings = aliases.iter().map(String::as_str).chain([name]);
        if let Some(closest) = spellings.filter_map(|spelling| distance(typed, spelling)).min() {
            if !self.names.contains(&name) {
                let at = self.distances.iter().take_while(|&&known| known <= closest).count();
                self.names.insert(at, name);
                self.distances.insert(at, closest);
            }
        }
    }

    /// Whether the closest candidate is a single slip away.
    pub(super) fn is_one_slip(&self) -> bool {
        matches!(self.distances[..], [0 | 1, ..])
    }

    /// The only candidate, if it is a single slip away. Two slips turn `--include` into `--exclude`.
    pub(super) fn evident(&self) -> Option<&'a str> {
        self.names.first().copied().filter(|_| self.names.len() == 1 && self.is_one_slip())
    }
}

/// The visible flags that the parser accepts where `item` stands.
pub(super) fn accepted_flags<'a>(path: &Path<'a>, item: &Item) -> Vec<&'a Arg> {
    let mut flags = Vec::<&Arg>::new();
    for (place, arg) in path.places().filter(|(_, arg)| arg.is_visible() && !arg.positional) {
        if path.accepts(place, item.depth) && flags.iter().all(|inner| inner.name != arg.name) {
            flags.push(arg);
        }
    }
    flags
}

#[inline(never)]
pub(super) fn flags<'a>(path: &Path<'a>, line: &Line, item: &Item) -> Near<'a> {
    // The whole word, since `-type` is more likely `--type` than a cluster.
    let (typed, mut near) = (flag_name(line.word(item)), Near::default());
    // One letter is no evidence of which flag was meant.
    for arg in accepted_flags(path, item).into_iter().filter(|_| typed.len() > 2) {
        near.consider(typed, &arg.name, &arg.aliases);
    }
    near
}

#[inline(never)]
pub(super) fn commands<'a>(group: &'a Command, typed: &str) -> Near<'a> {
    let mut near = Near::default();
    for child in group.commands.iter().filter(|child| !child.hidden) {
        near.consider(typed, &child.name, &child.aliases);
    }
    near
}

pub(super) fn choices<'a>(arg: &'a Arg, typed: &str) -> Near<'a> {
    let mut near = Near::default();
    for choice in arg.public_choices() {
        near.consider(typed, &choice.name, &[]);
    }
    near
}

/// How far `typed` is from `name`, if it is close enough to be meant for it.
#[inline(never)]
pub(super) fn distance(typed: &str, name: &str) -> Option<usize> {
    let (typed, name) = (plain(typed)?, plain(name)?);
    let shorter = typed.len().min(name.len());
    let most = match shorter {
        0 | 1 => 0,
        2..=4 => 1,
        _ => 2,
    };
    let slips = (typed.len().abs_diff(name.len()) <= most).then(|| slips(&typed, &name)).filter(|&slips| slips <= most);
    slips.or((shorter >= 3 && typed[..shorter] == name[..shorter]).then_some(PREFIX))
}

/// Whether two names start with the same three letters, or have any four in a row in common.
pub(super) fn resembles(typed: &str, name: &str) -> bool {
    plain(typed).zip(plain(name)).is_some_and(|(typed, name)| {
        typed.get(..3).is_some_and(|start| name.starts_with(start))
            || typed.windows(4).any(|run| name.windows(4).any(|other| run == other))
    })
}

/// A name without its dashes, in lower case and with one kind of separator.
#[inline(never)]
fn plain(name: &str) -> Option<Vec<char>> {
    let mut letters = Vec::new();
    for c in name.chars().skip_while(|&c| c == '-').take(LONGEST_NAME + 1) {
        letters.push(if c == '_' { '-' } else { c.to_ascii_lowercase() });
    }
    (letters.len() <= LONGEST_NAME).then_some(letters)
}

/// The fewest letters added, dropped, changed or swapped that turn one into the other.
fn slips(a: &[char], b: &[char]) -> usize {
    // The last three rows of the usual table.
    let mut rows = [[0; LONGEST_NAME + 1]; 3];
    for i in 0..=a.len() {
        let (row, above, two_above) = (i % 3, (i + 2) % 3, (i + 1) % 3);
        for j in 0..=b.len() {
            rows[row][j] = if i == 0 || j == 0 {
                i + j
            } else {
                let changed = rows[above][j - 1] + usize::from(a[i - 1] != b[j - 1]);
                let is_swap = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
                let swapped = if is_swap { rows[two_above][j - 2] + 1 } else { changed };
                changed.min(swapped).min(rows[above][j] + 1).min(rows[row][j - 1] + 1)
            };
        }
    }
    rows[a.len() % 3][b.len()]
}
