//! The backslash escapes that records and TOON share.

/// Whether `c` could end a line or drive a terminal: C0, DEL, C1, U+2028 and U+2029.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// Appends `text` in double quotes, escaping quotes, backslashes and every unsafe character.
pub(crate) fn push_quoted(out: &mut String, text: &str) {
    out.push('"');
    push_escaped(out, text, |c| matches!(c, '"' | '\\') || is_unsafe(c));
    out.push('"');
}

/// Appends `text` without quotes, escaping only the unsafe characters.
pub(crate) fn push_safe(out: &mut String, text: &str) {
    push_escaped(out, text, is_unsafe);
}

fn push_escaped(out: &mut String, text: &str, needs_escape: impl Fn(char) -> bool) {
    let mut start = 0;
    for (at, c) in text.char_indices() {
        if needs_escape(c) {
            out.push_str(&text[start..at]);
            push_escape(out, c);
            start = at + c.len_utf8();
        }
    }
    out.push_str(&text[start..]);
}

fn push_escape(out: &mut String, c: char) {
    out.push('\\');
    match c {
        '\n' => out.push('n'),
        '\r' => out.push('r'),
        '\t' => out.push('t'),
        '"' | '\\' => out.push(c),
        _ => {
            out.push('u');
            let digits = [12, 8, 4, 0].map(|shift| (u32::from(c) >> shift) & 0xf);
            out.extend(
                digits
                    .into_iter()
                    .filter_map(|digit| char::from_digit(digit, 16)),
            );
        }
    }
}
