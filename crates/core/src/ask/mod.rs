//! The answer to `--agent-help="a question"`.
//!
//! One rule decides what an answer holds: a page or a line is added if it is expected to save more than it costs.

mod question;
mod rank;
#[cfg(test)]
mod tests;
mod words;

use crate::help::{self, ArgRecords, Detail, End, Listing, Style};
use crate::model::Arg;
use crate::text::{self, Records};
use crate::tree::Path;
use question::{Found, Question, Terms};
use rank::Match;

/// The most bytes of a question.
pub(crate) const LONGEST_QUESTION: usize = 2_000;

/// A further read costs an agent about as much as this many bytes of page. So a scope of that size is given whole.
pub(crate) const SMALL_SCOPE: usize = 4_000;

/// A page over this many bytes describes only the flags that are required or that match.
const LONG_PAGE: usize = 2_500;
/// The bytes for the first paragraphs of the matching flags on such a page.
const MATCHING_FLAGS: usize = 1_100;
/// A flag that is too long still takes this much of that, or ever worse matches would fill the rest.
const PASSED_OVER: usize = 150;

/// With the lines after them, the pages stay under the size at which agent harnesses cut output.
const PAGES_BUDGET: usize = 5_000;
const MOST_PAGES: usize = 5;
/// Most pages take twice as much, so a command that is not worth this is not written only to be taken back.
const SHORT_PAGE: usize = 150;

/// A `cmd` line costs about this share of the read of an index that it may save.
const LINE_SHARE: f32 = 0.02;
/// The ranking may be sure and wrong, so some runners-up are listed whatever their chance.
const FEWEST_RUNNERS_UP: usize = 3;
const MOST_RUNNERS_UP: usize = 8;
/// A command's chance is raised by this if it has a term that the best one lacks, since a task may take two commands.
const UNANSWERED_TERM: f32 = 2.0;
/// A runner-up's chance is cut by this for each one listed of its name, so they are not all one verb on other nouns.
const NAMESAKE: f32 = 0.3;
/// A runner-up keeps its whole signature if its line then has no more bytes than this.
const SHORT_LINE: usize = 160;
/// The bytes of a summary in the last section.
const SUMMARY: usize = 100;

/// The most flags of the scope itself that are described for a question, besides the required ones.
const MOST_SCOPE_FLAGS: usize = 3;

const NO_MATCH: &str = "no match for the question";

/// Answers `question` from the last command of `path` and those under it.
pub(crate) fn answer(path: &mut Path<'_>, question: &str, alias: &str) -> String {
    if let Some(page) = help::whole(path, SMALL_SCOPE, alias) {
        return page;
    }
    let question = Question::new(question);
    if !path.leaf().is_group() {
        return one_command(path, &question, alias);
    }
    let mut matches = rank::commands(path, &question);
    let Some(best) = rank::take_best(&mut matches) else {
        // The index describes the group's own flags.
        let remark = if scope_flags(path, &question, 0).is_empty() { NO_MATCH } else { "" };
        return help::index(path, path.tree.settings.index_budget, alias, remark);
    };
    let mut out = Records::default();
    let push_page_of = |out: &mut Records, found: &Match<'_>| {
        let detail = Detail { alias: found.alias, is_in_answer: true, focus: None };
        push_page(out, &path.tree.path(&found.steps), &question, detail);
    };
    push_page_of(&mut out, &best);
    for other in matches.iter_mut().filter(|other| other.in_head & !best.terms != 0) {
        other.chance *= UNANSWERED_TERM;
    }
    let (mut pages, mut runners_up) = (1, Vec::new());
    while runners_up.len() < MOST_RUNNERS_UP {
        let Some(next) = rank::take_best(&mut matches) else { break };
        if next.chance < LINE_SHARE && runners_up.len() >= FEWEST_RUNNERS_UP {
            break;
        }
        let start = out.len();
        if pages < MOST_PAGES && is_worth(next.chance, SHORT_PAGE) {
            push_page_of(&mut out, &next);
            if out.len() <= PAGES_BUDGET && is_worth(next.chance, out.len() - start) {
                pages += 1;
                continue;
            }
            out.truncate(start);
        }
        for namesake in matches.iter_mut().filter(|other| other.name == next.name) {
            namesake.chance *= NAMESAKE;
        }
        if next.steps.len() > path.depth() {
            runners_up.push(next);
        }
    }
    push_ending(&mut out, path, &runners_up, &scope_flags(path, &question, best.terms), alias);
    out.finish()
}

