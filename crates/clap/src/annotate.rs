use agent_help_core::adapter::Annotation;
use clap::{ArgGroup, Command};

/// Annotations on a clap command itself: as builder methods, or as attributes in the derive.
///
/// ```
/// use agent_help_clap::{Annotate, Type};
///
/// /// Delete a note
/// #[derive(clap::Parser)]
/// #[command(confirm_with = "--yes", example = "n_1 --yes", value_type("id", Type::Id))]
/// struct Rm {
///     id: String,
///     #[arg(long)]
///     yes: bool,
/// }
/// ```
///
/// Each is kept as the id of an empty group, which changes neither parsing nor help, and which
/// clap wants to live for ever. A program that builds its command without end, or that counts
/// every allocation, should annotate [by path](crate::Annotations) instead.
pub trait Annotate: Sized {
    #[doc(hidden)]
    #[must_use]
    fn annotate(self, annotation: Annotation) -> Self;

    agent_help_core::annotation_methods!();
}

/// A command's groups are numbered with the characters from here on, a million in one range.
const FIRST_MARK: u32 = 0xE000;

impl Annotate for Command {
    fn annotate(self, annotation: Annotation) -> Self {
        // Ids must be unique, even when an annotation is given twice.
        let mut id = annotation.into_text();
        id.insert(0, char::from_u32(FIRST_MARK + self.get_groups().count() as u32).unwrap_or_default());
        self.group(ArgGroup::new(&*id.leak()))
    }
}
