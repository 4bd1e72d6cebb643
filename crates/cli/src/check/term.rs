//! Reads flags out of one usage pattern, or out of the first column of one row.

/// The width of `-h, `. A row without a short flag is often indented by this much more.
pub(super) const SHORT_COLUMN: usize = 4;

/// Every flag in a usage pattern. `--[no-]color` gives both of its spellings.
pub(super) fn flags_in(pattern: &str) -> Vec<String> {
    let is_edge = |c: char| c.is_whitespace() || "[](){}|,/".contains(c);
    let pattern = pattern.replace("--[no-]", "--\0");
    let mut flags = Vec::new();
    for word in pattern.split(is_edge) {
        if let Some(name) = word.strip_prefix("--\0") {
            flags.extend([format!("--{}", name_at_start(name)), format!("--no-{}", name_at_start(name))]);
        } else if let Some(flag) = punctuation_flag(word) {
            flags.push(flag.to_owned());
        } else if starts_with_flag(word) {
            flags.push(name_at_start(word).to_owned());
        }
    }
    flags
}

/// Every flag in a usage line. In clap's `{sync|--sync|-S}` they are spellings of the command, and do not count.
pub(super) fn flags_in_usage(line: &str) -> Vec<String> {
    let mut pieces = line.split('{');
    let mut flags = flags_in(pieces.next().unwrap_or_default());
    for piece in pieces {
        let after_names = piece.split_once('}').filter(|_| piece.starts_with(char::is_alphanumeric));
        flags.extend(flags_in(after_names.map_or(piece, |(_, rest)| rest)));
    }
    flags
}

/// The flags of a row, up to where a description with only one space before it starts.
pub(super) fn spellings(term: &str) -> Vec<String> {
    let (mut flags, mut plain_words) = (Vec::new(), 0);
    for word in term.split_whitespace() {
        plain_words = if is_prose(word) { plain_words + 1 } else { 0 };
        if plain_words == 2 {
            break;
        }
        match punctuation_flag(word) {
            Some(flag) if word.len() <= flag.len() + ",".len() => flags.push(flag.to_owned()),
            _ => flags.extend(readings(word)),
        }
    }
    flags
}

/// `--log:level` may be one name, or `--log` and its value, so it has both readings.
/// So has `-limit`, since Go's `flag` package takes it with one dash or two.
fn readings(word: &str) -> Vec<String> {
    let mut flags = flags_in(word);
    let whole = word.split(['=', '[', '<', ',']).next().unwrap_or(word);
    let whole = whole.strip_suffix("...").unwrap_or(whole);
    if matches!(&flags[..], [only] if only.starts_with("--") && only != whole && whole.starts_with(only)) {
        flags.push(whole.to_owned());
    }
    if matches!(&flags[..], [only] if !only.starts_with("--") && only.chars().count() > "-x".len()) {
        flags.push(format!("-{}", flags[0]));
    }
    flags
}

/// How far into `term` its long flag stands, or would.
pub(super) fn long_offset(term: &str) -> usize {
    let after_short = term.char_indices().nth(2).and_then(|(at, _)| term[at..].strip_prefix(','));
    match after_short {
        Some(rest) => term.chars().count() - rest.trim_start().chars().count(),
        None if term.starts_with("--") => 0,
        None => SHORT_COLUMN,
    }
}

/// The text before the gap that sets a description apart. `-h,  --help` and `--help  -h` have no such gap.
pub(super) fn term(text: &str) -> &str {
    let is_gap = |&at: &usize| {
        starts_with_gap(&text[at..])
            && !text[..at].ends_with([',', ' ', '\t'])
            && !is_flag_column(text[at..].trim_start())
    };
    &text[..text.char_indices().map(|(at, _)| at).find(is_gap).unwrap_or(text.len())]
}

fn starts_with_gap(text: &str) -> bool {
    text.starts_with('\t') || text.starts_with("  ")
}

/// Whether `text` starts with a column that holds one flag and nothing else.
fn is_flag_column(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| !c.is_whitespace());
    starts_with_flag(text) && (rest.is_empty() || starts_with_gap(rest))
}

/// Flags and their placeholders, and not a sentence that starts with a flag.
pub(super) fn is_bare_term(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let ends_sentence = text.ends_with('.') && !text.ends_with("..") && text != "-.";
    !ends_sentence && !words.windows(2).any(|pair| pair.iter().all(|word| is_prose(word)))
}

/// One such word may be a placeholder, as in `--limit int`. Two in a row are a sentence.
fn is_prose(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && word.contains(char::is_lowercase)
}

pub(super) fn starts_with_flag(text: &str) -> bool {
    let Some(name) = text.strip_prefix("--").or_else(|| text.strip_prefix('-')) else { return false };
    name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        || name.starts_with("[no-]")
        || punctuation_flag(text).is_some()
}

/// The flag that `text` starts with, if its letter is a mark, as in `-., --hidden`.
fn punctuation_flag(text: &str) -> Option<&str> {
    let letter = text.strip_prefix('-')?.chars().next()?;
    let (flag, rest) = text.split_at("-".len() + letter.len_utf8());
    let is_mark = !letter.is_alphanumeric() && !letter.is_whitespace() && letter != '-';
    let stands_alone = rest.is_empty() || rest.starts_with([',', ' ', '\t', '=', '[', '|']) || rest.starts_with("...");
    let is_arrow = text.starts_with("-> ") && !text.starts_with("->  ");
    (is_mark && stands_alone && !is_arrow).then_some(flag)
}

fn name_at_start(word: &str) -> &str {
    let end = word.find(|c: char| !c.is_alphanumeric() && !"-_.?+".contains(c)).unwrap_or(word.len());
    word[..end].trim_end_matches('.')
}
