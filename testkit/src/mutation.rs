//! Breaks a valid invocation of every command in each way that applies, and grades the errors.

use serde_json::Value;

use crate::invocation::{Part, Subject, line, list, parameters, path, text};
use crate::{answer, next_commands, words};

/// How the errors of one program fared.
#[derive(Debug, Default)]
pub struct Grades {
    /// Every error, one for each broken command line that the parser refused.
    pub errors: Vec<String>,
    /// Those that gave the wrong code or culprit, each after its command line.
    pub wrong: Vec<String>,
    /// How many errors offered a `next retry`. Each one has been parsed.
    pub retries: usize,
}

impl Grades {
    /// The share of errors that name the right culprit under the right code.
    pub fn rate(&self) -> f64 {
        1.0 - self.wrong.len() as f64 / self.errors.len() as f64
    }
}

/// One way of breaking a command line, and what the error has to say.
struct Mutant {
    /// What has to parse for the mutant to have exactly one fault.
    healthy: Vec<Vec<Part>>,
    broken: Vec<Part>,
    codes: &'static [&'static str],
    culprits: Vec<String>,
}

/// Grades every mutant of every command.
pub fn grade(subject: &Subject<'_>) -> Grades {
    grade_one_in(1, subject)
}

/// Grades an even sample of the mutants, for a program that has too many.
pub fn grade_one_in(step: usize, subject: &Subject<'_>) -> Grades {
    // The count runs on from one command to the next, so that each kind of mutant gets its turn.
    let (mut grades, mut turns) = (Grades::default(), (0..step).cycle());
    for command in subject.runnable() {
        let breaker = Breaker { subject, command, base: subject.least(command) };
        for mutant in breaker.mutants().into_iter().filter(|_| turns.next() == Some(0)) {
            // First, because after a flag that lacks its value it would be that value.
            let broken = [vec!["--agent-out".to_owned()], line(&mutant.broken)].concat();
            let is_healthy = |parts: &Vec<Part>| (subject.run)(&line(parts)).is_ok();
            let is_refused = (subject.run)(&line(&mutant.broken)).is_err_and(|exit| exit.code() != 0);
            if is_refused && mutant.healthy.iter().all(is_healthy) {
                grades.add(subject, &mutant, &broken);
            }
        }
    }
    grades
}

impl Grades {
    fn add(&mut self, subject: &Subject<'_>, mutant: &Mutant, broken: &[String]) {
        let error = answer((subject.run)(broken));
        let head: Vec<_> = error.lines().next().unwrap_or_default().split(' ').collect();
        let named =
            head.iter().filter_map(|word| word.split_once('=')).filter(|(key, _)| ["flag", "arg", "cmd"].contains(key));
        let named: Vec<_> = named.flat_map(|(_, names)| names.split('|')).collect();
        if !mutant.codes.contains(&head[1]) || !mutant.culprits.iter().all(|culprit| named.contains(&culprit.as_str()))
        {
            self.wrong.push(format!("{}\n{error}", broken.join(" ")));
        }
        for retry in next_commands(&error, "retry") {
            assert!((subject.run)(&words(&retry)[1..]).is_ok(), "the retry does not parse:\n{error}");
            self.retries += 1;
        }
        self.errors.push(error);
    }
}

struct Breaker<'a> {
    subject: &'a Subject<'a>,
    command: &'a Value,
    base: Vec<Part>,
}

