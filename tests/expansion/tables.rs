//! The tables that the reader makes at run time are those that the macro has compiled.

use ptx_grammar::packed::pack;
use ptx_grammar::page::FamilyPage;
use ptx_instructions::{Instruction, InstructionSet};

use crate::{builtin_blocks, read_block};

/// Returns every field of a family's tables as text, in which all Rust functions look alike.
fn contents(family: &FamilyPage) -> [String; 4] {
    let FamilyPage { name, summary, forms, pages, .. } = family;
    [name.to_string(), summary.to_string(), pack(forms, &[]), pack(pages, &[])]
}

#[test]
fn each_builtin_family_reads_as_it_was_compiled() {
    let (blocks, mut compiled) = (builtin_blocks(), Vec::new());
    Instruction::PAGES.gather(&mut compiled);
    assert_eq!(compiled.len(), blocks.len());
    for family in compiled {
        let module = family.module.rsplit("::").next().unwrap();
        let reading = read_block(module, &blocks[module]).unwrap();
        assert_eq!(contents(&reading.tables), contents(family));
    }
}
