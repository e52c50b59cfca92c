//! `add`, from section 9.7.4.1 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    add{.rnd}{.ftz}{.sat}.f16   d, a, b;
    add{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    add{.rnd}.bf16   d, a, b;
    add{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    /// Adds half-precision floats, alone or in pairs.
    where {
        since ptx 4.2, sm_53;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, b]| a + b)
}
