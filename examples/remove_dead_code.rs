//! Removes the instructions whose results nothing needs: `cargo run --example remove_dead_code FILE`.

use std::collections::HashSet;
use std::error::Error;
use std::io::Write;

use ptx_instructions::{Document, InstructionSet};

/// Returns the document without its dead instructions, even those that feed each other in a loop.
pub fn remove_dead_code(document: &Document) -> Result<Document, Box<dyn Error>> {
    let (module, mut editor) = (document.module(), document.edit());
    for function in module.resolve()? {
        let chains = function.graph().def_use();
        // Start from what has an effect of its own, and keep all that it reads from.
        let mut work = Vec::new();
        for (id, statement) in function.instructions(module) {
            if !statement.instruction.view().is_removable() || chains.escapes(id) {
                work.push(id);
            }
        }
        let mut needed: HashSet<_> = work.iter().copied().collect();
        while let Some(id) = work.pop() {
            work.extend(chains.inputs(id).filter(|&input| needed.insert(input)));
        }
        for (id, _) in function.instructions(module).filter(|(id, _)| !needed.contains(id)) {
            editor.remove(&id)?;
        }
    }
    Ok(editor.finish()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    let document = Document::parse(std::fs::read(path)?)?;
    Ok(std::io::stdout().write_all(remove_dead_code(&document)?.as_bytes())?)
}
