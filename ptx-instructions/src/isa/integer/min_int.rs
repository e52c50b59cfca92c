//! `min`, from section 9.7.1.13 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    min.type1         d, a, b;  as Min
    min{.relu}.type2  d, a, b;  as MinRelu

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };

    /// Gives the lesser of two integers.
    where {
        since ptx 8.0, sm_90 if .relu | .u16x2 | .s16x2;
        since ptx 9.2, sm_107f | sm_120f if .u8x4 | .s8x4;
        pure;
        computes min(a, b) if !.relu;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".relu") {
        return integers!(head, T in [i8, i16, i32] => |a: T, b: T| a.min(b).max(0));
    }
    integers!(head, T in [u8, i8, u16, i16, u32, i32, u64, i64] => T::min)
}
