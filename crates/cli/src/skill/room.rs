//! How much text fits in a number of tokens.
//!
//! This is an estimate that errs on the high side. The real tokenizer takes far longer to load than
//! a skill takes to write, and each model has another.

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Letter,
    Digit,
    Sign,
    Space,
    Other,
}

/// A run of letters, of digits or of signs is a token, and a long run is several.
pub(super) fn tokens(text: &str) -> usize {
    let (mut count, mut run, mut last) = (0, 0, Kind::Space);
    for c in text.chars() {
        let (kind, per_token) = match c {
            ' ' => (Kind::Space, 1),
            _ if c.is_ascii_alphabetic() => (Kind::Letter, 7),
            _ if c.is_ascii_digit() => (Kind::Digit, 2),
            _ if c.is_ascii_punctuation() => (Kind::Sign, 2),
            _ => (Kind::Other, 1),
        };
        run = if kind == last && !c.is_ascii_uppercase() { run + 1 } else { 0 };
        // A word takes in the space that is before it.
        count += usize::from(run % per_token == 0 && kind != Kind::Space);
        last = kind;
    }
    count
}

/// How many of the first `items` fit in `room`, with a separator after each.
pub(super) fn fitting(items: &[String], room: usize) -> usize {
    let mut used = 0;
    let fits = |item: &&String| {
        used += tokens(item) + 1;
        used <= room
    };
    items.iter().take_while(fits).count()
}
