//! A subcommand's one-letter name.
//!
//! Older versions of argh have no field for it, and code that names a missing field does not
//! compile. So it is read from Debug text.

use argh::CommandInfoWithArgs;

#[allow(clippy::needless_update, unused_variables, reason = "only newer versions of argh have a further field")]
pub(crate) fn short_name(info: &CommandInfoWithArgs) -> Option<char> {
    let only_the_letter = CommandInfoWithArgs {
        name: "",
        description: "",
        examples: &[],
        flags: &[],
        notes: &[],
        commands: Vec::new(),
        positionals: &[],
        error_codes: &[],
        ..*info
    };
    // Few commands have a letter, and this costs far less than the text.
    if only_the_letter == CommandInfoWithArgs::default() {
        return None;
    }
    let text = format!("{only_the_letter:?}");
    let mut quoted = text.chars().skip_while(|&c| c != '\'').skip(1);
    // An escaped character takes more than one place between the quotes, and is no name.
    quoted.next().filter(|_| quoted.next() == Some('\''))
}
