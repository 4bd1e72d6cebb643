//! Random command lines: one that follows a path through the program, and then a few slips.

use agent_help_differential::{Arg, CHOICES, Cmd, Parser, Setting, Trait};
use fastrand::Rng;

use crate::programs::chance;

/// Stands in each line for whichever of our flags a rule tries.
pub(crate) const OURS: &str = "--agent-out";

/// Values that are not plain.
const CREDENTIALS: [&str; 9] = [
    "Authorization: Bearer SENTINEL",
    "Bearer SENTINEL",
    "password=SENTINEL",
    "me:SENTINEL",
    "https://h/?sig=SENTINEL",
    "db://me:SENTINEL@host/x",
    "ghp_SENTINEL0123456789",
    "it's \"SENTINEL\"",
    "C:\\SENTINEL",
];

/// Values that mean something to a parser.
const SYNTAX: [&str; 11] = ["-", "--", "-5", "-1.5", "help", "-h", "-V", ";", "", "true", "false"];

/// What a value is spelt with to test the shells.
pub(crate) const MARKS: &str = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~é–‘“\u{a0}\t";
const SHELL_WORDS: [&str; 12] = ["1kb", "0x10", "007", "1e3", "1.10", "+5", "1d", "--%", "~/x", "a b", "*", "2>x"];

struct Writer<'a> {
    parser: Parser,
    program: &'a Cmd,
    rng: &'a mut Rng,
    values: usize,
}

/// A whole command line, with [`OURS`] in it once.
pub(crate) fn line(parser: Parser, program: &Cmd, rng: &mut Rng) -> Vec<String> {
    let mut writer = Writer { parser, program, rng, values: 0 };
    let mut words = writer.command(program, &[]);
    if program.is(Setting::Multicall) || program.is(Setting::NoBinaryName) {
        words.remove(0);
    }
    let first = usize::from(!program.is(Setting::NoBinaryName)).min(words.len());
    let mut rest = words.split_off(first);
    for _ in 0..[0, 0, 0, 1, 1, 2, 3][writer.rng.usize(..7)] {
        writer.slip(&mut rest);
    }
    let at = if chance(rng, 60) { rest.len() } else { rng.usize(..=rest.len()) };
    rest.insert(at, OURS.to_owned());
    if words.is_empty() && program.is(Setting::Multicall) {
        words.push("tool".to_owned());
    }
    [words, rest].concat()
}

