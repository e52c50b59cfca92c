//! `tanh`, from section 9.7.4.9 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    tanh.approx.type d, a;

    .type = {.f16, .f16x2, .bf16, .bf16x2}

    /// Approximates the hyperbolic tangent of a half-precision float, or of each of a pair.
    where {
        since ptx 7.0, sm_75;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    reals(head, |[a]| libm::tanh(a))
}
