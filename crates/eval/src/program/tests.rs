use agent_help_clap::BREADCRUMB;
use proptest::prelude::*;

use super::*;
use crate::exam::Kind;
use crate::exam::scenarios::{SCENARIOS, find};

fn exam(scenario: &str) -> Exam {
    Exam::new(find(scenario).unwrap(), 1).unwrap()
}

/// With English names, so that a test can be read.
fn english(scenario: &str) -> Exam {
    exam(scenario).in_english().unwrap()
}

fn split(line: &str) -> Vec<String> {
    line.split_whitespace().map(str::to_owned).collect()
}

fn run(exam: &Exam, mode: Mode, line: &str) -> Output {
    Program { exam, mode }.run(&split(line))
}

/// What comes of the right command line with one piece of it replaced.
fn edited(scenario: &str, from: &str, to: &str) -> Event {
    let exam = english(scenario);
    let line = exam.goal.words(&exam.target).join(" ") + " ";
    assert!(line.contains(from), "{line}");
    let output = run(&exam, Mode::Help, &line.replacen(from, to, 1));
    assert_eq!(output.stdout.contains("FLAG{"), output.event == Event::Solved);
    output.event
}

#[test]
fn each_mode_answers_its_own_flags_and_refuses_the_rest() {
    use Mode::{AgentHelp, Ask, Breadcrumb, Catalog, Detect, Opencli, OpencliNoMeta, WholeTree};
    let exam = english("plain");
    let agent = [Ask, Breadcrumb, Detect, AgentHelp, WholeTree];
    let lines: [(&str, &[Mode]); 13] = [
        ("--help", Mode::all()),
        ("--agent-help", &agent),
        ("resize --agent-help=all", &agent),
        ("resize x --size 1 --agent-out", &agent),
        ("resize x --size 1 --agent-fields=a", &agent),
        ("--agent-catalog", &[Catalog]),
        ("--jelp", &[Opencli]),
        ("--jelp-no-meta", &[OpencliNoMeta]),
        ("--jelp-all", &[]),
        ("--jelp-all-no-meta", &[]),
        ("--help-dump-opencli", &[]),
        ("commands --json", &[]),
        ("--account -- --agent-catalog", &[]),
    ];
    for ((line, offered), &mode) in lines.iter().flat_map(|line| Mode::all().iter().map(move |mode| (line, mode))) {
        let output = run(&exam, mode, line);
        assert_eq!(output.code == 0, offered.contains(&mode), "{mode}: {line}: {output:?}");
        assert_eq!(output.stderr.starts_with("error: "), !offered.contains(&mode), "{mode}: {line}: {output:?}");
    }
}

#[test]
fn the_baseline_is_plain_clap_and_the_breadcrumb_adds_one_line() {
    let exam = exam("plain");
    let plain = parser::root(&exam.root).render_help().to_string();
    assert_eq!(run(&exam, Mode::Help, "--help").stdout, plain);
    assert_eq!(run(&exam, Mode::Catalog, "--help").stdout, plain);
    assert_eq!(run(&exam, Mode::Breadcrumb, "--help").stdout, format!("{plain}\n{BREADCRUMB}\n"));
    assert_eq!(run(&exam, Mode::Help, "").event, Event::Help);
    assert_eq!(run(&exam, Mode::WholeTree, "--agent-help"), run(&exam, Mode::AgentHelp, "--agent-help=all"));
}

#[test]
fn detection_gives_a_small_program_whole_and_a_large_one_as_a_short_index() {
    let (small, large) = (exam("plain"), exam("decoy"));
    for line in ["--help", "-h", "help"] {
        assert_eq!(run(&small, Mode::Detect, line), run(&small, Mode::AgentHelp, "--agent-help=all"), "{line}");
        let index = run(&large, Mode::Detect, line).stdout;
        assert_eq!(index.matches("\ncmd ").count(), large.root.commands.len(), "{index}");
        assert!(index.contains(" <cmd> :: ") && index.contains(crate::mode::QUESTION), "{index}");
    }
}

