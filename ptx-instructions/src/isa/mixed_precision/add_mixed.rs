//! `add`, from section 9.7.5.1 of the manual.

crate::ptx_instruction! {
    add{.rnd}{.sat}.cdtype.atype  d, a, c;

    add{.rnd}.dtype2.atype2.ctype2   d, a, c;
    add.rz.ftz.dtype3.atype3.ctype2  d, a, c;
    add.rz.dtype4.atype3.ctype2      d, a, c;

    .atype = { .f16, .bf16 };
    .cdtype = { .f32 };
    .atype2 = { .f16x2, .bf16x2 };
    .dtype2 = .ctype2 = .atype3 = { .f32x2 };
    .dtype3 = { .f16x2 };
    .dtype4 = { .bf16x2 };
    .rnd   = { .rn, .rz, .rm, .rp };

    where {
        family AddMixedForm;
    }
}
