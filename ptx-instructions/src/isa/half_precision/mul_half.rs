//! `mul`, from section 9.7.4.3 of the manual.

crate::ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    where {
        family MulHalfForm;
    }
}
