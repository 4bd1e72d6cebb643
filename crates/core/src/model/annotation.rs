//! One thing that an author knows and the parser cannot, and how it changes a command.

use super::{Arg, Bridge, Choice, Command, Effect, Group, Type};
use crate::text::{self, Parts, add, append, concat};

/// Parts the fields of an annotation. No command line can hold it.
const SEPARATOR: u8 = 0;

/// The bytes that hold most annotations, with the mark that a parser may have to add.
const USUAL_TEXT: usize = 32;

/// What an annotation says. Each is documented on the method of the same name. Those that name
/// no argument come first.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Effect,
    RequiresAuth,
    Interactive,
    SubcommandOptional,
    Output,
    Note,
    Example,
    ExitCode,
    ConfirmWith,
    PreviewWith,
    BridgeJson,
    BridgeText,
    RequireOneOf,
    KeyFlag,
    Secret,
    ChildCommand,
    ValueEnv,
    FlagEffect,
    FlagNeeds,
    ValueType,
    ValueChoices,
    ValueDefault,
}

impl Fact {
    /// In the order of their declaration, which numbers them.
    const ALL: [Self; 22] = [
        Self::Effect,
        Self::RequiresAuth,
        Self::Interactive,
        Self::SubcommandOptional,
        Self::Output,
        Self::Note,
        Self::Example,
        Self::ExitCode,
        Self::ConfirmWith,
        Self::PreviewWith,
        Self::BridgeJson,
        Self::BridgeText,
        Self::RequireOneOf,
        Self::KeyFlag,
        Self::Secret,
        Self::ChildCommand,
        Self::ValueEnv,
        Self::FlagEffect,
        Self::FlagNeeds,
        Self::ValueType,
        Self::ValueChoices,
        Self::ValueDefault,
    ];

    /// The annotation that says this with these fields. An empty field is "no".
    #[inline]
    pub fn of(self, fields: &[&str]) -> Annotation {
        // Chosen where the fact is a constant, so that an adapter's own few annotations link only the first.
        let apply = if self.names_an_argument() { apply } else { apply_to_command };
        Annotation { text: self.text(fields), apply }
    }

    #[inline]
    fn names_an_argument(self) -> bool {
        self as u8 >= Self::RequireOneOf as u8
    }

    #[inline(never)]
    fn text(self, fields: &[&str]) -> String {
        let mut text = String::with_capacity(USUAL_TEXT);
        text.extend([char::from(SEPARATOR), char::from(b'A' + self as u8)]);
        for field in fields {
            push_field(&mut text, field);
        }
        text
    }

    /// The fact in the text of an annotation, and its fields.
    fn read(text: &str) -> Option<(Self, Parts<'_>)> {
        let mut fields = text::parts(text, SEPARATOR);
        let letter = fields.nth(1)?.bytes().next()?;
        Some((*Self::ALL.get(usize::from(letter.wrapping_sub(b'A')))?, fields))
    }
}

fn push_field(text: &mut String, field: &str) {
    text.push(char::from(SEPARATOR));
    append(text, field);
}

/// One fact about a command, as text, because some parsers can carry nothing else.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Annotation {
    /// Anything, then a separator and a letter for the fact, then a separator before each field.
    text: String,
    /// A pointer, so that a program with no annotations links none of that code.
    apply: fn(&str, &mut Command),
}

impl Annotation {
    /// Adds a field for each of `fields`.
    #[must_use]
    pub fn with_each(mut self, fields: impl IntoIterator<Item: Into<String>>) -> Self {
        for field in fields {
            push_field(&mut self.text, &field.into());
        }
        self
    }

    /// The text to carry. [`from_text`](Self::from_text) skips anything that is put before it.
    pub fn into_text(self) -> String {
        self.text
    }

    /// The annotation in `text`, if it holds one.
    pub fn from_text(text: &str) -> Option<Self> {
        text::split(text, SEPARATOR).1.map(|_| Self { text: text.to_owned(), apply })
    }

    /// Changes `command`, or adds a complaint to it if the annotation names nothing real.
    pub(crate) fn apply_to(&self, command: &mut Command) {
        (self.apply)(&self.text, command);
    }
}

