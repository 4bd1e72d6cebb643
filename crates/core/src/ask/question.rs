//! A question's terms, and finding them in a description.

use super::words::{Word, each_word};

/// Words that say nothing about which command is meant.
const FILLERS: &str = "a an the of to in on at for from by with and or as is are be it its this that \
    i me my we you how do can want";

/// Verbs that command lines use for one another, a line for each meaning.
const SYNONYMS: &str = "delete remove rm del erase destroy drop uninstall\nlist ls show display print view get\n\
    create new add make init initialize\nrename move mv\ncopy cp duplicate\nsearch find\n\
    run execute exec start launch\nstop kill terminate halt\nedit modify change set update\nupdate upgrade\n\
    download fetch pull\nupload push publish\ncheck verify validate";

/// A shorter word is part of too many others by chance.
const SHORTEST_PART: usize = 4;
/// The letters that two words must share at their start to be taken for forms of one, in any language.
const SHORTEST_ROOT: usize = 5;
/// A word of no more letters than this does not part the two of a pair: `delete all snapshots`.
const LONGEST_LINK: usize = 3;

/// A set of the question's terms: a bit for each, the first one lowest. Any further terms are not looked
/// for, so ranking takes time in step with the program.
pub(super) type Terms = u64;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The term as it was asked.
    Asked,
    /// The term and the next word as one: `log in` for `login`.
    Joined,
    Synonym,
}

/// A stem to look for.
struct Key {
    stem: Word,
    term: Terms,
    kind: Kind,
}

pub(super) struct Question {
    keys: Vec<Key>,
    /// The terms that repeat an earlier one. They count only as part of a pair.
    repeats: Terms,
    /// Which beginnings the keys have, so that most words need no search.
    sieve: [bool; 256],
}

/// What some texts have of a question.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    pub(super) terms: Terms,
    /// The terms of which they have a synonym or a related form.
    pub(super) kin: Terms,
    /// The terms that the first word is, or is kin to.
    pub(super) opening: Terms,
    /// The terms that follow the one before them, as in the question.
    pub(super) pairs: Terms,
    pub(super) words: u32,
    /// How many of the words are neither a term nor kin to one.
    pub(super) unasked: u32,
}

impl Question {
    pub(super) fn new(text: &str) -> Self {
        let mut question = Self { keys: Vec::new(), repeats: 0, sieve: [false; 256] };
        let (mut next_term, mut previous): (Terms, _) = (1, None);
        each_word(text, &mut |word| {
            if let Some((mut joined, term)) = previous.take() {
                word.letters().iter().for_each(|&letter| Word::push(&mut joined, letter));
                question.add(&joined, term, Kind::Joined);
            }
            if next_term != 0 && !is_filler(word) {
                question.add_term(word, next_term);
                previous = Some((*word, next_term));
                next_term <<= 1;
            }
        });
        for meaning in crate::text::parts(SYNONYMS, b'\n') {
            let mut terms = 0;
            each_word(meaning, &mut |verb| terms |= question.asked_as(verb));
            if terms != 0 {
                each_word(meaning, &mut |verb| question.add(verb, terms, Kind::Synonym));
            }
        }
        question
    }

    fn add_term(&mut self, word: &Word, term: Terms) {
        if self.asked_as(word) != 0 {
            self.repeats |= term;
        }
        self.add(word, term, Kind::Asked);
    }

    #[inline(never)]
    fn add(&mut self, word: &Word, term: Terms, kind: Kind) {
        let mut stem = Word::default();
        word.stem().iter().for_each(|&letter| stem.push(letter));
        self.sieve[beginning(word)] = true;
        self.keys.push(Key { stem, term, kind });
    }

    /// The terms that have the stem of `word`.
    #[inline(never)]
    fn asked_as(&self, word: &Word) -> Terms {
        let mut terms = 0;
        if self.sieve[beginning(word)] {
            for key in self.keys.iter().filter(|key| key.kind == Kind::Asked && key.stem.letters() == word.stem()) {
                terms |= key.term;
            }
        }
        terms
    }

    /// Adds to `found` what a description has of the question.
    pub(super) fn find(&self, text: &str, found: &mut Found) {
        self.search(text, false, found);
    }

    /// The same for a name, which may be two words written as one: `adduser`.
    pub(super) fn find_in_name(&self, name: &str, found: &mut Found) {
        self.search(name, true, found);
    }

