//! An author's drift test: does everything that we print hold against the real parser?

use std::ffi::OsString;

use crate::argv::{AGENT_HELP, Line, Request, flag_words, scan};
use crate::chain::{Chain, bridge_flag};
use crate::diagnose::{blames_value, looks_valid};
use crate::error::Error;
use crate::model::{Arg, Bridge, Command, FirstWord, Type};
use crate::options::Options;
use crate::program::Program;
use crate::signature::{End, Piece, Style, pieces};
use crate::source::{Fault, Reason, Source, Stop, Values};
use crate::{example, gate, prose, shell};

/// How much [`verify`] demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigor {
    /// Everything printed is true.
    Truthful,
    /// That, and every command has a description, an effect and an answer on auth.
    Strict,
}

/// Checks annotations, examples and `use` lines against the parser. Runs no handler.
///
/// # Errors
///
/// With one sentence for each thing to change.
pub fn verify(source: &mut dyn Source, options: &Options, rigor: Rigor) -> Result<(), Error> {
    let program = Program::load_all(source, options)?;
    let mut paths = Vec::new();
    visible_paths(&program.root, &mut Vec::new(), &mut paths);
    let mut check = Check { problems: program.complaints.clone(), program, source, options };
    #[cfg(feature = "json")]
    check.problems.extend(crate::json::shapes(&check.program).err().into_iter().flat_map(|error| error.problems));
    for path in &paths {
        check.declarations(path, rigor);
        check.help(path);
        check.examples(path);
    }
    // Last, because a trial with made-up values may leave the parser unable to check real ones.
    paths.iter().for_each(|path| check.use_line(path));
    Error::check(check.problems)
}

fn visible_paths(command: &Command, path: &mut Vec<usize>, paths: &mut Vec<Vec<usize>>) {
    paths.push(path.clone());
    for (index, child) in command.commands.iter().enumerate().filter(|(_, child)| !child.hidden) {
        path.push(index);
        visible_paths(child, path, paths);
        path.pop();
    }
}

struct Check<'a> {
    program: Program,
    source: &'a mut dyn Source,
    options: &'a Options,
    problems: Vec<String>,
}

impl Check<'_> {
    fn complain(&mut self, path: &[usize], text: &str) {
        self.problems.push(format!("`{}`: {text}", self.program.chain(path).title()));
    }

    fn declarations(&mut self, path: &[usize], rigor: Rigor) {
        let chain = self.program.chain(path);
        let command = chain.leaf();
        let (strict, runs) = (rigor == Rigor::Strict, command.is_runnable());
        let idle_bridge = match &command.bridge {
            Some(Bridge::Json(words)) => {
                !command.commands.is_empty() && !any_under(&chain, &|chain| chain.find(bridge_flag(words).0).is_some())
            }
            _ => false,
        };
        let idle_gate = command.confirm.as_ref().is_some_and(|flag| chain.find(flag).is_some())
            && !any_under(&chain, &|chain| gate::guard(chain).is_some());
        let faults = [
            (idle_gate, "confirm_with guards nothing; declare a command that accepts the flag `destructive`"),
            (idle_bridge, "no command under it accepts the flag that bridge_json names; correct the name"),
            (strict && prose::summary(&command.about, &command.long_about).is_empty(), "give it a description"),
            (strict && runs && command.effect.is_none(), "declare its effect with `effect`"),
            (strict && runs && command.requires_auth.is_none(), "say whether it `requires_auth`"),
        ];
        faults.into_iter().filter(|(found, _)| *found).for_each(|(_, text)| self.complain(path, text));
    }

    fn help(&mut self, path: &[usize]) {
        if path.is_empty() && self.program.syntax.first_word == FirstWord::Applet {
            return;
        }
        let words = self.program.chain(path).names().chain([AGENT_HELP]).map(OsString::from).collect();
        let line = self.scan(words);
        if line.path != path || !line.requests().any(|(request, _)| request == Request::Help) {
            self.complain(path, "it does not answer --agent-help; rename the flag or command that takes that word");
        }
    }

    fn examples(&mut self, path: &[usize]) {
        for written in self.program.at(path).examples.clone() {
            let example = example::with_name(&self.program, &written);
            let Some(words) = example::arguments(&self.program, &example) else {
                self.complain(
                    path,
                    &format!("the example `{example}` is not a command of this program; check its quotes"),
                );
                continue;
            };
            let line = self.scan(words);
            if !line.requests().any(|(request, _)| request.describes())
                && let Some(stop) = self.refusal(&line, Values::Real)
            {
                self.complain(path, &format!("the example `{example}` does not parse ({}); correct it", said(&*stop)));
            }
        }
    }

    /// Tries each alternative of the `use` line, and then each optional argument on its own.
    fn use_line(&mut self, path: &[usize]) {
        let chain = self.program.chain(path);
        if !chain.leaf().is_runnable() {
            return;
        }
        let pieces = pieces(&chain, Style::Full, End::Run);
        // A parser that checks a made-up value may pass over it, and then find the word left over.
        let checks_values = self.source.judges() && !self.source.has_safe_trial();
        let varied = pieces.iter().flat_map(|piece| match piece {
            Piece::Choice { args, .. } => args.iter().skip(1).map(|&arg| (arg, true)).collect(),
            Piece::Arg { arg, .. } if !(arg.required || arg.positional && checks_values) => vec![(*arg, false)],
            _ => Vec::new(),
        });
        let trials = varied.map(|(arg, is_choice)| (sample(&chain, &pieces, Some(arg)), arg.name.clone(), is_choice));
        let (least, trials) = (sample(&chain, &pieces, None), trials.collect::<Vec<_>>());

        // A command that shows its help when given nothing is tried with each argument below.
        if let Some(text) = self.refused(least, &|stop| stop.reason() == Reason::Refused || trials.is_empty()) {
            let fix = "declare the hidden rule with `flag_needs`, `require_one_of` or `subcommand_optional`";
            return self.complain(path, &format!("its use line is refused: {text}; {fix}"));
        }
        for (words, name, is_choice) in trials {
            // An optional argument may well conflict with the alternative that stands beside it.
            let counts = |stop: &dyn Stop| is_choice || !matches!(stop.fault(), Some(Fault::Conflict(..)));
            if let Some(text) = self.refused(words, &counts) {
                let fix = "declare what it requires with `flag_needs`, or stop describing it";
                self.complain(path, &format!("`{name}` is refused: {text}; {fix}"));
            }
        }
    }

    /// What the parser says against a made-up command line that our pages would call valid.
    fn refused(&mut self, words: Vec<OsString>, counts: &dyn Fn(&dyn Stop) -> bool) -> Option<String> {
        let typed = shell::join(&words);
        let line = self.scan(words);
        let stop = self.refusal(&line, Values::Made)?;
        let chain = self.program.chain(&line.path);
        let is_news = looks_valid(&chain, &line) && !blames_value(&chain, &line, &*stop);
        (is_news && counts(&*stop)).then(|| format!("`{typed}` gives \"{}\"", said(&*stop)))
    }

    fn refusal(&mut self, line: &Line, values: Values) -> Option<Box<dyn Stop>> {
        let stop = self.source.trial(&line.stripped(), &line.path, values).err()?;
        matches!(stop.reason(), Reason::Refused | Reason::HelpInstead).then_some(stop)
    }

    /// Scans the words that follow the program's name.
    fn scan(&mut self, mut words: Vec<OsString>) -> Line {
        if self.program.syntax.first_word == FirstWord::Program {
            words.insert(0, self.program.root.name.as_str().into());
        }
        scan(&mut self.program, self.source, self.options, words)
    }
}

