//! `sub`, from section 9.7.1.2 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sub.type1        d, a, b;  as Sub
    sub{.sat}.type2  d, a, b;  as SubSat

    .type1 = { .u16, .u32, .u64,
               .s16, .s64 };

    .type2 = { .s32, .u8x4, .s8x4 };

    /// Subtracts one integer from another.
    where {
        since ptx 9.2, sm_107f | sm_120f if .u8x4 | .s8x4;
        pure;
        computes subtract(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if head.has(".sat") {
        return integers!(head, T in [u8, i8, i32] => T::saturating_sub);
    }
    integers!(head, T in [u8, i8, u16, i16, u32, i32, u64, i64] => T::wrapping_sub)
}
