//! The backslash escapes that records and TOON share.

/// Whether `c` could end a line or drive a terminal: C0, DEL, C1, U+2028 and U+2029.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// Appends `text` in double quotes, escaping quotes, backslashes and every unsafe character.
#[inline(never)]
pub(crate) fn push_quoted(out: &mut String, text: &str) {
    append(out, "\"");
    push_escaped(out, text);
    append(out, "\"");
}

/// `push_str` as a call. Inlined, each use carries its own copy of the code that grows a string.
#[inline(never)]
pub(crate) fn append(out: &mut String, text: &str) {
    out.push_str(text);
}

fn push_escaped(out: &mut String, text: &str) {
    let is_plain = |all, byte| all & matches!(byte, b' '..=b'~') & (byte != b'"') & (byte != b'\\');
    if text.bytes().fold(true, is_plain) {
        return append(out, text);
    }
    let mut start = 0;
    for (at, c) in text.char_indices() {
        if is_unsafe(c) || matches!(c, '"' | '\\') {
            append(out, &text[start..at]);
            push_escape(out, c);
            start = at + c.len_utf8();
        }
    }
    append(out, &text[start..]);
}

/// Appends the backslash form of `c`.
pub(crate) fn push_escape(out: &mut String, c: char) {
    let short = match c {
        '\n' => r"\n",
        '\r' => r"\r",
        '\t' => r"\t",
        '"' => r#"\""#,
        '\\' => r"\\",
        _ => r"\u",
    };
    append(out, short);
    if short == r"\u" {
        for shift in [12, 8, 4, 0] {
            let digit = (c as usize >> shift) & 0xf;
            append(out, &"0123456789abcdef"[digit..=digit]);
        }
    }
}
