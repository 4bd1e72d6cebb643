//! The `ArgTypes` derive. Use it through `agent-help-argh`, with its `derive` feature.

mod attributes;

use proc_macro2::TokenStream;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Data, DataEnum, DeriveInput, Expr, Field, Fields, Lit, UnOp, parse_macro_input};

use attributes::Attributes;

/// Recovers value types, literal defaults and enum values from a type that argh derives for.
#[proc_macro_derive(ArgTypes, attributes(argh))]
pub fn derive(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(&parse_macro_input!(input as DeriveInput)).unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(input: &DeriveInput) -> syn::Result<TokenStream> {
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    let own = Attributes::read(&input.attrs)?;
    let body = match &input.data {
        Data::Struct(data) => command(&own, &data.fields)?,
        Data::Enum(data) if own.has("subcommand") => subcommands(data)?,
        Data::Enum(data) => {
            let known = choices(data)?;
            return Ok(quote! {
                impl #generics ::agent_help_argh::private::Value for #name #arguments #bounds {
                    fn known() -> ::agent_help_argh::private::Known { #known }
                }
            });
        }
        Data::Union(_) => return Err(syn::Error::new_spanned(name, "ArgTypes needs a struct or an enum")),
    };
    Ok(quote! {
        impl #generics ::agent_help_argh::ArgTypes for #name #arguments #bounds {
            fn add_arg_types(
                parent: &str,
                annotations: ::agent_help_argh::Annotations,
            ) -> ::agent_help_argh::Annotations {
                #[allow(unused_imports)]
                use ::agent_help_argh::private::Unknown as _;
                #body
                annotations
            }
        }
    })
}

fn command(own: &Attributes, fields: &Fields) -> syn::Result<TokenStream> {
    let name = own.text("name").filter(|_| own.has("subcommand")).unwrap_or_default();
    let (mut values, mut below) = (Vec::new(), Vec::new());
    for field in fields {
        let attributes = Attributes::read(&field.attrs)?;
        if attributes.has("subcommand") {
            let ty = &field.ty;
            below.push(
                quote!(let annotations = <#ty as ::agent_help_argh::ArgTypes>::add_arg_types(&path, annotations);),
            );
        } else if attributes.has("option") || attributes.has("positional") {
            values.push(value(field, &attributes));
        }
    }
    Ok(quote! {
        let path = [parent, #name].join(" ");
        let facts = ::agent_help_argh::Facts::new();
        #(#values)*
        let annotations = annotations.command(path.as_str(), facts);
        #(#below)*
    })
}

fn value(field: &Field, attributes: &Attributes) -> TokenStream {
    let ident = field.ident.as_ref().map(|ident| ident.unraw().to_string()).unwrap_or_default();
    let name = if attributes.has("positional") {
        attributes.text("arg_name").unwrap_or(ident)
    } else {
        let words: Vec<_> = ident.split('_').filter(|word| !word.is_empty()).collect();
        format!("--{}", attributes.text("long").unwrap_or_else(|| words.join("-")))
    };
    // What a custom parser yields says nothing of what it takes, and nor does its default.
    if attributes.has("from_str_fn") {
        return TokenStream::new();
    }
    let default = attributes.text("default").and_then(|text| literal(&syn::parse_str(&text).ok()?));
    let (ty, default) = (&field.ty, default.unwrap_or_else(|| quote!(Absent)));
    quote! {
        let facts = ::agent_help_argh::private::Probe::<#ty>::known()
            .annotate(facts, #name, ::agent_help_argh::private::Literal::#default);
    }
}

/// A default that is a literal, a conversion of one, or a variant. Nothing else is evaluated.
fn literal(expression: &Expr) -> Option<TokenStream> {
    if let Expr::Path(path) = expression {
        let variant = path.path.segments.last()?.ident.to_string();
        return Some(quote!(Variant(#variant)));
    }
    text(expression).map(|text| quote!(Text(#text)))
}

fn text(expression: &Expr) -> Option<String> {
    let is_conversion = |name: &syn::Ident| ["from", "into", "to_owned", "to_string"].iter().any(|known| name == known);
    match expression {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Str(text) => Some(text.value()),
            Lit::Char(letter) => Some(letter.value().to_string()),
            Lit::Int(number) => Some(number.base10_digits().to_owned()),
            Lit::Float(number) => Some(number.base10_digits().to_owned()),
            Lit::Bool(truth) => Some(truth.value.to_string()),
            _ => None,
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => Some(format!("-{}", text(&unary.expr)?)),
        Expr::MethodCall(call) if is_conversion(&call.method) => text(&call.receiver),
        Expr::Call(call) if call.args.len() == 1 => match &*call.func {
            Expr::Path(function) if is_conversion(&function.path.segments.last()?.ident) => text(&call.args[0]),
            _ => None,
        },
        _ => None,
    }
}

fn subcommands(data: &DataEnum) -> syn::Result<TokenStream> {
    let mut types = Vec::new();
    for variant in &data.variants {
        if !Attributes::read(&variant.attrs)?.has("dynamic") {
            types.extend(variant.fields.iter().map(|field| &field.ty));
        }
    }
    Ok(quote!(#(let annotations = <#types as ::agent_help_argh::ArgTypes>::add_arg_types(parent, annotations);)*))
}

fn choices(data: &DataEnum) -> syn::Result<TokenStream> {
    let mut variants = Vec::new();
    for variant in &data.variants {
        if !variant.fields.is_empty() {
            let why = "the variants of a value take no fields; an enum of commands needs #[argh(subcommand)]";
            return Err(syn::Error::new_spanned(variant, why));
        }
        let rust = variant.ident.unraw().to_string();
        let named = Attributes::read(&variant.attrs)?.text("name");
        let spellings = named.into_iter().chain(["_", "-", ""].map(|gap| lowered(&rust, gap))).chain([rust.clone()]);
        variants.push(quote!((#rust, &[#(#spellings),*])));
    }
    Ok(quote!(::agent_help_argh::private::Known::of_enum::<Self>(&[#(#variants),*])))
}

/// `DryRun` as `dry`, `gap`, `run`.
fn lowered(name: &str, gap: &str) -> String {
    let mut word = String::new();
    for (at, letter) in name.char_indices() {
        word.push_str(if at > 0 && letter.is_uppercase() { gap } else { "" });
        word.extend(letter.to_lowercase());
    }
    word
}
