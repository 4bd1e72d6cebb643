use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Lit, Meta, MetaNameValue, Token};

/// The entries of every `#[argh(...)]` on one item. argh's own derive checks them.
pub(crate) struct Attributes(Vec<Meta>);

impl Attributes {
    pub(crate) fn read(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut entries = Vec::new();
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("argh")) {
            entries.extend(attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)?);
        }
        Ok(Self(entries))
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// The string in `key = "..."`.
    pub(crate) fn text(&self, key: &str) -> Option<String> {
        let Meta::NameValue(MetaNameValue { value: Expr::Lit(value), .. }) = self.find(key)? else { return None };
        if let Lit::Str(text) = &value.lit { Some(text.value()) } else { None }
    }

    fn find(&self, key: &str) -> Option<&Meta> {
        self.0.iter().find(|entry| entry.path().is_ident(key))
    }
}
