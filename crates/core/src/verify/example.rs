//! An author's example, as the words that a shell would pass.

use crate::text::is_one_of;
use crate::tree::Tree;

const OPERATORS: &str = "| || && & ; < << <<< > >> 2> 2>&1 2>/dev/null";

/// The words after the program's name.
pub(super) fn arguments(tree: &Tree, example: &str) -> Option<Vec<String>> {
    let words = shlex::split(example)?;
    let name: Vec<_> = tree.name.split_whitespace().map(str::to_owned).collect();
    let after_name = |at: usize| {
        words[at..].strip_prefix(&*name).or_else(|| words[at..].strip_prefix(std::slice::from_ref(&tree.root.name)))
    };
    let arguments = (0..words.len()).find_map(after_name)?;
    Some(arguments.iter().take_while(|word| !is_one_of(word, OPERATORS)).cloned().collect())
}
