//! What must hold for any program and command line, with the parser alone as the judge.

use agent_help_core::{Effect, Failure};
use agent_help_differential::{Arg, Cmd, Given, Outcome, Parsed, Parser, Setting, Trait};
use agent_help_testkit::written;

use crate::lines::OURS;

/// The rule that is broken, and what was seen.
pub(crate) type Broken = (&'static str, String);

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) parser: Parser,
    pub(crate) program: Cmd,
    pub(crate) line: Vec<String>,
}

/// What the checks have met, so that a rule cannot hold only because nothing put it to the test.
#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) events: std::collections::BTreeMap<&'static str, usize>,
    pub(crate) commands: std::collections::BTreeSet<String>,
}

impl Seen {
    pub(crate) fn note(&mut self, event: &'static str) {
        *self.events.entry(event).or_default() += 1;
    }
}

pub(crate) fn require(holds: bool, rule: &'static str, seen: impl std::fmt::Debug) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err((rule, format!("{seen:?}"))) }
}

pub(crate) fn without_ours(line: &[String]) -> Vec<String> {
    line.iter().filter(|word| *word != OURS && *word != "--agent-yes").cloned().collect()
}

impl Case {
    pub(crate) fn check(&self, seen: &mut Seen) -> Result<(), Broken> {
        self.check_help(seen)?;
        self.check_check(seen)?;
        match self.run(OURS) {
            Ok((parsed, out)) if out.is_agent() => {
                seen.note("a handler runs");
                let has_yes = self.line.iter().any(|word| word == "--agent-yes");
                require(!parsed.is_unconfirmed(&self.program, has_yes), "no unconfirmed handler runs", &parsed)?;
                self.check_masking(&parsed, &out, seen)?;
                self.check_suggestions(&parsed, &out, seen)
            }
            Ok((parsed, _)) => self.check_passed_on(OURS, &parsed, seen),
            // Our word was data, and the parser gave its own answer.
            Err(exit) if !exit.stderr().is_empty() || exit.stdout().contains(agent_help_core::BREADCRUMB) => Ok(()),
            Err(exit) => {
                let text = exit.stdout();
                seen.note(if text.starts_with("err confirmation") { "the gate refuses" } else { "the parser refuses" });
                require(!text.contains("SENTINEL"), "an error holds no secret", &text)?;
                let findings = agent_help_core::read::lint(&text, false);
                require(findings.is_empty() || exit.code() == 0, "an error is well formed", (&text, findings))?;
                self.check_refusal(&text)?;
                self.check_mends(&text, seen)
            }
        }
    }

    fn run(&self, ours: &str) -> Outcome {
        let line: Vec<_> = self.line.iter().map(|word| if word == OURS { ours } else { word }.to_owned()).collect();
        self.parser.run(&self.program, &line)
    }

    /// What the parser makes of the line without our flags.
    pub(crate) fn truth(&self) -> Result<Parsed, String> {
        self.parser.parse(&self.program, &without_ours(&self.line))
    }

    pub(crate) fn arg(&self, given: &Given) -> Option<&Arg> {
        self.program.along(&given.owner).last()?.1.args.iter().find(|arg| arg.name == given.name)
    }

    /// Whether clap is told to run a handler on whatever it had read before an error.
    pub(crate) fn ignores_errors(&self) -> bool {
        self.program.is(Setting::IgnoreErrors)
    }

    /// Whether a flag has the name of a global one on its path. clap then mixes the two.
    pub(crate) fn shadows_a_global(&self) -> bool {
        self.program.all().iter().any(|(path, _)| {
            let flags: Vec<_> = self.program.along(path).into_iter().flat_map(|(_, it)| it.flags()).collect();
            flags
                .iter()
                .any(|flag| flag.is(Trait::Global) && flags.iter().filter(|it| it.name == flag.name).count() > 1)
        })
    }

