//! After the parser has refused: what is wrong, and how to put it right in one retry.

mod find;
mod near;
mod report;
mod retry;

use crate::argv::{Item, Line};
use crate::chain::{Chain, Place};
use crate::options::Options;
use crate::program::Program;
use crate::source::{Source, Stop};

/// One thing wrong with a command line, whichever parser refused it.
#[derive(Clone, Debug)]
enum Problem<'a> {
    /// Each inner list is one requirement, which any of its arguments would meet.
    Missing(Vec<Vec<Place>>),
    MissingCommand,
    MissingValue(Place),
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
    Joined(&'a Item, Place),
    UnknownFlag(&'a Item),
    UnknownCommand(&'a Item),
    Unexpected(&'a Item),
    /// The parser's own words.
    Unclear(String),
}

/// The `err` records for a command line that the parser stopped at.
pub(crate) fn diagnose(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    line: &Line,
    stop: &dyn Stop,
) -> String {
    let problem = find::Finder::new(&program.chain(&line.path), line).explain(stop);
    answer(program, source, options, line, &problem)
}

/// Whether the model finds nothing wrong.
pub(crate) fn looks_valid(chain: &Chain<'_>, line: &Line) -> bool {
    find::Finder::new(chain, line).by_model().is_none()
}

/// Whether the parser refused only one of the values.
pub(crate) fn blames_value(chain: &Chain<'_>, line: &Line, stop: &dyn Stop) -> bool {
    matches!(find::Finder::new(chain, line).explain(stop), Problem::BadValue { .. })
}

/// The `err` records by the model alone, for a program whose parser cannot be asked.
pub(crate) fn predict(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    line: &Line,
) -> Option<String> {
    let problem = find::Finder::new(&program.chain(&line.path), line).by_model()?;
    Some(answer(program, source, options, line, &problem))
}

fn answer(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    line: &Line,
    problem: &Problem<'_>,
) -> String {
    let retry = retry::retry(program, source, options, line, problem);
    report::report(&program.chain(&line.path), line, problem, retry.as_deref())
}
