use super::*;
use crate::model::{Choice, Command, Syntax, Type};
use crate::tree::Tree;

const ROOMS: [&str; 12] =
    ["attic", "cellar", "garage", "garden", "hall", "kitchen", "loft", "office", "pantry", "porch", "shed", "study"];

/// Too large to be given whole: the same four commands for each room.
fn house() -> Command {
    let group = |room: &str| {
        let colour = Arg::option("--colour", Type::Str).about("The colour of the walls");
        Command::new(room).about(format!("Look after the {room}")).subcommands([
            Command::new("sweep").about(format!("Sweep the floor of the {room}")),
            Command::new("paint").alias("decorate").about(format!("Paint the {room}")).arg(colour),
            Command::new("heat").about(format!("Warm the {room} up")),
            Command::new("keys").about(format!("Say who can unlock the {room}")),
            Command::new("flood").about("Let the river in").hidden(true),
        ])
    };
    let flags = [("--quiet", "Make no noise"), ("--invoice", "Send a bill afterwards")];
    let root = flags.into_iter().map(|(name, about)| Arg::switch(name).about(about).global(true));
    root.fold(Command::new("house"), Command::arg).subcommands(ROOMS.map(group))
}

fn ask(root: Command, question: &str) -> String {
    answer(&mut Tree::of(root, Syntax::GNU).path(&[]), question, "")
}

fn count(page: &str, start: &str) -> usize {
    page.lines().filter(|line| line.starts_with(start)).count()
}

#[test]
fn a_clear_winner_gets_the_one_page_and_few_runners_up() {
    let page = ask(house(), "sweep the kitchen floor");
    assert!(page.starts_with("ah2 house kitchen sweep "), "{page}");
    assert_eq!((count(&page, "ah2 "), count(&page, "cmd ")), (1, FEWEST_RUNNERS_UP), "{page}");
}

#[test]
fn a_near_tie_gets_a_page_too() {
    let page = ask(house(), "sweep the kitchen or the pantry");
    assert!(page.contains("ah2 house kitchen sweep ") && page.contains("ah2 house pantry sweep "), "{page}");
}

#[test]
fn a_command_with_a_term_that_the_best_lacks_is_offered() {
    let page = ask(house(), "paint the shed walls in some colour, and unlock it");
    assert!(page.starts_with("ah2 house shed paint ") && page.contains("shed keys "), "{page}");
}

#[test]
fn the_alias_in_a_question_is_on_the_page_and_on_a_runner_up() {
    let page = ask(house(), "decorate the loft");
    assert!(page.starts_with("ah2 house loft paint alias=decorate "), "{page}");
    let page = ask(house(), "decorate");
    assert!(page.contains(" paint [--colour str] alias=decorate :: "), "{page}");
    assert!(!ask(house(), "paint the loft").contains("alias="));
}

#[test]
fn a_flag_of_the_program_is_described_if_it_matches_and_else_named() {
    let page = ask(house(), "sweep the hall and send a bill");
    assert!(page.contains("\nflag --invoice:bool opt :: Send a bill afterwards\nnote flags=--quiet :: named only\n"));
}

#[test]
fn a_hidden_command_is_no_match() {
    assert!(ask(house(), "flood river").starts_with("ah1 house :: _\nnote no match for the question\n"));
}

#[test]
fn on_a_long_page_a_weak_match_with_many_values_is_only_named() {
    let values = (0..80).map(|n| Choice::new(format!("tone{n}")).about("One of the many tones on the chart"));
    let root = Command::new("paint")
        .arg(Arg::option("--coats", Type::Int).about("How many coats of paint"))
        .arg(Arg::option("--tone", Type::Str).about("The tone of the paint").choices(values));
    let page = ask(root.clone(), "two coats of paint");
    assert!(page.contains("\nflag --coats:") && page.contains("\nnote flags=--tone :: named only\n"), "{page}");
    assert!(ask(root, "which tones are there").contains("\nnote --tone tone79 :: "));
}