    fn check_help(&self, seen: &mut Seen) -> Result<(), Broken> {
        match self.run("--agent-help") {
            Ok((parsed, _)) => self.check_passed_on("--agent-help", &parsed, seen),
            // Our word was data, and the parser gave its own help.
            Err(exit) if exit.stdout().contains("Usage") => Ok(()),
            Err(exit) => require(!exit.stdout().contains("SENTINEL"), "a page holds no secret", exit.stdout()),
        }
    }

    /// A handler was given our word as data.
    fn check_passed_on(&self, ours: &str, parsed: &Parsed, seen: &mut Seen) -> Result<(), Broken> {
        seen.note("our word is passed on");
        let is_escaped = self.line.iter().take_while(|word| *word != OURS).any(|word| word == "--");
        let destroys = parsed.runs.iter().any(|path| parsed.effect(&self.program, path) == Some(Effect::Destructive));
        let is_allowed = |given: &Given| match self.arg(given) {
            Some(arg) if arg.is_positional() => arg.is(Trait::CommandHint) || arg.is(Trait::ChildCommand(true)),
            Some(_) => !destroys,
            None => true,
        };
        let taker = parsed.given.iter().find(|given| given.value.as_deref() == Some(ours));
        // A later occurrence of the flag that took our word may have replaced it.
        require(
            is_escaped || taker.map_or(!destroys || self.ignores_errors(), is_allowed),
            "our word is data only where it may be",
            parsed,
        )
    }

    fn check_check(&self, seen: &mut Seen) -> Result<(), Broken> {
        let text = match self.run("--agent-check") {
            Ok((parsed, _)) => return self.check_passed_on("--agent-check", &parsed, seen),
            Err(exit) if exit.stdout().contains("Usage") => return Ok(()),
            Err(exit) => exit.stdout(),
        };
        require(!text.contains("SENTINEL"), "a check holds no secret", &text)?;
        let said =
            [Effect::Read, Effect::Write].into_iter().find(|it| text.contains(&format!(" effect={}\n", it.word())));
        let (true, Some(said)) = (text.starts_with("ok check"), said) else { return Ok(()) };
        seen.note("a check names an effect");
        let Ok(parsed) = self.truth() else { return Ok(()) };
        let is_true = |path: &String| parsed.effect(&self.program, path).is_some_and(|effect| effect <= said);
        require(parsed.runs.iter().all(is_true), "a check never understates the effect", (&text, &parsed))?;
        let named = |path: &String| text.replace('"', "").contains(&format!("={path} effect")) || path.is_empty();
        require(parsed.runs.iter().any(named), "a check names the command that runs", (&text, &parsed))
    }

    /// A valid line is refused only by the gate, or for the place of our own flag.
    fn check_refusal(&self, text: &str) -> Result<(), Broken> {
        let is_escaped = self.line.iter().take_while(|word| *word != OURS).any(|word| word == "--");
        let parsed = match self.truth() {
            Ok(parsed) => parsed,
            Err(message) => return self.check_wording(text, &message),
        };
        let is_ours = text.starts_with("err misplaced_flag flag=--agent-") || is_escaped;
        // The description says that a flag is given once, and lexopt leaves that to the program.
        let is_repeated = self.parser == Parser::Lexopt && text.starts_with("err duplicate_flag");
        let is_gate = text.starts_with("err confirmation_required") || is_repeated;
        let has_yes = self.line.iter().any(|word| word == "--agent-yes");
        let is_needless =
            text.starts_with("err confirmation_required flag=--yes") && !parsed.is_unconfirmed(&self.program, has_yes);
        require(
            !is_needless || is_escaped || !self.is_simple(&parsed),
            "the gate lets a harmless line through",
            (text, &parsed),
        )?;
        // Without our word, the flag before it would take another value.
        let is_value = self.line.windows(2).any(|pair| pair[0].starts_with('-') && pair[1].starts_with("--agent-"));
        require(
            is_ours || is_gate || is_value || has_yes || !self.has_one_reading(&parsed),
            "a valid line is not called wrong",
            (text, parsed),
        )
    }

