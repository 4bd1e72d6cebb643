//! The words of a skill, and of the lines for an AGENTS.md.

use super::room::{fitting, tokens};
use super::{commands, dangers, front};
use crate::catalog::Command;
use crate::installed::{Installed, one_line, shortened};

/// The size that a skill keeps to, unless the names of what destroys need more.
const BUDGET: usize = 600;
/// What the description, which an agent carries at every turn, may spend on what commands do, or on bare names.
const FOR_TASKS: usize = 72;
const FOR_TOPICS: usize = 45;
/// Bytes. With [`FOR_TASKS`] they keep a description under the specification's 1,024 characters.
const LONGEST_SUMMARY: usize = 200;
const LONGEST_NAME: usize = 64;
const HOW_TO_READ: &str = "A result starts with `ok`; `more=1` or `truncated=1` means that there is more. An error \
                           starts with `err`. To go on, run the `next` command or follow the `hint`.";

/// When the catalog shows the program to answer `--agent-out` with records.
enum Replies {
    Never,
    ToMistakes,
    Sometimes,
    Always,
}

pub(super) fn skill(program: &Installed, name: &str, call: &str) -> String {
    let description = description(program);
    let start = format!("# {}\n\n{}", program.name(), usage(program, call));
    let dangers = dangers::section(program);
    let room = BUDGET.saturating_sub(tokens(&front::sealed(name, &description, &start)) + tokens(&dangers));
    // Commands can be asked for and notes cannot be guessed at, so notes get at least half.
    let for_names = tokens(&commands::names(program, usize::MAX)).min(room / 2);
    let notes = notes(program, room - for_names);
    let commands = commands::section(program, room.saturating_sub(tokens(&notes)));
    let body = [start, commands, dangers, notes].concat();
    // Claude Code runs the code after an exclamation mark as it loads a skill. An author's text stays text.
    front::sealed(name, &description, &body.replace("!`", "! `"))
}

pub(super) fn agents_md(program: &Installed, call: &str) -> String {
    let what = format!("- `{call}` is a command-line program here{}\n", summary(program));
    let learn = if program.catalog.agent_check {
        format!("- Before you use it, run `{call} --agent-help=\"what you want to do\"`, not `--help`.\n")
    } else {
        format!("- Before you use it, run `{call} --agent-help`, not `--help`.\n")
    };
    let run = match replies(program) {
        Replies::Never => {
            "- A page that leaves something out ends with `more?`, which says how to get it.\n".to_owned()
        }
        Replies::ToMistakes => format!("- Run it as `{call} --agent-out ...` for errors that say how to mend them.\n"),
        Replies::Sometimes | Replies::Always => {
            format!("- Run it as `{call} --agent-out ...` for compact results, and errors that say how to mend them.\n")
        }
    };
    [what, learn, run].concat()
}

/// What the program does and when to use it, in the words that a task is likely to hold.
fn description(program: &Installed) -> String {
    let name = shortened(&program.name(), LONGEST_NAME);
    let what = format!("Runs the {name} command-line program{}", summary(program));
    let when = format!("Use when the user mentions {name}, before running it");
    let tasks = commands::tasks(program, FOR_TASKS).map(|tasks| format!("tasks such as: {tasks}"));
    let topics = || commands::topics(program, FOR_TOPICS).map(|topics| format!("a task about: {topics}"));
    format!("{what} {when}, or for {}.", tasks.or_else(topics).as_deref().unwrap_or("a task that it does"))
}

/// The end of a sentence: a colon and the program's summary, if it has one.
fn summary(program: &Installed) -> String {
    let summary = shortened(&program.top().summary, LONGEST_SUMMARY);
    let stop = if summary.ends_with(['.', '!', '?', '。']) { "" } else { "." };
    format!("{}{summary}{stop}", if summary.is_empty() { "" } else { ": " })
}

/// Promises only what the catalog shows the program to have. Asking came with `--agent-check`.
fn usage(program: &Installed, call: &str) -> String {
    let mut steps = Vec::new();
    if program.catalog.agent_check {
        steps.push(format!(
            "Ask first, instead of `--help`: `{call} --agent-help=\"what you want to do\"` gives the command and its \
             flags."
        ));
    } else {
        let page = if program.children(program.top()).is_empty() { "" } else { "[command] " };
        steps.push(format!("Read `{call} {page}--agent-help` first, instead of `--help`."));
    }
    let results = match replies(program) {
        Replies::Never => None,
        Replies::ToMistakes => Some("A wrong line then gets an `err`, with a `hint` to mend it.".to_owned()),
        Replies::Sometimes => Some(format!("{HOW_TO_READ} Some commands print their usual output instead.")),
        Replies::Always => Some(HOW_TO_READ.to_owned()),
    };
    steps.extend(results.map(|results| format!("Run it as `{call} --agent-out ...`. {results}")));
    if program.catalog.agent_check {
        steps.push(format!("`{call} --agent-check ...` tests a line and gives its effect, and runs nothing."));
    }
    steps.iter().map(|step| format!("- {step}\n")).collect()
}

fn replies(program: &Installed) -> Replies {
    let commands = program.subtree(program.top());
    let replying = commands.iter().filter(|command| command.agent_friendly).count();
    // An interactive command is refused with an `err`, so it never prints its usual output.
    let is_unchanged = |command: &&Command| command.runnable && !command.agent_friendly && !command.interactive;
    match replying {
        0 if program.catalog.agent_check => Replies::ToMistakes,
        0 => Replies::Never,
        _ if commands.iter().any(is_unchanged) => Replies::Sometimes,
        _ => Replies::Always,
    }
}

/// The author's notes, the program's own first. A note is whole or absent, since half of one misleads.
fn notes(program: &Installed, room: usize) -> String {
    const HEADING: &str = "\n## Notes\n\n";
    let top = program.top();
    let mut lines = Vec::new();
    for command in program.subtree(top) {
        let path = commands::path(program, command);
        let label = if path.is_empty() { path } else { format!("`{path}`: ") };
        lines.extend(command.notes.iter().map(|note| format!("- {label}{}\n", one_line(note))));
    }
    if lines.is_empty() {
        return String::new();
    }
    let all = format!("{HEADING}{}", lines.concat());
    if tokens(&all) <= room {
        return all;
    }
    let rest = |count| format!("- Not shown: {count} of {}. A command's `--agent-help` has its notes.\n", lines.len());
    let shown = fitting(&lines, room.saturating_sub(tokens(HEADING) + tokens(&rest(lines.len()))));
    format!("{HEADING}{}{}", lines[..shown].concat(), rest(lines.len() - shown))
}
