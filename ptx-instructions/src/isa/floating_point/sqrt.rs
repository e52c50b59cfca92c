//! `sqrt`, from section 9.7.3.15 of the manual.

crate::ptx_instruction! {
    sqrt.approx{.ftz}.f32  d, a;
    sqrt.rnd{.ftz}.f32     d, a;
    sqrt.rnd.f64           d, a;

    .rnd = { .rn, .rz, .rm, .rp };

    // Beyond the manual: the form before PTX 1.4.
    sqrt.type  d, a;

    .type = { .f32, .f64 };

    where {
        /// Gives the square root of a float, exactly or approximately.
        family SqrtForm;
        deny warnings;
        name SqrtApproxFtzF32 for sqrt.approx.f32;
        name SqrtRndFtzF32 for sqrt.rnd.f32;
        name SqrtRndF64 for sqrt.rnd.f64;
        name SqrtLegacy for sqrt.type;

        since ptx 1.4 if .approx | .ftz;
        since sm_20 if .rnd & .f32;
        since sm_20 if .rz | .rm | .rp;

        if SqrtLegacy {
            forbid ptx 1.4 "`sqrt.f32` needs `.approx` or rounding from PTX 1.4 on" if .f32;
            forbid ptx 1.4 "`sqrt.f64` needs a rounding modifier from PTX 1.4 on" if .f64;
        }

        pure;
        implies .approx, .ftz if SqrtLegacy & .f32;
        implies .rn if SqrtLegacy & .f64;
    }
}
