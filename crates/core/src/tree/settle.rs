//! Makes a command that a parser has described ready to show: its annotations, types and rules.

use crate::model::{Arg, Bridge, Choice, Command, Effect, Entry, Group, Pending, Type};
use crate::text::{self, add, concat};

/// Settles the root, which holds every annotation by path at first.
pub(super) fn root(root: &mut Command, entries: &[Entry]) {
    let mut pending = Vec::new();
    for entry in 0..entries.len() {
        pending.push(Pending { entry, walked: 0 });
    }
    command(root, &pending, entries);
}

/// Settles `command`, and each command under it that is not a stub.
pub(super) fn command(command: &mut Command, pending: &[Pending], entries: &[Entry]) {
    for arg in &mut command.args {
        refine_type(arg);
    }
    for annotation in &std::mem::take(&mut command.annotations) {
        annotation.apply_to(command);
    }
    hand_down(command, pending, entries);

    let mut is_raised = false;
    for arg in &mut command.args {
        is_raised |= arg.effect == Some(Effect::Destructive);
        // `bool` means a switch, so a flag that takes one is an enum.
        if arg.ty == Type::Bool && arg.takes_value() && arg.choices.is_empty() {
            for name in ["true", "false"] {
                arg.choices.push(Choice::new(name));
            }
        }
    }
    if command.confirm.is_some() && command.commands.is_empty() && !is_raised {
        command.effect = Some(Effect::Destructive);
    }
    if matches!(command.bridge, Bridge::Json | Bridge::Text) && !cfg!(feature = "bridge") {
        add(&mut command.complaints, "it is bridged; add `features = [\"bridge\"]` to the agent-help dependency");
    }
    restate_requirements(command);

    for child in command.commands.iter_mut().filter(|child| !child.is_stub) {
        let pending = std::mem::take(&mut child.pending);
        self::command(child, &pending, entries);
    }
}

/// Applies the annotations by path that end here, and passes each of the others to its subcommand.
fn hand_down(command: &mut Command, pending: &[Pending], entries: &[Entry]) {
    // Authors annotate in the order of their commands, so resuming here keeps this linear.
    let mut resume = 0;
    for &Pending { entry, walked } in pending {
        let Entry { path, annotations } = &entries[entry];
        let (word, rest) = text::split(path.get(walked..).unwrap_or_default().trim_ascii_start(), b' ');
        if word.is_empty() {
            for annotation in annotations {
                annotation.apply_to(command);
            }
            continue;
        }
        let count = command.commands.len();
        let mut order = (0..count).map(|offset| (resume + offset) % count);
        if let Some(index) = order.find(|&index| command.commands[index].is_named(word)) {
            resume = index;
            command.commands[index].pending.push(Pending { entry, walked: path.len() - rest.map_or(0, str::len) });
        } else {
            let parts = ["it has no subcommand `", word, "`; correct or remove the annotations of `", path, "`"];
            add(&mut command.complaints, &concat(&parts));
        }
    }
}

/// Settles what the parser's own type leaves open.
fn refine_type(arg: &mut Arg) {
    if !arg.takes_value() {
        return;
    }
    // A parser of `10MB` yields a number but does not take one.
    if !arg.defaults.iter().all(|value| arg.ty.admits(value)) {
        arg.ty = Type::Str;
    }
    if arg.ty == Type::Str {
        arg.ty = match arg.value_names.first().map_or("", String::as_str) {
            "PATH" | "FILE" | "DIR" | "DIRECTORY" => Type::Path,
            "URL" => Type::Url,
            _ => Type::Str,
        };
    }
}

/// Restates two requirements in the form that pages show: required arguments that exclude each
/// other are one choice, and a choice of one is a required argument.
fn restate_requirements(command: &mut Command) {
    for index in 0..command.args.len() {
        let arg = &command.args[index];
        if !arg.required {
            continue;
        }
        let mut group = Group { members: Vec::new(), required: true, exclusive: true };
        for other in command.args.iter().filter(|other| other.required && command.excludes(arg, other)) {
            if group.members.is_empty() {
                add(&mut group.members, &arg.name);
            }
            add(&mut group.members, &other.name);
        }
        if !group.members.is_empty() {
            for arg in &mut command.args {
                arg.required &= !group.holds(arg);
            }
            command.groups.push(group);
        }
    }
    for group in std::mem::take(&mut command.groups) {
        if group.members.len() == 1 {
            for arg in &mut command.args {
                arg.required |= group.required && group.holds(arg);
            }
        } else if !group.members.is_empty() && (group.required || group.exclusive) {
            command.groups.push(group);
        }
    }
}
