//! The static data behind the catalogue of `ptx-core`.
//!
//! Lists are joined into one literal each, because every slice would be a constant to compile.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::table::code;
use crate::compile::docs::Page;
use crate::compile::family::Family;

pub(super) fn family(family: &Family, pages: &[Page<'_>]) -> TokenStream {
    let (name, summary) = (&family.name, family.summary());
    let (count, pages) = (pages.len(), pages.iter().map(|page| form(family, page)));
    quote! {
        static __FORM_PAGES: [__FormPage; #count] = [#(#pages),*];
        static __PAGE: __FamilyPage = __FamilyPage {
            name: #name,
            module: ::core::module_path!(),
            summary: #summary,
            forms: &__FORMS,
            pages: &__FORM_PAGES,
        };
    }
}

fn form(family: &Family, page: &Page<'_>) -> TokenStream {
    let (syntax, example) = (&page.syntax, page.example.as_deref().unwrap_or_default());
    let operands: String =
        page.operands.iter().map(|(role, type_)| format!("{role}\t{type_}\n")).collect();
    let rules = page.rules.join("\n");
    let gates: String = page.gates.iter().map(|(rule, when)| format!("{rule}\t{when}\n")).collect();

    let (mut variables, mut refused, mut tolerated) = (0_u32, Vec::new(), Vec::new());
    for (index, slot) in (0_u8..).zip(page.form.modifiers()) {
        let all = family.choice_of(slot).map_or(&slot.spellings, |choice| &choice.spellings);
        let of_slot = page.refused.iter().filter(|(other, _)| *other == usize::from(index));
        variables |= u32::from(slot.is_variable) << index;
        refused.extend(of_slot.flat_map(|(_, value)| [index, code(all, value)]));
        tolerated.extend(slot.tolerated.iter().flat_map(|value| [index, code(all, value)]));
    }
    let [refused, tolerated] = [refused, tolerated].map(|pairs| Literal::byte_string(&pairs));
    let is_tolerated = page.form.is_tolerated;
    quote! {
        __FormPage {
            syntax: #syntax, example: #example, operands: #operands, rules: #rules, gates: #gates,
            variables: #variables, refused: #refused, tolerated: #tolerated, is_tolerated: #is_tolerated,
        }
    }
}
