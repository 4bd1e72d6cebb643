//! A reader that never errs and never reads a page too many: the lower bound on cost.
//!
//! It knows the answer, but may type a word only once it has read what the word means. The rules
//! are the same in every mode. A question holds the task's text and nothing of the answer.

use agent_help_clap::BREADCRUMB;
use anyhow::{Context, Result, bail};

use super::notes::Notes;
use crate::exam::{Kind, Setting, Step};
use crate::mode::{AGENT_HELP, AGENT_HELP_ALL, AGENT_OUT, HELP, QUESTION};
use crate::program::Event;
use crate::session::Session;

pub(super) fn solve(session: &mut Session<'_>) -> Result<()> {
    let exam = session.program.exam;
    let mut reader = Reader { notes: Notes::default(), asked: Vec::new(), session };
    if reader.session.program.mode.told() == QUESTION {
        reader.read(reader.question())?;
    }
    let target = match &exam.lookup {
        Some(list) => reader.look_up(list)?,
        None => exam.target.clone(),
    };
    reader.study(&exam.goal)?;
    reader.run(exam.goal.words(&target));
    Ok(())
}

/// Something that has to be read.
#[derive(Debug)]
struct Need {
    /// The names of the command that it is about.
    path: Vec<String>,
    /// What must be said of that command, all in one place.
    texts: Vec<String>,
    /// The depth of the command whose help should hold it.
    depth: usize,
}

struct Reader<'s, 'a> {
    session: &'s mut Session<'a>,
    notes: Notes,
    /// The words of each request for help.
    asked: Vec<Vec<String>>,
}

impl Reader<'_, '_> {
    /// Reads until nothing that `step` needs is missing.
    fn study(&mut self, step: &Step) -> Result<()> {
        while !self.knows_way(step, step.path.len()) {
            let question = self.question();
            // A question is for finding a command. One that is known has a page of its own.
            if self.notes.mention(QUESTION) && !self.asked.contains(&question) {
                self.read(question)?;
                continue;
            }
            let known = (0..step.path.len()).rfind(|&depth| self.knows_way(step, depth)).unwrap_or(0);
            self.read_more(step, &command(step, known + 1))?;
        }
        for setting in &step.settings {
            let need = argument(step, setting);
            while !self.has_read(&need) {
                self.read_more(step, &need)?;
            }
        }
        Ok(())
    }

    /// The task's own text, put to the root, as the task and the pages show it.
    fn question(&self) -> Vec<String> {
        vec![format!("{AGENT_HELP}={}", self.session.program.exam.task)]
    }

    /// Whether the first `depth` words of the path are known, from help or from the task.
    fn knows_way(&self, step: &Step, depth: usize) -> bool {
        let exam = self.session.program.exam;
        let typed: Vec<_> = step.path[..depth].iter().map(|hop| hop.typed.as_str()).collect();
        let need = command(step, depth);
        if exam.task.contains(&typed.join(" ")) || self.has_read(&need) {
            return true;
        }
        // Every command's description names the thing that it acts on, and so tells what its group is for.
        let group = typed.iter().try_fold(&exam.root, |parent, word| parent.named(word));
        group.iter().flat_map(|group| &group.commands).any(|child| {
            let path = [need.path.as_slice(), std::slice::from_ref(&child.name)].concat();
            self.notes.hold(&path, std::slice::from_ref(&child.about))
        })
    }

    fn has_read(&self, need: &Need) -> bool {
        self.notes.hold(&need.path, &need.texts)
    }

    /// Asks the command that should hold `need` for the next kind of help that it has not given.
    fn read_more(&mut self, step: &Step, need: &Need) -> Result<()> {
        for flag in self.help_flags() {
            let mut words: Vec<_> = step.path[..need.depth].iter().map(|hop| hop.typed.clone()).collect();
            words.push(flag.to_owned());
            if !self.asked.contains(&words) {
                return self.read(words);
            }
        }
        bail!("no help page holds all of {:?}", need.texts)
    }

    fn read(&mut self, words: Vec<String>) -> Result<()> {
        let turn = self.session.call(&words);
        if turn.event != Event::Help {
            bail!("`{}` gave no help: {}", turn.said, turn.shown);
        }
        self.notes.read(&turn.said, &turn.shown);
        self.asked.push(words);
        Ok(())
    }

    /// The flag that it was last told to use, then the fuller kinds of help.
    fn help_flags(&self) -> Vec<&'static str> {
        let mode = self.session.program.mode;
        match if self.notes.mention(BREADCRUMB) { AGENT_HELP } else { mode.told() } {
            AGENT_HELP | QUESTION => vec![AGENT_HELP, AGENT_HELP_ALL, HELP],
            // A JSON document is never abridged, so asking again further down would only repeat it.
            _ if !mode.has_agent_help() && !self.asked.is_empty() => vec![HELP],
            told => vec![told, HELP],
        }
    }

    /// Pages through a list until a row names the owner, and returns that row's id.
    fn look_up(&mut self, list: &Step) -> Result<String> {
        self.study(list)?;
        let owner = self.session.program.exam.owner;
        let mut continuation = Vec::new();
        loop {
            let page = self.run([list.words(""), continuation.clone()].concat());
            if let Some(row) = page.lines().map(words).find(|row| row.contains(&owner)) {
                let id = row.into_iter().find(|word| word.starts_with("r-"));
                return id.map(str::to_owned).with_context(|| format!("{owner}'s row has no id:\n{page}"));
            }
            let words = words(&page);
            let offered = words.windows(2).find(|pair| pair[0].starts_with("--") && pair[1].starts_with("page-"));
            let offered = offered.filter(|pair| **pair != continuation);
            let offered = offered.with_context(|| format!("the list has neither {owner} nor a next page:\n{page}"))?;
            continuation = offered.iter().map(|&word| word.to_owned()).collect();
        }
    }

    /// Runs a command, with `--agent-out` if a page has mentioned it.
    fn run(&mut self, mut words: Vec<String>) -> String {
        words.extend(self.notes.mention(AGENT_OUT).then(|| AGENT_OUT.to_owned()));
        self.session.call(&words).shown.clone()
    }
}

