//! The program that every parser implements: a tree of like commands, which all list two rows.
//!
//! `SHAPE=groups,commands,flags` sizes the tree, and `ANNOTATED=path` or `=attributes` annotates every
//! command.

mod text;

use std::process::ExitCode;

pub use text::{COMMAND, FLAGS, GROUP, TARGET};

/// With no groups, the commands stand at the top.
#[derive(Clone, Copy)]
pub struct Shape {
    pub groups: usize,
    pub commands: usize,
    pub flags: usize,
}

impl Shape {
    pub fn from_env() -> Self {
        let text = std::env::var("SHAPE").unwrap_or_default();
        let mut numbers = text.split(',').filter_map(|number| number.parse().ok());
        let mut next = |default| numbers.next().unwrap_or(default);
        Self { groups: next(0), commands: next(5), flags: next(FLAGS.len()) }
    }

    /// Each flag of a command: its name without dashes, its description, whether it takes a value.
    pub fn flags(self) -> impl Iterator<Item = (&'static str, &'static str, bool)> {
        (0..self.flags).map(|n| {
            let (flag, about, takes_value) = FLAGS[n % FLAGS.len()];
            (if n < FLAGS.len() { &flag[2..] } else { name(n) }, about, takes_value)
        })
    }
}

pub fn name(n: usize) -> &'static str {
    &include_str!(concat!(env!("OUT_DIR"), "/names.txt"))[n * 4..][..4]
}

/// Read with or without the library, so that both pay for the look-up.
pub fn annotated() -> Option<std::ffi::OsString> {
    std::hint::black_box(std::env::var_os("ANNOTATED"))
}

pub fn clap_tree(shape: Shape, annotate: Option<fn(clap::Command) -> clap::Command>) -> clap::Command {
    use clap::{Arg, ArgAction, Command};
    // Opaque, so that the tree is built by the same code with and without the library.
    let annotate = std::hint::black_box(annotate);
    let flag = |(long, about, takes_value): (&'static str, &'static str, bool)| {
        Arg::new(long).long(long).help(about).action(if takes_value { ArgAction::Set } else { ArgAction::SetTrue })
    };
    let leaf = |n| {
        let target = Arg::new("target").required(true).help(TARGET);
        let leaf = Command::new(name(n)).about(COMMAND).arg(target).args(shape.flags().map(flag));
        if let Some(annotate) = annotate { annotate(leaf) } else { leaf }
    };
    let parent = |name| Command::new(name).about(GROUP).subcommand_required(true);
    match shape.groups {
        0 => parent("tool").subcommands((0..shape.commands).map(leaf)),
        groups => {
            parent("tool").subcommands((0..groups).map(|n| parent(name(n)).subcommands((0..shape.commands).map(leaf))))
        }
    }
}

#[derive(serde::Serialize)]
struct Row {
    id: u64,
    name: &'static str,
    ready: bool,
}

const ROWS: [Row; 2] = [Row { id: 1, name: "first", ready: true }, Row { id: 2, name: "second", ready: false }];

pub fn print_rows<T>(parsed: T) -> ExitCode {
    std::hint::black_box(parsed);
    std::hint::black_box(&ROWS).iter().for_each(|row| println!("{} {} {}", row.id, row.name, row.ready));
    ExitCode::SUCCESS
}

#[cfg(feature = "adapter")]
pub fn answer<T>((parsed, out): (T, agent_help_core::Out)) -> ExitCode {
    if out.is_agent() {
        out.send(agent_help_core::Reply::list("rows", std::hint::black_box(&ROWS)))
    } else {
        print_rows(parsed)
    }
}

#[cfg(feature = "adapter")]
pub fn options(shape: Shape, annotated: bool) -> agent_help_core::Options {
    use agent_help_core::{Annotations, Effect, Facts, Options};
    if !annotated {
        return Options::new();
    }
    Options::new().annotations(move || {
        let groups = (0..shape.groups.max(1)).map(|n| if shape.groups == 0 { "" } else { name(n) });
        let paths = groups.flat_map(|group| (0..shape.commands).map(move |n| [group, name(n)].join(" ")));
        paths.fold(Annotations::new(), |all, path| all.command(path, Facts::new().effect(Effect::Read).output("Rows")))
    })
}
