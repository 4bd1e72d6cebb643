//! The answer to `--agent-help="a question"`.

mod rank;
mod words;

use crate::help::{self, ArgRecords, Detail, End, Listing, Style};
use crate::model::Arg;
use crate::text::Records;
use crate::tree::Path;
use rank::Match;
use words::Question;

/// The most bytes of a question.
pub(crate) const LONGEST_QUESTION: usize = 2_000;

/// A scope of this many bytes is given whole: ranking it would save less than a further read costs.
pub(crate) const SMALL_SCOPE: usize = 4_000;

/// A page over this many bytes describes only the flags that are required or that match.
const LONG_PAGE: usize = 3_000;

/// A command that scores this share of the best gets its page too, while there is room.
const NEAR_TIE: f32 = 0.8;
const MOST_PAGES: usize = 3;
const PAGES_BUDGET: usize = 3_500;

const MOST_RUNNERS_UP: usize = 8;
/// So that the runners-up are not all one verb on other nouns.
const MOST_OF_ONE_NAME: usize = 3;
/// A runner-up keeps its whole signature if its line then has no more bytes than this.
const SHORT_LINE: usize = 260;
const SUMMARY: usize = 120;

const NO_MATCH: &str = "no match for the question";

/// Answers `question` from the last command of `path` and those under it.
pub(crate) fn answer(path: &mut Path<'_>, question: &str, alias: &str) -> String {
    if let Some(page) = help::whole(path, SMALL_SCOPE, alias) {
        return page;
    }
    let (question, mut out) = (Question::new(question), Records::default());
    if !path.leaf().is_group() {
        if !push_page(&mut out, path, &question, Detail { alias, ..Detail::default() }) {
            let header = crate::text::split(out.since(0), b'\n').0.len();
            out.insert(header, &crate::text::concat(&["\nnote ", NO_MATCH]));
        }
        return out.finish();
    }
    let mut matches = rank::commands(path, &question);
    let Some(best) = rank::take_best(&mut matches) else {
        return help::index(path, path.tree.settings.index_budget, alias, NO_MATCH);
    };
    let detail = Detail { is_in_answer: true, ..Detail::default() };
    push_page(&mut out, &path.tree.path(&best.steps), &question, detail);
    let (mut pages, mut runners_up) = (1, Vec::new());
    while runners_up.len() < MOST_RUNNERS_UP {
        let Some(next) = rank::take_best(&mut matches) else { break };
        let start = out.len();
        if pages < MOST_PAGES && next.score >= NEAR_TIE * best.score {
            push_page(&mut out, &path.tree.path(&next.steps), &question, detail);
            if out.len() <= PAGES_BUDGET {
                pages += 1;
                continue;
            }
            out.truncate(start);
        }
        let namesakes = runners_up.iter().filter(|listed: &&Match<'_>| listed.name == next.name).count();
        if namesakes < MOST_OF_ONE_NAME && next.steps != path.steps {
            runners_up.push(next);
        }
    }
    push_ending(&mut out, path, &question, &runners_up, alias);
    out.finish()
}

/// Adds a command's page. Returns whether the question matches anything on it.
#[inline(never)]
fn push_page(out: &mut Records, path: &Path<'_>, question: &Question, detail: Detail<'_>) -> bool {
    let (start, flags) = (out.len(), rank::flags(path, question));
    detail.push(out, path);
    if out.len() - start > LONG_PAGE && !flags.is_empty() || out.len() - start > SMALL_SCOPE && detail.is_in_answer {
        out.truncate(start);
        Detail { focus: Some(&|arg: &Arg| flags.contains(&arg.name())), ..detail }.push(out, path);
    }
    !flags.is_empty() || rank::describes(path.leaf(), question)
}

/// Adds the section about the scope itself: the runners-up, and its flags that matter.
fn push_ending(out: &mut Records, path: &Path<'_>, question: &Question, runners_up: &[Match<'_>], alias: &str) {
    help::push_header(out, "ah1", path, alias);
    out.summary(path.leaf().summary(), SUMMARY);
    help::push_use(out, path, Style::Use, End::Subcommand, false);
    for runner_up in runners_up {
        let (start, listed) = (out.len(), path.tree.path(&runner_up.steps));
        for style in [Style::Full, Style::Use] {
            out.truncate(start);
            Listing { under: path.depth(), style, summary: SUMMARY, marks_out: true }.push(out, &listed);
            if out.len() - start <= SHORT_LINE {
                break;
            }
        }
    }
    let flags = rank::flags(path, question);
    ArgRecords { focus: Some(&|arg: &Arg| flags.contains(&arg.name())), ..ArgRecords::default() }.push(out, path);
    help::push_more(out, path, "");
}
