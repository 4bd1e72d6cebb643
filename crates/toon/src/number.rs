//! TOON's one spelling of a number. It works on decimal text, so no digit is ever rounded away.

use super::bytes::{append, append_byte, count_until};

#[inline(never)]
pub(super) fn push_integer(out: &mut Vec<u8>, number: u64) {
    append(out, itoa::Buffer::new().format(number));
}

/// The length of the number at the start of `text`, by JSON's grammar, and whether it is plainly canonical.
#[inline(always)]
pub(super) fn read(text: &[u8]) -> Option<(usize, bool)> {
    // Where one or more digits end.
    let digits = |start: usize| match count_until(text.get(start..)?, |byte| !byte.is_ascii_digit()) {
        0 => None,
        count => Some(start + count),
    };
    let sign = usize::from(text.first() == Some(&b'-'));
    let mut end = digits(sign)?;
    let mut is_canonical = true;
    if text[sign] == b'0' {
        (end, is_canonical) = (sign + 1, sign == 0);
    }
    if text.get(end) == Some(&b'.') {
        end = digits(end + 1)?;
        is_canonical = text[end - 1] != b'0';
    }
    if let Some(b'e' | b'E') = text.get(end) {
        end = digits(end + 1 + usize::from(matches!(text.get(end + 1), Some(b'+' | b'-'))))?;
        is_canonical = false;
    }
    Some((end, is_canonical))
}

/// Appends `number`, which follows JSON's grammar, in canonical form.
#[inline(never)]
pub(super) fn push_canonical(out: &mut Vec<u8>, number: &[u8]) {
    match number.iter().position(|byte| byte | 0x20 == b'e') {
        Some(at) => match exponent(&number[at + 1..]) {
            Some(exponent) => push_scaled(out, &number[..at], exponent.into()),
            // Far outside the range in which the form is prescribed.
            None => append(out, number),
        },
        None => append(out, trim_fraction(number)),
    }
}

/// The value of digits that may have a sign, if it fits. `str::parse` would add several times the code.
fn exponent(text: &[u8]) -> Option<i32> {
    let sign = if text.starts_with(b"-") { -1 } else { 1 };
    let mut digits = text.iter().filter(|byte| byte.is_ascii_digit());
    digits.try_fold(0_i32, |value, digit| value.checked_mul(10)?.checked_add(sign * i32::from(digit - b'0')))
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

fn trim_fraction(number: &[u8]) -> &[u8] {
    let mut trimmed = number;
    if number.contains(&b'.') {
        while let [rest @ .., b'0'] = trimmed {
            trimmed = rest;
        }
        trimmed = trimmed.strip_suffix(b".").unwrap_or(trimmed);
    }
    if trimmed == b"-0" { b"0" } else { trimmed }
}

#[cold]
fn push_scaled(out: &mut Vec<u8>, mantissa: &[u8], exponent: i64) {
    let (digits, point) = significant_digits(mantissa);
    if digits.is_empty() {
        return append(out, "0");
    }
    if mantissa.starts_with(b"-") {
        append(out, "-");
    }
    // Plain from 1e-6 up to, but not including, 1e21.
    match point + exponent {
        point @ -5..=21 => push_plain(out, &digits, point),
        point => {
            push_plain(out, &digits, 1);
            append(out, if point > 0 { "e+" } else { "e-" });
            push_integer(out, (point - 1).unsigned_abs());
        }
    }
}

/// The digits without zeros at either end, and how many places into them the point stands.
fn significant_digits(mantissa: &[u8]) -> (Vec<u8>, i64) {
    let (mut digits, mut point, mut in_fraction) = (Vec::new(), 0, false);
    for &byte in mantissa {
        match byte {
            b'-' => {}
            b'.' => in_fraction = true,
            b'0' if digits.is_empty() => point -= i64::from(in_fraction),
            _ => {
                append_byte(&mut digits, byte);
                point += i64::from(!in_fraction);
            }
        }
    }
    while digits.last() == Some(&b'0') {
        digits.pop();
    }
    (digits, point)
}

fn push_plain(out: &mut Vec<u8>, digits: &[u8], point: i64) {
    for place in (point - 1).min(0)..point.max(digits.len() as i64) {
        if place == point {
            append(out, ".");
        }
        let digit = usize::try_from(place).ok().and_then(|at| digits.get(at));
        append_byte(out, digit.copied().unwrap_or(b'0'));
    }
}
