//! `min`, from section 9.7.3.11 of the manual.

#[cfg(feature = "run")]
use crate::{isa::common::float::min_or_max, run::define::*};

crate::ptx_instruction! {
    min{.ftz}{.NaN}{.xorsign.abs}.f32  d, a, b;
    min{.ftz}{.NaN}{.abs}.f32          d, a, b, c;
    min.f64                            d, a, b;

    /// Gives the least of two or three floats.
    where {
        like max_float;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    min_or_max(head, false)
}
