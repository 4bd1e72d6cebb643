//! Help for people, for parsers that print none of their own.

use super::signature::Signature;
use super::usage::{placeholder, push_flag};
use super::{End, Style};
use crate::model::Arg;
use crate::text::{self, Records, add, append, concat};
use crate::tree::Path;

/// The help page of the last command of `path`, without the breadcrumb.
pub(crate) fn human_help(path: &Path<'_>) -> String {
    let (command, mut page) = (path.leaf(), String::new());
    push_block(&mut page, if command.long_about.is_empty() { &command.about } else { &command.long_about });
    let mut usage = Records::default();
    for (end, applies) in [(End::Subcommand, command.is_group()), (End::Run, command.is_runnable())] {
        if applies {
            usage.start(if usage.len() == 0 { "Usage:" } else { "      " }).text(&path.tree.name);
            Signature { out: &mut usage, path, style: Style::Use }.push(None, end, false);
        }
    }
    push_block(&mut page, usage.since(0));

    let mut cells = Vec::new();
    for child in command.commands.iter().filter(|child| !child.hidden) {
        add(&mut cells, &child.name);
        add(&mut cells, &child.summary().to_text(" "));
    }
    push_table(&mut page, "Commands:", &mut cells);
    for (heading, is_positional) in [("Arguments:", true), ("Options:", false)] {
        for (place, arg) in path.places().filter(|(_, arg)| !arg.hidden && arg.positional == is_positional) {
            if path.accepts(place, path.depth()) {
                add_row(&mut cells, arg);
            }
        }
        push_table(&mut page, heading, &mut cells);
    }
    for line in &command.examples {
        add(&mut cells, &path.tree.example(line));
        add(&mut cells, "");
    }
    push_table(&mut page, "Examples:", &mut cells);
    for exit in &command.exit_codes {
        let (code, meaning) = text::split(exit, b' ');
        add(&mut cells, code);
        add(&mut cells, meaning.unwrap_or_default());
    }
    push_table(&mut page, "Exit codes:", &mut cells);
    for note in command.notes.iter().chain(&command.extra_help) {
        push_block(&mut page, &path.tree.fill_in(note));
    }
    page
}

fn add_row(cells: &mut Vec<String>, arg: &Arg) {
    let mut term = Records::default();
    if arg.positional {
        term.put("<").safe(&arg.name).put(">");
    } else {
        if let Some(letter) = arg.short {
            term.safe(&text::dashed(letter)).put(", ");
        }
        push_flag(&mut term, arg, arg.value_names.first().unwrap_or(&placeholder(arg)), &[], false);
    }
    let (mut about, mut choices, mut env) = (arg.prose().to_text(" "), Vec::new(), Vec::new());
    arg.visible_choices().for_each(|choice| add(&mut choices, &choice.name));
    arg.visible_env().into_iter().for_each(|name| add(&mut env, name));
    for (mut before, values) in
        [(" [possible values: ", &*choices), (" [default: ", arg.shown_defaults()), (" [env: ", &env)]
    {
        for value in values {
            append(&mut about, std::mem::replace(&mut before, ", "));
            append(&mut about, value);
        }
        append(&mut about, if values.is_empty() { "" } else { "]" });
    }
    add(cells, term.since(0));
    add(cells, text::trim(&about));
}

/// Adds a table of two columns, unless it has no rows, and leaves `cells` empty.
fn push_table(page: &mut String, heading: &str, cells: &mut Vec<String>) {
    let Some(width) = cells.iter().step_by(2).map(|term| term.chars().count()).max() else { return };
    push_block(page, heading);
    for row in std::mem::take(cells).chunks_exact(2) {
        let padding = " ".repeat(width - row[0].chars().count());
        append(page, concat(&["  ", &row[0], &padding, "  ", &row[1]]).trim_ascii_end());
        append(page, "\n");
    }
}

fn push_block(page: &mut String, text: &str) {
    if !text::trim(text).is_empty() {
        append(page, &concat(&[if page.is_empty() { "" } else { "\n" }, text::trim(text), "\n"]));
    }
}
