//! Makes a failing case as small as it can be.

use agent_help_differential::{Cmd, Setting, Trait};

use crate::lines::OURS;
use crate::rules::Case;

pub(crate) fn smallest(mut case: Case, still_fails: impl Fn(&Case) -> bool) -> Case {
    while let Some(smaller) = smaller_cases(&case).find(&still_fails) {
        case = smaller;
    }
    case
}

fn smaller_cases(case: &Case) -> impl Iterator<Item = Case> + use<> {
    let (for_lines, for_programs) = (case.clone(), case.clone());
    let spans = [3, 2, 1]
        .into_iter()
        .flat_map(|count| (1..=case.line.len().saturating_sub(count)).map(move |at| at..at + count));
    let spans: Vec<_> = spans.filter(|span| !case.line[span.clone()].iter().any(|word| word == OURS)).collect();
    let lines = spans.into_iter().map(move |span| {
        let mut smaller = for_lines.clone();
        smaller.line.drain(span);
        smaller
    });
    smaller_programs(&case.program)
        .into_iter()
        .map(move |program| Case { program, ..for_programs.clone() })
        .chain(lines)
}

fn smaller_programs(command: &Cmd) -> Vec<Cmd> {
    let mut found = Vec::new();
    let mut add = |change: &dyn Fn(&mut Cmd)| {
        found.push(command.clone());
        found.last_mut().into_iter().for_each(change);
    };
    (0..command.children.len()).for_each(|at| add(&|it| _ = it.children.remove(at)));
    (0..command.args.len()).for_each(|at| add(&|it| _ = it.args.remove(at)));
    // A confirming flag declares an effect by itself, and the line starts as these two settings say.
    let is_needed = |setting| match setting {
        Setting::Does(_) => command.settings.iter().any(|it| matches!(it, Setting::Confirm(_))),
        other => matches!(other, Setting::Multicall | Setting::NoBinaryName),
    };
    for at in (0..command.settings.len()).filter(|&at| !is_needed(command.settings[at])) {
        add(&|it| _ = it.settings.remove(at));
    }
    for (index, arg) in command.args.iter().enumerate() {
        for at in (0..arg.traits.len()).filter(|&at| arg.traits[at] != Trait::Value) {
            add(&|it| _ = it.args[index].traits.remove(at));
        }
    }
    for (index, child) in command.children.iter().enumerate() {
        smaller_programs(child).iter().for_each(|smaller| add(&|it| it.children[index] = smaller.clone()));
    }
    found
}

/// A program on one line.
pub(crate) fn shown(command: &Cmd) -> String {
    let args = command.args.iter().map(|arg| format!(" {}{:?}", arg.name, arg.traits));
    let children = command.children.iter().map(|child| format!(" {{{}}}", shown(child)));
    format!("{}{:?}{}", command.name, command.settings, args.chain(children).collect::<String>()).replace("[]", "")
}
