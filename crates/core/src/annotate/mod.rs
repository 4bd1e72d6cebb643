//! What an author knows and the parser cannot: effects, examples, output shapes, finer types.

mod apply;
mod by_path;
mod methods;

pub(crate) use apply::apply;
pub(crate) use by_path::Pending;
#[cfg(feature = "json")]
pub(crate) use by_path::Shape;
pub use by_path::{Annotations, Facts};

use crate::model::{Effect, Type};

/// One fact about a command. Authors use the methods of [`Facts`] instead, which say what each means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant is documented on the method of the same name")]
pub enum Annotation {
    Effect(Effect),
    RequiresAuth(bool),
    Interactive(bool),
    SubcommandOptional(bool),
    Output(String),
    Example(String),
    ExitCode(i32, String),
    ConfirmWith(String),
    BridgeJson(String),
    BridgeText(bool),
    KeyFlag(String),
    Secret(String, bool),
    ValueType(String, Type),
    ValueChoices(String, Vec<String>),
    ValueDefault(String, String),
    ValueEnv(String, String),
    FlagEffect(String, Effect),
    FlagNeeds(String, String),
    RequireOneOf(Vec<String>),
}

/// Parts the fields of an encoded annotation. No command line can hold it.
const SEPARATOR: &str = "\0";

impl Annotation {
    /// The annotation as text, for parsers that can carry nothing else. The form is not stable.
    pub fn encode(&self, out: &mut String) {
        let mut number = itoa::Buffer::new();
        let yes = |yes: &bool| if *yes { "1" } else { "" };
        let (tag, subject, value, list): (_, &str, &str, &[String]) = match self {
            Self::Effect(effect) => ("effect", "", effect.word(), &[]),
            Self::RequiresAuth(on) => ("auth", "", yes(on), &[]),
            Self::Interactive(on) => ("interactive", "", yes(on), &[]),
            Self::SubcommandOptional(on) => ("alone", "", yes(on), &[]),
            Self::Output(shape) => ("output", "", shape, &[]),
            Self::Example(line) => ("example", "", line, &[]),
            Self::ExitCode(code, meaning) => ("exit", number.format(*code), meaning, &[]),
            Self::ConfirmWith(flag) => ("confirm", flag, "", &[]),
            Self::BridgeJson(flag) => ("json", flag, "", &[]),
            Self::BridgeText(on) => ("text", "", yes(on), &[]),
            Self::KeyFlag(arg) => ("key", arg, "", &[]),
            Self::Secret(arg, on) => ("secret", arg, yes(on), &[]),
            Self::ValueType(arg, ty) => ("type", arg, ty.word(), &[]),
            Self::ValueChoices(arg, choices) => ("choices", arg, "", choices),
            Self::ValueDefault(arg, value) => ("default", arg, value, &[]),
            Self::ValueEnv(arg, name) => ("env", arg, name, &[]),
            Self::FlagEffect(arg, effect) => ("raises", arg, effect.word(), &[]),
            Self::FlagNeeds(arg, other) => ("needs", arg, other, &[]),
            Self::RequireOneOf(args) => ("one", "", "", args),
        };
        for field in [tag, subject, value].into_iter().chain(list.iter().map(String::as_str)) {
            out.push_str(SEPARATOR);
            out.push_str(field);
        }
    }

    /// Reads what [`encode`](Self::encode) wrote, skipping any text that stood before it.
    pub fn decode(text: &str) -> Option<Self> {
        let mut fields = text.split(SEPARATOR).skip(1);
        let (tag, subject, value) = (fields.next()?, fields.next()?.to_owned(), fields.next()?);
        let (on, list) = (!value.is_empty(), fields.map(str::to_owned).collect());
        Some(match tag {
            "effect" => Self::Effect(Effect::from_word(value)?),
            "auth" => Self::RequiresAuth(on),
            "interactive" => Self::Interactive(on),
            "alone" => Self::SubcommandOptional(on),
            "output" => Self::Output(value.to_owned()),
            "example" => Self::Example(value.to_owned()),
            "exit" => Self::ExitCode(subject.parse().ok()?, value.to_owned()),
            "confirm" => Self::ConfirmWith(subject),
            "json" => Self::BridgeJson(subject),
            "text" => Self::BridgeText(on),
            "key" => Self::KeyFlag(subject),
            "secret" => Self::Secret(subject, on),
            "type" => Self::ValueType(subject, Type::from_word(value)?),
            "choices" => Self::ValueChoices(subject, list),
            "default" => Self::ValueDefault(subject, value.to_owned()),
            "env" => Self::ValueEnv(subject, value.to_owned()),
            "raises" => Self::FlagEffect(subject, Effect::from_word(value)?),
            "needs" => Self::FlagNeeds(subject, value.to_owned()),
            "one" => Self::RequireOneOf(list),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_annotation_survives_as_text() {
        let facts = Facts::new()
            .effect(Effect::Write)
            .requires_auth(false)
            .interactive(true)
            .subcommand_optional(true)
            .output("Note")
            .example("add \"a b\"\n")
            .exit_code(-3, "gone")
            .confirm_with("--yes")
            .bridge_json("--format json")
            .bridge_text(true)
            .key_flag("--limit")
            .not_secret("--token")
            .value_type("id", Type::Id)
            .value_choices("--type", ["a", ""])
            .value_default("--limit", "20")
            .value_env("--store", "STORE")
            .flag_effect("--fix", Effect::Destructive)
            .flag_needs("--a", "--b")
            .require_one_of(["--a", "file"]);
        for annotation in facts.0 {
            let mut text = "prefix".to_owned();
            annotation.encode(&mut text);
            assert_eq!(Annotation::decode(&text), Some(annotation));
        }
        assert_eq!(Annotation::decode("an ordinary id"), None);
    }
}
