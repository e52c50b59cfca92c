//! `sub`, from section 9.7.4.2 of the manual.

crate::ptx_instruction! {
    sub{.rnd}{.ftz}{.sat}.f16   d, a, b;
    sub{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    sub{.rnd}.bf16   d, a, b;
    sub{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    where {
        family SubHalfForm;
    }
}
