//! Stage five: generating the code.
//!
//! A form gets a struct, a table, a constructor from matched slots and a way back to them. All else
//! is written once in `ptx-core`. The thin impls are `#[inline]` so that only used ones cost build time.

mod choice;
mod form;
mod page;
mod rule;
mod set;
mod table;
mod warning;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::docs::{self, Page};
use super::family::Family;
pub(super) use set::set;
pub(super) use warning::warnings;

fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// Puts the block's own comment, if it has one, before a generated paragraph.
fn documented(comment: &str, generated: &str) -> String {
    if comment.is_empty() { generated.to_owned() } else { format!("{comment}\n{generated}") }
}

/// Puts `items` where the names of `macro_support::prelude` are in scope, and where no lint can fire.
fn in_private_scope(support: &TokenStream, items: &TokenStream) -> TokenStream {
    quote! {
        #[allow(dead_code, non_snake_case, unreachable_patterns, unreachable_pub, unused_qualifications, unused_variables, clippy::all, clippy::pedantic)]
        const _: () = {
            use #support::prelude::*;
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

/// Returns the code of a family. `pages` describes each form.
pub(super) fn family(family: &Family, pages: &[Page<'_>], support: &TokenStream) -> TokenStream {
    let name = ident(&family.name);
    let attributes = type_attributes();
    let variants: Vec<Ident> = family.forms.iter().map(|form| ident(&form.name)).collect();
    let docs = family.forms.iter().map(|form| format!("`{}`", docs::line(form)));
    let mnemonics = family.forms[0].head[0].spellings.join("`, `");
    let doc = documented(&family.docs, &format!("Any form of this `{mnemonics}` family."));
    let enums = family.choices.iter().map(choice::declaration);
    let structs = pages
        .iter()
        .map(|page| form::declaration(family, page.form, &docs::markdown(family, page), support));

    let (tables, catalogue) = (table::tables(family), page::family(family, pages));
    let enum_impls = family.choices.iter().map(choice::impls);
    let struct_impls = family
        .forms
        .iter()
        .enumerate()
        .map(|(index, form)| form::impls(family, form, index, support));
    let builders: Vec<TokenStream> = variants
        .iter()
        .map(|form| quote!(Self::#form(__Box::new(__FormStruct::from_slots(slots)))))
        .collect();
    let family_impls = set::enum_impls(
        &name,
        &variants,
        &quote!(__SetTable::Forms { mnemonics: __MNEMONICS, forms: &__FORMS }),
        &quote!(__Pages::Family(&__PAGE)),
        &builders,
        |_, borrow| quote!(#borrow **inner),
    );
    let comparisons = value_impls(&name, |value| quote!(__InstructionSet::node(#value)));
    let conversion = quote! {
        impl<__F: __FormStruct<Family = Self>> __From<__F> for #name {
            fn from(form: __F) -> Self { __Member::into_family(form) }
        }
    };
    let impls = in_private_scope(
        support,
        &quote!(#tables #catalogue #(#enum_impls)* #(#struct_impls)* #family_impls #comparisons #conversion),
    );
    quote! {
        #[doc = #doc]
        #attributes
        #[derive(::core::clone::Clone)]
        pub enum #name {
            #(#[doc = #docs] #variants(::std::boxed::Box<#variants>),)*
        }
        #(#structs)*
        #(#enums)*
        #impls
    }
}

/// Implements `Debug`, equality and hashing for a form or family, in less build time than derives.
fn value_impls(name: &Ident, node_of: fn(TokenStream) -> TokenStream) -> TokenStream {
    let (node, other) = (node_of(quote!(self)), node_of(quote!(other)));
    quote! {
        impl __Debug for #name {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted { __debug(#node, formatter) }
        }
        impl __PartialEq for #name {
            #[inline]
            fn eq(&self, other: &Self) -> bool { __equal(#node, #other) }
        }
        impl __Eq for #name {}
        impl __Hash for #name {
            fn hash<__H: __Hasher>(&self, state: &mut __H) { __hash(#node, state) }
        }
    }
}

/// Implements `Display`, `FromStr` and serde for a form, family or set.
fn text_and_serde_impls(name: &Ident, node: &TokenStream) -> TokenStream {
    quote! {
        impl __Display for #name {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted {
                __display(#node, formatter)
            }
        }
        impl __FromStr for #name {
            type Err = __PtxParseError;
            #[inline]
            fn from_str(text: &str) -> __Result<Self, __PtxParseError> {
                __parse_whole(text)
            }
        }
        impl __Serialize for #name {
            fn serialize<__S: __Serializer>(&self, serializer: __S) -> __Result<__S::Ok, __S::Error> {
                __serialize(#node, serializer)
            }
        }
        impl<'de> __Deserialize<'de> for #name {
            fn deserialize<__D: __Deserializer<'de>>(source: __D) -> __Result<Self, __D::Error> {
                __deserialize_instruction(source)
            }
        }
    }
}
