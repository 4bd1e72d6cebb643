//! The examples of tldr-pages as tasks: a sentence, and the command and flags that carry it out.

use std::io;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, Command};

/// One example, resolved against the program's parser.
#[derive(Debug, PartialEq)]
pub struct Task {
    pub question: String,
    /// The right command, by its own names and not by aliases.
    pub path: Vec<String>,
    pub flags: Vec<Flag>,
}

/// A flag that a task uses.
#[derive(Debug, PartialEq)]
pub struct Flag {
    /// As a `flag` record names it: `--long`, or else `-s`.
    pub name: String,
    /// How many words of the task's path lead to the command that declares it.
    pub depth: usize,
}

/// The tasks of one program.
#[derive(Default)]
pub struct Tasks {
    pub usable: Vec<Task>,
    /// The command lines that name no one visible command, or use a flag that this version lacks or hides.
    pub left_out: Vec<String>,
}

/// Reads the program's pages from the first folder that has any. `root` is its built parser.
pub fn load(name: &str, root: &Command) -> io::Result<Tasks> {
    let mut tasks = Tasks::default();
    for folder in folders() {
        let pages = pages_in(&folder, name)?;
        for page in &pages {
            add_page(&mut tasks, page, name, root);
        }
        if !pages.is_empty() {
            break;
        }
    }
    Ok(tasks)
}

fn folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for (variable, folder) in [("CONFORMANCE_DIR", "tldr"), ("TLDR_DIR", "common")] {
        if let Some(parent) = std::env::var_os(variable) {
            folders.push(Path::new(&parent).join(folder));
        }
    }
    folders
}

/// The text of `name.md` and of each `name-*.md`, in the order of their names.
fn pages_in(folder: &Path, name: &str) -> io::Result<Vec<String>> {
    let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", folder.display()));
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(named)? {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        if file == format!("{name}.md") || file.starts_with(&format!("{name}-")) {
            files.push(entry.path());
        }
    }
    files.sort();
    files.iter().map(std::fs::read_to_string).collect()
}

fn add_page(tasks: &mut Tasks, page: &str, name: &str, root: &Command) {
    let mut sentence = "";
    for line in page.lines() {
        if let Some(text) = line.strip_prefix("- ") {
            sentence = text;
        } else if let Some(template) = line.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')) {
            // Brackets in a sentence mark the letter of a short flag, as in "[l]ong format".
            let question = sentence.trim_end_matches(':').replace(['[', ']'], "");
            match words(template, name).and_then(|words| resolve(question, &words, root)) {
                Some(task) => tasks.usable.push(task),
                None => tasks.left_out.push(template.to_owned()),
            }
        }
    }
}

/// The words after the program's name, with each `{{placeholder}}` filled in.
fn words(template: &str, name: &str) -> Option<Vec<String>> {
    let mut line = String::new();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once("{{") {
        let (placeholder, after) = after.split_once("}}")?;
        line += before;
        line += match placeholder.strip_prefix('[').and_then(|forms| forms.strip_suffix(']')) {
            // `[-a|--all]` is one thing written short and long, while `a|b` is a choice.
            Some(forms) => forms.rsplit('|').next()?,
            None => placeholder.split('|').next()?,
        };
        rest = after;
    }
    let words = shlex::split(&(line + rest))?;
    let start = words.iter().position(|word| word == name)? + 1;
    let is_shell_syntax = |word: &str| ["|", "&&", ">", "<"].contains(&word);
    Some(words.into_iter().skip(start).take_while(|word| !is_shell_syntax(word)).collect())
}