fn apply(text: &str, command: &mut Command) {
    let Some((fact, mut fields)) = Fact::read(text) else { return };
    if !fact.names_an_argument() {
        return apply_to_command(text, command);
    }
    if fact == Fact::RequireOneOf {
        return require_one_of(command, fields);
    }
    let name = fields.next().unwrap_or_default();
    let Some(index) = find_arg(command, name) else { return };
    let is_about_value = matches!(fact, Fact::ValueType | Fact::ValueChoices | Fact::ValueDefault);
    if is_about_value && !command.args[index].takes_value() {
        let complaint = concat(&["`", name, "` takes no value; remove the annotation of its value"]);
        return add(&mut command.complaints, &complaint);
    }
    apply_to_arg(fact, &mut command.args[index], fields);
}

fn apply_to_command(text: &str, command: &mut Command) {
    let Some((fact, mut fields)) = Fact::read(text) else { return };
    let first = fields.next().unwrap_or_default();
    let (owned, yes) = (concat(&[first]), !first.is_empty());
    match fact {
        Fact::Effect => command.effect = Effect::from_word(first),
        Fact::RequiresAuth => command.requires_auth = Some(yes),
        Fact::Interactive => command.interactive = yes,
        Fact::SubcommandOptional => command.subcommand_optional = yes,
        Fact::Output => command.output = Some(owned),
        Fact::Note => add(&mut command.notes, first),
        Fact::Example => add(&mut command.examples, first),
        Fact::ExitCode => add(&mut command.exit_codes, &concat(&[first, " ", fields.next().unwrap_or_default()])),
        Fact::ConfirmWith => command.confirm = Some(owned),
        Fact::PreviewWith => command.preview = Some(owned),
        Fact::BridgeJson => (command.bridge, command.json_flag) = (Bridge::Json, owned),
        _ => command.bridge = if yes { Bridge::Text } else { Bridge::Off },
    }
}

fn apply_to_arg(fact: Fact, arg: &mut Arg, mut fields: Parts<'_>) {
    if fact == Fact::ValueChoices {
        arg.choices.clear();
        for name in fields {
            arg.choices.push(Choice::new(name));
        }
        return;
    }
    let value = fields.next().unwrap_or_default();
    match fact {
        Fact::KeyFlag => arg.key = true,
        Fact::Secret => arg.secret = Some(!value.is_empty()),
        Fact::ChildCommand => arg.child_command = Some(!value.is_empty()),
        Fact::ValueEnv => arg.env = Some(concat(&[value])),
        Fact::FlagEffect => arg.effect = Effect::from_word(value),
        Fact::FlagNeeds => add(&mut arg.needs, value),
        Fact::ValueType => arg.ty = Type::from_word(value).unwrap_or_default(),
        _ => {
            arg.defaults.clear();
            add(&mut arg.defaults, value);
            arg.required = false;
        }
    }
}

fn require_one_of(command: &mut Command, names: Parts<'_>) {
    let mut members = Vec::new();
    for name in names {
        let Some(index) = find_arg(command, name) else { return };
        add(&mut members, &command.args[index].name);
    }
    command.groups.push(Group { members, required: true, exclusive: false });
}

/// The argument called `name`. If there is none, complains and lists those that there are.
fn find_arg(command: &mut Command, name: &str) -> Option<usize> {
    let found = command.find_arg(name);
    if found.is_none() {
        let mut complaint = concat(&["an annotation names `", name, "`, which it does not declare; use one of ["]);
        let mut comma = "";
        for arg in command.args.iter().filter(|arg| arg.is_visible()) {
            append(&mut complaint, std::mem::replace(&mut comma, ", "));
            append(&mut complaint, &arg.name);
        }
        append(&mut complaint, "]");
        add(&mut command.complaints, &complaint);
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Facts;

    #[test]
    fn facts_are_listed_in_the_order_that_numbers_them() {
        assert!(Fact::ALL.iter().enumerate().all(|(number, &fact)| fact as usize == number));
    }

    #[test]
    fn an_annotation_survives_as_text_behind_a_mark() {
        let facts = Facts::new().exit_code(-3, "gone for good").value_choices("--type", ["a", ""]).requires_auth(false);
        let mut command = Command::new("x").arg(Arg::option("--type", Type::Str));
        for annotation in facts.0 {
            Annotation::from_text(&concat(&["mark", &annotation.into_text()])).unwrap().apply_to(&mut command);
        }
        assert_eq!((&*command.exit_codes[0], command.requires_auth), ("-3 gone for good", Some(false)));
        assert_eq!(command.args[0].choices.iter().map(|choice| &*choice.name).collect::<Vec<_>>(), ["a", ""]);
        assert!(Annotation::from_text("an ordinary id").is_none());
    }
}
