//! `shr`, from section 9.7.9.9 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    shr.type d, a, b;

    .type = { .b16, .b32, .b64,
              .u16, .u32, .u64,
              .s16, .s32, .s64 };

    /// Shifts right, and fills with zeros or with the sign.
    where {
        strict;
        b: .u32;
        pure;
        computes shift_right(a, b);
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [u16, i16, u32, i32, u64, i64] => T::unbounded_shr)
}
