//! Decides what a command line asks for, and who answers.

#[cfg(feature = "out")]
mod agent;
mod describe;
mod detect;
mod exit;
mod out;

use std::ffi::OsString;

#[cfg(feature = "out")]
use crate::reply::Session;
use crate::scan::{Request, asks_for_commands, may_hold_request, scan};
use crate::tree::{Adapter, Evidence, Parser, Reason, Stop, Tree};
use crate::{Error, Options};
pub use describe::human_help;
pub use exit::{BREADCRUMB, Exit};
pub use out::Out;

/// Answers our flags, or parses with the program's own parser.
///
/// # Errors
///
/// Whenever no handler should run: print the [`Exit`] and end with its code.
pub fn route<A: Adapter>(adapter: &mut A, argv: Vec<OsString>, options: &Options) -> Result<(A::Parsed, Out), Exit> {
    let (argv, plan) = plan(adapter, argv, options)?;
    let (mut evidence, is_human) = (Evidence::Accepted, matches!(plan, Plan::Human(_)));
    match adapter.parse(argv, (!is_human).then_some(&mut evidence)) {
        Ok(parsed) if is_human => Ok((parsed, Out::default())),
        Ok(parsed) => Ok((parsed, accepted(adapter, plan, &evidence)?)),
        Err(stop) => Err(stopped(adapter, options, plan, stop)),
    }
}

/// Parses with the program's own parser, whatever the command line holds.
///
/// # Errors
///
/// What the parser stopped with, unchanged.
pub fn pass_through<A: Adapter>(adapter: &mut A, argv: Vec<OsString>) -> Result<(A::Parsed, Out), Exit> {
    adapter.parse(argv, None).map(|parsed| (parsed, Out::default())).map_err(|stop| Exit::parser(stop, ""))
}

/// The answer to a refusal by a parser that ran after [`route`], such as a hand-written one.
#[cfg_attr(not(feature = "out"), expect(unused_variables, reason = "only an agent's run has a session"))]
pub fn refuse(out: &Out, stop: Box<dyn Stop>) -> Exit {
    #[cfg(feature = "out")]
    if let Some(session) = &out.session {
        return agent::stopped(session, stop);
    }
    Exit::parser(stop, "")
}

/// What to do with the parser's verdict.
enum Plan {
    /// Nothing. The command line is kept only if `--help` may have to be answered for an agent.
    Human(Option<Vec<OsString>>),
    /// Answer `commands --json` with this, unless the parser accepts those words.
    Catalog(Exit),
    #[cfg(feature = "out")]
    Agent(Box<Session>),
}

/// The words for the parser, and what to do with its verdict.
#[inline]
fn plan(parser: &mut dyn Parser, argv: Vec<OsString>, options: &Options) -> Result<(Vec<OsString>, Plan), Exit> {
    #[cfg(feature = "bridge")]
    if let Some(crate::bridge::Lines { given, edited }) = crate::bridge::resume(&argv) {
        return Ok((edited.clone(), Plan::Agent(agent::resume(parser, given, options)?)));
    }
    if may_hold_request(&argv, &options.settings) { prepare(parser, argv, options) } else { Ok(human(argv, options)) }
}

#[inline]
fn human(argv: Vec<OsString>, options: &Options) -> (Vec<OsString>, Plan) {
    let kept = options.settings.is_agent.map(|_| argv.clone());
    (argv, Plan::Human(kept))
}

/// Returns the words for the parser, unless the answer needs no parse.
#[cold]
fn prepare(parser: &mut dyn Parser, argv: Vec<OsString>, options: &Options) -> Result<(Vec<OsString>, Plan), Exit> {
    let tree = match Tree::load(parser, options, &argv) {
        Ok(tree) => tree,
        Err(error) => return undescribed(argv, options, error),
    };
    let line = scan(&tree, Some(parser), argv);
    if let Some((request, item)) = line.describing() {
        return Err(describe::answer(&tree, &line, request, Some(item)).holding(tree));
    }
    #[cfg(feature = "out")]
    if !line.contested.is_empty() || line.items.iter().any(|item| item.request().is_some()) {
        return agent::prepare(parser, tree, line).map(|session| (session.line.stripped(), Plan::Agent(session)));
    }
    let is_unknown =
        line.first_unknown().is_some_and(|item| item.words.start + 2 == line.argv.len() && item.depth == 0);
    if asks_for_commands(&line.argv, &options.settings) && is_unknown {
        let catalog = describe::answer(&tree, &line, Request::Catalog, None);
        return Ok((line.argv, Plan::Catalog(catalog)));
    }
    Ok(human(line.argv, options))
}

/// With no model, a word is ours if it stands before any `--`.
fn undescribed(argv: Vec<OsString>, options: &Options, error: Error) -> Result<(Vec<OsString>, Plan), Exit> {
    let mut flags = argv.iter().take_while(|word| *word != "--");
    if flags.any(|word| Request::of(&word.to_string_lossy(), &options.settings).is_some()) {
        Err(error.into())
    } else if asks_for_commands(&argv, &options.settings) {
        Ok((argv, Plan::Catalog(error.into())))
    } else {
        Ok(human(argv, options))
    }
}

#[cold]
#[cfg_attr(not(feature = "out"), expect(unused_variables, reason = "only the gate asks the parser"))]
fn accepted(parser: &mut dyn Parser, plan: Plan, evidence: &Evidence) -> Result<Out, Exit> {
    match plan {
        #[cfg(feature = "out")]
        Plan::Agent(session) => agent::admit(parser, session, evidence).map(Out::new),
        Plan::Catalog(catalog) if *evidence == Evidence::Unparsed => Err(catalog),
        _ => Ok(Out::default()),
    }
}

#[cold]
fn stopped(parser: &mut dyn Parser, options: &Options, plan: Plan, stop: Box<dyn Stop>) -> Exit {
    match (plan, stop.reason()) {
        (Plan::Catalog(catalog), Reason::Refused) => catalog,
        #[cfg(feature = "out")]
        (Plan::Agent(session), _) => agent::stopped(&session, stop),
        (Plan::Human(Some(argv)), Reason::Help) if options.detects_agent() => {
            describe::detected(parser, argv, options).unwrap_or_else(|| Exit::parser(stop, ""))
        }
        (_, Reason::Help | Reason::HelpInstead) => Exit::parser(stop, exit::breadcrumb(parser, options)),
        _ => Exit::parser(stop, ""),
    }
}
