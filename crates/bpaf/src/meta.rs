//! bpaf's metadata, read from its Debug text.
//!
//! The tree's `Item` cannot be named outside bpaf, so this is the only way in. Everything that
//! depends on that text is in this file, and anything unexpected in it gives an error.

use std::any::Any;
use std::fmt::{self, Write};

use agent_help_core::Error;
use bpaf::{OptionParser, Parser};

/// The name given to the root, which bpaf leaves unnamed.
const ROOT: &str = "program";

pub(crate) enum Meta {
    All(Vec<Self>),
    Any(Vec<Self>),
    Optional(Box<Self>),
    Many(Box<Self>),
    Adjacent(Box<Self>),
    Strict(Box<Self>),
    /// With the text shown after it, such as `[default: 20]`.
    Suffix(Box<Self>, Text),
    /// With the heading that the help puts it under.
    Heading(Box<Self>, Text),
    Flag(Flag),
    Positional {
        metavar: Text,
        help: Text,
        takes_anything: bool,
    },
    /// One of [`Command::commands`].
    Command,
}

/// Where a string stands in the Debug text. Most are never shown, so none is copied until it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Text {
    /// Counted from the end of the Debug text, as the reader knows only what is left.
    start: usize,
    end: usize,
}

impl Text {
    pub(crate) fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The string, given the Debug text that it was found in.
    pub(crate) fn read(self, source: &str) -> String {
        let rest = source.get(source.len() - self.start..source.len() - self.end).unwrap_or_default();
        let (mut reader, mut text) = (Reader { rest, commands: Vec::new() }, String::new());
        loop {
            let (plain, rest) = reader.rest.split_at(reader.rest.bytes().take_while(|&byte| byte != b'\\').count());
            text.push_str(plain);
            reader.rest = rest;
            match reader.character() {
                Some(escaped) => text.push(escaped),
                None => return text,
            }
        }
    }
}

pub(crate) struct Flag {
    pub(crate) long: Option<Text>,
    pub(crate) shorts: Vec<char>,
    /// Absent for a switch.
    pub(crate) metavar: Option<Text>,
    pub(crate) env: Option<Text>,
    pub(crate) help: Text,
}

pub(crate) struct Command {
    pub(crate) name: Text,
    pub(crate) short: Option<char>,
    pub(crate) help: Text,
    pub(crate) description: Text,
    pub(crate) notes: [Text; 2],
    pub(crate) version: Text,
    pub(crate) builtins: Vec<Flag>,
    pub(crate) meta: Meta,
    pub(crate) commands: Vec<Self>,
}

/// Prints the Debug text of a whole parser, and returns all that it was made from. Runs none of the program's code.
pub(crate) fn print<T: 'static>(parser: OptionParser<T>, out: &mut dyn Write) -> Box<dyn Any> {
    let command = parser.command(ROOT);
    let meta = command.meta();
    // Neither a string nor a glance fails.
    let _ = write!(out, "{meta:?}");
    Box::new((command, meta))
}

/// What a person's help or error needs of the Debug text, noted as it passes, since keeping it takes longer.
/// `Debug` writes each name and each number as a piece of its own.
#[derive(Default)]
pub(crate) struct Glance {
    /// The width that the root's messages wrap at, which is the last field of the text.
    pub(crate) max_width: Option<usize>,
    is_at_width: bool,
    items: usize,
}

impl Glance {
    /// How many commands, flags and arguments there are.
    pub(crate) fn size(&self) -> usize {
        self.items.saturating_sub(1)
    }
}

impl Write for Glance {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        match piece {
            "Item" => self.items += 1,
            "max_width" => self.is_at_width = true,
            _ if self.is_at_width && piece != ": " => (self.max_width, self.is_at_width) = (piece.parse().ok(), false),
            _ => {}
        }
        Ok(())
    }
}

