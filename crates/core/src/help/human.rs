//! Help for people, for parsers that print none of their own.

use crate::chain::Chain;
use crate::model::Arg;
use crate::secret::shown_defaults;
use crate::signature::{End, Style, placeholder, push_flag, signature};

/// The help page of the last command of `chain`, without the breadcrumb.
pub(crate) fn human_help(chain: &Chain<'_>) -> String {
    let command = chain.leaf();
    let about = if command.long_about.is_empty() { &command.about } else { &command.long_about };
    let mut blocks = vec![about.trim().to_owned(), usage(chain)];

    let commands = command.visible_commands().map(|child| (child.name.clone(), super::summary(child)));
    blocks.push(table("Commands", commands.collect()));
    let accepted = || chain.places().filter(|&(place, arg)| !arg.hidden && chain.accepts(place, chain.depth()));
    let rows = |positional| accepted().filter(move |(_, arg)| arg.positional == positional).map(|(_, arg)| row(arg));
    blocks.push(table("Arguments", rows(true).collect()));
    blocks.push(table("Options", rows(false).collect()));

    let examples = command.examples.iter().map(|line| (crate::example::with_name(chain.program, line), String::new()));
    blocks.push(table("Examples", examples.collect()));
    let codes = command.exit_codes.iter().map(|(code, meaning)| (code.to_string(), meaning.clone()));
    blocks.push(table("Exit codes", codes.collect()));
    blocks.extend(command.notes.iter().map(|note| chain.program.fill_in(note.trim())));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn usage(chain: &Chain<'_>) -> String {
    let command = chain.leaf();
    let ends = [command.is_group().then_some(End::Subcommand), command.is_runnable().then_some(End::Run)];
    let lines = ends.into_iter().flatten().map(|end| {
        let line = format!("{} {}", chain.program.typed_name(), signature(chain, Style::Use, end));
        line.trim_end_matches("[--agent-out]").trim().to_owned()
    });
    format!("Usage: {}", lines.collect::<Vec<_>>().join("\n       "))
}

fn row(arg: &Arg) -> (String, String) {
    let mut term = arg.short.map(|letter| format!("-{letter}, ")).unwrap_or_default();
    if arg.positional {
        term = format!("<{}>", arg.name);
    } else {
        let value = arg.value_names.first().cloned().unwrap_or_else(|| placeholder(arg));
        push_flag(&mut term, arg, &[&value], false);
    }
    let mut text = crate::prose::whole(&arg.about, &arg.long_about);
    let facts = [
        ("possible values", arg.visible_choices().join(", ")),
        ("default", shown_defaults(arg).join(", ")),
        ("env", arg.visible_env().unwrap_or_default().to_owned()),
    ];
    for (label, value) in facts.iter().filter(|(_, value)| !value.is_empty()) {
        text.push_str(&format!(" [{label}: {value}]"));
    }
    (term, text.trim_start().to_owned())
}

fn table(heading: &str, rows: Vec<(String, String)>) -> String {
    let Some(width) = rows.iter().map(|(term, _)| term.chars().count()).max() else { return String::new() };
    let lines = rows.iter().map(|(term, text)| format!("\n  {term:width$}  {text}").trim_end().to_owned());
    format!("{heading}:{}", lines.collect::<String>())
}
