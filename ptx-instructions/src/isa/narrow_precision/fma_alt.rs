//! `fma`, from section 9.7.6.4 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    fma{.rnd}{.satfinite}.cdtype.atype.btype  d, a, b, c;  as FmaNarrow

    .cdtype = { .e5m2x4, .e4m3x4 };
    .atype  = .btype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    /// Multiplies and adds packs of four narrow floats.
    where {
        since ptx 9.4, sm_100a | sm_103a;

        // `ptxas` also takes a vector for each of these operands.
        d, c: unknown of .cdtype;
        a: unknown of .atype;
        b: unknown of .btype;

        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, b, c]| a.mul_add(b, c))
}
