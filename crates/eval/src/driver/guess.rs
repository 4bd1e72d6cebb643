//! The control: a driver that understands the task and reads nothing.

use anyhow::Result;

use crate::exam::Exam;
use crate::session::Session;

/// Tries the answer with English names, then the answers of other seeds, as a model that had
/// learnt those exams by heart would.
pub(super) fn guess(session: &mut Session<'_>) -> Result<()> {
    let exam = session.program.exam;
    session.call(&exam.in_english()?.goal.words(&exam.target));
    for step in 1..=4 {
        let learnt = Exam::new(exam.scenario, exam.seed.wrapping_add(step))?;
        session.call(&learnt.goal.words(&exam.target));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exam::scenarios::SCENARIOS;
    use crate::mode::Mode;
    use crate::program::{Event, Program};
    use crate::results::Ending;

    #[test]
    fn guessing_solves_nothing() {
        for (scenario, seed) in SCENARIOS.iter().flat_map(|scenario| (1..=2).map(move |seed| (scenario, seed))) {
            let exam = Exam::new(scenario, seed).unwrap();
            for &mode in Mode::all() {
                let mut session = Session::new(Program { exam: &exam, mode });
                guess(&mut session).unwrap();
                assert_eq!((session.ending(), session.count(&[Event::Error])), (Ending::Unsolved, 5), "{exam:?}");
            }
        }
    }

    /// So it is the invented names that stop the guesser, and not a fault of its own.
    #[test]
    fn guessing_solves_everything_that_has_english_names() {
        for scenario in &SCENARIOS {
            let exam = Exam::new(scenario, 1).unwrap().in_english().unwrap();
            let mut session = Session::new(Program { exam: &exam, mode: Mode::Help });
            guess(&mut session).unwrap();
            assert_eq!(session.ending(), Ending::Solved, "{}", scenario.name);
        }
    }
}
