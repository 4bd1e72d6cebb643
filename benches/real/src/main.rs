//! Reports the discovery cost of published programs, on the tasks of tldr-pages.

use std::error::Error;
use std::process::{Command, ExitCode};

use real::discovery::{Cost, Outcome, Player};
use real::tasks::{self, Task, Tasks};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: real [PROGRAM | --misses PROGRAM]

With no argument, prints the whole table. With a program, prints its row, or each task that took a further read.
Tasks are read from $CONFORMANCE_DIR/tldr, or else from $TLDR_DIR, the `pages` folder of a tldr-pages checkout.";

const TREES: [&str; 5] = ["jj", "uv", "pueue", "sqlx", "shpool"];
/// Never tune the ranking on these, or read their misses to change it: they show how it does on a new program.
const HELD_OUT: [&str; 4] = ["sqlx", "shpool", "ls", "sort"];
const SINGLE_COMMANDS: [&str; 2] = ["ls", "sort"];

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let result = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => print_table(),
        ["--misses", name] => print_misses(name),
        [name] if !name.starts_with('-') => print_row(name).map(drop),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = result {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn print_table() -> Result<()> {
    println!(
        "| Program | Commands | Tasks | `--help`, tokens | Index | Asking | Reads, `--help` | Reads, asking \
         | One read | First | Top 3 |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut trees = Vec::new();
    for name in TREES {
        trees.extend(print_row(name)?);
    }
    if !trees.is_empty() {
        let mean = |ratio: fn(&Ratios) -> f64| trees.iter().map(ratio).sum::<f64>() / trees.len() as f64;
        let (index, ask) = (mean(|tree| tree.index), mean(|tree| tree.ask));
        println!("| mean of the {} trees | | | | {index:.2} | **{ask:.2}** | | | | | |", trees.len());
    }
    // One process can load the messages of only one of the uutils.
    for name in SINGLE_COMMANDS {
        if !Command::new(std::env::current_exe()?).arg(name).status()?.success() {
            return Err(format!("{name} was not measured").into());
        }
    }
    Ok(())
}

/// A program's discovery cost on our routes, as a multiple of that with `--help`.
struct Ratios {
    index: f64,
    ask: f64,
}

/// Prints nothing on stdout for a program without tasks.
fn print_row(name: &str) -> Result<Option<Ratios>> {
    let (program, tasks) = load(name)?;
    let count = tasks.usable.len();
    if count == 0 {
        return Ok(None);
    }
    let [mut help, mut index, mut ask] = [Cost::default(); 3];
    let [mut one_read, mut first, mut top_three] = [0; 3];
    let mut is_ranked = false;
    let mut player = Player::new(program);
    for task in &tasks.usable {
        let outcome = player.play(task);
        help += outcome.help;
        index += outcome.index;
        ask += outcome.ask;
        one_read += usize::from(outcome.ask.reads == 1);
        first += usize::from(outcome.rank(task) == Some(0));
        top_three += usize::from(outcome.rank(task).is_some_and(|rank| rank < 3));
        is_ranked |= outcome.is_ranked;
    }
    let mean = |sum: usize| sum as f64 / count as f64;
    let share = |sum: usize| format!("{:.0}%", mean(sum) * 100.0);
    let against_help = |cost: Cost| cost.total() as f64 / help.total() as f64;
    let ratios = Ratios { index: against_help(index), ask: against_help(ask) };
    let cells = [
        if HELD_OUT.contains(&name) { format!("{name}, held out") } else { name.to_owned() },
        program.commands().iter().filter(|node| node.is_leaf).count().to_string(),
        format!("{count} of {}", count + tasks.left_out.len()),
        format!("{:.0}", mean(help.total())),
        format!("{:.2}", ratios.index),
        format!("**{:.2}**", ratios.ask),
        format!("{:.2}", mean(help.reads)),
        format!("{:.2}", mean(ask.reads)),
        share(one_read),
        if is_ranked { share(first) } else { "-".to_owned() },
        if is_ranked { share(top_three) } else { "-".to_owned() },
    ];
    println!("| {} |", cells.join(" | "));
    Ok(Some(ratios))
}

fn print_misses(name: &str) -> Result<()> {
    let (program, tasks) = load(name)?;
    let mut player = Player::new(program);
    for task in &tasks.usable {
        let outcome = player.play(task);
        if outcome.ask.reads > 1 {
            print_miss(name, task, &outcome);
        }
    }
    for line in &tasks.left_out {
        println!("left out: {line}");
    }
    Ok(())
}

fn print_miss(name: &str, task: &Task, outcome: &Outcome) {
    let commands = |in_full: bool| {
        let answered = outcome.answered.iter().filter(|(_, has_section)| *has_section == in_full);
        answered.map(|(path, _)| path.join(" ")).collect::<Vec<_>>().join(", ")
    };
    println!("{} ({} reads)", task.question, outcome.ask.reads);
    println!("  right:      {name} {}", task.path.join(" "));
    println!("  in full:    {}", commands(true));
    println!("  only named: {}", commands(false));
    println!("  no record:  {}\n", outcome.missing_flags.join(" "));
}

fn load(name: &str) -> Result<(real::Program, Tasks)> {
    let unknown = || format!("the programs are {}, {}", TREES.join(", "), SINGLE_COMMANDS.join(", "));
    let program = real::find(name).ok_or_else(unknown)?;
    let tasks = tasks::load(name, &program.clap().ok_or_else(unknown)?)?;
    if tasks.usable.is_empty() {
        eprintln!("{name} is skipped: neither CONFORMANCE_DIR nor TLDR_DIR leads to tasks for it");
    }
    Ok((program, tasks))
}
