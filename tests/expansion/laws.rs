//! What holds for any input to the macro. The fuzz target includes this file too.

use std::collections::HashSet;

use ptx_grammar::block::read_among;
use ptx_instructions::{Instruction, InstructionSet};

use crate::code;

/// Expands `block`, and tells whether it was accepted.
pub fn hold_for_block(block: &str) -> bool {
    let mut families = Vec::new();
    Instruction::PAGES.gather(&mut families);
    let outcome = read_among(block, "", &families);
    for problem in outcome.as_ref().map_or_else(|errors| errors, |reading| &reading.warnings) {
        assert!(block.get(problem.at.start..problem.at.end).is_some(), "{problem:?} in {block}");
    }
    outcome.map(|reading| assert_is_rust(&code::family(&reading), block)).is_ok()
}

fn assert_unique(names: impl Iterator<Item = String>, block: &str) {
    let mut seen = HashSet::new();
    for name in names {
        assert!(seen.insert(name.clone()), "`{name}` is declared twice by {block}");
    }
}

fn assert_is_rust(code: &str, block: &str) {
    let file: syn::File =
        syn::parse_file(code).unwrap_or_else(|error| panic!("{error} in the code for {block}"));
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
