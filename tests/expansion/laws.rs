//! What holds for any input to the macro. The fuzz target includes this file too.

use std::collections::HashSet;

use proc_macro2::TokenStream;

use crate::compile;

/// Expands `block`, and tells whether it was accepted.
pub fn hold_for_block(block: &TokenStream) -> bool {
    compile::family(block.clone()).map(|code| assert_is_rust(code, block)).is_ok()
}

fn assert_unique(names: impl Iterator<Item = String>, block: &TokenStream) {
    let mut seen = HashSet::new();
    for name in names {
        assert!(seen.insert(name.clone()), "`{name}` is declared twice by {block}");
    }
}

fn assert_is_rust(code: TokenStream, block: &TokenStream) {
    let file: syn::File =
        syn::parse2(code).unwrap_or_else(|error| panic!("{error} in the code for {block}"));
    let mut types = Vec::new();
    for item in &file.items {
        match item {
            syn::Item::Struct(item) => {
                types.push(item.ident.to_string());
                assert_unique(
                    item.fields.iter().flat_map(|field| &field.ident).map(ToString::to_string),
                    block,
                );
            }
            syn::Item::Enum(item) => {
                types.push(item.ident.to_string());
                assert_unique(item.variants.iter().map(|variant| variant.ident.to_string()), block);
            }
            _ => {}
        }
    }
    assert_unique(types.into_iter(), block);
}
