//! Annotations by path, which serve every parser.

use super::Annotation;

/// The annotations of one command.
///
/// ```
/// use agent_help_core::{Facts, Type};
///
/// let rm = Facts::new().confirm_with("--yes").value_type("id", Type::Id).example("rm n_1 --yes");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Facts(pub(super) Vec<Annotation>);

impl Facts {
    /// No annotations yet.
    pub fn new() -> Self {
        Self::default()
    }

    #[inline(never)]
    fn annotate(mut self, annotation: Annotation) -> Self {
        self.0.push(annotation);
        self
    }

    crate::annotation_methods!(pub);
}

/// Annotations for a whole program, by command path. One that names nothing real is an error.
///
/// ```
/// use agent_help_core::{Annotations, Effect, Facts, Options};
///
/// fn annotations() -> Annotations {
///     Annotations::new()
///         .command("", Facts::new().bridge_json("--json"))
///         .command("node list", Facts::new().effect(Effect::Read).key_flag("--limit"))
///         .command("node rm", Facts::new().confirm_with("--yes"))
/// }
///
/// let options = Options::new().annotations(annotations);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub(crate) entries: Vec<Entry>,
    #[cfg(feature = "json")]
    pub(crate) shapes: Vec<Shape>,
}

/// The annotations of the command at one path.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: String,
    pub(crate) annotations: Vec<Annotation>,
}

/// The JSON Schema of an output.
#[cfg(feature = "json")]
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) text: String,
    /// Makes the text from a Rust type, which waits until a catalog is asked for.
    pub(crate) make_text: Option<fn() -> String>,
}

impl Annotations {
    /// No annotations yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Annotates the command at `path`: `"node rm"`, or `""` for the program itself.
    #[must_use]
    pub fn command(mut self, path: impl Into<String>, facts: Facts) -> Self {
        self.entries.push(Entry { path: path.into(), annotations: facts.0 });
        self
    }

    /// Gives the JSON Schema, as text, of the shape that [`Facts::output`] calls `name`. It describes
    /// the body of the reply.
    #[cfg(feature = "json")]
    #[must_use]
    pub fn shape(mut self, name: impl Into<String>, schema: impl Into<String>) -> Self {
        self.shapes.push(Shape { name: name.into(), text: schema.into(), make_text: None });
        self
    }

    /// Takes the shape that [`Facts::output`] calls `name` from how `T` serializes. `T` is the type of
    /// the reply's body, such as `Vec<Note>` for a list.
    #[cfg(feature = "schemars")]
    #[must_use]
    pub fn shape_of<T: schemars::JsonSchema>(mut self, name: impl Into<String>) -> Self {
        let make_text = || {
            let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
            settings.into_generator().into_root_schema_for::<T>().to_value().to_string()
        };
        self.shapes.push(Shape { name: name.into(), text: String::new(), make_text: Some(make_text) });
        self
    }
}
