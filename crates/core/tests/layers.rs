//! The modules of core import only from those above them in the table of `docs/ARCHITECTURE.md`.

use std::fs;
use std::path::Path;

/// The text of every source file under `folder`.
fn sources(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![fs::read_to_string(path).unwrap()] })
        .collect()
}

#[test]
fn the_table_lists_every_module_and_none_imports_from_a_later_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("../../docs/ARCHITECTURE.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Inside core")).unwrap();
    let modules: Vec<_> = section.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(fs::read_dir(root.join("src")).unwrap().count(), modules.len() + 1, "one folder each, and lib.rs");
    for (at, module) in modules.iter().enumerate() {
        for source in sources(&root.join("src").join(module)) {
            for later in &modules[at + 1..] {
                assert!(!source.contains(&format!("crate::{later}::")), "{module} imports from {later}");
            }
        }
    }
}
