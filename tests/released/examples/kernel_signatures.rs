//! Prints each kernel with its parameters: `cargo run --example kernel_signatures FILE`.

use std::error::Error;

use ptx_instructions::{FunctionInfo, Name, parse_ptx};

/// The kernel's name, and a line for each parameter with its place in the parameter block.
pub fn signature(kernel: &FunctionInfo) -> String {
    let mut text = format!("{}\n", kernel.name);
    for parameter in &kernel.parameters {
        let name = parameter.name.as_ref().map_or("_", Name::as_str);
        text += &format!("    {} {name}", parameter.type_);
        if let Some(length) = parameter.length {
            text += &format!("[{length}]");
        }
        if let Some(offset) = parameter.offset {
            text += &format!(": bytes {offset}..{}", offset + parameter.size);
        }
        text += "\n";
    }
    text
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a PTX file")?;
    let module = parse_ptx(std::fs::read(path)?)?;
    for kernel in &module.info()?.kernels {
        print!("{}", signature(kernel));
    }
    Ok(())
}
