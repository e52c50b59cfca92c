//! `mul`, from section 9.7.3.5 of the manual.

#[cfg(feature = "run")]
use crate::{
    isa::common::float::{flush, is_native_ftz},
    run::define::*,
};

crate::ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f32  d, a, b;
    mul{.rnd}{.ftz}.f32x2      d, a, b;
    mul{.rnd}.f64              d, a, b;

    .rnd = { .rn, .rz, .rm, .rp };

    /// Multiplies two floats.
    where {
        like add_float;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    if is_native_ftz(head) {
        return lanewise(head, |Ftz(a), Ftz(b)| flush(a * b, 2.0 * a * b));
    }
    floats!(head, |a, b| a * b)
}
