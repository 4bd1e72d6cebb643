//! Which commands destroy. The list is folded, but never cut: a name that is missing would read as safe.

use std::collections::{BTreeMap, HashSet};

use super::commands::{choice, path};
use super::room::tokens;
use crate::catalog::{Command, Effect};
use crate::installed::{Installed, word_of};

/// From so many commands on, "every `delete`" is shorter than their names, and as clear.
const COMMON: usize = 4;

pub(super) fn section(program: &Installed) -> String {
    let all = program.subtree(program.top());
    let runnable: Vec<_> = all.iter().copied().filter(|command| command.runnable).collect();
    let mut lines = Vec::new();
    if let Some(list) = folded(program, &runnable, &destroys) {
        lines.push(format!("- These destroy data, so run them only when the user wants that: {list}.\n"));
    }
    // A flag of a group raises every command under it.
    let mut raised = HashSet::new();
    for command in &program.catalog.commands {
        if command.flags.iter().chain(&command.args).any(|flag| flag.effect == Some(Effect::Destructive)) {
            raised.extend(program.subtree(command).into_iter().map(|command| &command.path));
        }
    }
    if let Some(list) = folded(program, &runnable, &|command| raised.contains(&command.path) && !destroys(command)) {
        lines.push(format!("- These destroy data with some of their flags: {list}.\n"));
    }
    match runnable.iter().filter(|command| command.effect.is_none() && command.destructive.is_none()).count() {
        0 if lines.is_empty() => lines.push("- No command is declared to destroy data.\n".to_owned()),
        0 => {}
        count if count == runnable.len() => {
            lines.push("- The program declares no effects, so whatever you run may destroy data.\n".to_owned());
        }
        count => {
            lines.push(format!("- No effect is declared for {count} of {}; those may destroy data.\n", runnable.len()));
        }
    }
    format!("\n## Effects\n\n{}", lines.concat())
}

fn destroys(command: &Command) -> bool {
    command.destructive == Some(true) || command.effect == Some(Effect::Destructive)
}

/// Names exactly the commands of `runnable` that are `chosen`, in few words.
fn folded(program: &Installed, runnable: &[&Command], chosen: &dyn Fn(&Command) -> bool) -> Option<String> {
    let list = phrases(program, runnable, chosen).join(", ");
    let others = phrases(program, runnable, &|command| !chosen(command)).join(", ");
    let inverse = if others.is_empty() { "every command".to_owned() } else { format!("every command but {others}") };
    // A list of what destroys is the plainer one, so the inverse has to be much shorter.
    (!list.is_empty()).then(|| if tokens(&inverse) * 3 < tokens(&list) { inverse } else { list })
}

fn phrases(program: &Installed, runnable: &[&Command], chosen: &dyn Fn(&Command) -> bool) -> Vec<String> {
    let mut left: Vec<_> = runnable.iter().copied().filter(|command| chosen(command)).collect();
    let mut phrases = Vec::new();
    let mut by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for command in runnable {
        by_name.entry(command.name()).or_default().push(chosen(command));
    }
    by_name.retain(|_, marks| marks.len() >= COMMON && !marks.contains(&false));
    phrases.extend(by_name.keys().map(|name| format!("every `{}`", word_of(name))));
    left.retain(|command| !by_name.contains_key(command.name()));

    // A parent comes before its children, so the widest group that is chosen whole is the one named.
    let mut covered = HashSet::new();
    for group in program.subtree(program.top()).into_iter().skip(1) {
        let under: Vec<_> = program.subtree(group).into_iter().filter(|command| command.runnable).collect();
        if under.len() >= COMMON && !covered.contains(&under[0].path) && under.iter().all(|command| chosen(command)) {
            phrases.push(format!("all of `{}`", path(program, group)));
            covered.extend(under.iter().map(|command| &command.path));
        }
    }
    left.retain(|command| !covered.contains(&command.path));

    if left.first().is_some_and(|command| command.path == program.top().path) {
        phrases.push(format!("`{}` itself", program.name()));
        left.remove(0);
    }
    phrases.extend(patterns(program, &left));
    phrases
}

/// Such as `<db|user> <drop|purge>`: one pattern for the parents under which the same names are meant.
fn patterns(program: &Installed, commands: &[&Command]) -> Vec<String> {
    let mut by_parent: BTreeMap<&[String], Vec<String>> = BTreeMap::new();
    for command in commands {
        if let Some((name, parent)) = command.path[program.top().path.len()..].split_last() {
            by_parent.entry(parent).or_default().push(word_of(name));
        }
    }
    let mut by_names: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for (parent, names) in by_parent {
        let (last, above) = parent.split_last().map_or((None, parent), |(last, above)| (Some(word_of(last)), above));
        by_names.entry((above, last.is_some(), names)).or_default().extend(last);
    }
    let mut patterns = Vec::new();
    for ((above, has_parent, names), parents) in by_names {
        let mut words: Vec<_> = above.iter().map(|word| word_of(word)).collect();
        words.extend(has_parent.then(|| choice(&parents)));
        words.push(choice(&names));
        patterns.push(format!("`{}`", words.join(" ")));
    }
    patterns
}
