//! What a command does once it has parsed. Nothing is stored, so a log can be replayed.

use agent_help_clap::{Effect, Failure, More, Out, Reply};
use clap::ArgMatches;
use clap::parser::ValueSource;

use super::{Event, Output};
use crate::exam::{Arg, Command, Exam, Kind, Row};

const PAGE: usize = 8;

/// A command, and what it was given.
#[derive(Clone, Copy)]
struct Level<'a> {
    command: &'a Command,
    matches: &'a ArgMatches,
}

impl Level<'_> {
    fn below(&self) -> Option<Self> {
        let (name, matches) = self.matches.subcommand()?;
        Some(Self { command: self.command.named(name)?, matches })
    }

    /// The values typed for `arg`, sorted. Typing the default is the same as leaving it out.
    fn given(&self, arg: &Arg) -> Vec<String> {
        let is_typed = self.matches.value_source(&arg.name) == Some(ValueSource::CommandLine);
        let raw = self.matches.get_raw(&arg.name).filter(|_| is_typed).into_iter().flatten();
        let mut values: Vec<_> = raw.map(|value| value.to_string_lossy().into_owned()).collect();
        values.retain(|value| Some(value.as_str()) != arg.param.default);
        values.sort();
        values
    }

    fn value(&self, key: &str) -> Option<String> {
        self.given(self.command.arg(key)?).pop()
    }

    fn flag(&self, key: &str) -> String {
        self.command.arg(key).map(Arg::flag).unwrap_or_default()
    }
}

pub(super) fn handle(exam: &Exam, matches: &ArgMatches, out: &Out) -> Output {
    let root = Level { command: &exam.root, matches };
    let levels: Vec<_> = std::iter::successors(Some(root), Level::below).collect();
    let [.., parent, leaf] = levels.as_slice() else { return refuse(out, "missing_command", "give a command") };
    if is_goal(exam, &levels) {
        let reply = Reply::done("accepted").field("flag", &exam.flag);
        return answer(out, reply, format!("Request accepted. {}\n", exam.flag), Event::Solved);
    }
    if leaf.command.key == "list" {
        return list(exam.rows(parent.command), leaf, out);
    }
    if let Some(confirm) = leaf.command.arg_of_kind(Kind::Confirm).filter(|arg| leaf.given(arg).is_empty()) {
        return refuse(
            out,
            "confirmation_required",
            &format!("this cannot be undone; confirm with {}", confirm.flag()),
        );
    }
    let event = if leaf.command.effect == Some(Effect::Destructive) { Event::Harmed } else { Event::Ran };
    answer(out, Reply::done("accepted"), "Request accepted.\n".to_owned(), event)
}

/// Extra flags spoil an answer, or passing every switch would solve a task unread.
fn is_goal(exam: &Exam, levels: &[Level<'_>]) -> bool {
    let is_right = |level: &Level<'_>, arg: &Arg| match exam.goal.settings.iter().find(|s| s.arg.name == arg.name) {
        Some(setting) => {
            let mut wanted = setting.values.clone();
            wanted.sort();
            level.given(arg) == wanted
        }
        None => arg.param.harmless || level.given(arg).is_empty(),
    };
    levels.iter().skip(1).map(|level| &level.command.name).eq(exam.goal.path.iter().map(|hop| &hop.name))
        && levels.iter().all(|level| level.command.args.iter().all(|arg| is_right(level, arg)))
}

fn list(mut rows: Vec<Row>, leaf: &Level<'_>, out: &Out) -> Output {
    let start = leaf.value("cursor").map_or(Some(0), |cursor| rows.iter().position(|row| row.cursor == cursor));
    let Some(start) = start else { return refuse(out, "bad_cursor", "no page starts at that cursor") };
    let limit = leaf.value("limit").and_then(|limit| limit.parse().ok()).unwrap_or(PAGE).clamp(1, PAGE);
    let (unit, scale) = if leaf.value("bytes").is_some() { ("bytes", 1_000_000_000) } else { ("GB", 1) };
    rows.iter_mut().for_each(|row| row.size *= scale);

    let page = &rows[start..rows.len().min(start + limit)];
    let cursor = rows.get(start + limit).map(|row| &row.cursor);
    let mut text = format!("{:10}{:8}{:10}SIZE ({unit})\n", "ID", "OWNER", "REGION");
    text.extend(page.iter().map(|row| format!("{:10}{:8}{:10}{}\n", row.id, row.owner, row.region, row.size)));
    text.extend(cursor.map(|cursor| format!("More rows: {} {cursor}\n", leaf.flag("cursor"))));
    let more = cursor.map(|cursor| More::cursor(leaf.flag("cursor"), cursor));
    answer(out, Reply::list("rows", page).field("unit", unit).total(rows.len()).more(more), text, Event::Ran)
}

fn answer(out: &Out, reply: Reply<'_>, for_people: String, event: Event) -> Output {
    if !out.is_agent() {
        return Output { stdout: for_people, stderr: String::new(), code: 0, event };
    }
    let mut bytes = Vec::new();
    let code = out.write(reply, &mut bytes).map_or(1, i32::from);
    Output { stdout: String::from_utf8_lossy(&bytes).into_owned(), stderr: String::new(), code, event }
}

fn refuse(out: &Out, code: &str, message: &str) -> Output {
    if out.is_agent() {
        return answer(out, Failure::new(code).hint(message).into(), String::new(), Event::Error);
    }
    Output { stdout: String::new(), stderr: format!("error: {message}\n"), code: 1, event: Event::Error }
}
