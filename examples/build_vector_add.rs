//! Builds a kernel from typed values, and prints it: `cargo run --example build_vector_add`.

use std::error::Error;

use ptx_instructions::ScalarType::{F32, U32, U64};
use ptx_instructions::edit::FunctionBuilder;
use ptx_instructions::isa::add_float::AddRndFtzSatF32 as Add;
use ptx_instructions::isa::ld::{self, Ld, Ss::Param};
use ptx_instructions::isa::mad_int::{self, MadModeType as Mad, Mode::Wide};
use ptx_instructions::isa::setp::{self, CmpOp::Ge, SetpCmpOpFtzType as Setp};
use ptx_instructions::isa::{bra::Bra, mov, mov::Mov, ret::Ret, st, st::St};
use ptx_instructions::{GeneralOperand, Header, Module, Version};

/// One block sets `c[i] = a[i] + b[i]` for each thread `i` below `n`.
pub fn vector_add() -> Result<Module, Box<dyn Error>> {
    let mut kernel = FunctionBuilder::kernel("vector_add".parse()?);
    let [a, b, c, n] = [U64, U64, U64, U32].map(|type_| kernel.parameter(type_));
    let (thread, is_past, done) =
        ("%tid.x".parse::<GeneralOperand>()?, kernel.predicate(), kernel.label());

    let i = kernel.compute(U32, |i| Mov::new(mov::Type::U32, i, thread));
    let n = kernel.compute(U32, |count| Ld::new(ld::Type::U32, count, n).with_ss(Param));
    kernel.push(Setp::new(Ge, setp::Type::U32, is_past, i, n));
    kernel.push_if(is_past, Bra::new(done));

    let [a, b, c] = [a, b, c].map(|array| {
        let start = kernel.compute(U64, |at| Ld::new(ld::Type::U64, at, array).with_ss(Param));
        kernel.compute(U64, |at| Mad::new(Wide, mad_int::Type::U32, at, i, 4, start))
    });
    let [x, y] = [a, b].map(|at| kernel.compute(F32, |value| Ld::new(ld::Type::F32, value, at)));
    let sum = kernel.compute(F32, |sum| Add::new(sum, x, y));
    kernel.push(St::new(st::Type::F32, c, sum));
    kernel.place(done);
    kernel.push(Ret::new());

    let mut module = Module::new(Header::new(Version::new(8, 0), "sm_80".parse()?));
    module.push(kernel.finish()?);
    Ok(module)
}

fn main() -> Result<(), Box<dyn Error>> {
    vector_add().map(|module| print!("{module}"))
}
