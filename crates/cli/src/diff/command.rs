//! Changes to a command itself.

use std::collections::{BTreeMap, BTreeSet};

use super::change::{Log, is_now, shown};
use super::parameter;
use super::tree::Node;
use crate::catalog::{Command, Effect, Group};

pub(super) fn compare(before: Node<'_>, after: Node<'_>, log: &mut Log<'_>) {
    let (old, new) = (before.command, after.command);
    names(old, new, log);
    availability(old, new, log);
    risks(old, new, log);
    confirmation(old, after, log);
    preview(old, after, log);
    exit_codes(old, new, log);
    groups(before, after, log);
    parameter::compare_args(before, after, log);
    parameter::compare_flags(before, after, log);
    if (&old.summary, &old.description, &old.examples) != (&new.summary, &new.description, &new.examples) {
        log.keeps("text-changed", "its description or examples changed");
    }
    if old.notes != new.notes {
        log.keeps("text-changed", "its notes changed");
    }
}

fn names(old: &Command, new: &Command, log: &mut Log<'_>) {
    if old.path.last() != new.path.last() {
        log.keeps("renamed", format_args!("it is now `{}`, and the old name is an alias", new.path.join(" ")));
    }
    let spellings = |command| spellings(command, new);
    log.members((&spellings(old), &spellings(new)), ["alias-removed", "alias-added"], "the command");
}

/// The words that reach `command`, but for the one that is its name in `latest`.
fn spellings<'a>(command: &'a Command, latest: &Command) -> BTreeSet<&'a String> {
    command.aliases.iter().chain(command.path.last()).filter(|&word| Some(word) != latest.path.last()).collect()
}

fn availability(old: &Command, new: &Command, log: &mut Log<'_>) {
    let message = format_args!("it {} runnable without a subcommand", is_now(new.runnable));
    log.level((!old.runnable, !new.runnable), ["not-runnable", "now-runnable"], message);
    let message = format_args!("it {} interactive", is_now(new.interactive));
    log.level((old.interactive, new.interactive), ["now-interactive", "not-interactive"], message);
    let message = format_args!("it {} agent-friendly", is_now(new.agent_friendly));
    log.level((!old.agent_friendly, !new.agent_friendly), ["not-agent-friendly", "now-agent-friendly"], message);
}

fn risks(old: &Command, new: &Command, log: &mut Log<'_>) {
    let ((old_rank, was), (new_rank, is)) = (danger(old), danger(new));
    let message = format_args!("its effect was {was} and is now {is}");
    log.level((old_rank, new_rank), ["more-dangerous", "less-dangerous"], message);
    let ((old_rank, was), (new_rank, is)) = (auth(old), auth(new));
    log.level((old_rank, new_rank), ["needs-auth", "less-auth"], format_args!("auth was {was} and is now {is}"));
}

/// Undeclared must not read as safe, so it ranks just below the worst.
fn danger(command: &Command) -> (u8, &'static str) {
    match (command.effect, command.destructive) {
        (Some(Effect::Destructive), _) | (_, Some(true)) => (3, "destructive"),
        (None, None) => (2, "undeclared"),
        (None, Some(false)) => (1, "not destructive"),
        (Some(Effect::Write), _) => (1, "write"),
        (Some(Effect::Read), _) => (0, "read"),
    }
}

fn auth(command: &Command) -> (u8, &'static str) {
    match command.requires_auth {
        Some(true) => (2, "needed"),
        None => (1, "undeclared"),
        Some(false) => (0, "not needed"),
    }
}

fn confirmation(old: &Command, after: Node<'_>, log: &mut Log<'_>) {
    let was = old.confirm.as_deref().map(|flag| latest_name(flag, after));
    let is = after.command.confirm.as_deref();
    if was != is {
        // Losing it breaks too: a call that used to be refused would now destroy.
        log.breaks("confirm-changed", format_args!("its confirming flag was {} and is now {}", shown(was), shown(is)));
    }
}

/// Losing it breaks even where the flag stays, since nothing then promises that the call only reads.
fn preview(old: &Command, after: Node<'_>, log: &mut Log<'_>) {
    let was = old.preview.as_deref().map(|flag| latest_name(flag, after));
    match (was, after.command.preview.as_deref()) {
        (None, Some(is)) => log.keeps("preview-added", format_args!("{is} now previews it")),
        (Some(was), None) => log.breaks("preview-removed", format_args!("{was} no longer previews it")),
        (Some(was), Some(is)) if was != is => {
            log.breaks("preview-changed", format_args!("its preview flag was `{was}` and is now `{is}`"));
        }
        _ => {}
    }
}

/// A renamed flag is the same flag while its old name is an alias.
fn latest_name<'a>(flag: &'a str, after: Node<'a>) -> &'a str {
    after.parameter(flag).map_or(flag, |flag| &flag.name)
}

fn exit_codes(old: &Command, new: &Command, log: &mut Log<'_>) {
    let [was, is] = [old, new].map(|command| -> BTreeMap<_, _> {
        command.exit_codes.iter().map(|exit| (exit.code, &exit.description)).collect()
    });
    let codes = (&was.keys().collect(), &is.keys().collect());
    log.members(codes, ["exit-code-removed", "exit-code-added"], "the list of exit codes");
    for (code, _) in was.iter().filter(|(code, meaning)| is.get(code).is_some_and(|now| now != *meaning)) {
        log.keeps("text-changed", format_args!("the description of exit code {code} changed"));
    }
}

fn groups(before: Node<'_>, after: Node<'_>, log: &mut Log<'_>) {
    let list = |group: &Group| group.members.iter().map(String::as_str).collect::<Vec<_>>().join(", ");
    for group in &after.command.groups {
        if group.required && !was_required(group, before, after) {
            log.breaks("newly-required", format_args!("one of {} is now required", list(group)));
        }
        if group.exclusive && !was_exclusive(group, before, after) {
            log.breaks("new-conflict", format_args!("only one of {} may now be given", list(group)));
        }
    }
    for group in &before.command.groups {
        let is_lifted = group.required && !was_required(group, after, before)
            || group.exclusive && !was_exclusive(group, after, before);
        if is_lifted {
            log.keeps("rule-lifted", format_args!("the rule on {} is looser", list(group)));
        }
    }
}

/// The members of a group of `here` that `there` has too, by the names that it gives them.
fn shared<'a>(group: &Group, there: Node<'a>, here: Node<'_>) -> BTreeSet<&'a String> {
    let members = group.members.iter().filter_map(|name| here.parameter(name));
    members.filter_map(|member| parameter::counterpart(member, there)).map(|member| &member.name).collect()
}

/// Whether every call that `there` accepts gives one of the members.
fn was_required(group: &Group, there: Node<'_>, here: Node<'_>) -> bool {
    let members = shared(group, there, here);
    let implies = |other: &Group| other.required && other.members.iter().all(|name| members.contains(name));
    members.iter().filter_map(|name| there.parameter(name)).any(|member| member.required)
        || there.command.groups.iter().any(implies)
}

/// Whether no call that `there` accepts gives two of the members.
fn was_exclusive(group: &Group, there: Node<'_>, here: Node<'_>) -> bool {
    let members = shared(group, there, here);
    let implies = |other: &Group| other.exclusive && members.iter().all(|&name| other.members.contains(name));
    let all_conflict = || members.iter().all(|a| members.iter().all(|b| a == b || parameter::conflict(there, a, b)));
    there.command.groups.iter().any(implies) || all_conflict()
}
