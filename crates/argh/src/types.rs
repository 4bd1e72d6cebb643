//! What `#[derive(ArgTypes)]` rests on.

use agent_help_core::Annotations;

/// Value types, literal defaults and enum values, recovered from the structs that argh parses into.
///
/// Derive it on every command type, and on each enum that is the type of a value.
///
/// ```
/// use agent_help_argh::{ArgTypes, Options};
///
/// #[derive(argh::FromArgValue, ArgTypes)]
/// enum Order {
///     Newest,
///     Oldest,
/// }
///
/// /// List notes
/// #[derive(argh::FromArgs, argh::ArgsInfo, ArgTypes)]
/// struct Cli {
///     /// max rows
///     #[argh(option, default = "20")]
///     limit: usize,
///     /// which come first
///     #[argh(option, default = "Order::Newest")]
///     order: Order,
/// }
///
/// let options = Options::new().annotations(Cli::arg_types);
/// let page = agent_help_argh::try_from_args::<Cli>(["notes", "--agent-help"], &options).err().unwrap().stdout();
/// assert!(page.contains("--limit:int opt default=20"));
/// assert!(page.contains("--order:enum(newest|oldest) opt default=newest"));
/// ```
pub trait ArgTypes {
    /// The annotations of this program, for [`Options::annotations`](crate::Options::annotations).
    fn arg_types() -> Annotations {
        Self::add_arg_types("", Annotations::new())
    }

    /// Adds the annotations of this type, given the path of the command that holds it.
    #[doc(hidden)]
    fn add_arg_types(parent: &str, annotations: Annotations) -> Annotations;
}

/// For the derive alone.
#[doc(hidden)]
pub mod private {
    use std::marker::PhantomData;
    use std::num::{NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize};

    pub use agent_help_core::{Annotations, Facts, Type};
    use argh::FromArgValue;

    /// What is known of a value's type.
    #[derive(Debug, Default)]
    pub struct Known {
        ty: Option<Type>,
        /// Each variant's name in Rust, and as it is typed.
        variants: Vec<(&'static str, &'static str)>,
    }

    /// A default, as far as it can be read without running it.
    #[derive(Clone, Copy, Debug)]
    pub enum Literal {
        Absent,
        Text(&'static str),
        Variant(&'static str),
    }

    impl Known {
        /// Each variant is typed as the first of its likely spellings that `T` really parses.
        pub fn of_enum<T: FromArgValue>(variants: &[(&'static str, &[&'static str])]) -> Self {
            let spelled = |&(variant, spellings): &(&'static str, &[&'static str])| {
                Some((variant, *spellings.iter().find(|word| T::from_arg_value(word).is_ok())?))
            };
            // A list with a value missing would be a lie, so then there is none.
            Self { ty: None, variants: variants.iter().map(spelled).collect::<Option<_>>().unwrap_or_default() }
        }

        pub fn annotate(&self, mut facts: Facts, name: &str, default: Literal) -> Facts {
            if let Some(ty) = self.ty {
                facts = facts.value_type(name, ty);
            }
            if !self.variants.is_empty() {
                facts = facts.value_choices(name, self.variants.iter().map(|&(_, word)| word));
            }
            let default = match default {
                Literal::Absent => None,
                Literal::Text(text) => Some(text),
                Literal::Variant(name) => {
                    self.variants.iter().find(|(variant, _)| *variant == name).map(|&(_, word)| word)
                }
            };
            default.into_iter().fold(facts, |facts, value| facts.value_default(name, value))
        }
    }

    pub trait Value {
        fn known() -> Known;
    }

    macro_rules! values {
        ($ty:expr => $($rust:ty),+) => {$(
            impl Value for $rust {
                fn known() -> Known {
                    Known { ty: Some($ty), variants: Vec::new() }
                }
            }
        )+};
    }

    values!(Type::Int => u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
    values!(Type::Int => NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize);
    values!(Type::Num => f32, f64);
    values!(Type::Bool => bool);
    values!(Type::Path => std::path::PathBuf);

    impl<T: Value> Value for Option<T> {
        fn known() -> Known {
            T::known()
        }
    }

    impl<T: Value> Value for Vec<T> {
        fn known() -> Known {
            T::known()
        }
    }

    /// `Probe::<T>::known()` is `T`'s own answer if it has one, since an inherent function wins
    /// over a trait's, and else "unknown".
    #[derive(Debug)]
    pub struct Probe<T>(PhantomData<T>);

    impl<T: Value> Probe<T> {
        pub fn known() -> Known {
            T::known()
        }
    }

    pub trait Unknown {
        fn known() -> Known {
            Known::default()
        }
    }

    impl<T> Unknown for Probe<T> {}

    impl<T: super::ArgTypes> super::ArgTypes for Option<T> {
        fn add_arg_types(parent: &str, annotations: Annotations) -> Annotations {
            T::add_arg_types(parent, annotations)
        }
    }
}
