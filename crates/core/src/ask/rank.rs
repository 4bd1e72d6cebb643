//! Gives each command, and each flag, its chance of being the one that a question means.
//!
//! A score is a sum of evidence in bits: one more bit doubles the odds. The weights were tuned on tasks for
//! published programs; `docs/PERFORMANCE.md` says which, and how other programs fare.

use std::ops::Range;

use super::question::{Found, Question, Terms};
use crate::model::{Arg, Command};
use crate::tree::Path;

// For each bit of a term's rarity, by where the command has the term. These add up.
const IN_NAME: f32 = 0.55;
const IN_GROUP: f32 = 0.4;
const ANYWHERE: f32 = 0.3;
/// Terms that meet in one flag say more than the same terms scattered over a page.
const IN_BEST_FLAG: f32 = 0.3;

/// For the first term in a name or summary. The second gets half, the third a third.
const EARLY: f32 = 1.7;
/// The first term is usually the verb, and so is the name or the summary's first word.
const SAME_VERB: f32 = 1.3;
const KIN: f32 = 0.8;
const PAIR: f32 = 1.2;
/// For a summary whose every word was asked.
const WHOLE_SUMMARY: f32 = 2.0;
const UNASKED_NAME: f32 = -1.0;
const UNASKED_GROUP: f32 = -2.5;
/// For each doubling of a command's arguments, since a long page has more terms by chance.
const LONG_PAGE: f32 = -0.4;

/// A command or a flag that has something of the question.
pub(super) struct Match<'a> {
    pub(super) name: &'a str,
    /// The alias that the question calls a command by, if any.
    pub(super) alias: &'a str,
    /// Empty for a flag.
    pub(super) steps: Vec<usize>,
    /// A score until every candidate has one, and then a chance. All the chances add up to 1 at most.
    pub(super) chance: f32,
    /// All the terms that it has.
    pub(super) terms: Terms,
    pub(super) in_name: Terms,
    in_groups: Terms,
    /// In a name or a summary.
    pub(super) in_head: Terms,
    /// Which of the survey's `flags` are its own.
    flags: Range<usize>,
    is_related: bool,
}

/// What the groups above a command have of the question.
#[derive(Clone, Copy, Default)]
struct Groups {
    names: Found,
    /// Their summaries and flags.
    rest: Found,
}

struct Survey<'q, 'a> {
    question: &'q Question,
    scope: usize,
    matches: Vec<Match<'a>>,
    /// The terms in each argument that has any.
    flags: Vec<Terms>,
}

/// Every visible command that runs, at or under the last of `path`.
pub(super) fn commands<'a>(path: &mut Path<'a>, question: &Question) -> Vec<Match<'a>> {
    let mut survey = Survey { question, scope: path.depth(), matches: Vec::new(), flags: Vec::new() };
    survey.visit(path, Groups::default());
    survey.finish()
}

/// The visible flags along `path`, each taken as a command with a name and a description.
#[inline(never)]
pub(super) fn flags<'a>(path: &Path<'a>, question: &Question) -> Vec<Match<'a>> {
    let mut survey = Survey { question, scope: 0, matches: Vec::new(), flags: Vec::new() };
    for (_, arg) in path.places().filter(|(_, arg)| arg.is_visible() && !arg.positional) {
        let (mut name, mut head, mut rest) =
            (names(question, &arg.name, &arg.aliases).0, Found::default(), Found::default());
        question.find(arg.short.unwrap_or(' ').encode_utf8(&mut [0; 4]), &mut name);
        survey.read_arg(arg, &mut head, &mut rest);
        let (in_head, kin) = (name.terms | head.terms, name.kin | head.kin);
        survey.matches.push(Match {
            name: &arg.name,
            alias: "",
            steps: Vec::new(),
            chance: KIN * count(kin & !in_head) + PAIR * count(head.pairs | rest.pairs),
            terms: in_head | rest.terms,
            in_name: name.terms,
            in_groups: in_head,
            in_head,
            flags: 0..0,
            is_related: in_head | kin | rest.terms != 0,
        });
    }
    survey.finish()
}

