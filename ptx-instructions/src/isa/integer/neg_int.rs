//! `neg`, from section 9.7.1.12 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    neg.type  d, a;

    .type = { .s8x4, .s16, .s32, .s64 };

    /// Negates a signed integer.
    where {
        since ptx 9.2, sm_107f | sm_120f if .s8x4;
        pure;
        computes negate(a);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [i8, i16, i32, i64] => T::wrapping_neg)
}
