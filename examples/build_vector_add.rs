//! Builds a kernel, and prints it: `cargo run --example build_vector_add`.

use std::error::Error;

use ptx_instructions::ScalarType::{F32, Pred, U32, U64};
use ptx_instructions::edit::FunctionBuilder;
use ptx_instructions::{Module, parse_ptx};

/// One block sets `c[i] = a[i] + b[i]` for each thread `i` below `n`.
pub fn vector_add() -> Result<Module, Box<dyn Error>> {
    let mut kernel = FunctionBuilder::kernel("vector_add".parse()?);
    let [a, b, c, n] = [U64, U64, U64, U32].map(|type_| kernel.parameter(type_));
    let [i, count, is_past, x, y] = [U32, U32, Pred, F32, F32].map(|type_| kernel.register(type_));
    kernel.push(format!("mov.u32 {i}, %tid.x; ld.param.u32 {count}, [{n}];"))?;
    kernel.push(format!("setp.ge.u32 {is_past}, {i}, {count}; @{is_past} ret;"))?;

    let mut element = |array| {
        let at = kernel.register(U64);
        let code = format!("ld.param.u64 {at}, [{array}]; mad.wide.u32 {at}, {i}, 4, {at};");
        kernel.push(code).map(|()| at)
    };
    let [a, b, c] = [element(a)?, element(b)?, element(c)?];
    kernel.push(format!("ld.f32 {x}, [{a}]; ld.f32 {y}, [{b}];"))?;
    kernel.push(format!("add.f32 {x}, {x}, {y}; st.f32 [{c}], {x}; ret;"))?;

    let mut module = parse_ptx(".version 8.0 .target sm_80 .address_size 64")?;
    module.push(kernel.finish()?);
    Ok(module)
}

fn main() -> Result<(), Box<dyn Error>> {
    vector_add().map(|module| print!("{module}"))
}
