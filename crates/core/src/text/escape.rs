//! Backslash escapes, as records and JSON both write them.

use super::{append, append_ascii};

/// Whether `c` could end a line or drive a terminal: C0, DEL, C1, U+2028 and U+2029.
pub(super) fn is_unsafe(c: char) -> bool {
    matches!(c, '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}')
}

/// Appends `text` in double quotes, escaping quotes, backslashes and every unsafe character.
#[inline(never)]
pub(crate) fn push_quoted(out: &mut String, text: &str) {
    append_ascii(out, b'"');
    push_escaped(out, text, true);
    append_ascii(out, b'"');
}

/// Appends `text`, escaping the unsafe characters, and quotes and backslashes too if `is_quoted`.
#[inline(never)]
pub(super) fn push_escaped(out: &mut String, text: &str, is_quoted: bool) {
    // A fold and not `all`, which the compiler would not vectorise.
    let is_plain = |all, byte| all & matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if text.bytes().fold(true, is_plain) {
        return append(out, text);
    }
    for c in text.chars() {
        let mut buffer = [0; 4];
        let escape = match c {
            '\n' => r"\n",
            '\r' => r"\r",
            '\t' => r"\t",
            '"' if is_quoted => r#"\""#,
            '\\' if is_quoted => r"\\",
            _ if is_unsafe(c) => r"\u",
            _ => c.encode_utf8(&mut buffer),
        };
        append(out, escape);
        if escape == r"\u" {
            for shift in [12, 8, 4, 0] {
                let digit = (c as usize >> shift) & 0xf;
                append(out, "0123456789abcdef".get(digit..=digit).unwrap_or_default());
            }
        }
    }
}
