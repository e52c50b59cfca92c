//! `max`, from section 9.7.3.12 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::min_or_max, run::define::*};

crate::ptx_instruction! {
    max{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    max{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    max.f64                            d, a, b;

    /// Gives the greatest of two or three floats.
    where {
        since ptx 1.4 if .ftz;
        since ptx 7.0, sm_80 if .NaN;
        since ptx 7.2, sm_86 if .xorsign;
        since ptx 8.8, sm_100 if c;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    min_or_max(head, true)
}
