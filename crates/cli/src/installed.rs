//! An installed program, as its own catalog describes it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

use crate::catalog::{Catalog, Command, Effect};
use crate::input;
use crate::process::{Ending, Runner, quoted};
use crate::trouble::Trouble;

/// The most that one run of the program may print before it is ended.
pub(crate) const LARGEST_OUTPUT: u64 = 64 << 20;

const ADOPT: &str = "the program needs the agent-help library, with its `json` feature";

/// The commands of a catalog, as a tree.
pub(crate) struct Installed {
    pub(crate) catalog: Catalog,
    /// The places in the catalog of each command's subcommands.
    children: HashMap<Vec<String>, Vec<usize>>,
    /// The place of the command that the starting words name: the root, an applet, or a plugin.
    start: usize,
}

impl Installed {
    /// Asks for the catalog. `argv` is the words that start the program.
    pub(crate) fn ask(runner: &Runner, argv: &[OsString]) -> Result<Self, Trouble> {
        let words = ["--agent-catalog".to_owned()];
        let about = |trouble: Trouble| trouble.about(&runner.shown(&words));
        let lacking = |cause: &str| about(Trouble::new("no_catalog", format!("no catalog: {cause}"), ADOPT));
        let output = match runner.run(&words)? {
            Ending::Exited(output) => output,
            Ending::TimedOut => return Err(lacking("it did not end within --timeout")),
            Ending::Overflowed => return Err(lacking(&format!("it printed over {} MiB", LARGEST_OUTPUT >> 20))),
        };
        // A program that has never heard of the flag should not be reported as one that writes bad JSON.
        if !output.status.success() || !output.stdout.contains(&b'{') {
            return Err(lacking(&output.complaint()));
        }
        let catalog = input::text(output.stdout).and_then(|text| Catalog::parse(&text));
        catalog.and_then(|catalog| Self::new(catalog, argv)).map_err(about)
    }

    fn new(catalog: Catalog, argv: &[OsString]) -> Result<Self, Trouble> {
        let mut children: HashMap<_, Vec<_>> = HashMap::new();
        for (place, command) in catalog.commands.iter().enumerate() {
            if let Some((_, parent)) = command.path.split_last() {
                children.entry(parent.to_vec()).or_default().push(place);
            }
        }
        let Some(root) = catalog.commands.iter().position(|command| command.path.is_empty()) else {
            return Err(Trouble::new("invalid_catalog", "the catalog has no root", "list a command whose path is []"));
        };
        let mut program = Self { catalog, children, start: root };
        // After a command's name, the catalog has only the way to that command and what is under it.
        while let [only] = *program.places_under(program.start())
            && program.is_named_by(&program.catalog.commands[only], argv)
        {
            program.start = only;
        }
        Ok(program)
    }

    /// The command that the starting words name. Further words are read from there.
    pub(crate) fn start(&self) -> &Command {
        &self.catalog.commands[self.start]
    }

    /// The command that people think of as the program. A cargo plugin's root only holds that one.
    pub(crate) fn top(&self) -> &Command {
        let start = self.start();
        let [only] = *self.places_under(start) else { return start };
        let only = &self.catalog.commands[only];
        let name = &self.catalog.name;
        let is_plugin = name == "cargo" || name.strip_prefix("cargo-") == Some(only.name());
        if is_plugin && start.path.is_empty() { only } else { start }
    }

    /// The words that people type to reach [`Self::top`].
    pub(crate) fn name(&self) -> String {
        let path = &self.top().path;
        let name = self.catalog.name.as_str();
        let is_plugin = name.strip_prefix("cargo-").is_some_and(|plugin| path.first().is_some_and(|own| own == plugin));
        let words = [if is_plugin { "cargo".to_owned() } else { one_line(name) }].into_iter();
        // A multicall program has no name of its own.
        words.filter(|name| !name.is_empty()).chain(path.iter().map(|word| word_of(word))).collect::<Vec<_>>().join(" ")
    }

    /// Whether any line can be one that only reads.
    pub(crate) fn declares_a_read(&self) -> bool {
        self.catalog.commands.iter().any(|command| command.effect == Some(Effect::Read) || command.preview.is_some())
    }

    pub(crate) fn children(&self, command: &Command) -> Vec<&Command> {
        self.places_under(command).iter().map(|&place| &self.catalog.commands[place]).collect()
    }

    /// `command` and everything under it, each parent before its children.
    pub(crate) fn subtree<'a>(&'a self, command: &'a Command) -> Vec<&'a Command> {
        let (mut found, mut pending) = (Vec::new(), vec![command]);
        while let Some(next) = pending.pop() {
            found.push(next);
            pending.extend(self.children(next).into_iter().rev());
        }
        found
    }

    /// An applet is named by the file of its nameless program, and any other command by a later word.
    fn is_named_by(&self, command: &Command, argv: &[OsString]) -> bool {
        let Some((file, lead)) = argv.split_first() else { return false };
        let applet = Path::new(file).file_stem().filter(|_| self.catalog.name.is_empty() && command.path.len() == 1);
        let mut words = applet.into_iter().chain(lead.iter().map(OsString::as_os_str));
        words.any(|word| word.to_str().is_some_and(|word| command.answers_to(word)))
    }

    fn places_under(&self, command: &Command) -> &[usize] {
        self.children.get(&command.path).map_or(&[], Vec::as_slice)
    }
}

impl Command {
    /// The last word of its path.
    pub(crate) fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub(crate) fn answers_to(&self, word: &str) -> bool {
        self.name() == word || self.aliases.contains(word)
    }
}

/// A command's name as it is typed.
pub(crate) fn word_of(name: &str) -> String {
    quoted(&one_line(name))
}

/// An author's text without its colours, with one space for each run of spaces and line breaks.
pub(crate) fn one_line(text: &str) -> String {
    let plain = anstream::adapter::strip_str(text).to_string();
    // YAML allows neither control characters nor the last three.
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    plain.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// [`one_line`], cut to at most `longest` bytes and then marked with ` ...`.
pub(crate) fn shortened(text: &str, longest: usize) -> String {
    let text = one_line(text);
    if text.len() <= longest {
        return text;
    }
    let end = (0..=longest).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    // Some scripts have no spaces, so a cut may have to fall inside a word.
    let end = text[..end].rfind(' ').filter(|&space| space > longest / 2).unwrap_or(end);
    format!("{} ...", &text[..end])
}
