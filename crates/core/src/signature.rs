//! The pattern of an invocation, as `cmd` and `use` records give it.

use crate::chain::{Chain, Place};
use crate::model::{Arg, Command, Group, Type};
use crate::record::{push_list, push_value};

/// A `use` line spells out this many optional flags; more become `[flags]`.
const SPELLED_FLAGS: usize = 3;

/// An index that leaves flags to the detail page leaves it any enum with more values than this.
const KEY_CHOICES: usize = 4;

/// How much a signature says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Every argument and flag, with enum values.
    Full,
    /// Required and key arguments, with the values of short or key enums.
    Key,
    /// A few optional flags, with enums by name, for a page whose records give the rest.
    Use,
}

/// What follows the last command's flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// Nothing: the command runs.
    Run,
    /// The same, on an index, whose `use` record has given what the root requires.
    Listed,
    /// The same, and `[--agent-out]` where it would be read as a flag.
    RunWithOut,
    /// On an index, the names of its subcommands, which the caller adds.
    Folded,
    /// `<cmd> [--agent-out]`.
    Subcommand,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece<'a> {
    /// A command's name, or `--`.
    Word(&'a str),
    /// Stands for something optional, or for what another page gives.
    Mark(&'static str),
    /// `open` says that a bare word follows, which a loose value must not take.
    Arg { arg: &'a Arg, open: bool },
    /// Exactly one of these.
    Choice { args: Vec<&'a Arg>, open: bool },
}

impl<'a> Piece<'a> {
    pub(crate) fn args(&self) -> &[&'a Arg] {
        match self {
            Self::Arg { arg, .. } => std::slice::from_ref(arg),
            Self::Choice { args, .. } => args,
            Self::Word(_) | Self::Mark(_) => &[],
        }
    }
}

/// The signature after the program's name.
pub(crate) fn signature(chain: &Chain<'_>, style: Style, end: End) -> String {
    let mut text = String::new();
    for piece in pieces(chain, style, end) {
        if !text.is_empty() {
            text.push(' ');
        }
        push_piece(&mut text, &piece, style, chain.program.syntax.equals);
    }
    text
}

pub(crate) fn pieces<'a>(chain: &Chain<'a>, style: Style, end: End) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut inherited = Vec::new();
    for (depth, &command) in chain.commands.iter().enumerate() {
        pieces.extend((depth > 0).then_some(Piece::Word(&command.name)));
        if depth == chain.depth() {
            break;
        }
        // The root's optional flags are on its index, which an agent has read. A group's are not.
        let is_unseen = depth > chain.program.top() && end != End::Subcommand;
        let mut optional = Vec::new();
        for (index, arg) in command.args.iter().enumerate().filter(|_| is_unseen) {
            let place = Place { depth, index };
            if is_optional_flag(command, arg, style) && chain.can_take(place) {
                if chain.accepts(place, chain.depth()) { &mut inherited } else { &mut optional }.push(arg);
            }
        }
        if command.binds_subcommands() && (is_unseen || !matches!(end, End::Listed | End::Folded)) {
            push_required(&mut pieces, command);
        }
        pieces.extend(optional.into_iter().map(|arg| Piece::Arg { arg, open: true }));
    }
    match end {
        End::Subcommand => push_group(&mut pieces, chain.leaf(), style),
        End::Folded if chain.leaf().binds_subcommands() => push_required(&mut pieces, chain.leaf()),
        End::Folded => {}
        End::Run | End::Listed | End::RunWithOut => push_leaf(&mut pieces, chain.leaf(), &inherited, style, end),
    }
    pieces
}

/// What a command needs before the name of its subcommand.
fn push_required<'a>(pieces: &mut Vec<Piece<'a>>, command: &'a Command) {
    push_required_flags(pieces, command, true);
    push_positionals(pieces, command, |arg| arg.required);
}

fn push_group<'a>(pieces: &mut Vec<Piece<'a>>, command: &'a Command, style: Style) {
    if command.binds_subcommands() {
        push_required_flags(pieces, command, true);
        push_positionals(pieces, command, |arg| arg.required || !command.subcommand_optional);
    }
    let usable = |arg: &&Arg| is_optional_flag(command, arg, style) && !command.subcommand_excludes_args;
    let mut optional: Vec<_> = command.args.iter().filter(usable).collect();
    // A flag that could take the command's name for a value needs the spelling that only `use` gives.
    let is_loose = |arg: &&Arg| arg.form.min < arg.form.max && !arg.form.require_equals;
    if style == Style::Use && optional.iter().filter(|arg| !is_loose(arg)).count() > SPELLED_FLAGS {
        pieces.push(Piece::Mark("[flags]"));
        optional.retain(is_loose);
    }
    pieces.extend(optional.into_iter().map(|arg| Piece::Arg { arg, open: true }));
    pieces.push(Piece::Mark("<cmd>"));
    if command.subcommand_excludes_args {
        let globals = command.visible_args().filter(|arg| arg.global);
        pieces.extend(globals.map(|arg| Piece::Arg { arg, open: false }));
    }
    pieces.push(Piece::Mark("[--agent-out]"));
}

