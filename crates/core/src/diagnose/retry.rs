//! The corrected command, offered only where the fix cannot change the meaning or the command reads.

use super::gate::reads;
use super::{Gate, Problem, accepts, near};
use crate::echo::{self, Echo, Edit, flag_words};
use crate::model::{Arg, Effect};
use crate::scan::{Item, flag_name};
use crate::text;
use crate::tree::{Evidence, Place, Values, Verdict};

pub(super) fn retry(echo: &Echo<'_>, problem: &Problem<'_>) -> Option<String> {
    let (path, line) = (&echo.path, echo.line);
    let mut edit = Edit::new(line);
    match *problem {
        // Parting a cluster would lose a letter that is no flag.
        Problem::Joined(..) if line.first_unknown().is_none() => separate(echo, &mut edit),
        Problem::Misplaced(item, place) => move_flag(echo, &mut edit, item, place)?,
        // The value of a flag that sounds secret may be a secret that was meant for another.
        Problem::UnknownFlag(item) if !echo::is_telling(flag_name(line.word(item))) => {
            let arg = path.arg(path.up_to(item.depth).find(near::flags(path, line, item).evident()?)?);
            let value = text::split(line.word(item), b'=').1;
            replace(&mut edit, item, &flag_words(path.tree.syntax, &arg.name, arg, value));
        }
        Problem::UnknownCommand(item) => {
            replace(&mut edit, item, &[near::commands(path.at(item.depth), line.word(item)).evident()?.to_owned()]);
        }
        _ => return None,
    }
    let is_guess = !matches!(problem, Problem::Joined(..));
    let fixed = Echo::new(path.tree, line, if is_guess { reads } else { accepts }).read(edit.argv())?;
    // One flag may set another, which only the parser knows.
    let evidence = match path.tree.dry_run(&fixed.stripped(), &fixed.steps, Values::Real) {
        Verdict::Accepted(evidence) => evidence,
        _ => Evidence::Unparsed,
    };
    let gate = Gate::new(path.tree, &fixed, &evidence, None);
    let is_harmless = (!is_guess || gate.effect() == Some(Effect::Read)) && gate.lets_through();
    // A misspelt word leaves the later ones unread, but a moved flag must leave them as they were.
    if let Problem::Misplaced(_, place) = *problem {
        let keeps_values = echo::takes_each(&mut echo::bindings(&fixed, &[]), &echo::bindings(line, &[place]));
        (keeps_values && fixed.steps.starts_with(&line.steps)).then_some(())?;
    }
    let echo = Echo::new(path.tree, &fixed, accepts);
    echo.typed(&fixed).filter(|_| is_harmless && echo.is_repeatable(&fixed, &[]) && path.tree.check().is_ok())
}

fn replace(edit: &mut Edit<'_>, item: &Item, words: &[String]) {
    edit.remove(&item.words);
    edit.insert(item.words.start, words);
}

/// Gives each flag and each value a word of its own.
fn separate(echo: &Echo<'_>, edit: &mut Edit<'_>) {
    let line = echo.line;
    for item in line.items.iter().filter(|item| item.place().is_some_and(|place| !echo.path.arg(place).positional)) {
        // The scan does not count the letters of `-vvv`, so such a word stays, and fails the check.
        let has_run = line.word(item).as_bytes().windows(3).any(|run| run[0] == run[1] && run[1] == run[2]);
        let mut words = vec![line.typed(item)];
        line.values(item).for_each(|value| text::add(&mut words, value));
        if !(has_run && line.is_clustered(item)) {
            replace(edit, item, &words);
        }
    }
}

/// Moves the flag and its values to just after the command that declares it.
fn move_flag(echo: &Echo<'_>, edit: &mut Edit<'_>, item: &Item, place: Place) -> Option<()> {
    let (path, line) = (&echo.path, echo.line);
    let (arg, mut range) = (path.arg(place), item.words.clone());
    // Before its command, the scan did not know that the flag takes values.
    if place.depth > item.depth && item.attached.is_none() {
        range.end += arg.min;
    }
    // The flag may be meant for a child command, and a letter may be meant for anything.
    let is_letter = !line.word(item).starts_with("--");
    let may_be_data = |taker: &Arg| taker.positional && (is_letter || taker.is_many() || taker.after_escape);
    let words = line.words.get(range.clone())?;
    let takes_a_flag = words.iter().skip(1).any(|word| word.starts_with('-'));
    if arg.hidden || takes_a_flag || line.is_clustered(item) || path.at(item.depth).args.iter().any(may_be_data) {
        return None;
    }
    let moved = match words {
        [flag, value] => flag_words(path.tree.syntax, flag_name(flag), arg, Some(value)),
        _ => words.to_vec(),
    };
    edit.remove(&range);
    edit.insert(edit.start_of(path, place.depth), &moved);
    Some(())
}
