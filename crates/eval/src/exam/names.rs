//! Invented words, so that nothing can be guessed from a name.

use std::collections::BTreeMap;

use crate::rng::Rng;

/// Gives each English key one name, as a real program calls `list` the same thing everywhere.
pub(crate) struct Names {
    /// `None` leaves the keys in English.
    rng: Option<Rng>,
    given: BTreeMap<String, String>,
}

impl Names {
    pub(crate) fn invented(rng: Rng) -> Self {
        Self { rng: Some(rng), given: BTreeMap::new() }
    }

    /// The names that a real program would have, which are the best blind guess.
    pub(crate) fn english() -> Self {
        Self { rng: None, given: BTreeMap::new() }
    }

    pub(crate) fn of(&mut self, key: &str) -> String {
        let Some(rng) = &mut self.rng else { return key.replace(' ', "-") };
        while !self.given.contains_key(key) {
            let word = invent(rng);
            if !self.given.values().any(|taken| *taken == word) {
                self.given.insert(key.to_owned(), word);
            }
        }
        self.given[key].clone()
    }
}

/// One of 14,700 words like `bavok`. All are as long, so that none is a part of another, and
/// they end as almost no English word does.
fn invent(rng: &mut Rng) -> String {
    let (consonants, vowels) = (b"bdfgklmnprstvz", b"aeiou");
    let letters = [rng.pick(consonants), rng.pick(vowels), rng.pick(consonants), rng.pick(vowels), rng.pick(b"kvz")];
    letters.into_iter().map(char::from).collect()
}
