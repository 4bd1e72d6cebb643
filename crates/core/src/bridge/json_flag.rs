//! Adds the program's JSON flag to a command line, where that changes nothing that the caller chose.

use std::ffi::OsString;

use crate::echo::Edit;
use crate::model::Arg;
use crate::reply::Session;
use crate::text;
use crate::tree::{Evidence, Path, Place, Values, Verdict};

/// The command line that prints JSON, unless that would take a change to what the caller chose.
pub(super) fn json_line(session: &Session) -> Option<Vec<OsString>> {
    let (path, line) = (session.tree.path(&session.line.steps), &session.line);
    let (place, value) = path.json_flag()?;
    let typed = line.stripped();
    if let Some(given) = line.items.iter().rfind(|item| item.place() == Some(place)) {
        let chosen = line.values(given).next().unwrap_or_default();
        return chosen.eq_ignore_ascii_case(value.unwrap_or_default()).then_some(typed);
    }
    let arg = path.arg(place);
    if arg.is_in_env()
        || line.given.iter().any(|&given| are_rivals(&path, given, place) || names_a_destination(path.arg(given)))
    {
        return None;
    }
    let mut edit = Edit::new(line);
    edit.add(&path, place, &arg.name, value);
    for item in line.items.iter().filter(|item| item.request().is_some()) {
        edit.remove(&item.words);
    }
    let edited = edit.argv();
    // A flag such as `--json [FIELDS]` takes the next word, so it can only be the last.
    let takes_next_word = value.is_none() && arg.takes_value() && !arg.require_equals;
    if takes_next_word && !edited.starts_with(&typed) {
        return None;
    }
    parser_only_adds(session, &typed, &edited).then_some(edited)
}

/// Whether the argument may send the output to a file, whose format the JSON flag would then change.
fn names_a_destination(arg: &Arg) -> bool {
    let is_telling = |word| text::is_one_of(word, "o out output outfile outdir dest destination");
    arg.takes_value() && text::parts(&arg.name, b'-').flat_map(|part| text::parts(part, b'_')).any(is_telling)
}

/// Whether the two cannot be given together, or one takes the other's place.
fn are_rivals(path: &Path<'_>, a: Place, b: Place) -> bool {
    let overrides = |a, b| text::lists(&path.arg(b).overridden_by, &path.arg(a).name);
    path.excludes(a, b) || overrides(a, b) || overrides(b, a)
}

/// Whether the parser, if it can say, finds in `edited` all that it finds in `typed` and more.
///
/// The model cannot tell, since clap does not reveal which flags override or need others.
fn parser_only_adds(session: &Session, typed: &[OsString], edited: &[OsString]) -> bool {
    let dry_run = |argv| session.tree.dry_run(argv, &session.line.steps, Values::Real);
    match (dry_run(typed), dry_run(edited)) {
        (_, Verdict::Stopped(_)) => false,
        (Verdict::Accepted(Evidence::Parsed(before)), Verdict::Accepted(Evidence::Parsed(after))) => {
            after.typed.len() > before.typed.len() && before.typed.iter().all(|flag| after.typed.contains(flag))
        }
        _ => true,
    }
}
