//! The catalog and OpenCLI.

use agent_help_clap::{Annotate, Annotations, Effect, Metadata, OpenCli, Options, Surface};
use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgGroup, Command};
use serde_json::{Value, json};

use crate::{number, option, run, said, switch};

fn tool() -> Command {
    let scan = Command::new("scan")
        .about("Scan files")
        .visible_alias("s")
        .args([
            Arg::new("paths").required(true).num_args(1..).help("What to scan"),
            option("level")
                .short('l')
                .default_value("low")
                .value_parser([PossibleValue::new("low").help("Quick"), PossibleValue::new("old").hide(true)]),
            option("token").env("TOOL_TOKEN").default_value("SENTINEL"),
            switch("color"),
            switch("no-color"),
            switch("debug").hide(true),
        ])
        .group(ArgGroup::new("colors").args(["color", "no-color"]))
        .effect(Effect::Read)
        .requires_auth(true)
        .output("Findings")
        .example("scan src")
        .exit_code(3, "Findings");
    let verbose = option("verbose").action(ArgAction::Count).global(true);
    let shell = Command::new("shell").interactive(true).hide(true);
    Command::new("tool").about("A tool").subcommand_required(true).arg(verbose).subcommands([
        scan,
        Command::new("push"),
        shell,
    ])
}

fn json(command: &Command, line: &str) -> Value {
    serde_json::from_str(&said(command, line)).unwrap()
}

#[test]
fn the_catalog() {
    let options =
        Options::new().version("1.2.3").annotations(|| Annotations::new().shape("Findings", r#"{"type": "array"}"#));
    let catalog = agent_help_clap::catalog(tool(), &options).unwrap();
    insta::assert_snapshot!(catalog.replace("{\"path\"", "\n{\"path\"").replace("{\"name\"", "\n  {\"name\""));
    for flag in [&["--agent-catalog"][..], &["commands", "--json"], &["--verbose", "commands", "--json"]] {
        let exit = agent_help_clap::try_get_matches_from(tool(), [&["tool"], flag].concat(), &options).unwrap_err();
        assert_eq!(exit.stdout(), catalog);
    }
}

#[test]
fn a_subcommands_catalog_has_it_and_its_ancestors() {
    let catalog = json(&tool(), "tool push --agent-catalog");
    let paths: Vec<_> = catalog["commands"].as_array().unwrap().iter().map(|command| &command["path"]).collect();
    assert_eq!(paths, [&json!([]), &json!(["push"])]);
}

#[test]
fn a_program_keeps_its_own_commands_word() {
    let line = "tool commands --json";
    assert!(run(&tool().subcommand(Command::new("commands").arg(switch("json"))), line).is_ok());
    assert!(run(&Command::new("tool").args([Arg::new("query"), switch("json")]), line).is_ok());
    assert!(run(&tool().allow_external_subcommands(true), line).is_ok());
    for refusing in [tool().subcommand(Command::new("commands")), Command::new("tool").arg(Arg::new("query"))] {
        assert!(run(&refusing, line).unwrap_err().stderr().contains("unexpected argument '--json'"));
    }
}

#[test]
fn the_catalog_stores_a_global_once() {
    let size = |commands: usize, globals: usize| {
        let flags = (0..globals).map(|n| Arg::new(format!("g{n}")).long(format!("global-{n}")).global(true));
        let children = (0..commands).map(|n| Command::new(format!("c{n}")).arg(number("limit")));
        said(&Command::new("tool").args(flags).subcommands(children), "tool --agent-catalog").len()
    };
    assert_eq!(size(500, 30) - size(500, 0), size(5, 30) - size(5, 0));
}

#[test]
fn opencli() {
    let document = agent_help_clap::opencli(tool(), &Options::new(), &OpenCli::new()).unwrap();
    assert_eq!(document, said(&tool(), "tool --jelp"));
    insta::assert_snapshot!(
        document.replace("{\"name\":\"-", "\n  {\"name\":\"-").replace("\"commands\"", "\n\"commands\"")
    );
    let form = OpenCli::new().metadata(Metadata::None).version("9").opencli_version("0.2");
    let custom: Value =
        serde_json::from_str(&agent_help_clap::opencli(tool(), &Options::new(), &form).unwrap()).unwrap();
    assert_eq!((&custom["opencli"], &custom["info"]["version"]), (&json!("0.2"), &json!("9")));
}

#[test]
fn jelps_six_flags() {
    for (flag, title, metadata, injected) in [
        ("--jelp", "tool scan", true, false),
        ("--jelp-pretty", "tool scan", true, false),
        ("--jelp-no-meta", "tool scan", false, false),
        ("--jelp-all", "tool scan", true, true),
        ("--jelp-all-commands", "tool", true, false),
        ("--jelp-all-no-meta", "tool", false, false),
    ] {
        let line = format!("tool scan {flag}");
        let text = said(&tool(), &line);
        assert_eq!(json(&tool(), &line)["info"]["title"], title, "{flag}");
        assert_eq!(
            (text.contains("\"metadata\""), text.contains("jelp.injected_options")),
            (metadata, injected),
            "{flag}"
        );
        assert_eq!(text.lines().count() > 1, flag == "--jelp-pretty");
        assert!(text.contains("--verbose") && !text.contains("SENTINEL"), "{text}");
    }
}

#[test]
fn jelp_before_a_subcommand_describes_the_root_unless_the_order_is_inverted() {
    assert_eq!(json(&tool(), "tool --jelp scan")["info"]["title"], "tool");
    let inverted =
        agent_help_clap::try_get_matches_from(tool(), ["tool", "--jelp", "scan"], &Options::new().inverted_order(true));
    assert!(inverted.unwrap_err().stdout().contains(r#""title":"tool scan""#));
}

#[test]
fn help_dump_has_the_whole_tree_under_a_root_command() {
    let document = json(&tool(), "tool scan --help-dump-opencli");
    assert_eq!(document["command"]["name"], "tool");
    assert_eq!(document["command"]["commands"], json(&tool(), "tool --jelp")["commands"]);
    assert!(document.get("commands").is_none());
}

#[test]
fn a_surface_that_is_off_is_the_parsers_again() {
    for (surface, words) in [
        (Surface::Catalog, &["--agent-catalog"][..]),
        (Surface::CommandsJson, &["commands", "--json"]),
        (Surface::Jelp, &["--jelp-all"]),
        (Surface::HelpDumpOpenCli, &["--help-dump-opencli"]),
    ] {
        let argv = [&["tool"], words].concat();
        let exit = agent_help_clap::try_get_matches_from(tool(), &argv, &Options::new().without(surface)).unwrap_err();
        assert_eq!(exit.stderr(), tool().try_get_matches_from(&argv).unwrap_err().to_string());
    }
}
