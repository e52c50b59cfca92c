//! Confines each kernel's global memory accesses to one buffer: `cargo run --example sandbox FILE`.
//!
//! The host sets `sandbox_base` to the buffer's address, and `sandbox_mask` to its size less one.
//! The size is a power of two, and the buffer is aligned to 256 bytes. An access inside it stays
//! where it is. Any other wraps around into it, even one to a variable of the module.

use std::error::Error;
use std::io::Write;

use ptx_instructions::MemorySpace::{
    Const, Generic, Global, Local, Param, Shared, SharedCluster, Tensor,
};
use ptx_instructions::{Direction, Document, InstructionSet};

/// Returns the document with each global address confined, or says which one cannot be.
pub fn sandbox(document: &Document) -> Result<Document, Box<dyn Error>> {
    let mut editor = document.edit();
    editor.add_declaration(".visible .const .u64 sandbox_base, sandbox_mask;")?;
    for statement in document.module().instructions() {
        for access in statement.instruction.view().addresses() {
            // A prefetch touches no bytes, and has only its address to confine.
            let size = if access.direction == Direction::Untouched { Some(1) } else { access.size };
            let size = match (access.space, size) {
                (Shared | SharedCluster | Local | Const | Param | Tensor, _) => continue,
                (Global | Generic, Some(size @ 1..=256)) if size.is_power_of_two() => size,
                _ => return Err(format!("cannot confine `{statement}`").into()),
            };
            let at = editor.effective_address(statement, &access)?;
            let choose = match access.space {
                Generic => format!("isspacep.global p, {at}; selp.b64 {at}, to, {at}, p;"),
                _ => format!("mov.b64 {at}, to;"),
            };
            // Aligning the offset keeps the access's last byte inside too.
            let confine = format!(
                "{{ .reg .b64 base, mask, to; .reg .pred p;
                   ld.const.u64 base, [sandbox_base]; ld.const.u64 mask, [sandbox_mask];
                   sub.u64 to, {at}, base; and.b64 to, to, mask; and.b64 to, to, -{size};
                   add.u64 to, to, base; {choose} }}"
            );
            editor.insert_before(statement, confine)?;
            editor.replace_address(statement, &access, at)?;
        }
    }
    Ok(editor.finish()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    let document = Document::parse(std::fs::read(path)?)?;
    Ok(std::io::stdout().write_all(sandbox(&document)?.as_bytes())?)
}
