//! What the parent leaves for the child, in a file that nobody else can open.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// A command line, before and after the bridge's edit.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lines {
    /// What the parent's parse call was given.
    pub(crate) given: Vec<OsString>,
    /// What a person would type to get the output that is wanted.
    pub(crate) edited: Vec<OsString>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Letter {
    /// The parent's folder at its parse call. It is empty if it is unknown.
    pub(super) folder: PathBuf,
    /// Whether the child's own command line is the edited one.
    pub(super) is_shown: bool,
    pub(super) lines: Lines,
}

impl Letter {
    /// Each word follows its length, since a word from a file may hold any byte.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        out.push(self.is_shown.into());
        write_word(self.folder.as_os_str(), out);
        for line in [&self.lines.given, &self.lines.edited] {
            out.extend_from_slice(&line.len().to_ne_bytes());
            for word in line {
                write_word(word, out);
            }
        }
    }

    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let (&is_shown, mut rest) = bytes.split_first()?;
        let (folder, mut lines) = (read_word(&mut rest)?.into(), Lines::default());
        for line in [&mut lines.given, &mut lines.edited] {
            for _ in 0..read_length(&mut rest)? {
                line.push(read_word(&mut rest)?);
            }
        }
        Some(Self { folder, is_shown: is_shown != 0, lines })
    }
}

fn write_word(word: &OsStr, out: &mut Vec<u8>) {
    #[cfg(windows)]
    let bytes: &[u8] =
        &std::os::windows::ffi::OsStrExt::encode_wide(word).flat_map(u16::to_ne_bytes).collect::<Vec<_>>();
    #[cfg(not(windows))]
    let bytes = word.as_encoded_bytes();
    out.extend_from_slice(&bytes.len().to_ne_bytes());
    out.extend_from_slice(bytes);
}

fn read_length(rest: &mut &[u8]) -> Option<usize> {
    let (length, after) = rest.split_first_chunk()?;
    *rest = after;
    Some(usize::from_ne_bytes(*length))
}

fn read_word(rest: &mut &[u8]) -> Option<OsString> {
    let length = read_length(rest)?;
    let (bytes, after) = rest.split_at_checked(length)?;
    *rest = after;
    #[cfg(unix)]
    return Some(std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec()));
    #[cfg(windows)]
    return Some(std::os::windows::ffi::OsStringExt::from_wide(
        &bytes.chunks_exact(2).map(|unit| u16::from_ne_bytes([unit[0], unit[1]])).collect::<Vec<_>>(),
    ));
    #[cfg(not(any(unix, windows)))]
    std::str::from_utf8(bytes).ok().map(OsString::from)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::ffi::OsStringExt;

    use super::*;

    #[test]
    fn any_word_is_read_back_and_a_cut_word_is_not() {
        let line = [&b"tool"[..], b"", b"a\0b", b"caf\xe9\n"].map(|word| OsString::from_vec(word.to_vec())).to_vec();
        let letter =
            Letter { folder: "/a b".into(), is_shown: true, lines: Lines { edited: line[..3].to_vec(), given: line } };
        let mut bytes = Vec::new();
        letter.write(&mut bytes);
        assert_eq!(Letter::read(&bytes), Some(letter));
        assert_eq!(Letter::read(&bytes[..bytes.len() - 1]), None);
    }
}