fn push_leaf<'a>(pieces: &mut Vec<Piece<'a>>, command: &'a Command, inherited: &[&'a Arg], style: Style, end: End) {
    let shown = |arg: &Arg| style != Style::Key || arg.required || arg.key;
    let external = command.external && !command.is_group();
    let flags_first = external || command.visible_args().any(|arg| arg.swallows_flags() && !arg.form.after_escape);
    if !flags_first {
        push_positionals(pieces, command, shown);
    }
    push_required_flags(pieces, command, flags_first);
    let own = command.args.iter().filter(|arg| is_optional_flag(command, arg, style));
    let optional: Vec<_> = own.chain(inherited.iter().copied()).collect();
    if style == Style::Use && optional.len() > SPELLED_FLAGS {
        pieces.push(Piece::Mark("[flags]"));
    } else {
        pieces.extend(optional.into_iter().map(|arg| Piece::Arg { arg, open: flags_first }));
    }
    // Anywhere else, an agent would put it last, where it is the program's data.
    pieces.extend((end == End::RunWithOut || flags_first).then_some(Piece::Mark("[--agent-out]")));
    if flags_first {
        push_positionals(pieces, command, shown);
    }
    pieces.extend(external.then_some(Piece::Mark("[cmd [args...]]")));
    for arg in command.visible_args().filter(|arg| arg.form.after_escape && shown(arg) && !is_chosen(command, arg)) {
        pieces.extend(arg.required.then_some(Piece::Word("--")));
        pieces.push(Piece::Arg { arg, open: false });
    }
}

fn push_positionals<'a>(pieces: &mut Vec<Piece<'a>>, command: &'a Command, shown: impl Fn(&Arg) -> bool) {
    let plain = |arg: &&Arg| arg.positional && !arg.form.after_escape && !is_chosen(command, arg);
    pieces.extend(
        command.visible_args().filter(plain).filter(|arg| shown(arg)).map(|arg| Piece::Arg { arg, open: false }),
    );
}

fn push_required_flags<'a>(pieces: &mut Vec<Piece<'a>>, command: &'a Command, open: bool) {
    for group in choices(command) {
        let args: Vec<_> = command.visible_args().filter(|arg| group.holds(arg)).collect();
        pieces.extend((!args.is_empty()).then_some(Piece::Choice { args, open }));
    }
    let required = command.visible_args().filter(|arg| arg.required && !arg.positional);
    pieces.extend(required.map(|arg| Piece::Arg { arg, open }));
}

/// The required groups that no required argument already satisfies.
pub(crate) fn choices(command: &Command) -> impl Iterator<Item = &Group> {
    let is_met = |group: &Group| command.args.iter().any(|arg| arg.required && group.holds(arg));
    command.groups.iter().filter(move |group| group.required && !is_met(group))
}

fn is_chosen(command: &Command, arg: &Arg) -> bool {
    choices(command).any(|group| group.holds(arg))
}

fn is_optional_flag(command: &Command, arg: &Arg, style: Style) -> bool {
    arg.is_visible() && !arg.positional && !arg.required && (style != Style::Key || arg.key) && !is_chosen(command, arg)
}

fn push_piece(out: &mut String, piece: &Piece<'_>, style: Style, equals: bool) {
    match piece {
        Piece::Word(word) => push_value(out, word),
        Piece::Mark(mark) => out.push_str(mark),
        Piece::Arg { arg, open } => {
            out.push_str(match (arg.required, arg.form.after_escape) {
                (true, _) => "",
                (false, true) => "[-- ",
                (false, false) => "[",
            });
            push_arg(out, arg, style, arg.required, *open && equals);
            out.push_str(if arg.required { "" } else { "]" });
        }
        Piece::Choice { args, open } => {
            out.push_str(if args.len() > 1 { "(" } else { "" });
            for (n, arg) in args.iter().enumerate() {
                out.push_str(if n > 0 { "|" } else { "" });
                out.push_str(if arg.form.after_escape { "-- " } else { "" });
                push_arg(out, arg, style, true, *open && equals);
            }
            out.push_str(if args.len() > 1 { ")" } else { "" });
        }
    }
}

/// One argument as it is typed, with its type spelled out: `--type enum(a|b)`, `<id>`.
pub(crate) fn usage(arg: &Arg) -> String {
    let mut text = String::new();
    push_arg(&mut text, arg, Style::Full, true, false);
    text
}