fn said(stop: &dyn Stop) -> String {
    match stop.reason() {
        Reason::HelpInstead => "an argument is required".to_owned(),
        _ => prose::one_line(&stop.message()),
    }
}

/// Whether `holds` for the last command of `chain`, or for any under it.
fn any_under(chain: &Chain<'_>, holds: &dyn Fn(&Chain<'_>) -> bool) -> bool {
    holds(chain) || chain.leaf().commands.iter().any(|child| any_under(&chain.child(child), holds))
}

/// The least that the signature demands, with `extra` and all that it is declared to need.
fn sample(chain: &Chain<'_>, pieces: &[Piece<'_>], extra: Option<&Arg>) -> Vec<OsString> {
    let mut wanted: Vec<&Arg> = extra.into_iter().collect();
    for piece in pieces {
        match piece {
            Piece::Arg { arg, .. } if arg.required => wanted.push(arg),
            Piece::Choice { args, .. } if !args.iter().any(|arg| holds(&wanted, arg)) => wanted.push(args[0]),
            _ => {}
        }
    }
    let mut next = 0;
    while let Some(arg) = wanted.get(next) {
        let needed = arg.needs.iter().filter_map(|name| chain.find(name)).map(|place| chain.arg(place));
        let needed: Vec<_> = needed.filter(|arg| !holds(&wanted, arg)).collect();
        wanted.extend(needed);
        next += 1;
    }
    let mut words = Vec::new();
    // A signature leaves out the root's optional flags, but another flag may need one.
    let root_flags = chain.commands[0].args.iter().filter(|arg| chain.depth() > 0 && !arg.required);
    let shown = |arg: &Arg| pieces.iter().any(|piece| holds(piece.args(), arg));
    root_flags.filter(|arg| holds(&wanted, arg) && !shown(arg)).for_each(|arg| push_sample(&mut words, chain, arg));
    for piece in pieces {
        if let Piece::Word(word) = piece {
            words.push(word.into());
        }
        piece.args().iter().filter(|arg| holds(&wanted, arg)).for_each(|arg| push_sample(&mut words, chain, arg));
    }
    words
}

fn holds(args: &[&Arg], arg: &Arg) -> bool {
    args.iter().any(|held| std::ptr::eq(*held, arg))
}

fn push_sample(words: &mut Vec<OsString>, chain: &Chain<'_>, arg: &Arg) {
    let value = arg.visible_choices().first().copied().unwrap_or(match arg.ty {
        Type::Int | Type::Num | Type::Timestamp => "1",
        Type::Url => "https://example.com/",
        Type::Date => "2000-01-01",
        Type::Duration => "1s",
        Type::KeyValue => "key:value",
        _ => "sample",
    });
    let values = vec![OsString::from(value); arg.form.min.max(usize::from(arg.takes_value()))];
    if arg.form.after_escape && !words.iter().any(|word| word == "--") {
        words.push("--".into());
    }
    match values.as_slice() {
        _ if arg.positional => words.extend(values),
        [_, _, ..] => words.extend([arg.name.as_str().into()].into_iter().chain(values)),
        _ => words.extend(flag_words(chain.program.syntax, &arg.name, Some(arg), values.into_iter().next())),
    }
    words.extend(arg.form.terminator.iter().filter(|_| arg.is_many()).map(OsString::from));
}
