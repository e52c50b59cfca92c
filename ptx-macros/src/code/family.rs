//! The enum of a family, and all of the family's code put together.

use ptx_grammar::block::Reading;
use ptx_grammar::block::family::Family;
use ptx_grammar::collect::CollectVec;

use super::{SetImpl, choice, doc, each, form, in_private_scope, support_alias, tables};

/// Returns the code of a family that has its module to itself.
pub(crate) fn family(reading: &Reading) -> String {
    types_and_impls(reading).concat()
}

/// Returns the code of a family that may share its module with others, in three parts: the head of
/// a `mod` item, the items inside it, and those after it.
///
/// The types lie in a module of their own, so two enums named `Type` clash only where that name is used.
pub(crate) fn enclosed_family(reading: &Reading) -> [String; 3] {
    let (alias, [types, impls]) = (support_alias(&reading.family), types_and_impls(reading));
    [
        format!(
            "#[allow(dead_code, non_camel_case_types, non_snake_case, unreachable_pub, unused_imports,
                clippy::all, clippy::pedantic)] mod {alias}_types"
        ),
        format!("use super::*; {types}"),
        format!(
            "#[allow(ambiguous_glob_reexports, unreachable_pub, unused_imports, clippy::pedantic)]
            pub use {alias}_types::*;
            #[allow(clippy::pedantic)]
            const _: () = {{ use {alias}_types::*; {impls} }};"
        ),
    ]
}

fn types_and_impls(reading: &Reading) -> [String; 2] {
    let Family { name, forms, choices, docs, .. } = &reading.family;
    let mnemonics = forms[0].head[0].spellings.join("`, `");
    let own_doc = doc(docs, &format!("Any form of this `{mnemonics}` family."));
    let variants = each(forms, |_, form| {
        format!(
            "{} {1}(::std::boxed::Box<{1}>),",
            doc("", &format!("`{}`", form.line())),
            form.name
        )
    });
    let mut types = format!(
        "{own_doc} #[non_exhaustive] #[derive(::core::clone::Clone)] pub enum {name} {{ {variants} }}"
    );
    let mut impls = tables::statics(reading);
    let mut values = Vec::new();
    for (index, rustdoc) in reading.rustdocs.iter().enumerate() {
        let code = form::code(&reading.family, index, rustdoc);
        types += &code.declaration;
        impls += &code.impls;
        values.push(format!("__Box::new({})", code.from_slots));
    }
    for choice in choices {
        types += &choice::declaration(choice);
        impls += &choice::impls(choice);
    }
    let names = forms.iter().map(|form| form.name.clone()).collect_vec();
    impls += &SetImpl {
        name,
        variants: &names,
        table: &tables::set_table(reading),
        pages: "__Pages::Family(&__PAGE)",
        values: &values,
        node: "&**inner",
        node_mut: "&mut **inner",
    }
    .code();
    let names = names.join(" ");
    impls += &format!(
        "impl<__F: __FormStruct<Family = Self>> __From<__F> for {name} {{
            fn from(form: __F) -> Self {{ __into_family(form) }}
        }}
        __instruction_values!({name} {names});
        __instruction_text!({name} {names});"
    );
    [types, in_private_scope(&support_alias(&reading.family), &impls)]
}
