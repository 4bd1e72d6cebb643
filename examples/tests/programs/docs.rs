//! The manual shows only what runs: its transcripts are run, and its code is taken from the build.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::Shell;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// The text of each file with that extension at or under `paths`.
fn files(paths: &[&str], extension: &str) -> Vec<(PathBuf, String)> {
    let mut pending: Vec<_> = paths.iter().map(|path| root().join(path)).collect();
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|own| own == extension) {
            let text = fs::read_to_string(&path).unwrap();
            found.push((path, text));
        }
    }
    found
}

fn pages() -> Vec<(PathBuf, String)> {
    files(&["README.md", "CHANGELOG.md", "docs", ".agents"], "md")
}

/// Every fenced block in `language`, with the page that it is on.
fn blocks(language: &str) -> Vec<(PathBuf, String)> {
    let fence = format!("```{language}\n");
    let mut blocks = Vec::new();
    for (page, text) in pages() {
        let bodies = text.split(&fence).skip(1).filter_map(|rest| rest.split("```").next());
        blocks.extend(bodies.map(|body| (page.clone(), body.to_owned())));
    }
    assert!(!blocks.is_empty(), "the manual has no {language}");
    blocks
}

#[test]
fn transcripts_show_what_the_programs_print() {
    for (page, block) in blocks("console") {
        let shell = Shell::new();
        for entry in format!("\n{block}").split("\n$ ").skip(1) {
            let (command, shown) = entry.split_once('\n').unwrap_or((entry, ""));
            let printed = shell.run(&format!("{{ {command}; }} 2>&1")).stdout;
            assert_eq!(printed.trim_end(), shown.trim_end(), "{}: {command}", page.display());
        }
    }
}

/// A line that is only `// ...` stands for code that was left out.
#[test]
fn code_is_an_excerpt_of_code_that_compiles() {
    let unindented = |code: &str| code.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let sources: Vec<_> = files(&["examples", "crates"], "rs").iter().map(|(_, code)| unindented(code)).collect();
    for (page, block) in blocks("rust") {
        let pieces: Vec<_> = block.split("// ...\n").map(unindented).collect();
        let holds_all = |source: &String| pieces.iter().all(|piece| source.contains(piece));
        assert!(sources.iter().any(holds_all), "{}: no source file has\n{block}", page.display());
    }
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages().into_iter().chain(files(&["llms.txt"], "txt")) {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("https://")) {
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}
