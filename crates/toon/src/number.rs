//! TOON's one spelling of a number. It works on decimal text, so no digit is ever rounded away.

use crate::escape::append;

pub(super) fn push_integer(out: &mut String, number: u64) {
    append(out, itoa::Buffer::new().format(number));
}

/// Whether `text` follows JSON's grammar for a number.
pub(super) fn is_json(text: &[u8]) -> bool {
    // What follows one or more digits.
    fn after_digits(text: &[u8]) -> Option<&[u8]> {
        let count = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        text.get(count..).filter(|_| count > 0)
    }
    let mut rest = match text.strip_prefix(b"-").unwrap_or(text) {
        [b'0', rest @ ..] => Some(rest),
        whole => after_digits(whole),
    };
    if let Some([b'.', fraction @ ..]) = rest {
        rest = after_digits(fraction);
    }
    if let Some([b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..]) = rest {
        rest = after_digits(exponent);
    }
    rest.is_some_and(<[u8]>::is_empty)
}

/// Appends `number`, which follows JSON's grammar, in canonical form.
#[inline]
pub(super) fn push_canonical(out: &mut String, number: &str) {
    match number.bytes().position(|byte| byte | 0x20 == b'e') {
        Some(at) => match number[at + 1..].parse::<i32>() {
            Ok(exponent) => push_scaled(out, &number[..at], exponent.into()),
            // Far outside the range in which the form is prescribed.
            Err(_) => append(out, number),
        },
        None => out.push_str(trim_fraction(number)),
    }
}

/// The canonical form of a float in its fewest digits, unless it has an exponent or is `-0.0`.
#[inline]
pub(super) fn plain_float(number: &str) -> Option<&str> {
    match number.as_bytes() {
        // An exponent has at most a sign and three digits.
        b"-0.0" | [.., b'e', _] | [.., b'e', _, _] | [.., b'e', _, _, _] | [.., b'e', _, _, _, _] => None,
        _ => Some(number.strip_suffix(".0").unwrap_or(number)),
    }
}

fn trim_fraction(number: &str) -> &str {
    let mut trimmed = number;
    if number.ends_with('0') && number.bytes().any(|byte| byte == b'.') {
        trimmed = number.trim_end_matches('0');
        trimmed = trimmed.strip_suffix('.').unwrap_or(trimmed);
    }
    if trimmed == "-0" { "0" } else { trimmed }
}

#[cold]
fn push_scaled(out: &mut String, mantissa: &str, exponent: i64) {
    let (digits, point) = significant_digits(mantissa);
    if digits.is_empty() {
        return append(out, "0");
    }
    if mantissa.starts_with('-') {
        append(out, "-");
    }
    // Plain from 1e-6 up to, but not including, 1e21.
    match point + exponent {
        point @ -5..=21 => push_plain(out, &digits, point),
        point => {
            push_plain(out, &digits, 1);
            append(out, if point > 0 { "e+" } else { "e" });
            append(out, itoa::Buffer::new().format(point - 1));
        }
    }
}

/// The digits without zeros at either end, and how many places into them the point stands.
fn significant_digits(mantissa: &str) -> (Vec<u8>, i64) {
    let (mut digits, mut point, mut in_fraction) = (Vec::new(), 0, false);
    for byte in mantissa.bytes() {
        match byte {
            b'-' => {}
            b'.' => in_fraction = true,
            b'0' if digits.is_empty() => point -= i64::from(in_fraction),
            _ => {
                digits.push(byte);
                point += i64::from(!in_fraction);
            }
        }
    }
    while digits.last() == Some(&b'0') {
        digits.pop();
    }
    (digits, point)
}

fn push_plain(out: &mut String, digits: &[u8], point: i64) {
    for place in (point - 1).min(0)..point.max(digits.len() as i64) {
        if place == point {
            append(out, ".");
        }
        let digit = usize::try_from(place).ok().and_then(|at| digits.get(at));
        out.push(digit.map_or('0', |&digit| char::from(digit & 0x7f)));
    }
}
