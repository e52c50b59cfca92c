//! `sub`, from section 9.7.4.2 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f16   d, a, b;
    sub{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    sub{.rnd}.bf16   d, a, b;
    sub{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    /// Subtracts half-precision floats, alone or in pairs.
    where {
        like add_half;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, b]| a - b)
}
