//! `rem`, from section 9.7.1.10 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    rem.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    /// Gives the remainder of an integer division.
    where {
        pure;
        computes remainder(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    // The manual leaves a remainder by zero open.
    integers!(head, T in [u16, i16, u32, i32, u64, i64] => |a: T, b: T| if b == 0 { !0 } else { a.wrapping_rem(b) })
}
