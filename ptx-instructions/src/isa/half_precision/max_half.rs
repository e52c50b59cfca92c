//! `max`, from section 9.7.4.8 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::min_or_max, run::define::*};

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    max{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    max{.NaN}{.xorsign.abs}.bf16           d, a, b;
    max{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    /// Gives the greater of two half-precision floats, alone or in pairs.
    where {
        since ptx 7.0, sm_80;
        since ptx 7.2, sm_86 if .xorsign;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    min_or_max(head, true)
}
