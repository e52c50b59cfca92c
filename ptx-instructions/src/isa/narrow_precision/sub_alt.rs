//! `sub`, from section 9.7.6.2 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sub{.rnd}{.satfinite}.cdtype.atype  d, a, c;  as SubNarrow

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    /// Subtracts one pack of four narrow floats from another.
    where {
        like add_alt;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, c]| a - c)
}
