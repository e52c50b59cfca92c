//! `div`, from section 9.7.1.9 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    div.type  d, a, b;

    .type = { .u16, .u32, .u64,
              .s16, .s32, .s64 };

    /// Divides one integer by another.
    where {
        pure;
        computes divide(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    // The manual leaves a quotient by zero open.
    integers!(head, T in [u16, i16, u32, i32, u64, i64] => |a: T, b: T| if b == 0 { !0 } else { a.wrapping_div(b) })
}
