//! The top-level commands, in as much detail as there is room for.

use std::cmp::Reverse;

use super::room::{fitting, tokens};
use crate::catalog::Command;
use crate::installed::{Installed, one_line, word_of};

const HEADING: &str = "\n## Commands\n\n";

/// The first form that fits: summaries and subcommands, summaries, names and subcommands, or names.
pub(super) fn section(program: &Installed, room: usize) -> String {
    let commands = program.children(program.top());
    if commands.is_empty() {
        return String::new();
    }
    for (has_summaries, has_subcommands) in [(true, true), (true, false), (false, true)] {
        let mut text = HEADING.to_owned();
        for command in &commands {
            let summary = one_line(&command.summary);
            let summary = if has_summaries && !summary.is_empty() { format!(": {summary}") } else { String::new() };
            let name = if has_subcommands { with_subcommands(program, command) } else { word_of(command.name()) };
            text += &format!("- `{name}`{summary}\n");
        }
        if tokens(&text) <= room {
            return text;
        }
    }
    names(program, room)
}

/// Names alone. Where not all fit, it says how many are missing.
pub(super) fn names(program: &Installed, room: usize) -> String {
    let names: Vec<_> = program.children(program.top()).iter().map(|command| word_of(command.name())).collect();
    let all = format!("{HEADING}{}\n", names.join(", "));
    if tokens(&all) <= room {
        return all;
    }
    let rest = |count| format!("Not shown: {count} of {}. `--agent-help` lists them.\n", names.len());
    let names = largest_first(program);
    let shown = fitting(&names, room.saturating_sub(tokens(HEADING) + tokens(&rest(names.len()))));
    let stop = if shown == 0 { "" } else { ". " };
    format!("{HEADING}{}{stop}{}", names[..shown].join(", "), rest(names.len() - shown))
}

/// What the commands do, if that fits in `room`: all that run, or else those at the top.
pub(super) fn tasks(program: &Installed, room: usize) -> Option<String> {
    let runnable = program.subtree(program.top()).into_iter().skip(1).filter(|command| command.runnable).collect();
    let task = |command: &Command| match one_line(&command.summary).trim_end_matches('.') {
        "" => path(program, command),
        summary => summary.to_owned(),
    };
    let lists = [runnable, program.children(program.top())].into_iter();
    let mut lists = lists.map(|commands| commands.into_iter().map(task).collect::<Vec<_>>());
    lists.find(|tasks| !tasks.is_empty() && fitting(tasks, room) == tasks.len()).map(|tasks| tasks.join("; "))
}

/// As many of the main names as fit in `room`.
pub(super) fn topics(program: &Installed, room: usize) -> Option<String> {
    let names = largest_first(program);
    Some(names[..fitting(&names, room)].join(", ")).filter(|names| !names.is_empty())
}

/// The words between the program's name and the arguments of `command`.
pub(super) fn path(program: &Installed, command: &Command) -> String {
    command.path[program.top().path.len()..].iter().map(|word| word_of(word)).collect::<Vec<_>>().join(" ")
}

/// One word, or a choice as the help pages write it.
pub(super) fn choice(words: &[String]) -> String {
    if let [only] = words { only.clone() } else { format!("<{}>", words.join("|")) }
}

fn with_subcommands(program: &Installed, command: &Command) -> String {
    let name = word_of(command.name());
    let under: Vec<_> = program.children(command).iter().map(|child| word_of(child.name())).collect();
    if under.is_empty() { name } else { format!("{name} {}", choice(&under)) }
}

/// The top-level names. A group with many commands is likelier to be what a task is about.
fn largest_first(program: &Installed) -> Vec<String> {
    let mut commands = program.children(program.top());
    commands.sort_by_cached_key(|command| Reverse(program.subtree(command).len()));
    commands.iter().map(|command| word_of(command.name())).collect()
}