    #[inline(never)]
    fn search(&self, text: &str, is_name: bool, found: &mut Found) {
        let mut before: Terms = 0;
        each_word(text, &mut |word| {
            let (terms, kin) =
                if is_name || self.sieve[beginning(word)] { self.meanings(word, is_name) } else { (0, 0) };
            found.pairs |= before << 1 & terms;
            if terms != 0 || word.letters().len() > LONGEST_LINK {
                before = terms;
            }
            if found.words == 0 {
                found.opening = terms | kin;
            }
            found.terms |= terms & !self.repeats;
            found.kin |= kin & !self.repeats;
            found.words += 1;
            found.unasked += u32::from(terms | kin == 0);
        });
    }

    /// The terms that `word` is, and those that it is kin to.
    #[inline(never)]
    fn meanings(&self, word: &Word, is_name: bool) -> (Terms, Terms) {
        let (stem, mut terms, mut kin) = (word.stem(), 0, 0);
        // Outside a compound, every likeness starts at the first letter.
        for key in self.keys.iter().filter(|key| is_name || key.stem.letters().first() == stem.first()) {
            let sought = key.stem.letters();
            let shared = stem.iter().zip(sought).take_while(|(a, b)| a == b).count();
            let (shorter, longer) = (stem.len().min(sought.len()), stem.len().max(sought.len()));
            let is_asked = key.kind == Kind::Asked;
            let is_start = shared == shorter && shared >= SHORTEST_PART;
            // Questions and names abbreviate. In a sentence, the start of a term is more often another word.
            let is_abbreviation = is_start && (is_name || shared == sought.len());
            let shortest_root = if stem[0].is_ascii() { SHORTEST_ROOT } else { SHORTEST_PART };
            // Two letters in front are more often a negation than a word: `uninstall`.
            let ends_with = |name: &[char]| {
                sought.len() >= SHORTEST_PART && name.len() > sought.len() + 2 && name.ends_with(sought)
            };
            let is_compound = || is_name && (ends_with(stem) || ends_with(word.letters()));
            if shared == longer && key.kind == Kind::Synonym {
                kin |= key.term;
            } else if shared == longer || is_asked && (is_abbreviation || is_compound()) {
                terms |= key.term;
            } else if is_asked && (is_start || shared * 2 > longer && shared >= shortest_root) {
                kin |= key.term;
            }
        }
        (terms, kin)
    }
}

/// A hash of the first three letters, which no stem lacks unless the word does.
fn beginning(word: &Word) -> usize {
    word.letters().iter().take(3).fold(0, |hash, &letter| hash * 37 + letter as usize) % 256
}

/// Hiragana mostly writes the grammar of a Japanese sentence.
fn is_filler(word: &Word) -> bool {
    let mut is_listed = matches!(word.letters(), ['ぁ'..='ゖ']);
    if word.letters().len() <= 4 {
        each_word(FILLERS, &mut |filler| is_listed |= filler.letters() == word.letters());
    }
    is_listed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(question: &str, text: &str) -> Found {
        let mut found = Found::default();
        Question::new(question).find_in_name(text, &mut found);
        found
    }

    #[test]
    fn a_term_is_found_inflected_abbreviated_joined_or_in_a_compound() {
        for (question, text) in [
            ("deleting", "Deletes it"),
            ("configuration", "config"),
            ("repo", "a repository"),
            ("log in", "login"),
            ("users", "adduser"),
            ("УДАЛИТЬ", "удалить файл"),
            ("删除", "删除旧的数据"),
        ] {
            assert_eq!(found(question, text).terms & 1, 1, "{question}");
        }
    }

    #[test]
    fn a_synonym_or_another_form_is_only_kin() {
        for (question, text) in [("remove", "rm"), ("löschen", "Löscht"), ("удалить", "удаляет")] {
            let found = found(question, text);
            assert_eq!((found.terms, found.kin), (0, 1), "{question}");
        }
    }

    #[test]
    fn fillers_and_chance_likenesses_are_not_found() {
        for (question, text) in
            [("how do I", "how to do it"), ("list", "lisp"), ("commit", "command"), ("mount", "unmount")]
        {
            let found = found(question, text);
            assert_eq!(found.terms | found.kin, 0, "{question}");
        }
    }

    #[test]
    fn a_pair_is_two_terms_in_the_order_asked() {
        assert_eq!(found("delete the snapshots", "delete all snapshots").pairs, 0b10);
        assert_eq!(found("delete the snapshots", "snapshots to delete").pairs, 0);
    }
}
