//! `mul`, from section 9.7.4.3 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    /// Multiplies half-precision floats, alone or in pairs.
    where {
        like add_half;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, b]| a * b)
}
