//! `ptx_instruction_set!`, and what a set shares with the enum of a family.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Fields, Type};

use super::{in_private_scope, text_and_serde_impls};
use crate::compile::error::{Errors, Result};

const EXAMPLE: &str = "help: write `pub enum MySet { Frob(frob::FrobForm), Builtin(Instruction) }`";

pub(in crate::compile) fn set(input: &DeriveInput, support: &TokenStream) -> Result<TokenStream> {
    let (variants, types): (Vec<Ident>, Vec<&Type>) = members(input)?.into_iter().unzip();
    let name = &input.ident;
    let as_set: Vec<TokenStream> = types
        .iter()
        .map(|type_| quote_spanned!(type_.span()=> <#type_ as __InstructionSet>))
        .collect();
    let builders: Vec<TokenStream> = variants
        .iter()
        .zip(&as_set)
        .map(|(variant, set)| quote!(Self::#variant(#set::build(path, slots))))
        .collect();
    let enum_impls = enum_impls(
        name,
        &variants,
        &quote!(__SetTable::Set(&[#(#as_set::TABLE),*])),
        &quote!(__Pages::Set(&[#(#as_set::PAGES),*])),
        &builders,
        |method, _| quote!(__InstructionSet::#method(inner)),
    );
    let conversions = quote! {
        #(impl __Holds<#types> for #name {
            #[inline]
            fn hold(member: #types) -> Self { Self::#variants(member) }
        })*
        impl<__M: __Member> __From<__M> for #name where Self: __Holds<__M::Family> {
            #[inline]
            fn from(member: __M) -> Self { __Holds::hold(member.into_family()) }
        }
    };
    let impls = in_private_scope(support, &quote!(#enum_impls #conversions));
    Ok(quote! {
        #[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        #[allow(clippy::large_enum_variant)]
        #input
        #impls
    })
}

fn members(input: &DeriveInput) -> Result<Vec<(Ident, &Type)>> {
    let variants = match &input.data {
        Data::Enum(_) if !input.generics.params.is_empty() => {
            return Err(Error::new_spanned(&input.generics, "a set cannot be generic"));
        }
        Data::Enum(data) if !data.variants.is_empty() => &data.variants,
        _ => {
            return Err(Error::new_spanned(
                &input.ident,
                format!("a set is an enum with a variant for each family\n{EXAMPLE}"),
            ));
        }
    };
    let (mut members, mut errors) = (Vec::<(Ident, &Type)>::new(), Errors::default());
    for variant in variants {
        let type_ = match &variant.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => &fields.unnamed[0].ty,
            _ => {
                errors.push(Error::new_spanned(
                    variant,
                    format!("a variant of a set holds one family or set\n{EXAMPLE}"),
                ));
                continue;
            }
        };
        let spelled = |type_: &Type| type_.to_token_stream().to_string();
        if let Some((first, _)) = members.iter().find(|(_, other)| spelled(other) == spelled(type_))
        {
            errors.push(Error::new_spanned(type_, format!("this family is already in the set, as `{first}`\nhelp: the first that matches wins, so nothing would reach `{}`", variant.ident)));
        }
        members.push((variant.ident.clone(), type_));
    }
    errors.finish().map(|()| members)
}

/// The impls of an enum whose variants each hold an instruction.
///
/// `node_of_inner` gets the method being written and the kind of borrow that it needs.
pub(super) fn enum_impls(
    name: &Ident,
    variants: &[Ident],
    table: &TokenStream,
    pages: &TokenStream,
    builders: &[TokenStream],
    node_of_inner: fn(TokenStream, TokenStream) -> TokenStream,
) -> TokenStream {
    let indices = (1..variants.len()).map(Literal::usize_unsuffixed);
    let (first, others) = builders.split_at(builders.len().min(1));
    let node = node_of_inner(quote!(node), quote!(&));
    let node_mut = node_of_inner(quote!(node_mut), quote!(&mut));
    let text_and_serde = text_and_serde_impls(name, &quote!(__InstructionSet::node(self)));
    quote! {
        impl __InstructionSet for #name {
            const TABLE: __SetTable = #table;
            const PAGES: __Pages = #pages;
            fn build(path: &[u16], slots: &mut __Slots<'_>) -> Self {
                let (index, path) = __split_path(path);
                match index { #(#indices => #others,)* _ => #(#first)* }
            }
            fn node(&self) -> &dyn __Node {
                match self { #(Self::#variants(inner) => #node,)* }
            }
            fn node_mut(&mut self) -> &mut dyn __Node {
                match self { #(Self::#variants(inner) => #node_mut,)* }
            }
        }
        impl __Member for #name {
            type Family = Self;
            #[inline]
            fn into_family(self) -> Self { self }
        }
        #text_and_serde
    }
}
