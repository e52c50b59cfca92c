//! `tanh`, from section 9.7.3.22 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    tanh.approx.f32 d, a;

    /// Approximates the hyperbolic tangent of a float.
    where {
        since ptx 7.0, sm_75;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    reals(head, |[a]| libm::tanh(a))
}
