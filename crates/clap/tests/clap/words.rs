//! A page has the author's words, and everything that a caller needs.

use agent_help_clap::{Annotate, Options};
use clap::builder::PossibleValue;
use clap::{Arg, Command};

use crate::{option, run, said, switch};

#[test]
fn no_unit_warning_or_later_paragraph_is_lost() {
    let texts = [
        "How long to wait for the server (in milliseconds)",
        "How many of the backups to keep; 0 deletes them all",
        "Skip the check of certificates - INSECURE, never use in production",
        "DANGER. Deletes every record.",
        "Löscht z. B. alle Dateien",
    ];
    let flags = ["a", "b", "c", "d", "e"].into_iter().zip(texts).map(|(name, text)| switch(name).help(text));
    let mode = option("mode").value_parser([PossibleValue::new("hard").help("Drops your changes")]);
    let load = Command::new("load").about("Load the rows\n\nThe rows come on stdin.").args(flags).arg(mode);
    let load = load.arg(switch("f").help("Empty the cache\nThis cannot be undone"));
    for question in ["", "=all", "='load rows'"] {
        let page = said(&Command::new("tool").subcommand(load.clone()), &format!("tool load --agent-help{question}"));
        let others = [
            "Load the rows ¶ The rows come on stdin.",
            "Drops your changes",
            "Empty the cache ¶ This cannot be undone",
        ];
        for text in texts.into_iter().chain(others) {
            assert!(page.contains(&format!(" :: {text}\n")), "{text}\n{page}");
        }
    }
}

#[test]
fn a_note_is_on_every_page_however_long() {
    let flags = (0..60)
        .map(|n| Arg::new(format!("flag{n}")).long(format!("flag{n}")).help("One thing.\n\nAnd another. ".repeat(4)));
    let tail =
        Command::new("tail").about("Follow the log").args(flags).note("Never returns; pipe it into {program} load.");
    let tool = Command::new("tool").subcommand(tail);
    for line in ["tail --agent-help", "--agent-help", "--agent-help=all", "--agent-help='follow a log'"] {
        assert!(
            said(&tool, &format!("tool {line}")).contains(" :: Never returns; pipe it into tool load.\n"),
            "{line}"
        );
    }
}

#[test]
fn headings_value_syntax_and_a_replaced_help_are_kept() {
    let install = Command::new("install").args([
        Arg::new("tool").value_name("TOOL@VERSION").required(true),
        option("map").value_name("FROM:TO"),
        switch("old").help_heading("Deprecated"),
    ]);
    let custom = Command::new("custom").override_help("Use: tool custom KEY=VALUE\n\nEach pair sets a field.");
    let tool = Command::new("tool").subcommands([install, custom]);
    let expected = "ah2 tool install\nuse tool install <TOOL@VERSION> [--map FROM:TO] [--old]\n\
        arg tool_version:str req as=TOOL@VERSION :: _\nflag --map:str opt as=FROM:TO :: _\n\
        note heading=Deprecated\nflag --old:bool opt :: _\n";
    assert_eq!(said(&tool, "tool install --agent-help"), expected);
    let page = said(&tool, "tool custom --agent-help");
    assert!(page.contains("\nnote :: Use: tool custom KEY=VALUE ¶ Each pair sets a field.\n"), "{page}");
}

#[test]
fn positionals_go_by_their_index() {
    let cp =
        Command::new("cp").args([Arg::new("dest").index(2).required(true), Arg::new("src").index(1).required(true)]);
    assert!(said(&cp, "cp --agent-help").contains("\nuse cp <src> <dest>\n"));
}

#[test]
fn a_confirming_flag_of_the_root_is_described_and_no_flag_has_two_records() {
    let global = |name| switch(name).global(true).help("From above");
    let drop = Command::new("drop").destructive(true).arg(switch("quiet").help("Its own"));
    let db = Command::new("db").arg(switch("quiet")).subcommand(drop);
    let tool =
        Command::new("tool").args([global("yes"), global("color")]).confirm_with("--yes").subcommand_required(true);
    let page = said(&tool.subcommand(db.subcommand_required(true)), "tool db drop --agent-help");
    let records = "note inherited=--color\nflag --quiet:bool opt :: Its own\nflag --yes:bool opt :: From above\n";
    assert!(page.ends_with(records), "{page}");
}

#[test]
fn a_groups_use_and_cmd_lines_join_into_a_valid_command() {
    let db = Command::new("db").subcommand_required(true).arg(Arg::new("name").required(true));
    let tool =
        Command::new("tool").subcommand(db.subcommand(Command::new("drop").arg(Arg::new("table").required(true))));
    let index = said(&tool, "tool db --agent-help");
    let line = |prefix| index.lines().find_map(|line| line.strip_prefix(prefix)).unwrap().split(" :: ").next().unwrap();
    let joined = line("use ").replace("<cmd>", line("cmd "));
    assert_eq!(joined, "tool db <name> drop <table>");
    assert!(run(&tool, &joined).is_ok());
    agent_help_clap::verify(tool, &Options::new()).unwrap();
}
