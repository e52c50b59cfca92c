//! `fma`, from section 9.7.5.3 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    fma{.rnd}{.sat}.cdtype.abtype  d, a, b, c;     as FmaMixedF32
    fma{.rnd}.dtype.atype.btype.ctype d, a, b, c;  as FmaMixedF32x2

    .abtype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype  = { .f16x2, .bf16x2 };
    .btype  = .ctype = .dtype = { .f32x2 };
    .rnd    = { .rn, .rz, .rm, .rp };

    /// Multiplies and adds floats of different precisions, with one rounding.
    where {
        since ptx 8.6, sm_100;
        since ptx 9.4, sm_107f if .f32x2;

        require .rnd "`fma` needs a rounding modifier: `.rn`, `.rz`, `.rm` or `.rp`";

        a, b: .abtype if .abtype;
        a: .atype if .atype;

        pure;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    rounded(head, |[a, b, c]| a.mul_add(b, c))
}