impl Breaker<'_> {
    fn mutants(&self) -> Vec<Mutant> {
        let mut mutants = Vec::new();
        self.break_base(&mut mutants);
        for parameter in parameters(self.command) {
            self.break_parameter(&mut mutants, parameter);
        }
        let pairs = parameters(self.command).flat_map(|a| list(&a["conflicts"]).iter().map(move |b| (&a["name"], b)));
        let groups = list(&self.command["groups"]).iter().filter(|group| group["exclusive"] == true);
        let neighbours = groups.flat_map(|group| list(&group["members"]).windows(2).map(|pair| (&pair[0], &pair[1])));
        mutants.extend(pairs.chain(neighbours).filter_map(|(a, b)| self.conflict(a, b)));
        for flag in self.subject.ancestors(self.command).flat_map(|ancestor| list(&ancestor["flags"])) {
            let part = self.subject.part(flag, None);
            let healthy = vec![[std::slice::from_ref(&part), &self.base].concat()];
            let (culprits, broken) = (vec![part.name.clone()], self.with(&[part]));
            mutants.push(Mutant { healthy, broken, codes: &["misplaced_flag"], culprits });
        }
        mutants
    }

    /// Drops each required thing, and misspells each command.
    fn break_base(&self, mutants: &mut Vec<Mutant>) {
        let is_positional = |part: &Part| !part.name.is_empty() && !part.name.starts_with('-');
        let last_positional = self.base.iter().rposition(is_positional);
        for (at, part) in self.base.iter().enumerate() {
            let mut broken = self.base.clone();
            let (codes, culprit): (&[_], _) = if part.name.is_empty() && part.words[0] != "--" {
                broken[at].words = vec![misspelt(&part.words[0])];
                (&["unknown_command"], broken[at].words[0].clone())
            } else if part.name.starts_with('-') || Some(at) == last_positional {
                broken.remove(at);
                (&["missing_flag", "missing_arg"], part.name.clone())
            } else {
                continue;
            };
            mutants.push(Mutant { healthy: vec![self.base.clone()], broken, codes, culprits: vec![culprit] });
        }
    }

    fn break_parameter(&self, mutants: &mut Vec<Mutant>, parameter: &Value) {
        let part = self.subject.part(parameter, None);
        let healthy = self.with(std::slice::from_ref(&part));
        let mut add = |broken, codes, culprit: &str| {
            mutants.push(Mutant { healthy: vec![healthy.clone()], broken, codes, culprits: vec![culprit.to_owned()] });
        };
        let valued = |value| self.with(&[self.subject.part(parameter, Some(value))]);
        match text(&parameter["type"]).as_str() {
            "enum" => add(valued("no-such-value"), &["invalid_enum"], &part.name),
            "integer" | "number" => add(valued("twelve"), &["invalid_value"], &part.name),
            _ => {}
        }
        if !part.name.starts_with('-') {
            return;
        }
        if part.name.starts_with("--") {
            let (mut wrong, typo) = (part.clone(), misspelt(&part.name));
            wrong.words[0] = wrong.words[0].replacen(&part.name, &typo, 1);
            add(self.with(&[wrong]), &["unknown_flag"], &typo);
        }
        if parameter["type"] != "boolean" {
            let mut bare = self.with(&[Part { words: Vec::new(), ..part.clone() }]);
            bare.push(Part { words: vec![part.name.clone()], ..part.clone() });
            add(bare, &["missing_value"], &part.name);
        }
        add(
            self.with(&[Part { words: [&part.words[..], &part.words].concat(), ..part.clone() }]),
            &["duplicate_flag"],
            &part.name,
        );
    }

    fn conflict(&self, a: &Value, b: &Value) -> Option<Mutant> {
        let part =
            |name: &Value| parameters(self.command).find(|p| p["name"] == *name).map(|p| self.subject.part(p, None));
        let parts = [part(a)?, part(b)?];
        // Each has to be fine alone. One that stands for a required choice replaces the base's own.
        let alone = |part: &Part, other: &Part| self.with(&[part.clone(), Part { words: Vec::new(), ..other.clone() }]);
        let healthy = vec![alone(&parts[0], &parts[1]), alone(&parts[1], &parts[0])];
        Some(Mutant { healthy, broken: self.with(&parts), codes: &["conflict"], culprits: vec![text(a), text(b)] })
    }

    /// The base with these parts in place of any of the same name; new flags go after the path.
    fn with(&self, parts: &[Part]) -> Vec<Part> {
        let mut all = self.base.clone();
        let names = path(self.command);
        let after_path = all.iter().rposition(|part| part.name.is_empty() && names.contains(&part.words[0]));
        for part in parts {
            match all.iter().position(|known| known.name == part.name) {
                Some(at) => all[at] = part.clone(),
                None if part.name.starts_with('-') => all.insert(after_path.map_or(0, |at| at + 1), part.clone()),
                None => all.push(part.clone()),
            }
        }
        all
    }
}

/// `name` with a letter wrong. Dropping one could leave a prefix that the parser accepts.
fn misspelt(name: &str) -> String {
    let start = name.len() - name.trim_start_matches('-').len();
    let at = (start + name.len()) / 2;
    [&name[..at], if name[at..].starts_with('q') { "z" } else { "q" }, &name[at + 1..]].concat()
}
