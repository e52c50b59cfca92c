//! Builds a kernel from typed values, and prints it: `cargo run --example build_vector_add`.

use ptx_instructions::isa::mad_int::{self, MadModeType, Mode};
use ptx_instructions::isa::{add_float, bra, ld, mov, ret, setp, st};
use ptx_instructions::{ScalarType::*, *};

/// One block sets `c[i] = a[i] + b[i]` for each thread `i` below `n`.
pub fn vector_add() -> Result<Module, PtxParseError> {
    let [a, b, c, n, done] = ["a", "b", "c", "n", "done"].map(Name::new);
    let (arrays, n, done) = ([a?, b?, c?], n?, done?);
    let pointers = arrays.iter().map(|array| Parameter::new(U64, array.clone()));
    let parameters = pointers.chain([Parameter::new(U32, n.clone())]);
    let mut kernel = Function::new(Signature::kernel(Name::new("vector_add")?, parameters));
    let mut register = |type_, name| {
        let name = Name::new(name)?;
        kernel.push(VariableDeclaration::new(StateSpace::Reg, type_, name.clone()));
        Ok::<_, PtxParseError>(name)
    };
    let (i, count, past) = (register(U32, "%i")?, register(U32, "%n")?, register(Pred, "%past")?);
    let (x, y) = (register(F32, "%x")?, register(F32, "%y")?);
    let at = [register(U64, "%a")?, register(U64, "%b")?, register(U64, "%c")?];

    kernel.push(mov::Mov::new(mov::Type::U32, &i, "%tid.x".parse::<GeneralOperand>()?));
    kernel.push(ld::Ld::new(ld::Type::U32, &count, n).with_ss(ld::Ss::Param));
    kernel.push(setp::SetpCmpOpFtzType::new(setp::CmpOp::Ge, setp::Type::U32, &past, &i, &count));
    kernel.push(InstructionStatement::guarded(Guard::when(past), bra::Bra::new(&done)));
    for (at, array) in at.iter().zip(arrays) {
        kernel.push(ld::Ld::new(ld::Type::U64, at, array).with_ss(ld::Ss::Param));
        kernel.push(MadModeType::new(Mode::Wide, mad_int::Type::U32, at, &i, 4, at));
    }
    kernel.push(ld::Ld::new(ld::Type::F32, &x, &at[0]));
    kernel.push(ld::Ld::new(ld::Type::F32, &y, &at[1]));
    kernel.push(add_float::AddRndFtzSatF32::new(&x, &x, &y));
    kernel.push(st::St::new(st::Type::F32, &at[2], &x));
    kernel.push(Label::new(done));
    kernel.push(ret::Ret::new());

    let mut module = Module::new(Header::new(Version::new(8, 0), "sm_80".parse()?));
    module.push(kernel);
    Ok(module)
}

fn main() -> Result<(), PtxParseError> {
    vector_add().map(|module| print!("{module}"))
}