/// What a name and its aliases have, and the alias that has a term which the name lacks. An alias is another
/// way in, so the one that fits best counts.
#[inline(never)]
fn names<'a>(question: &Question, name: &str, aliases: &'a [String]) -> (Found, &'a str) {
    let (mut found, mut asked_by) = (Found::default(), "");
    question.find_in_name(name, &mut found);
    for alias in aliases {
        let (terms, unasked) = (found.terms, std::mem::take(&mut found.unasked));
        question.find_in_name(alias, &mut found);
        found.unasked = found.unasked.min(unasked);
        if found.terms != terms {
            asked_by = alias;
        }
    }
    (found, asked_by)
}

impl<'a> Survey<'_, 'a> {
    fn visit(&mut self, path: &mut Path<'a>, mut groups: Groups) {
        let (command, is_scope) = (path.leaf(), path.depth() == self.scope);
        // The scope's name was typed, so it says nothing of what is meant.
        let (name, alias) =
            if is_scope { Default::default() } else { names(self.question, &command.name, &command.aliases) };
        let (mut summary, mut rest, first_flag) = (Found::default(), groups.rest, self.flags.len());
        self.question.find(command.summary().texts()[0], &mut summary);
        self.read_page(command, is_scope, &mut rest);
        if command.is_runnable() {
            let in_head = name.terms | summary.terms | groups.names.terms;
            let kin = (name.kin | summary.kin | groups.names.kin) & !in_head;
            let mut score = KIN * count(kin & !1) + PAIR * count(summary.pairs | rest.pairs | name.pairs);
            score += SAME_VERB * count((name.terms | name.kin | summary.opening) & 1);
            score += WHOLE_SUMMARY * (summary.words - summary.unasked) as f32 / summary.words.max(1) as f32;
            score += UNASKED_NAME * if is_scope { 1.0 } else { name.unasked as f32 };
            score += UNASKED_GROUP * groups.names.unasked as f32;
            score += LONG_PAGE * log2((1 + command.args.len()) as f32);
            for_each_term(in_head, &mut |term| score += EARLY / (term + 1) as f32);
            self.matches.push(Match {
                name: &command.name,
                alias,
                steps: path.steps.clone(),
                chance: score,
                terms: in_head | rest.terms,
                in_name: name.terms,
                in_groups: groups.names.terms | groups.rest.terms,
                in_head,
                flags: first_flag..self.flags.len(),
                is_related: in_head | kin | rest.terms | rest.kin != 0,
            });
        }
        if !is_scope {
            groups.names.terms |= name.terms;
            groups.names.kin |= name.kin;
            groups.names.unasked += name.unasked;
            groups.rest.terms |= summary.terms;
            for terms in self.flags.iter().skip(first_flag) {
                groups.rest.terms |= terms;
            }
        }
        for (index, _) in command.commands.iter().enumerate().filter(|(_, child)| !child.hidden) {
            path.enter(index);
            self.visit(path, groups);
            path.leave();
        }
    }

    /// Reads all of a command but its name and summary.
    fn read_page(&mut self, command: &Command, is_scope: bool, rest: &mut Found) {
        // A global flag of the scope belongs to every command, and so tells none apart.
        for arg in command.args.iter().filter(|arg| arg.is_visible() && !(is_scope && arg.global)) {
            let mut head = Found::default();
            self.question.find(&arg.name, &mut head);
            self.read_arg(arg, &mut head, rest);
            rest.terms |= head.terms;
            rest.kin |= head.kin;
            rest.pairs |= head.pairs;
            if head.terms != 0 {
                self.flags.push(head.terms);
            }
        }
        for text in command.prose().rest().texts() {
            self.question.find(text, rest);
        }
        for texts in [&command.notes, &command.examples, &command.extra_help] {
            for text in texts {
                self.question.find(text, rest);
            }
        }
    }

    /// Reads an argument's first paragraph and its values' names into `head`, and its other text into `rest`.
    #[inline(never)]
    fn read_arg(&self, arg: &Arg, head: &mut Found, rest: &mut Found) {
        let mut prose = arg.prose();
        self.question.find(prose.next_paragraph(), head);
        for text in prose.texts() {
            self.question.find(text, rest);
        }
        for choice in arg.visible_choices() {
            self.question.find(&choice.name, head);
            self.question.find(&choice.about, rest);
        }
    }

    /// Adds the evidence that depends on a term's rarity, and turns the scores into chances.
    #[inline(never)]
    fn finish(mut self) -> Vec<Match<'a>> {
        let (mut anywhere, mut in_heads) = ([0.5; Terms::BITS as usize], [0.5; Terms::BITS as usize]);
        for candidate in &self.matches {
            for_each_term(candidate.terms, &mut |term| anywhere[term] += 1.0);
            for_each_term(candidate.in_head, &mut |term| in_heads[term] += 1.0);
        }
        let all = (self.matches.len() + 1) as f32;
        let rarity = |holders: &[f32], terms| {
            let mut bits = 0.0;
            for_each_term(terms, &mut |term| bits += log2(all / holders[term]));
            bits
        };
        let mut best = f32::MIN;
        for candidate in &mut self.matches {
            let mut best_flag = 0.0;
            for &terms in self.flags.get(candidate.flags.clone()).unwrap_or_default() {
                best_flag = rarity(&anywhere, terms).max(best_flag);
            }
            candidate.chance += IN_NAME * rarity(&in_heads, candidate.in_name)
                + IN_GROUP * rarity(&anywhere, candidate.in_groups)
                + ANYWHERE * rarity(&anywhere, candidate.terms)
                + IN_BEST_FLAG * best_flag;
            best = best.max(candidate.chance);
        }
        let mut sum = 0.0;
        for candidate in &mut self.matches {
            candidate.chance = exp2(candidate.chance - best);
            sum += candidate.chance;
        }
        // One that has nothing of the question takes its share of the chance, but is never offered.
        for candidate in &mut self.matches {
            candidate.chance = if candidate.is_related { candidate.chance / sum } else { 0.0 };
        }
        self.matches
    }
}

