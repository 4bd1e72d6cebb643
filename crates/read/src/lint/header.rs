//! The line that opens a TOON field, list or table.

use crate::quote;

/// What follows a key.
pub(super) enum Opening<'a> {
    /// `key: value`.
    Scalar,
    /// `key:`, with fields below it.
    Object,
    /// `key[N]...:`.
    List(Header<'a>),
}

/// `[#2]{id,text}:`, or in standard TOON `[2]{id,text}:`.
pub(super) struct Header<'a> {
    pub(super) length: usize,
    pub(super) delimiter: char,
    /// `[2:]` is an object as a table: each row starts with its key.
    pub(super) is_keyed: bool,
    /// The text between the outer braces.
    pub(super) columns: Option<&'a str>,
    /// The values after the colon.
    pub(super) inline: &'a str,
}

/// Reads `key: ...` or `key[N]...: ...`. The key may be absent before a header.
pub(super) fn opening(text: &str) -> Option<Opening<'_>> {
    let (at, mark) = quote::bare(text).find(|&(_, c)| c == ':' || c == '[')?;
    match (mark, &text[at + 1..]) {
        ('[', rest) => header(rest).map(Opening::List),
        _ if at == 0 => None,
        (_, "") => Some(Opening::Object),
        _ => Some(Opening::Scalar),
    }
}

/// Reads a header from just after its `[`.
fn header(text: &str) -> Option<Header<'_>> {
    let (inside, rest) = text.split_once(']')?;
    let inside = inside.strip_prefix('#').unwrap_or(inside);
    let (digits, marks) = inside.split_at(inside.bytes().take_while(u8::is_ascii_digit).count());
    let delimiter = match marks.strip_prefix(':').unwrap_or(marks) {
        "" => ',',
        "|" => '|',
        "\t" => '\t',
        _ => return None,
    };
    let (braces, inline) = quote::split_once(rest, |c| c == ':')?;
    let columns = match braces {
        "" => None,
        _ => Some(braces.strip_prefix('{')?.strip_suffix('}').filter(|columns| is_balanced(columns))?),
    };
    let (is_keyed, inline) = (marks.starts_with(':'), inline.trim_start_matches(' '));
    let is_sound = if columns.is_some() { inline.is_empty() } else { !is_keyed };
    is_sound.then_some(Header { length: digits.parse().ok()?, delimiter, is_keyed, columns, inline })
}

fn is_balanced(columns: &str) -> bool {
    let depth = quote::bare(columns).try_fold(0_usize, |depth, (_, c)| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    !columns.is_empty() && depth == Some(0)
}

/// How many values `text` holds. A group of columns, `a,b{c,d}`, counts as its members.
pub(super) fn width(text: &str, delimiter: char) -> usize {
    1 + quote::bare(text).filter(|&(_, c)| c == delimiter).count()
}
