//! The static description of a family's forms.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{ident, rule};
use crate::compile::family::{Family, Form, Modifier};
use crate::compile::notation::OperandKind;

pub(super) fn tables(family: &Family) -> TokenStream {
    let mut mnemonics: Vec<&String> =
        family.forms.iter().flat_map(|form| &form.head[0].spellings).collect();
    mnemonics.sort_unstable();
    mnemonics.dedup();
    let forms = family.forms.iter().map(|form| table(family, form));
    let rules = family.rules.iter().map(|entry| rule::rule(family, entry));
    let (form_count, rule_count) = (family.forms.len(), family.rules.len());
    quote! {
        const __MNEMONICS: &[&str] = &[#(#mnemonics),*];
        static __RULES: [__Rule; #rule_count] = [#(#rules),*];
        static __FORMS: [__Form; #form_count] = [#(#forms),*];
    }
}

fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// Renumbers groups by where they start, so that they fit a byte. 0 stays 0.
fn compact(numbers: impl Iterator<Item = usize>) -> Vec<Literal> {
    let numbers: Vec<usize> = numbers.collect();
    let renumber = |old: &usize| {
        numbers
            .iter()
            .position(|other| other == old)
            .filter(|_| *old > 0)
            .map_or(0, |first| first + 1)
    };
    numbers.iter().map(renumber).map(number).collect()
}

fn table(family: &Family, form: &Form) -> TokenStream {
    let (name, lines, is_strict) = (&form.name, &form.lines, family.is_strict);
    let (opcode_length, head_length) = (number(form.opcode_length), number(form.head.len()));
    let modifiers = form
        .modifiers()
        .zip(compact(form.modifiers().map(|slot| slot.group)))
        .map(|(slot, group)| modifier(family, slot, &group));
    let groups = compact(form.operands.iter().map(|operand| operand.group));
    let brackets = compact(form.operands.iter().map(|operand| operand.bracket));
    let mut modifier_indices = form.head.len()..;
    let operands = form.operands.iter().zip(groups).zip(brackets).map(|((operand, group), bracket)| {
        let (word, field, follows_pipe) = (&operand.word, &operand.field, operand.follows_pipe);
        let kind = match operand.kind {
            OperandKind::Vector(length) => quote!(Vector(#length)),
            kind => quote::ToTokens::into_token_stream(ident(&format!("{kind:?}"))),
        };
        let modifier = rule::option(operand.modifier.as_ref().and_then(|_| modifier_indices.next()).map(number));
        quote!(__OperandSlot { word: #word, field: #field, kind: __OperandKind::#kind, group: #group, bracket: #bracket, follows_pipe: #follows_pipe, modifier: #modifier })
    });
    quote! {
        __Form {
            name: #name,
            module: ::core::module_path!(),
            syntax: &[#(#lines),*],
            modifiers: &[#(#modifiers),*],
            opcode_length: #opcode_length,
            head_length: #head_length,
            operands: &[#(#operands),*],
            rules: &__RULES,
            is_strict: #is_strict,
        }
    }
}

/// Returns the code of a spelling among all those of its slot's enum, which count from 1.
pub(super) fn code(all: &[String], spelling: &str) -> u8 {
    (1..=u8::MAX).zip(all).find(|(_, known)| *known == spelling).map_or(0, |(code, _)| code)
}

fn modifier(family: &Family, slot: &Modifier, group: &Literal) -> TokenStream {
    let (word, field, own) = (&slot.label, &slot.field, &slot.spellings);
    let (spellings, all) = match family.choice_of(slot) {
        Some(choice) => {
            let name = ident(&choice.name);
            (quote!(#name::__SPELLINGS), &choice.spellings)
        }
        None => (quote!(&[#(#own),*]), own),
    };
    let codes: Vec<u8> = own.iter().map(|spelling| code(all, spelling)).collect();
    let is_compound = own.iter().any(|spelling| spelling.rfind('.') > Some(0));
    let codes = Literal::byte_string(&codes);
    quote!(__ModifierSlot { word: #word, field: #field, spellings: #spellings, codes: #codes, is_compound: #is_compound, group: #group })
}
