//! The impls of an enum that joins families or other sets.

use ptx_grammar::collect::CollectVec;

use super::{SetImpl, each, in_private_scope};

/// Returns the code of a set, with holes for `tokens::fill`.
///
/// The holes are, in order, the type of each variant, the enum's declaration, and the path of `macro_support`.
pub(crate) fn set(name: &str, variants: &[String]) -> String {
    let all = |constant| {
        each(variants, |index, _| format!("<__{index} as __InstructionSet>::{constant},"))
    };
    let build = |index| format!("<__{index} as __InstructionSet>::build(path, slots)");
    let mut impls = SetImpl {
        name,
        variants,
        table: &format!("__SetTable::Set(&[{}])", all("TABLE")),
        pages: &format!("__Pages::Set(&[{}])", all("PAGES")),
        values: &(0..variants.len()).map(build).collect_vec(),
        node: "__InstructionSet::node(inner)",
        node_mut: "__InstructionSet::node_mut(inner)",
    }
    .code();
    impls += &each(variants, |index, variant| {
        format!(
            "impl __Holds<__{index}> for {name} {{ const VARIANT: fn(__{index}) -> Self = Self::{variant}; }}"
        )
    });
    impls += &format!(
        "impl<__M: __Member> __From<__M> for {name} where Self: __Holds<__M::Family> {{
            #[inline]
            fn from(member: __M) -> Self {{ <Self as __Holds<__M::Family>>::VARIANT(__Into::into(member)) }}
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
