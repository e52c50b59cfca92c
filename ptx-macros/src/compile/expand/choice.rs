//! The enum for a variable.

use proc_macro2::TokenStream;
use quote::quote;

use super::{ident, type_attributes};
use crate::compile::family::Choice;

pub(super) fn declaration(choice: &Choice) -> TokenStream {
    let (name, attributes) = (ident(&choice.name), type_attributes());
    let doc = format!("The values of `{}`.", choice.label);
    let variants = choice.variants.iter().map(|variant| ident(variant));
    let docs = choice.spellings.iter().map(|spelling| {
        if spelling.is_empty() { "No modifier at all.".to_owned() } else { format!("`{spelling}`") }
    });
    quote! {
        #[doc = #doc]
        #attributes
        #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        pub enum #name {
            #(#[doc = #docs] #variants,)*
        }
    }
}

pub(super) fn impls(choice: &Choice) -> TokenStream {
    let name = ident(&choice.name);
    let variants: Vec<_> = choice.variants.iter().map(|variant| ident(variant)).collect();
    let (first, spellings) = (&variants[0], &choice.spellings);
    quote! {
        impl __ptx::Choice for #name {
            const FIRST: Self = Self::#first;
            const VALUES: &'static [Self] = Self::ALL;
            const SPELLINGS: &'static [&'static str] = &[#(#spellings),*];
        }
        impl #name {
            /// Every value.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];
            /// The value as PTX spells it.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                <Self as __ptx::Choice>::SPELLINGS[self as usize]
            }
            /// The value that PTX spells so.
            #[inline]
            pub fn from_spelling(spelling: &str) -> ::core::option::Option<Self> {
                __ptx::choice_spelled(spelling)
            }
        }
        impl __ptx::PtxParser for #name {
            #[inline]
            fn parse(stream: &mut __ptx::PtxTokenStream<'_>) -> ::core::result::Result<Self, __ptx::PtxParseError> {
                __ptx::read_choice(stream)
            }
        }
        impl __ptx::PtxUnparser for #name {
            #[inline]
            fn unparse_tokens(&self, tokens: &mut ::std::vec::Vec<__ptx::PtxToken>) {
                __ptx::tokenize(self.as_str(), tokens)
            }
        }
        impl ::core::fmt::Display for #name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(self.as_str())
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
                serializer.serialize_str(self.as_str())
            }
        }
        impl<'de> __ptx::serde::Deserialize<'de> for #name {
            fn deserialize<__D: __ptx::serde::Deserializer<'de>>(source: __D) -> ::core::result::Result<Self, __D::Error> {
                __ptx::deserialize_text(source)
            }
        }
    }
}
