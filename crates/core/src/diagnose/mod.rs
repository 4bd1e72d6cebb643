//! A refusal explained: what is wrong, and how to put it right in one retry. And the gate.

mod find;
mod gate;
mod missing;
mod near;
mod report;
mod retry;
#[cfg(test)]
mod tests;

pub(crate) use gate::Gate;

use crate::echo::Echo;
use crate::scan::{Item, Line};
use crate::tree::{Evidence, Path, Place, Stop, Tree, Values, Verdict};
use find::Finder;

/// One thing wrong with a command line, whichever parser refused it.
#[derive(Debug)]
enum Problem<'a> {
    /// Each inner list is one requirement, which any of its arguments would meet.
    Missing(Vec<Vec<Place>>),
    MissingCommand,
    MissingValue(Place),
    /// A value that must be attached with `=` stands as a word of its own.
    Detached(Place),
    /// The value is absent if it came from the environment or a default.
    BadValue {
        place: Place,
        value: Option<String>,
        reason: String,
    },
    Duplicate(Place),
    Conflict(Place, Place),
    /// A flag that belongs to another command on the line.
    Misplaced(&'a Item, Place),
    /// A known flag, written as `--k=v` or `-abc` for a parser that does not read those.
    Joined(&'a Item),
    UnknownFlag(&'a Item),
    UnknownCommand(&'a Item),
    Unexpected(&'a Item),
    /// The parser's own words.
    Unclear(String),
}

/// The `err` records for a command line that the parser stopped at.
pub(crate) fn diagnose(tree: &Tree, line: &Line, stop: &dyn Stop) -> String {
    let echo = Echo::new(tree, line, accepts);
    let problem = Finder { path: &echo.path, line }.explain(stop);
    report::report(echo, &problem)
}

/// The `err` records by the model alone, for a program whose parser cannot be asked.
pub(crate) fn predict(tree: &Tree, line: &Line) -> Option<String> {
    let echo = Echo::new(tree, line, accepts);
    let problem = Finder { path: &echo.path, line }.by_model()?;
    Some(report::report(echo, &problem))
}

/// Whether the model finds nothing wrong.
pub(crate) fn looks_valid(path: &Path<'_>, line: &Line) -> bool {
    Finder { path, line }.by_model().is_none()
}

/// Whether neither the model nor a dry parse finds anything wrong, and no flag switches another off.
pub(crate) fn accepts(tree: &Tree, line: &Line) -> bool {
    let path = tree.path(&line.steps);
    let mut given = line.given.iter().map(|&place| path.arg(place)).filter(|arg| !arg.positional);
    let is_given = |name: &String| path.find(name).is_some_and(|place| line.has(place));
    looks_valid(&path, line)
        && match tree.dry_run(&line.stripped(), &line.steps, Values::Real) {
            Verdict::Stopped(_) => false,
            Verdict::Accepted(Evidence::Parsed(parsed)) => {
                parsed.commands == path.names()
                    && given.all(|arg| parsed.typed.iter().any(|(_, name)| *name == arg.name))
            }
            _ => !given.any(|arg| arg.overridden_by.iter().any(is_given)),
        }
}

/// Whether the parser refused only one of the values.
pub(crate) fn blames_value(path: &Path<'_>, line: &Line, stop: &dyn Stop) -> bool {
    matches!(Finder { path, line }.explain(stop), Problem::BadValue { .. })
}
