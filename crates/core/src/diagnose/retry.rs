//! The corrected command, offered only where the fix is evident, harmless and accepted.

use std::ffi::OsString;
use std::ops::Range;

use super::{Problem, looks_valid, near};
use crate::argv::{Edit, Item, Line, Role, flag_words, scan};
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
    // A guess changes how the words after it are read. Any other fix knows the words that it touches.
    let (argv, touched) = match *problem {
        Problem::Misplaced(item, place) => moved(&chain, line, item, place).map(|(argv, words)| (argv, Some(words)))?,
        Problem::Joined(item, _) => (separated(line, item)?, Some(item.words.clone())),
        Problem::UnknownFlag(item) => (respelled_flag(&chain, line, item)?, None),
        Problem::UnknownCommand(item) => (respelled_command(&chain, line, item)?, None),
        _ => return None,
    };
    let fixed = scan(program, source, options, argv);
    let is_guess = touched.is_none();
    let is_faithful = touched.is_none_or(|touched| keeps_the_rest(line, &touched, &fixed))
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

/// Whether the words outside `touched` still mean the same. A moved flag could take one for its
/// value, or have stood between two runs of values.
fn keeps_the_rest(line: &Line, touched: &Range<usize>, fixed: &Line) -> bool {
    let mut later = fixed.items.iter();
    let mut rest = line.items.iter().filter(|item| item.role != Role::Stray && !touched.contains(&item.words.start));
    fixed.path.starts_with(&line.path)
        && rest.all(|item| later.any(|same| same.role == item.role && same.words.len() == item.words.len()))
}

/// The flag and its values, moved to just after the command that declares it.
fn moved(chain: &Chain<'_>, line: &Line, item: &Item, place: Place) -> Option<(Vec<OsString>, Range<usize>)> {
    let arg = chain.arg(place);
    let mut words = item.words.clone();
    // Before its command, the scan did not know that the flag takes values.
    if place.depth > item.depth && item.attached.is_none() {
        words.end += arg.form.min;
    }
    let takes_a_flag = line.words.get(item.words.end..words.end)?.iter().any(|word| word.starts_with('-'));
    if line.is_clustered(item) || arg.hidden || takes_a_flag {
        return None;
    }
    let flag = match line.argv.get(words.clone())? {
        [_, value] => flag_words(chain.program.syntax, &line.typed(item), Some(arg), Some(value.clone())),
        words => words.to_vec(),
    };
    let mut edit = Edit::new(line);
    edit.remove_words(words.clone());
    edit.insert(edit.start_of(place.depth), flag);
    Some((edit.argv(), words))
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
