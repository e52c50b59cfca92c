//! `add`, from section 9.7.4.1 of the manual.

crate::ptx_instruction! {
    add{.rnd}{.ftz}{.sat}.f16   d, a, b;
    add{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    add{.rnd}.bf16   d, a, b;
    add{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    where {
        family AddHalfForm;
    }
}
