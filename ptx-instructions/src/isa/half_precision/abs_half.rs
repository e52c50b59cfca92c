//! `abs`, from section 9.7.4.6 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::change_sign, run::define::*};

crate::ptx_instruction! {
    abs{.ftz}.f16    d, a;
    abs{.ftz}.f16x2  d, a;
    abs.bf16         d, a;
    abs.bf16x2       d, a;

    /// Gives the magnitude of a half-precision float, or of each of a pair.
    where {
        since ptx 6.5, sm_53;
        since ptx 7.0, sm_80 if .bf16 | .bf16x2;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    change_sign(head, |bits, signs| bits & !signs)
}
