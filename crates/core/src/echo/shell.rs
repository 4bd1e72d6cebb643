//! Words as sh, PowerShell and cmd all read them.

use std::env;
use std::path::Path;

use crate::model::FirstWord;
use crate::scan::Line;
use crate::text::{self, append, concat, has_any};
use crate::tree::Tree;

/// Appends a space and `word`, or fails if no spelling means the same in every shell.
#[inline(never)]
pub(super) fn push_word(command: &mut String, word: &str) -> Option<()> {
    // Each of these is expanded inside double quotes by one of the shells. PowerShell also takes
    // curly quotes for straight ones, and older versions of it drop an empty argument.
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2018}'..='\u{201f}' | '\u{2028}' | '\u{2029}');
    if word.is_empty() || has_any(word, "$`\\\"%!") || word.chars().any(is_unsafe) {
        return None;
    }
    let quote = if is_bare(word) { "" } else { "\"" };
    append(command, &concat(&[if command.is_empty() { "" } else { " " }, quote, word, quote]));
    Some(())
}

fn is_bare(word: &str) -> bool {
    // PowerShell parts `-a.b` and `-a:b` in two, and zsh expands `=a`.
    let is_parameter = word.starts_with('-') && !word.starts_with("--") && has_any(word, ".:=");
    !is_parameter
        && !word.starts_with('=')
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./:=+".contains(&byte))
}

/// What to type to start this very program: its name, or the path that it was called by.
pub(super) fn program(tree: &Tree, line: &Line) -> Option<String> {
    let called = line.argv.first().filter(|_| tree.first > 0).map_or(Path::new(""), Path::new);
    let is_by_path = called.parent().is_some_and(|folder| !folder.as_os_str().is_empty());
    // A name of several words is that of a plugin, which its host finds and starts by a path.
    let is_plugin = has_any(&tree.name, " ");
    let name = if is_by_path && !is_plugin && !is_found_by_name(called) {
        called.to_str()?
    } else if tree.syntax.first_word == FirstWord::Applet {
        called.file_stem()?.to_str()?
    } else {
        &tree.name
    };
    // PowerShell takes a quoted name for a string to print.
    let is_runnable = if is_plugin { text::parts(name, b' ').all(is_bare) } else { is_bare(name) };
    is_runnable.then(|| concat(&[name]))
}

/// Whether a shell that is given only the file's name would start this file.
fn is_found_by_name(file: &Path) -> bool {
    let (folders, name) = (env::var_os("PATH").unwrap_or_default(), file.file_name().unwrap_or_default());
    env::split_paths(&folders)
        .map(|folder| folder.join(name))
        .find(|found| found.is_file())
        .is_some_and(|found| found == file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_bare_or_in_double_quotes_or_refused() {
        let typed = |word| {
            let mut command = String::new();
            push_word(&mut command, word).map(|()| command)
        };
        for word in ["n_1", "--to=a/b.txt", "-5", "2027-01-06"] {
            assert_eq!(typed(word).as_deref(), Some(word));
        }
        for word in ["a b", "a,b", "@x", "-1.5", "*", "~", "a;b", "é"] {
            assert_eq!(typed(word), Some(format!("\"{word}\"")));
        }
        for word in ["", "$x", r"C:\me", "50%", "hi!", "“a”", "a\nb"] {
            assert_eq!(typed(word), None, "{word}");
        }
    }
}