/// Takes out the likeliest match, the first of equals, unless none has a chance.
#[inline(never)]
pub(super) fn take_best<'a>(matches: &mut [Match<'a>]) -> Option<Match<'a>> {
    let (mut best, mut highest) = (None, 0.0);
    for candidate in matches {
        if candidate.chance > highest {
            (highest, best) = (candidate.chance, Some(candidate));
        }
    }
    let best = best?;
    Some(Match {
        steps: std::mem::take(&mut best.steps),
        chance: std::mem::take(&mut best.chance),
        flags: 0..0,
        ..*best
    })
}

#[inline(never)]
fn for_each_term(mut terms: Terms, visit: &mut dyn FnMut(usize)) {
    while terms != 0 {
        visit(terms.trailing_zeros() as usize);
        terms &= terms - 1;
    }
}

#[inline(never)]
fn count(terms: Terms) -> f32 {
    terms.count_ones() as f32
}

/// One doubling of an `f32` adds this to its bits.
const DOUBLING: f32 = (1 << 23) as f32;

/// Within 0.09 of the logarithm, read from the number's bits. The real one would make the host load the
/// system's mathematics library at the start of every run.
fn log2(x: f32) -> f32 {
    x.to_bits() as f32 / DOUBLING - 127.0
}

/// The inverse of [`log2`], but never so small that it rounds to nothing.
fn exp2(bits: f32) -> f32 {
    f32::from_bits(((bits.max(-100.0) + 127.0) * DOUBLING) as u32)
}
