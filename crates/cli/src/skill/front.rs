//! The YAML front matter: the name, the description, and the seal that marks the file as ours.

use agent_help_core::read;

/// The specification's limit.
const LONGEST_NAME: usize = 64;
/// Starts the line with a checksum of all the others.
const SEAL: &str = "  generated-by: agent-help ";

/// `program` in the letters that the specification allows: `a-z`, `0-9` and single hyphens.
pub(super) fn skill_name(program: &str) -> String {
    let words: Vec<_> = program.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return format!("program-{}", checksum([program]));
    }
    let mut name = words.join("-").to_ascii_lowercase();
    name.truncate(LONGEST_NAME);
    name.trim_end_matches('-').to_owned()
}

/// The whole file. `description` is one line, with no character that YAML forbids.
pub(super) fn sealed(name: &str, description: &str, body: &str) -> String {
    // YAML would read these as a number, a date, a truth value or nothing.
    let is_not_text = name.starts_with(|c: char| c.is_ascii_digit())
        || ["true", "false", "yes", "no", "on", "off", "y", "n", "null"].contains(&name);
    let name = if is_not_text { quoted(name) } else { name.to_owned() };
    let before = format!("---\nname: {name}\ndescription: {}\nmetadata:\n", quoted(description));
    let after = format!("---\n\n{body}");
    format!("{before}{SEAL}{}\n{after}", checksum(lines(&before).chain(lines(&after))))
}

/// Whether `text` is a file from [`sealed`] that nobody has edited.
pub(super) fn is_sealed(text: &str) -> bool {
    let (seals, others): (Vec<_>, Vec<_>) = lines(text).partition(|line| line.starts_with(SEAL));
    seals == [format!("{SEAL}{}", checksum(others))]
}

/// The lines of a file, without what git or an editor may change unasked, such as CRLF.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    read::lines(text).map(|line| line.text())
}

/// A JSON string is a YAML string. The reference parser ends the front matter at any `---`, even in one.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace("---", r"--\u002d")
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn checksum<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash: u32 = 0x811c_9dc5;
    for byte in lines.into_iter().flat_map(|line| line.bytes().chain(*b"\n")) {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    format!("{hash:08x}")
}
