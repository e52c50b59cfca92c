//! `sub`, from section 9.7.3.4 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f32  d, a, b;
    sub{.rnd}{.ftz}.f32x2      d, a, b;
    sub{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    /// Subtracts one float from another.
    where {
        like add_float;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    floats!(head, |a, b| a - b)
}
