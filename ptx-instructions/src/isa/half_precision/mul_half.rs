//! `mul`, from section 9.7.4.3 of the manual.

crate::ptx_instruction! {
    mul{.rnd}{.ftz}{.sat}.f16   d, a, b;
    mul{.rnd}{.ftz}{.sat}.f16x2 d, a, b;

    mul{.rnd}.bf16   d, a, b;
    mul{.rnd}.bf16x2 d, a, b;

    .rnd = { .rn };

    where {
        family MulHalfForm;
        name MulRndFtzSatF16 if .f16;
        name MulRndFtzSatF16x2 if .f16x2;
        name MulRndBf16 if .bf16;
        name MulRndBf16x2 if .bf16x2;

        since ptx 4.2, sm_53;
        since ptx 7.8, sm_90 if .bf16 | .bf16x2;

        pure;
    }
}
