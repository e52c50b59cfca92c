//! Counts a module's instructions by opcode: `cargo run --example count_opcodes FILE`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::error::Error;

use ptx_instructions::{InstructionSet, Module, parse_ptx};

/// Each opcode with its count, the most frequent first.
pub fn count_opcodes(module: &Module) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::new();
    for statement in module.instructions() {
        let opcode = statement.instruction.view().opcode();
        *counts.entry(opcode).or_insert(0) += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    let module = parse_ptx(std::fs::read(path)?)?;
    for (opcode, count) in count_opcodes(&module) {
        println!("{count:>7} {opcode}");
    }
    Ok(())
}
