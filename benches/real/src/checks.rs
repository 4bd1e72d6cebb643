//! What has to hold for every published program. Each of these panics on failure.

use std::collections::BTreeSet;

use agent_help_testkit::invocation::{Subject, line, list, parameters, path, text};
use agent_help_testkit::schema::{assert_covers, checked_catalog, checked_opencli};
use agent_help_testkit::{answer, linted, mutation};

use crate::{Node, Program, count_tokens};

/// Values for the arguments whose parsers want more than `1`.
const SAMPLES: [(&str, &str); 3] = [("shell", "bash"), ("--config", "a=b"), ("name", "a")];

/// Defines the tests of one program. `$refused` lists each command whose `use` line the parser
/// refuses, because of a rule that it does not publish.
#[macro_export]
macro_rules! tests_of {
    ($module:ident, $name:literal, $refused:expr) => {
        mod $module {
            fn program() -> real::Program {
                real::find($name).unwrap()
            }

            #[test]
            fn every_page_has_each_visible_argument_and_no_hidden_one() {
                real::checks::pages(&program());
            }

            #[test]
            fn use_lines_pass_the_real_parser() {
                let expected: &[&str] = &$refused;
                assert_eq!(real::checks::refused_use_lines(&program()), expected);
            }

            #[test]
            fn errors_name_the_right_culprit() {
                real::checks::mutations(&program());
            }

            #[test]
            fn the_catalog_is_valid_and_whole() {
                real::checks::catalog(&program());
            }

            #[test]
            #[ignore = "needs CONFORMANCE_DIR"]
            fn opencli_is_valid_and_whole() {
                real::checks::opencli(&program());
            }
        }
    };
}

/// Every command is named on the index and has a page, which has exactly its visible arguments.
pub fn pages(program: &Program) {
    let page = |path: &[String], flag| linted(program.page(path, flag).expect("the command answers"));
    let index = page(&[], "--agent-help");
    let nodes = program.commands();
    let root_flags = visible(program, &nodes[0]);
    for node in &nodes {
        page(&node.path, "--agent-help=all");
        let text = page(&node.path, "--agent-help");
        let mut shown = described(&text);
        // An index that has no room for records still names its flags in `use`.
        if !node.is_leaf {
            shown.extend(text.lines().filter(|line| line.starts_with("use ")).flat_map(flags_in));
            shown.remove("--agent-out");
        }
        let wanted = visible(program, node);
        let is_on_index = |name: &&String| !node.path.is_empty() && root_flags.contains(*name) && index.contains(*name);
        let missing: Vec<_> = wanted.difference(&shown).filter(|name| !is_on_index(name)).collect();
        let is_declared = |name: &&String| node.clap.is_none() && !name.starts_with('-') || root_flags.contains(*name);
        let extra: Vec<_> = shown.difference(&wanted).filter(|name| !is_declared(name)).collect();
        assert!(missing.is_empty() && extra.is_empty(), "missing {missing:?}, extra {extra:?} in\n{text}");
        assert!(
            !node.is_leaf || node.path.is_empty() || lists(&index, &node.path),
            "{:?} is not on the index",
            node.path
        );
    }
}

/// Whether a `cmd` record gives the path, whole or as a name in a folded group.
fn lists(index: &str, path: &[String]) -> bool {
    let (name, group) = path.split_last().expect("not the root");
    index.lines().filter_map(|line| line.strip_prefix("cmd ")).any(|line| {
        let mut words = line.split(' ');
        group.iter().all(|step| words.next() == Some(step))
            && words.next().is_some_and(|word| word.split(['<', '>', '[', ']', '|']).any(|word| word == name))
    })
}

