//! How a child takes over the parent's run, at its own parse call.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::OnceLock;

use super::{Letter, Lines, Stage, arguments, is_our_flag, system};

/// What a child knows once it has its letter.
struct Resumed {
    /// The command line of the parse call that took the letter.
    taken_by: Vec<OsString>,
    lines: Lines,
    parent: system::Parent,
}

/// Set only in a child. It is a fact about the process, as its descriptors are: a program that
/// parses its command line twice must not start a child of its own the second time.
static RESUMED: OnceLock<Resumed> = OnceLock::new();

/// In a child, the command line to parse in the place of `argv`.
pub(crate) fn resume(argv: &[OsString]) -> Option<&'static Lines> {
    let resumed = match RESUMED.get() {
        Some(resumed) => resumed,
        None => take_letter(system::find_letter()?, argv)?,
    };
    (argv == resumed.taken_by || argv == resumed.lines.given).then_some(&resumed.lines)
}

#[cold]
fn take_letter(found: system::Found, argv: &[OsString]) -> Option<&'static Resumed> {
    let Letter { folder, is_shown, lines } = found.read()?;
    let real: Vec<_> = env::args_os().collect();
    let is_real = real.ends_with(arguments(argv)) && (argv.len() > 1 || real.len() <= 1);
    if is_shown && !is_real && !argv.iter().any(is_our_flag) {
        // The prelude is parsing a line of its own, such as defaults from a file.
        return None;
    }
    // Whatever the prelude has buffered must be out before the parent starts to keep the output.
    let _ = io::stdout().flush();
    // The folder is unknown if it has been deleted, and then the child has inherited it.
    let is_in_place = folder.as_os_str().is_empty() || env::current_dir().is_ok_and(|here| here == folder);
    let joined = found.join(if is_in_place { Stage::Parse } else { Stage::Astray });
    let Some(parent) = joined.ok().filter(|_| is_in_place || env::set_current_dir(folder).is_ok()) else {
        // The parent has died or has sent this child away, so nothing may run.
        std::process::exit(1)
    };
    Some(RESUMED.get_or_init(|| Resumed { taken_by: argv.to_vec(), lines, parent }))
}

/// In a child, tells the parent to pass on what is printed as it is.
pub(crate) fn answer_directly() {
    if let Some(resumed) = RESUMED.get() {
        resumed.parent.tell(Stage::Answer);
    }
}
