//! Logs the address of every global memory access: `cargo run --example probe_global_accesses FILE`.
//!
//! The last 1024 addresses are kept in `probe_log`, for the host to read.

use std::error::Error;
use std::io::Write;

use ptx_instructions::{Document, EditError, InstructionSet, MemorySpace, ScalarType};

/// Returns the document with a probe before each access that is written as `.global`.
pub fn add_probes(document: &Document) -> Result<Document, EditError> {
    let mut editor = document.edit();
    editor.add_declaration(".visible .global .u32 probe_next;")?;
    editor.add_declaration(".visible .global .u64 probe_log[1024];")?;
    for statement in document.module().instructions() {
        for access in statement.instruction.view().memory_accesses() {
            if access.space != MemorySpace::Global {
                continue;
            }
            let address = editor.effective_address(statement, &access)?;
            let slot = editor.fresh_register(statement, ScalarType::U32)?;
            let probe = format!(
                "atom.global.inc.u32 {slot}, [probe_next], 1023;
                 st.global.u64 probe_log[{slot}], {address};"
            );
            editor.insert_guarded_before(statement, probe)?;
        }
    }
    editor.finish()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    let document = Document::parse(std::fs::read(path)?)?;
    Ok(std::io::stdout().write_all(add_probes(&document)?.as_bytes())?)
}
