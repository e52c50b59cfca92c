//! `min`, from section 9.7.4.7 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::min_or_max, run::define::*};

crate::ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f16      d, a, b;
    min{.ftz}{.NaN}{.xorsign.abs}.f16x2    d, a, b;
    min{.NaN}{.xorsign.abs}.bf16           d, a, b;
    min{.NaN}{.xorsign.abs}.bf16x2         d, a, b;

    /// Gives the lesser of two half-precision floats, alone or in pairs.
    where {
        like max_half;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    min_or_max(head, false)
}
