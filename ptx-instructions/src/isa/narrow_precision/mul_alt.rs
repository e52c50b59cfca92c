//! `mul`, from section 9.7.6.3 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    mul{.rnd}{.satfinite}.dtype.atype.ctype  d, a, c;  as MulNarrow

    .dtype  = { .e5m2x4, .e4m3x4 };
    .atype  = .ctype = { .e5m2x4, .e4m3x4, .e3m2x4, .e2m3x4, .e2m1x4, .e2m1p4x4, .ue8m0x4 };
    .rnd    = { .rn };

    /// Multiplies two packs of four narrow floats.
    where {
        since ptx 9.4, sm_100a | sm_103a;

        // `ptxas` also takes a vector for each of these operands.
        d: unknown of .dtype;
        a: unknown of .atype;
        c: unknown of .ctype;

        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, c]| a * c)
}