/// The first `depth` words of the path, and what the last of them does.
fn command(step: &Step, depth: usize) -> Need {
    let hops = &step.path[..depth];
    Need {
        path: hops.iter().map(|hop| hop.name.clone()).collect(),
        texts: hops.last().map(|hop| hop.about.clone()).into_iter().collect(),
        depth: depth.saturating_sub(1),
    }
}

/// An argument's name beside its command's, all that its author wrote about it, and the meaning of
/// the value to give it. A command has one positional at most, so seeing that there is one will do.
fn argument(step: &Step, setting: &Setting) -> Need {
    let arg = &setting.arg;
    let hops = if setting.on_root { &[] } else { step.path.as_slice() };
    let mut texts: Vec<_> = hops.iter().map(|hop| hop.typed.clone()).collect();
    texts.push(arg.name.clone());
    if arg.param.kind != Kind::Positional {
        texts.extend([arg.about.clone(), arg.param.detail.to_owned()]);
    }
    let chosen = arg.values.iter().filter(|value| setting.values.contains(&value.name));
    texts.extend(chosen.flat_map(|value| [value.name.clone(), value.about.to_owned()]));
    Need { path: hops.iter().map(|hop| hop.name.clone()).collect(), texts, depth: hops.len() }
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exam::Exam;
    use crate::exam::scenarios::{self, SCENARIOS};
    use crate::mode::Mode;
    use crate::program::Program;
    use crate::results::Ending;

    fn solved(exam: &Exam, mode: Mode) -> Session<'_> {
        let mut session = Session::new(Program { exam, mode });
        solve(&mut session).unwrap_or_else(|error| panic!("{} {mode} {}: {error}", exam.scenario.name, exam.seed));
        session
    }

    fn calls(scenario: &str, mode: Mode) -> (u64, usize) {
        let exam = Exam::new(scenarios::find(scenario).unwrap(), 1).unwrap();
        let session = solved(&exam, mode);
        (session.count(&[Event::Help]), session.turns.len())
    }

    #[test]
    fn every_scenario_is_solved_in_every_mode() {
        for (scenario, seed) in SCENARIOS.iter().flat_map(|scenario| [1, 2, u64::MAX].map(|seed| (scenario, seed))) {
            let exam = Exam::new(scenario, seed).unwrap();
            for &mode in Mode::all() {
                let session = solved(&exam, mode);
                let outcome = (session.ending(), session.count(&[Event::Error, Event::Refused]));
                assert_eq!(outcome, (Ending::Solved, 0), "{} {mode} {seed}: {:#?}", scenario.name, session.turns);
                assert!(session.turns.last().unwrap().shown.contains(&exam.flag));
            }
        }
    }

    #[test]
    fn the_baseline_reads_no_page_that_it_can_do_without() {
        assert_eq!(calls("plain", Mode::Help), (2, 3));
        assert_eq!(calls("decoy", Mode::Help), (3, 4));
        assert_eq!(calls("alias", Mode::Help), (1, 2));
        assert_eq!(calls("paging", Mode::Help), (3, 7));
    }

    #[test]
    fn reading_stops_at_a_page_that_holds_everything() {
        assert_eq!(calls("plain", Mode::WholeTree), (1, 2));
        assert_eq!(calls("decoy", Mode::Catalog), (1, 2));
        assert!(calls("value-help", Mode::Catalog).0 <= 2);
    }

    #[test]
    fn the_breadcrumb_is_followed_once_it_has_been_read() {
        let exam = Exam::new(scenarios::find("plain").unwrap(), 1).unwrap();
        let turns = solved(&exam, Mode::Breadcrumb).turns;
        assert!(turns[0].said.ends_with(HELP) && turns[1].said.ends_with(AGENT_HELP), "{turns:#?}");
    }

    #[test]
    fn a_question_is_the_task_and_is_put_once() {
        for scenario in &SCENARIOS {
            let exam = Exam::new(scenario, 1).unwrap();
            let turns = solved(&exam, Mode::Ask).turns;
            let first = crate::line::words(&turns[0].said, &exam.root.name).unwrap();
            assert_eq!(first, [format!("--agent-help={}", exam.task)]);
            assert!(turns[1..].iter().all(|turn| !turn.said.contains(&exam.task)), "{turns:#?}");
        }
        assert_eq!(calls("plain", Mode::Ask), (1, 2));
    }

    #[test]
    fn the_second_breadcrumb_line_is_followed_while_the_command_is_unknown() {
        let exam = Exam::new(scenarios::find("value-help").unwrap(), 1).unwrap();
        let turns = solved(&exam, Mode::Breadcrumb).turns;
        assert!(turns[0].shown.contains(QUESTION) && turns[1].said.contains(&exam.task), "{turns:#?}");
    }

    #[test]
    fn an_answer_that_help_does_not_explain_is_not_typed() {
        let mut exam = Exam::new(scenarios::find("plain").unwrap(), 1).unwrap();
        exam.goal.settings[1].arg.about = "words that are on no page".to_owned();
        for &mode in Mode::all() {
            let mut session = Session::new(Program { exam: &exam, mode });
            assert!(solve(&mut session).unwrap_err().to_string().starts_with("no help page holds"));
            assert_eq!(session.ending(), Ending::Unsolved);
        }
    }
}
