//! Scores commands and flags for a question, by BM25 over weighted fields.

use super::words::{MOST_TERMS, Question};
use crate::model::{Arg, Command};
use crate::tree::Path;

/// How much a match in a field counts, and how many words such a field usually has.
type Field = (f32, f32);
const NAME: Field = (4.0, 2.0);
const SUMMARY: Field = (3.0, 8.0);
const GROUP_SUMMARY: Field = (1.0, 8.0);
const FLAGS: Field = (1.0, 60.0);
const LONG_TEXT: Field = (0.5, 60.0);

/// BM25's `k1`: how soon a repeated word stops counting.
const SATURATION: f32 = 1.5;
/// BM25's `b`: how much a long field is marked down.
const LENGTH_WEIGHT: f32 = 0.5;

/// A flag is described if it scores this share of the best, and is among this many.
const FLAG_SHARE: f32 = 0.25;
const MOST_FLAGS: usize = 12;

type Counts = [f32; MOST_TERMS];

/// A command or a flag, and how well it answers.
pub(super) struct Match<'a> {
    pub(super) name: &'a str,
    pub(super) steps: Vec<usize>,
    pub(super) score: f32,
    counts: Counts,
}

/// Counts the terms of one command or flag, field by field.
struct Tally<'q> {
    question: &'q Question,
    total: Counts,
    field: Counts,
    length: usize,
}

impl<'q> Tally<'q> {
    fn new(question: &'q Question) -> Self {
        Self { question, total: [0.0; MOST_TERMS], field: [0.0; MOST_TERMS], length: 0 }
    }

    #[inline(never)]
    fn read(&mut self, text: &str) -> &mut Self {
        self.length += self.question.count(text, &mut self.field);
        self
    }

    #[inline(never)]
    fn read_names(&mut self, name: &str, aliases: &[String]) -> &mut Self {
        // An alias is another way in, and does not make the name a longer one.
        let length = self.read(name).length;
        for alias in aliases {
            self.read(alias);
        }
        self.length = length;
        self
    }

    fn read_choices(&mut self, arg: &Arg) -> &mut Self {
        for choice in arg.visible_choices() {
            self.read(&choice.name);
        }
        self
    }

    /// Counts what has been read as one field.
    #[inline(never)]
    fn close(&mut self, (weight, usual): Field) -> &mut Self {
        let share = weight / (1.0 - LENGTH_WEIGHT + LENGTH_WEIGHT * self.length as f32 / usual);
        for (total, count) in self.total.iter_mut().zip(&mut self.field) {
            *total += share * std::mem::take(count);
        }
        self.length = 0;
        self
    }
}

/// Every visible command that runs, at or under the last of `path`.
pub(super) fn commands<'a>(path: &mut Path<'a>, question: &Question) -> Vec<Match<'a>> {
    let (scope, mut matches) = (path.depth(), Vec::new());
    path.walk(&mut |path| {
        let (command, mut tally) = (path.leaf(), Tally::new(question));
        if !command.is_runnable() {
            return true;
        }
        for step in path.commands.iter().skip(scope + 1) {
            tally.read_names(&step.name, &step.aliases);
        }
        tally.close(NAME).read(command.summary().texts()[0]).close(SUMMARY);
        for group in path.commands.iter().take(path.depth()).skip(scope + 1) {
            tally.read(group.summary().texts()[0]);
        }
        tally.close(GROUP_SUMMARY);
        for arg in command.args.iter().filter(|arg| arg.is_visible() && !(arg.global && command.is_group())) {
            tally.read(&arg.name).read(arg.prose().first().texts()[0]).read_choices(arg);
        }
        tally.close(FLAGS);
        let later = command.prose().rest().texts();
        for text in later.into_iter().chain(command.notes.iter().chain(&command.examples).map(String::as_str)) {
            tally.read(text);
        }
        let counts = tally.close(LONG_TEXT).total;
        matches.push(Match { name: &command.name, steps: path.steps.clone(), score: 0.0, counts });
        true
    });
    score(&mut matches);
    matches
}

/// The names of the flags along `path` that answer best.
#[inline(never)]
pub(super) fn flags<'a>(path: &Path<'a>, question: &Question) -> Vec<&'a str> {
    let mut matches = Vec::new();
    for (_, arg) in path.places().filter(|(_, arg)| arg.is_visible() && !arg.positional) {
        let (mut tally, prose) = (Tally::new(question), arg.prose());
        tally.read_names(&arg.name, &arg.aliases).close(NAME);
        tally.read(prose.first().texts()[0]).read_choices(arg).close(SUMMARY);
        for text in prose.rest().texts().into_iter().chain(arg.visible_choices().map(|choice| &*choice.about)) {
            tally.read(text);
        }
        matches.push(Match { name: &arg.name, steps: Vec::new(), score: 0.0, counts: tally.close(LONG_TEXT).total });
    }
    score(&mut matches);
    let (mut names, mut best) = (Vec::new(), 0.0);
    while let Some(next) = take_best(&mut matches).filter(|next| next.score >= FLAG_SHARE * best) {
        best = next.score.max(best);
        names.push(next.name);
        if names.len() == MOST_FLAGS {
            break;
        }
    }
    names
}

/// Whether the command's own name or description has a term of the question.
pub(super) fn describes(command: &Command, question: &Question) -> bool {
    let mut tally = Tally::new(question);
    tally.read(&command.name).read(&command.about).read(&command.long_about).field.iter().any(|&count| count > 0.0)
}

/// Takes out the match with the highest score, the first of equals, unless none has any.
#[inline(never)]
pub(super) fn take_best<'a>(matches: &mut [Match<'a>]) -> Option<Match<'a>> {
    let (mut best, mut highest) = (None, 0.0);
    for (at, candidate) in matches.iter().enumerate() {
        if candidate.score > highest {
            (best, highest) = (Some(at), candidate.score);
        }
    }
    let best = &mut matches[best?];
    Some(Match { steps: std::mem::take(&mut best.steps), score: std::mem::take(&mut best.score), ..*best })
}

#[inline(never)]
fn score(matches: &mut [Match<'_>]) {
    for term in 0..MOST_TERMS {
        let holders = matches.iter().filter(|candidate| candidate.counts[term] > 0.0).count() as f32;
        if holders == 0.0 {
            continue;
        }
        let rarity = log2(1.0 + (matches.len() as f32 - holders + 0.5) / (holders + 0.5));
        for candidate in &mut *matches {
            let count = candidate.counts[term];
            candidate.score += rarity * count / (count + SATURATION);
        }
    }
}

/// Within 0.09 of the logarithm, read from the number's bits. The real one would make the host load
/// the system's mathematics library at the start of every run.
fn log2(x: f32) -> f32 {
    (x.to_bits() - 1f32.to_bits()) as f32 / (1 << 23) as f32
}