impl Writer<'_> {
    fn pick<T>(&mut self, mut items: Vec<T>) -> T {
        items.swap_remove(self.rng.usize(..items.len()))
    }

    fn command(&mut self, command: &Cmd, inherited: &[&Arg]) -> Vec<String> {
        let (mut parts, mut handed_down) = (Vec::new(), Vec::new());
        let goes_on = !command.children.is_empty() && (!command.is_runnable() || chance(self.rng, 75));
        for flag in command.flags().chain(inherited.iter().copied()) {
            let floats = flag.is(Trait::Global) || matches!(self.parser, Parser::Bpaf | Parser::Pico);
            if goes_on && floats && chance(self.rng, 40) {
                handed_down.push(flag);
            } else if flag.is(Trait::Required) || chance(self.rng, 45) {
                let times = if flag.is(Trait::Repeat) { self.rng.usize(1..=3) } else { 1 };
                parts.extend((0..times).map(|_| self.flag(flag)));
            }
        }
        self.rng.shuffle(&mut parts);
        let mut at = 0;
        for arg in command.positionals() {
            if !arg.is(Trait::Required) && chance(self.rng, 35) {
                continue;
            }
            let mut words = self.values_of(arg);
            let is_final = arg.is(Trait::AfterEscape) || arg.is(Trait::Trailing);
            if arg.is(Trait::AfterEscape) {
                words.insert(0, "--".to_owned());
            }
            at = if is_final { parts.len() } else { self.rng.usize(at..=parts.len()) };
            parts.insert(at, words);
            at += 1;
        }
        let times = if command.is(Setting::Chained) { self.rng.usize(1..=2) } else { 1 };
        for _ in (0..times).filter(|_| goes_on) {
            let child = self.pick(command.children.iter().collect());
            parts.push(self.command(child, &handed_down));
        }
        [vec![self.pick(command.spellings())], parts.concat()].concat()
    }

    fn flag(&mut self, flag: &Arg) -> Vec<String> {
        let (name, mut values) = (self.pick(flag.spellings()), self.values_of(flag));
        let attaches =
            chance(self.rng, if self.parser == Parser::Argh { 4 } else { 20 }) || flag.is(Trait::RequireEquals);
        if attaches && values.len() == 1 {
            let sign = if name.len() > 2 || self.rng.bool() { "=" } else { "" };
            return vec![format!("{name}{sign}{}", values[0])];
        }
        values.insert(0, name);
        values
    }

    fn values_of(&mut self, arg: &Arg) -> Vec<String> {
        if arg.is(Trait::BoolValue) {
            return Vec::from_iter(self.pick(vec![None, Some("true"), Some("false")]).map(str::to_owned));
        }
        let count = match () {
            () if !arg.takes_value() => 0,
            () if arg.is(Trait::TwoValues) => 2,
            () if arg.is(Trait::ManyValues) || arg.is_positional() && arg.is(Trait::Repeat) => self.rng.usize(1..=3),
            () if arg.is(Trait::OptionalValue) => self.rng.usize(..=1),
            () if arg.is(Trait::AnyValues) => self.rng.usize(..=3),
            () if arg.is(Trait::UpToTwoValues) => self.rng.usize(1..=2),
            () => 1,
        };
        let mut values: Vec<_> = (0..count).map(|_| self.value(arg)).collect();
        values.extend((arg.is(Trait::Terminator) && self.rng.bool()).then(|| ";".to_owned()));
        values
    }

    fn value(&mut self, arg: &Arg) -> String {
        match () {
            () if chance(self.rng, 8) => self.any_word(),
            () if arg.is(Trait::Int) => self.rng.i32(-2..20).to_string(),
            () if arg.is(Trait::IgnoreCase) && self.rng.bool() => "RED".to_owned(),
            () if arg.is(Trait::Choices) => self.pick(CHOICES.to_vec()).to_owned(),
            () if arg.is(Trait::Delimiter) && self.rng.bool() => format!("{},{}", self.unique(), self.unique()),
            () if chance(self.rng, 10) => self.pick(CREDENTIALS.to_vec()).to_owned(),
            () if chance(self.rng, 15) => self.awkward(),
            () => self.unique(),
        }
    }

    /// Plain text that stands nowhere else, so that it can be followed to its argument.
    fn unique(&mut self) -> String {
        self.values += 1;
        format!("val{:02}x", self.values)
    }

    fn awkward(&mut self) -> String {
        if chance(self.rng, 20) {
            return self.pick(SHELL_WORDS.to_vec()).to_owned();
        }
        let letters: Vec<_> = MARKS.chars().chain("ab1".repeat(6).chars()).collect();
        (0..self.rng.usize(1..=4)).map(|_| letters[self.rng.usize(..letters.len())]).collect()
    }

    /// A word that means something, here or somewhere else in the program.
    fn any_word(&mut self) -> String {
        let command = self.pick(self.program.all()).1;
        let flags: Vec<_> = command.flags().flat_map(Arg::spellings).collect();
        match self.rng.u8(..10) {
            0..3 => self.pick(command.spellings()),
            3..6 if !flags.is_empty() => self.pick(flags),
            6 => self.pick(CREDENTIALS.to_vec()).to_owned(),
            7 => self.unique(),
            _ => self.pick(SYNTAX.to_vec()).to_owned(),
        }
    }

    fn slip(&mut self, words: &mut Vec<String>) {
        let (gap, kind) = (self.rng.usize(..=words.len()), self.rng.u8(..12));
        if words.is_empty() || kind < 3 {
            return words.insert(gap, if kind == 0 { "--".to_owned() } else { self.any_word() });
        }
        let at = self.rng.usize(..words.len());
        let is_letters = |word: &String| word.starts_with('-') && word[1..].starts_with(char::is_alphabetic);
        let is_name = words[at].len() > 3 && words[at].bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        match kind {
            3 => _ = words.remove(at),
            4 => {
                let moved: Vec<_> = words.drain(at..words.len().min(at + self.rng.usize(1..=2))).collect();
                let gap = gap.min(words.len());
                words.splice(gap..gap, moved);
            }
            5 | 6 if is_name => _ = words[at].pop(),
            7 if is_name => _ = words[at].remove(2),
            8 => {
                words.insert(gap, self.pick(vec!["--nosuch", "-z", "--nosuch=k=SENTINEL", "-zme:SENTINEL"]).to_owned())
            }
            9 => words.insert(gap, self.pick(vec!["--yes", "--no", "--dry-run", "--agent-yes"]).to_owned()),
            _ => {
                if let Some(at) = words.windows(2).position(|pair| pair.iter().all(is_letters) && pair[0].len() == 2) {
                    let second = words.remove(at + 1);
                    words[at].push_str(&second[1..]);
                }
            }
        }
    }
}
