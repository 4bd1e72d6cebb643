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

    /// Attaches an annotation. The named methods are shorthand for this.
    #[must_use]
    pub fn annotate(mut self, annotation: Annotation) -> Self {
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
    pub(crate) commands: Vec<Pending>,
    #[cfg(feature = "json")]
    pub(crate) shapes: Vec<Shape>,
}

/// Annotations on their way down the tree to the command that they name.
#[derive(Clone, Debug)]
pub(crate) struct Pending {
    pub(crate) path: String,
    /// How many bytes of `path` lead to the command that holds this.
    pub(crate) walked: usize,
    pub(crate) annotations: Vec<Annotation>,
}

/// The JSON Schema of an output, built only when a catalog is.
#[cfg(feature = "json")]
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) text: String,
    /// A pointer, so that a program with no shapes links no JSON parser.
    pub(crate) build: fn(&str) -> serde_json::Result<serde_json::Value>,
}

impl Annotations {
    /// No annotations yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Annotates the command at `path`: `"node rm"`, or `""` for the program itself.
    #[must_use]
    pub fn command(mut self, path: impl Into<String>, facts: Facts) -> Self {
        self.commands.push(Pending { path: path.into(), walked: 0, annotations: facts.0 });
        self
    }

    /// Gives the JSON Schema, as text, of the shape that [`Facts::output`] calls `name`.
    #[cfg(feature = "json")]
    #[must_use]
    pub fn shape(mut self, name: impl Into<String>, schema: impl Into<String>) -> Self {
        self.shapes.push(Shape { name: name.into(), text: schema.into(), build: |text| serde_json::from_str(text) });
        self
    }

    /// Takes the shape that [`Facts::output`] calls `name` from how `T` serializes.
    #[cfg(feature = "schemars")]
    #[must_use]
    pub fn shape_of<T: schemars::JsonSchema>(mut self, name: impl Into<String>) -> Self {
        let build = |_: &str| {
            let settings = schemars::generate::SchemaSettings::draft2020_12().for_serialize();
            Ok(settings.into_generator().into_root_schema_for::<T>().to_value())
        };
        self.shapes.push(Shape { name: name.into(), text: String::new(), build });
        self
    }
}
