//! Counts how often each basic block runs: `cargo run --example count_blocks FILE`.
//!
//! The host reads the counts from `block_counts`. Comments in the output say which is whose.

use std::error::Error;
use std::io::Write;

use ptx_instructions::Document;

/// Returns the document with a counter at the start of each basic block.
pub fn add_counters(document: &Document) -> Result<Document, Box<dyn Error>> {
    let mut editor = document.edit();
    let mut counters = 0;
    for function in document.module().resolve()? {
        let graph = function.graph();
        for block in graph.blocks() {
            let count = format!("red.global.add.u64 [block_counts+{}], 1;", 8 * counters);
            let comment = format!("// {block} of {}", function.name());
            editor.insert_at_block_start(&graph, block, format!("{count} {comment}"))?;
            counters += 1;
        }
    }
    editor.add_declaration(format!(".visible .global .u64 block_counts[{}];", counters.max(1)))?;
    Ok(editor.finish()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    let document = Document::parse(std::fs::read(path)?)?;
    Ok(std::io::stdout().write_all(add_counters(&document)?.as_bytes())?)
}
