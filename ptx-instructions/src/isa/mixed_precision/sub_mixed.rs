//! `sub`, from section 9.7.5.2 of the manual.

crate::ptx_instruction! {
    sub{.rnd}{.sat}.cdtype.atype  d, a, c;
    sub{.rnd}.dtype2.atype2.ctype2   d, a, c;
    sub.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    sub.rz.dtype4.atype3.ctype2      d, a, c;

    .atype = { .f16, .bf16 };
    .rnd   = { .rn, .rz, .rm, .rp };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };

    where {
        family SubMixedForm;
    }
}