    /// Whether the gate has no cause for doubt.
    fn is_simple(&self, parsed: &Parsed) -> bool {
        let along = self.program.along(&parsed.runs[0]);
        let flags: Vec<_> = along.iter().flat_map(|(_, command)| command.flags()).collect();
        let has_namesakes = flags.iter().any(|flag| flags.iter().filter(|it| it.name == flag.name).count() > 1);
        let has_odd_word =
            self.line.iter().any(|word| ["--no", "--agent-yes", "false"].iter().any(|it| word.contains(it)));
        // bpaf cannot be asked whether a word in a chain, or one that a group may take, is a command.
        let may_be_alias = |(_, command): &(String, &Cmd)| {
            command.is(Setting::Chained)
                || !command.children.is_empty() && command.positionals().any(|it| !it.is(Trait::Required))
        };
        self.has_one_reading(parsed)
            && !has_namesakes
            && !has_odd_word
            && !flags.iter().any(|flag| {
                flag.name != "--yes"
                    && flag.name != "--no"
                    && flag.traits.iter().any(|it| matches!(it, Trait::OverridesWith(_)))
            })
            && !(self.parser == Parser::Bpaf && along.iter().any(may_be_alias))
    }

    /// An error gives each mend that the parser's own message does.
    fn check_wording(&self, text: &str, message: &str) -> Result<(), Broken> {
        // The parser did not see the same words, or the line has a second fault that stops it first.
        let is_after_flag =
            self.line.windows(2).any(|pair| pair[0].starts_with('-') && pair[1].starts_with("--agent-"));
        let is_escaped = self.line.iter().take_while(|word| *word != OURS).any(|word| word == "--");
        if is_after_flag
            || is_escaped
            || text.contains("flag=--agent-")
            || text.contains("\nnext retry")
            || !message.starts_with("error:")
            || self.parser != Parser::Clap
        {
            return Ok(());
        }
        let has_hidden = self.program.all().iter().any(|(_, it)| it.args.iter().any(|arg| arg.is(Trait::Hidden)));
        let gives = |theirs: &str, ours: &[&str]| !message.contains(theirs) || ours.iter().any(|it| text.contains(it));
        // clap offers `--` even where no positional would take the word, or it would replace another.
        let refused = message.split('\'').nth(1).unwrap_or_default();
        let mut escaped = without_ours(&self.line);
        escaped.insert(escaped.iter().position(|word| word.starts_with(refused)).unwrap_or(0), "--".to_owned());
        let overrides = self.program.is(Setting::LastFlagWins)
            || self.program.children.iter().any(|it| it.is(Setting::LastFlagWins));
        let is_vain =
            overrides || self.parser.parse(&self.program, &escaped).map_or(true, |it| !it.values("").is_empty());
        let gives_each = gives("[possible values: red", &["red|green|blue"])
            && gives("equal sign is needed", &["with ="])
            && (is_vain
                || gives(
                    "as a value, use '-- ",
                    &["then --,", "did you mean", "using =", "put -- before", "put it after", "invalid_args"],
                ))
            && (!self.line.iter().any(|word| word == "--") || gives("remove the '--' before it", &["remove the --"]));
        require(
            gives_each || has_hidden || self.shadows_a_global(),
            "an error gives the parser's own mends",
            (text, message),
        )
    }

