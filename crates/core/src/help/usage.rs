//! One argument as it is typed.

use super::Style;
use crate::model::{Arg, Type, positional_name};
use crate::text::{self, Records};

/// An index that leaves flags to the detail page leaves it any enum with more values than this.
const KEY_CHOICES: usize = 4;

/// Appends one argument with its type spelled out: `--type enum(a|b)`, `<id>`.
#[cfg(any(feature = "json", feature = "out"))]
pub(crate) fn push_usage(out: &mut Records, arg: &Arg, style: Style) {
    push_arg(out, arg, style, true, false);
}

/// `attach` says that a bare word follows, which a loose value must not take.
#[inline(never)]
pub(super) fn push_arg(out: &mut Records, arg: &Arg, style: Style, is_required: bool, attach: bool) {
    let (is_enum, prefers_name) = match style {
        Style::Full => (arg.is_enum(), false),
        Style::Key => (arg.is_enum(), !arg.key && arg.visible_choices().count() > KEY_CHOICES),
        Style::Use => (arg.is_enum(), true),
        #[cfg(feature = "out")]
        Style::Refused => (arg.public_choices().next().is_some(), false),
    };
    // A name with brackets or spaces in it would read as part of the pattern.
    let syntax = value_syntax(arg).filter(|name| !is_enum && !text::has_any(name, " <>[]()|\"'\\"));
    let mut value = Records::default();
    if arg.positional {
        value.put(if is_required { "<" } else { "" }).safe(syntax.unwrap_or(&arg.name));
        if is_enum && !prefers_name {
            push_type(value.put(":"), arg, true);
        }
        push_run(out, arg, value.put(if is_required { ">" } else { "" }).since(0), &[]);
    } else {
        if is_enum && prefers_name {
            value.safe(&placeholder(arg));
        } else if let Some(syntax) = syntax {
            value.safe(syntax);
        } else {
            push_type(&mut value, arg, is_enum);
        }
        push_flag(out, arg, value.since(0), &[], attach);
    }
    let is_open_ended = out.since(0).trim_end_matches(']').ends_with("...");
    if arg.repeat && arg.terminator.is_none() && !is_open_ended {
        out.put("...");
    }
}

/// The flag and its values. The first is called `first`, and the last name serves all that have none.
#[inline(never)]
pub(super) fn push_flag(out: &mut Records, arg: &Arg, first: &str, later: &[String], attach: bool) {
    out.value(&arg.name);
    if !arg.takes_value() {
        return;
    }
    let is_attached = arg.require_equals || attach && arg.min < arg.max && arg.min <= 1 && arg.terminator.is_none();
    out.put(match (is_attached, arg.min) {
        (true, 0) => "[=",
        (true, _) => "=",
        (false, 0) => " [",
        (false, _) => " ",
    });
    if is_attached && arg.delimiter.is_none() {
        out.safe(first);
    } else {
        // Values that a space parts are still one word.
        let quote = if arg.delimiter == Some(' ') && arg.max == 1 { "'" } else { "" };
        push_run(out.put(quote), arg, first, later);
        out.put(quote);
    }
    out.put(if arg.min == 0 { "]" } else { "" });
}

fn push_run(out: &mut Records, arg: &Arg, first: &str, later: &[String]) {
    let name = |n: usize| later.get(..n).unwrap_or(later).last().map_or(first, String::as_str);
    let mut buffer = [0; 4];
    let delimiter = arg.delimiter.map(|delimiter| &*delimiter.encode_utf8(&mut buffer));
    let count = arg.min.max(1);
    out.safe(first);
    for n in 1..count {
        out.safe(delimiter.filter(|_| arg.require_equals).unwrap_or(" ")).safe(name(n));
    }
    if let Some(delimiter) = delimiter.filter(|_| count == 1) {
        if let Some(second) = later.first() {
            out.safe(delimiter).safe(second);
        }
        out.safe(delimiter).put("...");
    } else if arg.max > count && (arg.positional || arg.min == 0) {
        out.put("...");
    } else if arg.max > count {
        // `--tag kv...` repeats the flag, so a run of values needs a spelling of its own.
        out.put(" [").safe(name(count)).put(if arg.max > count + 1 { "...]" } else { "]" });
    }
    if let Some(terminator) = &arg.terminator {
        let quote = if text::has_any(terminator, " ;&|<>(){}*?$#~!") { "'" } else { "" };
        out.put(" ").put(quote).safe(terminator).put(quote);
    }
}

/// The name of the value, if it shows how to write one: `TOOL@VERSION`.
#[inline(never)]
pub(super) fn value_syntax(arg: &Arg) -> Option<&str> {
    let [name] = arg.value_names.as_slice() else { return None };
    let inner = name.trim_matches(|c: char| c.is_ascii_punctuation() && "<>[].".as_bytes().contains(&(c as u8)));
    let has_syntax = inner.bytes().any(|byte| byte.is_ascii_punctuation() && !matches!(byte, b'-' | b'_'));
    // Some parsers have `-mode` and `-Xflag` only as positionals, whose plain names have lost the dash.
    let is_dashed = arg.positional && arg.hyphen_values && inner.starts_with('-');
    ((has_syntax || is_dashed) && !arg.is_enum()).then_some(name)
}

/// The flag's name in capitals: `--type` gives `TYPE`.
#[inline(never)]
pub(crate) fn placeholder(arg: &Arg) -> String {
    let mut name = String::new();
    for part in text::parts(&positional_name(&arg.name), b'-') {
        text::append(&mut name, part);
        text::append(&mut name, "_");
    }
    name.pop();
    name.make_ascii_uppercase();
    name
}

/// Appends the type as records give it. A flag that takes `true` or `false` is an enum, not a `bool`.
#[inline(never)]
pub(super) fn push_type(out: &mut Records, arg: &Arg, is_enum: bool) {
    if !is_enum {
        out.put(if arg.takes_value() { arg.ty } else { Type::Bool }.word());
        return;
    }
    let mut before = "enum(";
    for choice in arg.public_choices() {
        out.put(std::mem::replace(&mut before, "|")).value(&choice.name);
    }
    out.put(")");
}

/// How a flag is written, where `--name VALUE` would be wrong. `name` is that of a value that has only one.
#[inline(never)]
pub(crate) fn form(arg: &Arg, name: Option<&str>) -> Option<Records> {
    let is_plain = (arg.min, arg.max) == (1, 1) && !arg.require_equals && arg.delimiter.is_none();
    if arg.positional || !arg.takes_value() || is_plain {
        return None;
    }
    let mut form = Records::default();
    match arg.value_names.as_slice() {
        [first, later @ ..] if !later.is_empty() => push_flag(&mut form, arg, first, later, false),
        _ if arg.delimiter.is_some() => push_flag(&mut form, arg, "A", &[text::concat(&["B"])], false),
        names => {
            let name = name.or(names.first().map(String::as_str));
            push_flag(&mut form, arg, name.unwrap_or(&placeholder(arg)), &[], false);
        }
    }
    Some(form)
}
