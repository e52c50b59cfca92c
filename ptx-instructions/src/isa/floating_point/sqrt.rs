//! `sqrt`, from section 9.7.3.15 of the manual.

#[cfg(feature = "run")]
use crate::run::define::*;

crate::ptx_instruction! {
    sqrt.approx{.ftz}.f32  d, a;
    sqrt.rnd{.ftz}.f32     d, a;
    sqrt.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    // Beyond the manual: the form before PTX 1.4.
    sqrt.type  d, a;  as SqrtLegacy

    .type = { .f32, .f64 };

    /// Gives the square root of a float, exactly or approximately.
    where {
        since ptx 1.4 if .approx | .ftz;
        since sm_20 if .rnd & .f32 | .rz | .rm | .rp;

        forbid ptx 1.4 "`sqrt.f32` needs `.approx` or rounding from PTX 1.4 on"
            if SqrtLegacy & .f32;
        forbid ptx 1.4 "`sqrt.f64` needs a rounding modifier from PTX 1.4 on" if SqrtLegacy & .f64;

        pure;
        implies .approx, .ftz if SqrtLegacy & .f32;
        implies .rn if SqrtLegacy & .f64;
        run compute;
    }
}

#[cfg(feature = "run")]
fn compute(head: &Head<'_>) -> Defined {
    floats!(head, |a| a.sqrt())
}
