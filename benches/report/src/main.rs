//! Prints every cost beside its peer. Name sections to print only those, or run `weigh PARSER TIER` for one
//! size. Needs Linux, valgrind and GNU time.

mod compile_time;
mod footprint;
mod measure;

use measure::{Build, Result, Run};

type Section = fn() -> Result<()>;

const SECTIONS: [(&str, Section); 6] = [
    ("size", footprint::size),
    ("build", footprint::debug_build),
    ("ordinary", ordinary),
    ("help", help),
    ("json", json),
    ("scaling", scaling),
];

/// Its words are in every command's summary and flags, so that no command is ruled out cheaply.
const QUESTION: &str = "--agent-help=apply the pending changes in one region and print at most five rows";

const SMALL: &str = "0,5";
const LARGE: &str = "20,10";
const FLAT: &str = "0,200";

/// The parser, the tree as a reader knows it, the program and its shape.
const TREES: [(&str, &str, &str, &str); 9] = [
    ("clap", "5", "clap", SMALL),
    ("clap", "200", "clap", LARGE),
    ("clap", "200, no groups", "clap", FLAT),
    ("argh", "5", "argh-small", SMALL),
    ("argh", "200", "argh-large", LARGE),
    ("bpaf", "5", "bpaf", SMALL),
    ("bpaf", "200", "bpaf", LARGE),
    ("pico-args", "5", "pico", SMALL),
    ("pico-args", "200", "pico", LARGE),
];

fn main() -> Result<()> {
    compile_time::stand_in_for_rustc()?;
    let args: Vec<String> = std::env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == "weigh") {
        let word = |index: usize| args.get(index).map_or("", String::as_str);
        return footprint::one(word(1), word(2));
    }
    if let Some(unknown) = args.iter().find(|arg| SECTIONS.iter().all(|(name, _)| name != arg)) {
        return Err(format!("no section `{unknown}`; there are {}", SECTIONS.map(|(name, _)| name).join(", ")).into());
    }
    for (name, section) in
        SECTIONS.into_iter().filter(|(name, _)| args.is_empty() || args.iter().any(|arg| arg == name))
    {
        println!("## {name}\n");
        section()?;
        println!();
    }
    Ok(())
}

/// The words that reach a command in the middle of the tree.
fn path(shape: &str) -> &'static [&'static str] {
    if shape.starts_with("0,") { &["daax"] } else { &["kaax", "daax"] }
}

fn run<'a>(program: &'a str, shape: &'a str, args: &'a [&'a str]) -> Run<'a> {
    Run { program, shape, args, annotated: None }
}

/// `12345.0` as `12,345`.
fn with_commas(number: f64) -> String {
    let mut text = format!("{number:.0}");
    let mut end = text.len();
    while end > 3 + usize::from(number < 0.0) {
        end -= 3;
        text.insert(end, ',');
    }
    text
}

fn ordinary() -> Result<()> {
    let [bare, usual, bridged] = ["", "adapter", "bridge"].map(Build::new);
    let (bare, usual, bridged) = (bare?, usual?, bridged?);
    println!("| Parser | Commands | Bare | Added | Annotated by path | By attributes | With `bridge` |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (parser, commands, program, shape) in TREES {
        let args = [path(shape), &["--limit", "5", "--force", "target"]].concat();
        let added = |build: &Build, annotated| -> Result<String> {
            let run = Run { annotated, ..run(program, shape, &args) };
            let added = build.steady_instructions(run)? - bare.steady_instructions(run)?;
            Ok(format!("{} ({:.1}%)", with_commas(added), added / bare.instructions(run)? * 100.0))
        };
        let before = with_commas(bare.instructions(run(program, shape, &args))?);
        let (plain, by_path, bridge) = (added(&usual, None)?, added(&usual, Some("path"))?, added(&bridged, None)?);
        let attributes = if parser == "clap" { added(&usual, Some("attributes"))? } else { "-".to_owned() };
        println!("| {parser} | {commands} | {before} | {plain} | {by_path} | {attributes} | {bridge} |");
    }
    Ok(())
}

fn help() -> Result<()> {
    let (bare, usual) = (Build::new("")?, Build::new("adapter")?);
    println!(
        "| Parser | Commands | One command, against its `--help` | The index, against the root's `--help` |\n|---|---|--:|--:|"
    );
    for (parser, commands, program, shape) in TREES {
        // Bare pico-args has no help to speak of, so it is the help printed from the description.
        let human = if parser == "pico-args" { &usual } else { &bare };
        let ratio = |path: &[&str]| -> Result<f64> {
            let [agent, person] = ["--agent-help", "--help"].map(|flag| [path, &[flag]].concat());
            Ok(usual.instructions(run(program, shape, &agent))? / human.instructions(run(program, shape, &person))?)
        };
        println!("| {parser} | {commands} | {:.2} | {:.2} |", ratio(path(shape))?, ratio(&[])?);
    }
    Ok(())
}

fn json() -> Result<()> {
    let (peers, usual) = (Build::new("peers")?, Build::new("adapter")?);
    println!(
        "| Parser | Commands | Catalog, times faster than `clap_usage` | OpenCLI, the same | Asking, against the catalog |"
    );
    println!("|---|---|--:|--:|--:|");
    for (parser, commands, program, shape) in TREES {
        let peer = peers.instructions(run("usage", shape, &[]))?;
        let [catalog, opencli, asking] =
            ["--agent-catalog", "--jelp", QUESTION].map(|flag| usual.instructions(run(program, shape, &[flag])));
        let catalog = catalog?;
        println!(
            "| {parser} | {commands} | {:.1} | {:.1} | {:.2} |",
            peer / catalog,
            peer / opencli?,
            asking? / catalog
        );
    }
    Ok(())
}

fn scaling() -> Result<()> {
    let usual = Build::new("adapter")?;
    println!("| Ten times the | Answer | Instructions | Peak heap |\n|---|---|--:|--:|");
    let cases: [(&str, &str, &str, &[&str]); 12] = [
        ("commands, 200 to 2,000", LARGE, "200,10", &["--agent-help"]),
        ("commands", LARGE, "200,10", &[QUESTION]),
        ("commands", LARGE, "200,10", &["--agent-catalog"]),
        ("commands", LARGE, "200,10", &["--jelp"]),
        ("commands, no groups", FLAT, "0,2000", &["--agent-help"]),
        ("commands, no groups", FLAT, "0,2000", &[QUESTION]),
        ("commands, no groups", FLAT, "0,2000", &["--agent-catalog"]),
        ("flags, 100 to 1,000", "0,5,100", "0,5,1000", &["daax", "--agent-help"]),
        ("flags", "0,5,100", "0,5,1000", &[QUESTION]),
        ("flags", "0,5,100", "0,5,1000", &["--agent-help=all"]),
        ("flags", "0,5,100", "0,5,1000", &["--agent-catalog"]),
        ("flags", "0,5,100", "0,5,1000", &["--jelp"]),
    ];
    for (what, small, large, args) in cases {
        let [small, large] = [small, large].map(|shape| Run { annotated: Some("path"), ..run("clap", shape, args) });
        let (time, heap) = (
            usual.instructions(large)? / usual.instructions(small)?,
            usual.peak_heap(large)? / usual.peak_heap(small)?,
        );
        let answer = args[args.len() - 1].replace(QUESTION, "--agent-help=\"...\"");
        println!("| {what} | `{answer}` | {time:.1} | {heap:.1} |");
    }
    Ok(())
}
