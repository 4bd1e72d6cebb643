//! Text as words in any script, with their case and endings taken off.

/// Words that agree in this many letters count as one.
const MOST_LETTERS: usize = 20;

/// The first letters of a word, in lower case.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    letters: [char; MOST_LETTERS],
    length: usize,
}

impl Word {
    pub(super) fn letters(&self) -> &[char] {
        self.letters.get(..self.length).unwrap_or_default()
    }

    pub(super) fn push(&mut self, letter: char) {
        if let Some(slot) = self.letters.get_mut(self.length) {
            *slot = letter;
            self.length += 1;
        }
    }

    /// The letters before an English ending: `stopped` gives `stop`, `entries` and `entry` give `entr`.
    #[inline(never)]
    pub(super) fn stem(&self) -> &[char] {
        let word = self.letters();
        let ending = match word {
            [.., 's', 's'] => 0,
            [_, _, _, .., 'i', 'n', 'g', 's'] | [_, _, _, .., 'i', 'o', 'n', 's'] => 4,
            [_, _, _, .., 'i', 'n', 'g'] | [_, _, _, .., 'i', 'o', 'n'] | [_, _, _, .., 'i', 'e', 's' | 'd'] => 3,
            [_, _, _, .., 'e', 'd' | 's'] | [_, _, _, .., 'l', 'y'] => 2,
            [_, _, _, .., 's' | 'e' | 'y'] => 1,
            _ => 0,
        };
        let bare = word.get(..word.len() - ending).unwrap_or_default();
        // A second ending may stand before the first: `runners`, `filtering`.
        let bare = bare.strip_suffix(&['e', 'r']).filter(|rest| rest.len() >= 3).unwrap_or(bare);
        let is_doubled = matches!(bare, [_, _, .., a, b] if a == b);
        bare.get(..bare.len() - usize::from(is_doubled)).unwrap_or_default()
    }
}

/// Calls `visit` with each word of `text`. In a script without spaces, each character is a word.
#[inline(never)]
pub(super) fn each_word(text: &str, visit: &mut dyn FnMut(&Word)) {
    let mut word = Word::default();
    let mut end = |word: &mut Word| {
        if word.length > 0 {
            visit(word);
            word.length = 0;
        }
    };
    for c in text.chars() {
        match c {
            'a'..='z' | '0'..='9' => word.push(c),
            'A'..='Z' => word.push(c.to_ascii_lowercase()),
            // Punctuation and symbols: Latin, Arabic, Indic, general, CJK, full-width and emoji.
            ..='¿' | '×' | '÷' | '\u{60c}' | '\u{61f}' | '\u{964}' | '\u{2000}'..='\u{303f}' | '・' => {
                end(&mut word);
            }
            '\u{fe00}'..='\u{ff65}' | '\u{1f000}'..='\u{1ffff}' => end(&mut word),
            // Thai, Lao, Tibetan, Burmese, Khmer, and those of China, Japan and Korea.
            '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'.. => {
                end(&mut word);
                word.push(c);
                end(&mut word);
            }
            _ => word.push(lower_case(c)),
        }
    }
    end(&mut word);
}

/// Folds the Latin, Greek, Cyrillic and Armenian alphabets. `char::to_lowercase` would add its tables to every host.
fn lower_case(c: char) -> char {
    let code = u32::from(c);
    let lower = match c {
        'À'..='Þ' | 'Α'..='Ϋ' | 'А'..='Я' => code + 0x20,
        'Ա'..='Ֆ' => code + 0x30,
        'Ѐ'..='Џ' => code + 0x50,
        'İ' => u32::from('i'),
        'ς' => u32::from('σ'),
        // In these ranges each capital stands right before its small letter.
        'Ā'..='ķ' | 'Ŋ'..='ŷ' | 'Ơ'..='ơ' | 'Ș'..='ț' | 'Ґ'..='ҿ' | 'Ḁ'..='ẕ' | 'Ạ'..='ỿ' => code | 1,
        'Ĺ'..='ň' | 'Ź'..='ž' | 'Ư'..='ư' => (code + 1) & !1,
        _ => code,
    };
    char::from_u32(lower).unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stems(text: &str) -> String {
        let mut stems = Vec::new();
        each_word(text, &mut |word| stems.push(String::from_iter(word.stem())));
        stems.join(" ")
    }

    #[test]
    fn endings_and_case_are_taken_off() {
        assert_eq!(stems("Stopped, --stop; ENTRIES entry"), "stop stop entr entr");
        assert_eq!(stems("deleting deletion deletes pass is"), "delet delet delet pas is");
        assert_eq!(stems("runners run filtering filter user"), "run run filt filt user");
    }

    #[test]
    fn a_script_without_spaces_is_read_by_the_character() {
        assert_eq!(stems("删除、old快照。"), "删 除 old 快 照");
    }

    #[test]
    fn a_folded_letter_is_the_one_that_unicode_gives() {
        for c in ('À'..='ỿ').filter(|&c| lower_case(c) != c && !matches!(c, '×' | 'ς' | '\u{3a2}')) {
            assert_eq!(Some(lower_case(c)), c.to_lowercase().next(), "{c}");
        }
        assert_eq!(stems("LÖSCHT ŻÓŁĆ УДАЛИТЬ"), "löscht żółć удалить");
    }
}