/// Whether a page of `bytes` costs less than it is expected to save: a further read, and that page.
fn is_worth(chance: f32, bytes: usize) -> bool {
    chance * (SMALL_SCOPE + bytes) as f32 > bytes as f32
}

/// The answer where there is no command to choose.
fn one_command(path: &Path<'_>, question: &Question, alias: &str) -> String {
    let (mut out, mut found, command) = (Records::default(), Found::default(), path.leaf());
    let has_flags = push_page(&mut out, path, question, Detail { alias, ..Detail::default() });
    for text in [&command.name, &command.about, &command.long_about] {
        question.find(text, &mut found);
    }
    if !has_flags && found.terms | found.kin == 0 {
        let header = text::split(out.since(0), b'\n').0.len();
        out.insert(header, &text::concat(&["\nnote ", NO_MATCH]));
    }
    out.finish()
}

/// Adds a command's page. Returns whether the question matches any of its flags.
#[inline(never)]
fn push_page(out: &mut Records, path: &Path<'_>, question: &Question, detail: Detail<'_>) -> bool {
    let start = out.len();
    detail.push(out, path);
    let bytes = out.len() - start;
    if bytes <= LONG_PAGE && detail.is_in_answer {
        return true;
    }
    let (mut matches, mut names, mut room) = (rank::flags(path, question), Vec::new(), MATCHING_FLAGS);
    while let Some(next) = rank::take_best(&mut matches).filter(|_| room > 0) {
        let bytes = path.find(next.name).map_or(0, |place| text_bytes(path.arg(place)));
        // One flag can have pages of values. It passes the room only if it is likely to be the one meant.
        if bytes <= room || names.is_empty() || is_worth(next.chance, bytes) {
            text::add(&mut names, next.name);
            room = room.saturating_sub(bytes);
        } else {
            room = room.saturating_sub(PASSED_OVER);
        }
    }
    // With no flag to prefer, names alone would send the agent to the whole page.
    if bytes > LONG_PAGE && !names.is_empty() || bytes > SMALL_SCOPE && detail.is_in_answer {
        out.truncate(start);
        Detail { focus: Some(&|arg: &Arg| text::lists(&names, &arg.name)), ..detail }.push(out, path);
    }
    !names.is_empty()
}

/// The bytes of the author's text in a flag's records, at their shortest.
fn text_bytes(arg: &Arg) -> usize {
    let values: usize = arg.visible_choices().map(|choice| choice.name.len() + choice.about.len()).sum();
    arg.name.len() + arg.prose().first().len() + values
}

/// The flags of the scope that the question names, or that have a term which is not among the `answered`.
#[inline(never)]
fn scope_flags(path: &Path<'_>, question: &Question, answered: Terms) -> Vec<String> {
    let (mut matches, mut names) = (rank::flags(path, question), Vec::new());
    while let Some(next) = rank::take_best(&mut matches).filter(|_| names.len() < MOST_SCOPE_FLAGS) {
        if next.in_name | next.in_head & !answered != 0 {
            text::add(&mut names, next.name);
        }
    }
    names
}

/// Adds the section about the scope itself: the runners-up, and its flags that matter.
fn push_ending(out: &mut Records, path: &Path<'_>, runners_up: &[Match<'_>], flags: &[String], alias: &str) {
    help::push_header(out, "ah1", path, alias);
    out.summary(path.leaf().summary(), SUMMARY);
    help::push_use(out, path, Style::Use, End::Subcommand, false);
    for runner_up in runners_up {
        let (start, listed) = (out.len(), path.tree.path(&runner_up.steps));
        for style in [Style::Full, Style::Use] {
            out.truncate(start);
            Listing { under: path.depth(), style, summary: SUMMARY, marks_out: true }.push(
                out,
                &listed,
                runner_up.alias,
            );
            if out.len() - start <= SHORT_LINE {
                break;
            }
        }
    }
    ArgRecords { focus: Some(&|arg: &Arg| text::lists(flags, &arg.name)), ..ArgRecords::default() }.push(out, path);
    help::push_more(out, path, "");
}
