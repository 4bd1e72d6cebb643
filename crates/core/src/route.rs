//! Decides what a command line asks for, and who answers.

use std::ffi::OsString;

use crate::argv::{AGENT_FIELDS, Line, Request, asks_for_commands, may_hold_request, scan};
use crate::diagnose::{diagnose, looks_valid, predict};
use crate::error::Error;
use crate::exit::Exit;
use crate::options::Options;
use crate::out::Out;
use crate::program::Program;
use crate::record::Records;
use crate::session::Session;
use crate::source::{Adapter, Reason, Source, Stop, Values};
use crate::{detect, gate, help};

/// Answers our flags, or parses with the program's own parser.
///
/// # Errors
///
/// Whenever no handler should run: print the [`Exit`] and end with its code.
pub fn route<A: Adapter>(adapter: &mut A, argv: Vec<OsString>, options: &Options) -> Result<(A::Parsed, Out), Exit> {
    let (argv, plan) =
        if may_hold_request(&argv, options) { prepare(adapter, argv, options)? } else { human(argv, options) };
    match (adapter.parse(argv), plan) {
        (Ok(parsed), Plan::Agent(session)) => Ok((parsed, admit(adapter, *session)?)),
        (Ok(parsed), _) => Ok((parsed, Out::default())),
        (Err(stop), plan) => Err(stopped(adapter, options, plan, stop)),
    }
}

/// Parses with the program's own parser, whatever the command line holds.
///
/// # Errors
///
/// What the parser stopped with, unchanged.
pub fn pass_through<A: Adapter>(adapter: &mut A, argv: Vec<OsString>) -> Result<(A::Parsed, Out), Exit> {
    adapter.parse(argv).map(|parsed| (parsed, Out::default())).map_err(|stop| Exit::parser(stop, false))
}

/// What to do with the parser's verdict.
enum Plan {
    /// Nothing. The command line is kept only if `--help` may have to be answered for an agent.
    Human(Option<Vec<OsString>>),
    /// Answer `commands --json` with this, if the parser refuses it.
    Catalog(Exit),
    Agent(Box<Session>),
}

#[inline]
fn human(argv: Vec<OsString>, options: &Options) -> (Vec<OsString>, Plan) {
    let kept = options.detect_agent.then(|| argv.clone());
    (argv, Plan::Human(kept))
}

fn read(source: &mut dyn Source, argv: Vec<OsString>, options: &Options) -> Result<(Program, Line), Error> {
    let mut program = Program::load(source, options, &argv)?;
    let line = scan(&mut program, source, options, argv);
    Ok((program, line))
}

#[cold]
fn prepare(source: &mut dyn Source, argv: Vec<OsString>, options: &Options) -> Result<(Vec<OsString>, Plan), Exit> {
    let (mut program, line) = match read(source, argv.clone(), options) {
        Ok(read) => read,
        Err(error) => return undescribed(argv, options, error),
    };
    if let Some((request, item)) = line.requests().find(|(request, _)| request.describes()) {
        // jelp reads `tool --jelp sub` as a question about `tool`.
        let is_ordered = matches!(request, Request::Jelp(_)) && !options.inverted_order;
        let path = line.named_path();
        let path = &path[..if is_ordered { item.depth.min(path.len()) } else { path.len() }];
        return Err(describe(&mut program, source, options, request, path).holding(program));
    }
    if line.requests().next().is_none() {
        if !is_catalog_command(&line, options) {
            return Ok(human(argv, options));
        }
        let catalog = describe(&mut program, source, options, Request::Catalog, &line.path);
        return if source.judges() { Ok((argv, Plan::Catalog(catalog))) } else { Err(catalog) };
    }
    let stripped = line.stripped();
    let fields = misuse(&mut program, source, options, &line, &stripped)?;
    program.check()?;
    let mut session = Box::new(Session { program, line, fields, dialect: options.dialect, source: None });
    match without_parsing(source, options, &mut session, &stripped) {
        Ok(None) => Ok((stripped, Plan::Agent(session))),
        Ok(Some(diversion)) => Err(diversion.exit(*session)),
        Err(stop) => Err(stopped(source, options, Plan::Agent(session), stop)),
    }
}

/// The end of a run under `--agent-out` that need not wait for the real parse.
fn without_parsing(
    source: &mut dyn Source,
    options: &Options,
    session: &mut Session,
    stripped: &[OsString],
) -> Result<Option<Diversion>, Box<dyn Stop>> {
    if !source.judges() {
        // The program's parser will not get to speak here, so the model points out any mistake.
        let Some(mut diversion) = Diversion::of(session) else { return Ok(None) };
        diversion.mistake = predict(&mut session.program, source, options, &session.line);
        return Ok(Some(diversion));
    }
    // A bridge's child does the real parse, so that value parsers that read stdin run only there.
    if session.chain().bridge().is_none() || !looks_valid(&session.chain(), &session.line) {
        return Ok(None);
    }
    if source.has_safe_trial() {
        source.trial(stripped, &session.line.path, Values::Real)?;
    }
    Ok(Diversion::of(session))
}

/// With no model, a word is ours if it stands before any `--`.
fn undescribed(argv: Vec<OsString>, options: &Options, error: Error) -> Result<(Vec<OsString>, Plan), Exit> {
    let mut flags = argv.iter().take_while(|word| *word != "--");
    if flags.any(|word| Request::of(&word.to_string_lossy(), options).is_some()) {
        Err(error.into())
    } else if asks_for_commands(&argv, options) {
        Ok((argv, Plan::Catalog(error.into())))
    } else {
        Ok(human(argv, options))
    }
}

