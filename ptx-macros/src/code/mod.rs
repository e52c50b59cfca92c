//! The generated code, as text: a macro runs unoptimised, and the compiler lexes faster than it builds tokens.
//!
//! A form gets a struct, a table, a constructor from matched slots and a way back to them. All else
//! is written once in `ptx-core`, whose `instruction/generated.rs` has the impls that all types share.

mod choice;
mod form;
mod tables;

use ptx_grammar::block::Reading;
use ptx_grammar::block::family::Family;

/// Returns the name under which a family's code expects `macro_support`.
pub(crate) fn support_alias(family: &Family) -> String {
    format!("__ptx_{}", family.name)
}

/// Returns a doc attribute, with the block's own comment, if it has one, before a generated paragraph.
fn doc(comment: &str, generated: &str) -> String {
    let text = if comment.is_empty() { generated } else { &format!("{comment}\n{generated}") };
    format!("#[doc = {text:?}]")
}

/// Joins the code for each of `items`, which also gets its index.
fn each<T>(items: &[T], code: impl Fn(usize, &T) -> String) -> String {
    (0..items.len()).map(|index| code(index, &items[index])).collect()
}

/// Puts `items` where the names of `macro_support::prelude` are in scope, and where no lint can fire.
fn in_private_scope(support: &str, items: &str) -> String {
    format!(
        "#[allow(dead_code, non_snake_case, unreachable_code, unreachable_patterns, unreachable_pub,
            unused_qualifications, unused_variables, clippy::all, clippy::pedantic)]
        const _: () = {{ use {support}::prelude::*; {items} }};"
    )
}

pub(crate) fn family(reading: &Reading) -> String {
    types_and_impls(reading).concat()
}

/// Returns the code of a family that may share its module with others. It is the head of a
/// module, its body, and what follows it.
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
    let mut built = Vec::new();
    for (index, rustdoc) in reading.rustdocs.iter().enumerate() {
        let code = form::code(&reading.family, index, rustdoc);
        types += &code.declaration;
        impls += &code.impls;
        built.push(code.from_slots);
    }
    for choice in choices {
        types += &choice::declaration(choice);
        impls += &choice::impls(choice);
    }
    let names = Vec::from_iter(forms.iter().map(|form| form.name.clone()));
    impls += &enum_impls(
        name,
        &names,
        [&tables::set_table(reading), "__Pages::Family(&__PAGE)"],
        &|index| format!("__Box::new({})", built[index]),
        ["&**inner", "&mut **inner"],
    );
    let names = names.join(" ");
    impls += &format!(
        "impl<__F: __FormStruct<Family = Self>> __From<__F> for {name} {{
            fn from(form: __F) -> Self {{ __Member::into_family(form) }}
        }}
        __instruction_values!({name} {names});
        __instruction_text!({name} {names});"
    );
    [types, in_private_scope(&support_alias(&reading.family), &impls)]
}

/// Returns the code of a set. Its holes are the type of each variant, the declaration, and `macro_support`.
pub(crate) fn set(name: &str, variants: &[String]) -> String {
    let all = |constant| {
        each(variants, |index, _| format!("<__{index} as __InstructionSet>::{constant},"))
    };
    let mut impls = enum_impls(
        name,
        variants,
        [
            &format!("__SetTable::Set(&[{}])", all("TABLE")),
            &format!("__Pages::Set(&[{}])", all("PAGES")),
        ],
        &|index| format!("<__{index} as __InstructionSet>::build(path, slots)"),
        ["__InstructionSet::node(inner)", "__InstructionSet::node_mut(inner)"],
    );
    impls += &each(variants, |index, variant| {
        format!(
            "impl __Holds<__{index}> for {name} {{ const VARIANT: fn(__{index}) -> Self = Self::{variant}; }}"
        )
    });
    impls += &format!(
        "impl<__M: __Member> __From<__M> for {name} where Self: __Holds<__M::Family> {{
            #[inline]
            fn from(member: __M) -> Self {{ <Self as __Holds<_>>::VARIANT(member.into_family()) }}
        }}
        __instruction_text!({name});"
    );
    let (declaration, support) = (variants.len(), format!("__{}", variants.len() + 1));
    format!(
        "#[derive(::core::clone::Clone, ::core::fmt::Debug, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)]
        #[allow(clippy::large_enum_variant)]
        __{declaration} {}",
        in_private_scope(&support, &impls)
    )
}

/// Returns the impls of an enum whose variants each hold an instruction, called `inner`.
fn enum_impls(
    name: &str,
    variants: &[String],
    [table, pages]: [&str; 2],
    build: &dyn Fn(usize) -> String,
    nodes: [&str; 2],
) -> String {
    let builders = each(variants, |index, variant| {
        let pattern = if index + 1 == variants.len() { "_" } else { &index.to_string() };
        format!("{pattern} => Self::{variant}({}),", build(index))
    });
    let [node, node_mut] =
        nodes.map(|node| each(variants, |_, variant| format!("Self::{variant}(inner) => {node},")));
    format!(
        "impl __InstructionSet for {name} {{
            const TABLE: __SetTable = {table};
            const PAGES: __Pages = {pages};
            fn build(path: &[u16], slots: &mut __Slots<'_>) -> Self {{
                let (index, path) = __split_path(path);
                match index {{ {builders} }}
            }}
            fn node(&self) -> &dyn __Node {{ match self {{ {node} }} }}
            #[inline]
            fn node_mut(&mut self) -> &mut dyn __NodeMut {{ match self {{ {node_mut} }} }}
        }}
        impl __Member for {name} {{
            type Family = Self;
            #[inline]
            fn into_family(self) -> Self {{ self }}
        }}"
    )
}
