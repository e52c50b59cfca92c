//! `add`, from section 9.7.3.3 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    add{.rnd}{.ftz}{.sat}.f32  d, a, b;
    add{.rnd}{.ftz}.f32x2      d, a, b;
    add{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    /// Adds two floats.
    where {
        since ptx 1.4 if .ftz;
        since sm_13 if .f64 & (.rm | .rp);
        since sm_20 if .f32 & (.rm | .rp);
        since ptx 8.6, sm_100 if .f32x2;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    floats!(head, |a, b| a + b)
}