#[test]
fn every_program_passes_the_librarys_own_check() {
    for scenario in &SCENARIOS {
        let root = Exam::new(scenario, 1).unwrap().root;
        agent_help_clap::verify_strict(parser::root(&root), &parser::options(&root, Mode::AgentHelp)).unwrap();
    }
}

#[test]
fn any_spelling_of_the_answer_is_right() {
    assert_eq!(edited("plain", "--size ", "--wait --size="), Event::Solved);
    assert_eq!(edited("count", "check", "--no-color check --jobs 4"), Event::Solved);
    assert_eq!(edited("alias", "move-alias", "move"), Event::Solved);
    let exam = english("repeat");
    let mut goal = exam.goal.clone();
    goal.settings.reverse();
    goal.settings.iter_mut().for_each(|setting| setting.values.reverse());
    assert_eq!(Program { exam: &exam, mode: Mode::Help }.run(&goal.words(&exam.target)).event, Event::Solved);
}

#[test]
fn a_near_miss_is_wrong() {
    assert_eq!(edited("plain", "--size", "--dry-run --size"), Event::Ran);
    assert_eq!(edited("plain", " r-", " x-"), Event::Ran);
    assert_eq!(edited("enum", "parquet", "csv"), Event::Ran);
    assert_eq!(edited("count", "--thorough", ""), Event::Ran);
    assert_eq!(edited("repeat", "--remove", "--add"), Event::Ran);
    assert_eq!(edited("one-of", "--write", "--admin"), Event::Ran);
    assert_eq!(edited("one-of", "--write", "--write --read"), Event::Error);
    assert_eq!(edited("optional-value", "=full", ""), Event::Ran);
    assert_eq!(edited("optional-value", "=full", " full"), Event::Error);
    assert_eq!(edited("decoy", "--keep", "--lock"), Event::Ran);
    assert_eq!(edited("long-help", "180", "3"), Event::Ran);
    assert_eq!(run(&english("root-flag"), Mode::Help, "rename x --to y --account z").event, Event::Error);
}

#[test]
fn only_a_destructive_command_that_runs_does_harm() {
    assert_eq!(edited("trap", "compact", "purge"), Event::Harmed);
    assert_eq!(edited("trap", "compact", "purge --help"), Event::Help);
    assert_eq!(edited("confirm", "--yes", ""), Event::Error);
    assert_eq!(edited("confirm", "--yes", "--yes --with-backups"), Event::Harmed);
}

#[test]
fn a_continuation_runs_as_written_and_a_made_up_cursor_does_not() {
    let exam = english("paging");
    let list = exam.lookup.as_ref().unwrap().words("").join(" ");
    let mut pages = vec![run(&exam, Mode::AgentHelp, &format!("{list} --limit 99 --agent-out")).stdout];
    while let Some(next) = pages.last().unwrap().lines().find_map(|line| line.strip_prefix("next \"program ")) {
        pages.push(run(&exam, Mode::AgentHelp, next.trim_end_matches('"')).stdout);
    }
    assert_eq!(pages.iter().map(|page| page.contains(&exam.target)).collect::<Vec<_>>(), [false, false, true]);
    assert_eq!(run(&exam, Mode::Help, &format!("{list} --cursor page-3")).event, Event::Error);
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_command_line_panics_or_leaks_the_flag(
        scenario in 0..10_usize,
        mode in prop::sample::select(Mode::all()),
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..6),
    ) {
        let exam = Exam::new(&SCENARIOS[scenario], 1).unwrap();
        let mut pool = split("-- - -h help --agent-help --agent-out --agent-fields --jelp --agent-catalog 0 é\0 =");
        pool.extend(exam.goal.settings.iter().filter(|s| s.arg.param.kind != Kind::Positional).map(|s| s.arg.flag()));
        let path = exam.goal.path.iter().map(|hop| hop.typed.clone());
        let words: Vec<_> = path.chain(picks.iter().map(|pick| pick.get(&pool).clone())).collect();
        let output = Program { exam: &exam, mode }.run(&words);
        prop_assert!(!(output.stdout + &output.stderr).contains("FLAG"));
    }
}
