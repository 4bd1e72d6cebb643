//! Files and standard input, as text.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use crate::trouble::Trouble;

/// The path that stands for standard input.
pub(crate) const STDIN: &str = "-";

/// Input is held in memory, and a device or a pipe may never end.
const LARGEST_MIB: u64 = 256;

/// What messages call the input at `path`.
pub(crate) fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub(crate) fn read(path: &Path) -> Result<String, Trouble> {
    bytes(path).and_then(text).map_err(|trouble| trouble.about(&name(path)))
}

pub(crate) fn text(bytes: Vec<u8>) -> Result<String, Trouble> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        let message = format!("line {line} is not UTF-8 text: this is binary, or in another encoding");
        Trouble::new("not_text", message, "write it as UTF-8")
    })
}

fn bytes(path: &Path) -> Result<Vec<u8>, Trouble> {
    let unreadable = |error: io::Error| Trouble::new("unreadable", error.to_string(), "give the path of a file");
    let source: Box<dyn Read> = if path != Path::new(STDIN) {
        Box::new(File::open(path).map_err(unreadable)?)
    } else if io::stdin().is_terminal() {
        return Err(Trouble::new("no_input", "nothing is piped in", "name a file, or pipe in a program's output"));
    } else {
        Box::new(io::stdin())
    };
    let (mut bytes, largest) = (Vec::new(), LARGEST_MIB << 20);
    if source.take(largest + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > largest {
        let message = format!("it is larger than {LARGEST_MIB} MiB");
        return Err(Trouble::new("too_large", message, "give one page, reply or catalog"));
    }
    Ok(bytes)
}
