//! A run under `--agent-out` or `--agent-check`, before and after the parse.

use super::{Exit, describe};
use crate::diagnose::{Gate, diagnose, looks_valid, predict};
use crate::model::Effect;
use crate::reply::Session;
use crate::scan::{Line, Request};
use crate::text::Records;
use crate::tree::{Evidence, Parser, Reason, Stop, Tree, Values, Verdict};

/// Returns the session if the real parse is to follow.
pub(super) fn prepare(parser: &mut dyn Parser, tree: Box<Tree>, line: Line) -> Result<Box<Session>, Exit> {
    tree.check()?;
    let code = tree.syntax.refusal_code;
    let session = Session::new(tree, line).map_err(|error| Exit::answer(error, code))?;
    let (path, line) = (session.tree.path(&session.line.steps), &session.line);
    if !path.is_bridged() || line.asks(Request::Check) || !looks_valid(&path, line) {
        return Ok(session);
    }
    // If no child will run, the parser speaks first, as it does without a bridge.
    if !Gate::new(&session.tree, line, &Evidence::Accepted, Some(parser)).lets_through() {
        return Ok(session);
    }
    // A bridge's child does the real parse, so that a value parser that reads stdin runs only there.
    match session.tree.dry_run(&line.stripped(), &line.steps, Values::Real) {
        Verdict::Stopped(stop) => Err(stopped(&session, stop)),
        Verdict::Accepted(evidence) => admit(parser, session, &evidence),
        Verdict::CannotSay => admit(parser, session, &Evidence::Accepted),
    }
}

/// The session of a bridge's child, which needs one only to explain a refusal.
#[cfg(feature = "bridge")]
#[cold]
pub(super) fn resume(
    parser: &mut dyn Parser,
    given: &[std::ffi::OsString],
    options: &crate::Options,
) -> Result<Box<Session>, Exit> {
    let tree = Tree::load(parser, options, given)?;
    let line = crate::scan::scan(&tree, Some(parser), given.to_vec());
    let mut session = Session::new(tree, line).map_err(|error| Exit::answer(error, 1))?;
    session.is_child = true;
    Ok(session)
}

/// The last check before a handler runs. Returns the session if the handler is to run in this process.
pub(super) fn admit(
    parser: &mut dyn Parser,
    mut session: Box<Session>,
    evidence: &Evidence,
) -> Result<Box<Session>, Exit> {
    // The parent has let this line through.
    if session.is_child {
        return Ok(session);
    }
    let (tree, line) = (&*session.tree, &session.line);
    let gate = Gate::new(tree, line, evidence, Some(&mut *parser));
    tree.check()?;
    let (refusal, mut effect, is_check) = (gate.refusal(), gate.effect(), line.asks(Request::Check));
    let is_bridged = tree.path(&line.steps).is_bridged();
    // Where the program's parser will not get to speak, the model points out any mistake.
    let is_last_word = *evidence == Evidence::Unparsed && (refusal.is_some() || is_check || is_bridged);
    let mut mistake = if is_last_word { predict(tree, line) } else { None };
    // A check answers as a run would, and in a run the gate refuses before such a parser does.
    if is_last_word && is_check && refusal.is_none() {
        match parser.rehearse(line.stripped()) {
            Verdict::Stopped(stop) => return Err(stopped(&session, stop)),
            // The parser accepts what the model does not, so it may also read the words otherwise.
            Verdict::Accepted(_) if mistake.take().is_some() => effect = effect.filter(|&is| is == Effect::Destructive),
            _ => {}
        }
    }
    if refusal.is_some() || is_check {
        return Err(match mistake.or(refusal) {
            Some(error) => Exit::answer(error, tree.syntax.refusal_code),
            None => {
                let mut out = Records::default();
                out.start("ok check").pair("cmd", &gate.path.names_below(0));
                out.put(" effect=").put(effect.map_or("_", Effect::word)).start("ran nothing");
                Exit::answer(out.finish(), 0)
            }
        });
    }
    session.is_read = effect == Some(Effect::Read);
    #[cfg(feature = "bridge")]
    if is_bridged {
        return Err(Exit::bridge(crate::bridge::Run::new(session, mistake)));
    }
    Ok(session)
}

/// The answer to an agent whose command line the parser stopped at.
#[inline(never)]
pub(super) fn stopped(session: &Session, stop: Box<dyn Stop>) -> Exit {
    #[cfg(feature = "bridge")]
    if session.is_child {
        crate::bridge::answer_directly();
    }
    match stop.reason() {
        Reason::Help => describe::answer(&session.tree, &session.line, Request::Help, None),
        Reason::Answered => Exit::parser(stop, ""),
        Reason::Refused | Reason::HelpInstead => {
            Exit::answer(diagnose(&session.tree, &session.line, &*stop), stop.code().max(1))
        }
    }
}
