//! The pattern of an invocation, as `cmd` and `use` records give it.

use super::usage::push_arg;
use crate::model::{Arg, Command};
use crate::text::Records;
use crate::tree::{Path, Place};

/// A `use` line spells out this many optional flags; more become `[flags]`.
const SPELLED_FLAGS: usize = 3;

/// How much a signature says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Every argument and flag, with enum values.
    Full,
    /// Required and key arguments, with the values of short or key enums.
    Key,
    /// A few optional flags, with enums by name, for a page whose records give the rest.
    Use,
    /// As `Full`, and with the choices that pages leave out, since the parser's own error lists them.
    #[cfg(feature = "out")]
    Refused,
}

/// What follows the last command's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Nothing: the command runs.
    Run,
    /// Nothing yet: the caller adds the names of its subcommands.
    Folded,
    /// `<cmd>`.
    Subcommand,
}

/// Adds a `use` record. With `offers_out`, it says where `--agent-out` goes.
#[inline(never)]
pub(crate) fn push_use(out: &mut Records, path: &Path<'_>, style: Style, end: End, offers_out: bool) {
    out.start("use").text(&path.tree.name);
    Signature { out, path, style }.push(None, end, offers_out);
}

/// Writes a signature into a record that has been started.
pub(super) struct Signature<'s, 'a> {
    pub(super) out: &'s mut Records,
    pub(super) path: &'s Path<'a>,
    pub(super) style: Style,
}

impl Signature<'_, '_> {
    /// `under` is the depth of the group whose `use` record this signature is put into, if any.
    #[inline(never)]
    pub(super) fn push(&mut self, under: Option<usize>, end: End, offers_out: bool) {
        let path = self.path;
        // The optional flags of the root, and of the page's own group, have a place of their own.
        let first_shown = if end == End::Subcommand { usize::MAX } else { under.unwrap_or(path.tree.top()) + 1 };
        for depth in under.unwrap_or(0)..path.depth() {
            let command = path.at(depth);
            if command.binds_subcommands() && under != Some(depth) {
                self.required_flags(command, true);
                self.positionals(command, |arg| arg.required);
            }
            for (index, arg) in command.args.iter().enumerate().filter(|_| depth >= first_shown) {
                let place = Place { depth, index };
                if self.is_optional_flag(command, arg) && path.can_take(place) && !path.accepts(place, path.depth()) {
                    self.arg(arg, true);
                }
            }
            self.out.put(" ").value(&path.at(depth + 1).name);
        }
        let command = path.leaf();
        if end == End::Run {
            return self.leaf(first_shown.min(path.depth()), offers_out);
        }
        if command.binds_subcommands() {
            self.required_flags(command, true);
            let shows_all = end == End::Subcommand && !command.subcommand_optional;
            self.positionals(command, if shows_all { |_| true } else { |arg| arg.required });
        }
        if end == End::Subcommand {
            self.group(offers_out);
        }
    }

    fn group(&mut self, offers_out: bool) {
        let command = self.path.leaf();
        // A flag that could take the command's name for a value needs the spelling that only `use` gives.
        let is_loose = |arg: &Arg| arg.min < arg.max && !arg.require_equals;
        let usable = if command.subcommand_excludes_args { &[] } else { command.args.as_slice() };
        let count = usable.iter().filter(|arg| self.is_optional_flag(command, arg) && !is_loose(arg)).count();
        let is_folded = self.folds(count);
        for arg in usable {
            if self.is_optional_flag(command, arg) && (!is_folded || is_loose(arg)) {
                self.arg(arg, true);
            }
        }
        self.out.put(" <cmd>");
        for arg in command.args.iter().filter(|arg| command.subcommand_excludes_args && arg.global && arg.is_visible())
        {
            self.arg(arg, false);
        }
        self.agent_out(offers_out);
    }

