//! The corrected command, offered only where the fix cannot change the meaning or the command reads.

use super::{Gate, Problem, near};
use crate::echo::{self, Echo, Edit, flag_words};
use crate::model::Effect;
use crate::scan::{Item, flag_name};
use crate::text::{self, add};
use crate::tree::{Evidence, Place, Values, Verdict};

pub(super) fn retry(echo: &Echo<'_>, problem: &Problem<'_>) -> Option<String> {
    let (path, line) = (&echo.path, echo.line);
    let (mut edit, mut words) = (Edit::new(line), Vec::new());
    match *problem {
        // Parting a cluster would lose a letter that is no flag.
        Problem::Joined(..) if line.first_unknown().is_none() => separate(echo, &mut edit),
        Problem::Misplaced(item, place) => move_flag(echo, &mut edit, item, place)?,
        Problem::UnknownFlag(item) => {
            let (typed, value) = text::split(line.word(item), b'=');
            let arg = path.arg(path.up_to(item.depth).find(near::flags(path, line, item).evident()?)?);
            // Its value may be a secret that was meant for another flag.
            if echo::is_telling(typed) {
                return None;
            }
            flag_words(&mut words, path.tree.syntax, &arg.name, arg, value);
            replace(&mut edit, item, &words);
        }
        Problem::UnknownCommand(item) => {
            add(&mut words, near::commands(path.at(item.depth), line.word(item)).evident()?);
            replace(&mut edit, item, &words);
        }
        _ => return None,
    }
    let fixed = echo.read(edit.argv())?;
    // One flag may set another, which only the parser knows.
    let evidence = match path.tree.dry_run(&fixed.stripped(), &fixed.steps, Values::Real) {
        Verdict::Accepted(evidence) => evidence,
        _ => Evidence::Unparsed,
    };
    let gate = Gate::new(path.tree, &fixed, &evidence, None);
    let is_guess = !matches!(problem, Problem::Joined(..));
    let is_harmless = (!is_guess || gate.effect() == Some(Effect::Read)) && gate.lets_through();
    // A misspelt word leaves the later ones unread, but a moved flag must leave them as they were.
    let keeps_the_rest = match *problem {
        Problem::Misplaced(_, place) => {
            fixed.steps.starts_with(&line.steps)
                && echo::takes_each(&mut echo::bindings(&fixed, &[]), &echo::bindings(line, &[place]))
        }
        _ => true,
    };
    let is_offered = is_harmless && keeps_the_rest && echo.is_repeatable(&fixed, &[]) && path.tree.check().is_ok();
    if is_offered { echo.typed(&fixed) } else { None }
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
        let is_counted = line.is_clustered(item)
            && line.word(item).as_bytes().windows(3).any(|run| run[0] == run[1] && run[1] == run[2]);
        if !is_counted {
            let mut words = vec![line.typed(item)];
            line.values(item).for_each(|value| add(&mut words, value));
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
    let may_be_data =
        |taker: &crate::model::Arg| taker.positional && (is_letter || taker.is_many() || taker.after_escape);
    let words = line.words.get(range.clone())?;
    let takes_a_flag = words.iter().skip(1).any(|word| word.starts_with('-'));
    if arg.hidden || takes_a_flag || line.is_clustered(item) || path.at(item.depth).args.iter().any(may_be_data) {
        return None;
    }
    let mut moved = Vec::new();
    match words {
        [flag, value] => flag_words(&mut moved, path.tree.syntax, flag_name(flag), arg, Some(value)),
        _ => moved.extend_from_slice(words),
    }
    edit.remove(&range);
    edit.insert(edit.start_of(path, place.depth), &moved);
    Some(())
}
