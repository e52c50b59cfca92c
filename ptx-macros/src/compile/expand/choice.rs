//! The enum for a variable.

use proc_macro2::TokenStream;
use quote::quote;

use super::{documented, ident, type_attributes};
use crate::compile::family::Choice;

pub(super) fn declaration(choice: &Choice) -> TokenStream {
    let (name, attributes) = (ident(&choice.name), type_attributes());
    let doc = documented(&choice.docs, &format!("The values of `{}`.", choice.label));
    let variants = choice.variants.iter().map(|variant| ident(variant));
    let docs = choice.spellings.iter().map(|spelling| {
        let comment = choice.value_docs.iter().find(|(value, _)| value == spelling);
        let shown =
            if spelling.is_empty() { "No modifier at all." } else { &format!("`{spelling}`") };
        documented(comment.map_or("", |(_, comment)| comment), shown)
    });
    quote! {
        #[doc = #doc]
        #attributes
        #[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]
        pub enum #name {
            #(#[doc = #docs] #variants,)*
        }
    }
}

pub(super) fn impls(choice: &Choice) -> TokenStream {
    let name = ident(&choice.name);
    let variants: Vec<_> = choice.variants.iter().map(|variant| ident(variant)).collect();
    let spellings = &choice.spellings;
    quote! {
        impl __Clone for #name {
            #[inline]
            fn clone(&self) -> Self { *self }
        }
        impl __Copy for #name {}
        impl __Eq for #name {}
        impl #name {
            const __SPELLINGS: &'static [&'static str] = &[#(#spellings),*];
            /// Every value.
            pub const ALL: &'static [Self] = &[#(Self::#variants),*];
            /// The value as PTX spells it.
            #[inline]
            pub const fn as_str(self) -> &'static str {
                Self::__SPELLINGS[self as usize]
            }
            /// The value that PTX spells so.
            #[inline]
            pub fn from_spelling(spelling: &str) -> ::core::option::Option<Self> {
                __choice_spelled(spelling, Self::ALL, Self::__SPELLINGS)
            }
        }
        impl __Choice for #name {
            type Target = __Converts<{ __target_of(#name::__SPELLINGS) }>;
            #[inline]
            fn spelling(self) -> &'static str { self.as_str() }
        }
        impl __Generated for #name {
            #[inline]
            fn read(stream: &mut __PtxTokenStream<'_>) -> __Result<Self, __PtxParseError> {
                __read_choice(stream, Self::ALL, Self::__SPELLINGS)
            }
        }
        impl __Display for #name {
            #[inline]
            fn fmt(&self, formatter: &mut __Formatter<'_>) -> __Formatted {
                formatter.pad(self.as_str())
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
                serializer.serialize_str(self.as_str())
            }
        }
        impl<'de> __Deserialize<'de> for #name {
            fn deserialize<__D: __Deserializer<'de>>(source: __D) -> __Result<Self, __D::Error> {
                __deserialize_text(source)
            }
        }
    }
}
