//! `setp`, from section 9.7.7.2 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::compare::{Relation, set_predicates},
    run::define::*,
};

crate::ptx_instruction! {
    setp.CmpOp{.ftz}.type         p[|q], a, b;
    setp.CmpOp.BoolOp{.ftz}.type  p[|q], a, b, {!}c;

    .CmpOp  = { eq, ne, lt, le, gt, ge, lo, ls, hi, hs,
                equ, neu, ltu, leu, gtu, geu, num, nan };
    .BoolOp = { and, or, xor };
    .type   = { .b16, .b32, .b64,
                .u16, .u32, .u64,
                .s16, .s32, .s64,
                      .f32, .f64 };

    /// Compares two numbers, and gives the outcome as a predicate.
    where {
        since ptx 1.4 if .ftz;

        require .eq | .ne "bit-size types have no order: compare them with `.eq` or `.ne`"
            if .type is bits;
        require .type is unsigned "`.lo`, `.ls`, `.hi` and `.hs` compare only unsigned integers"
            if .lo | .ls | .hi | .hs;
        require .type is float "a comparison that handles NaN needs floating-point operands"
            if .equ | .neu | .ltu | .leu | .gtu | .geu | .num | .nan;
        require .type = .f32 if .ftz;

        p: .pred or sink;

        pure;
        computes compare(a, b) if !.BoolOp;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    let relation = Relation::of(head)?;
    match head.type_at(0)? {
        _ if head.optional("c").or(head.optional("q")).is_some() => set_predicates(head),
        DataType::F32 if head.flushes_subnormals() => {
            lanewise(head, move |a: Ftz, b: Ftz| relation.holds(a, b))
        }
        DataType::F32 => lanewise(head, move |a: f32, b: f32| relation.holds(a, b)),
        DataType::F64 => lanewise(head, move |a: f64, b: f64| relation.holds(a, b)),
        type_ @ (DataType::B64 | DataType::U64 | DataType::S64) => {
            let sign = u32::from(type_ == DataType::S64) << 31;
            // The high words decide unless they are equal. Flipping their signs makes them unsigned.
            let deciding =
                move |it: Words, are_alike: bool| if are_alike { it.low } else { it.high ^ sign };
            lanewise(head, move |a: Words, b: Words| {
                relation.holds(deciding(a, a.high == b.high), deciding(b, a.high == b.high))
            })
        }
        _ => integers!(head, T in [u16, i16, u32, i32] => move |a: T, b: T| relation.holds(a, b)),
    }
}
