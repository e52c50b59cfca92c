//! The statics that hold a family's tables, and its pages for the catalogue.

use ptx_grammar::block::Reading;
use ptx_grammar::packed::pack;
use ptx_grammar::page::FamilyPage;
use ptx_grammar::rule::Function;

use super::{each, support_alias};

pub(super) fn statics(Reading { family, tables, .. }: &Reading) -> String {
    let FamilyPage { name, summary, forms, pages, .. } = tables;
    let functions = Vec::from_iter(family.functions.iter().map(|&(named, _)| named as Function));
    let constants = each(&functions, |index, _| format!("&{}_{index},", support_alias(family)));
    let (forms, pages, text) = (pack(forms, &functions), pack(pages, &[]), family.text);
    format!(
        "static __FORMS: __Packed<__Form> = __Packed::new({forms:?}, ::core::module_path!(), &[{constants}]);
        static __PAGE: __FamilyPage = __FamilyPage {{
            name: {name:?}, module: ::core::module_path!(), summary: {summary:?}, text: {text:?},
            forms: &__FORMS, pages: __Packed::new({pages:?}, \"\", &[]),
        }};"
    )
}

/// Returns the family's entry in the table of a set.
pub(super) fn set_table(Reading { family, .. }: &Reading) -> String {
    let mut mnemonics = Vec::new();
    for form in &family.forms {
        for mnemonic in &form.head[0].spellings {
            if !mnemonics.contains(&mnemonic) {
                mnemonics.push(mnemonic);
            }
        }
    }
    format!("__SetTable::Forms {{ mnemonics: &{mnemonics:?}, forms: &__FORMS }}")
}
