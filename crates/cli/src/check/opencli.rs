//! Checks the structure of an OpenCLI document, in jelp's layout or with a root `command`.

use std::collections::HashSet;

use serde_json::Value;

/// What a value must be. An object may have keys that are not listed.
#[derive(Clone, Copy)]
enum Expect {
    Text,
    Email,
    Truth,
    Whole,
    Count,
    Texts,
    /// Strings, none of them twice.
    Names,
    One(Object),
    Many(Object),
}

#[derive(Clone, Copy)]
enum Object {
    Document,
    Info,
    Contact,
    License,
    Conventions,
    Command,
    Option,
    Argument,
    Arity,
    ExitCode,
    Metadata,
}

impl Object {
    fn required(self) -> &'static [&'static str] {
        match self {
            Self::Document => &["opencli", "info"],
            Self::Info => &["title", "version"],
            Self::Command | Self::Option | Self::Argument | Self::Metadata => &["name"],
            Self::ExitCode => &["code"],
            Self::Contact | Self::License | Self::Conventions | Self::Arity => &[],
        }
    }

    fn expects(self, key: &str) -> Option<Expect> {
        use Expect::{Count, Email, Many, Names, One, Text, Texts, Truth, Whole};
        use Object::{Argument, Command, Document, Option as Flag};
        Some(match (self, key) {
            (Document, "opencli") => Text,
            (Document, "info") => One(Self::Info),
            (Document, "conventions") => One(Self::Conventions),
            (Document, "command") => One(Command),
            (Document | Command, "commands") => Many(Command),
            (Document | Command, "options") => Many(Flag),
            (Document | Command, "exitCodes") => Many(Self::ExitCode),
            (Document | Command, "examples") | (Argument, "acceptedValues") => Texts,
            (Document | Command, "interactive") => Truth,
            (Document | Command | Flag, "arguments") => Many(Argument),
            (Document | Command | Flag | Argument, "metadata") => Many(Self::Metadata),
            (Command | Flag, "aliases") => Names,
            (Command | Flag | Argument, "name" | "description") | (Flag | Argument, "group") => Text,
            (Command | Flag | Argument, "hidden") | (Flag | Argument, "required") | (Flag, "recursive") => Truth,
            (Argument, "arity") => One(Self::Arity),
            (Self::Info, "title" | "version" | "summary" | "description") => Text,
            (Self::Info, "contact") => One(Self::Contact),
            (Self::Info, "license") => One(Self::License),
            (Self::Contact | Self::License, "name" | "url") | (Self::License, "identifier") => Text,
            (Self::Contact, "email") => Email,
            (Self::Conventions, "groupOptions") => Truth,
            (Self::Conventions, "optionSeparator") | (Self::ExitCode, "description") | (Self::Metadata, "name") => Text,
            (Self::Arity, "minimum" | "maximum") => Count,
            (Self::ExitCode, "code") => Whole,
            _ => return None,
        })
    }
}

/// The first flaw in the document, with its place.
pub(super) fn validate(text: &str) -> Result<(), String> {
    // The parser refuses deep nesting, which bounds the recursion below.
    let document = serde_json::from_str(text.trim_start_matches('\u{feff}'));
    let document = document.map_err(|error| format!("it is not valid JSON: {error}"))?;
    object(&document, Object::Document).map_err(|flaw| format!("${flaw}"))
}

/// The name of each optional flag in a valid document, with the path of its command.
pub(super) fn optional_flags(document: &Value) -> Vec<(Vec<String>, String)> {
    let name = |item: &Value| item["name"].as_str().unwrap_or_default().to_owned();
    let (mut flags, mut pending) = (Vec::new(), vec![(Vec::new(), document.get("command").unwrap_or(document))]);
    while let Some((path, command)) = pending.pop() {
        let items = |key: &str| command[key].as_array().into_iter().flatten();
        flags.extend(items("options").filter(|flag| flag["required"] != true).map(|flag| (path.clone(), name(flag))));
        pending.extend(items("commands").map(|child| ([&path[..], &[name(child)]].concat(), child)));
    }
    flags
}

fn object(value: &Value, kind: Object) -> Result<(), String> {
    let entries = value.as_object().ok_or(" must be an object")?;
    if let Some(key) = kind.required().iter().find(|key| !entries.contains_key(**key)) {
        return Err(format!(" has no `{key}`"));
    }
    let mut known = entries.iter().filter_map(|(key, value)| Some((key, value, kind.expects(key)?)));
    known.try_for_each(|(key, value, expect)| check(value, expect).map_err(|flaw| format!(".{key}{flaw}")))
}

