//! The corrected command, offered only where the fix is evident, harmless and accepted.

use std::ffi::OsString;

use super::{Problem, looks_valid, near};
use crate::argv::{Edit, Item, Line, flag_words, scan};
use crate::chain::{Chain, Place};
use crate::gate;
use crate::model::Effect;
use crate::options::Options;
use crate::program::Program;
use crate::secret::{has_url_credentials, is_secret, sounds_secret};
use crate::source::{Source, Values};

pub(super) fn retry(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    line: &Line,
    problem: &Problem<'_>,
) -> Option<Vec<OsString>> {
    let chain = program.chain(&line.path);
    let (argv, is_guess) = match *problem {
        Problem::Misplaced(item, place) => (moved(&chain, line, item, place)?, false),
        Problem::Joined(item, _) => (separated(line, item)?, false),
        Problem::UnknownFlag(item) => (respelled_flag(&chain, line, item)?, true),
        Problem::UnknownCommand(item) => (respelled_command(&chain, line, item)?, true),
        _ => return None,
    };
    let fixed = scan(program, source, options, argv);
    // A moved flag with an optional value could take the next command's name for it.
    let is_faithful = (is_guess || fixed.path.starts_with(&line.path))
        && fixed.reads_like(&scan(program, source, options, fixed.stripped()));
    let chain = program.chain(&fixed.path);
    let is_harmless = match gate::effect(&chain, &fixed) {
        Some(Effect::Destructive) => false,
        Some(_) => true,
        None => !is_guess,
    };
    let has_secret = fixed.args().any(|(place, _)| is_secret(chain.arg(place)))
        || fixed.words.iter().any(|word| has_url_credentials(word));
    let offered = is_harmless
        && is_faithful
        && !has_secret
        && program.complaints.is_empty()
        && gate::refusal(&chain, &fixed).is_none()
        && looks_valid(&chain, &fixed)
        && (!source.has_safe_trial() || source.trial(&fixed.stripped(), &fixed.path, Values::Real).is_ok());
    offered.then(|| Edit::new(&fixed).typed(&chain))
}

/// The flag and its values, moved to just after the command that declares it.
fn moved(chain: &Chain<'_>, line: &Line, item: &Item, place: Place) -> Option<Vec<OsString>> {
    let arg = chain.arg(place);
    let mut words = item.words.clone();
    // Before its command, the scan did not know that the flag takes values.
    if place.depth > item.depth && item.attached.is_none() {
        words.end += arg.form.min;
    }
    if line.is_clustered(item) || arg.hidden {
        return None;
    }
    let flag = match line.argv.get(words.clone())? {
        [_, value] => flag_words(chain.program.syntax, &line.typed(item), Some(arg), Some(value.clone())),
        words => words.to_vec(),
    };
    let mut edit = Edit::new(line);
    edit.remove_words(words);
    edit.insert(edit.start_of(place.depth), flag);
    Some(edit.argv())
}

fn separated(line: &Line, item: &Item) -> Option<Vec<OsString>> {
    let value = line.argv[item.words.start].to_str()?.get(item.attached?..)?;
    (!line.is_clustered(item)).then(|| replaced(line, item, vec![line.typed(item).into(), value.into()]))
}

fn respelled_flag(chain: &Chain<'_>, line: &Line, item: &Item) -> Option<Vec<OsString>> {
    let typed = near::flag_name(line, item);
    let arg = near::flags(chain, line, item).evident()?;
    // The value may be a secret that was meant for a flag with a similar name.
    let is_near_secret = chain.places().any(|(_, arg)| is_secret(arg) && near::distance(typed, &arg.name).is_some());
    if is_near_secret || sounds_secret(typed) {
        return None;
    }
    let value = line.argv[item.words.start].to_str()?.split_once('=').map(|(_, value)| value.into());
    Some(replaced(line, item, flag_words(chain.program.syntax, &arg.name, Some(arg), value)))
}

fn respelled_command(chain: &Chain<'_>, line: &Line, item: &Item) -> Option<Vec<OsString>> {
    let name = near::commands(chain.commands[item.depth], &line.words[item.words.start]).evident()?;
    Some(replaced(line, item, vec![name.into()]))
}

fn replaced(line: &Line, item: &Item, words: Vec<OsString>) -> Vec<OsString> {
    let mut edit = Edit::new(line);
    edit.remove_words(item.words.clone());
    edit.insert(item.words.start, words);
    edit.argv()
}
