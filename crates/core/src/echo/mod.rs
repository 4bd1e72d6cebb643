//! The whole policy on what may be repeated, and every command that we print.
//!
//! A command is printed only if it is certain to do the same thing, on the same target, in sh,
//! PowerShell and cmd. So each is drafted, scanned again, compared with what was meant, and checked
//! against the parser. Whatever fails one of those steps becomes a hint.

mod call;
mod edit;
mod mask;
mod more;
mod plain;
mod shell;

use std::cell::OnceCell;
use std::ffi::OsString;

pub use call::Call;
pub(crate) use edit::{Edit, flag_words};
use mask::Secrets;
pub use more::More;
pub(crate) use plain::{is_ordinary, is_plain, is_telling, suggests_secret};

use crate::scan::{Item, Line, Role, scan};
use crate::text::{Records, append, concat};
use crate::tree::{Path, Place, Tree};

/// A longer command costs more to read than the hint that replaces it.
const MOST_WORDS: usize = 64;

/// Whether the parser would accept a scanned draft, as far as can be told without running anything.
pub(crate) type Accepts = fn(&Tree, &Line) -> bool;

/// A run, as the source of the commands that are suggested after it.
pub(crate) struct Echo<'a> {
    pub(crate) path: Path<'a>,
    pub(crate) line: &'a Line,
    /// Whether the parser has accepted the line, and may have read it otherwise than the scan.
    is_accepted: bool,
    /// Found when first needed, since most replies repeat nothing.
    secrets: OnceCell<Secrets>,
    accepts: Accepts,
}

impl<'a> Echo<'a> {
    #[inline(never)]
    pub(crate) fn new(tree: &'a Tree, line: &'a Line, accepts: Accepts) -> Self {
        Self { path: tree.path(&line.steps), line, is_accepted: false, secrets: OnceCell::new(), accepts }
    }

    /// The same for a line that the parser has accepted.
    pub(crate) fn accepted(tree: &'a Tree, line: &'a Line, accepts: Accepts) -> Self {
        Self { is_accepted: true, ..Self::new(tree, line, accepts) }
    }

    /// What may not be repeated.
    #[inline(never)]
    pub(crate) fn secrets(&self) -> &Secrets {
        self.secrets.get_or_init(|| {
            let mut has_no_secret = |path: &Path<'_>| !path.places().any(|(_, arg)| suggests_secret(arg));
            let is_safe = !self.is_accepted
                || self.line.is_certain(&self.path)
                || has_no_secret(&self.path) && self.path.tree.path(&[]).walk(&mut has_no_secret);
            Secrets::of(&self.path, self.line, !is_safe)
        })
    }

    /// Withholds the value of every variable that stands in for an argument, however plain it is.
    pub(crate) fn withhold_environment(&mut self) {
        self.secrets();
        let Some(secrets) = self.secrets.get_mut() else { return };
        for value in self.path.places().filter_map(|(_, arg)| std::env::var_os(arg.env.as_ref()?)) {
            secrets.add_unless_short(&value.to_string_lossy());
        }
    }

    /// Scans a draft. It is kept if the parser would accept it, and no part of it comes from the
    /// environment, which the next shell may not share.
    #[inline(never)]
    pub(crate) fn read(&self, argv: Vec<OsString>) -> Option<Line> {
        let tree = self.path.tree;
        let draft = (argv.len() <= MOST_WORDS).then(|| scan(tree, None, argv))?;
        let path = tree.path(&draft.steps);
        let is_sound = |item: &Item| match item.role {
            // The words of a chained command must stand together.
            Role::Arg(place) => place.depth == item.depth || !path.at(place.depth).subcommands_chain,
            Role::Syntax => !path.commands.iter().any(|command| command.subcommands_chain),
            role => role != Role::External,
        };
        let has_ours = draft.items.iter().any(|item| item.request().is_some());
        let is_clear = has_ours && draft.contested.is_empty() && draft.splitter.is_none() && draft.is_certain(&path);
        let uses_env = self.path.places().chain(path.places()).any(|(_, arg)| arg.is_in_env());
        (is_clear && draft.items.iter().all(is_sound) && !uses_env && (self.accepts)(tree, &draft)).then_some(draft)
    }

    /// Whether every value in a draft, but for those at `ours`, is one that may be repeated.
    #[inline(never)]
    pub(crate) fn is_repeatable(&self, draft: &Line, ours: &[Place]) -> bool {
        let path = self.path.tree.path(&draft.steps);
        draft.items.iter().all(|item| match item.role {
            Role::Arg(place) if !ours.contains(&place) => self.may_repeat(&path, draft, place, item),
            Role::Ours(_) => draft.values(item).all(is_ordinary),
            _ => true,
        })
    }

    #[inline(never)]
    fn may_repeat(&self, path: &Path<'_>, line: &Line, place: Place, item: &Item) -> bool {
        line.values(item).all(|value| is_plain(path.arg(place), value) && !plain::is_unrepeatable(value))
    }

    /// A draft as it is typed, if every shell reads it alike and it holds no secret.
    #[inline(never)]
    pub(crate) fn typed(&self, draft: &Line) -> Option<String> {
        let tree = self.path.tree;
        let mut command = shell::program(tree, draft)?;
        for word in draft.argv.iter().skip(tree.first) {
            shell::push_word(&mut command, word.to_str().filter(|word| !self.secrets().withholds(word))?)?;
        }
        Some(command)
    }
}

fn push_next(out: &mut Records, label: &str, command: &str) {
    if label.is_empty() { out.start("next") } else { out.start("next").word(label) }.put(" ").quoted(command);
}

fn start_hint<'o>(out: &'o mut Records, label: &str) -> &'o mut Records {
    out.start("hint").text(label).put(if label.is_empty() { " run" } else { ": run" })
}

/// Adds a handler's word to a hint, or `_` if it holds what may not be repeated.
#[inline(never)]
fn push_hinted(out: &mut Records, echo: Option<&Echo<'_>>, word: &str) {
    let is_withheld = echo.is_some_and(|echo| echo.secrets().withholds(word));
    _ = if is_withheld { out.put(" _") } else { out.word(word) };
}

/// What a line gives to each argument outside `except`, as texts that two lines can be compared by.
#[inline(never)]
pub(crate) fn bindings(line: &Line, except: &[Place]) -> Vec<String> {
    let given = line.items.iter().filter_map(|item| Some((item.place().filter(|at| !except.contains(at))?, item)));
    given.map(|(place, item)| binding(place, &mut line.values(item))).collect()
}

#[inline(never)]
fn binding(place: Place, values: &mut dyn Iterator<Item = &str>) -> String {
    let mut binding = concat(&[itoa::Buffer::new().format(place.depth), " ", itoa::Buffer::new().format(place.index)]);
    values.for_each(|value| append(&mut binding, &concat(&["\0", value])));
    binding
}

/// Takes each of `some` out of `all`. Returns whether each was there.
#[inline(never)]
pub(crate) fn takes_each(all: &mut Vec<String>, some: &[String]) -> bool {
    some.iter().all(|one| all.iter().position(|other| other == one).map(|at| all.remove(at)).is_some())
}
