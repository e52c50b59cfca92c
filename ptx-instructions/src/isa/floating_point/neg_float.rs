//! `neg`, from section 9.7.3.10 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::change_sign, run::define::*};

crate::ptx_instruction! {
    neg{.ftz}.f32  d, a;
    neg.f64        d, a;

    /// Flips the sign of a float.
    where {
        since ptx 1.4 if .ftz;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    change_sign(head, |bits, signs| bits ^ signs)
}
