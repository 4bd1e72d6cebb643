//! Searching argh's own text.

/// The text before and after the first `mark`. Out of line, since each inlined search for a string takes a kilobyte.
#[inline(never)]
pub(crate) fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    text.split_once(mark)
}

/// `text` with `new` for each `mark`.
pub(crate) fn replace(mut text: &str, mark: &str, new: &str) -> String {
    let mut parts = Vec::new();
    while let Some((before, rest)) = split(text, mark) {
        parts.push(before);
        text = rest;
    }
    parts.push(text);
    parts.join(new)
}