/// Looks each word up in the parser's definition. Parsing would not do, since the values are placeholders.
fn resolve(question: String, words: &[String], root: &Command) -> Option<Task> {
    let mut chain = vec![root];
    let mut flags = Vec::new();
    let mut words = words.iter().take_while(|word| *word != "--").peekable();
    while let Some(word) = words.next() {
        let command = chain[chain.len() - 1];
        if word.starts_with('-') && word != "-" {
            let (args, wants_value) = flags_in(word, command)?;
            for arg in args {
                let flag = flag(arg, &chain)?;
                if !flags.contains(&flag) {
                    flags.push(flag);
                }
            }
            words.next_if(|next| wants_value && !next.starts_with('-'));
        } else if let Some(child) = command.find_subcommand(word) {
            if child.is_hide_set() || child.get_name() == "help" {
                return None;
            }
            chain.push(child);
        } else if command.has_subcommands() && command.get_positionals().next().is_none() {
            return None;
        }
    }
    if chain[chain.len() - 1].is_subcommand_required_set() {
        return None;
    }
    let path = chain[1..].iter().map(|command| command.get_name().to_owned()).collect();
    Some(Task { question, path, flags })
}

/// The flags that one word sets, and whether the next word is the last one's value.
fn flags_in<'a>(word: &str, command: &'a Command) -> Option<(Vec<&'a Arg>, bool)> {
    let takes_value = |arg: &Arg| arg.get_action().takes_values() && !arg.is_require_equals_set();
    if let Some(long) = word.strip_prefix("--") {
        let name = long.split('=').next()?;
        let is_named =
            |arg: &&Arg| arg.get_long() == Some(name) || arg.get_all_aliases().unwrap_or_default().contains(&name);
        let arg = command.get_arguments().find(is_named)?;
        return Some((vec![arg], takes_value(arg) && name == long));
    }
    let mut args = Vec::new();
    let mut letters = word[1..].chars();
    while let Some(letter) = letters.next() {
        let is_named = |arg: &&Arg| {
            arg.get_short() == Some(letter) || arg.get_all_short_aliases().unwrap_or_default().contains(&letter)
        };
        let arg = command.get_arguments().find(is_named)?;
        args.push(arg);
        if takes_value(arg) {
            return Some((args, letters.next().is_none()));
        }
    }
    Some((args, false))
}

/// `None` for a flag that no page describes: a hidden one, `--help` or `--version`.
fn flag(arg: &Arg, chain: &[&Command]) -> Option<Flag> {
    use ArgAction::{Help, HelpLong, HelpShort, Version};
    if arg.is_hide_set() || matches!(arg.get_action(), Help | HelpLong | HelpShort | Version) {
        return None;
    }
    let name = match arg.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("-{}", arg.get_short()?),
    };
    // clap copies a global flag into every command below the one that declares it.
    let declares = |command: &&Command| command.get_arguments().any(|own| own.is_global_set() && own == arg);
    Some(Flag { name, depth: chain.iter().position(declares).unwrap_or(chain.len() - 1) })
}

#[cfg(test)]
mod tests {
    use clap::arg;

    use super::*;

    fn tasks_of(page: &str) -> Tasks {
        let add = Command::new("add").alias("a").args([arg!(-t --tag <TAG>), arg!(quiet: -q), arg!([text])]);
        let node = Command::new("node").subcommand_required(true).subcommand(add.arg(arg!(--old).hide(true)));
        let mut root = Command::new("mem").arg(arg!(--store <FILE>).global(true)).subcommand(node);
        root.build();
        let mut tasks = Tasks::default();
        add_page(&mut tasks, page, "mem", &root);
        tasks
    }

    #[test]
    fn aliases_clusters_and_values_are_resolved() {
        let page = "- Add a note [q]uietly:\n\n`cat f | mem {{[-s|--store]}} {{node}} node a -qt {{x|y}} -- --z`";
        let flags = [("--store", 0), ("-q", 2), ("--tag", 2)].map(|(name, depth)| Flag { name: name.into(), depth });
        let path = vec!["node".to_owned(), "add".to_owned()];
        assert_eq!(tasks_of(page).usable, [Task { question: "Add a note quietly".into(), path, flags: flags.into() }]);
    }

    #[test]
    fn a_line_that_the_parser_does_not_show_is_left_out() {
        for line in ["mem node", "mem {{subcommand}}", "mem help", "mem node add --gone", "mem node add --old"] {
            assert_eq!(tasks_of(&format!("- Try:\n`{line}`")).left_out, [line]);
        }
    }
}
