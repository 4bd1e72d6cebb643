//! Our own flags.

use std::ffi::OsString;

use crate::model::{AGENT_YES, Settings, Surface};
use crate::text;

pub(crate) const AGENT_HELP: &str = "--agent-help";
pub(crate) const AGENT_OUT: &str = "--agent-out";
pub(crate) const AGENT_FIELDS: &str = "--agent-fields";
pub(crate) const AGENT_ROWS: &str = "--agent-rows";
const AGENT_CHECK: &str = "--agent-check";
const AGENT_CATALOG: &str = "--agent-catalog";
const HELP_DUMP: &str = "--help-dump-opencli";

/// How much an OpenCLI document says beyond OpenCLI's own fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "json"), expect(unreachable_pub, reason = "exported only with OpenCLI"))]
pub enum Metadata {
    /// Nothing.
    None,
    /// What a caller needs: types, defaults, environment names, repeats, groups, effects.
    #[default]
    Useful,
    /// That, how the parser reads each argument, and the flags that this library adds.
    All,
}

/// What one of our flags asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Request {
    Help,
    Catalog,
    Jelp { metadata: Metadata, is_pretty: bool, is_whole_tree: bool },
    HelpDump,
    Out,
    Fields,
    Rows,
    Check,
    Yes,
}

impl Request {
    #[inline(never)]
    pub(crate) fn of(word: &str, settings: &Settings) -> Option<Self> {
        let has_out = cfg!(feature = "out");
        match text::split(word, b'=') {
            (AGENT_HELP, _) => Some(Self::Help),
            (AGENT_OUT, None) if has_out => Some(Self::Out),
            (AGENT_FIELDS, _) if has_out => Some(Self::Fields),
            (AGENT_ROWS, _) if has_out => Some(Self::Rows),
            (AGENT_CHECK, None) if has_out => Some(Self::Check),
            (AGENT_YES, None) if has_out => Some(Self::Yes),
            (AGENT_CATALOG, None | Some("pretty")) if settings.offers(Surface::Catalog) => Some(Self::Catalog),
            (HELP_DUMP, None) if settings.offers(Surface::HelpDumpOpenCli) => Some(Self::HelpDump),
            _ if settings.offers(Surface::Jelp) => Self::of_jelp(word.strip_prefix("--jelp")?),
            _ => None,
        }
    }

    fn of_jelp(ending: &str) -> Option<Self> {
        let (metadata, is_pretty, is_whole_tree) = match ending {
            "" => (Metadata::Useful, false, false),
            "-pretty" => (Metadata::Useful, true, false),
            "-no-meta" => (Metadata::None, false, false),
            "-all" => (Metadata::All, false, false),
            "-all-commands" => (Metadata::Useful, false, true),
            "-all-no-meta" => (Metadata::None, false, true),
            _ => return None,
        };
        Some(Self::Jelp { metadata, is_pretty, is_whole_tree })
    }

    /// Whether it is answered without parsing the program's words.
    pub(crate) fn describes(self) -> bool {
        matches!(self, Self::Help | Self::Catalog | Self::Jelp { .. } | Self::HelpDump)
    }
}

/// Each of our flags that this program answers: its name, the name of its value, and what it does.
#[cfg(feature = "json")]
pub(crate) fn offered_flags(settings: &Settings) -> impl Iterator<Item = [&'static str; 3]> {
    const FLAGS: &str = "--agent-help||Print dense help for an agent\n\
        --agent-out||Print the result or the error as records\n\
        --agent-fields|FIELDS|Keep only these columns of the result\n\
        --agent-rows|ROWS|Keep only these rows of the result\n\
        --agent-check||Check the command line and run nothing\n\
        --agent-catalog||Print the command catalog as JSON\n\
        --help-dump-opencli||Print OpenCLI JSON with a root command\n\
        --jelp\n--jelp-pretty\n--jelp-no-meta\n--jelp-all\n--jelp-all-commands\n--jelp-all-no-meta";
    let rows = text::parts(FLAGS, b'\n').map(|row| {
        let mut fields = text::parts(row, b'|');
        ["", "", "Print OpenCLI JSON"].map(|otherwise| fields.next().unwrap_or(otherwise))
    });
    rows.filter(|[flag, ..]| Request::of(flag, settings).is_some())
}

/// The only work that an ordinary run does: could any word be ours?
#[inline]
pub(crate) fn may_hold_request(argv: &[OsString], settings: &Settings) -> bool {
    let is_ours = |word: &OsString| {
        let bytes = word.as_encoded_bytes();
        let is_alike = bytes.starts_with(b"--agent-") || bytes.starts_with(b"--jelp") || bytes.starts_with(b"--help-");
        is_alike && Request::of(&word.to_string_lossy(), settings).is_some()
    };
    argv.iter().any(is_ours) || asks_for_commands(argv, settings)
}

/// Whether the line ends with `commands --json`.
#[inline]
pub(crate) fn asks_for_commands(argv: &[OsString], settings: &Settings) -> bool {
    settings.offers(Surface::CommandsJson)
        && matches!(argv, [.., commands, json] if commands == "commands" && json == "--json")
}
