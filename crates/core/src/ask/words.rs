//! The terms of a question and of a description: words with their endings off, as numbers.

use crate::text;

/// Words that say nothing about which command is meant.
const FILLERS: &str = "a an the of to in on at for from by with and or is are be it its this that my i me we you \
    how do does can want what as into";

/// Verbs that command lines use for one another, a line for each meaning.
const SYNONYMS: &str = "delete remove rm del erase destroy drop\nlist ls\nshow display view print get\n\
    create add new make\nupdate edit modify change set\ncopy cp duplicate\nmove mv rename\nsearch find\n\
    run exec execute\nstop kill terminate\nstart launch begin";

/// How much a synonym counts, against the word itself.
const SYNONYM_WEIGHT: f32 = 0.6;

/// A question has no more terms than this, so that ranking takes time in step with the program.
pub(super) const MOST_TERMS: usize = 32;

/// Words that agree in this many letters count as one, which serves as stemming in any language.
const STEM: usize = 6;

/// A word or a pair of characters to look for.
pub(super) struct Key {
    hash: u64,
    /// Which of the question's terms it stands for.
    pub(super) term: usize,
    pub(super) weight: f32,
}

pub(super) struct Question {
    keys: Vec<Key>,
    /// A bit for each key's hash, so that most words need no search.
    sieve: u64,
}

impl Question {
    pub(super) fn new(question: &str) -> Self {
        let (mut fillers, mut keys) = (Vec::new(), Vec::<Key>::new());
        each_term(FILLERS, &mut |hash| fillers.push(hash));
        each_term(question, &mut |hash| {
            if keys.len() < MOST_TERMS && !fillers.contains(&hash) && keys.iter().all(|key| key.hash != hash) {
                keys.push(Key { hash, term: keys.len(), weight: 1.0 });
            }
        });
        let terms = keys.len();
        for meaning in text::parts(SYNONYMS, b'\n') {
            let mut hashes = Vec::new();
            each_term(meaning, &mut |hash| hashes.push(hash));
            let Some(term) = keys.iter().take(terms).position(|key| hashes.contains(&key.hash)) else { continue };
            for hash in hashes {
                if keys.iter().all(|key| key.hash != hash) {
                    keys.push(Key { hash, term, weight: SYNONYM_WEIGHT });
                }
            }
        }
        Self { sieve: keys.iter().fold(0, |sieve, key| sieve | bit(key.hash)), keys }
    }

    /// Adds to `counts` how often each term stands in `text`. Returns how many words `text` has.
    #[inline(never)]
    pub(super) fn count(&self, text: &str, counts: &mut [f32; MOST_TERMS]) -> usize {
        let mut length = 0;
        each_term(text, &mut |hash| {
            length += 1;
            if self.sieve & bit(hash) != 0 {
                if let Some(key) = self.keys.iter().find(|key| key.hash == hash) {
                    counts[key.term % MOST_TERMS] += key.weight;
                }
            }
        });
        length
    }
}

fn bit(hash: u64) -> u64 {
    1 << (hash >> 58)
}

/// Calls `visit` with each word of `text`. In a script without spaces, each pair of characters is one.
#[inline(never)]
fn each_term(text: &str, visit: &mut dyn FnMut(u64)) {
    // A word's first letters, with room for an ending beyond the stem.
    let (mut word, mut length, mut previous) = (['\0'; STEM + 4], 0, '\0');
    for c in text.chars().chain([' ']) {
        let is_unspaced = matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}');
        if c.is_alphanumeric() && !is_unspaced {
            if let Some(slot) = word.get_mut(length) {
                *slot = if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) };
                length += 1;
            }
        } else if length > 0 {
            visit(hash(stem(&word[..length])));
            length = 0;
        }
        // A Chinese character is a word by itself too.
        if matches!(c, '\u{3400}'..='\u{9fff}') {
            visit(hash(&[c]));
        }
        if is_unspaced && previous != '\0' {
            visit(hash(&[previous, c]));
        }
        previous = if is_unspaced { c } else { '\0' };
    }
}

/// A word without an English ending, and no longer than [`STEM`].
fn stem(word: &[char]) -> &[char] {
    let bare = match word {
        [bare @ .., 'i', 'n', 'g'] | [bare @ .., 'i', 'e', 's' | 'd'] | [bare @ .., 'e', 's' | 'd']
            if bare.len() >= 3 =>
        {
            bare
        }
        [.., 's', 's'] => word,
        [bare @ .., 's' | 'e' | 'y'] if bare.len() >= 3 => bare,
        _ => word,
    };
    let single = match bare {
        [.., a, b] if a == b && bare.len() > 3 => &bare[..bare.len() - 1],
        _ => bare,
    };
    single.get(..STEM).unwrap_or(single)
}

fn hash(letters: &[char]) -> u64 {
    letters.iter().fold(0, |hash, &c| (hash ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(question: &str, text: &str) -> bool {
        let mut counts = [0.0; MOST_TERMS];
        Question::new(question).count(text, &mut counts);
        counts.iter().any(|&count| count > 0.0)
    }

    #[test]
    fn words_match_across_endings_case_synonyms_and_scripts() {
        for (question, text) in [
            ("deleting", "Deletes it"),
            ("entries", "one entry"),
            ("stopped", "--stop"),
            ("remove", "rm"),
            ("УДАЛИТЬ", "удалить файл"),
            ("删除快照", "删除旧的数据"),
            ("スナップショット", "古いスナップショットを消す"),
        ] {
            assert!(matches(question, text), "{question}");
        }
        assert!(!matches("how do I do the", "how to do the rest") && !matches("list", "lisp"));
    }
}