fn push_arg(out: &mut String, arg: &Arg, style: Style, required: bool, attach: bool) {
    let mut value = String::new();
    let is_enum = arg.is_enum();
    let is_by_name = is_enum
        && match style {
            Style::Full => false,
            Style::Key => !arg.key && arg.visible_choices().len() > KEY_CHOICES,
            Style::Use => true,
        };
    if arg.positional {
        value.push_str(if required { "<" } else { "" });
        value.push_str(&arg.name);
        if is_enum && !is_by_name {
            value.push(':');
            push_type(&mut value, arg);
        }
        value.push_str(if required { ">" } else { "" });
        push_run(out, arg, &[&value], 1);
    } else {
        if is_by_name {
            value = placeholder(arg);
        } else {
            push_type(&mut value, arg);
        }
        push_flag(out, arg, &[&value], attach);
    }
    if arg.repeat && arg.form.terminator.is_none() && !out.trim_end_matches(']').ends_with("...") {
        out.push_str("...");
    }
}

/// The flag and its values, each called by the next of `names`, the last name serving the rest.
pub(crate) fn push_flag(out: &mut String, arg: &Arg, names: &[&str], attach: bool) {
    push_value(out, &arg.name);
    let form = &arg.form;
    if !arg.takes_value() {
        return;
    }
    let attached = form.require_equals || attach && form.min < form.max && form.min <= 1 && form.terminator.is_none();
    out.push_str(match (attached, form.min) {
        (true, 0) => "[=",
        (true, _) => "=",
        (false, 0) => " [",
        (false, _) => " ",
    });
    if attached && form.delimiter.is_none() {
        out.push_str(names[0]);
    } else {
        // Values that a space parts are still one word.
        let quote = if form.delimiter == Some(' ') && form.max == 1 { "'" } else { "" };
        out.push_str(quote);
        push_run(out, arg, names, form.min);
        out.push_str(quote);
    }
    out.push_str(if form.min == 0 { "]" } else { "" });
}

fn push_run(out: &mut String, arg: &Arg, names: &[&str], least: usize) {
    let form = &arg.form;
    let name = |n: usize| names[n.min(names.len() - 1)];
    let count = if arg.positional { form.min.max(1) } else { least.max(1) };
    for n in 0..count {
        out.extend((n > 0).then_some(if form.require_equals { form.delimiter.unwrap_or(' ') } else { ' ' }));
        out.push_str(name(n));
    }
    if let Some(delimiter) = form.delimiter.filter(|_| count == 1) {
        out.push(delimiter);
        out.extend(names.get(1).map(|second| [second, delimiter.encode_utf8(&mut [0; 4]) as &str].concat()));
        out.push_str("...");
    } else if form.max > count && (arg.positional || least == 0) {
        out.push_str("...");
    } else if form.max > count {
        // `--tag kv...` repeats the flag, so a run of values needs a spelling of its own.
        out.extend([" [", name(count), if form.max > count + 1 { "...]" } else { "]" }]);
    }
    if let Some(terminator) = &form.terminator {
        out.push(' ');
        out.push_str(&crate::shell::join(&[terminator.into()]));
    }
}

/// The flag's name in capitals: `--type` gives `TYPE`.
pub(crate) fn placeholder(arg: &Arg) -> String {
    let name = crate::model::positional_name(&arg.name);
    name.chars().map(|c| if c == '-' { '_' } else { c.to_ascii_uppercase() }).collect()
}

/// The type as records give it. A flag that takes `true` or `false` is an enum, not a `bool`.
pub(crate) fn push_type(out: &mut String, arg: &Arg) {
    let choices = arg.visible_choices();
    if choices.is_empty() {
        out.push_str(if arg.takes_value() { arg.ty } else { Type::Bool }.word());
    } else {
        out.push_str("enum(");
        push_list(out, &choices);
        out.push(')');
    }
}

/// How a flag is written, where `--name VALUE` would be wrong. `rename` may replace the name of a
/// value that has only one.
pub(crate) fn form(arg: &Arg, rename: impl FnOnce(String) -> String) -> Option<String> {
    let form = &arg.form;
    let is_plain = (form.min, form.max) == (1, 1) && !form.require_equals && form.delimiter.is_none();
    if arg.positional || !arg.takes_value() || is_plain {
        return None;
    }
    let single = rename(arg.value_names.first().cloned().unwrap_or_else(|| placeholder(arg)));
    let names: Vec<&str> = match arg.value_names.as_slice() {
        [_, _, ..] => arg.value_names.iter().map(String::as_str).collect(),
        _ if form.delimiter.is_some() => vec!["A", "B"],
        _ => vec![&single],
    };
    let mut text = String::new();
    push_flag(&mut text, arg, &names, false);
    Some(text)
}