/// Whether the line ends with `commands --json`, and nothing in the program takes `commands`.
fn is_catalog_command(line: &Line, options: &Options) -> bool {
    asks_for_commands(&line.argv, options)
        && line.first_unknown().is_some_and(|item| item.words.start + 2 == line.argv.len() && item.depth == 0)
}

fn describe(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    request: Request,
    path: &[usize],
) -> Exit {
    let text = match request {
        Request::HelpAll => Ok(help::all(program, source, path, options.all_budget)),
        #[cfg(feature = "json")]
        Request::Catalog | Request::Jelp(_) | Request::HelpDump => {
            crate::json::answer(program, source, options, request, path)
        }
        _ => Ok(help::page(program, source, path, options.index_budget)),
    };
    program.check().and(text).map_or_else(Exit::from, |text| Exit::answer(text, 0))
}

/// Refuses our own flags where they are misused; otherwise returns the fields asked for.
fn misuse(
    program: &mut Program,
    source: &mut dyn Source,
    options: &Options,
    line: &Line,
    stripped: &[OsString],
) -> Result<Vec<String>, Exit> {
    let code = program.syntax.refusal_code;
    let refuse = |error: &str, flag: &str, hint: &str| {
        let mut out = Records::default();
        out.start("err").word(error).pair("flag", flag).start("hint").text(hint);
        Exit::answer(out.finish(), code)
    };
    let mut fields = Vec::new();
    for (_, item) in line.requests().filter(|&(request, _)| request == Request::Fields) {
        let names = line.values(item).flat_map(|value| value.split([',', '|'])).map(str::trim);
        let count = fields.len();
        fields.extend(names.filter(|name| !name.is_empty()).map(str::to_owned));
        if fields.len() == count {
            return Err(refuse("missing_value", AGENT_FIELDS, "--agent-fields a,b"));
        }
    }
    // Taking our word out must not change what any other word means.
    let end = line.theirs().next_back().map_or(0, |item| item.words.start);
    match line.requests().find(|(_, item)| item.words.start < end) {
        Some((_, item)) if !line.reads_like(&scan(program, source, options, stripped.to_vec())) => Err(refuse(
            "misplaced_flag",
            &line.typed(item),
            "it splits a run of values; move it, and end the run with --",
        )),
        _ => Ok(fields),
    }
}

/// The last check before a handler runs for an agent.
#[cold]
fn admit(source: &mut dyn Source, mut session: Session) -> Result<Out, Exit> {
    match Diversion::of(&session) {
        Some(diversion) => Err(diversion.exit(session)),
        None => {
            session.keep(source);
            Ok(Out::new(session))
        }
    }
}

/// Why the handler does not run in this process: a refusal, or else a bridge.
struct Diversion {
    refusal: Option<String>,
    /// What the model finds wrong with the command line, where no parser has been asked.
    mistake: Option<String>,
}

impl Diversion {
    fn of(session: &Session) -> Option<Self> {
        let refusal = gate::refusal(&session.chain(), &session.line);
        (refusal.is_some() || session.chain().bridge().is_some()).then_some(Self { refusal, mistake: None })
    }

    fn exit(self, session: Session) -> Exit {
        #[cfg(feature = "bridge")]
        if self.refusal.is_none() {
            return Exit::bridge(crate::bridge::Run::new(session, self.mistake));
        }
        Exit::answer(self.mistake.or(self.refusal).unwrap_or_default(), session.program.syntax.refusal_code)
    }
}

#[cold]
fn stopped(source: &mut dyn Source, options: &Options, plan: Plan, stop: Box<dyn Stop>) -> Exit {
    match (plan, stop.reason()) {
        (Plan::Catalog(catalog), Reason::Refused) => catalog,
        (Plan::Agent(mut session), Reason::Help) => {
            describe(&mut session.program, source, options, Request::Help, &session.line.path)
        }
        (Plan::Agent(mut session), Reason::Refused | Reason::HelpInstead) => {
            let text = diagnose(&mut session.program, source, options, &session.line, &*stop);
            Exit::answer(text, stop.code().max(1))
        }
        (Plan::Human(Some(argv)), Reason::Help) if detect::is_agent() => match read(source, argv, options) {
            Ok((mut program, line)) if program.complaints.is_empty() => {
                describe(&mut program, source, options, Request::HelpAll, &line.path)
            }
            _ => Exit::parser(stop, false),
        },
        (_, reason) => Exit::parser(stop, options.breadcrumb && matches!(reason, Reason::Help | Reason::HelpInstead)),
    }
}

/// The help that a person gets for the command that `argv` names, for a parser that prints none.
pub fn human_help(source: &mut dyn Source, argv: Vec<OsString>, options: &Options) -> Exit {
    let (mut program, line) = match read(source, argv, options) {
        Ok(read) => read,
        Err(error) => return error.into(),
    };
    if options.detect_agent && detect::is_agent() {
        return describe(&mut program, source, options, Request::HelpAll, &line.path);
    }
    let mut text = help::human_help(&program.chain(&line.path));
    if options.breadcrumb {
        text.extend(["\n", crate::exit::BREADCRUMB, "\n"]);
    }
    Exit::answer(text, 0)
}

/// The answer to a refusal by a parser that ran after [`route`], such as a hand-written one.
pub fn refuse(source: &mut dyn Source, out: &Out, stop: Box<dyn Stop>) -> Exit {
    let Some(session) = &out.session else { return Exit::parser(stop, false) };
    let text = diagnose(&mut session.program.clone(), source, &Options::new(), &session.line, &*stop);
    Exit::answer(text, stop.code().max(1))
}
