use std::collections::BTreeSet;

use super::scenarios::{SCENARIOS, find};
use super::*;

/// Everything that a seed decides about a command and those under it.
fn outline(exam: &Exam, command: &Command, text: &mut String) {
    text.push_str(&format!("{} {:?} {}\n", command.name, command.alias, command.about));
    for Arg { param, name, about, values } in &command.args {
        text.push_str(&format!("{name} {about} {} {:?} {}\n", param.detail, param.default, param.required));
        text.extend(values.iter().map(|value| format!("{} {}\n", value.name, value.about)));
    }
    if command.child("list").is_some() {
        let rows = exam.rows(command).into_iter();
        text.extend(rows.map(|row| format!("{} {} {} {} {}\n", row.id, row.owner, row.region, row.size, row.cursor)));
    }
    command.commands.iter().for_each(|child| outline(exam, child, text));
}

/// FNV-1a, since the standard library's hash may change.
fn digest(exam: &Exam) -> u64 {
    let mut text = String::new();
    outline(exam, &exam.root, &mut text);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

fn pinned(name: &str, seed: u64) -> String {
    let exam = Exam::new(find(name).unwrap(), seed).unwrap();
    let answer = crate::line::join(&exam.root.name, &exam.goal.words(&exam.target));
    format!("{name} | {seed} | {:016x} | {} | {answer} | {}", digest(&exam), exam.flag, exam.task)
}

/// Stored results name an exam by its scenario and seed. Add lines to the file, but change none.
#[test]
fn a_seed_gives_the_same_exam_in_every_release() {
    let mut covered = BTreeSet::new();
    for line in include_str!("../../tests/fixtures/exams.txt").lines() {
        let fields: Vec<_> = line.split(" | ").collect();
        assert_eq!(pinned(fields[0], fields[1].parse().unwrap()), line);
        covered.insert(fields[0]);
    }
    assert_eq!(covered, SCENARIOS.iter().map(|scenario| scenario.name).collect());
}

#[test]
fn a_new_seed_gives_a_new_exam() {
    for scenario in &SCENARIOS {
        let exams: Vec<_> = (0..20).map(|seed| Exam::new(scenario, seed).unwrap()).collect();
        assert_eq!(exams.iter().map(|exam| exam.goal.words("")).collect::<BTreeSet<_>>().len(), 20);
        assert_eq!(exams.iter().map(|exam| &exam.flag).collect::<BTreeSet<_>>().len(), 20);
    }
}

#[test]
fn programs_have_their_stated_sizes() {
    fn runnable(command: &Command) -> usize {
        command.commands.iter().map(runnable).sum::<usize>().max(1)
    }
    let mut sizes = BTreeSet::new();
    for scenario in &SCENARIOS {
        assert_eq!(runnable(&Exam::new(scenario, 1).unwrap().root), scenario.size.commands());
        sizes.insert(scenario.size.commands());
    }
    assert_eq!(sizes, [5, 30, 130].into());
}

#[test]
fn the_answer_has_no_fixed_place_in_help() {
    let place = |seed| {
        let exam = Exam::new(find("plain").unwrap(), seed).unwrap();
        exam.root.commands.iter().position(|command| command.name == exam.goal.path[0].name)
    };
    assert_eq!((0..40).filter_map(place).collect::<BTreeSet<_>>().len(), 5);
}
