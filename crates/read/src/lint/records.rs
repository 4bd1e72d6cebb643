//! The form of each record, wherever it stands.

use super::{Report, Rule, excerpt};
use crate::AGENT_HELP;
use crate::{Field, Parameter, Record};

pub(super) const TYPES: [&str; 11] = ["str", "int", "num", "bool", "path", "url", "id", "ts", "date", "dur", "kv"];

pub(super) fn check(record: &Record<'_>, report: &mut Report) {
    let prefix = record.prefix();
    if matches!(prefix, "hint" | "note") {
        return;
    }
    // These hold shell syntax, where a lone quote is no mistake.
    let is_free_text = matches!(prefix, "ex" | "use");
    let mut check = Check { record, report };
    if record.head().is_empty() {
        return check.malformed(format!("`{prefix}` names nothing"), "complete the record, or remove it");
    }
    if !is_free_text && !check.report.check_quotes(record.line(), record.head()) {
        return;
    }
    match prefix {
        "ah1" | "cmd" => check.require_purpose(),
        "arg" | "flag" => check.parameter(),
        "ex" | "use" => check.flag_place(),
        "more?" => check.pointer(),
        "ok" | "err" | "warn" => check.status(),
        "next" => check.follow_up(),
        _ => {}
    }
}

struct Check<'a> {
    record: &'a Record<'a>,
    report: &'a mut Report,
}

impl Check<'_> {
    fn add(&mut self, rule: Rule, message: impl Into<String>, mend: &'static str) {
        self.report.add(self.record.line(), rule, message, mend);
    }

    fn malformed(&mut self, message: impl Into<String>, mend: &'static str) {
        self.add(Rule::MalformedRecord, message, mend);
    }

    fn require_purpose(&mut self) {
        if self.record.purpose().is_none_or(str::is_empty) {
            let message = format!("`{}` has no purpose", self.record.prefix());
            self.add(Rule::MissingPurpose, message, "end it with ` :: ` and a few words, or with ` :: _`");
        }
    }

    fn parameter(&mut self) {
        let Some(parameter) = self.record.parameter() else { return };
        let is_flag = self.record.prefix() == "flag";
        self.name(&parameter.name(), is_flag);
        match parameter.written_type {
            Some(written) => self.value_type(&parameter, written),
            // A flag without a type is a switch.
            None if is_flag => {}
            None => self.malformed("the argument has no type", "write name:type"),
        }
        self.presence();
        self.require_purpose();
    }

    fn name(&mut self, name: &str, is_flag: bool) {
        if name.is_empty() || is_flag && (name.len() < 2 || !name.starts_with('-')) {
            let mend = if is_flag { "write --name:type" } else { "write name:type" };
            self.malformed(format!("{} is not a name for `{}`", excerpt(name), self.record.prefix()), mend);
        }
    }

    fn value_type(&mut self, parameter: &Parameter<'_>, written: &str) {
        let is_enum = parameter.choices().next().is_some() && parameter.choices().all(|value| !value.raw().is_empty());
        if !is_enum && !TYPES.contains(&written) {
            let mend = "use str, int, num, bool, path, url, id, ts, date, dur, kv or enum(a|b)";
            self.add(Rule::UnknownType, format!("{} is not a type", excerpt(written)), mend);
        }
    }

    fn presence(&mut self) {
        let words = self.record.fields().skip(1).filter(|field| field.key().is_none());
        let words: Vec<_> = words.map(|word| word.raw()).collect();
        if !matches!(words[..], [] | ["req" | "opt" | "repeat"] | ["req", "repeat"]) {
            let mend = "write req, opt or repeat, then key=value pairs; quote a value that holds spaces";
            self.malformed(format!("{} follows the name", excerpt(&words.join(" "))), mend);
        }
    }

    /// After `--` the flag is another program's, and a shell operator is not a command's name.
    fn flag_place(&mut self) {
        let words = self.record.fields().map(|field| field.raw()).take_while(|&word| word != "--");
        let after = words.skip_while(|&word| word != AGENT_HELP).nth(1);
        if let Some(word) = after.filter(|word| word.starts_with(char::is_alphabetic) || *word == "<cmd>") {
            let message = format!("{AGENT_HELP} comes before {}", excerpt(word));
            self.add(Rule::LeadingFlag, message, "put --agent-help last, after the command");
        }
    }

    fn pointer(&mut self) {
        if !self.record.head().contains(AGENT_HELP) {
            self.malformed("`more?` does not point to --agent-help", "write `more? PROGRAM <cmd> --agent-help`");
        }
        self.flag_place();
    }

    fn status(&mut self) {
        let record = self.record;
        if record.fields().next().is_some_and(|first| first.key().is_some()) {
            let message = format!("`{}` starts with a pair", record.prefix());
            self.malformed(message, "put one word first: a kind or a code");
        } else if let Some(word) = record.words().nth(1) {
            let message = format!("{} is not a key=value pair", excerpt(word.raw()));
            self.malformed(message, "give it a key, and quote a value that holds spaces");
        }
        if record.prefix() == "ok" {
            record.fields().for_each(|field| self.paging(field));
        }
    }

    fn paging(&mut self, field: Field<'_>) {
        let value = field.value();
        let (is_valid, mend) = match field.key() {
            Some("count" | "shown") => (value.raw().parse::<u64>().is_ok(), "give a whole number"),
            Some("more" | "truncated") => (matches!(value.raw(), "0" | "1"), "give 0 or 1"),
            _ => return,
        };
        if !is_valid && !value.is_unknown() {
            self.malformed(format!("{} has the wrong kind of value", excerpt(field.raw())), mend);
        }
    }

    fn follow_up(&mut self) {
        let words: Vec<_> = self.record.words().take(3).map(|word| word.raw()).collect();
        if !matches!(words[..], [command] | [_, command] if command.starts_with('"')) {
            self.malformed("`next` has no quoted command", "write `next \"COMMAND\"` or `next LABEL \"COMMAND\"`");
        }
    }
}
