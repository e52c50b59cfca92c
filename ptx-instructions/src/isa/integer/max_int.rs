//! `max`, from section 9.7.1.14 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    max.type1         d, a, b;  as Max
    max{.relu}.type2  d, a, b;  as MaxRelu

    .type1 = { .u16, .u32, .u64,
               .u16x2, .u8x4, .s16, .s64 };
    .type2 = { .s16x2, .s32, .s8x4 };

    /// Gives the greater of two integers.
    where {
        since ptx 8.0, sm_90 if .relu | .u16x2 | .s16x2;
        since ptx 9.2, sm_107f | sm_120f if .u8x4 | .s8x4;
        pure;
        computes max(a, b) if !.relu;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".relu") {
        return integers!(head, T in [i8, i16, i32] => |a: T, b: T| a.max(b).max(0));
    }
    integers!(head, T in [u8, i8, u16, i16, u32, i32, u64, i64] => T::max)
}
