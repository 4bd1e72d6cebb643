//! The command line, with what clap cannot know said beside it.

use std::path::PathBuf;

use agent_help_clap::{Annotate, Effect, Type};
use clap::{Parser, Subcommand, ValueEnum, ValueHint};

/// Keep snapshots of a folder
#[derive(Parser)]
#[command(name = "shelf")]
pub(crate) struct Cli {
    /// The folder that holds the snapshots
    #[arg(long, global = true, env = "SHELF_DIR", default_value = ".shelf")]
    pub(crate) shelf: PathBuf,
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make, list and delete snapshots
    #[command(subcommand)]
    Snapshot(Snapshot),
    /// Look at the files inside a snapshot
    #[command(subcommand)]
    File(File),
    /// Copy the files of a snapshot back into a folder
    ///
    /// A file that already exists is left alone, unless --overwrite is given.
    #[command(effect = Effect::Write, output = "Names", confirm_with = "--yes")]
    #[command(flag_effect("--overwrite", Effect::Destructive))]
    Restore {
        /// The snapshot to copy from
        name: String,
        /// The folder to copy into, which is made if it is missing
        #[arg(long)]
        to: PathBuf,
        /// Replace the files that already exist
        #[arg(long, help_heading = "Dangerous")]
        overwrite: bool,
        /// Confirm that files may be replaced
        #[arg(long, help_heading = "Dangerous")]
        yes: bool,
    },
    /// List the files that were added, removed or changed between two snapshots
    #[command(effect = Effect::Read, output = "Changes")]
    Diff {
        /// The earlier snapshot
        old: String,
        /// The later snapshot
        new: String,
    },
    /// List the files of a folder that differ from a snapshot
    #[command(effect = Effect::Read, output = "Changes")]
    Status {
        /// The snapshot to compare with
        name: String,
        /// The folder as it is now
        folder: PathBuf,
    },
    /// Run a program with a snapshot as its working folder
    #[command(note = "The program's own output and exit code are passed on.")]
    Exec {
        /// The snapshot to work in
        name: String,
        /// The program and its arguments
        #[arg(required = true, num_args = 1.., trailing_var_arg = true, value_hint = ValueHint::CommandWithArguments)]
        program: Vec<String>,
    },
}

#[derive(Subcommand)]
pub(crate) enum Snapshot {
    /// Copy a folder into a new snapshot
    #[command(effect = Effect::Write, output = "Names", value_type("name", Type::Id))]
    Create {
        /// The folder to copy, without its symbolic links
        folder: PathBuf,
        /// What to call the snapshot
        name: String,
        /// Leave out the files whose path ends with this, such as .log
        #[arg(long, value_name = "ENDING")]
        exclude: Vec<String>,
    },
    /// List the snapshots, with the number of files and bytes in each
    #[command(effect = Effect::Read, output = "Snapshots", visible_alias = "ls")]
    List {
        /// Which come first
        #[arg(long, default_value = "oldest")]
        order: Order,
    },
    /// Give a snapshot another name
    #[command(effect = Effect::Write, output = "Names")]
    Rename {
        /// Its name now
        old: String,
        /// Its new name, which no other snapshot may have
        new: String,
    },
    /// Make a second snapshot with the same files, to work in without changing the first
    #[command(effect = Effect::Write, output = "Names")]
    Copy {
        /// The snapshot to copy
        old: String,
        /// What to call the copy
        new: String,
    },
    /// Delete one snapshot
    #[command(confirm_with = "--agent-yes", output = "Names", visible_alias = "rm")]
    Remove {
        /// The snapshot to delete
        name: String,
    },
    /// Delete old snapshots, and keep the newest
    #[command(confirm_with = "--yes", preview_with = "--dry-run", output = "Names")]
    #[command(example = "snapshot prune --keep 3 --dry-run")]
    Prune {
        /// How many to keep; 0 deletes them all
        #[arg(long, default_value_t = 5)]
        keep: usize,
        /// Only list what would be deleted
        #[arg(long, conflicts_with = "yes")]
        dry_run: bool,
        /// Confirm the deletion
        #[arg(long)]
        yes: bool,
    },
}

#[derive(Subcommand)]
pub(crate) enum File {
    /// List the files of a snapshot, with their sizes in bytes
    #[command(effect = Effect::Read, output = "Files", visible_alias = "ls")]
    List {
        /// The snapshot to look in
        name: String,
    },
    /// Find the lines that hold some text, in every file of a snapshot
    #[command(effect = Effect::Read, output = "Lines")]
    Search {
        /// The snapshot to look in
        name: String,
        /// The text to find, which is not a pattern
        text: String,
    },
    /// Print the first lines of one file of a snapshot
    #[command(effect = Effect::Read, output = "Lines")]
    Head {
        /// The snapshot to look in
        name: String,
        /// The file's path, as `file list` gives it
        path: PathBuf,
        /// How many lines to print
        #[arg(long, default_value_t = 10)]
        lines: usize,
    },
    /// Show which snapshots hold a file, and its size in each
    #[command(effect = Effect::Read, output = "Files")]
    History {
        /// The file's path, as `file list` gives it
        path: PathBuf,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Order {
    /// In the order in which they were made
    Oldest,
    /// Those with the most bytes first
    Largest,
}
