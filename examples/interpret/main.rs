//! Adds two vectors by interpreting a kernel that `nvcc` compiled: `cargo run --example interpret`.

mod machine;

use machine::{Machine, Result};
use ptx_instructions::{Module, parse_ptx};

/// Some kernels as `nvcc` compiled them.
pub const KERNELS: &[u8] = include_bytes!("../../tests/data/corpus/nvcc/basic.sm_75.ptx");

/// Returns `x + y`, from the module's kernel `saxpy(n, a, x, y)` with `a` as 1.
pub fn add(module: &Module, x: &[f32], y: &[f32]) -> Result<Vec<f32>> {
    let mut machine = Machine::default();
    let bytes = |vector: &[f32]| Vec::from_iter(vector.iter().flat_map(|it| it.to_le_bytes()));
    let (x_at, y_at) = (machine.allocate(&bytes(x)), machine.allocate(&bytes(y)));
    let arguments = [x.len() as u64, 1f32.to_bits().into(), x_at, y_at];
    machine.launch(module, "saxpy", (2, 3), &arguments)?;
    let (sums, _) = machine.memory(y_at, size_of_val(y))?.as_chunks();
    Ok(sums.iter().copied().map(f32::from_le_bytes).collect())
}

fn main() -> Result<()> {
    let x = Vec::from_iter((0..10u8).map(f32::from));
    let y = Vec::from_iter(x.iter().map(|x| x * x + 0.5));
    println!("  {x:?}\n+ {y:?}\n= {:?}", add(&parse_ptx(KERNELS)?, &x, &y)?);
    Ok(())
}
