//! An author's drift test: does everything that we print hold against the real parser?

mod declarations;
mod example;
mod sample;

use std::ffi::OsString;

use crate::diagnose::{Gate, blames_value, looks_valid};
use crate::model::{Error, FirstWord, Options, Type};
use crate::scan::{AGENT_HELP, Line, Request, scan};
use crate::text::Prose;
use crate::tree::{Evidence, Fault, Parser, Path, Reason, Stop, Tree, Values, Verdict};

/// How much [`verify`] demands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Everything printed is true.
    Truthful,
    /// That, and every command has a description, an effect and an answer on auth.
    Complete,
}

/// The real parse, for a parser that has no dry one.
pub type Parse<'a> = &'a dyn Fn(&[OsString]) -> Result<(), Box<dyn Stop>>;

/// Checks annotations, examples and `use` lines against the parser. Runs no handler.
///
/// # Errors
///
/// With one sentence for each thing to change.
pub fn verify(
    parser: &mut dyn Parser,
    parse: Option<Parse<'_>>,
    options: &Options,
    strictness: Strictness,
) -> Result<(), Error> {
    let tree = Tree::load(parser, options, &[])?;
    let problems = tree.check_all().err().map(|error| error.problems).unwrap_or_default();
    let mut check = Check { tree: &tree, parser, parse, problems };
    #[cfg(feature = "json")]
    crate::json::check_shapes(&tree.annotations.shapes, &mut check.problems);
    tree.path(&[]).walk(&mut |path| {
        for fault in declarations::faults(path, strictness) {
            check.complain(path, &fault);
        }
        check.help(path);
        check.examples(path);
        true
    });
    // Last, because a parse of made-up values may leave the parser unable to check real ones.
    tree.path(&[]).walk(&mut |path| {
        check.use_line(path);
        true
    });
    Error::check(check.problems)
}

struct Check<'a> {
    tree: &'a Tree,
    parser: &'a mut dyn Parser,
    parse: Option<Parse<'a>>,
    problems: Vec<String>,
}

impl Check<'_> {
    fn complain(&mut self, path: &Path<'_>, text: &str) {
        self.problems.push(format!("`{}`: {text}", path.title()));
    }

    fn help(&mut self, path: &Path<'_>) {
        if path.depth() == 0 && self.tree.syntax.first_word == FirstWord::Applet {
            return;
        }
        let line = self.scan(path.names().into_iter().chain([AGENT_HELP]).map(str::to_owned).collect());
        if line.steps != path.steps || line.describing().is_none_or(|(request, _)| request != Request::Help) {
            self.complain(path, "it does not answer --agent-help; rename the flag or command that takes that word");
        }
    }

    fn examples(&mut self, path: &Path<'_>) {
        for written in &path.leaf().examples {
            let example = self.tree.example(written);
            if let Some(fault) = self.example_fault(&example) {
                self.complain(path, &format!("the example `{example}` {fault}"));
            }
        }
    }

    fn example_fault(&mut self, example: &str) -> Option<String> {
        let Some(words) = example::arguments(self.tree, example) else {
            return Some("is not a command of this program; check its quotes".to_owned());
        };
        let line = self.scan(words);
        if line.describing().is_some() {
            return None;
        }
        let evidence = match self.verdict(&line, Values::Real) {
            Ok(evidence) => evidence,
            Err(stop) => return Some(format!("does not parse ({}); correct it", said(&*stop))),
        };
        let gate = Gate::new(self.tree, &line, &evidence, Some(self.parser));
        let flag = gate.path.guard_name().filter(|_| !gate.lets_through() && !gate.path.leaf().interactive)?;
        let says_so = example.split_once(" #").is_some_and(|(_, comment)| comment.contains(flag));
        (!says_so)
            .then(|| format!("is refused under --agent-out; add {flag} to it, or a `# comment` that names {flag}"))
    }

    /// Tries each alternative of the `use` line, and then each optional argument on its own.
    fn use_line(&mut self, path: &Path<'_>) {
        if !path.leaf().is_runnable() {
            return;
        }
        let varied = sample::variations(path);
        // A command that shows its help when given nothing is tried with each argument below.
        if let Some(text) =
            self.refused(sample::words(path, None), &|stop| stop.reason() == Reason::Refused || varied.is_empty())
        {
            let fix = "declare the hidden rule with `flag_needs`, `require_one_of` or `subcommand_optional`";
            return self.complain(path, &format!("its use line is refused: {text}; {fix}"));
        }
        for &place in &varied {
            let arg = path.arg(place);
            // An optional argument may well conflict with the alternative that stands beside it.
            let is_alternative = path.at(place.depth).is_alternative(arg);
            let counts = |stop: &dyn Stop| is_alternative || !matches!(stop.complaint().1, Some(Fault::Conflict(..)));
            if let Some(text) = self.refused(sample::words(path, Some(place)), &counts) {
                // The parser's words may not show that it was the made-up value that it refused.
                let typing =
                    if arg.takes_value() && arg.ty == Type::Str { "give its type with `value_type`, " } else { "" };
                let fix = format!("{typing}declare what it requires with `flag_needs`, or stop describing it");
                self.complain(path, &format!("`{}` is refused: {text}; {fix}", arg.name));
            }
        }
    }

    /// What the parser says against a made-up command line that our pages would call valid.
    fn refused(&mut self, words: Vec<String>, counts: &dyn Fn(&dyn Stop) -> bool) -> Option<String> {
        let typed = words.join(" ");
        let line = self.scan(words);
        let stop = self.verdict(&line, Values::Made).err()?;
        let path = self.tree.path(&line.steps);
        let is_news = looks_valid(&path, &line) && !blames_value(&path, &line, &*stop);
        (is_news && counts(&*stop)).then(|| format!("`{typed}` gives \"{}\"", said(&*stop)))
    }

    /// Fails only for a refusal, and not for help or a version.
    fn verdict(&self, line: &Line, values: Values) -> Result<Evidence, Box<dyn Stop>> {
        let argv = line.stripped();
        let stop = match self.tree.dry_run(&argv, &line.steps, values) {
            Verdict::Accepted(evidence) => return Ok(evidence),
            Verdict::Stopped(stop) => Some(stop),
            Verdict::CannotSay => self.parse.and_then(|parse| parse(&argv).err()),
        };
        stop.filter(|stop| matches!(stop.reason(), Reason::Refused | Reason::HelpInstead))
            .map_or(Ok(Evidence::Accepted), Err)
    }

    /// Scans the words that follow the program's name.
    fn scan(&mut self, words: Vec<String>) -> Line {
        let name = (self.tree.syntax.first_word == FirstWord::Program).then(|| self.tree.root.name.clone());
        scan(self.tree, Some(self.parser), name.into_iter().chain(words).map(OsString::from).collect())
    }
}

fn said(stop: &dyn Stop) -> String {
    match stop.reason() {
        Reason::HelpInstead => "an argument is required".to_owned(),
        _ => Prose::new(&stop.complaint().0).to_text(" "),
    }
}
