//! How the block of a built-in family reaches a block that names it, in `extend` or `like`.
//!
//! A macro sees only its input. So each built-in family declares a macro, `__extend`, that calls
//! `ptx_instruction!` again with `#["MODULE" TEXT, FUNCTION, …]` before the tokens that it is given.

use std::path::PathBuf;

use proc_macro::{Delimiter, Span, TokenStream, TokenTree};
use ptx_grammar::block::family::Family;
use ptx_grammar::block::named_families;
use ptx_grammar::page::FamilyPage;

use crate::code::support_alias;
use crate::source::Source;

/// A family that `__extend` has put before a block.
pub(crate) struct Named {
    pub page: FamilyPage,
    /// The path of the constant that holds each of its Rust functions.
    pub functions: Vec<TokenStream>,
}

/// Returns the families before a block, in the order in which they were asked for, and the block.
pub(crate) fn split_named(input: TokenStream) -> (Vec<Named>, TokenStream) {
    let (mut all, mut block) = (Vec::new(), input.into_iter());
    let mut rest = block.clone();
    while let (Some(TokenTree::Punct(hash)), Some(TokenTree::Group(list))) =
        (rest.next(), rest.next())
        && hash == '#'
        && list.delimiter() == Delimiter::Bracket
        && let [module, text, paths @ ..] = &Vec::from_iter(list.stream())[..]
        && let Some((module, text)) = unquoted(module).zip(unquoted(text))
    {
        let paths = paths.split(|token| matches!(token, TokenTree::Punct(sign) if *sign == ','));
        let functions = paths.skip(1).map(|path| path.iter().cloned().collect()).collect();
        all.insert(0, Named { page: FamilyPage::of_text(module, text), functions });
        block = rest.clone();
    }
    (all, block.collect())
}

fn unquoted(literal: &TokenTree) -> Option<&'static str> {
    Some(literal.to_string().split_once('"')?.1.rsplit_once('"')?.0.to_owned().leak())
}

/// Returns a family that the block or one of `known` names, and that is not among them yet.
pub(crate) fn missing(source: &Source, known: &[Named]) -> Option<(String, Span)> {
    let own = named_families(&source.text).into_iter().map(|(name, at)| (name, source.spans(at).0));
    let theirs = known.iter().flat_map(|named| named_families(named.page.text));
    own.chain(theirs.map(|(name, _)| (name, Span::call_site())))
        .find(|(name, _)| known.iter().all(|named| named.page.module != name))
}

/// Returns the name of the module under `isa` that a block stands in, if it is built in.
///
/// Only those get `__extend`: an exported macro needs a name that is unique in its crate.
pub(crate) fn builtin_module(block: &TokenStream) -> Option<String> {
    std::env::var("CARGO_CRATE_NAME").ok().filter(|name| name == "ptx_instructions")?;
    let file = PathBuf::from(block.clone().into_iter().next()?.span().file());
    let module = file.file_stem()?.to_str()?.to_owned();
    file.parent()?.parent()?.ends_with("isa").then_some(module)
}

/// Returns the code that declares `__extend`.
pub(crate) fn offer(family: &Family, module: &str) -> String {
    let (alias, text) = (support_alias(family), family.text);
    let path = |index| format!(", $crate::isa::{module}::{alias}_{index}");
    let functions = String::from_iter((0..family.functions.len()).map(path));
    format!(
        "#[doc(hidden)] #[macro_export]
        macro_rules! __extend_{module} {{
            ($($block:tt)*) => {{
                $crate::macro_crate::ptx_instruction! {{
                    #($crate) #[\"{module}\" r####\"{text}\"#### {functions}] $($block)*
                }}
            }};
        }}
        #[doc(hidden)] pub use __extend_{module} as __extend;"
    )
}