fn check(value: &Value, expect: Expect) -> Result<(), String> {
    let whole = || value.as_f64().filter(|number| number.fract() == 0.0);
    let (is_met, wanted) = match expect {
        Expect::One(kind) => return object(value, kind),
        Expect::Many(kind) => return list(value, Expect::One(kind)),
        Expect::Texts => return list(value, Expect::Text),
        Expect::Names => (list(value, Expect::Text).map(|()| is_unique(value))?, "a list without repeats"),
        Expect::Text => (value.is_string(), "a string"),
        Expect::Email => (value.as_str().is_some_and(is_email), "an email address"),
        Expect::Truth => (value.is_boolean(), "true or false"),
        Expect::Whole => (whole().is_some(), "a whole number"),
        Expect::Count => (whole().is_some_and(|number| number >= 0.0), "a whole number, 0 or more"),
    };
    if is_met { Ok(()) } else { Err(format!(" must be {wanted}")) }
}

fn list(value: &Value, expect: Expect) -> Result<(), String> {
    let mut items = value.as_array().ok_or(" must be a list")?.iter().enumerate();
    items.try_for_each(|(n, item)| check(item, expect).map_err(|flaw| format!("[{n}]{flaw}")))
}

fn is_unique(names: &Value) -> bool {
    let mut seen = HashSet::new();
    names.as_array().into_iter().flatten().all(|name| seen.insert(name.as_str()))
}

fn is_email(text: &str) -> bool {
    let parts = text.split_once('@').and_then(|(user, host)| Some((user, host.rsplit_once('.')?)));
    parts.is_some_and(|(user, (domain, ending))| [user, domain, ending].iter().all(|part| !part.is_empty()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const FULL: &str = include_str!("../../tests/fixtures/opencli.json");

    #[test]
    fn a_flaw_is_named_with_its_place() {
        assert_eq!(validate(FULL), Ok(()));
        let rooted = r#"{"opencli":"0.1","info":{"title":"t","version":"1"},"command":{"name":"t","options":[{}]}}"#;
        assert_eq!(validate(rooted).unwrap_err(), "$.command.options[0] has no `name`");
    }

    /// The JSON pointer of every value under `value`.
    fn pointers(value: &Value, at: &str) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Object(entries) => entries.iter().map(|(key, child)| (key.clone(), child)).collect(),
            Value::Array(items) => items.iter().enumerate().map(|(n, child)| (n.to_string(), child)).collect(),
            _ => Vec::new(),
        };
        children
            .iter()
            .flat_map(|(key, child)| pointers(child, &format!("{at}/{key}")))
            .chain([at.to_owned()])
            .collect()
    }

    /// The document with each value replaced by each kind of value, and with each key removed.
    fn mutants(document: &Value) -> Vec<Value> {
        let others = json!([null, true, -1, 2.0, 0.5, "x", "a@b.c", [], ["a", "a"], [1], {}, [{}], { "name": "n" }]);
        let mut mutants = Vec::new();
        for pointer in pointers(document, "") {
            for other in others.as_array().unwrap() {
                let mut mutant = document.clone();
                *mutant.pointer_mut(&pointer).unwrap() = other.clone();
                mutants.push(mutant);
            }
            let (mut mutant, (parent, key)) = (document.clone(), pointer.rsplit_once('/').unwrap_or_default());
            mutant.pointer_mut(parent).and_then(Value::as_object_mut).map(|entries| entries.remove(key));
            mutants.push(mutant);
        }
        mutants
    }

    #[test]
    #[ignore = "needs CONFORMANCE_DIR"]
    fn verdicts_agree_with_the_published_schema() {
        let folder = std::env::var("CONFORMANCE_DIR").expect("CONFORMANCE_DIR is not set");
        let mut schemas = boon::Schemas::new();
        let schema = boon::Compiler::new().compile(&format!("{folder}/opencli/schema.json"), &mut schemas).unwrap();
        let mut verdicts = [0, 0];
        for mutant in mutants(&serde_json::from_str(FULL).unwrap()) {
            let is_valid = schemas.validate(&mutant, schema).is_ok();
            assert_eq!(validate(&mutant.to_string()).is_ok(), is_valid, "{mutant}");
            verdicts[usize::from(is_valid)] += 1;
        }
        println!("invalid and valid: {verdicts:?}");
        assert!(verdicts.iter().all(|&count| count > 100));
    }
}
