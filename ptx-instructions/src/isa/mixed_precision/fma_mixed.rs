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
        family FmaMixedForm;
    }
}
