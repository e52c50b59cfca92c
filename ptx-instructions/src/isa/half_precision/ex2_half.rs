//! `ex2`, from section 9.7.4.10 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    ex2.approx.atype     d, a;
    ex2.approx.ftz.btype d, a;

    .atype = { .f16,  .f16x2}
    .btype = { .bf16, .bf16x2}

    /// Approximates 2 to the power of a half-precision float, or of each of a pair.
    where {
        since ptx 7.0, sm_75;
        since ptx 7.8, sm_90 if .btype;
        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    reals(head, |[a]| libm::exp2(a))
}
