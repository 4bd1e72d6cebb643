//! The peer for the catalog and OpenCLI: `clap_usage`'s export of the same tree.

use std::io::Write;

fn main() -> std::io::Result<()> {
    let mut text = Vec::new();
    clap_usage::generate(&mut subjects::clap_tree(subjects::Shape::from_env(), None), "tool", &mut text);
    std::io::stdout().write_all(&text)?;
    // The library exits without dropping the tree, so the peer does too.
    std::process::exit(0)
}
