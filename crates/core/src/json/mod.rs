//! The JSON descriptions: the command catalog and OpenCLI.

mod catalog;
mod opencli;

use serde::{Serialize, Serializer};

pub(crate) use catalog::shapes;
pub use opencli::OpenCli;

use crate::argv::Request;
use crate::error::Error;
use crate::model::Arg;
use crate::options::Options;
use crate::program::{Program, Reach};
use crate::prose;
use crate::source::Source;

/// The catalog of the whole program, as `--agent-catalog` prints it.
///
/// # Errors
///
/// When an annotation names nothing real, or a shape is not JSON.
pub fn catalog(source: &mut dyn Source, options: &Options) -> Result<String, Error> {
    let program = Program::load_all(source, options)?;
    program.check()?;
    catalog::document(&program.chain(&[]))
}

/// The OpenCLI document of the whole program.
///
/// # Errors
///
/// When an annotation names nothing real.
pub fn opencli(source: &mut dyn Source, options: &Options, form: &OpenCli) -> Result<String, Error> {
    let program = Program::load_all(source, options)?;
    program.check()?;
    opencli::document(&program.chain(&[]), options, form)
}

/// Answers one of the JSON flags, given after the command at `path`.
pub(crate) fn answer(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    request: Request,
    path: &[usize],
) -> Result<String, Error> {
    let (form, path) = match request {
        Request::Jelp(jelp) => {
            (OpenCli::new().metadata(jelp.metadata).pretty(jelp.pretty), if jelp.whole_tree { &[] } else { path })
        }
        Request::HelpDump => (OpenCli::new().root_command(true), &[][..]),
        _ => {
            program.expand_under(source, path, Reach::Visible { bytes: usize::MAX });
            return catalog::document(&program.chain(path));
        }
    };
    program.expand_under(source, path, Reach::Hidden);
    opencli::document(&program.chain(path), options, &form)
}

/// One line of JSON, or several if `pretty`, with a last newline.
fn to_text(document: &impl Serialize, pretty: bool) -> Result<String, Error> {
    let text = if pretty { serde_json::to_string_pretty(document) } else { serde_json::to_string(document) };
    text.map(|text| text + "\n").map_err(|error| Error::undescribable(error.to_string()))
}

fn is_false(value: &bool) -> bool {
    !value
}

/// One value is written bare, and several as a list.
#[derive(Serialize)]
#[serde(untagged)]
enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl OneOrMany {
    fn of(mut values: Vec<String>) -> Option<Self> {
        if values.len() > 1 { Some(Self::Many(values)) } else { values.pop().map(Self::One) }
    }
}

/// What each value of an enum means, as an object in the parser's order.
struct ChoiceHelp<'a>(&'a Arg);

impl<'a> ChoiceHelp<'a> {
    fn of(arg: &'a Arg) -> Option<Self> {
        arg.explained_choices().next().map(|_| Self(arg))
    }
}

impl Serialize for ChoiceHelp<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.explained_choices().map(|choice| (&choice.name, prose::whole(&choice.about, ""))))
    }
}
