//! Searching argh's own text.

/// The text before and after the first `mark`, which is short. `str::split_once` takes longer to prepare its search
/// than this takes to finish, and a kilobyte wherever it is used.
#[inline(never)]
pub(crate) fn split<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    let first = mark.as_bytes().first();
    let mut starts = (0..text.len()).filter(|&at| text.as_bytes().get(at) == first);
    starts.find_map(|at| Some((text.get(..at)?, text.get(at..)?.strip_prefix(mark)?)))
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