/// The root command in `text`.
pub(crate) fn read(text: &str) -> Result<Command, Error> {
    let mut reader = Reader { rest: text, commands: Vec::new() };
    match (reader.meta(), reader.commands.pop()) {
        (Some(Meta::Command), Some(root)) if reader.rest.is_empty() => Ok(root),
        _ => {
            Err(Error::undescribable("this version of bpaf describes itself in a way that agent-help-bpaf cannot read"))
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// The subcommands met so far in the command that is being read.
    commands: Vec<Command>,
}

impl<'a> Reader<'a> {
    fn meta(&mut self) -> Option<Meta> {
        let name = self.word();
        if name == "Skip" {
            return Some(Meta::All(Vec::new()));
        }
        self.take("(")?;
        let meta = match name {
            "And" => Meta::All(self.list(Self::meta)?),
            "Or" => Meta::Any(self.list(Self::meta)?),
            "Item" => self.item()?,
            "Required" => self.meta()?,
            "Optional" => Meta::Optional(self.meta()?.into()),
            "Many" => Meta::Many(self.meta()?.into()),
            "Adjacent" => Meta::Adjacent(self.meta()?.into()),
            "Strict" => Meta::Strict(self.meta()?.into()),
            "Suffix" => Meta::Suffix(self.meta()?.into(), self.after(", ", Self::doc)?),
            "Subsection" => Meta::Heading(self.meta()?.into(), self.after(", ", Self::doc)?),
            "CustomUsage" => (self.meta()?, self.after(", ", Self::doc)?).0,
            _ => return None,
        };
        self.take(")").map(|()| meta)
    }

    fn item(&mut self) -> Option<Meta> {
        let item = match self.word() {
            kind @ ("Flag" | "Argument") => Meta::Flag(Flag {
                long: self.after(" { name: ", Self::long_name)?,
                shorts: self.after(", shorts: ", |reader| reader.list(Self::letter))?,
                metavar: if kind == "Flag" { None } else { Some(self.after(", metavar: ", Self::metavar)?) },
                env: self.after(", env: ", |reader| reader.option(Self::string))?,
                help: self.after(", help: ", Self::optional_doc)?,
            }),
            "Positional" => Meta::Positional {
                metavar: self.after(" { metavar: ", Self::metavar)?,
                help: self.after(", help: ", Self::optional_doc)?,
                takes_anything: false,
            },
            "Any" => Meta::Positional {
                metavar: self.after(" { metavar: ", Self::doc)?,
                takes_anything: self.after(", anywhere: ", |reader| Some(!reader.word().is_empty()))?,
                help: self.after(", help: ", Self::optional_doc)?,
            },
            "Command" => self.command().map(|()| Meta::Command)?,
            _ => return None,
        };
        self.take(" }").map(|()| item)
    }

    fn command(&mut self) -> Option<()> {
        let name = self.after(" { name: ", Self::string)?;
        let short = self.after(", short: ", |reader| reader.option(Self::letter))?;
        let help = self.after(", help: ", Self::optional_doc)?;
        let siblings = self.commands.len();
        let meta = self.after(", meta: ", Self::meta)?;
        let commands = self.commands.split_off(siblings);
        let version = self.after(", info: Info { version: ", Self::optional_doc)?;
        let description = self.after(", descr: ", Self::optional_doc)?;
        let notes = [self.after(", header: ", Self::optional_doc)?, self.after(", footer: ", Self::optional_doc)?];
        self.after(", usage: ", Self::optional_doc)?;
        let mut builtins =
            vec![self.after(", help_arg: ", Self::builtin)?, self.after(", version_arg: ", Self::builtin)?];
        builtins.truncate(if version.is_empty() { 1 } else { 2 });
        self.commands.push(Command { name, short, help, description, notes, version, builtins, meta, commands });
        // The remaining fields hold no text of the author's.
        self.skip_past(" }").map(drop)
    }

    fn builtin(&mut self) -> Option<Flag> {
        let shorts = self.after("NamedArg { short: ", |reader| reader.list(Self::letter))?;
        let long = self.after(", long: ", |reader| reader.list(Self::string))?.into_iter().next();
        self.after(", env: ", |reader| reader.list(Self::string))?;
        let help = self.after(", help: ", Self::optional_doc)?;
        self.take(" }").map(|()| Flag { long, shorts, metavar: None, env: None, help })
    }

    /// The long name in `Short('a')`, `Long("all")` or `Both('a', "all")`.
    fn long_name(&mut self) -> Option<Option<Text>> {
        let kind = self.word();
        self.take("(")?;
        let long = match kind {
            "Short" => self.letter().map(|_| None)?,
            "Long" => Some(self.string()?),
            // bpaf before 0.9.11 has the second spelling.
            "Both" | "ShortLong" => self.letter().and_then(|_| self.after(", ", Self::string)).map(Some)?,
            _ => return None,
        };
        self.take(")").map(|()| long)
    }

    fn metavar(&mut self) -> Option<Text> {
        let name = self.after("Metavar(", Self::string)?;
        self.take(")").map(|()| name)
    }

    fn doc(&mut self) -> Option<Text> {
        let payload = self.after("Doc { payload: ", Self::string)?;
        // The tokens hold no text of the author's.
        self.skip_past("] }").map(|_| payload)
    }

    fn optional_doc(&mut self) -> Option<Text> {
        self.option(Self::doc).map(Option::unwrap_or_default)
    }

    fn option<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<Option<T>> {
        if self.take("None").is_some() {
            return Some(None);
        }
        let value = self.after("Some(", read)?;
        self.take(")").map(|()| Some(value))
    }

    fn list<T>(&mut self, read: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut values = Vec::new();
        self.take("[")?;
        while self.take("]").is_none() {
            values.push(self.after(if values.is_empty() { "" } else { ", " }, read)?);
        }
        Some(values)
    }

    fn string(&mut self) -> Option<Text> {
        self.take("\"")?;
        let start = self.rest.len();
        loop {
            let before = self.skip_past("\"")?;
            // Each pair of backslashes is one of the author's, and an odd one escapes the quote.
            if before.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0 {
                return Some(Text { start, end: self.rest.len() + 1 });
            }
        }
    }

    fn letter(&mut self) -> Option<char> {
        let letter = self.after("'", Self::character)?;
        self.take("'").map(|()| letter)
    }

    /// One character of a string or char literal, escaped or not.
    fn character(&mut self) -> Option<char> {
        if self.take("\\u{").is_some() {
            let code = u32::from_str_radix(self.word(), 16).ok()?;
            return self.take("}").and(char::from_u32(code));
        }
        let is_escaped = self.take("\\").is_some();
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(match next {
            'n' if is_escaped => '\n',
            'r' if is_escaped => '\r',
            't' if is_escaped => '\t',
            '0' if is_escaped => '\0',
            other => other,
        })
    }

    fn word(&mut self) -> &'a str {
        let (word, rest) = self.rest.split_at(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        self.rest = rest;
        word
    }

    fn after<T>(&mut self, label: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.take(label).and_then(|()| read(self))
    }

    fn take(&mut self, expected: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(expected)?;
        Some(())
    }

    /// Skips the next `end`, which is ASCII, and returns the text before it.
    #[inline(never)]
    fn skip_past(&mut self, end: &str) -> Option<&'a str> {
        // A search for one character takes many bytes at a step, and one for a string does not.
        let mut starts = self.rest.match_indices(end.chars().next()?);
        let (before, rest) = starts.find_map(|(at, _)| {
            let (before, rest) = self.rest.split_at_checked(at)?;
            Some((before, rest.strip_prefix(end)?))
        })?;
        self.rest = rest;
        Some(before)
    }
}

#[cfg(test)]
mod tests {
    use bpaf::short;

    use super::*;

    fn sample() -> String {
        let (flag, mut text) = (short('\'').long("odd").help("a \"b\"\n\\ \u{1b} ] } é\\"), String::new());
        print(flag.argument::<String>("X").to_options(), &mut text);
        text
    }

    #[test]
    fn escapes_are_read_back() {
        let text = sample();
        let root = read(&text).unwrap();
        let Meta::Flag(flag) = &root.meta else { panic!("no flag: {text}") };
        assert_eq!((flag.shorts.as_slice(), &*flag.help.read(&text)), (&['\''][..], "a \"b\"\n\\ \u{1b} ] } é\\"));
    }

    #[test]
    fn text_that_is_cut_or_changed_is_refused() {
        let text = sample();
        for (end, _) in text.char_indices() {
            assert!(read(&text[..end]).is_err(), "{}", &text[..end]);
        }
        let changed = text.replace("shorts:", "letters:");
        let error = read(&changed).err().unwrap();
        assert!(error.to_string().contains("version of bpaf"), "{error}");
    }
}
