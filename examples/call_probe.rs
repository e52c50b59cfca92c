//! Links a probe function into a module, and calls it with the address of every global access:
//! `cargo run --example call_probe FILE`.

use std::error::Error;

use ptx_instructions::{Document, InstructionSet, MemorySpace, Module, parse_ptx};

/// Keeps the last address seen. A real probe would come from `nvcc -ptx -rdc=true`.
const PROBE: &str = "
.version 3.2
.target sm_20
.address_size 64
.visible .global .u64 ptx_probe_last;
.visible .func ptx_probe(.param .b64 address)
{
    .reg .b64 %address;
    ld.param.b64 %address, [address];
    st.volatile.global.u64 [ptx_probe_last], %address;
    ret;
}";

/// Returns the module with a call of `ptx_probe` before each access that is written as `.global`.
pub fn call_probe(document: &Document) -> Result<Module, Box<dyn Error>> {
    let mut editor = document.edit();
    editor.add_declaration(".extern .func ptx_probe(.param .b64 address);")?;
    for statement in document.module().instructions() {
        for access in statement.instruction.view().memory_accesses() {
            if access.space == MemorySpace::Global {
                let address = editor.effective_address(statement, &access)?;
                let call = format!(
                    "{{
                        .param .b64 probed;
                        st.param.b64 [probed], {address};
                        call ptx_probe, (probed);
                    }}"
                );
                editor.insert_guarded_before(statement, call)?;
            }
        }
    }
    Ok(Module::link([editor.finish()?.module().clone(), parse_ptx(PROBE)?])?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    print!("{}", call_probe(&Document::parse(std::fs::read(path)?)?)?);
    Ok(())
}
