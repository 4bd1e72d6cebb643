//! Made-up command lines that follow a command's `use` record.

use crate::echo::flag_words;
use crate::model::{Arg, Type};
use crate::tree::{Path, Place};

/// The arguments to try one by one: each later alternative of a choice, and each optional one.
pub(super) fn variations(path: &Path<'_>) -> Vec<Place> {
    let least = wanted(path, None);
    let is_on_page = |place: Place, arg: &Arg| {
        let owner = path.at(place.depth);
        let is_inherited =
            place.depth > path.tree.top() && !arg.positional && path.can_take(place) && !path.is_redeclared(place);
        place.depth == path.depth() || is_inherited || owner.binds_subcommands() && owner.is_alternative(arg)
    };
    // A parser that checks a made-up value may pass over it, and then find the word left over.
    let is_fair = |place: Place, arg: &Arg| {
        !(arg.positional && path.tree.syntax.has_unlisted_flags) || path.at(place.depth).is_alternative(arg)
    };
    let varied = path.places().filter(|&(place, arg)| {
        arg.is_visible() && !least.contains(&place) && is_on_page(place, arg) && is_fair(place, arg)
    });
    varied.map(|(place, _)| place).collect()
}

/// The least that the signature demands, with `extra` and all that it is declared to need.
fn wanted(path: &Path<'_>, extra: Option<Place>) -> Vec<Place> {
    let mut wanted = Vec::from_iter(extra);
    for (depth, command) in path.commands.iter().enumerate() {
        if depth < path.depth() && !command.binds_subcommands() {
            continue;
        }
        let visible = || {
            command
                .args
                .iter()
                .enumerate()
                .filter(|(_, arg)| arg.is_visible())
                .map(|(index, arg)| (Place { depth, index }, arg))
        };
        wanted.extend(visible().filter(|(_, arg)| arg.required).map(|(place, _)| place));
        for group in command.groups.iter().filter(|group| command.is_choice(group)) {
            let members = || visible().filter(|(_, arg)| group.holds(arg)).map(|(place, _)| place);
            if !members().any(|place| wanted.contains(&place)) {
                wanted.extend(members().next());
            }
        }
    }
    let mut next = 0;
    while let Some(&place) = wanted.get(next) {
        for needed in path.arg(place).needs.iter().filter_map(|name| path.find(name)) {
            if !wanted.contains(&needed) {
                wanted.push(needed);
            }
        }
        next += 1;
    }
    wanted
}

/// The words after the program's name, in the order of the signature.
pub(super) fn words(path: &Path<'_>, extra: Option<Place>) -> Vec<String> {
    let mut wanted = wanted(path, extra);
    let is_swallowing =
        path.leaf().args.iter().any(|arg| arg.swallows_flags() && !arg.after_escape) || path.leaf().external;
    // An optional flag that is inherited stands after the last command.
    let home = |place: Place| {
        if Some(place) == extra
            && !path.at(place.depth).is_alternative(path.arg(place))
            && path.accepts(place, path.depth())
        {
            path.depth()
        } else {
            place.depth
        }
    };
    wanted.sort_by_key(|&place| {
        let (arg, are_flags_first) = (path.arg(place), is_swallowing || home(place) < path.depth());
        (arg.after_escape, arg.positional == are_flags_first, place.index)
    });
    let mut words = Vec::new();
    for (depth, command) in path.commands.iter().enumerate() {
        words.extend((depth > 0).then(|| command.name.clone()));
        for &place in wanted.iter().filter(|&&place| home(place) == depth) {
            push_sample(&mut words, path, path.arg(place));
        }
    }
    words
}

fn push_sample(words: &mut Vec<String>, path: &Path<'_>, arg: &Arg) {
    let value = arg.public_choices().next().map_or(
        match arg.ty {
            Type::Int | Type::Num | Type::Timestamp => "1",
            Type::Url => "https://example.com/",
            Type::Date => "2000-01-01",
            Type::Duration => "1s",
            Type::KeyValue => "key:value",
            // Where the type says nothing of the form, the default is the one value that is known to be valid.
            Type::Str => arg.defaults.first().map_or("sample", String::as_str),
            _ => "sample",
        },
        |choice| &choice.name,
    );
    let count = arg.min.max(usize::from(arg.takes_value()));
    if arg.after_escape && !words.iter().any(|word| word == "--") {
        words.push("--".to_owned());
    }
    if !arg.positional {
        words.extend(flag_words(path.tree.syntax, &arg.name, arg, (count == 1).then_some(value)));
    }
    if arg.positional || count > 1 {
        words.extend(std::iter::repeat_n(value.to_owned(), count));
    }
    words.extend(arg.terminator.clone().filter(|_| arg.is_many()));
}
