//! The handlers of a program with two commands, `list [--from int]` and `show <id> [--json]`.

use std::process::ExitCode;

/// A parsed command line.
#[derive(Clone)]
pub enum Action {
    List { from: usize },
    Show { id: usize, json: bool },
}

#[cfg_attr(feature = "replies", derive(serde::Serialize))]
struct Note {
    id: usize,
    text: &'static str,
    done: bool,
}

const PAGE: usize = 2;

fn notes() -> Vec<Note> {
    let texts = std::hint::black_box(["buy milk", "call home", "pay rent"]);
    texts.into_iter().enumerate().map(|(id, text)| Note { id, text, done: id == 0 }).collect()
}

/// Answers a person.
pub fn print(action: Action) -> ExitCode {
    let notes = notes();
    match action {
        Action::List { from } => {
            for note in notes.iter().skip(from).take(PAGE) {
                println!("{} {} {}", note.id, note.text, note.done);
            }
        }
        Action::Show { id, json } => match notes.get(id) {
            Some(note) if json => println!("{{\"text\":{:?}}}", note.text),
            Some(note) => println!("{}", note.text),
            None => return ExitCode::FAILURE,
        },
    }
    ExitCode::SUCCESS
}

/// `list` replies for itself, and `show` goes through the bridge.
#[cfg(feature = "replies")]
pub fn options() -> agent_help_core::Options {
    use agent_help_core::{Annotations, Effect, Facts, Options};
    Options::new().annotations(|| {
        Annotations::new()
            .command("list", Facts::new().effect(Effect::Read).output("Notes"))
            .command("show", Facts::new().effect(Effect::Read).bridge_json("--json"))
    })
}

/// Answers an agent with a page of rows and a `Call`, and anyone else as `print` does.
#[cfg(feature = "replies")]
pub fn reply(action: Action, out: agent_help_core::Out) -> ExitCode {
    use agent_help_core::{Call, More, Reply};
    let (Action::List { from }, true) = (&action, out.is_agent()) else { return print(action) };
    let notes = notes();
    let page: Vec<_> = notes.iter().skip(*from).take(PAGE).collect();
    let end = from + page.len();
    let more = (end < notes.len()).then(|| More::cursor("--from", end));
    let inspect = Call::new("show").arg(from.to_string());
    out.send(Reply::list("notes", &page).total(notes.len()).more(more).next("inspect", inspect))
}
