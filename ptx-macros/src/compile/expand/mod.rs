//! Stage four: the code.
//!
//! A form gets a struct, a table, a constructor from matched slots and a way back to them. All else
//! is written once in `ptx-core`. The thin impls are `#[inline]` so that only used ones cost build time.

mod choice;
mod form;
mod rule;
mod set;
mod table;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::family::Family;
pub(super) use set::set;

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// Puts `items` where `__ptx` is the support module, and where no lint can fire.
fn in_private_scope(support: &TokenStream, items: &TokenStream) -> TokenStream {
    quote! {
        #[allow(dead_code, non_snake_case, unreachable_patterns, unreachable_pub, unused_qualifications, unused_variables, clippy::all, clippy::pedantic)]
        const _: () = {
            use #support as __ptx;
            #items
        };
    }
}

/// The attributes of every generated type. Its names are the manual's, whatever Rust's style.
fn type_attributes() -> TokenStream {
    quote! {
        #[allow(dead_code, non_camel_case_types, non_snake_case, unreachable_pub, clippy::all, clippy::pedantic)]
        #[non_exhaustive]
    }
}

pub(super) fn family(family: &Family, support: &TokenStream) -> TokenStream {
    let name = ident(&family.name);
    let attributes = type_attributes();
    let variants: Vec<Ident> = family.forms.iter().map(|form| ident(&form.name)).collect();
    let docs = family.forms.iter().map(|form| format!("`{}`", form.lines[0]));
    let doc =
        format!("Any form of this `{}` family.", family.forms[0].head[0].spellings.join("`, `"));
    let enums = family.choices.iter().map(choice::declaration);
    let structs = family.forms.iter().map(|form| form::declaration(family, form, support));

    let tables = table::tables(family);
    let enum_impls = family.choices.iter().map(choice::impls);
    let struct_impls =
        family.forms.iter().enumerate().map(|(index, form)| form::impls(family, form, index));
    let builders: Vec<TokenStream> = variants.iter().map(|form| quote!(::core::convert::From::from(<#form as __ptx::InstructionSet>::build(path, slots)))).collect();
    let family_impls = set::enum_impls(
        &name,
        &variants,
        &quote!(__ptx::SetTable::Forms { mnemonics: __MNEMONICS, forms: &__FORMS }),
        &builders,
        &quote!(**inner),
    );
    let impls =
        in_private_scope(support, &quote!(#tables #(#enum_impls)* #(#struct_impls)* #family_impls));
    quote! {
        #[doc = #doc]
        #attributes
        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        pub enum #name {
            #(#[doc = #docs] #variants(::std::boxed::Box<#variants>),)*
        }
        #(#structs)*
        #(#enums)*
        #impls
    }
}

/// `Display`, `FromStr` and serde for a form, family or set.
fn text_and_serde_impls(name: &Ident) -> TokenStream {
    quote! {
        impl ::core::fmt::Display for #name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                __ptx::display_node(__ptx::InstructionSet::node(self), formatter)
            }
        }
        impl ::core::str::FromStr for #name {
            type Err = __ptx::PtxParseError;
            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, __ptx::PtxParseError> {
                __ptx::parse_whole(text)
            }
        }
        impl __ptx::serde::Serialize for #name {
            fn serialize<__S: __ptx::serde::Serializer>(&self, serializer: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                __ptx::serialize_node(__ptx::InstructionSet::node(self), serializer)
            }
        }
        impl<'de> __ptx::serde::Deserialize<'de> for #name {
            fn deserialize<__D: __ptx::serde::Deserializer<'de>>(source: __D) -> ::core::result::Result<Self, __D::Error> {
                __ptx::deserialize_instruction(source)
            }
        }
    }
}