/// The arguments that the parser shows: by clap's getters, or else by the flags in `--help`.
fn visible(program: &Program, node: &Node) -> BTreeSet<String> {
    let Some(command) = &node.clap else {
        let help = program.page(&node.path, "--help").expect("the command answers --help");
        // A declared flag starts its line, at most a few spaces in; descriptions stand further right.
        let terms =
            help.lines().filter(|line| line.trim_start().starts_with('-') && line.len() - line.trim_start().len() <= 8);
        let names = terms.filter_map(|line| flags_in(line.trim_start().split("  ").next()?).take(2).last());
        return names.filter(|name| !["--help", "--version"].contains(&name.as_str())).collect();
    };
    let is_own = |arg: &&clap::Arg| {
        use clap::ArgAction::{Help, HelpLong, HelpShort, Version};
        !arg.is_hide_set() && !matches!(arg.get_action(), Help | HelpLong | HelpShort | Version)
    };
    let name = |arg: &clap::Arg| match (arg.get_long(), arg.get_short()) {
        (Some(long), _) => format!("--{long}"),
        (None, Some(short)) => format!("-{short}"),
        (None, None) => {
            let name = arg.get_value_names().map_or(arg.get_id().as_str(), |names| names[0].as_str());
            let words = name.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("_").to_lowercase()
        }
    };
    command.get_arguments().filter(is_own).map(name).collect()
}

fn described(page: &str) -> BTreeSet<String> {
    let heads = page.lines().filter_map(|line| line.strip_prefix("flag ").or(line.strip_prefix("arg ")));
    heads.filter_map(|head| head.split(':').next()).map(str::to_owned).collect()
}

fn flags_in(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| word.starts_with('-') && !word.ends_with('-')).map(str::to_owned)
}

/// The commands for which the least that `use` asks for is refused.
pub fn refused_use_lines(program: &Program) -> Vec<String> {
    let run = |words: &[String]| program.run(words);
    let subject = Subject::new(&run, &SAMPLES);
    let refused = subject.runnable().filter_map(|command| {
        let exit = run(&line(&subject.least(command))).err()?;
        println!("{:?}: {}{}", line(&subject.least(command)), exit.stdout(), exit.stderr());
        Some(path(command).join(" "))
    });
    refused.collect()
}

/// At least 99% of errors name the right culprit, and the median error is at most 50 tokens.
pub fn mutations(program: &Program) {
    // uv has thousands of flags, and its parser is built anew for each line.
    let step = if program.name == "uv" { 23 } else { 1 };
    let grades = mutation::grade_one_in(step, &Subject::new(&|words| program.run(words), &SAMPLES));
    let mut sizes: Vec<_> = grades.errors.iter().map(|error| count_tokens(error)).collect();
    sizes.sort_unstable();
    let (median, rate) = (sizes[sizes.len() / 2], grades.rate() * 100.0);
    println!("| {} | {} | {rate:.1}% | {} | {median} |", program.name, sizes.len(), grades.retries);
    grades.wrong.iter().for_each(|wrong| println!("{wrong}"));
    assert!(rate >= 99.0 && median <= 50);
}

/// The catalog fits its schema and has every visible command and argument.
pub fn catalog(program: &Program) {
    let catalog = checked_catalog(&|flag| answer(program.run(&[flag])));
    let commands = list(&catalog["commands"]);
    let nodes = program.commands();
    assert_eq!(
        commands.iter().map(path).collect::<Vec<_>>(),
        nodes.iter().map(|node| node.path.clone()).collect::<Vec<_>>()
    );
    for node in &nodes {
        let on_path = commands.iter().filter(|command| node.path.starts_with(&path(command)));
        let held = on_path.flat_map(|command| {
            parameters(command).filter(move |parameter| path(command) == node.path || parameter["global"] == true)
        });
        let held: BTreeSet<_> = held.map(|parameter| text(&parameter["name"])).collect();
        assert!(visible(program, node).is_subset(&held), "{:?}: {held:?}", node.path);
    }
}

/// Each OpenCLI document fits the published schema and has all that the catalog has.
pub fn opencli(program: &Program) {
    let print = |flag: &str| answer(program.run(&[flag]));
    let catalog = checked_catalog(&print);
    checked_opencli(&print).iter().for_each(|root| assert_covers(root, &catalog));
}
