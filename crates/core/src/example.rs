//! An author's example, as a whole command line.

use std::ffi::OsString;

use crate::program::Program;

/// `line` with the program's name in front, unless the author has already put it somewhere.
pub(crate) fn with_name(program: &Program, line: &str) -> String {
    let (line, name) = (line.trim(), program.typed_name());
    let after = |name: &str| line.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with(' '));
    let first = line.split(' ').next().unwrap_or_default();
    let sets_variable = first.contains('=') && !first.starts_with('-');
    let is_piped = [&name, &program.root.name].iter().any(|name| line.contains(&["| ", name].concat()));
    // A cargo plugin `cargo-foo` has a subcommand `foo`, and an example may start with that.
    let own_name = after(&program.root.name).filter(|_| program.root.find_command(first).is_none());
    if name.is_empty() || after(&name).is_some() || sets_variable || is_piped {
        line.to_owned()
    } else if let Some(rest) = own_name {
        [&name, rest].concat()
    } else {
        [&name, " ", line].concat().trim_end().to_owned()
    }
}

/// The words that a shell would give the program in `example`, after its name.
pub(crate) fn arguments(program: &Program, example: &str) -> Option<Vec<OsString>> {
    let words: Vec<OsString> = shlex::split(example)?.into_iter().map(OsString::from).collect();
    let after_name = |at: usize| {
        let declared = || words[at..].strip_prefix(&[OsString::from(&program.root.name)]);
        words[at..].strip_prefix(program.name.as_slice()).or_else(declared)
    };
    let is_operator = |word: &OsString| {
        ["|", "||", "&&", "&", ";", "<", "<<", "<<<", ">", ">>", "2>", "2>&1", "2>/dev/null"]
            .iter()
            .any(|op| word == op)
    };
    let arguments = (0..words.len()).find_map(after_name)?;
    Some(arguments.iter().take_while(|word| !is_operator(word)).cloned().collect())
}
