//! The source text of the built-in families.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ptx_grammar::block::problem::Problem;
use ptx_grammar::block::{Reading, read_among};
use ptx_instructions::{Instruction, InstructionSet};

/// Reads `block` as the macro would in the built-in module `module`, or outside if that is empty.
pub fn read_block(module: &str, block: &str) -> Result<Reading, Vec<Problem>> {
    let mut families = Vec::new();
    Instruction::PAGES.gather(&mut families);
    read_among(block, module, &families)
}

/// The text inside each built-in family's invocation, by the family's name.
pub fn builtin_blocks() -> BTreeMap<String, String> {
    let isa = Path::new(env!("CARGO_MANIFEST_DIR")).join("ptx-instructions/src/isa");
    let chapters =
        fs::read_dir(isa).unwrap().filter_map(|chapter| fs::read_dir(chapter.unwrap().path()).ok());
    let invocation = |path: PathBuf| {
        let source = fs::read_to_string(&path).ok()?;
        let block = source.split_once("ptx_instruction! {")?.1.split_once("\n}")?.0;
        Some((path.file_stem()?.to_str()?.to_owned(), block.to_owned()))
    };
    let blocks: BTreeMap<_, _> =
        chapters.flatten().map(|file| file.unwrap().path()).filter_map(invocation).collect();
    assert!(blocks.len() >= 219);
    blocks
}
