//! The refusals made under `--agent-out` before a handler runs.
//!
//! They stop accidents. They are not access control: without the flag, nothing here runs.

use crate::argv::Line;
use crate::chain::{Chain, Place};
use crate::model::{Arg, Command, Effect};
use crate::record::Records;

/// The effect of this invocation: the command's, raised by the flags given. `None` is unknown.
pub(crate) fn effect(chain: &Chain<'_>, line: &Line) -> Option<Effect> {
    let is_set = |place: Place| line.has(place) || chain.arg(place).env.as_ref().and_then(std::env::var_os).is_some();
    let raised = chain.places().filter_map(|(place, arg)| arg.effect.filter(|_| is_set(place))).max();
    match chain.leaf().effect {
        Some(declared) => raised.max(Some(declared)),
        None => raised.filter(|&effect| effect == Effect::Destructive),
    }
}

/// The `err` records, if this invocation must not run.
pub(crate) fn refusal(chain: &Chain<'_>, line: &Line) -> Option<String> {
    let command = chain.leaf();
    let mut out = Records::default();
    if command.interactive {
        out.start("err").word("interactive_only").pair("cmd", &command.name);
        out.start("hint").text("it needs a person at a terminal; ask the user to run it");
        return Some(out.finish());
    }
    let place = chain.confirmation()?;
    let is_no = |value: &str| {
        ["", "0", "false", "f", "no", "n", "off", "never"].iter().any(|no| value.eq_ignore_ascii_case(no))
    };
    let last = line.args().filter(|&(given, _)| given == place).last();
    if last.is_some_and(|(_, item)| !line.values(item).any(is_no)) || effect(chain, line) != Some(Effect::Destructive) {
        return None;
    }
    let flag = Some(chain.arg(place)).filter(|arg| arg.is_visible()).map(|arg| arg.name.as_str());
    out.start("err").word("confirmation_required").list("flag", flag.as_slice());
    out.start("hint").text("this cannot be undone;");
    match flag {
        Some(flag) => out.text("add").word(flag).text("only if the user wants it"),
        None => out.text("ask the user to run it"),
    };
    Some(out.finish())
}

/// The confirming flag of a command that can be destructive.
pub(crate) fn guard<'a>(chain: &Chain<'a>) -> Option<&'a Arg> {
    let mut effects = chain.places().map(|(_, arg)| arg.effect).chain([chain.leaf().effect]);
    let place = chain.confirmation()?;
    effects.any(|effect| effect == Some(Effect::Destructive)).then(|| chain.arg(place))
}

/// Whether `arg` confirms any command that has been read, or sounds as if it might.
pub(crate) fn is_confirmation(chain: &Chain<'_>, arg: &Arg) -> bool {
    fn is_declared(command: &Command, arg: &Arg) -> bool {
        command.confirm.as_ref().is_some_and(|flag| arg.is_spelled(flag))
            || command.commands.iter().any(|child| is_declared(child, arg))
    }
    let is_telling =
        |word: &str| "y f yes force confirm noconfirm sure approve ask prompt".split(' ').any(|w| w == word);
    arg.name.split('-').any(is_telling) && !arg.takes_value() || is_declared(&chain.program.root, arg)
}

/// Whether a `next` could repeat a flag of this line for another command, so that every confirming
/// flag has to be known.
pub(crate) fn may_carry_a_flag(chain: &Chain<'_>, line: &Line) -> bool {
    let is_inheritable =
        |place: Place| !chain.commands[place.depth].commands.is_empty() && !chain.arg(place).positional;
    line.args().any(|(place, _)| is_inheritable(place))
}