    /// The last command's arguments, with the optional flags that it inherits from `first_shown` down.
    fn leaf(&mut self, first_shown: usize, offers_out: bool) {
        let (path, command) = (self.path, self.path.leaf());
        let is_shown: fn(&Arg) -> bool =
            if self.style == Style::Key { |arg| arg.required || arg.key } else { |_| true };
        let is_external = command.external && !command.is_group();
        let swallows = |arg: &Arg| arg.is_visible() && arg.swallows_flags() && !arg.after_escape;
        let flags_first = is_external || command.args.iter().any(swallows);
        if !flags_first {
            self.positionals(command, is_shown);
        }
        self.required_flags(command, flags_first);
        let mut optional = Vec::new();
        for (place, arg) in path.places().take_while(|(place, _)| place.depth >= first_shown) {
            let is_here =
                place.depth == path.depth() || path.accepts(place, path.depth()) && !path.is_redeclared(place);
            if is_here && self.is_optional_flag(path.at(place.depth), arg) {
                optional.push(arg);
            }
        }
        if !self.folds(optional.len()) {
            for arg in optional {
                self.arg(arg, flags_first);
            }
        }
        // Anywhere else, an agent would put it last, where it may be the program's data.
        self.agent_out(offers_out || flags_first && path.has_output());
        if flags_first {
            self.positionals(command, is_shown);
        }
        self.out.put(if is_external { " [cmd [args...]]" } else { "" });
        for arg in &command.args {
            if arg.after_escape && arg.is_visible() && is_shown(arg) && !command.is_alternative(arg) {
                self.arg(arg, false);
            }
        }
    }

    /// Writes `[flags]`, and returns true, if that many optional flags are too many to spell out.
    fn folds(&mut self, count: usize) -> bool {
        let is_folded = self.style == Style::Use && count > SPELLED_FLAGS;
        self.out.put(if is_folded { " [flags]" } else { "" });
        is_folded
    }

    fn agent_out(&mut self, is_offered: bool) {
        self.out.put(if is_offered && cfg!(feature = "out") { " [--agent-out]" } else { "" });
    }

    #[inline(never)]
    fn positionals(&mut self, command: &Command, is_shown: fn(&Arg) -> bool) {
        for arg in &command.args {
            if arg.positional && arg.is_visible() && !arg.after_escape && is_shown(arg) && !command.is_alternative(arg)
            {
                self.arg(arg, false);
            }
        }
    }

    /// `is_open` says that a bare word follows.
    #[inline(never)]
    fn required_flags(&mut self, command: &Command, is_open: bool) {
        for group in command.groups.iter().filter(|group| command.is_choice(group)) {
            let members = || command.args.iter().filter(|arg| arg.is_visible() && group.holds(arg));
            let are_several = members().count() > 1;
            let mut before = if are_several { " (" } else { " " };
            for arg in members() {
                self.out.put(std::mem::replace(&mut before, "|")).put(if arg.after_escape { "-- " } else { "" });
                push_arg(self.out, arg, self.style, true, is_open && self.path.tree.syntax.equals);
            }
            self.out.put(if are_several { ")" } else { "" });
        }
        for arg in command.args.iter().filter(|arg| arg.required && !arg.positional && arg.is_visible()) {
            self.arg(arg, is_open);
        }
    }

    #[inline(never)]
    fn arg(&mut self, arg: &Arg, is_open: bool) {
        self.out.put(if arg.required { " " } else { " [" }).put(if arg.after_escape { "-- " } else { "" });
        push_arg(self.out, arg, self.style, arg.required, is_open && self.path.tree.syntax.equals);
        self.out.put(if arg.required { "" } else { "]" });
    }

    #[inline(never)]
    fn is_optional_flag(&self, command: &Command, arg: &Arg) -> bool {
        let is_wanted = self.style != Style::Key || arg.key;
        is_wanted && arg.is_visible() && !arg.positional && !arg.required && !command.is_alternative(arg)
    }
}
