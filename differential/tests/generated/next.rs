//! Every printed command is given back to the parser, which must find the same target and filters.

use agent_help_core::{Call, Effect, More, Out, Reply};
use agent_help_differential::{Arg, Cmd, Given, Parsed, Parser, Trait};
use agent_help_testkit::{next_commands, words, written};

use crate::rules::{Broken, Case, Seen, require};

impl Case {
    /// What a handler would be given by each command in `text` that has this label.
    fn follow(&self, text: &str, label: &str, seen: &mut Seen) -> Result<Vec<Parsed>, Broken> {
        let mut found = Vec::new();
        for command in next_commands(text, label) {
            let line = words(&command);
            let parsed = match self.parser.run(&self.program, &line) {
                Ok((parsed, out)) if out.is_agent() => Ok(parsed),
                Ok(_) => Err("our flag is lost".to_owned()),
                // A suggestion never confirms, so the gate may stop it.
                Err(exit)
                    if exit.stdout().starts_with("err confirmation_required")
                        && (label == "call" || self.shadows_a_global()) =>
                {
                    Case { line, ..self.clone() }.truth()
                }
                Err(exit) => Err(exit.stdout()),
            };
            found.push(parsed.map_err(|error| ("a printed command runs", format!("{label} {command}: {error}")))?);
            seen.commands.insert(command);
        }
        Ok(found)
    }

    pub(crate) fn check_suggestions(&self, run: &Parsed, out: &Out, seen: &mut Seen) -> Result<(), Broken> {
        let reply = || Reply::list("rows", [1]);
        let leaf = self.program.along(&run.runs[0]).pop().expect("the root is on every path").1;
        for flag in leaf.flags().filter(|flag| flag.takes_value()).take(2) {
            let text = written(out, reply().more(More::option(flag.name, fitting(flag))));
            require(!text.contains("SENTINEL"), "a continuation holds no secret", &text)?;
            for next in self.follow(&text, "", seen)? {
                seen.note("a continuation is exact");
                let rest =
                    |parsed: &Parsed| Vec::from_iter(parsed.given.iter().filter(|it| it.name != flag.name).cloned());
                let is_same = next.runs == run.runs && rest(&next) == rest(run) || self.ignores_errors();
                let is_set = next.values(flag.name).contains(&fitting(flag));
                require(is_same && is_set, "a continuation changes only its flag", (&text, run, &next))?;
            }
        }
        for (path, target) in self.program.all().into_iter().filter(|(_, command)| command.is_runnable()).take(4) {
            let text = written(out, reply().next("call", call(&path, target)));
            require(!text.contains("SENTINEL"), "a suggestion holds no secret", &text)?;
            for next in self.follow(&text, "call", seen)? {
                seen.note("a suggestion is exact");
                self.check_call(run, &path, &next).map_err(|(rule, what)| (rule, format!("{text} {what}")))?;
            }
        }
        Ok(())
    }

    fn check_call(&self, run: &Parsed, path: &str, next: &Parsed) -> Result<(), Broken> {
        let along = self.program.along(path);
        let target = along[along.len() - 1].1;
        // People take an applet, or a program's only command, for part of its name.
        require(next.runs == [path] || path.is_empty(), "a suggestion runs its command", next)?;
        require(!next.given.iter().any(|given| given.name == "--yes"), "a suggestion never confirms", next)?;
        for arg in target.args.iter().filter(|arg| arg.is(Trait::Required)) {
            require(next.values(arg.name).contains(&fitting(arg)), "a suggestion gives its own values", next)?;
        }
        let is_revealed = |flag: &Arg| self.parser != Parser::Bpaf || !flag.is(Trait::Hidden);
        let is_own = |given: &Given| target.args.iter().any(|arg| arg.is(Trait::Required) && arg.name == given.name);
        let is_typed = |arg: &Arg| is_revealed(arg) && !arg.traits.iter().any(|it| matches!(it, Trait::ImpliedBy(_)));
        for given in
            run.given.iter().filter(|it| it.name != "--yes" && !is_own(it) && self.arg(it).is_some_and(is_typed))
        {
            let is_above = given.owner != path && along.iter().any(|(above, _)| *above == given.owner);
            let is_alike =
                given.owner != path && target.flags().any(|flag| flag.name == given.name && is_revealed(flag));
            let is_kept = next.given.iter().any(|kept| (kept.name, &kept.value) == (given.name, &given.value));
            require(is_kept || !is_above && !is_alike, "a suggestion keeps the target", (given, next))?;
        }
        Ok(())
    }

    /// The commands that an error offers.
    pub(crate) fn check_mends(&self, text: &str, seen: &mut Seen) -> Result<(), Broken> {
        let reads = |next: &Parsed| next.runs.iter().all(|path| next.effect(&self.program, path) == Some(Effect::Read));
        for next in self.follow(text, "preview", seen)? {
            seen.note("a preview is exact");
            let rest =
                |parsed: &Parsed| Vec::from_iter(parsed.given.iter().filter(|it| it.name != "--dry-run").cloned());
            let is_same = self.truth().is_ok_and(|run| run.runs == next.runs && rest(&run) == rest(&next));
            // Without our word, the flag that took it takes another.
            let took_ours = next.given.iter().any(|it| it.value.as_ref().is_some_and(|it| it.starts_with("--agent-")));
            require(reads(&next) && (is_same || took_ours), "a preview reads the same target", (text, &next))?;
        }
        for next in self.follow(text, "retry", seen)? {
            seen.note("a retry is exact");
            require(
                reads(&next) || self.is_parted_into(text, &next),
                "a retry reads or means the same",
                (text, &next),
            )?;
        }
        Ok(())
    }

    /// Whether a retry has the line's own letters, and each `--flag=value` still gives that flag that value.
    fn is_parted_into(&self, text: &str, next: &Parsed) -> bool {
        let letters = |words: &[String]| words.concat().replace(['-', '='], "");
        let is_bound = |(flag, value): (&str, &str)| {
            let is_flag =
                |given: &&Given| self.arg(given).is_some_and(|arg| arg.spellings().iter().any(|it| it == flag));
            !flag.starts_with("--") || next.given.iter().filter(is_flag).any(|it| it.value.as_deref() == Some(value))
        };
        letters(&words(&next_commands(text, "retry")[0])) == letters(&self.line)
            && self.line.iter().filter_map(|word| word.split_once('=')).all(is_bound)
    }
}

/// A value that the argument accepts.
fn fitting(arg: &Arg) -> &'static str {
    match () {
        () if arg.is(Trait::Int) => "77",
        () if arg.is(Trait::Choices) => "green",
        () => "own",
    }
}

/// The least that `target` requires.
fn call(path: &str, target: &Cmd) -> Call {
    target.args.iter().filter(|arg| arg.is(Trait::Required)).fold(Call::new(path), |call, arg| match () {
        () if arg.is(Trait::AfterEscape) => call.rest([fitting(arg)]),
        () if arg.is_positional() => call.arg(fitting(arg)),
        () => call.option(arg.name, fitting(arg)),
    })
}
