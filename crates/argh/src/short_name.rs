//! A subcommand's one-letter name.
//!
//! Older versions of argh have no field for it, and code that names a missing field does not
//! compile. So it is read from the start of the command's Debug text.

use std::fmt::{self, Write};

use argh::CommandInfoWithArgs;

pub(crate) fn short_name(info: &CommandInfoWithArgs) -> Option<char> {
    let mut start = Start(String::new());
    // The error is the writer's own, which spares the rest of the text.
    let _ = write!(start, "{info:?}");
    let mut backwards = start.0.strip_suffix("', description")?.chars().rev();
    // No letter is shown as `'\0'`, with two characters between the quotes.
    backwards.next().filter(|_| backwards.next() == Some('\''))
}

/// The text up to the field after the short name.
struct Start(String);

impl Write for Start {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.0.push_str(piece);
        if self.0.ends_with(", description") { Err(fmt::Error) } else { Ok(()) }
    }
}
