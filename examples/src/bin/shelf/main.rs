//! Snapshots of a folder: a program with too many commands for one page, and some that destroy.

mod cli;
mod store;

use std::io::Write;
use std::path::Path;
use std::process::{self, ExitCode};
use std::{fs, io};

use agent_help_clap::{Failure, Reply};
use serde::Serialize;

use cli::{Cli, Command, File, Order, Snapshot};
use store::{Store, copy, files};

/// One row of any result. A column that no row has is left out.
#[derive(Default, Serialize)]
struct Row {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    files: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

impl Row {
    fn of(name: impl AsRef<Path>) -> Self {
        Self { name: name.as_ref().display().to_string(), ..Self::default() }
    }
}

fn main() -> ExitCode {
    let (cli, out) = agent_help_clap::parse::<Cli>();
    match Store::open(cli.shelf).and_then(|store| run(store, cli.command)) {
        Ok((kind, rows)) if out.is_agent() => out.send(Reply::list(kind, rows)),
        Err(error) if out.is_agent() => out.send(Failure::from(error)),
        Ok((_, rows)) => {
            // A reader that has gone away wants no more rows.
            let _ = rows.into_iter().try_for_each(|Row { name, files, bytes, text }| {
                let cells = [Some(name), files.map(|n| n.to_string()), bytes.map(|n| n.to_string()), text];
                writeln!(io::stdout(), "{}", cells.into_iter().flatten().collect::<Vec<_>>().join("\t"))
            });
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

type Rows = io::Result<(&'static str, Vec<Row>)>;

fn run(store: Store, command: Command) -> Rows {
    match command {
        Command::Snapshot(command) => snapshot(store, command),
        Command::File(command) => file(&store, command),
        Command::Restore { name, to, overwrite, .. } => {
            let folder = store.folder(&name)?;
            let mut paths = files(&folder)?;
            paths.retain(|path| overwrite || !to.join(path).exists());
            copy(&paths, &folder, &to).map(|()| ("restored", paths.iter().map(Row::of).collect()))
        }
        Command::Diff { old, new } => changes(&store.folder(&old)?, &store.folder(&new)?),
        Command::Status { name, folder } => changes(&store.folder(&name)?, &folder),
        Command::Exec { name, program } => {
            let status =
                process::Command::new(&program[0]).args(&program[1..]).current_dir(store.folder(&name)?).status()?;
            process::exit(status.code().unwrap_or(1))
        }
    }
}

fn snapshot(mut store: Store, command: Snapshot) -> Rows {
    match command {
        Snapshot::Create { folder, name, exclude } => {
            store.create(&name, &folder, &exclude).map(|()| ("created", vec![Row::of(name)]))
        }
        Snapshot::Rename { old, new } => store.rename(&old, &new).map(|()| ("renamed", vec![Row::of(new)])),
        Snapshot::Copy { old, new } => {
            store.create(&new, &store.folder(&old)?, &[]).map(|()| ("created", vec![Row::of(new)]))
        }
        Snapshot::Remove { name } => store.remove(&name).map(|()| ("deleted", vec![Row::of(name)])),
        Snapshot::List { order } => {
            let mut rows = Vec::new();
            for name in &store.names {
                let sizes = sizes(&store.folder(name)?)?;
                rows.push(Row {
                    files: Some(sizes.len()),
                    bytes: Some(sizes.iter().filter_map(|row| row.bytes).sum()),
                    ..Row::of(name)
                });
            }
            if order == Order::Largest {
                rows.sort_by_key(|row| std::cmp::Reverse(row.bytes));
            }
            Ok(("snapshots", rows))
        }
        Snapshot::Prune { keep, dry_run, .. } => {
            let old = store.names[..store.names.len().saturating_sub(keep)].to_vec();
            old.iter().filter(|_| !dry_run).try_for_each(|name| store.remove(name))?;
            Ok((if dry_run { "would_delete" } else { "deleted" }, old.iter().map(Row::of).collect()))
        }
    }
}

fn file(store: &Store, command: File) -> Rows {
    match command {
        File::List { name } => Ok(("files", sizes(&store.folder(&name)?)?)),
        File::Search { name, text } => {
            let (folder, mut rows) = (store.folder(&name)?, Vec::new());
            for path in files(&folder)? {
                rows.extend(
                    lines(&folder, &path)?.into_iter().filter(|row| row.text.iter().any(|line| line.contains(&text))),
                );
            }
            Ok(("lines", rows))
        }
        File::Head { name, path, lines: count } => {
            Ok(("lines", lines(&store.folder(&name)?, &path)?.into_iter().take(count).collect()))
        }
        File::History { path } => {
            let size = |name: &String| Some(store.folder(name).ok()?.join(&path).metadata().ok()?.len());
            Ok((
                "copies",
                store.names.iter().filter_map(|name| Some(Row { bytes: Some(size(name)?), ..Row::of(name) })).collect(),
            ))
        }
    }
}

fn changes(old: &Path, new: &Path) -> Rows {
    let mut paths = [files(old)?, files(new)?].concat();
    paths.sort();
    paths.dedup();
    let change = |path: &Path| match (fs::read(old.join(path)), fs::read(new.join(path))) {
        (Ok(before), Ok(after)) => (before != after).then_some("changed"),
        (before, _) => Some(if before.is_ok() { "removed" } else { "added" }),
    };
    let row = |path: &Path| Some(Row { text: Some(change(path)?.to_owned()), ..Row::of(path) });
    Ok(("changes", paths.iter().filter_map(|path| row(path)).collect()))
}

/// The lines of one file of a snapshot.
fn lines(folder: &Path, path: &Path) -> io::Result<Vec<Row>> {
    let row = |line: &str| Row { text: Some(line.to_owned()), ..Row::of(path) };
    Ok(String::from_utf8_lossy(&fs::read(folder.join(path))?).lines().map(row).collect())
}

fn sizes(folder: &Path) -> io::Result<Vec<Row>> {
    let row = |path| Ok(Row { bytes: Some(folder.join(&path).metadata()?.len()), ..Row::of(path) });
    files(folder)?.into_iter().map(row).collect()
}

#[test]
fn agent_help_is_true() {
    agent_help_clap::verify(<Cli as clap::CommandFactory>::command(), &agent_help_clap::Options::new()).unwrap();
}
