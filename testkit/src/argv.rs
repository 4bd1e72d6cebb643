//! Awkward command lines, for the property that a run without our flags is the parser's own.

use std::ffi::OsString;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// A seeded run of this many cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Our own flags.
pub const OURS: [&str; 7] = [
    "--agent-help",
    "--agent-help=all",
    "--agent-out",
    "--agent-fields=id",
    "--agent-catalog",
    "--jelp",
    "--help-dump-opencli",
];

const AWKWARD: [&str; 16] = [
    "",
    "-",
    "--",
    "-h",
    "--help",
    "help",
    "--version",
    "-5",
    "=",
    "--=",
    "-é",
    "a b",
    "--agent",
    "--agent-outer",
    "x",
    "7",
];

/// Up to `most` words: the program's own, awkward ones, and some that are not UTF-8.
pub fn words(own: &[&'static str], most: usize) -> impl Strategy<Value = Vec<OsString>> + use<> {
    let word = prop_oneof![
        12 => proptest::sample::select(own.to_vec()).prop_map(OsString::from),
        4 => proptest::sample::select(&AWKWARD[..]).prop_map(OsString::from),
        1 => proptest::sample::select(&["", "-", "--", "--a="][..]).prop_map(not_utf8),
    ];
    proptest::collection::vec(word, 0..=most)
}

/// `words` with one of our flags somewhere in it.
pub fn with_ours(words: impl Strategy<Value = Vec<OsString>>) -> impl Strategy<Value = Vec<OsString>> {
    (words, proptest::sample::select(&OURS[..]), any::<prop::sample::Index>()).prop_map(|(mut words, ours, at)| {
        words.insert(at.index(words.len() + 1), ours.into());
        words
    })
}

/// `prefix` and then something that is not Unicode.
pub fn not_utf8(prefix: &str) -> OsString {
    let mut word = OsString::from(prefix);
    #[cfg(unix)]
    word.push(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff"));
    #[cfg(windows)]
    word.push(<OsString as std::os::windows::ffi::OsStringExt>::from_wide(&[0xd800]));
    word
}

/// What a human page is without its last line.
pub fn without_breadcrumb(text: &str) -> &str {
    text.strip_suffix(&format!("\n{}\n", agent_help_core::BREADCRUMB)).unwrap_or(text)
}
