//! `abs`, from section 9.7.1.11 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    abs.type  d, a;

    .type = { .s16, .s32, .s64 };

    /// Gives the magnitude of a signed integer.
    where {
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    integers!(head, T in [i16, i32, i64] => T::wrapping_abs)
}
