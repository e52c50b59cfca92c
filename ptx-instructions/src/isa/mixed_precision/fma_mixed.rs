//! `fma`, from section 9.7.5.3 of the manual.

crate::ptx_instruction! {
    fma{.rnd}{.sat}.cdtype.abtype  d, a, b, c;
    fma{.rnd}.dtype.atype.btype.ctype d, a, b, c;

    .abtype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype  = { .f16x2, .bf16x2 };
    .btype  = .ctype = .dtype = { .f32x2 };
    .rnd    = { .rn, .rz, .rm, .rp };

    where {
        /// Multiplies and adds floats of different precisions, with one rounding.
        family FmaMixedForm;
        deny warnings;
        name FmaMixedF32 for fma.cdtype.abtype;
        name FmaMixedF32x2 for fma.dtype.atype.btype.ctype;

        since ptx 8.6, sm_100;
        since ptx 9.4, sm_107f if .f32x2;

        require .rnd "`fma` needs a rounding modifier: `.rn`, `.rz`, `.rm` or `.rp`";

        a, b: .abtype if .abtype;
        a: .atype if .atype;

        pure;
    }
}