    /// A handler's message shows which argument we took each word for: exactly the secret ones are masked.
    fn check_masking(&self, parsed: &Parsed, out: &agent_help_core::Out, seen: &mut Seen) -> Result<(), Broken> {
        for given in &parsed.given {
            let Some(value) = given.value.as_deref() else { continue };
            let text = written(out, Failure::new("failed").field("msg", format!("saw {value} as {value:?}")));
            require(!text.contains("SENTINEL"), "a failure holds no secret", (&text, given))?;
            let Some(arg) = self.arg(given).filter(|_| value.len() == 6 && value.starts_with("val")) else { continue };
            seen.note("a word is followed to its argument");
            let is_secret = |arg: &Arg| arg.is(Trait::Secret(true)) || arg.name == "--pass";
            let along = self.program.along(&parsed.runs[0]);
            let has_secret_namesake =
                along.iter().flat_map(|(_, it)| it.flags()).any(|it| it.name == arg.name && is_secret(it));
            let positionals = || along.iter().flat_map(|(_, it)| it.positionals());
            let may_pass_to_secret = self.parser == Parser::Bpaf && arg.is_positional() && positionals().any(is_secret);
            if is_secret(arg) {
                require(!text.contains(value), "a secret argument's word is masked", given)?;
            } else if !has_secret_namesake && !may_pass_to_secret && self.has_one_reading(parsed) {
                require(text.contains(value), "any other argument's word is shown", given)?;
            }
        }
        Ok(())
    }

    /// Whether what is known of the parser settles how it reads the line. On clap and argh it always does.
    fn has_one_reading(&self, parsed: &Parsed) -> bool {
        if matches!(self.parser, Parser::Clap | Parser::Argh) {
            let overrides = self.program.all().iter().any(|(_, it)| it.is(Setting::LastFlagWins));
            return !self.ignores_errors()
                && !(overrides && self.line.iter().any(|word| word == "--"))
                && !self.line.iter().skip_while(|word| *word != "--").any(|word| word == ";");
        }
        let commands = self.program.all();
        let flags = || commands.iter().flat_map(|(_, command)| command.flags());
        let names_command = |word: &str| commands.iter().any(|(_, it)| it.spellings().iter().any(|name| name == word));
        let values = parsed.given.iter().filter_map(|given| given.value.as_deref());
        let has_odd_value = values.into_iter().any(|value| value.starts_with('-') || names_command(value));
        let takes_value = |word: &String| flags().any(|flag| flag.takes_value() && flag.spellings().contains(word));
        let has_flag_for_value = self.line.windows(2).any(|pair| takes_value(&pair[0]) && pair[1].starts_with('-'));
        let has_namesakes = parsed.given.iter().any(|it| flags().filter(|flag| flag.name == it.name).count() > 1);
        let has_late_command = self.line.iter().skip_while(|word| *word != "--").any(|word| names_command(word));
        // bpaf reveals no long alias and nothing that is hidden.
        let is_unlisted = |word: &String| {
            let is_hidden = |command: &Cmd| command.is(Setting::Unlisted) && command.spellings().contains(word);
            let is_alias =
                |command: &Cmd| command.settings.iter().any(|it| matches!(it, Setting::Aliased(name) if name == word));
            flags().filter_map(Arg::alias).any(|alias| word.starts_with(alias))
                || word.starts_with('-') && flags().any(|flag| flag.is(Trait::Hidden))
                || commands.iter().any(|(_, command)| is_hidden(command) || is_alias(command))
        };
        // A program on lexopt decides for itself what `-nVALUE` comes to.
        let is_joined = |word: &String| {
            word.len() > 2
                && flags().any(|flag| {
                    flag.takes_value() && flag.spellings().iter().any(|it| it.len() == 2 && word.starts_with(it))
                })
        };
        // With combined-flags, pico-args finds the letters of switches in such a word too.
        let hunts_letters = self.parser == Parser::Pico && cfg!(feature = "combined-flags");
        let has_cluster =
            self.line.iter().any(|word| word.len() > 2 && word.starts_with('-') && !word.starts_with("--"));
        if hunts_letters && has_cluster || self.parser == Parser::Lexopt && self.line.iter().any(is_joined) {
            return false;
        }
        let has_open_run = |given: &Given| self.arg(given).is_some_and(|arg| arg.is(Trait::ManyValues));
        if parsed.given.iter().any(has_open_run) {
            return false;
        }
        let is_blind = self.parser == Parser::Bpaf && self.line.iter().any(is_unlisted);
        !(has_odd_value || has_flag_for_value || has_namesakes || has_late_command || is_blind)
            && parsed.runs.len() == 1
    }
}
