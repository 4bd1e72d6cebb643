//! Every `console` block in the README and the manual is run, and must show what it prints.

use std::path::Path;

use crate::shell::Shell;

/// The pages whose transcripts use only the examples.
const PAGES: [&str; 4] = ["README.md", "docs/IMPLEMENTATION_GUIDES.md", "docs/FORMAT.md", "docs/CATALOG.md"];

#[test]
fn the_docs_show_what_the_programs_print() {
    for page in PAGES {
        let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page)).unwrap();
        let blocks: Vec<_> = text.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(!blocks.is_empty(), "{page} has no transcript");
        for block in blocks {
            let shell = Shell::new();
            for entry in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, shown) = entry.split_once('\n').unwrap_or((entry, ""));
                assert_eq!(
                    shell.run(&format!("{{ {command}; }} 2>&1")).stdout.trim_end(),
                    shown.trim_end(),
                    "{page}: {command}"
                );
            }
        }
    }
}
