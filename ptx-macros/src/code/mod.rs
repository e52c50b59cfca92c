//! The generated code. It is made as text, because a macro runs unoptimised and the compiler's lexer does not.
//!
//! Each function that is emitted costs at least a fifth of a millisecond to compile, and the
//! built-in families have 1,500 types. So a type gets only what needs its fields, and the rest is
//! written once in `ptx-core`. The impls that all types share are in its `instruction/generated.rs`.

mod choice;
mod family;
mod form;
mod set;
mod tables;

pub(crate) use family::{enclosed_family, family};
use ptx_grammar::block::family::Family;
pub(crate) use set::set;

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
    let mut all = String::new();
    for (index, item) in items.iter().enumerate() {
        all += &code(index, item);
    }
    all
}

/// Puts `items` where the names of `macro_support::prelude` are in scope, and where no lint can fire.
fn in_private_scope(support: &str, items: &str) -> String {
    format!(
        "#[allow(dead_code, non_snake_case, unreachable_code, unreachable_patterns, unreachable_pub,
            unused_qualifications, unused_variables, clippy::all, clippy::pedantic)]
        const _: () = {{ use {support}::prelude::*; {items} }};"
    )
}

/// The parts of `impl InstructionSet` for an enum whose variants each hold one value.
struct SetImpl<'a> {
    name: &'a str,
    variants: &'a [String],
    table: &'a str,
    pages: &'a str,
    /// For each variant, an expression that makes its value from `path` and `slots`.
    values: &'a [String],
    /// Expressions that lead from a variant's value, called `inner`, to the form's struct.
    node: &'a str,
    node_mut: &'a str,
}

impl SetImpl<'_> {
    fn code(&self) -> String {
        let Self { name, variants, table, pages, values, .. } = self;
        let builders = each(variants, |index, variant| {
            let pattern = if index + 1 == variants.len() { "_" } else { &index.to_string() };
            format!("{pattern} => Self::{variant}({}),", values[index])
        });
        let arms = |node| each(variants, |_, variant| format!("Self::{variant}(inner) => {node},"));
        let (node, node_mut) = (arms(self.node), arms(self.node_mut));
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
            impl __Member for {name} {{ type Family = Self; }}"
        )
    }
}
