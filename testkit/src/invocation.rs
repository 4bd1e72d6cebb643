//! A command line built the way an agent would: from the `use` record, with the types on the page.

use serde_json::Value;

use crate::{Run, answer};

/// A program's catalog, and values for the arguments that a plain sample would not satisfy.
pub struct Subject<'a> {
    /// Parses a command line.
    pub run: Run<'a>,
    /// Pairs of an argument's name and a value that the parser accepts for it.
    pub samples: &'a [(&'a str, &'a str)],
    commands: Vec<Value>,
}

/// A flag with its values, a positional, or a word of the path, which has no name.
#[derive(Clone, Debug)]
pub struct Part {
    /// The argument's name.
    pub name: String,
    /// The words to type.
    pub words: Vec<String>,
}

impl<'a> Subject<'a> {
    /// Asks the program for its catalog.
    pub fn new(run: Run<'a>, samples: &'a [(&'a str, &'a str)]) -> Self {
        let mut catalog: Value = serde_json::from_str(&answer(run(&["--agent-catalog".to_owned()]))).expect("JSON");
        Self { run, samples, commands: catalog["commands"].as_array_mut().map(std::mem::take).expect("commands") }
    }

    /// The catalog entry of each command that runs.
    pub fn runnable(&self) -> impl Iterator<Item = &Value> {
        self.commands.iter().filter(|command| command["runnable"] == true)
    }

    /// The entries of the commands above `command`.
    pub fn ancestors(&self, command: &Value) -> impl Iterator<Item = &Value> {
        let own = path(command);
        self.commands.iter().filter(move |other| path(other).len() < own.len() && own.starts_with(&path(other)))
    }

    /// The least that the command's `use` record asks for, taking the first of each choice.
    pub fn least(&self, command: &Value) -> Vec<Part> {
        let mut names = path(command).into_iter().peekable();
        let page = answer((self.run)(&[path(command), vec!["--agent-help".to_owned()]].concat()));
        let pattern =
            page.lines().find(|line| line.starts_with("use ") && !line.contains("<cmd>")).expect("a use line");
        let mut parts: Vec<Part> = Vec::new();
        for word in required_only(pattern).split_whitespace().skip(2).map(|word| word.trim_end_matches("...")) {
            let name = word.trim_matches(['<', '>']).split(['=', ':']).next().unwrap_or_default();
            if word == "--" || names.next_if(|next| next == word).is_some() {
                parts.push(Part { name: String::new(), words: vec![word.to_owned()] });
            } else if word.starts_with(['-', '<']) {
                let mut declared = self.ancestors(command).chain([command]).flat_map(parameters);
                let parameter = declared.find(|parameter| parameter["name"] == name).expect("the catalog has it");
                parts.push(self.part(parameter, None));
            }
        }
        parts
    }

    /// An argument with `value`, or with one of its type.
    pub fn part(&self, parameter: &Value, value: Option<&str>) -> Part {
        let name = text(&parameter["name"]);
        let value = value.map_or_else(|| self.sample(parameter), str::to_owned);
        let form = parameter["form"].as_str().unwrap_or_default();
        let words = if !name.starts_with('-') {
            vec![value]
        } else if parameter["type"] == "boolean" {
            vec![name.clone()]
        } else if form.contains('=') || form.starts_with(&format!("{name} [")) {
            vec![format!("{name}={value}")]
        } else {
            let count = required_only(form).split_whitespace().count().max(2) - 1;
            [vec![name.clone()], vec![value; count]].concat()
        };
        Part { name, words }
    }

    fn sample(&self, parameter: &Value) -> String {
        if let Some((_, value)) = self.samples.iter().find(|(name, _)| parameter["name"] == *name) {
            return (*value).to_owned();
        }
        match parameter["type"].as_str().unwrap_or_default() {
            "enum" => text(&parameter["choices"][0]),
            "key_value" => "key:value".to_owned(),
            // One that exists, since a parser may create what it is given.
            "path" => std::env::temp_dir().display().to_string(),
            _ => "1".to_owned(),
        }
    }
}

/// The words of `parts`.
pub fn line(parts: &[Part]) -> Vec<String> {
    parts.iter().flat_map(|part| part.words.clone()).collect()
}

/// The path of a catalog entry.
pub fn path(command: &Value) -> Vec<String> {
    list(&command["path"]).iter().map(text).collect()
}

/// The arguments and flags of a catalog entry.
pub fn parameters(command: &Value) -> impl Iterator<Item = &Value> {
    list(&command["args"]).iter().chain(list(&command["flags"]))
}

/// A JSON array, or nothing if the key is absent.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A JSON string.
pub fn text(value: &Value) -> String {
    value.as_str().expect("a string").to_owned()
}

/// A pattern without what is in square brackets, and with only the first of each `(a|b)`.
fn required_only(pattern: &str) -> String {
    let (mut kept, mut optional, mut past_first) = (String::new(), 0, false);
    for c in pattern.chars() {
        match c {
            '[' => optional += 1,
            ']' => optional -= 1,
            _ if optional > 0 => {}
            '(' => {}
            '|' => past_first = true,
            ')' => past_first = false,
            _ if past_first => {}
            _ => kept.push(c),
        }
    }
    kept
}
